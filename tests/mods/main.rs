//! Mods, budgets and hot reload, through the real executable.

#![allow(clippy::unwrap_used, clippy::panic)]

mod changing;
mod commands;
mod containment;
mod live_levels;
mod live_mods;
mod load_order;
mod reloading;
mod sandbox;
mod stores;
#[path = "../support/mod.rs"]
mod support;
mod talking;

use serde_json::json;
use support::{Game, mod_file, zip_of};

/// A script in both languages, each after its extension. The Lua is the body of a file whose table
/// is `S`, and starts on line 1.
fn both(lua: &str, rhai: &str) -> [(&'static str, String); 2] {
    [("lua", lua_file(lua)), ("rhai", rhai.to_owned())]
}

/// Every choice of a language for each of two scripts.
fn mixes<T: Clone>(first: [T; 2], second: [T; 2]) -> Vec<(T, T)> {
    first.iter().flat_map(|first| second.iter().map(|second| (first.clone(), second.clone()))).collect()
}

fn lua_file(body: &str) -> String {
    format!("local S = {{}} {body}\nreturn S")
}

fn empty_game() -> Game {
    Game::new(json!([]))
}

/// A game whose level is one cube, "Cube", with the script `A`.
fn one_cube() -> Game {
    Game::new(json!([support::scripted("Cube", "A")]))
}

impl Game {
    /// Adds one of [`both`] at a path that has no extension yet.
    fn script(self, stem: &str, (extension, text): &(&str, String)) -> Self {
        self.file(&format!("{stem}.{extension}"), text)
    }
}
