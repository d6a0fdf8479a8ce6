//! `require`, `import`, and how scripts are found.

use serde_json::json;

use crate::support::{Game, scripted};
use crate::{lua_file, one_cube, play_lua, play_rhai};

#[test]
fn a_lua_module_runs_once_by_any_of_its_names() {
    let script = r#"local tools = require("lib/tools")
        print(tools == require("lib.tools"), tools == require("./lib/tools"), tools == require("tools"), tools.half)"#;
    Game::new(one_cube())
        .file("scripts/A.lua", lua_file(script))
        .file("scripts/lib/tools.luau", "print('loaded') return { half = require('../sizes').whole / 2 }")
        .file("scripts/sizes.lua", "return { whole = 3 }")
        .play(0)
        .clean()
        .prints(&["loaded", "true\ttrue\ttrue\t1.5"]);
}

#[test]
fn a_rhai_module_runs_once_and_keeps_its_own_names() {
    let script = r#"import "lib/tools" as tools;
        const OWN = 10;
        fn helper() { "script" }
        fn OnStart() { print(`${OWN} ${tools::SIZE} ${helper()} ${tools::scaled(2)} ${tools::who()} ${tools::ask(|| OWN)} ${helper()}`); }"#;
    let module = r#"print("loaded"); export const SIZE = 3;
        fn scaled(n) { n * SIZE + time.frame }
        fn helper() { "module" }
        fn who() { helper() }
        fn ask(question) { question.call() }"#;
    Game::new(json!([scripted("One", "A"), scripted("Two", "A"), scripted("Three", "B")]))
        .file("scripts/A.rhai", script)
        .file("scripts/B.rhai", r#"import "tools" as tools;"#)
        .file("scripts/lib/tools.rhai", module)
        .play(0)
        .clean()
        .prints(&["loaded", "10 3 script 6 module 10 script", "10 3 script 6 module 10 script"]);
}

#[test]
fn a_lua_behavior_can_inherit_from_another() {
    let base = "S.bag = {} S.word = 'base'
        function S:OnStart() table.insert(self.bag, 1) self:After(0, 'Say') end
        function S:Say() print(self.word, #self.bag) end";
    Game::new(json!([scripted("One", "A"), scripted("Two", "A")]))
        .file(
            "scripts/A.lua",
            "local S = setmetatable({}, { __index = require('Base') }) S.word = 'child' return S",
        )
        .file("scripts/Base.lua", lua_file(base))
        .play(1)
        .clean()
        .prints(&["child\t1", "child\t1"]);
}

#[test]
fn a_missing_module_suggests_the_real_name() {
    for (extension, statement) in
        [("lua", "require('input') return {}"), ("rhai", "import \"input\" as input;")]
    {
        let game = Game::new(one_cube()).file(&format!("scripts/Input.{extension}"), "");
        let game = game.file(&format!("scripts/A.{extension}"), format!("\n{statement}"));
        let expected =
            [&format!("scripts/A.{extension}:2: there is no module \"input\""), "did you mean \"Input\"?"];
        game.play(0).exits(1).reports(1).says(&expected);
        game.moonlet(&["check"]).exits(1).reports(1).says(&expected);
    }
}

#[test]
fn a_cycle_of_modules_is_spelt_out() {
    for (extension, to_b, to_c) in
        [("lua", "require('b')", "require('c')"), ("rhai", "import \"b\";", "import \"c\";")]
    {
        let files = [("A", to_b), ("b", to_c), ("c", to_b)];
        let game = files.iter().fold(Game::new(one_cube()), |game, (name, text)| {
            game.file(&format!("scripts/{name}.{extension}"), text)
        });
        game.play(0)
            .exits(1)
            .says(&[&format!("scripts/b.{extension} -> scripts/c.{extension} -> scripts/b.{extension}")]);
    }
}

#[test]
fn a_fault_in_a_module_is_placed_there() {
    let lua = Game::new(one_cube())
        .file("scripts/A.lua", lua_file("local m = require('m') function S:OnStart() m.fail() end"))
        .file("scripts/m.lua", "return { fail = function()\nerror('deep') end }");
    let rhai = Game::new(one_cube())
        .file("scripts/A.rhai", "import \"m\" as m; fn OnStart() { m::fail(); }")
        .file("scripts/m.rhai", "fn fail() {\nthrow \"deep\"; }");
    lua.play(0).exits(1).says(&["scripts/m.lua:2: deep", "called from scripts/A.lua:1", "in OnStart"]);
    rhai.play(0).exits(1).says(&["scripts/m.rhai:2: deep", "called from scripts/A.rhai:1", "in OnStart"]);
}

#[test]
fn a_stem_finds_a_script_only_if_one_has_it() {
    let game =
        Game::new(json!([scripted("One", "door"), scripted("Two", "b/door"), scripted("Three", "lamp")]));
    let game = game.file("scripts/a/door.lua", lua_file("")).file("scripts/b/door.rhai", "print(\"b\");");
    let outcome = game.file("scripts/a/lamp.rhai", "print(\"lamp\");").play(0);
    outcome.exits(1).reports(1).prints(&["b", "lamp"]).says(&["a/door.lua or b/door.rhai"]);
}

#[test]
fn nothing_reaches_outside_the_game() {
    let names = "os, io, loadstring, getfenv, setfenv, dofile, load, package";
    play_lua(0, &format!("print({names})")).clean().prints(&[&["nil"; 8].join("\t")]);
    play_lua(0, "math.floor = nil").exits(1).says(&["readonly"]);
    play_lua(0, "require('../../outside')").exits(1).says(&["leads out of the project"]);
    play_lua(0, "print(os.clock())").exits(1).says(&["use time.elapsed"]);
    play_rhai(0, "sleep(100);").exits(1).says(&["this.After"]);
    play_rhai(0, "eval(\"1\");").exits(1).says(&["eval"]);
    play_rhai(0, "timestamp();").exits(1).says(&["there is no function timestamp"]);
}
