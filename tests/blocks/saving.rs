//! The stored format, and who may write what.

use std::fs;

use serde_json::{Value, json};

use crate::support::blocks::Map;
use crate::support::{Game, read_json};
use crate::{MAP, SLAB, STONE, WEDGE, cues, game, lua, ray_down};

/// Every later version must open this as it is. Never edit it: add another beside it.
pub const VERSION_1: &str = include_str!("fixtures/version-1.json");

/// A map's file, less what means nothing: the order of cells, turns of 0 and names with no cells.
pub fn meaning(mut map: Value) -> Value {
    let data = map["data"].as_object_mut().unwrap();
    data.retain(|_, cells| *cells != json!([]));
    for cells in data.values_mut().map(|cells| cells.as_array_mut().unwrap()) {
        for cell in cells.iter_mut().filter_map(Value::as_object_mut) {
            cell.retain(|key, value| !["rx", "ry", "rz"].contains(&key.as_str()) || *value != 0);
        }
        cells.sort_by_key(|cell| ["x", "y", "z"].map(|axis| cell[axis].as_i64()));
    }
    map
}

fn first_version() -> Game {
    game(&Map::new()).file(MAP, VERSION_1)
}

fn starting(code: &str) -> String {
    lua(&format!("function S:OnStart() local map = level.blockMap {code} end"))
}

#[test]
fn a_map_of_version_1_opens() {
    let slab = "this.map.Get(vec3(2, 2, 1))";
    cues()
        .see(
            1,
            r#"this.map.Count("*") | this.map.size | this.map.keys.name"#,
            "5 vec3(4, 3, 4) Première cour",
        )
        .see(1, &format!("{slab}.name | {slab}.rx | {slab}.ry | {slab}.rz"), format!("{SLAB} 1 2 3"))
        .see(1, &format!("{0}.block | {0}.point.y", ray_down(1.25, -0.5)), format!("{WEDGE} 0.75"))
        .passes(&first_version());
}

#[test]
fn a_saved_map_keeps_the_unknown_keys_of_its_file_and_its_cells() {
    let edit = format!("map:Set(vec3(5, 0, 0), '{STONE}', {{ rz = 2 }}) map:Clear(vec3(1, 0, 0))");
    let game = first_version().file("main.lua", starting(&format!("{edit} print(map:Save())")));
    game.play(0).clean().prints(&[MAP]);
    let mut expected =
        Map(VERSION_1.parse().unwrap()).turned(STONE, [5, 0, 0], [0, 0, 2]).key("width", json!(6));
    expected.0["data"][WEDGE] = json!([]);
    assert_eq!(meaning(read_json(&game.path(MAP))), meaning(expected.0));

    let (once, game) = (fs::read(game.path(MAP)).unwrap(), game.file("main.lua", starting("map:Save()")));
    game.play(0).clean();
    assert_eq!(fs::read(game.path(MAP)).unwrap(), once);
}

#[test]
fn the_game_saves_a_copy_only_under_a_maps_name_in_its_own_folders() {
    let (game, save) = (first_version(), |path| format!(r#"this.map.Save("{path}")"#));
    cues()
        .see(1, &save("maps/copy.json"), "maps/copy.json")
        .refuses(1, &save("main.lua"), "no name for a map")
        .refuses(1, &save("levels/Main.scene.json"), "no name for a map")
        .refuses(1, &save("maps/../../out.json"), "out.json")
        .refuses(1, &save("notes.json"), "not written over")
        .passes(&game.file("notes.json", "[1]"));
}

#[test]
fn a_copy_is_the_same_map() {
    let game = first_version().file("main.lua", starting("map:Save('maps/copy.json')"));
    game.play(0).clean();
    assert_eq!(meaning(read_json(&game.path("maps/copy.json"))), meaning(VERSION_1.parse().unwrap()));
    assert_eq!(fs::read_to_string(game.path(MAP)).unwrap(), VERSION_1);
}

#[test]
fn a_mod_saves_among_its_own_data_and_cannot_name_a_path() {
    let code = "map:Clear(vec3(0, 0, 0)) print(map:Save()) map:Save('levels/map.json')";
    let game = first_version().with_mod_file("vandal", "main.lua", starting(code));
    let outcome = game.play(0).exits(1).reports(1).says(&["a mod cannot name the file"]);
    assert_eq!(fs::read_to_string(game.path(MAP)).unwrap(), VERSION_1);
    let place = game.path(outcome.stdout.trim());
    assert!(place.starts_with(game.path(".data")), "{place:?}");
    assert_eq!(read_json(&place)["data"][STONE].as_array().unwrap().len(), 1);
}

#[test]
fn a_broken_or_newer_file_is_not_written_over() {
    for text in [&VERSION_1[..300], &VERSION_1.replace("\"fileVersion\": 1", "\"fileVersion\": 2")] {
        let game = first_version().file(MAP, text).file("main.lua", starting("map:Save()"));
        game.play(0).exits(1).says(&[MAP, "not written over"]);
        assert_eq!(fs::read_to_string(game.path(MAP)).unwrap(), text);
    }
}

#[test]
fn entries_that_are_not_in_play_are_not_lost() {
    let cells = json!([{"x": -3, "y": 0, "z": 0}, {"x": "a"}, {"x": 2_000_000_000, "y": 0, "z": 0}]);
    let map = Map::new().key("data", json!({STONE: cells}));
    let game = game(&map).file("main.lua", starting("map:Save()"));
    game.play(0).exits(0);
    assert_eq!(meaning(read_json(&game.path(MAP))), meaning(map.0));
}

#[test]
fn a_mod_cannot_have_the_games_own_code_write_for_it() {
    let scribe = lua("function S:Write(path) return level.blockMap:Save(path) end");
    let code = "map:Clear(vec3(0, 0, 0))
        local scribe = map.entity:GetBehavior('Scribe')
        assert(not pcall(scribe.Write, scribe, 'other.json'))
        print(scribe:Write())";
    let game = first_version()
        .file("scripts/Scribe.lua", scribe)
        .file("main.lua", starting("map.entity:AddComponent('SCRIPT', { script = 'Scribe' })"))
        .with_mod_file("vandal", "main.lua", starting(code));
    assert!(game.play(0).clean().stdout.contains("mod-vandal"));
    assert_eq!(fs::read_to_string(game.path(MAP)).unwrap(), VERSION_1);
    assert!(!game.path("other.json").exists());
}

#[test]
fn the_block_that_lost_a_shared_cell_is_still_saved() {
    let data = json!({STONE: [{"x": 0, "y": 0, "z": 0}], WEDGE: [{"x": 0, "y": 0, "z": 0, "note": "hi"}]});
    let game = game(&Map::new().key("data", data.clone())).file("main.lua", starting("map:Save()"));
    game.play(0).exits(0).says(&["shared-cell"]);
    assert_eq!(read_json(&game.path(MAP))["data"], data);
}
