//! Recordings go between a real window and none.

use std::collections::BTreeSet;

use crate::support::xvfb::xvfb_run;
use crate::support::{Game, MOONLET, Outcome};
use crate::{assert_alike, record, replay, set_main, yard};

const MAIN: &str = r#"function Main:OnStart() level:SpawnPrimitive("sphere").body.velocity = vec3(1, 9, 0) end
    function Main:OnUpdate(dt)
        print(dt)
        if level:ByName("Walker").position.x > 0.3 then print(`walked in {input.windowSize.x}`) end
    end"#;

fn in_window(game: &Game, script: &str) -> Outcome {
    let mut command = xvfb_run(&game.path(""));
    command
        .env("XDG_DATA_HOME", game.path(".data"))
        .args(["timeout", "120", "sh", "-c", script, "sh", MOONLET]);
    let outcome = game.dumped(&mut command).exits(0);
    assert!(outcome.dump.is_object());
    outcome
}

#[test]
fn real_keys_uneven_frames_and_a_resize_replay_with_no_window() {
    // Each step waits for what the game prints, however slow the machine is.
    let steps = r#"
        : > said.txt
        "$1" run --size 160x120 --no-watch --record game.replay --dump dump.json >> said.txt &
        game=$!
        await() { until grep -q "$1" said.txt; do kill -0 $game || exit 1; sleep 0.02; done; }
        await 0
        xdotool search --sync --onlyvisible --name . windowfocus --sync
        xdotool keydown d
        await "walked in 160"
        xdotool keyup d search --onlyvisible --name . windowsize 200 150
        await "walked in 200"
        kill -TERM $game
        wait $game && cat said.txt
    "#;
    let game = set_main(yard(), MAIN);
    let recorded = in_window(&game, steps);
    assert!(BTreeSet::from_iter(recorded.stdout.lines()).len() > 3, "the frames were even");
    assert_alike(&recorded, &replay(&game, &[]).clean());
}

#[test]
fn a_headless_recording_replays_in_a_window() {
    let game = set_main(yard(), MAIN);
    let recorded = record(&game, 40, &["--input", "input.json", "--size", "160x120"]).clean();
    let replayed =
        in_window(&game, r#""$1" run --replay game.replay --dump dump.json --screenshot last.png"#);
    assert_alike(&recorded, &replayed);
    assert_eq!(image::image_dimensions(game.path("last.png")).unwrap(), (160, 120));
}
