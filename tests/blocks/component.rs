//! BLOCK_MAP in an ordinary level, and where its palettes come from.

use std::f64::consts::FRAC_1_SQRT_2;

use serde_json::json;

use crate::support::blocks::{Map, babylon, cube, glb, proxy};
use crate::support::cues::Cues;
use crate::support::{Game, assert_near};
use crate::{MAP, PALETTE, SLAB, STONE, WEDGE, cues, game, game_of, holder, lua, ray_down};

/// A palette of one block, which is this high.
pub fn slab(name: &str, height: f64) -> [serde_json::Value; 2] {
    [cube(name), proxy(name, [-0.5; 3], [0.5, height - 0.5, 0.5])]
}

fn top(x: f64, z: f64) -> String {
    format!("{}.point.y", ray_down(x, z))
}

#[test]
fn a_map_is_moved_turned_and_scaled_with_its_entity() {
    let mut entity = holder(json!({}));
    (entity["translation"], entity["scale"]) = (json!([10, 1, 20]), json!([2, 2, 2]));
    entity["rotation"] = json!([0, FRAC_1_SQRT_2, 0, FRAC_1_SQRT_2]);
    // A quarter turn takes (x, z) to (z, −x), so the wedge rises toward −X.
    let map = Map::new().put(STONE, [3, 0, 1]).put(WEDGE, [0, 0, 0]);
    cues()
        .see(
            1,
            "this.map.CenterOf(vec3(3, 0, 1)) | this.map.CellAt(vec3(7, 2, 13))",
            "vec3(7, 2, 13) vec3(3, 0, 1)",
        )
        .see(1, &format!("{} | {}.cell", top(7.9, 13.9), ray_down(7.9, 13.9)), "3 vec3(3, 0, 1)")
        .see(1, "this.map.Pick(vec3(7, 9, 13), vec3(0, -1, 0), 6.1).cell", "vec3(3, 0, 1)")
        .see(1, &top(8.5, 19.0), 2.5)
        .at(2, "this.map.entity.position = vec3(10, 3, 20); this.map.entity.scale = vec3(1, 4, 1)")
        .see(4, &format!("{} | {}", top(8.5, 16.5), top(9.25, 19.5)), "7 6")
        .at(5, "this.map.entity.active = false")
        .see(6, &format!("{} == ()", ray_down(8.5, 16.5)), true)
        .passes(&game_of(&map, json!([entity])));
}

