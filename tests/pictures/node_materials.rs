//! Node materials, against Babylon's pictures and against glTF materials.

use std::f64::consts::PI;
use std::fs;
use std::path::PathBuf;

use image::imageops::crop_imm;
use serde_json::{Value, json};

use crate::picture::{BLACK, BLUE, GREEN, Picture, RED, WHITE, from_srgb, grey};
use crate::scene::{Scene, matt, merged, push, turned, unlit};
use crate::support::{read_json, repository};

/// The side of Babylon's pictures, in pixels.
const SIDE: u32 = 64;
/// These depend on where the square or the camera is, so each needs a picture of its own.
const PLACED: [&str; 5] = ["matrices", "screen", "squeeze", "vectors", "wobble"];

fn fixtures() -> PathBuf {
    repository().join("runtime/shading/tests/graphs")
}

fn fixture(name: &str) -> Value {
    read_json(&fixtures().join(format!("{name}.json")))
}

/// A graph that shows one block's output. It has an input called Lift too, which moves it up.
fn showing(block: Value, output: &str) -> Value {
    let mut graph = fixture("wobble");
    push(&mut graph["blocks"], merged(block, json!({"id": 99})));
    graph["blocks"][7]["value"] = json!(0);
    graph["blocks"][11]["inputs"] =
        json!([{"name": "rgb", "targetBlockId": 99, "targetConnectionName": output}]);
    graph
}

/// A graph that shows an input called Tint.
pub fn tinted(value: [f64; 3]) -> Value {
    let input = json!({"customType": "BABYLON.InputBlock", "name": "Tint", "type": 32, "mode": 0});
    showing(merged(input, json!({"valueType": "BABYLON.Color3", "value": value})), "output")
}

/// A white glTF material, which the graph replaces. `overrides` go in the manifest's row.
pub fn replaced(scene: &mut Scene, name: &str, graph: &Value, overrides: Value) -> Value {
    let file = format!("{name}.json");
    scene.file(&file, graph.to_string());
    push(&mut scene.manifest["materials"], merged(json!({"name": name, "file": file}), overrides));
    merged(unlit(WHITE), json!({"name": name}))
}

/// Draws graphs side by side, set up as in `tests/babylon/materials.mjs`, and says which look wrong.
fn unlike_babylon(names: &[&str]) -> Vec<String> {
    let mut scene = Scene::without_camera().without_smoothing();
    let lens = json!({"xmag": 1, "ymag": 1, "znear": 0.1, "zfar": 100});
    scene.camera(json!({"type": "orthographic", "orthographic": lens}), [0.0, 0.0, 5.0]);
    let tangents = scene.accessor(&[[1.0, 0.0, 0.0, -1.0]; 4]);
    for (index, name) in names.iter().enumerate() {
        let material = replaced(&mut scene, name, &fixture(name), json!({}));
        scene.square(name, [(2 * index + 1) as f64 - names.len() as f64, 0.0, 0.0], 2.0, material);
        scene.gltf["meshes"][index]["primitives"][0]["attributes"]["TANGENT"] = json!(tangents);
    }
    scene.run(0, &format!("{}x{SIDE}", SIDE * names.len() as u32)).clean();
    let all = scene.screenshot().0;
    let compare = |(index, name): (usize, &&str)| {
        let ours = Picture(crop_imm(&all, SIDE * index as u32, 0, SIDE, SIDE).to_image());
        let wrong = ours.differences(&Picture::open(&fixtures().join(format!("{name}.png"))));
        Some(format!("{name}: {} pixels, from {:?} to {:?}", wrong.len(), wrong.first()?, wrong.last()?))
    };
    names.iter().enumerate().filter_map(compare).collect()
}

