//! A loaded game goes on as the saved one did.

use std::fs;

use serde_json::json;

use crate::support::{Game, repository, scripted};
use crate::{DATA, assert_alike, busy_game, lua, play, resume, saving_at};

/// What `Busy.lua` has set up, as it prints it.
const BUSY_LINES: [&str; 8] = [
    "true\ttrue\ttrue\ttrue",
    "true\tinf\ttrue\tvec2(1, 2)\tab\tkey\t1",
    "3\tnil\tcalm\tcalm\tsword\t4",
    "false\tDoomed\tgone\tmine\t4 4 f64 Floor",
    "0.25\t0.75\t12\t0.5",
    "true\ttrue\ttrue",
    "new\ta.b.full\t0.25\ttrue",
    "true\t-5",
];

#[test]
fn every_kind_of_state_goes_on_in_a_new_process() {
    let game = busy_game();
    let whole = play(&game, 100).clean().prints(&[&["start"], &BUSY_LINES[..]].concat());
    let resumed = resume(&game, 60).clean().prints(&BUSY_LINES);
    assert_alike(&resumed.dump["entities"], &whole.dump["entities"], 0.01, "");
}

#[test]
fn a_loaded_game_can_be_saved_and_loaded_again_while_it_runs() {
    let game = busy_game();
    let whole = play(&game, 100).clean();
    // A module's local is not saved, so it can count the loads.
    let counter = "local loads = 0 return function(more) loads += more return loads end";
    let main = "local count = require('count')
        function M:OnLateUpdate()
            if time.frame % 20 == 0 then level:Save('a') end
            if time.frame == 25 + 20 * count(0) then count(1) saves:Load('a') end
        end";
    let game = game.file("scripts/count.lua", counter).file("main.lua", lua(main));
    let looped = play(&game, 120).clean().prints(&[&["start"], &BUSY_LINES[..]].concat());
    assert_alike(&looped.dump["entities"], &whole.dump["entities"], 0.02, "");
}

#[test]
fn the_first_format_still_opens() {
    let game = busy_game().file(crate::SLOT, include_bytes!("../formats/fixtures/version-1.save"));
    resume(&game, 60).clean().prints(&BUSY_LINES);
}

#[test]
fn each_example_goes_on() {
    for example in ["hello", "playground", "arena", "island", "gallery"] {
        let saver = Game::new(json!([])).with_mod("saver", "").file("mods/saver/main.lua", saving_at(20, ""));
        let run = |more: &[&str]| {
            let mut command =
                saver.command(&["run", "--headless", "--no-watch", "--mods", "mods", "--dump", "dump.json"]);
            command.arg(repository().join("examples").join(example)).args(DATA).args(more);
            let entities = saver.dumped(&mut command).clean().dump["entities"].take();
            assert!(entities.is_array());
            entities
        };
        let whole = run(&["--frames", "40"]);
        assert_alike(
            &run(&["--frames", "20", "--load", "data/saves/mod-saver/a.save"]),
            &whole,
            0.05,
            example,
        );
    }
}

#[test]
fn a_block_map_that_is_played_alone_goes_on() {
    let map = r#"{"fileVersion": 1, "width": 1, "height": 1, "depth": 1, "data": {"a.b.full": [{"x": 0, "y": 0, "z": 0}]}}"#;
    let edits = "function M:OnStart()
            level:Attach('Rotator', { block = 'a.turning.*' })
            level.blockMap:Set(vec3(3, 0, 0), 'a.turning.full')
        end";
    let game = Game::new(json!([])).file("moonlet.toml", "level = \"map.json\"").file("map.json", map);
    let game = game.file("main.lua", saving_at(10, edits));
    let (whole, resumed) = (play(&game, 30).exits(0), resume(&game, 20).exits(0));
    assert!(
        !whole.stderr.contains("not-saved") && whole.entities("a.turning.full").len() == 1,
        "{}",
        whole.stderr
    );
    assert_alike(&resumed.dump["entities"], &whole.dump["entities"], 1e-3, "");
}

#[test]
fn a_stack_sleeps_on_and_nothing_touches_anew() {
    let crate_at = |height: f64| {
        let rows = json!([{"type": "RIGIDBODY", "bodyType": "DYNAMIC"}, crate::support::script("Toucher", json!({}))]);
        json!({"name": format!("Crate {height}"), "translation": [0, height, 0], "components": rows})
    };
    let floor = json!({"name": "Floor", "translation": [0, -0.5, 0], "components": [{"type": "COLLIDER"}]});
    let toucher = "function M:OnCollisionEnter() print('enter') end function M:OnCollisionExit() print('exit') end
        function M:OnUpdate() if time.frame == 125 then print(self.entity.body.sleeping) self.entity.body.sleeping = false end end";
    let game =
        Game::new(json!([floor, crate_at(0.5), crate_at(1.5)])).file("scripts/Toucher.lua", lua(toucher));
    let game = game.file("main.lua", saving_at(120, ""));
    let whole = play(&game, 150).clean();
    let resumed = resume(&game, 30).clean();
    assert!(resumed.stdout.starts_with("true") && resumed.stdout.lines().count() == 2, "{}", resumed.stdout);
    assert_alike(&resumed.dump["entities"], &whole.dump["entities"], 0.005, "");
}

