//! Scripts that are edited while they run.

use std::fs;

use serde_json::json;

use crate::support::live::Live;
use crate::support::{Game, script, scripted};
use crate::{both, lua_file, one_cube};

fn variables(entity: &str, names: &str) -> String {
    Vec::from_iter(names.split(' ').map(|name| format!("level:ByName('{entity}').behaviors[1].{name}")))
        .join(", ")
}

/// Counts frames, and shows which version is running. `more` goes at the top of the file.
fn counter(version: u32, more: [&str; 2]) -> [(&'static str, String); 2] {
    both(
        &format!(
            "{}\nfunction S:OnStart() self.frames = 0 print('start') end\nfunction S:OnReload() print('reload') end\n\
             function S:OnUpdate() self.frames += 1 self.version = {version} self.lag = time.frame - self.frames end",
            more[0]
        ),
        &format!(
            "{}\nfn OnStart() {{ this.frames = 0; print(\"start\"); }}\nfn OnReload() {{ print(\"reload\"); }}\n\
             fn OnUpdate() {{ this.frames += 1; this.version = {version}; this.lag = time.frame - this.frames; }}",
            more[1]
        ),
    )
}

/// Runs `check` in each language, with a way to save another version of the [`counter`] on "Cube".
fn with_counter(check: impl Fn(&mut Live, &str, &dyn Fn(u32, [&str; 2]) -> String)) {
    for (index, first) in counter(1, ["", ""]).iter().enumerate() {
        let mut live = Live::start(one_cube().script("scripts/A", first));
        check(&mut live, &format!("scripts/A.{}", first.0), &|version, more| {
            counter(version, more)[index].1.clone()
        });
    }
}

#[test]
fn an_instance_keeps_its_state_and_misses_no_frame() {
    with_counter(|live, path, version| {
        live.save(path, version(2, ["", ""]));
        live.reaches(&variables("Cube", "version lag"), "2 0");
        live.prints(&["start", "reload"]);
        assert_eq!(live.errors(), "");
    });
}

#[test]
fn every_way_of_saving_is_one_reload() {
    with_counter(|live, path, version| {
        let (file, beside) = (live.game.path(path), |suffix: &str| format!("{path}{suffix}"));
        live.save(&beside(".tmp"), version(2, ["", ""]));
        fs::rename(live.game.path(&beside(".tmp")), &file).unwrap();
        live.reaches(&variables("Cube", "version"), "2");

        live.save("scripts/.A.lua.swp", "swap");
        live.save("scripts/4913", "");
        fs::rename(&file, live.game.path(&beside("~"))).unwrap();
        live.play(10);
        live.save(path, version(3, ["", ""]));
        live.reaches(&variables("Cube", "version"), "3");

        live.save(path, "");
        live.play(30);
        live.save(path, version(4, ["", ""]));
        live.reaches(&variables("Cube", "version lag"), "4 0");

        live.save(path, version(4, ["", ""]));
        live.play(10);
        live.prints(&["start", "reload", "reload", "reload"]);
        assert_eq!(live.errors(), "");
    });
}

#[test]
fn a_version_with_an_error_leaves_the_last_good_one_running() {
    let faults = [
        (["if", "let ="], "syntax-error"),
        (["error('no')", "throw \"no\";"], "script-error"),
        (["while true do end", "loop {}"], "over-budget"),
    ];
    with_counter(|live, path, version| {
        live.save("moonlet.toml", "level = 'levels/Main.scene.json'\n[budgets]\nload_ms = 300");
        for (number, (fault, code)) in (1..).zip(faults) {
            live.save(path, version(99, fault));
            live.says(&format!("error[{code}]: {path}:"));
            live.play(3);
            assert_eq!(live.ask(&variables("Cube", "version lag")), format!("{number} 0"));
            live.save(path, version(number + 1, ["", ""]));
            live.reaches(&variables("Cube", "version lag"), &format!("{} 0", number + 1));
        }
    });
}

#[test]
fn a_script_that_was_broken_or_missing_from_the_start_starts_once() {
    for (extension, text) in counter(1, ["", ""]) {
        let path = format!("scripts/A.{extension}");
        for game in [one_cube().file(&path, "not ( code"), one_cube()] {
            let mut live = Live::start(game);
            live.says("error[");
            live.save(&path, &text);
            live.reaches(&variables("Cube", "version"), "1");
            live.prints(&["start"]);
        }
    }
}

#[test]
fn a_fix_revives_a_behavior_that_was_stopped() {
    let endless = both(
        "function S:OnUpdate() self.frames = 7\nwhile true do end end",
        "fn OnUpdate() { this.frames = 7;\nloop {} }",
    );
    for (endless, (extension, fixed)) in endless.iter().zip(counter(2, ["", ""])) {
        let mut live = Live::start(one_cube().script("scripts/A", endless));
        live.says(&format!("error[over-budget]: scripts/A.{extension}:2"));
        live.save(&format!("scripts/A.{extension}"), fixed);
        live.reaches(&variables("Cube", "version frames>7"), "2 true");
        live.prints(&["reload"]);
    }
}

#[test]
fn exposed_variables_follow_their_declarations() {
    let version = |declarations: &[(&str, &str)]| {
        let lua = declarations.iter().map(|(name, value)| format!("\n---@exposed\nS.{name} = {value}"));
        let rhai = declarations.iter().map(|(name, value)| format!("// @exposed\nlet {name} = {value};\n"));
        both(&String::from_iter(lua), &String::from_iter(rhai))
    };
    let edited = version(&[("speed", "2.5"), ("mode", "\"fast\""), ("extra", "7.5")]);
    for (first, (extension, second)) in version(&[("speed", "1.5"), ("mode", "true")]).iter().zip(edited) {
        let own = json!({"name": "Own", "components": [script("A", json!({"speed": 1.5}))]});
        let mut live = Live::start(
            Game::new(json!([scripted("Plain", "A"), scripted("Moved", "A"), own]))
                .script("scripts/A", first),
        );
        live.enter("level:ByName('Moved').behaviors[1].speed = 9.5");
        live.reaches(&variables("Moved", "speed"), "9.5");
        live.save(&format!("scripts/A.{extension}"), second);
        live.reaches(&variables("Plain", "speed mode extra"), "2.5 fast 7.5");
        assert_eq!(
            [live.ask(&variables("Own", "speed")), live.ask(&variables("Moved", "speed"))],
            ["1.5", "9.5"]
        );
        live.says("warning[retyped-variable]");
    }
}

#[test]
fn all_who_use_an_edited_module_see_it_and_keep_their_state() {
    let user = both(
        "local cfg = require('cfg') function S:OnStart() self.first = cfg.value end function S:OnUpdate() self.now = cfg.value end",
        "import \"cfg\" as cfg; fn OnStart() { this.first = cfg::value; } fn OnUpdate() { this.now = cfg::value; }",
    );
    let modules = [
        ("return { value = require('deep').value }", "return { value = N }"),
        ("import \"deep\" as deep; export const value = deep::value;", "export const value = N;"),
    ];
    for (user, (outer, deep)) in user.iter().zip(modules) {
        let path = |name: &str| format!("scripts/{name}.{}", user.0);
        let game = Game::new(json!([scripted("One", "A"), scripted("Two", "B")]))
            .script("scripts/A", user)
            .script("scripts/B", user);
        let mut live =
            Live::start(game.file(&path("cfg"), outer).file(&path("deep"), deep.replace('N', "1")));
        for (module, value) in [("deep", "2"), ("cfg", "3")] {
            live.save(&path(module), deep.replace('N', value));
            live.reaches(
                &[variables("One", "first now"), variables("Two", "first now")].join(", "),
                &format!("1 {value} 1 {value}"),
            );
        }
        assert_eq!(live.errors(), "");
    }
}

#[test]
fn a_lua_module_keeps_what_the_game_put_in_it_and_its_objects_get_the_new_methods() {
    let module = |word: &str| {
        format!(
            "local M = {{ made = 0, word = '{word}' }} M.__index = M\n\
         function M.New() M.made += 1 return setmetatable({{}}, M) end function M:Say() return '{word}' end return M"
        )
    };
    let user =
        lua_file("function S:OnStart() self.module = require('Thing') self.thing = self.module.New() end");
    let mut live =
        Live::start(one_cube().file("scripts/A.lua", user).file("scripts/Thing.lua", module("old")));
    for word in ["new", "newer"] {
        live.save("scripts/Thing.lua", module(word));
        live.reaches(&variables("Cube", "thing:Say() module.word module.made"), &format!("{word} {word} 1"));
    }
}

#[test]
fn pending_timers_run_once_with_new_methods_and_their_own_closures() {
    let version = |word: &str| {
        both(
            &format!(
                "function S:OnStart() time.scale = 0 self:After(0.1, 'Ring') self:After(0.2, function() print('closure {word}') end) end\n\
                      function S:Ring() print('method {word}') end function S:OnReload() time.scale = 1 end"
            ),
            &format!(
                "fn OnStart() {{ time.scale = 0; this.After(0.1, \"Ring\"); this.After(0.2, || print(\"closure {word}\")); }}\n\
                      fn Ring() {{ print(\"method {word}\"); }} fn OnReload() {{ time.scale = 1; }}"
            ),
        )
    };
    for (old, (extension, new)) in version("old").iter().zip(version("new")) {
        let mut live = Live::start(one_cube().script("scripts/A", old));
        live.save(&format!("scripts/A.{extension}"), new);
        live.reaches("time.elapsed > 0.6", "true");
        live.prints(&["method new", "closure old"]);
    }
}

#[test]
fn a_wait_goes_on_in_the_code_that_began_it() {
    let version = |word| {
        lua_file(&format!(
            "function S:OnStart() time.scale = 0 self:Wait(0.1) print('{word}') end function S:OnReload() time.scale = 1 end"
        ))
    };
    let mut live = Live::start(one_cube().file("scripts/A.lua", version("old")));
    live.save("scripts/A.lua", version("new"));
    live.reaches("time.elapsed > 0.4", "true");
    live.prints(&["old"]);
}

#[test]
fn no_watch_leaves_the_game_as_it_started() {
    let [(_, first), (_, second)] = [1, 2].map(|version| counter(version, ["", ""])[0].clone());
    let mut live = Live::start_with(one_cube().file("scripts/A.lua", first), &["--no-watch"]);
    live.save("scripts/A.lua", second);
    live.play(30);
    assert_eq!(live.ask(&variables("Cube", "version")), "1");
}

#[test]
#[cfg(target_os = "linux")]
fn a_thousand_reloads_leave_memory_flat() {
    const RELOADS: usize = 1000;
    const WARM_UP: usize = 200;
    let game = Game::new(json!([scripted("Lua", "A"), scripted("Rhai", "B")])).with_mod("extra", "");
    let files = |number: usize| {
        // A version that leaked would leak this much each time.
        let ballast = number.to_string().repeat(3000);
        [
            (
                "scripts/A.lua",
                lua_file(&format!(
                    "local m = require('m') S.text = '{ballast}' function S:OnUpdate() self.version = m.Get() end"
                )),
            ),
            (
                "scripts/m.lua",
                format!("return {{ Get = function() return {number} end, text = '{ballast}' }}"),
            ),
            (
                "scripts/B.rhai",
                format!(
                    "import \"n\" as n; let text = \"{ballast}\"; fn OnUpdate() {{ this.version = n::get(); }}"
                ),
            ),
            ("scripts/n.rhai", format!("fn get() {{ {number} }} export const text = \"{ballast}\";")),
            (
                "mods/extra/main.lua",
                lua_file(&format!(
                    "function S:OnStart() events:On('e', function() return '{ballast}' end) level:SpawnEmpty()\n\
                mods:Wrap('A', 'OnUpdate', function(_, inner) inner:Call() end) game.baseState.version = {number} end"
                )),
            ),
        ]
    };
    let mut live = Live::start(files(0).iter().fold(game, |game, (path, text)| game.file(path, text)));
    let (versions, mut warm) =
        ([&variables("Lua", "version"), &variables("Rhai", "version"), "game.state.version"].join(", "), 0);
    for number in 1..=RELOADS {
        files(number).iter().for_each(|(path, text)| live.save(path, text));
        live.reaches(&versions, &format!("{number} {number} {number}"));
        warm = if number == WARM_UP { live.resident_kilobytes() } else { warm };
    }
    let growth = live.resident_kilobytes() - warm;
    assert!(growth < 3000, "{} more reloads took {growth} kB", RELOADS - WARM_UP);
}
