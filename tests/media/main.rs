//! Animation, sound, GUIs, text, particles and languages, through the real executable and with no display.

#![allow(clippy::unwrap_used, clippy::panic)]

mod animation;
mod animator;
mod buttons;
mod components;
mod gui;
mod heard;
mod language;
mod menus;
mod particles;
mod reloading;
mod sound;
#[path = "../support/mod.rs"]
mod support;

use serde_json::{Value, json};
use support::{Game, script};

fn empty_game() -> Game {
    Game::new(json!([]))
}

/// A unit cube, "Cube", with these components and the script `A`.
fn cube(components: &[Value]) -> Value {
    json!({"name": "Cube", "components": ([components, &[script("A", json!({}))]].concat())})
}

/// Five metres from the origin, which it faces. At 1280 × 720, a metre there is 72 pixels.
fn camera() -> Value {
    let lens = json!({"type": "PERSP", "fov": std::f64::consts::FRAC_PI_2, "active": true});
    json!({"name": "Camera", "mesh": false, "translation": [0, 0, 5], "camera": lens})
}

impl Game {
    /// Gives the game an action on one control.
    fn with_action(self, name: &str, control: &str) -> Self {
        let settings = std::fs::read_to_string(self.path("moonlet.toml")).unwrap();
        self.file("moonlet.toml", format!("{settings}[actions]\n{name} = [\"{control}\"]"))
    }
}
