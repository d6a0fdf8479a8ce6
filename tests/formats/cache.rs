//! When a conversion is kept, and when it is made again.

use std::fs;
use std::path::PathBuf;

use serde_json::json;

use crate::support::live::Live;
use crate::support::{Game, assert_near, read_json};
use crate::{Glb, TRIANGLE, playing, png, textured};

fn cached(game: &Game, extension: &str) -> PathBuf {
    let mut files = fs::read_dir(game.path(".moonlet/cache")).unwrap().map(|it| it.unwrap().path());
    files.find(|path| path.extension().is_some_and(|it| it == extension)).unwrap()
}

fn cached_red(game: &Game) -> Option<u8> {
    Glb::parse(&fs::read(cached(game, "glb")).unwrap()).red()
}

/// A record that is written again loses the line end that this gives it.
fn converts(game: &Game, work: impl FnOnce()) -> bool {
    let record = cached(game, "json");
    fs::write(&record, fs::read_to_string(&record).unwrap() + "\n").unwrap();
    work();
    !fs::read_to_string(&record).unwrap().ends_with('\n')
}

#[test]
fn a_model_is_converted_once_and_again_when_anything_changes_or_on_request() {
    let mut game = playing("a.fbx", textured("a.png"));
    let play = |game: &Game| converts(game, || drop(game.play(0).exits(0)));
    game.play(0).says(&["missing-texture"]);
    assert_eq!(fs::read_to_string(game.path(".moonlet/cache/.gitignore")).unwrap(), "*\n");
    assert!(!converts(&game, || drop(game.play(0).says(&["missing-texture"]))));
    for (path, red) in [("tex/a.png", 1), ("tex/a.png", 2), ("a.png", 3)] {
        game = game.file(path, png(red));
        assert!(play(&game) && !play(&game));
        assert_eq!(cached_red(&game), Some(red));
    }
    let game = game.file("a.fbx", textured("a.png").replace("200", "300"));
    assert_near(&game.play(0).clean().entity("Sail")["bounds"]["max"], &[1.0, 3.0, 0.0], 1e-6);
    let before = fs::read(cached(&game, "glb")).unwrap();
    assert!(converts(&game, || drop(game.moonlet(&["convert"]).exits(0).says(&["converted 1 model"]))));
    assert_eq!(fs::read(cached(&game, "glb")).unwrap(), before);
    game.moonlet(&["convert", "a.png"]).exits(2).says(&["not an .obj or .fbx"]);
    game.file("b.obj", "f").moonlet(&["convert"]).exits(1).says(&["b.obj:1", "converted 1 model"]);
}

#[test]
fn a_cache_that_is_damaged_or_of_another_version_is_not_used() {
    let game = playing("a.obj", TRIANGLE);
    game.play(0).clean();
    let (glb, record) = (cached(&game, "glb"), cached(&game, "json"));
    let whole = fs::read(&glb).unwrap();
    let mut newer = read_json(&record);
    assert_eq!(std::mem::replace(&mut newer["format"], json!(3)), 2);
    let flipped =
        Vec::from_iter(whole.iter().enumerate().map(|(at, it)| it ^ u8::from(at == whole.len() - 20)));
    for (file, bytes) in
        [(&glb, &whole[..99]), (&glb, &flipped), (&record, b"{"), (&record, newer.to_string().as_bytes())]
    {
        fs::write(file, bytes).unwrap();
        assert!(converts(&game, || drop(game.play(0).clean())));
        assert_eq!(fs::read(&glb).unwrap(), whole);
    }
}

#[test]
fn a_model_plays_where_there_can_be_no_cache() {
    playing("a.obj", TRIANGLE).file(".moonlet", "in the way").play(0).clean();
    let loose = playing("a.obj", TRIANGLE);
    fs::remove_file(loose.path("moonlet.toml")).unwrap();
    loose.play_with(0, &["a.obj"]).clean();
    assert!(!loose.path(".moonlet").exists());
}

#[test]
fn a_running_game_follows_saves_and_keeps_the_last_good_version() {
    let mut live = Live::start(playing("a.fbx", textured("a.png")));
    live.says("missing-texture");
    live.save("textures/a.png", png(5));
    live.wait("the texture", |live| cached_red(&live.game));
    live.save("a.fbx", &textured("a.png")[..500]);
    live.says("truncated");
    assert_eq!(live.ask("level:ByName('Sail').valid"), "true");
    live.save("a.fbx", textured("a.png").replace("Model::Sail", "Model::Jib"));
    live.reaches("level:ByName('Jib') ~= nil", "true");

    let mut live = Live::start(playing("a.obj", format!("mtllib a.mtl\nusemtl M\n{TRIANGLE}")));
    live.save("a.mtl", "newmtl M\nPr 0.25");
    live.reaches("level:ByName('a').material.roughness", "0.25");
}

#[test]
fn a_long_conversion_shows_progress() {
    let game = playing("a.obj", format!("# {}\n{TRIANGLE}", "padding ".repeat(1 << 20)));
    game.play(0).exits(0).says(&["converting a.obj: 90%", "converting a.obj: 100%"]);
    game.play(0).clean();
}
