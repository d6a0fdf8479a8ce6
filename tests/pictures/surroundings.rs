//! Skies, fog, the atmosphere and reflection probes.

use std::fs;

use image::{Rgb, Rgb32FImage, RgbImage};
use serde_json::{Value, json};

use crate::picture::{BLACK, BLUE, Color, GREEN, RED, WHITE, grey};
use crate::scene::{Scene, matt, turned, unlit};

fn mirror() -> Value {
    json!({"pbrMetallicRoughness": {"roughnessFactor": 0}})
}

/// A panorama with one colour above the horizon and another below.
fn write_sky(scene: &Scene, name: &str, above: Color, below: Color) {
    let pixel = |_, row| Rgb((if row < 16 { above } else { below }).map(|channel| channel as f32));
    Rgb32FImage::from_fn(64, 32, pixel).save(scene.folder().join(name)).unwrap();
}

#[test]
fn a_sky_shows_behind_and_lights_what_is_not_kept_from_it() {
    let mut scene = Scene::in_perspective();
    scene.square("Outdoors", [-1.0, 0.0, 0.0], 1.0, matt(WHITE));
    scene.square("Indoors", [1.0, 0.0, 0.0], 1.0, matt(WHITE));
    scene.attach("Indoors", json!({"type": "ENVIRONMENT_LIGHT"}));
    for name in ["sky.hdr", "sky.exr"] {
        write_sky(&scene, name, [0.0, 0.0, 2.0], [2.0, 0.0, 0.0]);
        scene.manifest["scene"]["environment"] = json!({"file": name, "intensity": 0.25});
        let picture = scene.play(0);
        picture.expect([0.0, 2.5], [0.0, 0.0, 0.5]);
        picture.expect([0.0, -2.5], [0.5, 0.0, 0.0]);
        // An upright face sees half of each.
        picture.expect([-1.0, 0.0], [0.25, 0.0, 0.25]);
        picture.expect([1.0, 0.0], BLACK);
    }
    scene.manifest["scene"]["environment"]["createSkybox"] = json!(false);
    let picture = scene.play(0);
    picture.expect([0.0, 2.5], BLACK);
    picture.expect([-1.0, 0.0], [0.25, 0.0, 0.25]);
}

#[test]
fn a_broken_or_missing_sky_warns_once_and_leaves_the_clear_colour() {
    let mut scene = Scene::in_perspective();
    scene.manifest["scene"]["clearColor"] = json!([0, 1, 0, 1]);
    scene.manifest["scene"]["environment"] = json!({"file": "sky.hdr"});
    scene.expect_one_warning("sky.hdr").expect([0.0; 2], GREEN);
    fs::write(scene.folder().join("sky.hdr"), "#?RADIANCE\n").unwrap();
    scene.expect_one_warning("sky.hdr").expect([0.0; 2], GREEN);
}

#[test]
fn each_fog_thickens_by_its_formula() {
    let mut scene = Scene::in_perspective();
    scene.square("Wall", [0.0; 3], 20.0, unlit(RED));
    for (mode, clearness) in [("LINEAR", 0.75), ("EXP", (-0.5_f64).exp()), ("EXP2", (-0.25_f64).exp())] {
        scene.manifest["scene"]["fog"] =
            json!({"mode": mode, "color": BLUE, "density": 0.05, "start": 5, "end": 25});
        scene.play(0).expect([0.0; 2], [clearness, 0.0, 1.0 - clearness]);
    }
}

#[test]
fn the_atmosphere_is_blue_at_noon_and_red_towards_a_setting_sun() {
    let mut scene = Scene::in_perspective();
    scene.manifest["scene"]["atmosphere"] = json!({});
    scene.lamp("Sun", [0.0; 3], json!({"type": "SUN"}));
    let mut sky = |pitch: f64, place| {
        let (sine, cosine) = (pitch.to_radians() / 2.0).sin_cos();
        scene.gltf["nodes"][1]["rotation"] = json!([sine, 0, 0, cosine]);
        scene.play(0).at(place)
    };
    let (noon, dusk) = (sky(-90.0, [0.0, 2.9]), sky(-179.0, [1.0, 0.3]));
    assert!(noon[2] > noon[0] + 20 && dusk[0] > dusk[2] + 20, "{noon:?} and {dusk:?}");
}

#[test]
fn a_probe_serves_its_volume_and_captures_again_on_demand() {
    let mut scene = Scene::new().in_blender_units();
    scene.square("Inside", [0.0; 3], 1.0, mirror());
    scene.square("Outside", [3.0, 0.0, 0.0], 1.0, mirror());
    let mut wall = unlit(GREEN);
    wall["doubleSided"] = json!(true);
    scene.square("Behind the camera", [0.0, 0.0, 12.0], 100.0, wall);
    scene.node("Probe", [0.0, 0.0, 1.0]);
    scene.attach("Probe", json!({"type": "REFLECTION_PROBE", "cubeSize": 32}));
    scene.script(
        r#"function Main:OnUpdate()
            self.frames = (self.frames or 0) + 1
            if self.frames == 5 then level:ByName("Behind the camera").material.color = color(0.5, 0.5, 0.5) end
            if self.frames == 10 then level:ByName("Probe"):RefreshProbe() end
        end"#,
    );
    let picture = scene.play(0);
    picture.expect([0.0; 2], GREEN);
    picture.expect([3.0, 0.0], BLACK);
    scene.play(12).expect([0.0; 2], grey(0.5));
}

