//! Detail maps, by Babylon's formulas. Red is shade, alpha and green are slopes, and blue is roughness.

use std::f64::consts::PI;

use glam::{DQuat, DVec3};
use serde_json::{Value, json};

use crate::picture::{WHITE, grey};
use crate::scene::{REPEAT, Scene, matt, merged, push, turned};

/// A square at `x`, whose material has a detail map of one row of pixels.
fn detailed(scene: &mut Scene, x: f64, material: Value, pixels: &[[u8; 4]], settings: Value) {
    let (name, file) = (format!("At {x}"), format!("{x}.png"));
    scene.image(&file, pixels.len() as u32, pixels);
    push(&mut scene.manifest["detailMaps"], merged(json!({"name": name, "file": file}), settings));
    scene.square(&name, [x, 0.0, 0.0], 1.6, merged(material, json!({"name": name})));
}

#[test]
fn red_shades_the_colour_by_its_level_tiling_and_uv_set() {
    let mut scene = Scene::new();
    scene.set_ambient(WHITE);
    let halves = [[[51, 128, 128, 128]; 8], [[204, 128, 128, 128]; 8]].concat();
    let cases =
        [json!({}), json!({"diffuseBlendLevel": 0.5}), json!({"coordinatesIndex": 1}), json!({"uvScale": 2})];
    for (x, settings) in [-3.0, -1.0, 1.0, 3.0].into_iter().zip(cases) {
        detailed(&mut scene, x, matt(grey(0.3)), &halves, settings);
    }
    let picture = scene.play_cleanly(0);
    let reds = [
        (-3.4, 0.2),
        (-2.6, 0.8),
        (-1.4, 0.35),
        (-0.6, 0.65),
        (0.6, 0.8),
        (2.4, 0.2),
        (2.8, 0.8),
        (3.2, 0.2),
    ];
    for (x, red) in reds {
        picture.expect([x, 0.0], grey(0.3 * (2.0 * red) * (2.0 * red)));
    }
}

#[test]
fn slopes_join_a_normal_map_by_either_method() {
    let mut scene = Scene::new();
    let sun = DVec3::new(0.48, -0.6, 0.64);
    scene.lamp("Sun", [0.0; 3], json!({"type": "SUN", "energy": PI / 2.0}))["rotation"] =
        json!(DQuat::from_rotation_arc(DVec3::Z, sun));
    let normals = json!({"index": scene.texture(1, &[[204, 128, 230, 255]], REPEAT)});
    let bumpy = merged(matt(WHITE), json!({"normalTexture": normals}));
    let (own, slope) = (DVec3::new(0.6, 0.0, 0.8), DVec3::new(0.6, 0.6, 0.28_f64.sqrt()));
    let whiteout = |slope: DVec3| (own + slope).with_z(own.z * slope.z);
    let reoriented = DQuat::from_rotation_arc(DVec3::Z, own) * slope;
    let cases = [
        (-3.0, matt(WHITE), 128, json!({}), own),
        (-1.0, bumpy.clone(), 204, json!({}), whiteout(slope)),
        (1.0, bumpy.clone(), 204, json!({"bumpLevel": 0.5}), whiteout(slope * DVec3::new(0.5, 0.5, 1.0))),
        (3.0, bumpy, 204, json!({"normalBlendMethod": "RNM"}), reoriented),
    ];
    for (x, material, green, settings, _) in cases.clone() {
        detailed(
            &mut scene,
            x,
            material,
            &[[128, green, 128, 204]],
            merged(settings, json!({"diffuseBlendLevel": 0})),
        );
    }
    let picture = scene.play_cleanly(0);
    for (x, .., normal) in cases {
        picture.expect([x, 0.0], grey(0.5 * normal.normalize().dot(sun)));
    }
}

#[test]
fn blue_makes_a_surface_rougher_or_smoother() {
    let mut scene = Scene::new();
    scene.lamp("Sun", [0.0; 3], json!({"type": "SUN", "energy": 1}))["rotation"] = turned(10.0);
    let metal = |roughness: f64| json!({"pbrMetallicRoughness": {"baseColorFactor": [0.2, 0.2, 0.2, 1], "roughnessFactor": roughness}});
    let cases = [(-3.0, 102, 1.0, 0.4), (-1.0, 204, 1.0, 0.8), (1.0, 204, 0.5, 0.65), (3.0, 204, 0.0, 0.5)];
    for (x, blue, level, roughness) in cases {
        let settings = json!({"roughnessBlendLevel": level, "bumpLevel": 0, "diffuseBlendLevel": 0});
        detailed(&mut scene, x, metal(0.5), &[[128, 128, blue, 128]], settings);
        scene.square("Plain", [x, 2.0, 0.0], 1.0, metal(roughness));
    }
    let picture = scene.play_cleanly(0);
    let [seen, expected] = [0.0, 2.0].map(|y| cases.map(|(x, ..)| picture.at([x, y])[0]));
    assert!(seen.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 2), "{seen:?}, and not {expected:?}");
    assert!(expected[0] > expected[1] + 50, "{expected:?}");
}
