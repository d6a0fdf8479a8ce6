//! Mods that are edited, added and removed while the game runs.

use std::fs;

use crate::support::live::Live;
use crate::{both, empty_game, lua_file, mod_file, one_cube, zip_of};

const CUBE: &str = "level:ByName('Cube').behaviors[1]";

fn jumper() -> crate::support::Game {
    one_cube().file("scripts/A.lua", lua_file("S.height = 1 function S:Jump() return 1 end"))
}

/// Changes a variable, wraps a method, attaches a behavior, spawns and listens.
fn busy_main(gain: u32) -> [(&'static str, String); 2] {
    both(
        &format!(
            "function S:OnStart() self.starts = (self.starts or 0) + 1 game.baseState.starts = self.starts\n\
             level:ByName('Cube'):GetBehavior('A').height *= {gain} level:SpawnEmpty({{ tag = 'Extra' }})\n\
             mods:Wrap('A', 'Jump', function(_, inner) return inner:Call() * {gain} end)\n\
             level:Attach('Rotator', {{ name = 'Cube' }}) events:On('ping', function() print('pong {gain}') end) end"
        ),
        &format!(
            "let starts = 0; fn OnStart() {{ this.starts += 1; let base = game.baseState; base.starts = this.starts;\n\
             let a = level.ByName(\"Cube\").GetBehavior(\"A\"); a.height *= {gain}; level.SpawnEmpty(#{{ tag: \"Extra\" }});\n\
             mods.Wrap(\"A\", \"Jump\", |a, inner| inner.Call() * {gain});\n\
             level.Attach(\"Rotator\", #{{ name: \"Cube\" }}); events.On(\"ping\", || print(\"pong {gain}\")); }}"
        ),
    )
}

/// The height, the jump, the behaviors on the cube, and the spawned entities.
fn traces() -> String {
    format!("{CUBE}.height, {CUBE}:Jump(), #level:ByName('Cube').behaviors, #level:ByTag('Extra')")
}

#[test]
fn editing_a_main_undoes_its_setup_and_starts_it_again_with_its_state() {
    for (first, (extension, second)) in busy_main(2).iter().zip(busy_main(3)) {
        let (mut live, path) = (
            Live::start(jumper().with_mod("m", "").script("mods/m/main", first)),
            format!("mods/m/main.{extension}"),
        );
        assert_eq!(live.ask(&traces()), "2 2 2 1");
        live.save(&path, &second);
        live.reaches(&format!("{}, game.state.starts", traces()), "3 3 2 1 2");
        live.enter("events:Emit('ping')");
        live.prints(&["pong 3"]);

        live.save(
            &path,
            format!("{} {second}", if extension == "lua" { "error('no')" } else { "throw \"no\";" }),
        );
        live.says(&format!("{path}:1: no"));
        assert_eq!(live.ask(&traces()), "3 3 2 1");
    }
}

#[test]
fn a_mod_comes_and_goes_as_a_folder_as_a_zip_and_by_command() {
    for (extension, main) in busy_main(2) {
        let (mut live, name) = (Live::start(jumper()), format!("main.{extension}"));
        let expect = |live: &mut Live, is_there: bool| {
            live.reaches(&traces(), if is_there { "2 2 2 1" } else { "1 1 1 0" })
        };
        live.save(&format!("mods/m/{name}"), &main);
        live.save("mods/m/mod.toml", mod_file("m", ""));
        expect(&mut live, true);
        live.game.moonlet(&["mods", "disable", "m"]).exits(0);
        expect(&mut live, false);
        live.game.moonlet(&["mods", "enable", "m"]).exits(0);
        expect(&mut live, true);
        fs::remove_dir_all(live.game.path("mods/m")).unwrap();
        expect(&mut live, false);
        live.save("mods/m.zip", zip_of(&[("mod.toml", &mod_file("m", "")), (&name, &main)]));
        expect(&mut live, true);
        fs::remove_file(live.game.path("mods/m.zip")).unwrap();
        expect(&mut live, false);
        assert!(!live.errors().contains("error["), "{}", live.errors());
    }
}

#[test]
fn a_replacement_takes_over_and_hands_back() {
    let module = |word| format!("return {{ word = '{word}' }}");
    let user = lua_file("local words = require('words') function S:Say() return words.word end");
    let mut live = Live::start(
        one_cube().file("scripts/A.lua", user).file("scripts/words.lua", module("game")).with_mod("m", ""),
    );
    for (path, text, word) in
        [("words", module("mod"), "mod"), ("A", lua_file("function S:Say() return 'other' end"), "other")]
    {
        live.save(&format!("mods/m/scripts/{path}.lua"), text);
        live.reaches(&format!("{CUBE}:Say()"), word);
    }
    fs::remove_dir_all(live.game.path("mods/m")).unwrap();
    live.reaches(&format!("{CUBE}:Say()"), "game");
}

#[test]
fn a_half_written_mod_file_leaves_the_mod_running() {
    let main = lua_file(
        "function S:OnStart() print('start') end function S:OnSettingChanged(name, value) print(name, value) end",
    );
    let mut live = Live::start(empty_game().lua_mod("m", "[settings]\nspeed = 1", &main));
    live.save("mods/m/mod.toml", "name = ");
    live.says("mods/m/mod.toml:1");
    live.save("mods/m/mod.toml", mod_file("m", "[settings]\nspeed = 2"));
    live.prints(&["start", "speed\t2"]);
}

#[test]
fn editing_a_stopped_mod_gives_it_another_chance() {
    let main = "for _ = 1, 3 do level:SpawnEmpty():AddComponent('SCRIPT', { script = 'B' }) end";
    let game = empty_game()
        .lua_mod("m", "", main)
        .file("mods/m/scripts/B.lua", lua_file("function S:OnUpdate() while true do end end"));
    let mut live = Live::start(game);
    live.says("the whole mod is stopped");
    live.reaches("#mods.all, #level.entities", "0 0");
    live.save("mods/m/scripts/B.lua", lua_file(""));
    live.reaches("#mods.all, #level.entities", "1 3");
}

#[test]
fn an_edited_export_reaches_the_mods_that_use_it() {
    let game = empty_game()
        .with_mod("base", "exports = ['api']")
        .file("mods/base/scripts/api.lua", "return { value = 1 }");
    let mut live =
        Live::start(game.lua_mod("user", "[dependencies]\nbase = '*'", "print(require('@base/api').value)"));
    live.save("mods/base/scripts/api.lua", "return { value = 2 }");
    live.prints(&["1", "2"]);
}

#[test]
fn a_removed_mod_gives_back_the_games_latest_value() {
    let main = lua_file(&format!("events:On('boost', function() {CUBE}.height = 9 end)"));
    let mut live = Live::start(jumper().lua_mod("m", "", &main));
    live.enter(&format!("events:Emit('boost') {CUBE}.height = 3 events:Emit('boost')"));
    live.reaches(&format!("{CUBE}.height"), "9");
    fs::remove_dir_all(live.game.path("mods/m")).unwrap();
    live.reaches(&format!("#mods.all, {CUBE}.height"), "0 3");
}

#[test]
fn changes_that_build_on_each_other_come_apart_in_any_order() {
    let change = |how: &str| {
        lua_file(&format!(
            "function S:OnStart() {CUBE}.height {how} level:ByName('Cube'):DisableBehavior('A') end"
        ))
    };
    let mut live = Live::start(jumper().lua_mod("a", "", &change("*= 2")).lua_mod("b", "", &change("+= 1")));
    let state = format!("{CUBE}.height, level:ByName('Cube'):IsBehaviorEnabled('A')");
    for (name, how, expected) in
        [("a", "*= 3", "4 false"), ("b", "+= 2", "5 false"), ("a", "*= 4", "6 false")]
    {
        live.save(&format!("mods/{name}/main.lua"), change(how));
        live.reaches(&state, expected);
    }
    for (name, expected) in [("a", "3 false"), ("b", "1 true")] {
        fs::remove_dir_all(live.game.path(&format!("mods/{name}"))).unwrap();
        live.reaches(&state, expected);
    }
}

#[test]
fn what_an_attached_behavior_set_up_is_undone_with_it() {
    let main = |word: &str| format!("level:Attach('Boost', {{ name = 'Cube' }}) print('{word}')");
    let boost = lua_file("function S:OnStart() self.entity:GetBehavior('A').height *= 2 end");
    let mut live =
        Live::start(jumper().lua_mod("m", "", &main("old")).file("mods/m/scripts/Boost.lua", boost));
    live.save("mods/m/main.lua", main("new"));
    live.prints(&["old", "new"]);
    assert_eq!(live.ask(&format!("{CUBE}.height")), "2");
}

#[test]
fn a_mods_level_is_left_when_the_mod_goes() {
    let game = empty_game().lua_mod("m", "", "if level.name == 'Main' then level:Load('Bonus') end");
    let mut live = Live::start(game.file("mods/m/Bonus.scene.json", r#"{"prefab": 1, "entities": []}"#));
    live.reaches("level.name", "Bonus");
    fs::remove_dir_all(live.game.path("mods/m")).unwrap();
    live.reaches("level.name", "Main");
}
