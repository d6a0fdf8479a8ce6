//! A pack plays as its folder does, wherever it is.

use std::fs;

use serde_json::json;

use crate::support::{Game, Outcome, read_json, repository};
use crate::{Installed, ONE_FRAME, PAK, archive, small_game, starting, write_mod};

/// Every later version must open this as it is. Never edit it: add another beside it.
const VERSION_1: &[u8] = include_bytes!("../formats/fixtures/version-1.moonpak");

#[test]
fn a_pack_of_version_1_opens() {
    let home = Game::empty().file(PAK, VERSION_1);
    let outcome = home.play_with(1, &[PAK]).clean().prints(&["packed in version 1", "a mod inside"]);
    assert_eq!(outcome.entity("Sail")["triangles"], 1);
    assert!(home.moonlet(&["mods", PAK]).stdout.contains("off     1.0.0  disabled"));
    home.moonlet(&["check", PAK]).exits(0).says(&["0 errors"]);
    home.moonlet(&["test", PAK]).exits(0).says(&["1 passed"]);
}

#[test]
fn each_example_ends_the_same_from_its_pack() {
    let folders = fs::read_dir(repository().join("examples")).unwrap().map(|entry| entry.unwrap().path());
    let examples = Vec::from_iter(folders.filter(|folder| folder.join("moonlet.toml").is_file()));
    assert!(examples.len() >= 5);
    for example in examples.iter().map(|folder| folder.to_str().unwrap()) {
        let (here, there) = (Game::empty(), Game::empty());
        there.moonlet(&["pack", example, "-o", PAK]).exits(0);
        let (loose, packed) = (here.play_with(20, &[example]).clean(), there.play_with(20, &[PAK]).clean());
        assert!(loose.dump["entities"][0].is_object());
        assert!(loose.dump == packed.dump && loose.stdout == packed.stdout, "{example}");
    }
}

#[test]
fn an_executable_takes_the_flags_of_run_and_leaves_its_own_folder_alone() {
    let game = small_game().level("Two", json!([{"name": "Barrel"}]));
    let installed =
        Installed::of(game.file("main.lua", starting("store:Set('seen', true) print(level.name)")));
    let folder = installed.home.path("games");
    let permissions = fs::metadata(&folder).unwrap().permissions();
    let mut read_only = permissions.clone();
    read_only.set_readonly(true);
    fs::set_permissions(&folder, read_only).unwrap();

    installed.run(&["--headless", "--frames", "3", "--dump", "dump.json"]).clean().prints(&["Main"]);
    let dump = read_json(&installed.home.path("dump.json"));
    assert_eq!((&dump["frame"], &dump["entities"][0]["name"]), (&json!(3), &json!("Crate")));
    let two = ["run", "levels/Two.scene.json", "--headless", "--frames", "1", "--data", "kept"];
    Outcome::of(installed.command(&two).env("PATH", "")).clean().prints(&["Two"]);
    assert_eq!(read_json(&installed.home.path("kept/game.json"))["values"]["seen"], true);
    installed.run(&[&["run", "game"], &ONE_FRAME[..]].concat()).clean().prints(&["Main"]);
    installed.run(&["levels/Tow.scene.json", "--headless"]).exits(2).says(&["levels/Two.scene.json"]);
    installed.home.play_with(1, &[Installed::FILE]).clean().prints(&["Main"]);

    // Permissions do not bind the superuser, so look as well.
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    fs::set_permissions(&folder, permissions).unwrap();
}

#[test]
fn mods_load_from_inside_from_beside_and_from_the_users_data() {
    let game = small_game();
    write_mod(&game.path("mods/a"), "a", "a inside");
    write_mod(&game.path("mods/b"), "b", "b inside");
    let home = Game::empty().file(PAK, archive(&game));
    let play = || home.play_with(1, &[PAK, "--data", "data"]).clean();
    play().prints(&["game", "a inside", "b inside"]);

    write_mod(&home.path("out/mods/newer-b"), "b", "b beside");
    write_mod(&home.path("data/mods/c"), "c", "c of the user");
    play().prints(&["game", "a inside", "b beside", "c of the user"]);
    // A pack in its own project finds each mod twice.
    game.moonlet(&["pack", "-o", "game.moonpak"]).exits(0);
    game.play_with(1, &["game.moonpak"]).clean().prints(&["game", "a inside", "b inside"]);
}

#[test]
fn the_choice_of_mods_starts_as_the_makers_and_is_kept_in_the_users_data() {
    let game = small_game();
    write_mod(&game.path("mods/a"), "a", "a");
    write_mod(&game.path("mods/b"), "b", "b");
    game.moonlet(&["mods", "disable", "b"]).exits(0);
    let home = Game::empty().file(PAK, archive(&game));
    let play = || home.play_with(1, &[PAK, "--data", "data"]).clean();
    play().prints(&["game", "a"]);
    home.moonlet(&["mods", "disable", "a", PAK, "--data", "data"]).exits(0);
    play().prints(&["game"]);
    home.moonlet(&["mods", "enable", "b", PAK, "--data", "data"]).exits(0);
    play().prints(&["game", "b"]);
    assert_eq!(fs::read_dir(home.path("out")).unwrap().count(), 1);
}

#[test]
fn a_block_map_is_saved_in_the_users_data_and_found_again() {
    let home = Game::empty();
    home.moonlet(&["pack", repository().join("examples/arena").to_str().unwrap(), "-o", PAK]).exits(0);
    let packed = fs::read(home.path(PAK)).unwrap();
    // The console runs lines as the game's own.
    let enter = |line: &str| {
        let mut live = crate::support::live::Live::start_with(
            Game::empty().file(PAK, &packed),
            &[PAK, "--data", home.path("data").to_str().unwrap()],
        );
        live.ask(line)
    };
    let count = "level.blockMap:Count('*')";
    let before: u32 = enter(count).parse().unwrap();
    let edit = "level.blockMap:Clear(level.blockMap:Find('*')[1])";
    let saved =
        enter(&format!("select(-2, {edit}, level.blockMap:Save(), (level.blockMap:Save('maps/copy.json')))"));
    assert_eq!(saved, "maps/arena.json maps/copy.json");
    assert_eq!(enter(count), (before - 1).to_string());
    assert!(home.path("data/edits/maps/copy.json").is_file());
}

#[test]
fn a_plain_player_is_the_game_whose_pack_has_its_name() {
    let pack = archive(&small_game());
    for (player, pak) in
        [("Game", "Game.moonpak"), ("Game.app/MacOS/Game", "Game.app/Resources/Game.moonpak")]
    {
        let home = Game::empty().file(pak, &pack).file("Game.app/MacOS/other", "");
        let player = home.path(player).with_extension(std::env::consts::EXE_EXTENSION);
        crate::players::copy_player(&player);
        Outcome::of(&mut home.command_of(&player, &ONE_FRAME)).clean().prints(&["game"]);
    }
}
