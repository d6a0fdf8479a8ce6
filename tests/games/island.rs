//! The files of `examples/island`. Its play is tested by its own scripts.

use std::fs;
use std::process::Command;

use serde_json::json;

use crate::support::{Game, Outcome, read_json, repository};

#[test]
fn it_is_what_its_script_exports() {
    let python = std::env::var_os("MOONLET_PYTHON");
    assert!(python.is_some(), "this test needs Blender: run it with `cargo xtask test`");
    let example = repository().join("examples/island");
    let game = Game::new(json!([]));
    fs::remove_dir_all(game.path("levels")).unwrap();
    let mut blender = Command::new(python.unwrap());
    Outcome::of(blender.arg("-B").arg(example.join("blender/build_island.py")).arg(game.path(""))).exits(0);

    let manifest = "levels/Main.scene.json";
    assert_eq!(read_json(&game.path(manifest)), read_json(&example.join(manifest)));
    let map = "levels/island.png";
    assert!(fs::read(game.path(map)).unwrap() == fs::read(example.join(map)).unwrap(), "{map} is stale");
}
