//! Lamps and their shadows.

use std::f64::consts::PI;

use serde_json::{Value, json};

use crate::picture::{BLACK, WHITE, grey};
use crate::scene::{CLAMP, Scene, lying, matt, turned};

/// A white wall through the origin that fills the picture.
fn wall() -> Scene {
    let mut scene = Scene::new();
    scene.square("Wall", [0.0; 3], 20.0, matt(WHITE));
    scene
}

/// What the wall shows at `aside` metres from the foot of a lamp that is `height` metres from it.
fn falloff(intensity: f64, height: f64, aside: f64) -> f64 {
    let distance = height.hypot(aside);
    intensity / PI / distance.powi(2) * (height / distance)
}

fn casting(kind: &str, energy: f64) -> Value {
    json!({"type": kind, "energy": energy, "castShadows": true})
}

#[test]
fn a_sun_lights_a_face_by_the_cosine_of_its_angle() {
    let mut scene = Scene::new();
    scene.set_ambient([0.0, 0.0, 0.1]);
    scene.lamp("Sun", [0.0; 3], json!({"type": "SUN", "energy": 2, "color": [1, 0.5, 0]}));
    scene.square("Facing", [-2.0, 0.0, 0.0], 2.0, matt(WHITE));
    scene.square("Slanted", [2.0, 0.0, 0.0], 2.0, matt(WHITE))["rotation"] = turned(60.0);

    let picture = scene.play(0);
    picture.expect([-2.0, 0.0], [2.0 / PI, 1.0 / PI, 0.1]);
    picture.expect([2.0, 0.0], [1.0 / PI, 0.5 / PI, 0.1]);
}

#[test]
fn a_point_lamp_fades_with_the_square_of_distance_and_a_spot_ends_at_its_cone() {
    let mut scene = wall();
    scene.lamp("Point", [-2.0, 0.0, 2.0], json!({"type": "POINT", "energy": 8, "color": [1, 0, 0]}));
    let spot = json!({"type": "SPOT", "energy": 8, "color": [0, 1, 0], "spotSize": PI / 2.0, "spotBlend": 0});
    scene.lamp("Spot", [2.0, 0.0, 2.0], spot);
    scene.lamp(
        "Short",
        [0.0, 0.0, 2.0],
        json!({"type": "POINT", "energy": 8, "color": [0, 0, 1], "range": 1.9}),
    );

    let picture = scene.play(0);
    picture.expect([-2.0, 0.0], [falloff(8.0, 2.0, 0.0), 0.0, 0.0]);
    picture.expect([-0.2, 0.0], [falloff(8.0, 2.0, 1.8), 0.0, 0.0]);
    picture.expect([0.2, 0.0], [falloff(8.0, 2.0, 2.2), falloff(8.0, 2.0, 1.8), 0.0]);
    picture.expect([2.0, 0.0], [falloff(8.0, 2.0, 4.0), falloff(8.0, 2.0, 0.0), 0.0]);
}

#[test]
fn a_sun_casts_a_crisp_shadow_of_what_casts() {
    let mut scene = wall();
    scene.set_ambient(grey(0.1));
    // At 45°, a shadow lies as far to the left as its caster is from the wall.
    scene.lamp("Sun", [0.0; 3], casting("SUN", 2.0))["rotation"] = turned(45.0);
    scene.square("Caster", [2.0, 2.0, 2.0], 1.0, matt(WHITE));
    scene.square("Out of view", [28.0, 2.0, 30.0], 1.0, matt(WHITE));
    scene.square("Ghost", [2.0, 0.0, 2.0], 1.0, matt(WHITE))["extras"] = json!({"bjs_cast_shadows": false});
    let mut cut_out = matt(WHITE);
    cut_out["alphaMode"] = json!("MASK");
    let left_half = scene.texture(2, &[[255; 4], [255, 255, 255, 0]], CLAMP);
    cut_out["pbrMetallicRoughness"]["baseColorTexture"] = json!({"index": left_half});
    scene.square("Cut out", [2.0, -2.0, 2.0], 1.0, cut_out);

    let picture = scene.play(0);
    for place in [[-0.42, 2.0], [0.42, 2.0], [-2.0, 2.0], [-0.25, -2.0]] {
        picture.expect(place, grey(0.1));
    }
    for place in [[-0.58, 2.0], [0.58, 2.0], [2.0, 2.0], [0.0, 0.0], [0.25, -2.0]] {
        picture.expect(place, grey(0.1 + 2.0 / PI * 0.5_f64.sqrt()));
    }
}

