//! What goes into a pack, and what stops one from being made.

use std::fs;
use std::io::Cursor;

use serde_json::json;

use crate::support::{Game, mod_file, zip_of};
use crate::{PAK, archive, small_game, starting, unzipped, write_mod};

const SETTINGS: &str = "level = \"levels/Main.scene.json\"\n[pack]\n";
const USUAL: [&str; 4] = ["levels/Main.gltf", "levels/Main.scene.json", "main.lua", "moonlet.toml"];

/// The pack's files, less those of [`small_game`].
#[track_caller]
fn further_files(game: &Game) -> Vec<String> {
    let names = unzipped(&archive(game)).into_iter().map(|(name, _)| name);
    names.filter(|name| !USUAL.contains(&name.as_str())).collect()
}

fn png() -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image::RgbaImage::new(1, 1).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

fn textured(path: &str) -> String {
    include_str!("../formats/fixtures/triangle.fbx").replace("TEXTURE", path)
}

#[test]
fn the_same_files_give_the_same_bytes() {
    let names = ["a.json", "b/c.json", "é.json"];
    let with = |game: Game, name: &&str| game.file(name, "{}");
    let game = names.iter().fold(small_game(), with).file("a.fbx", textured("a.png")).file("a.png", png());
    let other =
        names.iter().rev().fold(small_game().file("a.png", png()), with).file("a.fbx", textured("a.png"));
    let file = fs::File::options().write(true).open(other.path("a.json")).unwrap();
    file.set_modified(std::time::UNIX_EPOCH).unwrap();
    let first = archive(&game);
    // The second time, the project holds a cache and the first pack.
    assert!(first == archive(&game) && first == archive(&other));
    other.moonlet(&["pack", PAK, "-o", "again.moonpak"]).exits(0);
    assert!(first == fs::read(other.path("again.moonpak")).unwrap());
}

#[test]
fn sources_tools_and_hidden_files_stay_out() {
    let private = ["Main.blend", "Main.blend1", "art/make.py", "art/cover.psd", "notes.md", "Rhai.toml"];
    let hidden = [".git/a.json", ".moonlet/cache/a.glb", ".env", "node_modules/a/package.json"];
    let game = private.iter().chain(&hidden).fold(small_game(), |game, name| game.file(name, "{}"));
    let game = game.file("ui/Logo.PNG", png());
    game.moonlet(&["pack", "-o", "game.bin"]).exits(0);
    assert_eq!(further_files(&game), ["ui/Logo.PNG"]);
    game.moonlet(&["pack", "-o", PAK]).says(&["Checking", "100%", "Left out", "Main.blend", "MB"]);
}

#[test]
fn the_project_can_exclude_and_include_more() {
    let rules = "exclude = [\"drafts/\", \"*.old.json\", \"/top.json\", \"ui/*/x.json\", \"mods/cheat\"]\n\
                 include = [\"credits.txt\", \"drafts/good.json\"]";
    let gone = ["drafts/a.json", "ui/drafts/b.json", "ui/a.old.json", "top.json", "ui/a/x.json"];
    let kept = ["credits.txt", "drafts/good.json", "ui/a/b/x.json", "ui/top.json"];
    let game = gone.iter().chain(&kept).fold(small_game(), |game, name| game.file(name, "{}"));
    write_mod(&game.path("mods/cheat"), "cheat", "");
    let game = game.file("moonlet.toml", format!("{SETTINGS}{rules}"));
    assert_eq!(further_files(&game), kept);
    game.moonlet(&["pack", "-o", PAK]).exits(0).says(&["no name of its own"]);

    let game = game.file("moonlet.toml", format!("{SETTINGS}exclude = [\"a[\"]\nexlude = []"));
    game.moonlet(&["pack", "-o", PAK]).exits(1).says(&["moonlet.toml:3", "not a pattern", "\"exclude\""]);
}

