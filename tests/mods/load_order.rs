//! Which mods load, and in what order.

use crate::support::Game;
use crate::{empty_game, mod_file, zip_of};

/// Each mod prints its name. The folders are made in this order.
fn with_mods(mods: &[(&str, &str)]) -> Game {
    mods.iter().fold(empty_game(), |game, (name, settings)| {
        game.lua_mod(name, settings, &format!("print('{name}')"))
    })
}

#[test]
fn dependencies_come_first_and_then_names() {
    let mods = [
        ("d", ""),
        ("a", "[dependencies]\nc = '^1'"),
        ("c", "[optional-dependencies]\nd = '*'\nabsent = '*'"),
        ("b", ""),
    ];
    with_mods(&mods).file("main.lua", "print('game')").play(0).clean().prints(&["game", "b", "d", "c", "a"]);
}

#[test]
fn an_optional_cycle_loads_in_one_order_with_a_warning() {
    let (a, b) = (("a", "[optional-dependencies]\nb = '*'"), ("b", "[optional-dependencies]\na = '*'"));
    for mods in [[a, b], [b, a]] {
        with_mods(&mods).play(0).exits(0).prints(&["a", "b"]).says(&["warning["]).reports(1);
    }
}

#[test]
fn a_required_cycle_is_printed_and_the_rest_load() {
    let (a, b) = (("a", "[dependencies]\nb = '*'"), ("b", "[dependencies]\na = '*'"));
    for mods in [[a, b, ("c", "")], [("c", ""), b, a]] {
        with_mods(&mods).play(0).exits(1).prints(&["c"]).says(&["a -> b -> a"]);
    }
}

#[test]
fn a_mod_whose_needs_are_not_met_is_explained_at_its_line_and_never_runs() {
    let cases = [
        ("[dependencies]\nabsent = '*'", &["mods/needy/mod.toml:4", "absent"][..]),
        ("[dependencies]\nbase = '>=2'", &["mods/needy/mod.toml:4", ">=2", "1.0.0"]),
        ("[conflicts]\nbase = '*'", &["mods/needy/mod.toml:4", "base"]),
        ("engine = '>=99'", &["mods/needy/mod.toml:3", ">=99"]),
        ("game = '^3'", &["mods/needy/mod.toml:3", "^3"]),
        ("[dependencies]\nbase = 'new'", &["mods/needy/mod.toml:4", "a range of versions"]),
        ("format = 2", &["unknown-version"]),
    ];
    for (settings, words) in cases {
        let game = with_mods(&[("base", ""), ("needy", settings), ("top", "[dependencies]\nneedy = '*'")]);
        game.play(0).exits(1).prints(&["base"]).says(words).says(&["mods/top/mod.toml:4"]);
    }
}

#[test]
fn two_mods_with_one_name_are_both_named() {
    let twin = zip_of(&[("mod.toml", &mod_file("a", "")), ("main.lua", "print('zip')")]);
    with_mods(&[("a", ""), ("b", "")])
        .file("mods/twin.zip", twin)
        .play(0)
        .exits(1)
        .prints(&["b"])
        .says(&["mods/a", "mods/twin.zip"]);
}

#[test]
fn a_zip_may_hold_the_mod_in_a_folder_and_more_folders_can_be_named() {
    let archive = zip_of(&[("z-1.0/mod.toml", &mod_file("z", "")), ("z-1.0/main.rhai", "print(\"z\");")]);
    let game = empty_game()
        .file("mods/z.zip", archive)
        .file("more/y/mod.toml", mod_file("y", ""))
        .file("more/y/main.lua", "print('y')");
    game.play_with(0, &["--mods", "more"]).clean().prints(&["y", "z"]);
    game.file("mods/z.zip", "no zip").play(0).exits(1).says(&["error[bad-mod]: mods/z.zip"]);
}

#[test]
fn a_name_in_the_wrong_case_is_the_same_error_from_a_folder_and_a_zip() {
    for (main, text, module) in [
        ("main.lua", "require('input')", "scripts/Input.lua"),
        ("main.rhai", "import \"input\" as i;", "scripts/Input.rhai"),
    ] {
        let files = [("mod.toml", &*mod_file("m", "")), (main, text), (module, "")];
        let in_folder =
            files.iter().fold(empty_game(), |game, (path, text)| game.file(&format!("mods/m/{path}"), text));
        let [from_folder, from_zip] =
            [in_folder, empty_game().file("mods/m.zip", zip_of(&files))].map(|game| game.play(0).exits(1));
        assert_eq!(from_folder.stderr, from_zip.stderr.replace("m.zip", "m"));
        from_folder.says(&[&format!("mods/m/{main}:1"), "did you mean \"Input\"?"]);
    }
}

#[test]
fn an_accent_is_the_same_however_it_is_encoded() {
    let game = empty_game().file("mods/a/mod.toml", mod_file("cafe\u{301}", ""));
    game.lua_mod("b", "[dependencies]\n'caf\u{e9}' = '*'", "print('b')").play(0).clean().prints(&["b"]);
}
