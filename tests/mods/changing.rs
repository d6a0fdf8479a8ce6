//! What a mod can add to the game, replace in it, and change about it.

use serde_json::json;

use crate::support::{Game, assert_near, scripted};
use crate::{both, empty_game, lua_file, mixes, one_cube};

/// Prints what `Damage(10)` gives, in its first frame.
fn fighter() -> [(&'static str, String); 2] {
    both(
        "function S:Damage(amount) return amount end function S:OnUpdate() print(self:Damage(10)) end",
        "fn Damage(amount) { amount } fn OnUpdate() { print(this.Damage(10)); }",
    )
}

fn wrapping(lua: &str, rhai: &str) -> [(&'static str, String); 2] {
    both(
        &format!("mods:Wrap('A', 'Damage', function(a, inner, amount)\n{lua} end)"),
        &format!("mods.Wrap(\"A\", \"Damage\", |a, inner, amount| {{\n{rhai} }});"),
    )
}

#[test]
fn wrappers_chain_in_load_order() {
    for own in &fighter() {
        for (first, second) in mixes(
            wrapping("return inner:Call() + 1", "inner.Call() + 1"),
            wrapping("return inner:Call(amount + 5) * 2", "inner.Call(amount + 5) * 2"),
        ) {
            let game = one_cube().script("scripts/A", own).with_mod("a", "").with_mod("b", "");
            game.script("mods/a/main", &first).script("mods/b/main", &second).play(1).clean().prints(&["32"]);
        }
    }
}

#[test]
fn a_wrapper_that_fails_is_dropped_and_the_call_goes_on() {
    let faults = [
        ("error('no')", "throw \"no\""),
        ("inner:Call() error('no')", "inner.Call(); throw \"no\""),
        ("while true do end", "loop {}"),
        ("return a:Damage(1)", "a.Damage(1)"),
    ];
    for (own, faulty) in faults.into_iter().flat_map(|(lua, rhai)| mixes(fighter(), wrapping(lua, rhai))) {
        let game = one_cube().script("scripts/A", &own).with_mod("a", "").script("mods/a/main", &faulty);
        let game = game.with_mod("b", "").script("mods/b/main", &wrapping("return inner:Call() * 2", "")[0]);
        let outcome = game.play(2).exits(1).says(&[&format!("mods/a/main.{}:2", faulty.0), "from mod \"a\""]);
        assert_eq!(
            (outcome.stdout.lines().count(), outcome.stdout.lines().last()),
            (2, Some("20")),
            "{}",
            outcome.stderr
        );
    }
}

#[test]
fn hooks_can_be_wrapped_also_on_instances_to_come() {
    let main = both(
        "mods:Wrap('A', 'OnUpdate', function(a, inner) print(a.entity.name) inner:Call() end) function S:OnStart() level:Spawn(level:ByName('Cube'), { name = 'Copy' }) end",
        "mods.Wrap(\"A\", \"OnUpdate\", |a, inner| { print(a.entity.name); inner.Call(); }); fn OnStart() { level.Spawn(level.ByName(\"Cube\"), #{ name: \"Copy\" }); }",
    );
    for (own, main) in mixes(fighter(), main) {
        one_cube()
            .script("scripts/A", &own)
            .with_mod("m", "")
            .script("mods/m/main", &main)
            .play(1)
            .clean()
            .prints(&["Copy", "10"]);
    }
}

#[test]
fn what_a_wrapper_passes_on_unchanged_is_the_value_itself() {
    let own = lua_file(
        "function S:Fill(list, add) add(list) return list, 'second' end function S:OnUpdate() local list = setmetatable({}, {})\n\
         local same, more = self:Fill(list, function(it) it[1] = 'added' end) print(list[1], rawequal(same, list), more) end",
    );
    let game = one_cube().file("scripts/A.lua", own).lua_mod(
        "m",
        "",
        "mods:Wrap('A', 'Fill', function(_, inner) return inner:Call() end)",
    );
    game.play(1).clean().prints(&["added\ttrue\tsecond"]);
}

#[test]
fn a_mod_sets_a_variable_and_disables_a_behavior() {
    let own = both(
        "S.word = 'own' function S:OnUpdate() print(self.word) end function S:OnDisable() print('off') end",
        "let word = \"own\"; fn OnUpdate() { print(this.word); } fn OnDisable() { print(\"off\"); }",
    );
    let main = both(
        "function S:OnStart() level:ByName('Cube'):GetBehavior('A').word = 'set' end function S:OnUpdate() level:ByName('Cube'):DisableBehavior('A') end",
        "fn OnStart() { let a = level.ByName(\"Cube\").GetBehavior(\"A\"); a.word = \"set\"; } fn OnUpdate() { level.ByName(\"Cube\").DisableBehavior(\"A\"); }",
    );
    for (own, main) in mixes(own, main) {
        one_cube()
            .script("scripts/A", &own)
            .with_mod("m", "")
            .script("mods/m/main", &main)
            .play(3)
            .clean()
            .prints(&["set", "off"]);
    }
}

#[test]
fn behaviors_attach_by_tag_name_and_id_to_spawned_entities_too() {
    let main = both(
        "function S:OnStart() level:Attach('Mark', { tag = 'Coin', vars = { by = 'tag' } }) level:Attach('Mark', { name = 'Door', vars = { by = 'name' } })\n\
         level:Attach('Mark', { id = 'x1', vars = { by = 'id' } }) end",
        "fn OnStart() { level.Attach(\"Mark\", #{ tag: \"Coin\", vars: #{ by: \"tag\" } }); level.Attach(\"Mark\", #{ name: \"Door\", vars: #{ by: \"name\" } });\n\
         level.Attach(\"Mark\", #{ id: \"x1\", vars: #{ by: \"id\" } }); }",
    );
    let mark = both(
        "\n---@exposed\nS.by = ''\nfunction S:OnStart() print(self.entity.name .. ' ' .. self.by) end",
        "// @exposed\nlet by = \"\";\nfn OnStart() { print(this.entity.name + \" \" + this.by); }",
    );
    for (main, mark) in mixes(main, mark) {
        let game = Game::new(
            json!([{"name": "Gold", "components": [{"type": "TAG", "tag": "Coin"}]}, {"name": "Door"}, {"name": "Post", "id": "x1"}, {"name": "Wall"}]),
        );
        let game = game.file(
            "main.lua",
            lua_file("function S:OnUpdate() level:SpawnEmpty({ name = 'Late', tag = 'Coin' }) end"),
        );
        game.with_mod("m", "")
            .script("mods/m/main", &main)
            .script("mods/m/scripts/Mark", &mark)
            .play(1)
            .clean()
            .prints(&["Gold tag", "Door name", "Post id", "Late tag"]);
    }
}

#[test]
fn a_prefab_and_a_model_are_spawned_by_path_with_fresh_ids() {
    let prefab = json!({"prefab": 1, "entities": [
        {"name": "Lamp", "primitive": "box", "components": [{"type": "SCRIPT", "script": "Rotator"}]},
        {"name": "Bulb", "parent": "Lamp", "position": [0, 2, 0], "model": "cube.gltf"},
    ]});
    let main = both(
        "function S:OnStart() for x = 1, 2 do level:Spawn('lamp.scene.json', { position = vec3(x, 0, 0) }) end level:Spawn('cube.gltf') end",
        "fn OnStart() { for x in 1..3 { level.Spawn(\"lamp.scene.json\", #{ position: vec3(x, 0, 0) }); } level.Spawn(\"cube.gltf\"); }",
    );
    let cube = std::fs::read(Game::new(json!([{"name": "Glass"}])).path("levels/Main.gltf")).unwrap();
    for main in &main {
        let game = empty_game()
            .with_mod("m", "")
            .script("mods/m/main", main)
            .file("mods/m/lamp.scene.json", prefab.to_string());
        let outcome = game.file("mods/m/cube.gltf", &cube).play(0).clean();
        let (bulbs, glasses) = (outcome.entities("Bulb"), outcome.entities("Glass"));
        assert_near(&bulbs[1]["position"], &[2.0, 2.0, 0.0], 1e-6);
        assert_ne!(bulbs[0]["id"], bulbs[1]["id"]);
        assert_eq!(Vec::from_iter(glasses.iter().map(|glass| glass["triangles"].as_u64())), [Some(12); 3]);
    }
}

#[test]
fn a_mod_adds_a_level_that_runs_its_scripts_and_the_games() {
    let other = Game::new(json!([scripted("One", "Own"), scripted("Two", "Base")]));
    let named = lua_file("function S:OnStart() print(self.entity.name, mods.current.name) end");
    let mut game = empty_game()
        .lua_mod("m", "", "if #level.entities == 0 then level:Load('levels/Bonus') end")
        .file("mods/m/scripts/Own.lua", &named)
        .file("scripts/Base.lua", &named);
    for (from, to) in [("Main.gltf", "Main.gltf"), ("Main.scene.json", "Bonus.scene.json")] {
        let text = std::fs::read_to_string(other.path(&format!("levels/{from}")))
            .unwrap()
            .replace("Main.gltf", "Bonus.gltf");
        game = game.file(&format!("mods/m/levels/{}", to.replace("Main", "Bonus")), text);
    }
    game.play(2).clean().prints(&["One\tm", "Two\tTest"]);
    game.moonlet(&["run", "mods/m/levels/Bonus.scene.json", "--headless", "--frames", "0"])
        .clean()
        .prints(&["One\tm", "Two\tTest"]);
}

#[test]
fn the_last_sound_replacement_wins_and_check_names_the_rivals() {
    let says = |word: &str| {
        both(
            &format!("function S:OnStart() print('{word}') end"),
            &format!("fn OnStart() {{ print(\"{word}\"); }}"),
        )
    };
    for (own, replacement) in mixes(says("game"), says("b")) {
        let game = one_cube()
            .script("scripts/A", &own)
            .with_mod("a", "")
            .script("mods/a/scripts/A", &says("a")[0])
            .with_mod("b", "")
            .script("mods/b/scripts/A", &replacement);
        game.play(0).clean().prints(&["b"]);
        game.moonlet(&["check"])
            .exits(0)
            .says(&["warning[replaced-twice]", "\"a\" and \"b\"", "scripts/A."])
            .reports(1);
        game.file(&format!("mods/b/scripts/A.{}", replacement.0), "broken (")
            .play(0)
            .exits(1)
            .prints(&["a"])
            .reports(1);
    }
}

#[test]
fn a_mod_replaces_an_asset() {
    let moved = std::fs::read(
        Game::new(json!([{"name": "Cube", "translation": [7, 0, 0]}])).path("levels/Main.gltf"),
    )
    .unwrap();
    let game = Game::new(json!([{"name": "Cube"}])).with_mod("a", "").file("mods/a/levels/Main.gltf", &moved);
    assert_near(&game.play(0).clean().entity("Cube")["position"], &[7.0, 0.0, 0.0], 1e-6);
    game.with_mod("b", "")
        .file("mods/b/levels/Main.gltf", moved)
        .moonlet(&["check"])
        .says(&["replaced-twice", "levels/Main.gltf"]);
}

#[test]
fn a_mod_requires_the_games_modules_even_one_that_it_replaces() {
    let game = empty_game()
        .file("scripts/words.lua", "return { 'game' }")
        .file("scripts/count.rhai", "export const N = 3;")
        .file("main.lua", "print(require('words')[1])");
    let game = game
        .lua_mod("m", "", "print(require('standard/controls').Walk ~= nil)")
        .file("mods/m/main.rhai", "import \"count\" as count; print(count::N);");
    game.file("mods/m/scripts/words.lua", "return { require('@game/words')[1] .. ' and mod' }")
        .play(0)
        .clean()
        .prints(&["game and mod", "true", "3"]);
}

#[test]
fn a_rule_follows_entities_that_come_to_match() {
    let main = "function S:OnStart() for _, where in { { tag = 'T' }, { name = 'N' }, { beside = 'Door' } } do level:Attach('Rotator', where) end\n\
                local a, b, c = level:SpawnEmpty(), level:SpawnEmpty(), level:SpawnEmpty() a.tag = 'T' b.name = 'N' c:AddComponent('SCRIPT', { script = 'Door' })\n\
                print(#a.behaviors, #b.behaviors, #c.behaviors) end";
    empty_game().lua_mod("m", "", &lua_file(main)).play(0).clean().prints(&["1\t1\t2"]);
}

#[test]
fn a_misspelt_wrapper_is_told_when_its_first_target_comes() {
    let main = lua_file(
        "function S:OnStart() mods:Wrap('Door', 'IsOpenrNear', print) level:SpawnEmpty():AddComponent('SCRIPT', { script = 'Door' }) end",
    );
    empty_game()
        .lua_mod("m", "", &main)
        .play(0)
        .exits(0)
        .says(&["mods/m/main.lua", "did you mean \"IsOpenerNear\""])
        .reports(1);
}
