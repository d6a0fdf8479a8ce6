//! `moonlet make-test`, and tests that play a recording.

use std::fs;

use serde_json::json;

use crate::support::{Game, scripted};
use crate::{WALKER, record, recorded_yard, set_main, with_main};

const LANGUAGES: [(&str, &[&str]); 2] = [("lua", &[]), ("rhai", &["--rhai"])];

fn make_test(game: &Game, (extension, flags): (&str, &[&str])) -> String {
    game.moonlet(&[&["make-test", "game.replay", "--name", extension], flags].concat()).exits(0);
    fs::read_to_string(game.path(&format!("tests/{extension}.test.{extension}"))).unwrap()
}

#[test]
fn a_made_test_passes_and_fails_once_the_behavior_changes() {
    let game = recorded_yard();
    let [lua, rhai] = LANGUAGES.map(|language| make_test(&game, language));
    assert!(lua.contains(r#"test:Near(level:ByName("Walker").position, vec3(1, 0, 0))"#), "{lua}");
    assert!(
        rhai.contains(r#"test.Equal(level.ByName("Walker").GetBehavior("Walker")["steps"], 20);"#),
        "{rhai}"
    );
    fs::remove_file(game.path("game.replay")).unwrap();
    game.moonlet(&["check"]).exits(0).reports(0);
    game.moonlet(&["test"]).exits(0).reports(0).says(&["4 passed"]);

    let game = game.file("scripts/Walker.lua", WALKER.replace("3 * dt", "6 * dt"));
    let words = ["0 passed, 4 failed", "frame 10, in \"Walker\"", "expected vec3(0.3, 0, 0)"];
    game.moonlet(&["test"]).exits(1).says(&words);
}

#[test]
fn a_person_can_assert_in_any_frame_and_play_on() {
    let test = r#"return { TestOn = function()
        test:Step(19)
        test:Near(level:ByName("Walker").position.x, 0.5)
        test:Step(41)
        test:Press("d")
        test:Step(20)
        test:Near(level:ByName("Walker").position.x, 2)
    end }"#;
    let game = recorded_yard().file("tests/own.test.lua", test);
    fs::copy(game.path("game.replay"), game.path("tests/own.replay")).unwrap();
    game.moonlet(&["test"]).exits(0).says(&["1 passed"]);
    game.file("tests/own.replay", "moonlet rec")
        .moonlet(&["test"])
        .exits(1)
        .says(&["truncated-file", "tests/own.replay"]);

    let lonely = with_main("").file("tests/own.test.lua", "test:MatchRecording()");
    lonely.moonlet(&["test"]).exits(1).says(&["this test has no recording"]);
}

#[test]
fn a_bug_report_becomes_a_regression_test() {
    let buggy = r#"function Main:OnStart() error("early") end
        function Main:OnUpdate() while time.frame == 2 do end game.state.frame = time.frame end"#;
    let game = with_main(buggy);
    record(&game, 8, &[]).exits(1);
    let text = make_test(&game, LANGUAGES[0]);
    game.moonlet(&["test"]).exits(0).says(&["2 passed"]);

    // Without the lines that expect the errors it fails, until they are mended.
    let strict = Vec::from_iter(text.lines().filter(|line| !line.contains("ExpectError"))).join("\n");
    let game = game.file("tests/lua.test.lua", strict);
    game.moonlet(&["test", ".", "WhatHappens"]).exits(1).says(&["early", "over-budget"]);
    let game = set_main(game, "function Main:OnUpdate() game.state.frame = 1 end");
    game.moonlet(&["test", ".", "WhatHappens"]).exits(0).says(&["1 passed"]);
}

#[test]
fn odd_names_and_values_stay_text() {
    let odd = r#"return { OnUpdate = function(self)
        self["end"], self["a b"], self.text, self.huge = -time.frame, 1 / 3, `"\\\n\0é ${time.frame}]]`, math.huge
        self.turn, self.flat = quat.identity, vec2(1, time.frame)
        game.state["x\"y"] = time.frame
        if time.frame == 3 then level:ByName("Rock"):Destroy() level:SpawnPrimitive("box") level:SpawnPrimitive("box") end
    end }"#;
    let game =
        Game::new(json!([scripted("\") error(\"\n", "Odd"), {"name": "Rock"}])).file("scripts/Odd.lua", odd);
    record(&game, 8, &[]).clean();
    for language in LANGUAGES {
        let text = make_test(&game, language);
        assert!(
            ["[\"end\"], -8", "ById(\"Rock\") ==", "\\x0a\\x00é $8]]"].iter().all(|it| text.contains(it)),
            "{text}"
        );
    }
    game.moonlet(&["test"]).exits(0).says(&["4 passed"]);
}

#[test]
fn nothing_is_written_over_and_a_game_that_has_changed_is_told() {
    let game = recorded_yard().file("tests/game.test.lua", "-- mine");
    game.moonlet(&["make-test", "game.replay"]).exits(2).says(&["exists", "--name"]);
    assert_eq!(fs::read_to_string(game.path("tests/game.test.lua")).unwrap(), "-- mine");

    let game = game.file("scripts/Walker.lua", WALKER.replace("3 * dt", "6 * dt"));
    game.moonlet(&["make-test", "game.replay", "--name", "../up"])
        .exits(0)
        .says(&["warning[replay-differs]"]);
    game.moonlet(&["test", "tests/___up.test.lua"]).exits(0).says(&["1 passed"]);
}

#[test]
fn the_player_is_asserted_however_much_else_moves() {
    let mut entities = Vec::from_iter((0..60).map(|index| scripted(&format!("Cloud{index}"), "Drift")));
    entities.push(scripted("Hero", "Drift"));
    let drift = "return { OnUpdate = function(self) self.entity.position += vec3.up end }";
    let game = Game::new(json!(entities)).file("scripts/Drift.lua", drift);
    let game = set_main(game, "function Main:OnStart() level:ByName('Hero').tag = 'Player' end");
    record(&game, 4, &[]).clean();
    let text = make_test(&game, LANGUAGES[0]);
    assert!(
        text.contains("ByName(\"Hero\").position") && text.contains("more changes are left out"),
        "{text}"
    );
}
