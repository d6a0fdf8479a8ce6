//! What overrides and `.material` files make of a model's submeshes.

use serde_json::{Value, json};

use crate::picture::{BLACK, GREEN, RED, WHITE};
use crate::scene::{Scene, matt, merged, turned, unlit};

/// A scene that places a model of one red square of 2 m, with an override.
fn placing(pins: Value) -> Scene {
    let mut model = Scene::without_camera();
    model.square("Sign", [0.0; 3], 2.0, merged(unlit(RED), json!({"name": "Paint"})));
    let mut scene = Scene::new().without_smoothing();
    scene.include("sign", &model);
    let pins = merged(json!({"node": "Sign", "material": "Paint"}), pins);
    scene.holder(
        "Holder",
        [0.0; 3],
        json!({"type": "MODEL", "file": "sign/Level.gltf", "overrides": [pins]}),
    );
    scene
}

#[test]
fn a_linked_files_texture_is_drawn() {
    let scene = placing(json!({"link": "looks/leaf.material"}));
    scene.file("looks/leaf.material", r#"{"material": 1, "unlit": true, "colorTexture": "../leaf.png"}"#);
    scene.image("leaf.png", 1, &[[0, 255, 0, 255]]);
    scene.play_cleanly(2).expect_extent(GREEN, [-1.0, -1.0, 1.0, 1.0]);
}

#[test]
fn a_scripts_override_shows_in_a_running_game() {
    let scene = placing(json!({}));
    scene.script("function Main:OnUpdate() if time.frame == 2 then level:ByName('Holder'):Override('Sign', 'Paint', {color = {0, 1, 0}}) end end");
    scene.play_cleanly(4).expect([0.3, 0.6], GREEN);
}

#[test]
fn a_shadow_has_holes_as_the_override_says() {
    let is_lit = |mode: &str, cuts: bool| {
        let pins = json!({"colorTexture": "hole.png", "alphaMode": mode, "cutOutShadows": cuts});
        let mut scene = placing(pins).in_blender_units();
        scene.image("hole.png", 1, &[[255, 255, 255, 0]]);
        scene.square("Wall", [0.0, 0.0, -2.0], 20.0, matt(WHITE));
        // At 45°, the shadow lies 2 m to the left.
        scene.lamp("Sun", [0.0; 3], json!({"type": "SUN", "energy": 3, "castShadows": true}))["rotation"] =
            turned(45.0);
        scene.play(2).at([-2.0, 0.0])[0] > 100
    };
    assert_eq!([is_lit("MASK", true), is_lit("MASK", false)], [true, false]);
    assert_eq!([is_lit("OPAQUE", true), is_lit("OPAQUE", false)], [true, false]);
}

#[test]
fn culling_chooses_the_side() {
    placing(json!({"culling": "BACK"})).play_cleanly(2).expect([0.3, 0.6], RED);
    placing(json!({"culling": "FRONT"})).play_cleanly(2).expect([0.3, 0.6], BLACK);
}

#[test]
fn a_gui_shows_on_the_front_of_a_part_however_that_is_culled() {
    let scene = placing(json!({"culling": "FRONT"}));
    let root =
        json!({"className": "Container", "children": [{"className": "Rectangle", "background": "lime"}]});
    scene.file("lime.json", json!({"root": root}).to_string());
    scene.script(
        "function Main:OnStart() level:ByName('Sign'):AddComponent('GUI', {mode = 'MESH', file = 'lime.json'}) end",
    );
    scene.play_cleanly(2).expect([0.3, 0.6], GREEN);
}

#[test]
fn lines_draw_the_edges_and_points_the_corners() {
    let lines = placing(json!({"primitiveType": "LINES"})).play_cleanly(2);
    lines.expect([0.3, 0.6], BLACK);
    assert!(lines.places(RED).len() > 40);
    assert_eq!(placing(json!({"primitiveType": "POINTS"})).play_cleanly(2).places(RED).len(), 4);
}
