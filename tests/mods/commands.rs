//! `moonlet mods`, `new --mod`, `test`, and `check` on mods.

use serde_json::{Value, json};

use crate::{both, empty_game, lua_file, mod_file, one_cube, zip_of};

#[test]
fn mods_are_listed_disabled_and_enabled() {
    let game =
        empty_game().lua_mod("a", "description = 'First'", "print('a')").lua_mod("b", "", "print('b')");
    game.moonlet(&["mods", "disable", "b"])
        .clean()
        .prints(&["a  1.0.0  enabled   mods/a  First", "b  1.0.0  disabled  mods/b"]);
    game.play(0).clean().prints(&["a"]);
    game.moonlet(&["mods", "enable", "b"]).clean();
    game.play(0).clean().prints(&["a", "b"]);
    game.moonlet(&["mods", "disable", "c"]).exits(2).says(&["no mod called \"c\""]);
    let list: Value = serde_json::from_str(
        &game.with_mod("c", "[dependencies]\nz = '*'").moonlet(&["mods", "--json"]).exits(1).stdout,
    )
    .unwrap();
    assert_eq!((&list["mods"][2]["name"], &list["mods"][2]["status"]), (&json!("c"), &json!("refused")));
}

#[test]
fn a_new_project_and_a_new_mod_check_play_and_pass_their_tests() {
    let game = empty_game();
    game.moonlet(&["new", "game"]).exits(0);
    game.moonlet(&["new", "--mod", "game/mods/l'été"]).exits(0);
    game.moonlet(&["check", "game"]).exits(0).reports(0);
    game.moonlet(&["run", "game", "--headless", "--frames", "1"]).clean().prints(&["Hello from l'été!"]);
    game.moonlet(&["test", "game"]).exits(0).says(&["3 tests: 3 passed"]).reports(0);
    game.moonlet(&["test", "game/mods/l'été"]).exits(0).says(&["1 test: 1 passed"]);
}

#[test]
fn check_takes_a_mod_in_its_game_or_by_itself() {
    let game = empty_game().lua_mod("a", "", "\nlevle:Quit()").lua_mod("b", "", "if");
    game.moonlet(&["check"]).exits(1).reports(2);
    game.moonlet(&["check", "mods/a"])
        .says(&["mods/a/main.lua:2", "did you mean \"level\"", "from mod \"a\""])
        .reports(1);
    let game = game.file(
        "away/c.zip",
        zip_of(&[("mod.toml", &mod_file("c", "exports = ['api']")), ("main.rhai", "let =")]),
    );
    game.moonlet(&["check", "away/c.zip"])
        .exits(1)
        .says(&["away/c.zip/main.rhai:1", "no script \"api\""])
        .reports(2);
}

#[test]
fn a_failure_shows_its_place_and_both_values_also_in_junit() {
    let tests = both(
        "function S:TestCounts() test:Load() test:Step(3) test:Equal(time.frame, 3) end\nfunction S:TestFails() test:Equal({ '<a>' }, { 'b' }) end",
        "fn TestCounts() { test.Load(); test.Step(3); test.Equal(time.frame, 3); }\nfn TestFails() { test.Equal([\"<a>\"], [\"b\"]); }",
    );
    for tests in &tests {
        let (game, place) =
            (empty_game().script("tests/a.test", tests), format!("tests/a.test.{}:2", tests.0));
        game.moonlet(&["test", "--junit", "out/r.xml"]).exits(1).says(&[
            &place,
            r#"expected {"b"}, but got {"<a>"}"#,
            "2 tests: 1 passed, 1 failed",
        ]);
        let report = std::fs::read_to_string(game.path("out/r.xml")).unwrap();
        assert!(
            report.contains(r#"tests="2" failures="1""#)
                && report.contains(&place)
                && !report.contains("<a>"),
            "{report}"
        );
        game.moonlet(&["test", ".", "counts"]).exits(0).says(&["1 test: 1 passed"]);
        game.moonlet(&["test", ".", "nothing"]).exits(1).says(&["no test matches"]);
    }
}

#[test]
fn tests_share_modules_that_lie_among_them() {
    let game = empty_game()
        .file("scripts/sizes.lua", "return { whole = 6 }")
        .file("tests/lib/half.lua", "return require('sizes').whole / 2")
        .file("tests/lib/half.rhai", "export const HALF = 4;")
        .file("tests/a.test.lua", "test:Equal(require('./lib/half'), 3)")
        .file("tests/b.test.rhai", "import \"./lib/half\" as half; test.Equal(half::HALF, 4);");
    game.moonlet(&["test"]).exits(0).says(&["2 tests: 2 passed"]);
    // A game that needed its tests could not do without them.
    let game = game.file("main.lua", "require('./tests/lib/half') return {}");
    game.play(0).exits(1).says(&["there is no module"]);
}

#[test]
fn a_test_presses_keys_and_each_starts_afresh() {
    let body = "test:Load() test:Equal(store:Keys(), {}) store:Set('a', 1) test:Tap('q') test:Step(2) test:Equal(level:ByName('Cube').position.x, 1)";
    let mover = lua_file(
        "function S:OnUpdate() if input:IsDown('q') then self.entity:Translate(vec3(1, 0, 0)) end end",
    );
    let game = one_cube().file("scripts/A.lua", mover).file("tests/plain.test.lua", body);
    let game = game.file(
        "tests/two.test.lua",
        lua_file(&format!("function S:TestOne() {body} end function S:TestTwo() {body} end")),
    );
    game.moonlet(&["test"]).exits(0).says(&["3 tests: 3 passed"]);
}

#[test]
fn a_test_fails_by_the_games_errors_by_its_own_syntax_and_by_never_ending() {
    let game = one_cube().file("scripts/A.lua", lua_file("function S:OnStart() error('boom') end"));
    let mut game = game.file("moonlet.toml", "level = 'levels/Main.scene.json'\n[budgets]\nload_ms = 300");
    let cases = [
        ("test:Load()", 1, "boom"),
        ("test:ExpectError('boom') test:Load()", 0, ""),
        ("test:ExpectError('boom')", 1, "there was none"),
        ("if", 1, "syntax-error"),
        ("local T = {} for i = 1, 2 do T['Test' .. i] = print end return T", 1, "written out"),
        ("while true do end", 1, "over-budget"),
        ("test:Near(1, 0 / 0)", 1, "expected"),
    ];
    for (body, status, words) in cases {
        game = game.file("tests/a.test.lua", body);
        game.moonlet(&["test"]).exits(status).says(&[words, &format!("{status} failed")]);
    }
}
