//! `examples/platformer`, played from its pack. Its parts are tested by its own scripts.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::{Game, Outcome, blender, read_json, repository};

const EXECUTABLE: &str = if cfg!(windows) { "game/moonhop.exe" } else { "game/moonhop" };

#[test]
fn the_packed_game_is_played_from_title_to_ending_in_two_sittings() {
    let [first, second] = rehearse();
    let (home, example) = (Game::empty(), repository().join("examples/platformer"));
    home.moonlet(&["pack", example.to_str().unwrap(), "-o", EXECUTABLE]).exits(0).reports(0);
    copy(&repository().join("tests/games/platformer/witness"), &home.path("game/mods/witness"));

    // The title's focus is on Continue, and Quit is two below it.
    let (mut keys, end) = (first["keys"].as_array().unwrap().clone(), first["frames"].as_u64().unwrap());
    for (key, frame) in [("arrowdown", end + 5), ("arrowdown", end + 10), ("enter", end + 15)] {
        keys.extend([json!({"frame": frame, "down": key}), json!({"frame": frame + 2, "up": key})]);
    }
    let quit =
        sit(&home, &json!(keys), end + 100).prints(&["Title", "Day", "gliding", "Night", "paused", "Title"]);
    assert_eq!(quit.dump["frame"], end + 15);

    let ended = sit(&home, &second["keys"], second["frames"].as_u64().unwrap());
    let (levels, coins) = ended.stdout.trim_end().rsplit_once('\n').unwrap();
    assert_eq!(Vec::from_iter(levels.lines()), ["Title", "Night", "Ending"]);
    // The rehearsal had no magnet.
    assert!(coins.parse::<u64>().unwrap() > second["coins"].as_u64().unwrap(), "{coins}");
}

#[test]
fn it_is_what_its_script_exports() {
    let (example, fresh) = (repository().join("examples/platformer"), Game::empty());
    blender("examples/platformer/blender/build_platformer.py", [&*fresh.path("")]);

    for level in
        ["levels/Title", "levels/Day", "levels/Night", "levels/Ending", "mods/glider/prefabs/Parasol"]
    {
        let manifest = format!("{level}.scene.json");
        assert!(read_json(&fresh.path(&manifest)) == read_json(&example.join(&manifest)), "{level} is stale");
    }
    for folder in ["icons", "sounds", "levels/skies"] {
        assert_eq!(names_in(&fresh.path(folder)), names_in(&example.join(folder)));
    }
}

/// Has the bot find the keys of each sitting, so that they suit the levels as they now are.
fn rehearse() -> [Value; 2] {
    let stage = Game::empty();
    copy(&repository().join("examples/platformer"), &stage.path(""));
    let stage = stage.file("tests/journey.test.lua", include_str!("platformer/journey.test.lua"));
    let outcome = stage.moonlet(&["test", "tests/journey.test.lua"]).exits(0);
    Vec::from_iter(outcome.stdout.lines().map(|line| serde_json::from_str(line).unwrap())).try_into().unwrap()
}

/// One run of the packed game.
#[track_caller]
fn sit(home: &Game, keys: &Value, frames: u64) -> Outcome {
    fs::write(home.path("keys.json"), keys.to_string()).unwrap();
    let flags =
        ["--headless", "--input", "keys.json", "--dump", "dump.json", "--frames", &frames.to_string()];
    home.dumped(&mut home.command_of(&home.path(EXECUTABLE), &flags)).clean()
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names = Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for name in names_in(from) {
        if from.join(&name).is_dir() {
            copy(&from.join(&name), &to.join(&name));
        } else {
            fs::copy(from.join(&name), to.join(&name)).unwrap();
        }
    }
}
