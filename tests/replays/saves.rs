//! A game that saves and loads replays alike, with none of the user's saves.

use std::fs;

use crate::support::Game;
use crate::{assert_alike, record, replay, set_main, yard};

/// `steps` has Lua for some frames. Loading turns `time.frame` back, so a module's local counts them.
fn playing(game: Game, steps: &str) -> Game {
    let main = format!(
        "local steps, count = {{ {steps} }}, require('count')
        function Main:OnLoad() print('loaded', game.state.roll) end
        function Main:Done(succeeded, reason) print(succeeded, reason) end
        function Main:OnUpdate()
            local frame = count()
            game.state.roll = math.random(1e6)
            if steps[frame] then steps[frame]() end
        end"
    );
    set_main(game, &main)
        .file("scripts/count.lua", "local frame = 0 return function() frame += 1 return frame end")
}

fn with_old_save() -> Game {
    let game = playing(yard(), "[20] = function() level:Save('old') end");
    game.play_with(20, &["--input", "input.json", "--seed", "9"]).exits(0);
    game
}

#[test]
fn old_new_damaged_and_failed_saves_replay_alike() {
    let steps = "[2] = function() for _, it in saves:List() do print(it.slot, it.age, it.error) end end,
        [3] = function() saves:Load('old') end,
        [6] = function() level:Save('new', { onDone = 'Done' }) end,
        [7] = function() print(pcall(saves.Load, saves, 'bad')) print(saves:Delete('old')) end,
        [8] = function() level:Save('blocked', { onDone = 'Done' }) end,
        [9] = function() saves:Load('new') end,
        [11] = function() print(#saves:List(), saves:Find('bad').error) end";
    let folder = ".data/moonlet/Test/saves";
    let game = playing(with_old_save(), steps)
        .file(&format!("{folder}/bad.save"), b"moonlet save 1 2 00000000\n\xff\xfe");
    fs::create_dir_all(game.path(folder).join("blocked.save/in the way")).unwrap();
    let recorded = record(&game, 12, &[]).exits(0);
    assert_eq!(recorded.stdout.matches("loaded\t").count(), 2, "{}", recorded.stdout);
    assert!(
        recorded.stdout.contains("false\t") && recorded.stdout.contains("damaged"),
        "{}",
        recorded.stdout
    );

    fs::remove_dir_all(game.path(".data")).unwrap();
    assert_alike(&recorded, &replay(&game, &[]));
    game.moonlet(&["make-test", "game.replay"]).exits(0);
    game.moonlet(&["test"]).exits(0).says(&["2 passed"]);
    assert!(!game.path(".data").exists());
}

#[test]
fn the_save_that_a_game_starts_from_is_kept() {
    let game = playing(with_old_save(), "");
    let recorded = record(&game, 25, &["--load", "old"]).exits(0);
    assert!(recorded.stdout.starts_with("loaded"));
    fs::remove_dir_all(game.path(".data")).unwrap();
    assert_alike(&recorded, &replay(&game, &[]));
    game.moonlet(&["make-test", "game.replay"]).exits(0);
    game.moonlet(&["test"]).exits(0).says(&["2 passed"]);
}

#[test]
fn a_save_is_kept_once_however_often_it_is_read() {
    let main = "function Main:OnStart()
            for index = 1, 5000 do game.state[`k{index}`] = math.random() end
            if not saves:Find('big') then level:Save('big') end
        end
        function Main:OnUpdate() print(saves:Find('big').level) end";
    let game = set_main(yard(), main);
    let size = |path| fs::metadata(game.path(path)).unwrap().len();
    // The first run writes the save, and the second finds it.
    for share in [0.05, 1.0] {
        let recorded = record(&game, 20, &[]).exits(0);
        assert!((size("game.replay") as f64) < share * size(".data/moonlet/Test/saves/big.save") as f64);
        assert_alike(&recorded, &replay(&game, &[]));
    }
}
