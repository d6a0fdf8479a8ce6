//! Post-processing. Each test sets an effect beside the same scene without it.

use std::fs;

use image::{Rgb, RgbImage};
use serde_json::{Value, json};

use crate::picture::{BLACK, Color, Picture, WHITE, from_srgb, grey};
use crate::scene::{Scene, glowing, matt, merged, turned, unlit};

/// The picture with these effects and no others.
fn with(scene: &mut Scene, effects: Value) -> Picture {
    scene.manifest["scene"]["postProcessing"] = merged(json!({"toneMapping": false, "fxaa": false}), effects);
    scene.play(0)
}

fn filled(light: Color) -> Scene {
    let mut scene = Scene::new().in_blender_units();
    scene.square("Wall", [0.0; 3], 20.0, glowing(light));
    scene
}

fn lit_square(light: Color) -> Scene {
    let mut scene = Scene::new().in_blender_units();
    scene.square("Square", [0.0; 3], 2.0, glowing(light));
    scene
}

/// How many pixels are neither black nor white.
fn greys(picture: &Picture) -> usize {
    picture.0.pixels().filter(|pixel| (20..235).contains(&pixel.0[1])).count()
}

#[test]
fn light_over_one_is_kept_for_the_exposure_and_the_tone_maps() {
    let mut scene = filled(grey(4.0));
    with(&mut scene, json!({"exposure": 0.125})).expect([0.0; 2], grey(0.5));
    // Babylon.js's curve, and then that of Khronos's specification.
    let mut mapped =
        |curve| with(&mut scene, json!({"exposure": 0.25, "toneMapping": true, "toneMappingType": curve}));
    mapped("STANDARD").expect([0.0; 2], grey(1.0 - (-1.590_579_f64).exp2()));
    mapped("KHR_PBR_NEUTRAL").expect([0.0; 2], grey(1.0 - 0.24 * 0.24 / 0.44));
    // The fit to ACES that Babylon.js uses.
    mapped("ACES").expect([0.0; 2], grey((1.024_578_6 - 0.000_090_5) / (0.983_729 + 0.432_951 + 0.238_081)));
    // What Blender's AgX shows for a light of 1.
    mapped("AGX").expect([0.0; 2], grey(from_srgb(197)));
}

#[test]
fn bloom_and_glow_spread_past_an_edge() {
    let mut scene = lit_square(grey(8.0));
    with(&mut scene, json!({})).expect([1.2, 0.0], BLACK);
    for effect in ["bloom", "glow"] {
        let beside = with(&mut scene, json!({effect: {}})).at([1.2, 0.0]);
        assert!(beside[0] > 40, "{effect}: {beside:?}");
    }
    with(&mut scene, json!({"bloom": {"threshold": 9}})).expect([1.2, 0.0], BLACK);
}

#[test]
fn a_colour_table_swaps_channels_and_a_broken_one_warns_once() {
    let mut scene = filled([1.0, 0.2, 0.0]);
    let rows = (0..8).map(|corner| format!("{} {} {}\n", corner >> 2, (corner >> 1) & 1, corner & 1));
    let file = scene.folder().join("swap.cube");
    fs::write(&file, format!("LUT_3D_SIZE 2\n{}", rows.collect::<String>())).unwrap();
    // In this format blue changes fastest.
    let rows = (0..8).map(|corner| {
        [corner & 1, (corner >> 1) & 1, corner >> 2].map(|bit| (bit * 1023).to_string()).join(" ")
    });
    fs::write(scene.folder().join("swap.3dl"), format!("0 1023\n{}", Vec::from_iter(rows).join("\n")))
        .unwrap();
    let strip = RgbImage::from_fn(4, 2, |x, y| Rgb([x / 2, y, x % 2].map(|bit| bit as u8 * 255)));
    strip.save(scene.folder().join("swap.png")).unwrap();
    for name in ["swap.3dl", "swap.png", "swap.cube"] {
        with(&mut scene, json!({"colorGrading": {"file": name}})).expect([0.0; 2], [0.0, 0.2, 1.0]);
    }

    let flat = fs::read_to_string(&file).unwrap() + "DOMAIN_MIN 1 1 1\n";
    for broken in ["LUT_3D_SIZE 2\n0 0\n", &flat] {
        fs::write(&file, broken).unwrap();
        scene.expect_one_warning("swap.cube").expect([0.0; 2], [1.0, 0.2, 0.0]);
    }
}