#[test]
fn functions_and_screens_are_left_to_on_load() {
    let start = "function M:OnStart()
            self.count, self.closure, self.screen = 1, function() end, gui:Show({})
            self:After(0.1, function() print('timer') end)
        end
        function M:OnSave() self.count += 1 end";
    let game = Game::new(json!([scripted("A", "A")]))
        .file("main.lua", saving_at(1, ""))
        .file("scripts/A.lua", lua(start));
    play(&game, 1).exits(0).says(&["not-saved", "scripts/A.lua", "OnLoad"]).reports(1);
    let game = game.file(
        "scripts/A.lua",
        lua(&format!("{start} function M:OnLoad() print(self.count, self.closure, self.screen) end")),
    );
    play(&game, 1).clean();
    resume(&game, 20).clean().prints(&["2\tnil\tnil"]);
}

#[test]
fn a_main_with_no_on_load_gets_its_functions_back_and_does_nothing_twice() {
    let main = "function M:OnStart()
            self.calls, game.state.calls, self.label = 0, 0, gui:Show({ type = 'TextBlock' })
            self.orb = level:SpawnPrimitive('sphere', { name = 'Orb' })
            level:ByName('A'):GetBehavior('A').power *= 2
            mods:Wrap('A', 'Hit', function(_, inner) self.calls += 1 game.state.calls += 1 return inner:Call() + 1 end)
            self:Every(0.1, 'Report')
        end
        function M:Report() print(self.calls, game.state.calls, self.label.valid, self.orb.valid) end";
    let hitter =
        "M.power = 3 function M:Hit() return self.power end function M:OnUpdate() self.last = self:Hit() end";
    let game = Game::new(json!([scripted("A", "A")]))
        .file("main.lua", saving_at(3, ""))
        .file("scripts/A.lua", lua(hitter))
        .with_mod("m", "")
        .file("mods/m/main.lua", lua(main));
    let whole = play(&game, 7).clean().prints(&["5\t5\ttrue\ttrue"]);
    let resumed = resume(&game, 4).clean().prints(&["5\t5\ttrue\ttrue"]);
    assert_eq!(resumed.entity("A")["scripts"][0]["vars"], json!({"last": 7, "power": 6}));
    assert_eq!(resumed.dump["entities"], whole.dump["entities"]);
}

#[test]
fn slots_are_listed_found_and_deleted_and_may_be_in_another_level() {
    let main = "function M:OnUpdate()
            if level.name == 'Main' then
                level:Save('first', { info = { place = 'Harbour' } })
                level:Load('Other')
                level:Save('a')
            end
        end";
    let game = Game::new(json!([])).level("Other", json!([{"name": "Far"}])).file("main.lua", lua(main));
    play(&game, 2).clean().prints(&[]);
    let old = std::time::SystemTime::now() - std::time::Duration::from_secs(500);
    fs::File::options()
        .write(true)
        .open(game.path("data/saves/first.save"))
        .unwrap()
        .set_modified(old)
        .unwrap();
    let menu = "fn OnStart() {
        for it in saves.List() { print(`${it.slot} ${it.level} ${it.age > 499.0}`); }
        print(saves.Find(\"first\").info.place);
        print(`${saves.Delete(\"first\")} ${saves.Delete(\"first\")} ${saves.Find(\"first\") == ()}`);
        saves.Load(\"a\");
    }";
    let game = game
        .file("main.lua", "")
        .level("Main", json!([scripted("Menu", "Menu")]))
        .file("scripts/Menu.rhai", menu);
    let outcome =
        play(&game, 1).clean().prints(&["a Other false", "first Main true", "Harbour", "true false true"]);
    assert_eq!((&outcome.dump["level"], outcome.entities("Far").len()), (&json!("Other"), 1));
    assert_eq!(game.play_with(0, &["--data", "data", "--load", "a"]).clean().dump["level"], "Other");
}

#[test]
fn a_recording_holds_the_saves_that_its_game_read() {
    let main = "function M:OnUpdate() if time.frame == 5 then saves:Load('a') end end
        function M:OnLoad() print(#saves:List(), math.random(1000)) end";
    let game = Game::new(json!([])).file("main.lua", saving_at(2, main));
    play(&game, 2).clean();
    let recorded = game.play_with(4, &["--data", "data", "--load", "a", "--record", "a.replay"]).clean();
    fs::remove_dir_all(game.path("data")).unwrap();
    let replayed = game.moonlet(&["run", "--headless", "--data", "data", "--replay", "a.replay"]).exits(0);
    assert_eq!((replayed.stdout.lines().count(), &replayed.stdout), (2, &recorded.stdout));
}

#[test]
fn a_test_saves_in_memory() {
    let test = "function M:TestRoundTrip()
            level:Load('levels/Main') test:Step(1)
            level:Save('a') test:Step(1)
            level:ByName('A'):Destroy()
            saves:Load('a') test:Step(1)
            assert(level:ByName('A') and #saves:List() == 1)
        end";
    let game = Game::new(json!([{"name": "A"}])).file("tests/a.test.lua", lua(test));
    game.moonlet(&["test"]).exits(0).says(&["1 passed"]);
    assert!(!game.path(".data").exists());
}
