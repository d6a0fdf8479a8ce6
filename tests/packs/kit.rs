//! A packed game is closed until `--modding`, and has all that a modder needs.

use std::fs;

use crate::support::live::Live;
use crate::{Installed, ONE_FRAME, small_game, starting, write_mod};

fn start(installed: Installed, flags: &[&str]) -> Live {
    let command = installed.command(&[&["--headless", "--console"], flags].concat());
    Live::of(installed.home, command)
}

/// What a process has open, such as `socket:[1234]`.
#[cfg(target_os = "linux")]
fn descriptors(live: &Live) -> String {
    let links = fs::read_dir(format!("/proc/{}/fd", live.id())).unwrap().flatten();
    links.filter_map(|link| Some(format!("{}\n", fs::read_link(link.path()).ok()?.display()))).collect()
}

#[cfg(target_os = "linux")]
#[test]
fn a_game_has_no_socket_no_watcher_and_no_overlay_until_it_is_asked() {
    let installed = Installed::of(small_game());
    write_mod(&installed.home.path("games/mods/a"), "a", "a");
    let mut live = start(installed, &[]);
    assert_eq!(live.ask("level.debugEnabled"), "false");
    let open = descriptors(&live);
    assert!(open.contains("my game") && !open.contains("socket:") && !open.contains("inotify"), "{open}");

    let installed = Installed::of(small_game().edit_manifest(|manifest| manifest["debug"] = false.into()));
    let mut live = start(installed, &["--modding"]);
    assert_eq!(live.ask("level.debugEnabled"), "true");
    let open = descriptors(&live);
    assert!(open.contains("inotify"), "{open}");
}

#[test]
fn modding_follows_mods_that_come_and_change_in_both_folders() {
    let mut live = start(Installed::of(small_game()), &["--modding", "--data", "data"]);
    write_mod(&live.game.path("a"), "a", "beside");
    fs::rename(live.game.path("a"), live.game.path("games/mods/a")).unwrap();
    live.prints(&["game", "beside"]);
    write_mod(&live.game.path("b"), "b", "of the user");
    fs::rename(live.game.path("b"), live.game.path("data/mods/b")).unwrap();
    live.prints(&["game", "beside", "of the user"]);
    live.save("games/mods/a/main.lua", starting("print('edited')"));
    live.prints(&["game", "beside", "of the user", "edited"]);
}

#[test]
fn a_mod_is_made_checked_tested_and_switched_off_with_the_game_alone() {
    let tests = "local T = {}\nfunction T:TestOwn() test:Equal(1, 1) end\nreturn T";
    let game =
        small_game().file("scripts/rules.lua", "return { lives = 3 }").file("tests/own.test.lua", tests);
    let installed = Installed::of(game);
    installed.run(&[&["Main"][..], &ONE_FRAME].concat()).clean().prints(&["game"]);
    installed.run(&["new", "project"]).exits(2).says(&["--mod"]);
    installed.run(&["new", "--mod", "games/mods/mine"]).exits(0).says(&["with --modding"]);
    installed.run(&ONE_FRAME).clean().prints(&["game", "Hello from mine!"]);

    let main = installed.home.path("games/mods/mine/main.lua");
    fs::write(&main, starting("print(require('rulse').lives)")).unwrap();
    for command in [
        &["check"][..],
        &["check", "mine"],
        &["check", "games/mods/mine"],
        &["check", "games/mods/mine/main.lua"],
    ] {
        installed.run(command).exits(1).says(&["mods/mine/main.lua:2", "\"rules\""]);
    }
    fs::write(&main, starting("print(require('rules').lives)")).unwrap();
    installed.run(&["check", "games/mods/mine"]).exits(0).says(&["0 errors, 0 warnings"]);

    installed.run(&["test"]).exits(0).says(&["2 passed"]);
    installed.run(&["test", "games/mods/mine"]).exits(0).says(&["TestTheGamePlaysWithIt", "1 passed"]);
    installed.run(&["test", "TestOwn"]).exits(0).says(&["tests/own.test.lua", "1 passed"]);
    write_mod(&installed.home.path("elsewhere/far"), "far", "far");
    installed.run(&["test", "elsewhere/far"]).exits(2).says(&["--mods"]);

    assert!(installed.run(&["mods", "disable", "mine"]).exits(0).stdout.contains("disabled"));
    installed.run(&ONE_FRAME).clean().prints(&["game"]);
    assert!(!installed.home.path("games/mods/disabled.toml").exists());

    installed.run(&["extract"]).exits(0);
    let read = |path: &str| fs::read_to_string(installed.home.path("extracted").join(path)).unwrap();
    assert_eq!(read("scripts/rules.lua"), "return { lives = 3 }");
    assert_eq!(read(".moonlet/moonlet.d.luau"), include_str!("../../scripts/types/moonlet.d.luau"));
    assert_eq!(read("built-in/scripts/Door.lua"), include_str!("../../scripts/Door.lua"));
    assert!(read("moonlet.toml").contains("name") && read("levels/Main.scene.json").contains("entities"));
    assert!(read(".vscode/settings.json").contains("my game") && read(".nvim.lua").contains("my game"));
    assert!(read("files.txt").lines().any(|line| line == "levels/Main.gltf"));
    installed.run(&["extract"]).exits(2).says(&["not empty"]);
}
