//! What the window shows of files that are saved while it is open.

use std::fs;

use serde_json::json;

use crate::picture::{BLACK, GREEN, RED, WHITE};
use crate::scene::{Scene, unlit};

const QUITS_ON_RELOAD: &str =
    "function Main:OnStart() print('started') end function Main:OnReload() level:Quit() end";

#[test]
fn a_saved_texture_shows_on_what_has_moved_since() {
    let mut scene = Scene::new();
    let [red, _] = [[255, 0, 0, 255], [0, 255, 0, 255]].map(|pixel| scene.texture(1, &[pixel], 10497));
    let mut material = unlit(WHITE);
    material["pbrMetallicRoughness"]["baseColorTexture"] = json!({"index": red});
    scene.square("Sign", [0.0; 3], 1.0, material);
    scene.script(&QUITS_ON_RELOAD.replace("print(", "level:ByName('Sign').position = vec3(2, 0, 0) print("));
    scene.play(1).expect([2.0, 0.0], RED);

    let (outcome, picture) = scene.play_while("cp 1.png 0.png; echo >> main.lua");
    outcome.exits(0);
    picture.expect([2.0, 0.0], GREEN);
    picture.expect([0.0, 0.0], BLACK);
}

#[test]
fn an_error_leaves_the_screen_when_it_is_mended() {
    let scene = Scene::new();
    scene.script(QUITS_ON_RELOAD);
    fs::copy(scene.folder().join("main.lua"), scene.folder().join("good.txt")).unwrap();
    let spoil = "echo if > main.lua; await syntax-error;";
    let (outcome, mended) = scene.play_while(&format!("{spoil} cp good.txt main.lua"));
    outcome.exits(1);
    assert_eq!(mended.drawn_bounds(), None);
    assert!(scene.play_while(&format!("{spoil} kill -TERM $game")).1.drawn_bounds().is_some());
}
