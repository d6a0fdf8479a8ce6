//! `moonlet pack`, and the games that it makes.

#![allow(clippy::unwrap_used, clippy::panic)]

mod bad_packs;
mod contents;
mod kit;
mod players;
mod playing;
#[path = "../support/mod.rs"]
mod support;

use std::fs;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::json;
use support::{Game, Outcome};

const PAK: &str = "out/game.moonpak";
const ONE_FRAME: [&str; 3] = ["--headless", "--frames", "1"];

/// A `main.lua` that runs `code` at the start.
fn starting(code: &str) -> String {
    format!("local Main = {{}}\nfunction Main:OnStart() {code} end\nreturn Main")
}

/// A game that prints `game`.
fn small_game() -> Game {
    Game::new(json!([{"name": "Crate"}])).file("main.lua", starting("print('game')"))
}

/// Writes a mod that prints `words`.
fn write_mod(folder: &Path, name: &str, words: &str) {
    fs::create_dir_all(folder).unwrap();
    fs::write(folder.join("mod.toml"), format!("name = \"{name}\"\nversion = \"1.0.0\"")).unwrap();
    fs::write(folder.join("main.lua"), starting(&format!("print('{words}')"))).unwrap();
}

/// Packs a game as [`PAK`], and gives the bytes.
#[track_caller]
fn archive(game: &Game) -> Vec<u8> {
    game.moonlet(&["pack", "-o", PAK]).exits(0);
    fs::read(game.path(PAK)).unwrap()
}

/// The files of a `.moonpak`, as any zip reader finds them.
fn unzipped(pack: &[u8]) -> Vec<(String, Vec<u8>)> {
    let mut zip = zip::ZipArchive::new(Cursor::new(pack)).unwrap();
    let count = zip.len();
    let read = |index| {
        let (mut entry, mut bytes) = (zip.by_index(index).unwrap(), Vec::new());
        entry.read_to_end(&mut bytes).unwrap();
        (String::from_utf8(entry.name_raw().to_vec()).unwrap(), bytes)
    };
    (0..count).map(read).collect()
}

/// A packed game on a machine that has nothing of its project.
struct Installed {
    home: Game,
}

impl Installed {
    const FILE: &str = if cfg!(windows) { "games/my game.exe" } else { "games/my game" };

    fn of(project: Game) -> Self {
        let home = Game::empty();
        project.moonlet(&["pack", "-o", home.path(Self::FILE).to_str().unwrap()]).exits(0);
        Self { home }
    }

    fn file(&self) -> PathBuf {
        self.home.path(Self::FILE)
    }

    /// Starts in the home folder, which is not the game's.
    fn command(&self, arguments: &[&str]) -> Command {
        self.home.command_of(&self.file(), arguments)
    }

    fn run(&self, arguments: &[&str]) -> Outcome {
        Outcome::of(&mut self.command(arguments))
    }
}
