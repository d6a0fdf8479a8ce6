//! Seas and lakes.

use serde_json::{Value, json};

use crate::picture::{BLACK, BLUE, Color, GREEN, RED, WHITE, from_srgb};
use crate::playing::draw_calls;
use crate::scene::{Scene, lying, merged, unlit};

/// Calm, with no ripples or foam, in an even white light.
fn add_water(scene: &mut Scene, at: [f64; 3], fields: Value) {
    let plain = json!({"type": "WATER", "waveHeight": 0, "ripples": 0, "shoreFoam": 0, "crestFoam": 0});
    scene.set_ambient(WHITE);
    scene.holder("Water", at, merged(plain, fields));
}

/// An orthographic view down onto the origin, with −Z at the top.
fn from_above(fields: Value) -> Scene {
    let mut scene = Scene::without_camera().in_blender_units().without_smoothing();
    let lens = json!({"xmag": 3, "ymag": 3, "znear": 0.1, "zfar": 100});
    scene.camera(json!({"type": "orthographic", "orthographic": lens}), [0.0, 10.0, 0.0])["rotation"] =
        lying();
    add_water(&mut scene, [0.0; 3], fields);
    scene
}

/// The usual view in perspective, with the water this far below the camera.
fn from_the_side(below: f64, fields: Value) -> Scene {
    let mut scene = Scene::in_perspective().in_blender_units().without_smoothing();
    add_water(&mut scene, [0.0, -below, 0.0], fields);
    scene
}

fn opaque(color: Color) -> Value {
    json!({"color": color, "clarity": 0.001})
}

/// Seen square on, water lets 98% through.
fn through(color: Color) -> Color {
    color.map(|channel| 0.98 * channel)
}

#[test]
fn the_drawn_height_is_get_height_to_a_centimetre_here_and_far_away() {
    for far in [0.0, 1e6] {
        let waves = json!({"waveHeight": 1.5, "waveLength": 9, "steepness": 1});
        let mut scene = from_above(merged(opaque(BLACK), waves));
        // Each plate lies under the middle of one pixel: the red ones 1 cm above the surface, the green 1 cm below.
        let places = Vec::from_iter((0..48).map(|at| [f64::from(at % 8) - 3.475, f64::from(at / 8) - 2.475]));
        let mut script = String::new();
        for (index, [x, z]) in places.iter().enumerate() {
            let (color, lift) = if index % 2 == index / 8 % 2 { (RED, 0.01) } else { (GREEN, -0.01) };
            scene.square(&format!("P{index}"), [*x, 0.0, *z], 0.04, unlit(color))["rotation"] = lying();
            script += &format!(
                "it = level:ByName('P{index}') it:Translate(vec3(0, level.water:GetHeight({}, {}) + {lift}, 0))\n",
                far + x,
                far + z
            );
        }
        // A node's place has only 32 bits, so a script moves the plates and the camera away.
        scene.script(&format!(
            "function Main:OnLateUpdate() if time.frame < 30 then return end local it\n{script}
            for at = 0, 48 do (level:ByName(`P{{at}}`) or level:ByName('Camera')):Translate(vec3({far}, 0, {far})) end end"
        ));
        let picture = scene.play_cleanly(30);
        assert_eq!([RED, GREEN].map(|color| picture.places(color).len()), [24, 0], "at {far}");
    }
}

#[test]
fn a_lake_has_its_size_and_hides_its_bed_by_depth() {
    let mut scene =
        from_above(json!({"shape": "LAKE", "width": 6, "length": 4, "color": BLUE, "clarity": 2}));
    for (x, depth) in [(-2.0, 0.1), (0.0, 1.0)] {
        scene.square(&format!("At{depth}"), [x, -depth, 0.0], 1.0, unlit(WHITE))["rotation"] = lying();
    }
    let picture = scene.play_cleanly(1);
    picture.expect_extent(through(BLUE), [-3.0, -2.0, 3.0, 2.0]);
    let [shallow, deep] = [-2.0, 0.0].map(|x| picture.at([x, 0.0]));
    assert!(shallow[0] > 150 && deep[0] < 30 && deep[1] > 50 && deep[1] < shallow[1], "{shallow:?} {deep:?}");
}

