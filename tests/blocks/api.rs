//! A map as scripts see it, in both languages.

use serde_json::json;

use crate::support::blocks::{Map, babylon, cube, proxy};
use crate::support::cues::Cues;
use crate::support::{assert_near, scripted};
use crate::{BARRIER, HEDGE, LADDER, MARK, POST, SLAB, STONE, WEDGE, cues, game, game_of, holder, ray_down};

fn yard() -> Map {
    let map = Map::new().put(STONE, [2, 0, 1]).put(STONE, [0, 0, 3]).put(STONE, [0, 0, 0]);
    map.turned(WEDGE, [1, 0, 0], [1, 2, 3]).put(HEDGE, [3, 1, 0]).put(BARRIER, [3, 2, 0])
}

#[test]
fn get_takes_a_name_apart() {
    let parts = "this.it.name | this.it.theme | this.it.collider | this.it.cell | this.it.rx | this.it.ry | this.it.rz";
    cues()
        .at(1, "this.it = this.map.Get(vec3(1, 0, 0))")
        .see(1, parts, format!("{WEDGE} test wedge vec3(1, 0, 0) 1 2 3"))
        .see(1, "this.it.map == this.map | this.it.entity == ()", "true true")
        .see(
            1,
            "this.map.Get(vec3(3, 1, 0)).softness | this.map.Get(vec3(3, 2, 0)).softness",
            "soft verysoft",
        )
        .see(1, "this.map.Get(vec3(1, 1, 1)) == () | this.map.Get(vec3(-9, 1e30, 0)) == ()", "true true")
        .see(1, "this.map.file | this.map.entity.name | this.map.size", "levels/map.json Map vec3(4, 3, 4)")
        .see(1, "this.map.entity.blockMap == this.map | this.map.entity.block == ()", "true true")
        .passes(&game(&yard()));
}

