//! The standard behaviors, the examples and the tutorial, played as a user would.
//!
//! Expected values come from the levels' measures and the laws of motion.
#![allow(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod first_mod;
mod island;
mod platformer;
mod playground;
mod route;
mod script_tests;
#[path = "../support/mod.rs"]
mod support;
#[cfg(target_os = "linux")]
mod window;

use serde_json::Value;

use crate::support::{Game, Outcome};

fn play(game: Game, input: &Value, frames: u32) -> Outcome {
    game.file("input.json", input.to_string()).play_with(frames, &["--input", "input.json"]).clean()
}

fn position(row: &Value) -> [f64; 3] {
    [0, 1, 2].map(|axis| row["position"][axis].as_f64().unwrap())
}

/// In degrees from -180 to 180, counter-clockwise from above, for something that is about upright.
fn yaw(row: &Value) -> f64 {
    let [y, w] = [1, 3].map(|part| row["rotation"][part].as_f64().unwrap());
    2.0 * (y / w).atan().to_degrees()
}

#[track_caller]
fn assert_close(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected}");
}