#[test]
fn a_kinematic_map_carries_a_character_and_a_body() {
    let mut entity = holder(json!({}));
    entity["components"].as_array_mut().unwrap().push(json!({"type": "RIGIDBODY", "bodyType": "ANIMATED"}));
    let main = lua("function S:OnStart()
        level:SpawnPrimitive('box', { position = vec3(0.5, 1.5, -0.5) })
        level:SpawnEmpty({ name = 'Player', position = vec3(2.5, 1, -0.5) }):AddComponent('CHARACTER', {})
    end
    function S:OnFixedUpdate(dt)
        if time.frame > 10 then level.blockMap.entity:Translate(vec3(0.5, 0.5, 0) * dt) end
    end");
    let game = game_of(&Map::new().fill(STONE, [0, 0, 0], [2, 0, 0]), json!([entity]));
    let outcome = game.file("main.lua", main).play(130).clean();
    assert_near(&outcome.entity("Player")["position"], &[3.5, 2.0, -0.5], 0.05);
    assert_near(&outcome.entity("Box")["position"], &[1.5, 2.5, -0.5], 0.08);
}

#[test]
fn each_copy_has_cells_of_its_own() {
    let spawn = |x| format!(r#"level.Spawn(level.ByName("Map"), #{{position: vec3({x}, 0, 0)}}).blockMap"#);
    Cues::main()
        .at(1, &format!("this.a = {}; this.b = {}", spawn(10), spawn(20)))
        .at(2, &format!(r#"this.a.Set(vec3(0, 1, 0), "{SLAB}")"#))
        .see(
            2,
            &format!("{} | {} | {}.map == this.b", top(10.5, -0.5), top(20.5, -0.5), ray_down(20.5, -0.5)),
            "1.5 1 true",
        )
        .at(3, "this.a.entity.Destroy()")
        .see(4, &format!("{} == () | {}", ray_down(10.5, -0.5), top(20.5, -0.5)), "true 1")
        .passes(&game(&Map::new().put(STONE, [0, 0, 0])));
}

#[test]
fn a_script_adds_and_removes_a_map_with_a_file_or_with_none() {
    Cues::main()
        .at(
            1,
            r#"this.it = level.SpawnEmpty(); this.it.AddComponent("BLOCK_MAP", #{file: "levels/map.json"})"#,
        )
        .see(1, &top(0.5, -0.5), 1)
        .at(2, r#"this.map = this.it.blockMap; this.it.RemoveComponent("BLOCK_MAP")"#)
        .see(3, &format!("{} == () | this.it.blockMap == ()", ray_down(0.5, -0.5)), "true true")
        .refuses(3, r#"this.map.Count("*")"#, "block map")
        .at(
            4,
            &format!(
                r#"this.it.AddComponent("BLOCK_MAP", #{{}}); this.it.blockMap.Set(vec3(0, 0, 0), "{SLAB}")"#
            ),
        )
        .see(4, &format!("{} | this.it.blockMap.file == ()", top(0.5, -0.5)), "0.5 true")
        .passes(&game_of(&Map::new().put(STONE, [0, 0, 0]), json!([])));
}

#[test]
fn later_palettes_win_over_earlier_ones() {
    let entities = json!([holder(json!({"palettes": ["extra.babylon"]}))]);
    let mut game = Game::new(entities).file(MAP, Map::new().put(SLAB, [0, 0, 0]).text());
    game = game.file("levels/extra.babylon", babylon(&[]));
    let paths = ["blocks/a.babylon", "blocks/b.glb", "levels/blocks/a.babylon", "levels/extra.babylon"];
    for (path, height) in paths.into_iter().zip([0.2, 0.4, 0.6, 0.8]) {
        game = game.file(path, if path.ends_with(".glb") { glb } else { babylon }(&slab(SLAB, height)));
        cues().see(1, &top(0.5, -0.5), height).passes(&game);
    }
}

#[test]
fn a_mod_adds_and_replaces_blocks_with_nothing_but_a_palette() {
    let meshes = [slab(SLAB, 0.75), slab("mod.step.aabb", 0.25)].concat();
    let map = Map::new().put(SLAB, [0, 0, 0]).put("mod.step.aabb", [1, 0, 0]).put(STONE, [2, 0, 0]);
    // Even under the name of the game's own file, it leaves the game's other blocks.
    for (path, file) in [("blocks/more.glb", glb(&meshes)), (PALETTE, babylon(&meshes))] {
        let game = game(&map).with_mod_file("steps", path, file);
        game.moonlet(&["check"]).exits(0).reports(0);
        cues().see(1, &[0.5, 1.5, 2.5].map(|x| top(x, -0.5)).join(" | "), "0.75 0.25 1").passes(&game);
    }
}

#[test]
fn a_mirrored_map_has_mirrored_shapes_and_takes_decals() {
    let mut entity = holder(json!({}));
    (entity["translation"], entity["scale"]) = (json!([0, 2, 0]), json!([-1, 1, 1]));
    cues()
        .see(1, &format!("{} | {}.cell", top(-1.75, -0.5), ray_down(-1.75, -0.5)), "2.75 vec3(1, 0, 0)")
        .see(
            1,
            "level.SpawnDecal(vec3(-1.75, 9, -0.5), vec3(0, -1, 0), 9).worldPosition",
            "vec3(-1.75, 3, -0.5)",
        )
        .passes(&game_of(&Map::new().turned(WEDGE, [1, 0, 0], [0, 1, 0]), json!([entity])));
}
