//! What `moonlet check` says of bad maps and palettes, and that the rest still plays.

use serde_json::{Value, json};

use crate::saving::VERSION_1;
use crate::support::Game;
use crate::support::blocks::{Map, babylon, cube, cuboid, glb, proxy};
use crate::{LADDER, MAP, PALETTE, SLAB, STONE, WEDGE, cues, game, lua, palette, ray_down};

/// Asserts that there is one problem, in this file, with these words and with advice.
#[track_caller]
fn is_told(game: &Game, file: &str, words: &[&str]) {
    let report: Value = game.moonlet(&["check", "--json"]).stdout.parse().unwrap();
    let [problem] = &report["problems"].as_array().unwrap()[..] else { panic!("{words:?}: {report:#}") };
    let text = format!("{} {}", problem["message"], problem["hint"]);
    let is_clear = words.iter().all(|word| text.contains(word)) && problem["hint"].is_string();
    assert!(is_clear && problem["file"] == file, "{words:?}: {problem:#}");
}

#[test]
fn a_bad_model_is_named_with_its_cure() {
    let child = |parent| proxy(parent, [-0.5; 3], [0.5; 3]);
    let mut second = cube("Handle");
    second["parentId"] = json!("a.door.aabb");
    let cases: [(&[Value], &[&str]); 8] = [
        (&[cube("a.ramp.wegde")], &["a.ramp.wegde", "wedge"]),
        (&[cube("a.box.aabb")], &["a.box.aabb", "no child"]),
        (&[cube("a.rock.obb")], &["a.rock.obb", "no child"]),
        (&[cube("a.rungs.ladder")], &["a.rungs.ladder", "no child"]),
        (&[cube("a.door.aabb"), child("a.door.aabb"), second], &["a.door.aabb", "second child", "Handle"]),
        (&[cube("a.wall.full.001")], &["a.wall.full.001", "Blender"]),
        (&[cube("a.wall.full.soft.001")], &["a.wall.full.soft.001", "Blender"]),
        (&[cube("a.wall")], &["a.wall", "theme.name.colliderType"]),
    ];
    for (meshes, words) in cases {
        for (path, file) in [("blocks/bad.babylon", babylon(meshes)), ("blocks/bad.glb", glb(meshes))] {
            is_told(&game(&Map::new()).file(path, file), path, words);
        }
    }
}

#[test]
fn blenders_suffix_is_no_softness() {
    let name = "a.wall.full.001";
    let game = game(&Map::new().put(name, [0, 0, 0])).file("blocks/bad.glb", glb(&[cube(name)]));
    let cues = cues().see(1, "level.SpawnDecal(vec3(0.5, 2, -0.5), vec3(0, -1, 0), 5).name", "Decal");
    assert!(cues.plays(&game).all(|outcome| outcome.status == 0));
}

#[test]
fn a_bad_cell_is_named_with_its_cure_and_the_rest_plays() {
    let sized = || {
        Map::new().put(SLAB, [0, 0, 0]).key("width", json!(4)).key("height", json!(4)).key("depth", json!(4))
    };
    let with_entry = |entry: Value| {
        let mut map = sized();
        map.0["data"][STONE] = json!([entry]);
        map
    };
    let cases: [(Map, &[&str]); 9] = [
        (sized().put("test.stoen.full", [1, 0, 0]), &["test.stoen.full", "no palette", STONE]),
        (sized().put(LADDER, [1, 0, 0]).turned(LADDER, [1, 1, 0], [0, 1, 0]), &[LADDER, "[1, 1, 0]", "ry"]),
        (sized().put(STONE, [4, 0, 0]), &[STONE, "[4, 0, 0]", "outside"]),
        (sized().put(STONE, [0, -1, 0]), &[STONE, "[0, -1, 0]", "outside"]),
        (sized().put(STONE, [1, 0, 0]).put(WEDGE, [1, 0, 0]), &[STONE, WEDGE, "[1, 0, 0]"]),
        (sized().put(STONE, [i32::MAX, i32::MIN, 0]), &[STONE, "2147483647"]),
        (with_entry(json!({"x": 1, "y": 0})), &[STONE, "no cell"]),
        (with_entry(json!({"x": 1.5, "y": 0, "z": 0})), &[STONE, "whole numbers"]),
        (with_entry(json!({"x": 1, "y": 0, "z": 0, "ry": 1.57})), &[STONE, "whole numbers"]),
    ];
    for (map, words) in cases {
        let game = game(&map);
        is_told(&game, MAP, words);
        let cues = cues().lua_only().see(1, &format!("{}.point.y", ray_down(0.5, -0.5)), 0.5);
        cues.plays(&game).for_each(|outcome| drop(outcome.exits(0).says(&words[..1])));
    }
}