#[test]
fn set_and_clear_change_cells_and_what_rays_meet_at_once() {
    let ray = ray_down(40.25, -0.5);
    cues()
        .at(1, &format!(r#"this.map.Set(vec3(40, 4, 0), "{WEDGE}", #{{ry: -3}}); this.hit = {ray}"#))
        .see(1, "this.hit.point | this.hit.normal", "vec3(40.25, 4.25, -0.5) vec3(-0.7071, 0.7071, 0)")
        .see(
            1,
            "this.map.size | this.map.keys.width | this.map.Get(vec3(40, 4, 0)).ry",
            "vec3(41, 5, 4) 41 1",
        )
        .at(2, "let it = this.map.Get(vec3(1, 0, 0)); this.map.Set(vec3(0, 0, 0), it.name, it)")
        .see(2, r#"this.map.Get(vec3(0, 0, 0)).rz | this.map.Count("*")"#, "3 7")
        .at(3, &format!("this.map.Clear(vec3(40, 4, 0)); this.map.Clear(vec3(9, 9, 9)); this.hit = {ray}"))
        .see(3, r#"this.hit == () | this.map.Count("*")"#, "true 6")
        .passes(&game(&yard()));
}

#[test]
fn cells_and_names_are_listed_by_pattern() {
    let cues = Cues::behavior()
        .at(1, &format!(r#"this.stones = level.blockMap.Find("{STONE}")"#))
        .at(
            1,
            r#"this.soft = level.blockMap.Find("*soft"); this.names = level.blockMap.Names("test.*.full*")"#,
        )
        .see(1, r#"level.blockMap.Count("test.*") | level.blockMap.Count("test")"#, "5 0");
    for outcome in cues.passes(&game_of(&yard(), json!([holder(json!({})), scripted("Cube", "A")]))) {
        let vars = &outcome.entity("Cube")["scripts"][0]["vars"];
        let cells = |key: &str| serde_json::from_value::<Vec<[f64; 3]>>(vars[key].clone()).unwrap();
        assert_eq!(cells("stones"), [[0.0, 0.0, 0.0], [0.0, 0.0, 3.0], [2.0, 0.0, 1.0]]);
        assert_eq!(cells("soft"), [[3.0, 1.0, 0.0], [3.0, 2.0, 0.0]]);
        assert_eq!(vars["names"], json!([HEDGE, POST, STONE]));
    }
}

#[test]
fn the_maps_own_keys_are_read_and_set() {
    let map = yard().key("modes", json!({"teams": true})).key("numPlayers", json!("18"));
    cues()
        .see(1, "this.map.keys.modes.teams", true)
        .see(1, r#"this.map.keys.numPlayers == "18" | this.map.keys.data == ()"#, "true true")
        .at(2, r#"this.map.SetKey("best", #{lap: 7.5}); this.map.SetKey("numPlayers")"#)
        .see(2, "this.map.keys.best.lap | this.map.keys.numPlayers == ()", "7.5 true")
        .passes(&game(&map));
}

#[test]
fn cells_and_points_are_mirrored_in_z() {
    cues()
        .see(1, "this.map.CenterOf(vec3(1, 2, 3))", "vec3(1.5, 2.5, -3.5)")
        .see(
            1,
            "this.map.CellAt(vec3(1.9, 2.1, -3.9)) | this.map.CellAt(vec3(-0.1, -0.1, 0.1))",
            "vec3(1, 2, 3) vec3(-1, -1, -1)",
        )
        .passes(&game(&Map::new()));
}

#[test]
fn pick_finds_blocks_that_rays_pass() {
    let pick = |reach| format!("this.map.Pick(vec3(0.5, 0.5, 2), vec3(0, 0, -1), {reach})");
    cues()
        .see(
            1,
            &format!("{0}.cell | {0}.before | {1} == ()", pick(9), pick(4)),
            "vec3(0, 0, 3) vec3(0, 0, 2) true",
        )
        .passes(&game(&Map::new().put(MARK, [0, 0, 3]).put(LADDER, [0, 0, 4])));
}

#[test]
fn a_model_looks_like_its_block_and_is_not_solid() {
    let cues = cues().at(1, &format!(r#"this.map.SpawnModel("{SLAB}"); this.map.showsSpecial = true"#)).see(
        2,
        &format!("{} == () | this.map.showsSpecial", ray_down(0.0, 0.0)),
        "true true",
    );
    for outcome in cues.passes(&game(&Map::new())) {
        assert_near(&outcome.entity(SLAB)["bounds"]["max"], &[0.5, 0.0, 0.5], 1e-4);
        assert_eq!(outcome.entity(SLAB)["triangles"], 12, "its proxy is not part of it");
    }
}

#[test]
fn a_hit_tells_its_cell_and_block_on_each_side_of_a_seam() {
    let map = Map::new().fill(STONE, [0, 0, 0], [17, 0, 1]).put(POST, [18, 0, 0]);
    let mut cues = cues();
    for (x, expected) in [(0.001, 0), (0.999, 0), (1.001, 1), (15.999, 15), (16.001, 16), (17.999, 17)] {
        cues = cues.see(1, &format!("{}.cell", ray_down(x, -1.001)), format!("vec3({expected}, 0, 1)"));
    }
    cues.at(1, &format!("this.hit = {}", ray_down(18.001, -0.5)))
        .see(
            1,
            "this.hit.block | this.hit.entity.name | this.hit.map == this.map",
            format!("{POST} Map true"),
        )
        .see(1, "physics.Raycast(vec3(3.5, 0.5, -9), vec3(0, 0, 1), 9).cell", "vec3(3, 0, 1)")
        .see(1, "physics.Raycast(vec3(3.5, -9, -0.5), vec3(0, 1, 0), 20).cell", "vec3(3, 0, 0)")
        .at(2, r#"level.SpawnPrimitive("box", #{position: vec3(5, 5, 0), motion: "static"})"#)
        .see(2, &format!("{0}.cell == () | {0}.block == ()", ray_down(5.0, 0.0)), "true true")
        .passes(&game(&map));
}

#[test]
fn a_hit_on_a_proxy_that_overhangs_tells_the_cell_that_owns_it() {
    for beam in ["test.beam.aabb", "test.beam.obb"] {
        let meshes = [cube(beam), proxy(beam, [-0.5, -0.5, -0.1], [2.5, -0.25, 0.1])];
        let map = Map::new().put(beam, [15, 1, 0]).put(MARK, [16, 1, 0]).fill(STONE, [15, 0, 0], [17, 0, 0]);
        let seen = |x| format!("{0}.cell | {0}.block | {0}.point.y", ray_down(x, -0.5));
        cues()
            .see(1, &seen(16.5), format!("vec3(15, 1, 0) {beam} 1.25"))
            .see(1, &seen(17.5), format!("vec3(15, 1, 0) {beam} 1.25"))
            .at(2, "this.map.Clear(vec3(15, 1, 0))")
            .see(2, &seen(17.5), format!("vec3(17, 0, 0) {STONE} 1"))
            .passes(&game(&map).file("blocks/beam.babylon", babylon(&meshes)));
    }
}

#[test]
fn bad_arguments_are_refused_and_change_nothing() {
    let set = |cell: &str, rest: &str| format!(r#"this.map.Set(vec3({cell}), "{STONE}"{rest})"#);
    cues()
        .refuses(1, "this.map.Get(vec3(0.5, 0, 0))", "whole numbers")
        .refuses(1, "this.map.Clear(3)", "vec3")
        .refuses(1, &set("-1, 0, 0", ""), "count from 0")
        .refuses(1, &set("1e9, 0, 0", ""), "cell")
        .refuses(1, &set("0, 1, 0", ", #{ry: 0.5}"), "quarter turns")
        .refuses(1, &set("0, 1, 0", ", #{yaw: 1}"), "rx, ry and rz")
        .refuses(1, &set("0, 1, 0", ", 1"), "rx, ry and rz")
        .refuses(1, r#"this.map.Set(vec3(0, 1, 0), "")"#, "name")
        .refuses(1, "this.map.Find(7)", "pattern")
        .refuses(1, r#"this.map.SetKey("data", 1)"#, "cannot be set")
        .refuses(1, r#"this.map.SetKey("width", 1)"#, "cannot be set")
        .refuses(1, "this.map.Pick(vec3(0, 0, 0), vec3(0, 0, 0), 1)", "direction")
        .see(1, r#"this.map.Count("*") | this.map.size"#, "6 vec3(4, 3, 4)")
        .at(2, "this.map.entity.Destroy()")
        .refuses(3, r#"this.map.Count("*")"#, "destroyed")
        .see(3, "level.blockMap == ()", true)
        .passes(&game(&yard()));
}

#[test]
fn a_misspelt_name_is_placed_with_one_warning() {
    let set = |x| format!(r#"this.map.Set(vec3({x}, 0, 0), "test.stnoe.full")"#);
    let cues = cues().at(1, &set(0)).at(2, &set(1)).see(2, &format!("{}.point.y", ray_down(1.5, -0.5)), 1);
    for outcome in cues.plays(&game(&Map::new())) {
        outcome.exits(0).reports(1).says(&["test.stnoe.full", STONE]);
    }
}
