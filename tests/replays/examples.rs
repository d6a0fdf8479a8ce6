//! Every example, with its own mods, under input that mashes keys.

use std::process::Command;

use serde_json::json;

use crate::assert_alike;
use crate::support::{MOONLET, Outcome, read_json, repository};

#[test]
fn the_examples_replay_alike() {
    let folder = tempfile::tempdir().unwrap();
    let keys = ["enter", "w", "space", "d", "mouse/left", "e", "a"].into_iter().zip(0..);
    let rows = keys.flat_map(|(key, at)| {
        [json!({"frame": at * 8, "down": key, "motion": [9, 2]}), json!({"frame": at * 8 + 20, "up": key})]
    });
    std::fs::write(folder.path().join("input.json"), json!(Vec::from_iter(rows)).to_string()).unwrap();
    for example in ["hello", "playground", "arena", "gallery", "island"] {
        let run = |flags: &[&str]| {
            let mut command = Command::new(MOONLET);
            command.current_dir(folder.path()).arg("run").arg(repository().join("examples").join(example));
            let outcome = Outcome::of(
                command.args(["--headless", "--data", "data", "--dump", "dump.json"]).args(flags),
            );
            assert!(!outcome.stderr.contains("warning["), "{example}: {}", outcome.stderr);
            Outcome { dump: read_json(&folder.path().join("dump.json")), ..outcome }
        };
        let recorded =
            run(&["--frames", "80", "--input", "input.json", "--seed", "5", "--record", "game.replay"]);
        assert_alike(&recorded, &run(&["--replay", "game.replay"]));
    }
}