#[test]
fn every_unlit_graph_looks_as_it_does_in_babylon() {
    let files = Vec::from_iter(fs::read_dir(fixtures()).unwrap().map(|entry| entry.unwrap().file_name()));
    let names = files.iter().filter_map(|file| file.to_str()?.strip_suffix(".png"));
    let mut others = Vec::from_iter(names.filter(|name| !PLACED.contains(name)));
    others.sort_unstable();
    assert!(others.len() >= 13);
    let wrong = Vec::from_iter(PLACED.chunks(1).chain([&others[..]]).flat_map(unlike_babylon));
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_lit_graph_takes_and_casts_light_and_shadow_as_a_gltf_material_does() {
    let mut scene = Scene::in_perspective().without_smoothing();
    scene.set_ambient(grey(0.1));
    scene.lamp("Sun", [0.0; 3], json!({"type": "SUN", "energy": 2, "castShadows": true}))["rotation"] =
        turned(45.0);
    scene.lamp("Lamp", [-2.0, 2.0, 2.0], json!({"type": "POINT", "energy": 5}));
    let mut material = merged(matt([0.8, 0.4, 0.2]), json!({"name": "Clay"}));
    material["pbrMetallicRoughness"]["roughnessFactor"] = json!(0.5);
    scene.square("Wall", [0.0; 3], 20.0, material.clone());
    scene.square("Caster", [2.0, -1.0, 2.0], 1.0, material)["rotation"] = turned(20.0);
    let plain = scene.play_cleanly(0);
    assert!(plain.at([0.0, -1.0])[0] + 50 < plain.at([0.0, -2.0])[0]);

    // With another colour beneath, only the graph can give the same picture.
    replaced(&mut scene, "Clay", &fixture("lit"), json!({}));
    scene.gltf["materials"] = json!(vec![merged(matt(BLUE), json!({"name": "Clay"})); 2]);
    assert_eq!(scene.play_cleanly(0).differences(&plain).len(), 0);
}

#[test]
fn a_shadow_follows_moved_vertices_and_has_the_holes_of_a_discard() {
    let mut scene = Scene::new();
    scene.square("Wall", [0.0; 3], 20.0, matt(WHITE));
    let sun = json!({"type": "SUN", "energy": PI * 0.5_f64.sqrt(), "castShadows": true});
    scene.lamp("Sun", [0.0; 3], sun)["rotation"] = turned(45.0);
    let lift = json!({"inputs": [{"blockName": "Lift", "type": "FLOAT", "value": 3}]});
    let lifted = replaced(&mut scene, "Lifted", &tinted(RED), lift);
    scene.square("Lifted", [-1.0, 0.0, 2.0], 1.0, lifted);
    let cut = replaced(&mut scene, "Cut", &fixture("discard"), json!({}));
    scene.square("Cut", [3.0, 0.0, 2.0], 2.0, cut);

    let picture = scene.play_cleanly(0);
    picture.expect_extent(RED, [-1.5, 1.0, -0.5, 2.0]);
    picture.expect([-3.0, 1.5], BLACK);
    picture.expect([-3.0, 0.0], grey(0.5));
    picture.expect([1.0, -0.6], BLACK);
    picture.expect([1.0, 0.4], grey(0.5));
}

#[test]
fn the_manifest_overrides_an_input_a_texture_and_a_gradient() {
    let mut scene = Scene::new();
    scene.quarters();
    let link =
        |name, block, output| json!([{"name": name, "targetBlockId": block, "targetConnectionName": output}]);
    let step = |at, red, blue| json!({"step": at, "color": {"r": red, "g": 0, "b": blue}});
    let texture =
        json!({"customType": "BABYLON.TextureBlock", "name": "Picture", "inputs": link("uv", 14, "output")});
    let gradient =
        json!({"customType": "BABYLON.GradientBlock", "name": "Ramp", "colorSteps": [step(0.0, 0, 0)]});
    let gradient = merged(gradient, json!({"inputs": link("gradient", 14, "output")}));
    let cases = [
        (tinted(RED), json!({"inputs": [{"blockName": "Tint", "type": "COLOR3", "value": [0, 0.4, 1]}]})),
        (showing(texture, "rgb"), json!({"textures": [{"blockId": 99, "file": "quarters.png"}]})),
        (
            showing(gradient, "output"),
            json!({"gradients": [{"blockName": "Ramp", "colorSteps": [step(0.4, 1, 0), step(0.6, 0, 1)]}]}),
        ),
    ];
    for (x, (graph, overrides)) in [-2.5, 0.0, 2.5].into_iter().zip(cases) {
        let material = replaced(&mut scene, &format!("At {x}"), &graph, overrides);
        scene.square("Square", [x, 0.0, 0.0], 2.0, material);
    }

    let picture = scene.play_cleanly(0);
    picture.expect([-2.5, 0.0], [0.0, from_srgb(102), 1.0]);
    picture.expect_quarters([0.0; 2], 0.5);
    picture.expect([2.0, 0.0], RED);
    picture.expect([3.0, 0.0], BLUE);
}

#[test]
fn both_languages_set_an_input_of_one_entity_only() {
    let lua =
        "return { OnUpdate = function() level:ByName('Left').material:SetInput('Tint', color(0, 1, 0)) end }";
    let rhai = r#"fn OnUpdate(dt) { level.ByName("Left").material.SetInput("Tint", color(0.0, 1.0, 0.0)); }"#;
    for (file, script) in [("main.lua", lua), ("main.rhai", rhai)] {
        let mut scene = Scene::new();
        let material = replaced(&mut scene, "Tinted", &tinted(RED), json!({}));
        scene.square("Left", [-2.0, 0.0, 0.0], 2.0, material);
        scene.node("Right", [2.0, 0.0, 0.0])["mesh"] = json!(0);
        scene.file(file, script);
        let picture = scene.play_cleanly(1);
        picture.expect([-2.0, 0.0], GREEN);
        picture.expect([2.0, 0.0], RED);
    }
}

#[test]
fn a_graph_that_cannot_compile_warns_and_leaves_the_gltf_material() {
    let mut scene = Scene::new();
    let mut cyclic = tinted(RED);
    cyclic["blocks"][3]["inputs"][0]["targetBlockId"] = json!(3);
    let material = replaced(&mut scene, "Cyclic", &cyclic, json!({}));
    scene.square("Square", [0.0; 3], 2.0, material);
    scene.run(1, "160x120").exits(0).says(&["warning[", "Cyclic.json"]).reports(1);
    scene.screenshot().expect([0.0; 2], WHITE);
}

#[test]
fn a_spawned_prefab_brings_its_own_graph() {
    let (mut prefab, mut scene) = (Scene::without_camera(), Scene::new());
    let material = replaced(&mut prefab, "Tinted", &tinted(GREEN), json!({}));
    prefab.square("Sign", [0.0; 3], 1.0, material);
    scene.include("sign", &prefab);
    let namesake = replaced(&mut scene, "Tinted", &tinted(RED), json!({}));
    scene.square("Square", [-2.0, 0.0, 0.0], 1.0, namesake);
    scene.script(
        "function Main:OnUpdate() level:Spawn('sign/Level.scene.json', { position = vec3(2, 0, 0) }) end",
    );

    let picture = scene.play_cleanly(1);
    picture.expect([-2.0, 0.0], RED);
    picture.expect([2.0, 0.0], GREEN);
}

#[test]
fn a_saved_graph_shows_at_once() {
    let mut scene = Scene::new();
    let material = replaced(&mut scene, "Tinted", &tinted(RED), json!({}));
    scene.square("Square", [0.0; 3], 2.0, material);
    scene.file("green.txt", tinted(GREEN).to_string());
    scene.script("function Main:OnStart() print('started') end function Main:OnReload() level:Quit() end");
    let (outcome, picture) = scene.play_while("cp green.txt Tinted.json; echo >> main.lua");
    outcome.exits(0);
    picture.expect([0.0; 2], GREEN);
}
