//! What is drawn, and in which order: groups, masks, overlay cameras and levels of detail.

use serde_json::json;

use crate::picture::{BLACK, BLUE, GREEN, RED};
use crate::playing::draw_calls;
use crate::scene::{Scene, unlit};

#[test]
fn a_higher_group_is_drawn_over_what_is_nearer_with_or_without_a_depth_prepass() {
    let mut scene = Scene::new();
    scene.square("Near", [0.0, 0.0, 1.0], 6.0, unlit(RED));
    scene.square("Raised", [-1.0, 0.0, 0.0], 1.0, unlit(GREEN));
    scene.square("Hidden", [1.0, 0.0, 0.0], 1.0, unlit(GREEN));
    scene.attach("Raised", json!({"type": "RENDERING_GROUP", "renderingGroupId": 1}));
    for has_prepass in [false, true] {
        scene.manifest["scene"]["depthPrepass"] = json!(has_prepass);
        let picture = scene.play(0);
        picture.expect([-1.0, 0.0], GREEN);
        picture.expect([1.0, 0.0], RED);
    }
}

#[test]
fn a_mesh_outside_the_mask_shows_only_through_an_overlay_camera() {
    let mut scene = Scene::new();
    scene.square("World", [2.0, 0.0, 1.0], 2.0, unlit(RED));
    scene.square("Hand", [0.0; 3], 1.0, unlit(GREEN));
    scene.attach("Hand", json!({"type": "LAYER_MASK", "layerMask": 1 << 28}));
    scene.play(0).expect([0.0; 2], BLACK);

    scene.overlay_camera([-2.0, 0.0, 10.0]);
    let picture = scene.play(0);
    picture.expect([2.0, 0.0], GREEN);
    picture.expect([2.8, 0.0], RED);
}

#[test]
fn a_stand_in_takes_over_past_its_distance() {
    let mut scene = Scene::in_perspective();
    for (name, aside, distance) in [("Far", -2.0, 5), ("Near", 2.0, 50)] {
        let stand_in = format!("{name} stand-in");
        scene.square(name, [aside, 0.0, 0.0], 1.0, unlit(RED));
        scene.square(&stand_in, [aside, 2.0, 0.0], 1.0, unlit(BLUE));
        scene.row(&stand_in);
        scene.attach(name, json!({"type": "LOD", "levels": [{"distance": distance, "target": stand_in}]}));
    }
    let picture = scene.play(0);
    picture.expect([-2.0, 0.0], BLUE);
    picture.expect([2.0, 0.0], RED);
    picture.expect([2.0, 2.0], BLACK);
}

#[test]
fn a_generated_level_has_a_coarser_outline() {
    let mut scene = Scene::in_perspective();
    scene.square("Disc", [0.0; 3], 4.0, unlit(RED));
    let rim = (0..64).map(|step| (step as f32 / 64.0 * std::f32::consts::TAU).sin_cos());
    let corners = scene.accessor(&Vec::from_iter(rim.map(|(sine, cosine)| [cosine, sine, 0.0])));
    scene.gltf["accessors"][corners]["min"] = json!([-1, -1, 0]);
    scene.gltf["accessors"][corners]["max"] = json!([1, 1, 0]);
    scene.gltf["meshes"][0]["primitives"] =
        json!([{"attributes": {"POSITION": corners}, "material": 0, "mode": 6}]);
    let area = |scene: &Scene| scene.play(0).0.pixels().filter(|pixel| pixel.0[0] > 128).count();
    let whole = area(&scene);
    scene.attach(
        "Disc",
        json!({"type": "LOD", "levels": [{"distance": 5, "autoLod": true, "quality": 0.06}]}),
    );
    let coarse = area(&scene);
    assert!((whole / 2..whole * 19 / 20).contains(&coarse), "{coarse} of {whole}");
}

#[test]
fn copies_of_a_mesh_take_one_draw_call_and_those_out_of_view_take_none() {
    let mut scene = Scene::new().in_blender_units();
    scene.square("Out of view", [50.0, 0.0, 0.0], 1.0, unlit(BLUE));
    let mesh = scene.mesh(unlit(RED));
    for index in 0..1000 {
        scene.node("Copy", [f64::from(index) / 500.0, 0.0, 0.0])["mesh"] = json!(mesh);
    }
    assert_eq!(draw_calls(&scene.run_with(0, "160x120", &["--stats"]), "solids"), 1.0);
    scene.screenshot().expect([2.9, 0.0], RED);
}
