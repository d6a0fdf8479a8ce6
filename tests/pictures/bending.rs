//! Meshes that bones and shape keys bend.

use std::f64::consts::PI;

use serde_json::json;

use crate::node_materials::{replaced, tinted};
use crate::picture::{BLACK, BLUE, Color, GREEN, RED, WHITE, YELLOW, grey};
use crate::playing::draw_calls;
use crate::scene::{Scene, matt, push, turned, unlit};
use crate::support::{assert_near, read_json};

/// A rig whose skin is a square of side 0.5 m around `at`. Its lower edge follows the first bone, and its
/// upper edge is shared evenly by the last `weights`. Gives the node of the very last, which is named "`name` tip".
fn rig(scene: &mut Scene, name: &str, at: [f64; 3], color: Color, bones: u16, weights: u16) -> usize {
    let mesh = scene.mesh(unlit(color));
    for set in 0..weights.div_ceil(4) {
        let slots = [0, 1, 2, 3].map(|slot| 4 * set + slot);
        let upper = slots.map(|slot| if slot < weights { bones - weights + slot } else { 0 });
        let shares = |count| slots.map(|slot| f32::from(slot < count) / f32::from(count));
        let joints = scene.joints(&[[0; 4], [0; 4], upper, upper]);
        let shares = scene.accessor(&[1, 1, weights, weights].map(shares));
        let attributes = &mut scene.gltf["meshes"][mesh]["primitives"][0]["attributes"];
        attributes[format!("JOINTS_{set}")] = json!(joints);
        attributes[format!("WEIGHTS_{set}")] = json!(shares);
    }
    let bone = |_| push(&mut scene.gltf["nodes"], json!({"name": "Bone", "scale": [0.25, 0.25, 0.25]}));
    let mut children = Vec::from_iter((0..bones).map(bone));
    let tip = children[children.len() - 1];
    scene.gltf["nodes"][tip]["name"] = json!(format!("{name} tip"));
    let skin = push(&mut scene.gltf["skins"], json!({"joints": children}));
    children.push(push(
        &mut scene.gltf["nodes"],
        json!({"name": format!("{name} skin"), "mesh": mesh, "skin": skin}),
    ));
    scene.node(name, at)["children"] = json!(children);
    tip
}

/// A square of side 0.5 m, with a shape key called Key that moves its corners so many metres up.
fn morphed(scene: &mut Scene, name: &str, at: [f64; 3], color: Color, rises: [f32; 4]) {
    let moves = scene.accessor(&rises.map(|rise| [0.0, 4.0 * rise, 0.0]));
    let mesh = scene.square(name, at, 0.5, unlit(color))["mesh"].as_u64().unwrap() as usize;
    scene.gltf["meshes"][mesh]["primitives"][0]["targets"] = json!([{"POSITION": moves}]);
    scene.gltf["meshes"][mesh]["extras"] = json!({"targetNames": ["Key"]});
}

#[test]
fn a_bent_mesh_and_its_shadow_are_where_its_bounds_are_even_if_it_rests_out_of_view() {
    let mut scene = Scene::new().without_smoothing();
    scene.square("Wall", [0.0, 0.0, -1.0], 20.0, matt(WHITE));
    let sun = json!({"type": "SUN", "energy": PI * 0.5_f64.sqrt(), "castShadows": true});
    scene.lamp("Sun", [0.0; 3], sun)["rotation"] = turned(45.0);
    rig(&mut scene, "Far", [-2.5, -50.0, 0.0], RED, 2, 1);
    rig(&mut scene, "Shared", [-0.5, 0.0, 0.0], GREEN, 9, 8);
    rig(&mut scene, "Long", [1.5, 0.0, 0.0], BLUE, 500, 1);
    morphed(&mut scene, "Morphed", [3.5, -50.0, 0.0], YELLOW, [100.0, 100.0, 102.0, 102.0]);
    scene.script(
        "function Main:OnUpdate()
            for name, rise in { Far = 51, Shared = 8, Long = 1 } do
                level:ByName(`{name} tip`).position += vec3(0, rise, 0)
            end
            level:ByName('Morphed'):SetMorph('Key', 0.5)
        end",
    );

    let mut outcome = scene.run_with(1, "160x120", &["--dump", "dump.json"]).clean();
    outcome.dump = read_json(&scene.folder().join("dump.json"));
    let picture = scene.screenshot();
    for (name, color, x, bottom) in [
        ("Far skin", RED, -2.5, -50.25_f64),
        ("Shared skin", GREEN, -0.5, -0.25),
        ("Long skin", BLUE, 1.5, -0.25),
        ("Morphed", YELLOW, 3.5, -0.25),
    ] {
        let bounds = &outcome.entity(name)["bounds"];
        assert_near(&bounds["min"], &[x - 0.25, bottom, 0.0], 1e-3);
        assert_near(&bounds["max"], &[x + 0.25, 1.25, 0.0], 1e-3);
        picture.expect_extent(color, [x - 0.25, bottom.max(-3.0), x + 0.25, 1.25]);
        picture.expect([x - 1.0, 1.1], BLACK);
        picture.expect([x - 1.0, 1.4], grey(0.5));
    }
}

