//! Spawning, prefabs and palettes, and what a mod's models may reach.

use std::fs;
use std::io::{Cursor, Write};

use serde_json::json;

use crate::support::Game;
use crate::{RIG, TRIANGLE, playing, png, textured};

const MOD: &str = "name = \"m\"\nversion = \"1.0.0\"";

fn spawning(path: &str) -> String {
    format!("local Main = {{}}\nfunction Main:OnStart() level:Spawn('{path}') end\nreturn Main")
}

#[test]
fn scripts_prefabs_and_palettes_take_them() {
    let prefab = json!({"prefab": 1, "entities": [{"name": "Hero", "model": "rig.fbx"}]});
    let game = Game::new(json!([])).file("rig.fbx", RIG).file("hero.scene.json", prefab.to_string());
    let game = game.file("main.lua", spawning("hero.scene.json"));
    assert_eq!(game.play(1).clean().entity("Column")["triangles"], 12);
    let game = game.file("shard.obj", TRIANGLE).file("main.lua", spawning("shard.obj"));
    assert!(game.play(1).clean().entities("shard").iter().any(|row| row["triangles"] == 1));
    game.file("blocks/stone.obj", "f 1").moonlet(&["check"]).exits(1).says(&["blocks/stone.obj:1"]);
}

#[test]
fn a_model_component_takes_them() {
    let row = |file| json!({"name": "Holder", "components": [{"type": "MODEL", "file": file}]});
    for (file, model, part, triangles) in
        [("a.fbx", RIG, "Column", 12), ("a.obj", TRIANGLE.as_bytes(), "a", 1)]
    {
        let game = Game::new(json!([row(file)])).file(&format!("levels/{file}"), model);
        assert_eq!(game.play(1).clean().entity(part)["triangles"], triangles);
    }
}

#[test]
fn a_mod_converts_in_its_own_folder_or_from_a_zip() {
    let files = [
        ("mod.toml", MOD.into()),
        ("main.lua", spawning("a.fbx").into_bytes()),
        ("a.fbx", textured("C:\\art\\a.png").into_bytes()),
        ("textures/a.png", png(1)),
    ];
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let mut in_folder = Game::new(json!([]));
    for (path, bytes) in &files {
        archive.start_file(*path, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
        in_folder = in_folder.file(&format!("mods/m/{path}"), bytes);
    }
    let in_zip = Game::new(json!([])).file("mods/m.zip", archive.finish().unwrap().into_inner());
    for game in [&in_folder, &in_zip] {
        assert_eq!(game.play(1).clean().entity("Sail")["triangles"], 1);
        assert!(!game.path(".moonlet").exists());
    }
    assert!(in_folder.path("mods/m/.moonlet/cache").exists());
}

#[test]
fn a_mod_never_gets_a_texture_from_outside() {
    let outside = tempfile::tempdir().unwrap();
    let far = outside.path().join("far.png");
    fs::write(&far, png(1)).unwrap();
    let model = textured(far.to_str().unwrap());
    let library = format!("newmtl M\nmap_Kd {}", far.display());
    let obj = format!("mtllib a.mtl\nusemtl M\n{TRIANGLE}");
    // Each of the game's own files may, and none of the mod's replacements.
    for (game, path, text) in [
        (playing("a.fbx", &model), "a.fbx", &model),
        (playing("a.obj", obj).file("a.mtl", &library), "a.mtl", &library),
    ] {
        game.play(0).clean();
        let game = game.file("mods/m/mod.toml", MOD).file(&format!("mods/m/{path}"), text);
        game.play(0).exits(0).says(&["missing-texture", "far.png"]);
    }
    let alone = playing("m/art/a.fbx", &model).file("m/mod.toml", MOD);
    fs::remove_file(alone.path("moonlet.toml")).unwrap();
    alone.play_with(0, &["m/art/a.fbx"]).exits(0).says(&["missing-texture"]);
}

#[cfg(unix)]
#[test]
fn a_link_does_not_lead_a_mods_cache_outside() {
    let outside = tempfile::tempdir().unwrap();
    let game = Game::new(json!([])).file("mods/m/mod.toml", MOD).file("mods/m/a.obj", TRIANGLE);
    std::os::unix::fs::symlink(outside.path(), game.path("mods/m/.moonlet")).unwrap();
    game.file("mods/m/main.lua", spawning("a.obj")).play(1).clean();
    assert_eq!(fs::read_dir(outside.path()).unwrap().count(), 0);
}
