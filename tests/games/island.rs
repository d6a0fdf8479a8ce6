//! The files of `examples/island`. Its play is tested by its own scripts.

use std::fs;

use serde_json::json;

use crate::support::{Game, blender, read_json, repository};

#[test]
fn it_is_what_its_script_exports() {
    let example = repository().join("examples/island");
    let game = Game::new(json!([]));
    fs::remove_dir_all(game.path("levels")).unwrap();
    blender("examples/island/blender/build_island.py", [&*game.path("")]);

    let manifest = "levels/Main.scene.json";
    assert_eq!(read_json(&game.path(manifest)), read_json(&example.join(manifest)));
    let map = "levels/island.png";
    assert!(fs::read(game.path(map)).unwrap() == fs::read(example.join(map)).unwrap(), "{map} is stale");
}