#[test]
fn a_cube_comes_as_six_faces_as_a_cross_or_in_babylons_format() {
    let mut scene = Scene::in_perspective();
    // Only the fifth face, +Z, is green. It is the middle of a cross.
    let paint = |is_ahead| Rgb(if is_ahead { [0, 255, 0] } else { [255, 0, 0] });
    let cross = RgbImage::from_fn(32, 24, |x, y| paint((x / 8, y / 8) == (1, 1)));
    cross.save(scene.folder().join("cross.png")).unwrap();
    let (faces, mut images, mut places) =
        (Vec::from_iter((0..6).map(|face| format!("{face}.png"))), Vec::new(), Vec::new());
    for (face, name) in faces.iter().enumerate() {
        RgbImage::from_pixel(8, 8, paint(face == 4)).save(scene.folder().join(name)).unwrap();
        let bytes = fs::read(scene.folder().join(name)).unwrap();
        places.push(json!({"position": images.len(), "length": bytes.len()}));
        images.extend(bytes);
    }
    let header = json!({"version": 1, "width": 8, "specular": {"mipmaps": places}}).to_string();
    let magic = [0x86, 0x16, 0x87, 0x96, 0xf6, 0xd6, 0x96, 0x36];
    fs::write(scene.folder().join("sky.env"), [&magic, header.as_bytes(), &[0], &images].concat()).unwrap();

    for sky in [
        json!({"faces": faces}),
        json!({"file": "cross.png"}),
        json!({"file": "sky.env", "skyboxColor": WHITE}),
    ] {
        scene.manifest["scene"]["environment"] = sky;
        scene.play(0).expect([0.0; 2], GREEN);
    }
    scene.manifest["scene"]["environment"]["rotationY"] = json!(1.57);
    scene.play(0).expect([0.0; 2], RED);
}

#[test]
fn of_two_authored_probes_the_higher_priority_is_reflected() {
    let mut scene = Scene::new().in_blender_units();
    scene.square("Mirror", [0.0; 3], 1.0, mirror());
    for (name, color, depth, priority) in [("near.hdr", RED, 0.1, 0), ("far.hdr", BLUE, 1.0, 1)] {
        write_sky(&scene, name, color, color);
        scene.node(name, [0.0, 0.0, depth]);
        scene.attach(name, json!({"type": "REFLECTION_PROBE", "panorama": name, "priority": priority}));
    }
    scene.play(0).expect([0.0; 2], BLUE);
}

#[test]
fn a_probe_keeps_to_its_render_list_and_may_capture_by_itself() {
    let mut scene = Scene::new().in_blender_units();
    scene.square("Mirror", [0.0; 3], 1.0, mirror());
    for (name, depth, color) in [("Screen", 11.0, RED), ("Listed", 12.0, GREEN)] {
        scene.square(name, [0.0, 0.0, depth], 100.0, unlit(color))["rotation"] = turned(180.0);
        scene.row(name);
    }
    scene.node("Probe", [0.0, 0.0, 1.0]);
    scene.attach("Probe", json!({}));
    scene.script(
        r#"function Main:OnUpdate()
            if time.frame == 30 then
                level:ByName("Listed").material.color = color(0, 0, 1)
                level:ByName("Probe").position = vec3(0.1, 0, 1)
            elseif time.frame == 60 then level:Quit() end
        end"#,
    );
    for (rate, on_move, color) in [(0, false, GREEN), (10, false, BLUE), (0, true, BLUE)] {
        scene.manifest["entities"][3]["components"][0] = json!({
            "type": "REFLECTION_PROBE", "cubeSize": 16, "renderAll": false, "renderList": ["Listed"],
            "refreshRate": rate, "refreshOnMove": on_move,
        });
        scene.play_live("").expect([0.0; 2], color);
    }
}

#[test]
fn box_projection_puts_the_horizon_at_the_height_of_the_probe() {
    let mut scene = Scene::new().in_blender_units();
    write_sky(&scene, "room.hdr", BLUE, RED);
    scene.square("Mirror", [0.0; 3], 3.0, mirror());
    scene.node("Probe", [0.0; 3]);
    scene.attach("Probe", json!({"type": "REFLECTION_PROBE", "panorama": "room.hdr"}));
    // Without it, every ray would be level and meet the horizon.
    let picture = scene.play(0);
    picture.expect([0.0, 1.0], BLUE);
    picture.expect([0.0, -1.0], RED);
}

#[test]
fn the_atmosphere_hazes_a_far_black_wall_with_blue() {
    let mut scene = Scene::in_perspective();
    scene.gltf["cameras"][0]["perspective"]["zfar"] = json!(50_000);
    scene.lamp("Sun", [0.0; 3], json!({"type": "SUN"}))["rotation"] = json!([-0.6, 0, 0, 0.8]);
    scene.square("Mountain", [0.0, 0.0, -20_000.0], 5000.0, unlit(BLACK));
    scene.play(0).expect([0.0, 0.3], BLACK);
    scene.manifest["scene"]["atmosphere"] = json!({});
    let [red, _, blue] = scene.play(0).at([0.0, 0.3]);
    assert!(blue > 40 && blue > red, "{red} and {blue}");
}
