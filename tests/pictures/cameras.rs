//! Where the picture is taken from.

use std::f64::consts::PI;

use serde_json::json;

use crate::picture::{BLACK, GREEN, RED, WHITE};
use crate::scene::{Scene, matt, turned, unlit};

#[test]
fn an_orthographic_camera_shows_one_size_at_any_depth_up_to_its_far_plane() {
    let mut scene = Scene::new();
    scene.square("Square", [2.0, 1.0, -80.0], 2.0, unlit(WHITE));
    scene.square("Too far", [-2.0, -1.0, -91.0], 2.0, unlit(WHITE));
    scene.square("Too near", [-2.0, 1.0, 9.95], 2.0, unlit(WHITE));
    scene.play(0).expect_bounds([100, 20, 139, 59]);
}

#[test]
fn a_perspective_camera_looks_along_its_minus_z_whatever_its_scale() {
    let mut scene = Scene::without_camera();
    let lens = json!({"type": "perspective", "perspective": {"yfov": PI / 2.0, "znear": 0.1, "zfar": 100}});
    let camera = scene.camera(lens, [4.0, 0.0, 0.0]);
    camera["rotation"] = turned(90.0);
    camera["scale"] = json!([2, 3, 5]);
    // At 4 m the picture is 8 m high, so a metre is 15 pixels. The camera's right is −Z.
    scene.square("Square", [0.0, 1.0, -2.0], 2.0, unlit(WHITE))["rotation"] = turned(90.0);
    scene.play(0).expect_bounds([95, 30, 124, 59]);
}

#[test]
fn with_no_camera_all_meshes_are_framed() {
    let mut scene = Scene::without_camera();
    scene.square("Left", [500.0, 40.0, 0.0], 20.0, unlit(RED));
    scene.square("Right", [530.0, 40.0, 0.0], 20.0, unlit(GREEN));

    let picture = scene.play(0);
    let [left, top, right, bottom] = picture.drawn_bounds().unwrap();
    assert!(left > 0 && top > 0 && right < 159 && bottom < 119 && right - left > 60);
    picture.expect([-1.2, 0.3], RED);
    picture.expect([1.2, -0.3], GREEN);
    picture.expect([0.0, 0.0], BLACK);
}

#[test]
fn a_scene_looks_the_same_a_million_kilometres_out() {
    let mut scene = Scene::new();
    scene.lamp("Sun", [0.0; 3], json!({"type": "SUN", "energy": 2, "castShadows": true}))["rotation"] =
        turned(45.0);
    scene.lamp("Bulb", [-2.0, 1.0, 1.0], json!({"type": "POINT", "energy": 1}));
    scene.square("Wall", [0.0; 3], 5.0, matt(WHITE));
    scene.square("Caster", [1.25, 0.25, 2.0], 1.0, matt(RED));
    let near = scene.play(0);
    assert!(near.at([-0.75, 0.25]) < near.at([-0.75, -1.0]), "the caster has no shadow");

    scene.script(
        r#"function Main:OnUpdate()
            for _, name in { "Camera", "Bulb", "Wall", "Caster" } do
                level:ByName(name):Translate(vec3(1e9, -1e9, 1e9))
            end
        end"#,
    );
    assert!(scene.play(1) == near);
}