#[test]
fn the_sun_shadows_ground_both_near_and_far() {
    let mut scene = Scene::without_camera();
    scene.set_ambient(grey(0.1));
    // From 1 m up, ground at a distance `d` shows 3 / d "metres" below the picture's middle.
    let lens = json!({"type": "perspective", "perspective": {"yfov": PI / 2.0, "znear": 0.1, "zfar": 1000}});
    scene.camera(lens, [0.0, 1.0, 0.0]);
    scene.lamp("Sun", [0.0; 3], casting("SUN", 2.0))["rotation"] = lying();
    // With no gloss, which would take light from far ground that is seen edge on.
    let mut ground = matt(WHITE);
    ground["extensions"] = json!({"KHR_materials_specular": {"specularFactor": 0}});
    scene.square("Ground", [0.0; 3], 1000.0, ground)["rotation"] = lying();
    for (depth, side) in [(1.5, 0.5), (5.0, 3.0), (20.0, 16.0)] {
        scene.square("Roof", [0.0, 50.0, -depth], side, matt(WHITE))["rotation"] = lying();
    }

    let picture = scene.play(0);
    for depth in [1.5, 5.0, 20.0] {
        picture.expect([0.0, -3.0 / depth], grey(0.1));
        picture.expect([2.0, -3.0 / depth], grey(0.1 + 2.0 / PI));
    }
}

#[test]
fn a_lamp_casts_shadows_only_when_it_is_told_to() {
    let mut scene = wall();
    let mut spot = casting("SPOT", 20.0);
    spot["spotSize"] = json!(2.0);
    spot["spotBlend"] = json!(0);
    let plain = json!({"type": "POINT", "energy": 20});
    for (channel, mut light) in [casting("POINT", 20.0), spot, plain].into_iter().enumerate() {
        light["color"] = json!([0, 1, 2].map(|index| u8::from(index == channel)));
        scene.lamp(&format!("Lamp {channel}"), [0.0, 0.0, 3.0], light);
    }
    // Halfway to the wall, so their shadows are twice as far out. Two cross the edge of a cube's face.
    let places = [[1.5, 0.0], [-1.5, 0.0], [0.0, 1.0], [0.0, -1.0]];
    for [x, y] in places {
        scene.square("Caster", [x, y, 1.5], 0.5, matt(BLACK));
    }

    let picture = scene.play(0);
    for [x, y] in [[2.7, 0.0], [3.0, 0.0], [3.3, 0.0], [-3.3, 0.0], [0.0, 2.0], [0.0, -2.0]] {
        picture.expect([x, y], [0.0, 0.0, falloff(20.0, 3.0, f64::hypot(x, y))]);
    }
    for [x, y] in [[0.0, 0.0], [3.0, 1.0], [-3.7, 0.0], [1.0, 2.0]] {
        picture.expect([x, y], grey(falloff(20.0, 3.0, f64::hypot(x, y))));
    }
}

#[test]
fn hundreds_of_lamps_all_give_light() {
    let mut scene = wall();
    for index in 0..240 {
        scene.lamp(&format!("Lamp {index}"), [0.0, 0.0, 1.0], casting("POINT", 0.001 * PI * 4.0));
    }
    // Each is so faint that it ends at 3.65 m, which takes 0.6% from it here.
    scene.play(0).expect([0.0, 0.0], grey(240.0 * 0.004));
}

#[test]
fn only_a_level_with_no_light_at_all_gets_a_sun() {
    let mut scene = wall();
    assert!(scene.play(0).at([0.0, 0.0])[0] > 128);
    scene.lamp("Lamp", [0.0; 3], json!({"type": "SUN", "energy": 0}));
    scene.play(0).expect([0.0, 0.0], BLACK);
}

#[test]
fn a_small_area_lamp_shines_as_a_lambertian_disc_on_one_side() {
    let mut scene = wall().in_blender_units();
    scene.lamp("Panel", [0.0, 0.0, 2.0], json!({"type": "AREA", "energy": 20, "areaSize": [0.1, 0.1]}));
    let picture = scene.play(0);
    picture.expect([0.0; 2], grey(falloff(20.0 / PI, 2.0, 0.0)));
    picture.expect([2.0, 0.0], grey(falloff(20.0 / PI, 2.0, 2.0) / 2.0_f64.sqrt()));
}

