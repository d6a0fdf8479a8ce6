//! Every example, with its own mods, under input that mashes keys.

use serde_json::json;

use crate::assert_alike;
use crate::support::{Game, repository};

#[test]
fn the_examples_replay_alike() {
    let keys = ["enter", "w", "space", "d", "mouse/left", "e", "a"].into_iter().zip(0..);
    let rows = keys.flat_map(|(key, at)| {
        [json!({"frame": at * 8, "down": key, "motion": [9, 2]}), json!({"frame": at * 8 + 20, "up": key})]
    });
    let folder = Game::empty().file("input.json", json!(Vec::from_iter(rows)).to_string());
    for example in ["hello", "playground", "arena", "gallery", "island"] {
        let run = |flags: &[&str]| {
            let mut command = folder.command(&["run", "--headless", "--data", "data", "--dump", "dump.json"]);
            let outcome = folder.dumped(command.arg(repository().join("examples").join(example)).args(flags));
            assert!(!outcome.stderr.contains("warning["), "{example}: {}", outcome.stderr);
            assert!(outcome.dump.is_object(), "{example}: {}", outcome.stderr);
            outcome
        };
        let recorded =
            run(&["--frames", "80", "--input", "input.json", "--seed", "5", "--record", "game.replay"]);
        assert_alike(&recorded, &run(&["--replay", "game.replay"]));
    }
}
