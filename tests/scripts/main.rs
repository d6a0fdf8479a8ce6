//! The script API through the real executable. A case runs in both languages where both can say it.

#![allow(clippy::unwrap_used)]

mod entities;
mod errors;
mod hard_cases;
mod input;
mod levels;
mod lifecycle;
mod messages;
mod modules;
mod physics;
mod spawning;
#[path = "../support/mod.rs"]
mod support;
mod timers;
mod values;
mod variables;

use serde_json::{Value, json};
use support::{Game, Outcome, scripted};

/// One script in both languages. The Lua is the body of a file whose table is `S`, and starts on
/// line 1.
struct Twin<'a> {
    name: &'a str,
    lua: &'a str,
    rhai: &'a str,
}

fn twin<'a>(name: &'a str, lua: &'a str, rhai: &'a str) -> Twin<'a> {
    Twin { name, lua, rhai }
}

fn lua_file(body: &str) -> String {
    format!("local S = {{}} {body}\nreturn S")
}

/// A game for every way of choosing each script's language.
fn every_mix(entities: &Value, twins: &[Twin]) -> Vec<Game> {
    let game = |mix: usize| {
        let add = |game: Game, (index, twin): (usize, &Twin)| {
            let stem = if twin.name == "main" { "main".to_owned() } else { format!("scripts/{}", twin.name) };
            match mix >> index & 1 {
                0 => game.file(&format!("{stem}.lua"), lua_file(twin.lua)),
                _ => game.file(&format!("{stem}.rhai"), twin.rhai),
            }
        };
        twins.iter().enumerate().fold(Game::new(entities.clone()), add)
    };
    (0..1 << twins.len()).map(game).collect()
}

/// Plays every mix.
fn play(entities: Value, frames: u32, twins: &[Twin]) -> Vec<Outcome> {
    every_mix(&entities, twins).iter().map(|game| game.play(frames)).collect()
}

/// Asserts that every mix prints exactly these lines, and reports nothing.
#[track_caller]
fn expect(entities: Value, frames: u32, twins: &[Twin], lines: &[&str]) -> Vec<Outcome> {
    play(entities, frames, twins).into_iter().map(|outcome| outcome.clean().prints(lines)).collect()
}

/// A level of one cube, "Cube", with the script `A`.
fn one_cube() -> Value {
    json!([scripted("Cube", "A")])
}

fn play_lua(frames: u32, body: &str) -> Outcome {
    Game::new(one_cube()).file("scripts/A.lua", lua_file(body)).play(frames)
}

fn play_rhai(frames: u32, source: &str) -> Outcome {
    Game::new(one_cube()).file("scripts/A.rhai", source).play(frames)
}
