//! Stores and settings, from one run to the next.

use std::fs;

use serde_json::json;

use crate::support::{Game, Outcome, scripted};
use crate::{both, empty_game, lua_file};

fn play(game: &Game) -> Outcome {
    game.play_with(1, &["--data", "data"])
}

const COUNT_RUNS: &str = "store:Set('runs', store:Get('runs', 0) + 1) print(store:Get('runs'))";

#[test]
fn the_game_and_each_mod_have_their_own_store() {
    for main in
        &both(COUNT_RUNS, "store.Set(\"runs\", store.Get(\"runs\", 0) + 1); print(store.Get(\"runs\"));")
    {
        let game = empty_game().script("main", main);
        play(&game).clean().prints(&["1"]);
        let game = game.with_mod("m", "").script("mods/m/main", main);
        play(&game).clean().prints(&["2", "1"]);
        play(&game).clean().prints(&["3", "2"]);
        assert_eq!(fs::read_dir(game.path("data")).unwrap().count(), 2);
    }
}

#[test]
fn a_store_of_format_1_opens_whole() {
    let text = r#"{"format": 1, "settings": {"speed": 3}, "values": {"all": {"at": {"$vec3": [1, 2, 3]}, "by": {"$table": [700, "é\n"]}, "list": [true, 0.5]}}}"#;
    let main = "local all = store:Get('all') print(all.at, all.by[700] == 'é\\n', all.list[1], all.list[2], settings:Get('speed')) store:Set('more', all)";
    let game = empty_game().lua_mod("m", "[settings]\nspeed = 1", main).file("data/mod-m.json", text);
    play(&game).clean().prints(&["vec3(1, 2, 3)\ttrue\ttrue\t0.5\t3"]);
    let written = crate::support::read_json(&game.path("data/mod-m.json"));
    let expected = &serde_json::from_str::<serde_json::Value>(text).unwrap()["values"]["all"];
    assert_eq!(
        (&written["values"]["more"]["by"], &written["values"]["more"]["list"]),
        (&expected["by"], &expected["list"])
    );
}

#[test]
fn a_store_that_cannot_be_read_is_never_lost() {
    let game = empty_game().file("main.lua", COUNT_RUNS).file("data/game.json", "{\"format\": 1, \"val");
    play(&game).exits(0).prints(&["1"]).says(&["game.broken-1.json"]);
    assert_eq!(fs::read_to_string(game.path("data/game.broken-1.json")).unwrap(), "{\"format\": 1, \"val");
    let game = game.file("data/game.json", "{\"format\": 2}");
    play(&game).exits(1).prints(&["1"]).says(&["unknown-version"]);
    assert_eq!(fs::read_to_string(game.path("data/game.json")).unwrap(), "{\"format\": 2}");
}

#[test]
fn a_store_refuses_what_it_could_not_give_back() {
    for (value, words) in [
        ("level:SpawnEmpty()", "cannot hold an Entity"),
        ("{ 0 / 0 }", "NaN"),
        ("print", "function"),
        ("('x'):rep(2 ^ 21)", "at most 1 MB"),
    ] {
        play(&empty_game().file("main.lua", format!("store:Set('key', {value})")))
            .exits(1)
            .says(&["main.lua:1", words]);
    }
}

#[test]
fn a_changed_setting_is_announced_and_kept() {
    let main = both(
        "function S:OnStart() print(settings:Get('speed')) settings:Set('speed', 4) end function S:OnSettingChanged(name, value) print(`{name} is {value}`) end",
        "fn OnStart() { print(settings.Get(\"speed\")); settings.Set(\"speed\", 4); } fn OnSettingChanged(name, value) { print(`${name} is ${value}`); }",
    );
    for main in &main {
        let game = empty_game()
            .with_mod("m", "[settings]\nspeed = { default = 2, min = 1, max = 5 }")
            .script("mods/m/main", main);
        play(&game).clean().prints(&["2", "speed is 4"]);
        play(&game).clean().prints(&["4"]);
    }
}

#[test]
fn a_replacement_reads_and_hears_the_games_settings_and_its_mods() {
    let replacement = both(
        "function S:OnStart() settings:Set('speed', settings:Get('speed') + 1) settings:Set('size', settings:Get('size') + 1) end
        function S:OnSettingChanged(name, value) print(`{name} is {value}`) end",
        r#"fn OnStart() { settings.Set("speed", settings.Get("speed") + 1); settings.Set("size", settings.Get("size") + 1); }
        fn OnSettingChanged(name, value) { print(`${name} is ${value}`); }"#,
    );
    let main = lua_file("function S:OnUpdate() print(settings:Get('speed'), settings:Get('size', 'm')) end");
    for replacement in &replacement {
        let game = Game::new(json!([scripted("Cube", "A")]))
            .file("moonlet.toml", "level = 'levels/Main.scene.json'\n[settings]\nspeed = 2")
            .file("main.lua", &main)
            .file("scripts/A.lua", lua_file(""))
            .with_mod("m", "[settings]\nsize = 7")
            .script("mods/m/scripts/A", replacement);
        play(&game).clean().prints(&["speed is 3", "size is 8", "3\t8"]);
    }
}

#[test]
fn a_setting_keeps_to_its_declaration() {
    let declared = "level = 'levels/Main.scene.json'\n[settings]\nspeed = { default = 2, max = 5 }\nmode = { default = 'easy', options = ['easy', 'hard'] }";
    for (call, words) in [
        ("Set('speed', 'fast')", "speed"),
        ("Set('speed', 9)", "5"),
        ("Set('mode', 'harf')", "hard"),
        ("Get('sped')", "did you mean \"speed\""),
    ] {
        let game = empty_game()
            .file("moonlet.toml", declared)
            .file("main.lua", lua_file(&format!("settings:{call}")));
        play(&game).exits(1).says(&["main.lua:1", words]);
    }
}
