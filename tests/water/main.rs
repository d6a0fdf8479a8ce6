//! Water, buoyancy and mirrors, through the real executable and with no display.

#![allow(clippy::unwrap_used, clippy::panic)]

mod api;
mod floating;
#[path = "../support/mod.rs"]
mod support;

use serde_json::{Value, json};
use support::Game;

/// The entity "Water", whose row has these fields.
fn water(at: [f64; 3], mut row: Value) -> Value {
    row["type"] = json!("WATER");
    json!({"name": "Water", "mesh": false, "translation": at, "components": [row]})
}

fn calm() -> Value {
    water([0.0; 3], json!({"waveHeight": 0}))
}

/// A box with BUOYANCY, whose row has these fields.
fn floater(name: &str, at: [f64; 3], size: [f64; 3], mass: f64, mut row: Value) -> Value {
    row["type"] = json!("BUOYANCY");
    let components = json!([{"type": "COLLIDER"}, {"type": "RIGIDBODY", "mass": mass}, row]);
    json!({"name": name, "translation": at, "scale": size, "components": components})
}

/// The numbers that a Lua behavior with these hooks prints.
fn printed(entities: Value, frames: u32, hooks: &str) -> Vec<f64> {
    let game = Game::new(entities).file("main.lua", format!("local S = {{}}\n{hooks}\nreturn S"));
    game.play(frames).clean().stdout.split_whitespace().map(|word| word.parse().unwrap()).collect()
}
