//! Follows `docs/first-mod.md`, with the files that it shows.

use std::fs;
use std::io::{Cursor, Write};

use serde_json::json;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::support::{Game, Outcome, read_json, repository};

#[test]
fn the_tutorial_makes_a_mod_that_plays_passes_its_test_and_works_as_a_zip() {
    let mut game = Game::new(json!([]));
    game.moonlet(&["new", "game"]).exits(0);
    game.moonlet(&["new", "--mod", "game/mods/party"]).exits(0);
    assert!(play(&game).stdout.contains("Hello from party!"));

    // The reader's game runs all along, so it must be sound after each file.
    let files = shown_files();
    assert_eq!(files.len(), 6);
    for (path, text) in &files {
        game = game.file(path, text);
        game.moonlet(&["check", "game"]).exits(0).reports(0);
        play(&game);
    }
    game.moonlet(&["test", "game/mods/party"]).exits(0).reports(0).says(&["1 test: 1 passed"]);

    // The last two of those runs had a burst each, which the store remembers.
    assert_party(&play(&game), "Burst number 3!");

    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, _) in &files {
        // Each file goes in once, however often the page shows it.
        if let Ok(bytes) = fs::read(game.path(path)) {
            let name = path.strip_prefix("game/mods/").unwrap();
            archive.start_file(name, SimpleFileOptions::default()).unwrap();
            archive.write_all(&bytes).unwrap();
            fs::remove_file(game.path(path)).unwrap();
        }
    }
    fs::remove_dir_all(game.path("game/mods/party")).unwrap();
    let game = game.file("game/mods/party.zip", archive.finish().unwrap().into_inner());
    assert_party(&play(&game), "Burst number 4!");
}

/// The path and text of each code block that follows a line such as `` `game/main.lua`: ``.
fn shown_files() -> Vec<(String, String)> {
    let page = fs::read_to_string(repository().join("docs/first-mod.md")).unwrap();
    let (mut lines, mut files) = (page.lines(), Vec::new());
    while let Some(line) = lines.next() {
        if let Some(path) = line.strip_prefix('`').and_then(|rest| rest.strip_suffix("`:")) {
            let block = lines.by_ref().skip_while(|line| !line.starts_with("```")).skip(1);
            let text: Vec<&str> = block.take_while(|line| !line.starts_with("```")).collect();
            files.push((path.to_owned(), text.join("\n")));
        }
    }
    files
}

/// Plays until just after the robot's first crystal.
fn play(game: &Game) -> Outcome {
    let mut outcome = game
        .moonlet(&["run", "game", "--headless", "--frames", "90", "--data", "data", "--dump", "dump.json"])
        .clean();
    outcome.dump = read_json(&game.path("dump.json"));
    outcome
}

#[track_caller]
fn assert_party(outcome: &Outcome, words: &str) {
    assert!(outcome.stdout.contains(words), "{}", outcome.stdout);
    assert_eq!(outcome.entity("Hat")["parent"], outcome.entity("Robot")["id"]);
    assert_eq!(outcome.entities("Sphere").len(), 12);
}
