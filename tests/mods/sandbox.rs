//! What a mod cannot reach.

use serde_json::json;

use crate::{empty_game, lua_file, mod_file, one_cube, zip_of};

#[test]
fn there_are_no_files_processes_or_ways_to_load_code() {
    let names = "io, os, load, loadstring, loadfile, dofile, package, getfenv, setfenv, string.dump, debug.getregistry";
    empty_game().lua_mod("m", "", &format!("print(next({{ {names} }}))")).play(0).clean().prints(&["nil"]);
    for text in ["eval(\"1\");", "open_file(\"moonlet.toml\");", "timestamp();"] {
        empty_game()
            .with_mod("m", "")
            .file("mods/m/main.rhai", text)
            .play(0)
            .exits(1)
            .says(&["mods/m/main.rhai:1"]);
    }
}

#[test]
fn no_mod_changes_the_globals_libraries_or_metatables_of_another() {
    let attempts = [
        "shared = 1",
        "_G.shared = 1",
        "string.upper = nil",
        "getmetatable('').__index = {}",
        "getmetatable(vec3.zero).__index = nil",
        "vec3.zero = 1",
        "rawset(math, 'pi', 3)",
        "require('cfg').value = 0",
        "game.state.value = 0",
    ];
    let vandal = String::from_iter(attempts.map(|attempt| format!("pcall(function() {attempt} end)\n")));
    let witness = lua_file(
        "function S:OnUpdate() print(shared, ('a'):upper(), vec3.zero:Length(), math.pi > 3, require('cfg').value, game.state.value) end",
    );
    let game = empty_game()
        .file("scripts/cfg.lua", "return { value = 1 }")
        .file("main.lua", &witness)
        .lua_mod("a", "", &vandal)
        .lua_mod("b", "", &witness);
    game.play(1).clean().prints(&["nil\tA\t0\ttrue\t1\tnil"; 2]);
}

#[test]
fn no_path_leaves_a_mod() {
    let prefab = json!({"prefab": 1, "entities": [{"name": "Secret"}]}).to_string();
    let game = empty_game()
        .with_mod("other", "")
        .file("mods/other/secret.scene.json", &prefab)
        .file("mods/other/scripts/secret.lua", "print('leak')");
    let (folder, mut game) = (game.path("mods/other").display().to_string(), game);
    #[cfg(unix)]
    for (link, target) in
        [("mods/m/link", "../other"), ("mods/m/scripts/linked.lua", "../../other/scripts/secret.lua")]
    {
        std::fs::create_dir_all(game.path("mods/m/scripts")).unwrap();
        std::os::unix::fs::symlink(target, game.path(link)).unwrap();
    }
    let modules = [
        "../other/scripts/secret",
        "./../../other/scripts/secret",
        &format!("{folder}/scripts/secret"),
        "@other/secret",
        "linked",
    ]
    .map(|name| format!("require('{name}')"));
    let prefabs =
        ["../other/secret", "mods/other/secret", &format!("{folder}/secret"), "@other/secret", "link/secret"]
            .map(|name| format!("level:Spawn('{name}')"));
    for attempt in modules.iter().chain(&prefabs) {
        game = game.lua_mod("m", "", attempt);
        assert!(game.play(0).exits(1).prints(&[]).says(&["from mod \"m\""]).entities("Secret").is_empty());
    }
}

#[test]
fn a_zip_entry_that_leads_out_is_not_a_file_of_the_game() {
    for name in ["../../scripts/A.lua", "/scripts/A.lua", "..\\..\\scripts\\A.lua"] {
        let archive = zip_of(&[("mod.toml", &mod_file("m", "")), (name, &lua_file("print('out')"))]);
        one_cube()
            .file("scripts/A.lua", lua_file("print('own')"))
            .file("mods/m.zip", archive)
            .play(0)
            .prints(&["own"]);
    }
}
