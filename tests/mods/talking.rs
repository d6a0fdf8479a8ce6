//! Events, exports and input actions.

use serde_json::json;

use crate::{both, empty_game, mixes};

#[test]
fn an_event_reaches_every_listener_in_load_order_past_one_that_fails() {
    let hears = both(
        "events:On('hit', function(it, from) print(`{it.damage} from {from}`) it.damage = 0 end)",
        "events.On(\"hit\", |it, from| print(`${it.damage} from ${from}`));",
    );
    let sends = both(
        "function S:OnStart() events:Emit('hit', { damage = 3 }) end",
        "fn OnStart() { events.Emit(\"hit\", #{ damage: 3 }); }",
    );
    for (hears, sends) in mixes(hears, sends) {
        let game = empty_game().script("main", &hears).lua_mod(
            "a",
            "",
            "events:On('hit', function() error('no') end)",
        );
        let game = game
            .with_mod("b", "")
            .script("mods/b/main", &sends)
            .with_mod("c", "")
            .script("mods/c/main", &hears);
        game.play(0).exits(1).prints(&["3 from b", "3 from b"]).says(&["mods/a/main.lua:1: no"]).reports(1);
    }
}

#[test]
fn an_exported_module_runs_in_the_mod_that_exports_it() {
    let api = both(
        "S.limit = 5 function S.Add(a, b) return `{a + b} in {mods.current.name}` end",
        "export const limit = 5; fn Add(a, b) { `${a + b} in ${mods.current.name}` }",
    );
    let user = both(
        "local api = require('@base/api') print(api.Add(api.limit, 2))",
        "import \"@base/api\" as api; print(api::Add(api::limit, 2));",
    );
    for (api, user) in mixes(api, user) {
        let game = empty_game()
            .with_mod("base", "exports = ['api']")
            .script("mods/base/scripts/api", &api)
            .script("mods/user/main", &user);
        let game = game.with_mod("user", "[dependencies]\nbase = '*'");
        game.play(0).clean().prints(&["7 in base"]);
        game.moonlet(&["check"]).exits(0).reports(0);
        let game = game.with_mod("base", "");
        game.play(0).exits(1).says(&["does not export \"api\"", &format!("mods/user/main.{}:1", user.0)]);
        game.with_mod("base", "exports = ['api']")
            .with_mod("user", "")
            .play(0)
            .exits(1)
            .says(&["does not depend on"]);
    }
}

#[test]
fn users_of_an_export_share_its_state_and_cannot_change_it_from_outside() {
    let api =
        "local Api = { count = 0 } function Api:Next() self.count += 1 return self.count end return Api";
    let user = "local api = require('@base/api') print(api:Next()) api.Next = nil api.count = 50";
    let game = empty_game().with_mod("base", "exports = ['api']").file("mods/base/scripts/api.lua", api);
    ["a", "b"]
        .iter()
        .fold(game, |game, name| game.lua_mod(name, "[dependencies]\nbase = '*'", user))
        .play(0)
        .clean()
        .prints(&["1", "2"]);
}

#[test]
fn a_mod_finds_the_others() {
    for main in &both(
        "print(mods:Find('a').version) print(mods:Find('z') == nil) print(#mods.all)",
        "print(mods.Find(\"a\").version); print(mods.Find(\"z\") == ()); print(mods.all.len());",
    ) {
        empty_game()
            .with_mod("a", "")
            .with_mod("m", "")
            .script("mods/m/main", main)
            .play(0)
            .clean()
            .prints(&["1.0.0", "true", "2"]);
    }
}

#[test]
fn each_mod_has_the_actions_that_it_declares() {
    let main = both(
        "function S:OnUpdate() if self.input:FindAction('Dash'):WasPressedThisFrame() then print(`{mods.current.name} {time.frame}`) end end",
        "fn OnUpdate() { if this.input.FindAction(\"Dash\").WasPressedThisFrame() { print(`${mods.current.name} ${time.frame}`); } }",
    );
    let game = empty_game().with_mod("a", "[actions]\nDash = 'q'").script("mods/a/main", &main[0]);
    let game = game.with_mod("b", "[actions]\nDash = ['r', 'pad/b']").script("mods/b/main", &main[1]);
    let game =
        game.file("input.json", json!([{"frame": 2, "down": "r"}, {"frame": 4, "down": "q"}]).to_string());
    game.play_with(5, &["--input", "input.json"]).clean().prints(&["b 2", "a 4"]);
    game.with_mod("a", "[actions]\nDash = 'spcae'").moonlet(&["check"]).says(&["mods/a/mod.toml:4", "space"]);
}

#[test]
fn a_call_through_a_proxy_that_fails_runs_once_and_names_its_line() {
    let own = crate::lua_file("function S:Fail() print('ran') error('no') end");
    let main = "fn OnStart() { let a = level.ByName(\"Cube\").GetBehavior(\"A\");\ntry { a.Fail(); } catch {}\na.Fial(); }";
    let game = crate::one_cube().file("scripts/A.lua", own).with_mod("m", "").file("mods/m/main.rhai", main);
    game.play(0).exits(1).prints(&["ran"]).says(&["mods/m/main.rhai:3", "did you mean \"Fail\""]);
}
