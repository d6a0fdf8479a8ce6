//! Bodies, joints, characters and cameras. Expected values are worked out from mechanics.

mod bad_input;
mod cameras;
mod characters;
mod components;
mod contacts;
mod frame_rates;
mod joints;
mod motion;
mod poses;
mod queries;
mod shapes;

use serde_json::{Value, json};

use crate::support::{Game, Outcome};

/// The most frames that a trial may wait for.
const PATIENCE: u32 = 3000;

/// A game whose `main` runs `body`, which may `wait`, and then quits. `prelude.luau` has what it calls.
fn trial_game(entities: Value, body: &str) -> Game {
    let source = format!(
        "local S = {{}} local T = require('trial') local near, box, floor, named, ray = T.near, T.box, T.floor, T.named, T.ray \
         function S:OnStart() local function wait(seconds) self:Wait(seconds) end {body}\n\
         print('done') level:Quit() end return S"
    );
    Game::new(entities).file("main.lua", source).file("scripts/trial.luau", include_str!("prelude.luau"))
}

/// Asserts that the trial got to its end.
#[track_caller]
fn finish(game: &Game) -> Outcome {
    let outcome = game.play(PATIENCE);
    assert!(outcome.stdout.ends_with("done\n"), "{}{}", outcome.stdout, outcome.stderr);
    outcome
}

/// Runs a trial that must pass without a word on stderr.
#[track_caller]
fn trial_in(entities: Value, body: &str) -> Outcome {
    finish(&trial_game(entities, body)).clean()
}

#[track_caller]
fn trial(body: &str) -> Outcome {
    trial_in(json!([]), body)
}

fn row(type_name: &str, mut fields: Value) -> Value {
    fields["type"] = json!(type_name);
    fields
}

fn collider(fields: Value) -> Value {
    row("COLLIDER", fields)
}

fn rigid_body(fields: Value) -> Value {
    row("RIGIDBODY", fields)
}

/// Its top is at a height of 0.
fn floor() -> Value {
    let components = [rigid_body(json!({"bodyType": "STATIC", "restitution": 0}))];
    json!({"name": "Floor", "translation": [0, -0.5, 0], "scale": [100, 1, 100], "components": components})
}
