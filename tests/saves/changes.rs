//! The game's files have changed between the save and the load.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Game, Outcome, assert_near, script, scripted};
use crate::{lua, play, resume, saving_at};

const LEVEL: &str = "level = 'levels/Main.scene.json'";
const DIAL: &str = "---@exposed\nM.set = 1\n---@exposed\nM.left = 1\nfunction M:OnStart() print('start', self.entity.name) end";

fn variables<'a>(outcome: &'a Outcome, name: &str) -> &'a Value {
    &outcome.entity(name)["scripts"][0]["vars"]
}

#[test]
fn what_play_changed_is_kept_and_the_rest_follows_a_new_export() {
    let dial =
        |value| json!({"name": "Dial", "components": [script("Dial", json!({"set": value, "left": value}))]});
    let main = "function M:OnStart()
            level:ByName('Moved').position = vec3(1, 1, 1)
            level:ByName('Dial'):GetBehavior('Dial').set = 50
            level:ByName('Eaten'):Destroy()
            self.removed = level:ByName('Removed')
            level:Spawn(self.removed, { name = 'Copy', keepTemplate = true })
        end
        function M:OnLoad() print(self.removed.valid, self.removed.id) end";
    let game = Game::new(
        json!([{"name": "Moved"}, {"name": "Still"}, {"name": "Eaten"}, {"name": "Removed"}, dial(2)]),
    );
    let game = game.file("main.lua", saving_at(1, main)).file("scripts/Dial.lua", lua(DIAL));
    play(&game, 1).clean();

    let shifted = |name| json!({"name": name, "translation": [5, 0, 0], "scale": [2, 2, 2]});
    let game = game.level(
        "Main",
        json!([scripted("New", "Dial"), dial(3), shifted("Eaten"), shifted("Still"), shifted("Moved")]),
    );
    let outcome = resume(&game, 0).clean().prints(&["false\tRemoved", "start\tNew"]);
    assert_near(&outcome.entity("Moved")["position"], &[1.0; 3], 0.0);
    assert_near(&outcome.entity("Moved")["scale"], &[2.0; 3], 0.0);
    assert_near(&outcome.entity("Still")["position"], &[5.0, 0.0, 0.0], 0.0);
    assert_eq!(variables(&outcome, "Dial"), &json!({"set": 50, "left": 3}));
    assert!(outcome.entities("Eaten").is_empty() && outcome.entities("Copy").is_empty());
}

#[test]
fn a_mod_can_go_and_come_back_upgraded_while_another_is_added() {
    let pets = "function M:OnStart()
            game.state.coins, self.pet = 7, level:SpawnPrimitive('box', { name = 'Pet' })
            level:ByName('Dial'):GetBehavior('Dial').set = 9
            level:ByName('Dial'):AddComponent('SCRIPT', { script = 'Rotator' })
        end
        function M:OnMigrate(version) print('from', version) game.state.gold = game.state.coins end
        function M:OnLoad() print(game.state.gold, self.pet.name) end";
    let with_mod = |game: Game, name: &str, version: &str, main: &str| {
        game.file(&format!("mods/{name}/mod.toml"), format!("name = \"{name}\"\nversion = \"{version}\""))
            .file(&format!("mods/{name}/main.lua"), lua(main))
    };
    let game = Game::new(json!([scripted("Dial", "Dial")])).file("scripts/Dial.lua", lua(DIAL));
    let game = with_mod(
        game.file("main.lua", lua("function M:OnUpdate() level:Save('a') end")),
        "pets",
        "1.0.0",
        pets,
    );
    let first = play(&game, 1).clean();

    fs::remove_dir_all(game.path("mods/pets")).unwrap();
    let game = with_mod(
        game,
        "ants",
        "1.0.0",
        "function M:OnStart() level:SpawnPrimitive('box', { name = 'Ant' }) end",
    );
    for _ in 0..2 {
        let without = resume(&game, 1).exits(0).says(&["missing-mod", "pets"]).reports(1);
        assert_eq!((without.entities("Pet").len(), without.entities("Ant").len()), (0, 1));
        assert_eq!(
            without.entity("Dial")["scripts"],
            json!([{"script": "Dial", "vars": {"set": 1, "left": 1}}])
        );
    }

    let back = resume(&with_mod(game, "pets", "2.0.0", pets), 0).clean().prints(&["from\t1.0.0", "7\tPet"]);
    assert_eq!((back.entity("Pet"), back.entities("Ant").len()), (first.entity("Pet"), 1));
    assert_eq!(back.entity("Dial")["scripts"], first.entity("Dial")["scripts"]);
}