#[test]
fn models_are_converted_and_images_that_only_they_use_stay_out() {
    let obj = "mtllib c.mtl\nusemtl M\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";
    let game = small_game()
        .file(
            "main.lua",
            starting("level:Spawn('a.fbx') level:Spawn('c.obj') print('textures/both ways.png')"),
        )
        .file("a.fbx", textured("C:\\art\\only.png"))
        .file("b.fbx", textured("both ways.png"))
        .file("c.obj", obj)
        .file("c.mtl", "newmtl M\nmap_Kd of_obj.png");
    let images = ["textures/only.png", "textures/both ways.png", "of_obj.png"];
    let game = images.iter().fold(game, |game, name| game.file(name, png()));
    // Once anew, and once from the cache.
    for _ in 0..2 {
        assert_eq!(further_files(&game), ["a.fbx", "b.fbx", "c.obj", "textures/both ways.png"]);
    }
    for (name, bytes) in unzipped(&archive(&game)).iter().filter(|(name, _)| name.len() == 5) {
        assert!(bytes.starts_with(b"glTF") && bytes.windows(4).any(|it| it == b"\x89PNG"), "{name}");
    }
    assert_eq!(game.play_with(1, &[PAK]).clean().dump, game.play(1).clean().dump);
}

#[test]
fn a_zipped_mod_ships_like_any_other() {
    let zip = zip_of(&[
        ("z/mod.toml", &mod_file("z", "")),
        ("z/main.lua", &starting("print(level:Spawn('a.obj').name)")),
        ("z/a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3"),
        ("z/a.blend", ""),
    ]);
    let game = small_game().file("mods/z.zip", zip);
    assert_eq!(further_files(&game), ["mods/z.zip/a.obj", "mods/z.zip/main.lua", "mods/z.zip/mod.toml"]);
    game.play_with(1, &[PAK]).clean().prints(&["game", "a"]);
}

#[test]
fn a_game_with_an_error_is_not_packed_and_the_last_pack_stays() {
    let game = small_game();
    let good = archive(&game);
    let game = game.file("scripts/Unused.lua", "local = 1");
    game.moonlet(&["pack", "-o", PAK]).exits(1).says(&["scripts/Unused.lua:1", "Nothing was packed"]);
    let game = game.file("scripts/Unused.lua", "return {}").file("a.fbx", "Kaydara");
    game.moonlet(&["pack", "-o", PAK]).exits(1).says(&["bad-model", "a.fbx", "exclude"]);
    assert!(fs::read(game.path(PAK)).unwrap() == good);
}

#[test]
fn a_pack_that_would_lack_a_file_of_its_level_is_not_made() {
    let game = Game::new(json!([{"name": "Sign", "components": [{"type": "GUI", "file": "sign.json"}]}]));
    let game = game.file("levels/sign.json", r#"{"root": {"className": "Container", "children": []}}"#);
    archive(&game);
    let game = game.file("moonlet.toml", format!("{SETTINGS}exclude = [\"sign.json\"]"));
    game.moonlet(&["pack", "-o", "other.moonpak"]).exits(1).says(&["sign.json", "[pack] include"]);
    assert!(!game.path("other.moonpak").exists());
}

#[test]
fn only_a_project_is_packed_and_none_of_its_files_is_written_over() {
    let game = small_game();
    game.moonlet(&["pack", "levels/Main.scene.json", "-o", PAK]).exits(2).says(&["no-project"]);
    game.moonlet(&["pack", "levels", "-o", PAK]).exits(2).says(&["no-project"]);
    game.moonlet(&["pack", "-o", ".."]).exits(2).says(&["not written over"]);
    game.moonlet(&["pack", "-o", "main.lua"]).exits(2).says(&["not written over"]);
    game.moonlet(&["pack", "-o", "main.lua/game.moonpak"]).exits(2).says(&["unwritable-file"]);
    game.play(1).clean().prints(&["game"]);
}
