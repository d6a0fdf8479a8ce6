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
use support::Game;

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

fn mod_file(name: &str, rest: &str) -> String {
    format!("name = \"{name}\"\nversion = \"1.0.0\"\n{rest}\n")
}

/// A zip of these paths and texts.
fn zip_of(files: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (path, text) in files {
        archive.start_file(*path, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut archive, text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

impl Game {
    /// Adds a mod, with more lines for its `mod.toml`.
    fn with_mod(self, name: &str, settings: &str) -> Self {
        self.file(&format!("mods/{name}/mod.toml"), mod_file(name, settings))
    }

    /// Adds one of [`both`] at a path that has no extension yet.
    fn script(self, stem: &str, (extension, text): &(&str, String)) -> Self {
        self.file(&format!("{stem}.{extension}"), text)
    }

    /// Adds a mod that is only this `main.lua`.
    fn lua_mod(self, name: &str, settings: &str, main: &str) -> Self {
        self.with_mod(name, settings).file(&format!("mods/{name}/main.lua"), main)
    }
}