#[test]
fn vignette_grain_contrast_and_curves_change_a_flat_picture() {
    let mut scene = filled(grey(0.2));
    let vignette = with(&mut scene, json!({"vignette": {}}));
    vignette.expect([0.0; 2], grey(0.2));
    assert!(vignette.at([3.9, 2.9])[0] < 100);
    let grain = with(&mut scene, json!({"grain": {}}));
    assert!(grain.0.pixels().any(|it| it.0[0] > 132) && grain.0.pixels().any(|it| it.0[0] < 116));

    let mut scene = filled([1.0, 0.0, 0.0]);
    with(&mut scene, json!({"contrast": 0})).expect([0.0; 2], grey(from_srgb(128)));
    let [red, green, blue] =
        with(&mut scene, json!({"colorCurves": {"globalSaturation": -100}})).at([0.0; 2]);
    assert!(red > 20 && red == green && green == blue);
}

#[test]
fn aberration_parts_colours_and_sharpening_overshoots_at_an_edge() {
    let mut scene = lit_square(grey(0.2));
    let parted = with(&mut scene, json!({"chromaticAberration": {"directionX": 1}}));
    parted.expect([1.2, 0.0], [0.2, 0.0, 0.0]);
    parted.expect([-1.2, 0.0], [0.0, 0.0, 0.2]);
    let sharp = with(&mut scene, json!({"sharpen": {}}));
    sharp.expect([0.0; 2], grey(0.2));
    assert!(sharp.at([0.98, 0.0])[0] > 140);
}

#[test]
fn both_kinds_of_anti_aliasing_soften_a_slanted_edge() {
    let mut scene = Scene::new();
    scene.square("Square", [0.0; 3], 3.0, unlit(WHITE))["rotation"] = json!([0, 0, 0.1, 0.995]);
    assert_eq!(greys(&with(&mut scene, json!({}))), 0);
    assert!(greys(&with(&mut scene, json!({"fxaa": true}))) > 50);
    assert!(greys(&with(&mut scene, json!({"msaaSamples": 4}))) > 50);
}

#[test]
fn depth_of_field_blurs_only_what_is_out_of_focus() {
    let mut scene = Scene::in_perspective();
    scene.square("Square", [0.0; 3], 2.0, unlit(WHITE));
    let mut focused = |distance: u32| {
        greys(&with(&mut scene, json!({"depthOfField": {"focusDistance": distance, "focalLength": 200}})))
    };
    assert_eq!(focused(10_000), 0);
    assert!(focused(2000) > 200);
}

#[test]
fn ambient_occlusion_darkens_ambient_light_in_a_crease_and_spares_lamps() {
    let mut scene = Scene::in_perspective();
    scene.set_ambient([0.5, 0.0, 0.0]);
    scene.lamp("Sun", [0.0; 3], json!({"type": "SUN", "energy": 2, "color": [0, 1, 0]}));
    scene.square("Left", [0.0; 3], 20.0, matt(WHITE))["rotation"] = turned(45.0);
    scene.square("Right", [0.0; 3], 20.0, matt(WHITE))["rotation"] = turned(-45.0);
    let [open, occluded] = [false, true].map(|is_on| with(&mut scene, json!({"ssao": is_on})).at([0.1, 0.0]));
    assert!(occluded[0] + 8 < open[0] && occluded[1] == open[1], "{occluded:?} and {open:?}");
}

#[test]
fn a_mirror_reflects_what_is_on_screen() {
    let mut scene = Scene::in_perspective().in_blender_units();
    let mirror = json!({"pbrMetallicRoughness": {"roughnessFactor": 0}});
    scene.square("Mirror", [-1.0, 0.0, 0.0], 40.0, mirror)["rotation"] = turned(90.0);
    scene.square("Sign", [0.0, 0.0, 0.0], 2.0, unlit([0.0, 1.0, 0.0]));
    with(&mut scene, json!({})).expect([-1.8, 0.0], BLACK);
    let reflected = with(&mut scene, json!({"reflections": {}})).at([-1.8, 0.0]);
    assert!(reflected[1] > 150 && reflected[0] < 20, "{reflected:?}");
}
