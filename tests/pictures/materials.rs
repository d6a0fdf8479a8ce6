//! Colours, textures, alpha and sides.

use std::f64::consts::PI;
use std::fs;

use serde_json::{Value, json};

use crate::picture::{BLACK, BLUE, Color, GREEN, RED, WHITE, from_srgb, grey};
use crate::scene::{CLAMP, HALF_GREY_COLORS, MIRROR, QUARTERS, REPEAT, Scene, matt, turned, unlit};

fn textured(color: Color, texture: Value) -> Value {
    let mut material = unlit(color);
    material["pbrMetallicRoughness"]["baseColorTexture"] = texture;
    material
}

fn with_alpha(mut material: Value, mode: &str, alpha: f64) -> Value {
    material["alphaMode"] = json!(mode);
    material["pbrMetallicRoughness"]["baseColorFactor"][3] = json!(alpha);
    material
}

#[test]
fn a_texture_stands_upright_and_multiplies_the_other_colours() {
    let mut scene = Scene::new();
    let quarters = scene.texture(2, &QUARTERS, REPEAT);
    scene.square("Plain", [-2.5, 0.0, 0.0], 2.0, textured(WHITE, json!({"index": quarters})));
    scene.square("Second set", [0.0; 3], 2.0, textured(WHITE, json!({"index": quarters, "texCoord": 1})));
    scene.square("Tinted", [2.5, 0.0, 0.0], 2.0, textured([1.0, 0.5, 0.25], json!({"index": quarters})));
    scene.gltf["meshes"][2]["primitives"][0]["attributes"]["COLOR_0"] = json!(HALF_GREY_COLORS);

    let picture = scene.play(0);
    picture.expect([-3.0, 0.5], RED);
    picture.expect([-2.0, 0.5], GREEN);
    picture.expect([-3.0, -0.5], BLUE);
    picture.expect([-2.0, -0.5], grey(from_srgb(128)));
    picture.expect([0.5, -0.5], RED);
    picture.expect([3.0, -0.5], [1.0, 0.5, 0.25].map(|factor| factor * 0.5 * from_srgb(128)));
}

#[test]
fn a_shifted_texture_wraps_as_its_sampler_says() {
    let mut scene = Scene::new();
    let cases = [(-2.5, REPEAT, [RED, GREEN]), (0.0, CLAMP, [GREEN, GREEN]), (2.5, MIRROR, [GREEN, RED])];
    for (x, wrap, _) in cases {
        let shift = json!({"KHR_texture_transform": {"offset": [1, 0]}});
        let texture = json!({"index": scene.texture(2, &QUARTERS, wrap), "extensions": shift});
        scene.square("Square", [x, 0.0, 0.0], 2.0, textured(WHITE, texture));
    }
    let picture = scene.play(0);
    for (x, _, [left, right]) in cases {
        picture.expect([x - 0.5, 0.5], left);
        picture.expect([x + 0.5, 0.5], right);
    }
}

#[test]
fn ambient_light_reaches_metal_and_is_dimmed_by_occlusion() {
    let mut scene = Scene::new();
    scene.set_ambient([0.5, 0.25, 1.0]);
    let half = json!({"index": scene.texture(1, &[[128; 4]], REPEAT)});
    let [plain, mut metal, mut occluded, mut glowing] = [0.4, 0.4, 0.4, 0.0].map(|value| matt(grey(value)));
    metal["pbrMetallicRoughness"]["metallicFactor"] = json!(1);
    occluded["occlusionTexture"] = half.clone();
    glowing["emissiveTexture"] = half;
    glowing["emissiveFactor"] = json!([1, 0.5, 0]);
    glowing["extensions"] = json!({"KHR_materials_emissive_strength": {"emissiveStrength": 3}});
    for (x, material) in [(-3.0, plain), (-1.0, metal), (1.0, occluded), (3.0, glowing)] {
        scene.square("Square", [x, 0.0, 0.0], 1.0, material);
    }

    let picture = scene.play(0);
    picture.expect([-3.0, 0.0], [0.2, 0.1, 0.4]);
    picture.expect([-1.0, 0.0], [0.2, 0.1, 0.4]);
    picture.expect([1.0, 0.0], [0.2, 0.1, 0.4].map(|light| light * 128.0 / 255.0));
    picture.expect([3.0, 0.0], [3.0, 1.5, 0.0].map(|factor| factor * from_srgb(128)));
}

