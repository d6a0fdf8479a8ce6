//! Terrains and scattering, through the real executable and with no display.

#![allow(clippy::unwrap_used, clippy::panic)]

mod bad_input;
mod ground;
mod scattering;
#[path = "../support/mod.rs"]
mod support;

use serde_json::{Value, json};
use support::cues::Cues;
use support::{Game, heights};

const MAP: &str = "levels/land.png";

/// The entity "Land", whose terrain is 32 m wide and 8 m high unless the row says otherwise.
fn land(fields: Value) -> Value {
    let mut row = json!({"type": "TERRAIN", "file": "land.png", "size": [32, 8, 32]});
    fields.as_object().unwrap().iter().for_each(|(key, value)| row[key] = value.clone());
    json!({"name": "Land", "mesh": false, "components": [row]})
}

/// With that terrain, the height is 4 + x / 4.
fn ramp(entities: Value) -> Game {
    Game::new(entities).file(MAP, heights::png([33, 17], |x, _| f64::from(x) / 32.0))
}

/// A main script with the terrain as `this.land`.
fn cues() -> Cues {
    Cues::main().at(0, "this.land = level.terrain")
}

/// A Lua behavior that does this as it starts.
fn on_start(code: &str) -> String {
    format!("local S = {{}}\nfunction S:OnStart()\n{code}\nend\nreturn S")
}
