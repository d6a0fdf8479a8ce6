//! What the window shows of files that are saved while it is open.

use std::fs;

use serde_json::json;

use crate::picture::{BLACK, BLUE, Color, GREEN, Picture, RED, WHITE};
use crate::scene::{REPEAT, Scene, matt, unlit};

const QUITS_ON_RELOAD: &str =
    "function Main:OnStart() print('started') end function Main:OnReload() level:Quit() end";

#[test]
fn a_saved_texture_shows_on_what_has_moved_since() {
    let mut scene = Scene::new();
    let [red, _] = [[255, 0, 0, 255], [0, 255, 0, 255]].map(|pixel| scene.texture(1, &[pixel], REPEAT));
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
fn a_saved_sky_mask_and_probes_picture_show_at_once() {
    let mut scene = Scene::in_perspective().in_blender_units();
    for (name, pixel) in [("sky", [255, 0, 0, 255]), ("probe", [255, 0, 0, 255]), ("green", [0, 255, 0, 255])]
    {
        scene.image(&format!("{name}.png"), 8, &[pixel; 32]);
    }
    scene.image("mask.png", 1, &[[0, 0, 0, 255]]);
    scene.image("white.png", 1, &[[255; 4]]);
    scene.manifest["scene"]["environment"] = json!({"file": "sky.png"});
    scene.square("Mirror", [2.0, 0.0, 0.0], 1.0, json!({"pbrMetallicRoughness": {"roughnessFactor": 0}}));
    let probe = json!({"type": "REFLECTION_PROBE", "panorama": "probe.png", "influenceSize": [2, 2, 2]});
    scene.holder("Probe", [2.0, 0.0, 0.0], probe);
    scene.square("Wall", [-2.0, 0.0, 0.0], 1.0, matt(BLUE));
    scene.lamp(
        "Spot",
        [-2.0, 0.0, 1.0],
        json!({"type": "SPOT", "energy": 100, "color": BLUE, "mask": "mask.png"}),
    );
    scene.script(QUITS_ON_RELOAD);
    let expect = |picture: Picture, colors: [Color; 3]| {
        let picture = picture.hues(100);
        [0.0, 2.0, -2.0].into_iter().zip(colors).for_each(|(x, color)| picture.expect([x, 0.0], color));
    };
    expect(scene.play_cleanly(1), [RED, RED, BLACK]);

    let saving = "cp green.png sky.png; cp green.png probe.png; cp white.png mask.png; echo >> main.lua";
    let (outcome, picture) = scene.play_while(saving);
    outcome.exits(0);
    expect(picture, [GREEN, GREEN, BLUE]);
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
