//! Loading, restarting and quitting.

use serde_json::json;

use crate::support::{Game, scripted};
use crate::{every_mix, expect, lua_file, one_cube, twin};

#[test]
fn state_outlives_a_restart_and_handles_do_not() {
    let script = twin(
        "A",
        r#"function S:OnStart()
            local state = game.state
            state.runs = (state.runs or 0) + 1
            print(`run {state.runs} x {self.entity.position.x} old {state.old ~= nil and state.old.valid}`)
            state.old = self.entity
        end
        function S:OnUpdate()
            self.entity:Translate(vec3.right)
            if game.state.runs == 1 then level:Restart() print("later") else level:Quit() end
        end
        function S:OnDestroy() print("destroy") end"#,
        r#"fn OnStart() {
            let state = game.state;
            state.runs = (state.runs ?? 0) + 1;
            print(`run ${state.runs} x ${this.entity.position.x.to_int()} old ${state.old?.valid ?? false}`);
            state.old = this.entity;
        }
        fn OnUpdate(dt) {
            this.entity.Translate(vec3.right);
            if game.state.runs == 1 { level.Restart(); print("later"); } else { level.Quit(); }
        }
        fn OnDestroy() { print("destroy"); }"#,
    );
    let lines = ["run 1 x 0 old false", "later", "destroy", "run 2 x 0 old false", "destroy"];
    for outcome in expect(one_cube(), 100, &[script], &lines) {
        assert_eq!(outcome.dump["frame"], 2);
    }
}

#[test]
fn main_starts_with_each_level() {
    let main = twin(
        "main",
        r#"function S:OnStart()
            print(`{level.name} {self.entity == nil}`)
            if level.name ~= "Three" then level:Load(if level.name == "Main" then "levels/Two.scene.json" else "Three") end
        end"#,
        r#"fn OnStart() {
            print(`${level.name} ${this.entity == ()}`);
            if level.name != "Three" { level.Load(if level.name == "Main" { "levels/Two.scene.json" } else { "Three" }); }
        }"#,
    );
    for game in every_mix(&json!([{"name": "First"}]), &[main]) {
        let outcome = game.level("Two", json!([])).level("Three", json!([{"name": "Last"}])).play(5);
        let outcome = outcome.clean().prints(&["Main true", "Two true", "Three true"]);
        assert_eq!((outcome.entities("First").len(), outcome.entities("Last").len()), (0, 1));
    }
}

#[test]
fn the_languages_share_game_state() {
    Game::new(json!([scripted("One", "A"), scripted("Two", "B")]))
        .file(
            "scripts/A.lua",
            lua_file("game.state.bag = { gold = 1 } function S:OnUpdate() print(game.state.bag.gold) end"),
        )
        .file("scripts/B.rhai", "fn OnStart() { game.state.bag.gold += 4; print(game.state.keys()); }")
        .play(1)
        .clean()
        .prints(&["[\"bag\"]", "5"]);
}

#[test]
fn a_level_that_cannot_load_leaves_this_one_running() {
    let script = r#"function S:OnStart() level:Load("Broken") level:Load("Brokn") end
        function S:OnUpdate() print(level.name) end"#;
    let game =
        Game::new(one_cube()).file("scripts/A.lua", lua_file(script)).file("levels/Broken.scene.json", "{");
    let outcome = game.play(2).exits(1).prints(&["Main", "Main"]);
    outcome.says(&[
        "A.lua:1: there is no level, prefab or model \"Brokn\"",
        "levels/Broken.scene.json:1: this is not valid JSON",
    ]);
}