#[test]
fn copies_in_different_poses_share_a_draw_call() {
    let mut scene = Scene::new().without_smoothing();
    let tip = rig(&mut scene, "Rig", [0.0; 3], RED, 2, 1);
    scene.clip("Rise", tip, 1.0, [[0.0; 3], [0.0, 2.0, 0.0]]);
    morphed(&mut scene, "Morphed", [0.0; 3], GREEN, [0.0, 0.0, 2.0, 2.0]);
    scene.script(
        "function Main:OnStart()
            local rig, morphed = level:ByName('Rig'), level:ByName('Morphed')
            for x, share in { 0.5, 1 } do
                level:Spawn(rig, { position = vec3(-x, 0, 0) }).animation:Play('Rise', { speed = share })
                level:Spawn(morphed, { position = vec3(x, 0, 0) }):SetMorph('Key', share)
            end
        end",
    );
    assert_eq!(draw_calls(&scene.run_with(60, "160x120", &["--stats"]).exits(0), "solids"), 2.0);
    let picture = scene.screenshot();
    for (x, top, color) in [(-2.0, 2.25, RED), (-1.0, 1.25, RED), (1.0, 1.25, GREEN), (2.0, 2.25, GREEN)] {
        picture.expect([x, top - 0.1], color);
        picture.expect([x, top + 0.1], BLACK);
    }
}

#[test]
fn a_mesh_that_one_node_has_without_its_skin_still_bends_on_another() {
    let mut scene = Scene::new().without_smoothing();
    scene.node("Bare", [-50.0, 0.0, 0.0])["mesh"] = json!(0);
    let tip = rig(&mut scene, "Rig", [0.0; 3], RED, 2, 1);
    scene.gltf["nodes"][tip]["translation"] = json!([0, 2, 0]);
    let moves = scene.accessor(&[[4.0, 0.0, 0.0]; 4]);
    scene.gltf["meshes"][0]["primitives"][0]["targets"] = json!([{"POSITION": moves}]);
    scene.gltf["meshes"][0]["weights"] = json!([1]);
    scene.play(0).expect_extent(RED, [0.75, -0.25, 1.25, 2.25]);
}

#[test]
fn light_falls_on_a_skin_as_its_bones_turn_it() {
    let mut scene = Scene::new();
    scene.lamp("Sun", [0.0; 3], json!({"type": "SUN", "energy": PI}));
    let tip = rig(&mut scene, "Rig", [0.0; 3], WHITE, 1, 1);
    scene.gltf["materials"][0] = matt(WHITE);
    scene.gltf["nodes"][tip]["rotation"] = turned(60.0);
    scene.play_cleanly(0).expect([0.0; 2], grey(0.5));
}

#[test]
fn a_node_material_bends_with_its_mesh() {
    let mut scene = Scene::new().without_smoothing();
    let tip = rig(&mut scene, "Rig", [0.0; 3], BLUE, 2, 1);
    scene.gltf["nodes"][tip]["translation"] = json!([0, 2, 0]);
    scene.gltf["materials"][0] = replaced(&mut scene, "Tinted", &tinted(GREEN), json!({}));
    scene.play_cleanly(0).expect_extent(GREEN, [-0.25, -0.25, 0.25, 2.25]);
}