#[test]
fn an_absurd_size_is_told_and_ignored() {
    for size in [json!(1e18), json!(4_000_000_000u32), json!(-5), json!("wide"), json!(2.5)] {
        let game = game(&Map::new().put(STONE, [1, 0, 0]).key("width", size));
        is_told(&game, MAP, &["width"]);
        assert!(cues().lua_only().see(1, "this.map.size.x", 2).plays(&game).all(|it| it.status == 0));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_vast_map_of_few_blocks_takes_little_memory() {
    let size = |map: Map, side| map.key(side, json!(16_000));
    let map = ["width", "height", "depth"].into_iter().fold(Map::new(), size);
    let mut live = crate::support::live::Live::start(game(&map.put(STONE, [0; 3]).put(STONE, [15_999; 3])));
    live.reaches("level.blockMap:Count('*')", "2");
    assert!(live.resident_kilobytes() < 200_000, "{} kB", live.resident_kilobytes());
}

#[test]
fn a_file_that_is_no_map_is_an_error_also_when_it_is_run_alone() {
    let texts = [
        (r#"{"fileVersion": 2, "data": {}}"#, "fileVersion 2"),
        (r#"{"fileVersion": 1}"#, "\"data\""),
        (r#"{"fileVersion": 1, "data": []}"#, "\"data\""),
        (r#"{"fileVersion": 1, "data": {"a.b.full": 3}}"#, "a.b.full"),
        ("{\"fileVersion\": 1,\n\"data\": {,}}", "map.json:2"),
    ];
    for (text, words) in texts {
        let game = game(&Map::new()).file(MAP, text);
        game.moonlet(&["check"]).exits(1).reports(1).says(&[MAP, words]);
        let alone = game.moonlet(&["run", MAP, "--headless", "--frames", "1"]).says(&[MAP, words]);
        assert_ne!(alone.status, 0);
    }
}

#[test]
fn a_broken_mesh_or_a_ring_of_parents_leaves_the_other_blocks() {
    let (mut torn, mut ring) = (cube("a.torn.full"), cuboid("a.ring.aabb", [0.0; 3], [1.0; 3]));
    (torn["indices"], ring["parentId"]) = (json!([0, 1, 99]), json!("a.ring.aabb"));
    let game =
        game(&Map::new().put(SLAB, [0; 3])).file(PALETTE, babylon(&[vec![torn, ring], palette()].concat()));
    for outcome in cues().see(1, &format!("{}.point.y", ray_down(0.5, -0.5)), 0.5).plays(&game) {
        outcome.exits(0).says(&["a.torn.full"]);
    }
}

#[test]
fn a_missing_map_palette_or_script_is_told_once() {
    let rows = [
        (json!({"file": "gone.json"}), "gone.json"),
        (json!({"palettes": ["gone.glb"]}), "gone.glb"),
        (json!({"behaviors": [{"block": "*", "script": "Gone"}]}), "Gone"),
    ];
    for (fields, name) in rows {
        let game = game(&Map::new().fill(STONE, [0; 3], [2; 3])).edit_manifest(|level| {
            let row = level["entities"][0]["components"][0].as_object_mut().unwrap();
            row.extend(fields.as_object().unwrap().clone());
        });
        game.moonlet(&["check"]).reports(1).says(&[name]);
        game.play(2).reports(1).says(&[name]);
    }
}

/// `Outcome` fails on a panic or a signal.
#[test]
fn no_mutation_of_a_map_or_a_palette_is_a_crash() {
    let mut seed = 8u64;
    let mut below = |count: usize| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (seed >> 33) as usize % count
    };
    let odd = [json!(0), json!(-1), json!(1e-30), json!(3e38), json!(-1e300), json!(4095), json!(i32::MAX)];
    let odd =
        [&odd[..], &[json!(null), json!("x"), json!([]), json!({}), json!(SLAB), json!("a.b.obb")]].concat();
    let mut meshes = [palette(), vec![cube("a.b.obb"), proxy("a.b.obb", [-0.5; 3], [0.2; 3])]].concat();
    for mesh in &mut meshes {
        (mesh["position"], mesh["rotation"], mesh["scaling"]) =
            (json!([0, 0, 0]), json!([0, 0, 0]), json!([1, 1, 1]));
    }
    let map = Map(VERSION_1.parse().unwrap()).put("a.b.obb", [0, 0, 1]).put(LADDER, [1, 0, 1]);
    let main = lua("function S:OnStart()
        for _, cell in level.blockMap:Find('*') do
            local above = level.blockMap:CenterOf(cell) + vec3.up * 0.9
            level:SpawnDecal(above, -vec3.up, 5)
            level:SpawnPrimitive('box', { position = above })
        end
        level.blockMap:Save('copy.json')
    end");
    let (mut game, mut statuses) = (game(&map).file("main.lua", main), [0; 3]);
    for round in 0..150 {
        let mut files = [map.0.clone(), json!({"meshes": meshes})];
        for _ in 0..3 {
            // Three in four of a map's are among its cells.
            let top = if round % 2 == 0 && below(4) > 0 { "/data" } else { "" };
            if let Some(place) = files[round % 2].pointer_mut(top) {
                *any_leaf(place, &mut below) = odd[below(odd.len())].clone();
            }
        }
        game = game.file(MAP, files[0].to_string()).file(PALETTE, files[1].to_string());
        statuses[game.play(3).status as usize] += 1;
    }
    assert!(statuses[0] > 50, "too few of them played: {statuses:?}");
}

fn any_leaf<'a>(value: &'a mut Value, below: &mut impl FnMut(usize) -> usize) -> &'a mut Value {
    let count = value.as_array().map(Vec::len).or(value.as_object().map(|keys| keys.len())).unwrap_or(0);
    match (count, value) {
        (1.., Value::Array(items)) => any_leaf(&mut items[below(count)], below),
        (1.., Value::Object(keys)) => any_leaf(keys.values_mut().nth(below(count)).unwrap(), below),
        (_, leaf) => leaf,
    }
}
