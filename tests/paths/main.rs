//! Pathfinding and large worlds, through the real executable and with no display.
//!
//! Expected lengths are worked out from geometry.

#![allow(clippy::unwrap_used, clippy::panic)]

mod changes;
mod chaser;
mod far_out;
mod finding;
mod limits;
#[path = "../support/mod.rs"]
mod support;
mod terrain;

use serde_json::{Value, json};
use support::{Game, Outcome, blocks};

/// A game whose `main` runs `body`, which may `wait`, and then quits. `prelude.luau` has what it calls.
fn game(entities: Value, body: &str) -> Game {
    Game::new(entities)
        .file(
            "moonlet.toml",
            "level = \"levels/Main.scene.json\"\n[budgets]\ncall_ms = 60000\nload_ms = 60000\n",
        )
        .file("main.lua", behavior(body))
}

fn behavior(body: &str) -> String {
    let prelude = include_str!("prelude.luau");
    format!(
        "{prelude}local S = {{}} function S:OnStart() local function wait(seconds) self:Wait(seconds) end\n\
         {body}\nprint('done') level:Quit() end return S"
    )
}

/// Asserts that the script got to its end.
#[track_caller]
fn finish(game: &Game) -> Outcome {
    let outcome = game.play(3000);
    assert!(outcome.stdout.ends_with("done\n"), "{}{}", outcome.stdout, outcome.stderr);
    outcome
}

#[track_caller]
fn trial(body: &str) -> Outcome {
    finish(&game(json!([]), body)).clean()
}

/// A static cube, stretched.
fn solid(name: &str, middle: [f64; 3], sides: [f64; 3], shape: &str) -> Value {
    json!({"name": name, "translation": middle, "scale": sides, "components": [{"type": "COLLIDER", "shape": shape}]})
}

/// A floor of 9 by 9 cells, and across its middle a wall with a hole of one cell at x = 7.
fn with_block_map(game: Game) -> Game {
    let stone = "test.stone.full";
    let map = blocks::Map::new().fill(stone, [0, 0, 0], [8, 0, 8]).fill(stone, [0, 2, 4], [8, 2, 4]);
    let map = map.fill(stone, [0, 1, 4], [6, 1, 4]).put(stone, [8, 1, 4]);
    let ladder = "test.rungs.ladder";
    let palette = [blocks::cube(stone), blocks::cube(ladder), blocks::proxy(ladder, [-0.5; 3], [0.5; 3])];
    game.file("levels/map.json", map.text()).file("blocks/test.babylon", blocks::babylon(&palette))
}

fn block_map(place: [f64; 3]) -> Value {
    json!({"name": "Map", "mesh": false, "translation": place, "components": [{"type": "BLOCK_MAP", "file": "map.json"}]})
}
