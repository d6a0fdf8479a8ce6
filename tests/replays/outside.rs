//! All that reaches a game from outside is kept, and a replay leaves the outside alone.

use std::fs;
use std::io::Write;

use serde_json::json;

use crate::support::assert_near;
use crate::{
    assert_alike, await_line, record, record_until, replay, set_main, with_budgets, with_main, yard,
};

#[test]
fn the_input_and_the_seed_are_kept() {
    let game = yard();
    let recorded = record(&game, 60, &["--input", "input.json", "--seed", "7"]).clean();
    let replayed = replay(&game, &[]).clean();
    assert_alike(&recorded, &replayed);
    assert_near(&replayed.entity("Walker")["position"], &[1.0, 0.0, 0.0], 1e-5);
    assert_ne!(replayed.entity("Dice"), game.play(60).entity("Dice"));
    assert_eq!(recorded.dump, game.play_with(60, &["--input", "input.json", "--seed", "7"]).dump);

    let halfway = replay(&game, &["--frames", "19"]).clean();
    assert_near(&halfway.entity("Walker")["position"], &[0.5, 0.0, 0.0], 1e-5);
}

#[test]
fn every_device_and_the_windows_size_are_kept() {
    let main = r#"function Main:OnStart()
            self.field = gui:Show({ type = "InputText" }).children[1]
            self.field.focused = true
        end
        function Main:OnUpdate()
            print(input.windowSize.x, input.pointer.y, input.mouseMotion.x, input.wheel, input.padConnected, input:IsDown("pad/leftx"), self.field.text)
        end"#;
    let input = json!([
        {"frame": 1, "pad": true, "axis": ["pad/leftx", 1], "pointer": [1, 2], "motion": [3, 4], "wheel": 5, "text": "é\""},
        {"frame": 2, "focus": false},
    ]);
    let game = with_main(main).file("input.json", input.to_string());
    record(&game, 2, &["--input", "input.json", "--size", "300x200"]).clean();
    replay(&game, &[]).clean().prints(&["300\t2\t3\t5\ttrue\ttrue\té\"", "300\t2\t0\t0\ttrue\tfalse\té\""]);
}

#[test]
fn a_replay_has_the_stores_as_they_were_and_writes_none() {
    let game = with_main(
        r#"function Main:OnStart() store:Set("runs", store:Get("runs", 0) + 1) print(store:Get("runs")) end"#,
    );
    game.play(1).prints(&["1"]);
    record(&game, 1, &[]).prints(&["2"]);
    game.play(1).prints(&["3"]);
    replay(&game, &[]).clean().prints(&["2"]);
    game.play(1).prints(&["4"]);
    fs::remove_dir_all(game.path(".data")).unwrap();
    replay(&game, &[]).clean().prints(&["2"]);
    assert!(!game.path(".data").exists());
}

#[test]
fn the_level_and_the_mods_are_the_recordings() {
    let add_mod = |game: crate::Game, name: &str, version: &str| {
        game.file(&format!("mods/{name}/mod.toml"), format!("name = \"{name}\"\nversion = \"{version}\""))
            .file(&format!("mods/{name}/main.lua"), format!("print(\"{name}\")"))
    };
    let game = add_mod(with_main("function Main:OnStart() print(level.name) end"), "old", "1.0.0")
        .level("Cave", json!([]));
    record(&game, 1, &["levels/Cave.scene.json"]).clean().prints(&["old", "Cave"]);
    let game = add_mod(game, "new", "1.0.0");
    replay(&game, &[]).clean().prints(&["old", "Cave"]);

    let game = add_mod(game, "old", "1.1.0");
    replay(&game, &[]).exits(0).says(&["other-version", "\"old\" 1.0.0", "\"old\" 1.1.0"]);
    fs::remove_dir_all(game.path("mods/old")).unwrap();
    replay(&game, &[]).exits(2).says(&["missing-mod", "game.replay", "\"old\" 1.0.0"]);
}

#[test]
fn a_packed_games_recording_plays_in_its_project() {
    let game = set_main(yard(), "function Main:OnStart() print(level.debugEnabled) end");
    game.moonlet(&["pack", "-o", "out/game"]).exits(0);
    let packed = game.path("out/game").with_extension(std::env::consts::EXE_EXTENSION);
    let flags = ["--headless", "--frames", "40", "--input", "input.json", "--record", "game.replay"];
    crate::Outcome::of(&mut game.command_of(&packed, &flags)).clean().prints(&["false"]);
    let replayed = replay(&game, &[]).clean().prints(&["false"]);
    assert_near(&replayed.entity("Walker")["position"], &[1.0, 0.0, 0.0], 1e-5);
}

const TICKER: &str =
    "function Main:OnUpdate() print(if level:ByName('Rock').visible then 'here' else 'gone') end";

#[test]
fn lines_of_the_console_are_kept() {
    let game = with_main(TICKER);
    let mut child = record_until(&game, "here");
    writeln!(child.stdin.as_ref().unwrap(), "level:ByName('Rock').visible = false").unwrap();
    await_line(&mut child, "gone");
    writeln!(child.stdin.as_ref().unwrap(), "level:ByName('Tree'):Destroy() level:Quit()").unwrap();
    assert!(child.wait_with_output().unwrap().status.success());

    let replayed = replay(&game, &[]).clean();
    assert!(replayed.stdout.starts_with("here\n") && replayed.stdout.ends_with("gone\n"));
    assert!(replayed.entities("Tree").is_empty());
}

#[test]
fn a_hot_reload_is_told_in_the_recording_and_in_the_replay() {
    let game = with_main(TICKER);
    let child = record_until(&game, "here");
    let game = set_main(game, "function Main:OnUpdate() level:Quit() end");
    let said = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
    assert!(said.contains("warning[edited-game]"), "{said}");
    let game = set_main(game, TICKER);
    replay(&game, &[]).says(&["warning[edited-game]"]);
}

#[test]
fn a_killed_games_recording_plays_into_the_frame_that_hung() {
    let main = r#"function Main:OnUpdate()
        game.state.roll = math.random()
        if time.frame == 5 then print("hanging") while true do end end
    end"#;
    let game = with_budgets(with_main(main), "call_ms = 60000");
    let mut child = record_until(&game, "hanging");
    child.kill().unwrap();
    child.wait().unwrap();

    let game = with_budgets(game, "call_ms = 50");
    let replayed = replay(&game, &[]).prints(&["hanging"]).reports(2);
    replayed.says(&["warning[unfinished-recording]", "frame 5", "over-budget", "main.lua:4"]);

    // A write that was never sealed does no harm, but a cut does.
    let bytes = fs::read(game.path("game.replay")).unwrap();
    let game = game.file("game.replay", [&bytes[..], b"{\"fra"].concat());
    replay(&game, &[]).prints(&["hanging"]);
    let last_line = bytes[..bytes.len() - 1].iter().rposition(|&byte| byte == b'\n').unwrap();
    replay(&game.file("game.replay", &bytes[..=last_line]), &[]).exits(2).says(&["truncated-file"]);
}

#[test]
fn a_long_recording_is_small_and_plays_through() {
    let game = yard();
    let recorded = record(&game, 6000, &[]).clean();
    assert!(fs::metadata(game.path("game.replay")).unwrap().len() < 6000 * 15);
    assert_alike(&recorded, &replay(&game, &[]));
}
