//! Planar mirrors. Where a reflection shows follows from similar triangles.

use std::f64::consts::PI;

use serde_json::{Value, json};

use crate::picture::{BLACK, BLUE, GREEN, RED, WHITE, grey};
use crate::playing::draw_calls;
use crate::scene::{Scene, matt, merged, turned, unlit};

/// A blue square that faces +Z, with a MIRROR.
fn mirror<'a>(scene: &'a mut Scene, name: &str, z: f64, side: f64, fields: Value) -> &'a mut Value {
    scene.attach(name, merged(json!({"type": "MIRROR"}), fields));
    scene.square(name, [0.0, 0.0, z], side, unlit(BLUE))
}

fn passes(scene: &Scene) -> [f64; 2] {
    let outcome = scene.run_with(1, "160x120", &["--stats"]).exits(0);
    ["mirrors", "mirror views"].map(|pass| draw_calls(&outcome, pass))
}

#[test]
fn it_shows_what_is_behind_the_camera_and_not_what_is_behind_itself() {
    let mut scene = Scene::in_perspective().without_smoothing();
    mirror(&mut scene, "Mirror", 0.0, 5.0, json!({}));
    // Its image is 30 m from the camera, and so a third as large.
    scene.square("Red", [3.0, 1.5, 20.0], 3.0, unlit(RED))["rotation"] = turned(180.0);
    scene.square("Hidden", [0.0, 0.0, -0.05], 4.0, unlit(GREEN))["rotation"] = turned(180.0);
    let picture = scene.play_cleanly(1);
    picture.expect_extent(RED, [0.5, 0.0, 1.5, 1.0]);
    assert!(picture.places(GREEN).is_empty() && picture.places(BLUE).is_empty());

    scene.script("function Main:OnUpdate() level:ByName('Mirror').mirror.tint = color(0.5, 1, 1) end");
    scene.play_cleanly(2).expect([1.0, 0.5], [0.5, 0.0, 0.0]);
}

#[test]
fn what_passes_through_it_is_cut_at_its_plane() {
    let mut scene = Scene::new().without_smoothing();
    mirror(&mut scene, "Mirror", 0.0, 8.0, json!({}))["rotation"] = turned(45.0);
    // Seen edge on by the camera, and square on in the mirror, which it passes through at z = −1.
    scene.square("Red", [1.0, 0.0, -1.0], 2.0, unlit(RED))["rotation"] = turned(-90.0);
    scene.play_cleanly(1).expect_extent(RED, [0.0, -1.0, 1.0, 1.0]);
}

#[test]
fn a_slab_mirrors_on_its_front() {
    let mut scene = Scene::new().without_smoothing();
    scene.square("Red", [0.0, 0.0, 20.0], 2.0, unlit(RED))["rotation"] = turned(180.0);
    scene.script("function Main:OnStart() level:SpawnPrimitive('box', {scale = vec3(4, 4, 0.2), motion = 'static'}):AddComponent('MIRROR') end");
    scene.play_cleanly(1).expect_extent(RED, [-1.0, -1.0, 1.0, 1.0]);
}

#[test]
fn what_only_the_mirror_shows_is_lit_and_shadowed() {
    let mut scene = Scene::new().in_blender_units().without_smoothing();
    mirror(&mut scene, "Mirror", 0.0, 6.0, json!({}));
    scene.square("Wall", [0.0, 0.0, 20.0], 6.0, matt(WHITE))["rotation"] = turned(180.0);
    scene.square("Blocker", [-1.0, 0.0, 18.0], 1.0, unlit(RED))["rotation"] = turned(180.0);
    // It shines along +Z and +X alike, so the shadow falls 2 m to the blocker's side.
    scene.lamp("Sun", [0.0; 3], json!({"type": "SUN", "energy": PI / 2.0, "castShadows": true}))["rotation"] =
        turned(225.0);
    let picture = scene.play_cleanly(1);
    picture.expect([-1.0, 0.0], RED);
    picture.expect([1.0, 0.0], BLACK);
    picture.expect([1.0, 2.0], grey(0.5 * 0.5_f64.sqrt()));
}

#[test]
fn facing_mirrors_end_after_their_bounces_and_many_share_a_budget() {
    let facing = |count: u32, bounces: u32| {
        let mut scene = Scene::in_perspective().without_smoothing();
        scene.manifest["scene"]["clearColor"] = json!([1, 1, 1, 1]);
        for index in 0..count {
            let fields = json!({"bounces": bounces, "tint": [0.5, 0.5, 0.5]});
            mirror(&mut scene, &format!("Front{index}"), -f64::from(index), 5.0, fields.clone());
            mirror(&mut scene, &format!("Back{index}"), 11.0 + f64::from(index), 5.0, fields)["rotation"] =
                turned(180.0);
        }
        (passes(&scene), scene.screenshot())
    };
    // The last mirror shows the background, and each one halves it.
    for bounces in [1, 3] {
        facing(1, bounces).1.expect([0.0, 0.0], grey(0.5_f64.powi(bounces as i32 + 1)));
    }
    // Each of eight views draws the background and at most 20 squares.
    let [_, views] = facing(10, 8).0;
    assert!(views > 0.0 && views <= 8.0 * 21.0, "{views}");
}

#[test]
fn one_that_is_out_of_view_or_faces_away_costs_no_pass() {
    let cost = |z, degrees| {
        let mut scene = Scene::in_perspective().in_blender_units();
        mirror(&mut scene, "Mirror", z, 2.0, json!({}))["rotation"] = turned(degrees);
        passes(&scene)
    };
    assert_eq!([cost(0.0, 0.0), cost(20.0, 180.0), cost(0.0, 180.0)], [[1.0, 1.0], [0.0; 2], [0.0; 2]]);
}