#[test]
fn a_normal_map_tilts_a_face_right_with_red_and_up_with_green() {
    let mut scene = Scene::new();
    // The sun stands along (0.6, 0.48, 0.64).
    let rotation = glam::DQuat::from_rotation_arc(glam::DVec3::Z, glam::DVec3::new(0.6, 0.48, 0.64));
    scene.lamp("Sun", [0.0; 3], json!({"type": "SUN", "energy": PI / 2.0}))["rotation"] = json!(rotation);
    let cases =
        [(-2.5, [204, 128, 230, 255], 1), (0.0, [128, 204, 230, 255], 1), (2.5, [204, 128, 230, 255], -1)];
    for (x, pixel, mirror) in cases {
        let mut material = matt(WHITE);
        material["normalTexture"] = json!({"index": scene.texture(1, &[pixel], REPEAT)});
        scene.square("Square", [x, 0.0, 0.0], 2.0, material)["scale"] = json!([mirror, 1, 1]);
    }

    let picture = scene.play(0);
    picture.expect([-2.5, 0.0], grey(0.5 * (0.8 * 0.64 + 0.6 * 0.6)));
    picture.expect([0.0, 0.0], grey(0.5 * (0.8 * 0.64 + 0.6 * 0.48)));
    picture.expect([2.5, 0.0], grey(0.5 * (0.8 * 0.64 - 0.6 * 0.6)));
}

#[test]
fn alpha_cuts_or_blends_as_the_mode_says() {
    let mut scene = Scene::new();
    for (x, alpha) in [(-3.0, 0.7), (-1.0, 0.9)] {
        let mut material = with_alpha(unlit(RED), "MASK", alpha);
        material["alphaCutoff"] = json!(0.8);
        scene.square("Masked", [x, 2.0, 0.0], 1.0, material);
    }
    scene.square("Opaque", [1.0, 2.0, 0.0], 1.0, with_alpha(unlit(RED), "OPAQUE", 0.1));
    scene.square("Near", [0.0, -1.0, 2.0], 1.0, with_alpha(unlit(RED), "BLEND", 0.5));
    scene.square("Far", [0.0, -1.0, 1.0], 2.0, with_alpha(unlit(GREEN), "BLEND", 0.5));
    scene.square("Wall", [0.0, -1.0, 0.0], 3.0, unlit(BLUE));
    scene.square("Behind", [0.0, -1.0, -1.0], 3.0, with_alpha(unlit(WHITE), "BLEND", 0.5));

    let picture = scene.play(0);
    picture.expect([-3.0, 2.0], BLACK);
    picture.expect([-1.0, 2.0], RED);
    picture.expect([1.0, 2.0], RED);
    picture.expect([0.75, -1.0], [0.0, 0.5, 0.5]);
    picture.expect([0.0, -1.0], [0.5, 0.25, 0.25]);
}

#[test]
fn mirrored_faces_keep_their_side_and_double_sided_ones_are_lit_on_both() {
    let mut scene = Scene::new();
    scene.lamp("Sun", [0.0; 3], json!({"type": "SUN", "energy": PI / 2.0}));
    let cases = [(-3.0, 0.0, 1.0), (-1.0, 0.0, -1.0), (1.0, 180.0, 1.0), (3.0, 180.0, -1.0)];
    for (y, is_double_sided) in [(1.0, false), (-1.0, true)] {
        let mut material = matt(WHITE);
        material["doubleSided"] = json!(is_double_sided);
        let mesh = scene.mesh(material);
        for (x, degrees, mirror) in cases {
            let node = scene.node("Square", [x, y, 0.0]);
            node["mesh"] = json!(mesh);
            node["rotation"] = turned(degrees);
            node["scale"] = json!([0.5 * mirror, 0.5, 0.5]);
        }
    }

    let picture = scene.play(0);
    for (x, degrees, _) in cases {
        picture.expect([x, 1.0], if degrees == 0.0 { grey(0.5) } else { BLACK });
        picture.expect([x, -1.0], grey(0.5));
    }
}

#[test]
fn a_broken_image_warns_once_and_leaves_the_plain_colour() {
    let mut scene = Scene::new();
    let texture = json!({"index": scene.texture(2, &QUARTERS, REPEAT)});
    fs::write(scene.folder().join("0.png"), b"\x89PNG\r\n\x1a\nand no more").unwrap();
    let mut material = textured(GREEN, texture.clone());
    material["normalTexture"] = texture;
    scene.square("Square", [0.0; 3], 2.0, material);
    scene.script("function Main:OnUpdate() if time.frame == 1 then level:Restart() end end");

    scene.run(3, "160x120").exits(0).says(&["bad-image", "0.png"]).reports(1);
    scene.screenshot().expect([-0.5, 0.5], GREEN);
}

#[test]
fn an_image_that_is_too_wide_for_the_device_is_scaled_down() {
    let mut scene = Scene::new();
    let wide = scene.texture(20_000, &vec![[0, 255, 0, 255]; 20_000], CLAMP);
    let mut material = unlit(WHITE);
    material["pbrMetallicRoughness"]["baseColorTexture"] = json!({"index": wide});
    scene.square("Banner", [0.0; 3], 2.0, material);
    scene.play(0).expect([0.0; 2], [0.0, 1.0, 0.0]);
}