#[test]
fn ripples_bend_what_lies_below_and_foam_gathers_at_shores_and_crests() {
    let bed = |fields| {
        let mut scene = from_above(merged(json!({"color": BLACK, "clarity": 1000}), fields));
        scene.square("Bed", [0.0, -1.0, 0.0], 3.0, unlit(RED))["rotation"] = lying();
        scene.play_cleanly(1)
    };
    let straight = bed(json!({"ripples": 1, "refraction": 0}));
    assert!(bed(json!({"ripples": 1, "refraction": 1})).differences(&straight).len() > 100);
    let foam = |fields| bed(fields).0.pixels().filter(|pixel| pixel[1] > 150).count();
    let rough = json!({"waveHeight": 0.5, "waveLength": 4});
    assert_eq!([foam(json!({"shoreFoam": 0.9})), foam(rough.clone())], [0, 0]);
    assert!((2000..=3600).contains(&foam(json!({"shoreFoam": 10}))));
    assert!((200..10_000).contains(&foam(merged(rough, json!({"crestFoam": 0.8})))));
}

#[test]
fn ripples_drift_at_their_speed() {
    let moves = |speed: f64| {
        let fields =
            json!({"color": BLACK, "clarity": 1000, "ripples": 1, "refraction": 1, "rippleSpeed": speed});
        let [early, late] = [1, 20].map(|frames| {
            let mut scene = from_above(fields.clone());
            scene.square("Bed", [0.0, -1.0, 0.0], 3.0, unlit(RED))["rotation"] = lying();
            scene.play_cleanly(frames)
        });
        !early.differences(&late).is_empty()
    };
    assert_eq!([moves(0.0), moves(2.0)], [false, true]);
}

#[test]
fn a_sea_reaches_the_horizon_and_reflects_by_fresnels_law() {
    let scene = |reflection| {
        let mut scene = from_the_side(1.0, merged(opaque(BLUE), json!({"reflection": reflection})));
        scene.square("Sign", [1.0, 0.0, 0.0], 1.0, unlit(RED));
        scene.play_cleanly(1)
    };
    let (planar, sky) = (scene("PLANAR"), scene("SKY"));
    planar.expect([-2.0, 0.1], BLACK);
    assert!(planar.at([-2.0, -0.07])[2] > 20, "the far plane cuts the sea off");
    // The sign's image is 2 m below it. Water reflects 0.36 at 11° above its surface.
    let red = from_srgb(planar.at([1.0, -2.0])[0]);
    assert!((red - 0.36).abs() < 0.04, "{red}");
    assert_eq!([planar.at([-1.0, -2.0])[0], planar.at([1.0, -2.7])[0], sky.at([1.0, -2.0])[0]], [0; 3]);
}

#[test]
fn fog_covers_it_and_under_it_things_fade_with_distance() {
    let mut foggy = from_the_side(1.0, opaque(BLUE));
    foggy.manifest["scene"]["fog"] = json!({"mode": "LINEAR", "start": 0, "end": 5, "color": GREEN});
    foggy.play_cleanly(1).expect([0.0, -1.0], GREEN);

    let mut scene = from_the_side(-3.0, json!({"color": [0, 0, 0.3], "shallowColor": WHITE, "clarity": 8}));
    scene.square("Near", [-0.2, 0.0, 9.0], 0.2, unlit(RED));
    scene.square("Far", [8.0, 0.0, -30.0], 4.0, unlit(RED));
    let picture = scene.play_cleanly(1);
    let [near, far] = [-2.0, 2.0].map(|x| picture.at([x, 0.0]));
    assert!(near[0] > 200 && far[0] < 50 && far[2] > 140, "{near:?} {far:?}");
}

#[test]
fn water_that_is_out_of_view_costs_no_pass() {
    let cost = |scene: Scene| {
        let outcome = scene.run_with(1, "160x120", &["--stats"]).exits(0);
        ["water", "reflected in water"].map(|pass| draw_calls(&outcome, pass))
    };
    let with_sign = |mut scene: Scene| {
        scene.square("Sign", [0.0; 3], 1.0, unlit(RED));
        scene
    };
    let mut behind = with_sign(Scene::in_perspective().in_blender_units());
    add_water(&mut behind, [0.0, -1.0, 30.0], json!({"shape": "LAKE"}));
    let mut skyward = with_sign(from_the_side(1.0, json!({})));
    skyward.gltf["nodes"][0]["rotation"] = json!([0.5, 0, 0, 0.75_f64.sqrt()]);
    let seen = [json!({}), json!({"reflection": "SKY"})].map(|it| cost(with_sign(from_the_side(1.0, it))));
    assert_eq!([seen[0], seen[1], cost(behind), cost(skyward)], [[1.0, 1.0], [1.0, 0.0], [0.0; 2], [0.0; 2]]);
}
