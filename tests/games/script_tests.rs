//! The projects and mods that are tested by `moonlet test`.

use serde_json::json;

use crate::playground::playground;
use crate::support::{Game, Outcome, repository};
use crate::{assert_close, position};

/// Asserts that a project checks cleanly, and passes at least that many tests and fails none.
#[track_caller]
fn assert_passes(project: &[&str], least: usize) {
    // The temporary game only lends its folder for stores.
    let scratch = Game::new(json!([]));
    let run = |verb: &str| Outcome::of(scratch.command(&[verb]).args(project).current_dir(repository()));
    run("check").exits(0).reports(0);
    let outcome = run("test").exits(0).reports(0).says(&["passed, 0 failed"]);
    let passed = outcome.stderr.lines().filter(|line| line.starts_with("ok ")).count();
    assert!(passed >= least, "{}", outcome.stderr);
}

#[test]
fn the_standard_behaviors_pass_their_tests() {
    assert_passes(&["tests/standard"], 66);
}

#[test]
fn the_example_mods_pass_their_tests() {
    assert_passes(&["examples/playground", "--mods", "examples/mods"], 7);
}

#[test]
fn hello_passes_its_tests() {
    assert_passes(&["examples/hello"], 2);
}

#[test]
fn the_arena_passes_its_tests() {
    assert_passes(&["examples/arena"], 10);
}

#[test]
fn the_island_passes_its_tests() {
    assert_passes(&["examples/island"], 7);
}

#[test]
fn the_platformer_and_its_mods_pass_their_tests() {
    assert_passes(&["examples/platformer"], 25);
}

#[test]
fn in_the_playground_the_example_mods_give_two_jumps_of_twice_the_height() {
    // A rise of 2.4 m takes 42 frames.
    let input =
        json!([{"frame": 10, "down": "space"}, {"frame": 20, "up": "space"}, {"frame": 52, "down": "space"}]);
    let mods = repository().join("examples/mods");
    let game = playground().file("input.json", input.to_string());
    let outcome = game.play_with(94, &["--input", "input.json", "--mods", mods.to_str().unwrap()]).clean();
    assert_close(position(outcome.entity("Player"))[1], 4.8, 0.1);
}