#[test]
fn a_save_in_the_level_of_a_mod_that_is_gone_keeps_the_games_state() {
    let main = "function M:OnStart() print(level.name, game.state.score) game.state.score = 5 end";
    let game = Game::new(json!([]))
        .file("main.lua", saving_at(3, main))
        .with_mod("m", "")
        .file("mods/m/Bonus.scene.json", r#"{"prefab": 1, "entities": [{"name": "Prize"}]}"#)
        .file(
            "mods/m/main.lua",
            lua("function M:OnStart() if level.name == 'Main' then level:Load('Bonus') end end"),
        );
    assert_eq!(play(&game, 3).clean().dump["level"], "Bonus");
    fs::remove_dir_all(game.path("mods")).unwrap();
    resume(&game, 0).exits(0).says(&["the first one starts"]).prints(&["Main\t5"]);
}

const JUMPER: &str = "function M:Height() return 1 end
    function M:OnUpdate() if time.frame % 2 == 0 then print(self:Height()) end end";

/// A game that prints a height in every other frame and saves in the second, with a mod of this version.
fn jumping(game: Game, version: &str, main: &str) -> Game {
    game.file("scripts/Jumper.lua", lua(JUMPER))
        .file("main.lua", saving_at(2, ""))
        .file("mods/m/mod.toml", format!("name = \"m\"\nversion = \"{version}\""))
        .file("mods/m/main.lua", lua(main))
}

fn jumper() -> Game {
    Game::new(json!([scripted("Hero", "Jumper")]))
}

#[test]
fn an_upgraded_main_adds_its_new_set_up_to_the_saved_one() {
    let methods = "function M:More(_, inner) return inner:Call() + game.state.bonus end
        function M:Twice(_, inner) return inner:Call() * game.state.factor end";
    let first = "function M:OnStart() game.state.bonus = 10 mods:Wrap('Jumper', 'Height', 'More') end";
    let game = jumping(jumper(), "1.0.0", &format!("{methods}\n{first}"));
    play(&game, 2).clean().prints(&["11"]);

    let second = "function M:OnStart()
            game.state.bonus, game.state.factor = 0, 2
            mods:Wrap('Jumper', 'Height', 'More')
            mods:Wrap('Jumper', 'Height', 'Twice')
            level:Attach('Rotator', { name = 'Hero' })
        end";
    let loaded = resume(&jumping(game, "2.0.0", &format!("{methods}\n{second}")), 2).clean().prints(&["22"]);
    assert_eq!(loaded.entity("Hero")["scripts"][1]["script"], "Rotator");
}

#[test]
fn an_upgraded_main_in_rhai_does_so_too() {
    let with_main = |game: Game, version: &str, start: &str| {
        let game = jumping(game, version, "");
        fs::remove_file(game.path("mods/m/main.lua")).unwrap();
        let methods = "fn More(jumper, inner) { inner.Call() + game.state.bonus }
            fn Twice(jumper, inner) { inner.Call() * game.state.factor }
            fn OnMigrate(version) { print(version); }";
        game.file("mods/m/main.rhai", format!("{methods}\nfn OnStart() {{ {start} }}"))
    };
    let game =
        with_main(jumper(), "1.0.0", r#"game.state.bonus = 10; mods.Wrap("Jumper", "Height", "More");"#);
    play(&game, 2).clean().prints(&["11"]);

    let start = r#"game.state.bonus = 0; game.state.factor = 2;
        mods.Wrap("Jumper", "Height", "More"); mods.Wrap("Jumper", "Height", "Twice");"#;
    resume(&with_main(game, "2.0.0", start), 2).clean().prints(&["1.0.0", "22"]);
}

#[test]
fn named_wrappers_keep_their_order_among_functions_and_cancelled_ones_stay_so() {
    let main = "function M:More(_, inner) return inner:Call() + 10 end
        function M:Never() return 0 end
        function M:OnStart()
            mods:Wrap('Jumper', 'Height', 'More')
            mods:Wrap('Jumper', 'Height', function(_, inner) return inner:Call() * 2 end)
            self.never = mods:Wrap('Jumper', 'Height', 'Never')
        end
        function M:OnUpdate() if time.frame == 1 then self.never:Cancel() end end";
    let game = jumping(jumper(), "1.0.0", main);
    play(&game, 2).clean().prints(&["22"]);
    resume(&game, 2).clean().prints(&["22"]);
}

#[test]
fn a_load_warns_of_a_function_that_starting_again_does_not_bring_back() {
    let main = "function M:OnUpdate()
            if time.frame == 1 then mods:Wrap('Jumper', 'Height', function() return 50 end) end
        end";
    let game = jumping(jumper(), "1.0.0", main);
    play(&game, 2).clean().prints(&["50"]);
    resume(&game, 2).exits(0).says(&["not-saved", "mods/m/main.lua"]).reports(1).prints(&["1"]);
}

#[test]
fn a_save_of_a_game_with_another_name_loads_with_a_warning() {
    let game = Game::new(json!([]))
        .file("main.lua", saving_at(1, ""))
        .file("moonlet.toml", format!("name = 'First'\n{LEVEL}"));
    play(&game, 1).clean();
    resume(&game.file("moonlet.toml", format!("name = 'Second'\n{LEVEL}")), 0)
        .exits(0)
        .says(&["other-game", "\"First\""]);
}

#[test]
fn a_copy_of_a_script_in_a_mod_has_the_games_slots_store_settings_and_actions() {
    let settings = format!("{LEVEL}\n[settings]\nspeed = 3\n[actions]\nPause = ['p']");
    let in_lua = lua("function M:OnStart()
            print(settings:Get('speed'), store:Get('runs', 0), self.input:FindAction('Pause').name, #saves:List())
            store:Set('runs', 1)
            settings:Set('speed', settings:Get('speed') + 1)
            level:Save('a')
        end");
    let in_rhai = r#"fn OnStart() {
        let tab = "\t";
        let pause = this.input.FindAction("Pause").name;
        print(`${settings.Get("speed")}${tab}${store.Get("runs", 0)}${tab}${pause}${tab}${saves.List().len()}`);
        level.Save("b");
    }"#;
    let game = Game::new(json!([scripted("Stage", "Stage")])).file("moonlet.toml", settings);
    let game = game.file("scripts/Stage.lua", &in_lua);
    play(&game, 1).clean().prints(&["3\t0\tPause\t0"]);
    let game = game.with_mod("m", "");
    let game = game.file("mods/m/scripts/Stage.lua", &in_lua);
    play(&game, 1).clean().prints(&["4\t1\tPause\t1"]);
    fs::remove_file(game.path("mods/m/scripts/Stage.lua")).unwrap();
    let game = game.file("mods/m/scripts/Stage.rhai", in_rhai);
    play(&game, 1).clean().prints(&["5\t1\tPause\t1"]);
    assert!(game.path("data/saves/b.save").exists() && !game.path("data/saves/mod-m").exists());
}