#[test]
fn a_mask_replaces_the_cone_of_a_spot_until_it_is_cleared() {
    let mut scene = wall();
    scene.lamp(
        "Spot",
        [0.0, 0.0, 2.0],
        json!({"type": "SPOT", "energy": 8, "spotSize": PI / 2.0, "spotBlend": 0}),
    );
    scene.script(
        r#"function Main:OnUpdate()
            self.frames = (self.frames or 0) + 1
            if self.frames == 1 then level:ByName("Spot").light:SetMaskPixels(4, {0, 0, 1, 1, 0, 0, 1, 1}) end
            if self.frames == 5 then level:ByName("Spot").light:SetMask() end
        end"#,
    );
    let masked = scene.play(2);
    masked.expect([-1.5, 0.0], BLACK);
    // The picture is twice as wide as the cone.
    masked.expect([2.5, 0.0], grey(falloff(8.0, 2.0, 2.5)));
    let cleared = scene.play(6);
    cleared.expect([-1.5, 0.0], grey(falloff(8.0, 2.0, 1.5)));
    cleared.expect([2.5, 0.0], BLACK);
}

#[test]
fn a_wide_sun_softens_its_shadows_except_at_low_quality() {
    let penumbra = |angle: f64, quality: &str| {
        let mut scene = wall();
        scene.project = format!("[graphics]\nquality = \"{quality}\"");
        let mut sun = casting("SUN", PI * 2.0_f64.sqrt());
        sun["sunAngle"] = json!(angle);
        scene.lamp("Sun", [0.0; 3], sun)["rotation"] = turned(45.0);
        scene.square("Caster", [3.0, 0.0, 3.0], 2.0, matt(WHITE));
        scene.play(0).0.pixels().filter(|pixel| (40..230).contains(&pixel.0[0])).count()
    };
    let (crisp, soft) = (penumbra(0.0, "high"), penumbra(0.1, "high"));
    assert!(soft > 2 * crisp + 200, "{soft} and {crisp}");
    assert!(penumbra(0.1, "low") < soft / 2);
}

#[test]
fn frozen_shadows_stay_until_they_are_refreshed() {
    let mut scene = wall();
    scene.manifest["scene"]["freezeShadows"] = json!(true);
    scene.lamp("Sun", [0.0; 3], casting("SUN", PI * 2.0_f64.sqrt()))["rotation"] = turned(45.0);
    scene.square("Caster", [2.0, 0.0, 2.0], 1.0, matt(WHITE));
    scene.script(
        r#"function Main:OnUpdate()
            self.frames = (self.frames or 0) + 1
            if self.frames == 30 then level:ByName("Caster").position = vec3(2, 2, 2) end
            if self.frames == 32 then graphics:RefreshShadows() end
            if self.frames == 60 then level:ByName("Caster").position = vec3(2, -2, 2) end
            if self.frames == 90 then level:Quit() end
        end"#,
    );
    let picture = scene.play_live("");
    picture.expect([0.0, 2.0], BLACK);
    picture.expect([0.0, -2.0], WHITE);
    picture.expect([0.0; 2], WHITE);
}

#[test]
fn a_leaf_lets_the_sun_through_from_behind() {
    let mut scene = Scene::new();
    scene.lamp("Sun", [0.0; 3], json!({"type": "SUN", "energy": PI}))["rotation"] = turned(180.0);
    let mut leaf = matt(WHITE);
    leaf["extras"] = json!({"doriax_foliage_transmission": 0.5});
    scene.square("Leaf", [-2.0, 0.0, 0.0], 2.0, leaf);
    scene.square("Board", [2.0, 0.0, 0.0], 2.0, matt(WHITE));
    let picture = scene.play(0);
    picture.expect([-2.0, 0.0], grey(0.5));
    picture.expect([2.0, 0.0], BLACK);
}

#[test]
fn a_mesh_may_take_no_part_in_shadows() {
    for (name, mode, light) in
        [("Wall", "CAST_AND_RECEIVE", BLACK), ("Wall", "CAST_ONLY", WHITE), ("Caster", "RECEIVE_ONLY", WHITE)]
    {
        let mut scene = wall();
        scene.lamp("Sun", [0.0; 3], casting("SUN", PI * 2.0_f64.sqrt()))["rotation"] = turned(45.0);
        scene.square("Caster", [2.0, 0.0, 2.0], 1.0, matt(WHITE));
        scene.attach(name, json!({"type": "MESH_SHADOWS", "mode": mode}));
        scene.play(0).expect([0.0; 2], light);
    }
}
