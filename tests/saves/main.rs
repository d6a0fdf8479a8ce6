//! Saves, through the real executable.

#![allow(clippy::unwrap_used, clippy::panic)]

mod bad_input;
mod changes;
mod continuing;
mod parts;
mod rhai;
#[path = "../support/mod.rs"]
mod support;

use serde_json::{Value, json};
use support::{Game, Outcome};

/// Keeps saves in the project, wherever the system has its user's data.
const DATA: [&str; 2] = ["--data", "data"];
const SLOT: &str = "data/saves/a.save";

/// A script with these functions, in which `M` is its table.
fn lua(functions: &str) -> String {
    format!("local M = {{}}\n{functions}\nreturn M\n")
}

/// A `main` that saves in one frame of the game.
fn saving_at(frame: u32, more: &str) -> String {
    lua(&format!("function M:OnLateUpdate() if time.frame == {frame} then level:Save('a') end end\n{more}"))
}

fn play(game: &Game, frames: u32) -> Outcome {
    game.play_with(frames, &DATA)
}

/// Another seed must make no difference.
fn resume(game: &Game, frames: u32) -> Outcome {
    game.play_with(frames, &[&DATA[..], &["--load", SLOT, "--seed", "77"]].concat())
}

/// A project with every kind of state, which saves in frame 40.
fn busy_game() -> Game {
    let body = |kind| json!({"type": "RIGIDBODY", "bodyType": kind});
    let hinge = json!({"type": "CONSTRAINT", "constraintType": "HINGE", "target": "Post", "pivot": [-1, 0, 0], "axis": [0, 0, 1]});
    let scripts = ["Busy", "Counter"].map(|name| support::script(name, json!({})));
    Game::new(json!([
        {"name": "Floor", "translation": [0, -0.5, 0], "scale": [100, 1, 100], "components": [{"type": "COLLIDER"}]},
        {"name": "Host", "mesh": false, "components": scripts},
        {"name": "Post", "translation": [20, 9, 0], "scale": [0.1, 0.1, 0.1], "components": [body("STATIC")]},
        {"name": "Swing", "translation": [21, 9, 0], "components": [body("DYNAMIC"), hinge]},
        {"name": "Sleeper", "translation": [-9, 0.5, 0], "components": [body("DYNAMIC")]},
        {"name": "Carried", "translation": [-5, 5, 0], "components": [body("DYNAMIC")]},
        {"name": "Walker", "translation": [0, 0.5, 9], "components": [{"type": "CHARACTER"}]},
        {"name": "Doomed", "translation": [0, 30, 0]},
        {"name": "Heir", "parent": "Doomed", "translation": [1, 0, 0]},
        {"name": "Template", "translation": [0, 40, 0], "components": [support::script("Rotator", json!({}))]},
        {"name": "Limb", "parent": "Template", "translation": [0, 1, 0]},
    ]))
    .file("main.lua", saving_at(40, ""))
    .file("scripts/Busy.lua", include_str!("fixtures/Busy.lua"))
    .file("scripts/Counter.rhai", include_str!("fixtures/Counter.rhai"))
    .file("scripts/bag.lua", "local bag = { items = {} }\nbag.__index = bag\nfunction bag:Size() return #self end\nreturn bag")
    .file("lamp.scene.json", r#"{"prefab": 1, "entities": [{"name": "Lamp", "primitive": "cylinder"}, {"name": "Shade", "parent": "Lamp", "primitive": "box"}]}"#)
    .file("two.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\no Left\nf 1 2 3\no Right\nf 3 2 1\n")
}

/// Asserts that two values differ by no more than `tolerance` in any number, and in nothing else.
#[track_caller]
fn assert_alike(found: &Value, expected: &Value, tolerance: f64, place: &str) {
    match (found, expected) {
        (Value::Array(found), Value::Array(expected)) if found.len() == expected.len() => {
            for (index, (found, expected)) in found.iter().zip(expected).enumerate() {
                let step = expected["name"].as_str().map_or(index.to_string(), str::to_owned);
                assert_eq!(found["name"], expected["name"], "{place}/{index}");
                assert_alike(found, expected, tolerance, &format!("{place}/{step}"));
            }
        }
        (Value::Object(found), Value::Object(expected)) if found.keys().eq(expected.keys()) => {
            found
                .iter()
                .for_each(|(key, it)| assert_alike(it, &expected[key], tolerance, &format!("{place}/{key}")));
        }
        _ => {
            let is_near =
                found.as_f64().zip(expected.as_f64()).is_some_and(|(a, b)| (a - b).abs() <= tolerance);
            assert!(
                is_near || found == expected,
                "{place}: {:.900} is not {:.900}",
                found.to_string(),
                expected.to_string()
            );
        }
    }
}
