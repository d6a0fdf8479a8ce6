//! Pictures from far out, and from orbit down to the ground.

use serde_json::json;

use crate::picture::{GREEN, RED, WHITE};
use crate::scene::{Scene, matt, turned, unlit};

const EARTH: f64 = 6_371_000.0;

#[test]
fn a_lit_scene_with_bodies_labels_particles_and_lines_looks_the_same_1000_km_out() {
    let [near, far] = ["vec3.zero", "{ x = 1000000.013, y = 0.007, z = -1000000.021 }"].map(|home| {
        let mut scene = Scene::in_perspective();
        scene.manifest["scene"]["largeWorldRendering"] = json!(true);
        scene.lamp("Sun", [0.0; 3], json!({"type": "SUN", "energy": 2, "castShadows": true}))["rotation"] = turned(45.0);
        scene.lamp("Bulb", [-2.0, 1.0, 1.0], json!({"type": "POINT", "energy": 1, "castShadows": true}));
        scene.square("Wall", [0.0, 0.0, -1.0], 9.0, matt(WHITE));
        scene.holder("Sign", [-2.0, 2.0, 0.0], json!({"type": "MSDF_TEXT", "text": "Far"}));
        scene.script(&format!(
            r#"function Main:OnStart()
                local home = {home}
                local function at(x, y, z) return precise.Add(home, vec3(x, y, z)) end
                for _, entity in level.entities do entity.precisePosition = precise.Add(home, entity.position) end
                level:SpawnPrimitive("box", {{ position = at(0, -2.5, 0), scale = vec3(6, 1, 2), motion = "static" }})
                for index = 1, 3 do level:SpawnPrimitive("box", {{ position = at(index * 0.11, index * 1.05 - 2.5, 0) }}) end
                level:SpawnParticles({{ preset = "FIRE" }}, at(2.5, -1.9, 0))
                level:DrawLine(at(-3, -1, 1), at(-1.02, 1.03, 1), color(0, 1, 0), 9)
            end"#
        ));
        scene.play_cleanly(40)
    });
    assert!(near.drawn_bounds().is_some());
    // The sun's shadow map is laid on the world's grid, so the edges of its shadows may differ.
    let differences = far.differences(&near).len();
    assert!(differences < 100, "{differences} pixels differ");
}

#[test]
fn layers_on_a_globe_keep_their_order_from_orbit_to_the_ground() {
    for height in [20_000_000.0, 400_000.0, 30_000.0, 2000.0, 50.0, 2.0] {
        let mut scene = Scene::without_camera().without_smoothing();
        let lens = json!({"yfov": 0.8, "znear": 0.1, "zfar": 1000});
        scene.camera(json!({"type": "perspective", "perspective": lens}), [0.0, 0.0, EARTH + height]);
        scene.manifest["entities"][0]["components"] =
            json!([{"type": "CAMERA", "cameraType": "GEOSPATIAL", "planetRadius": EARTH}]);
        // Land lies a tenth of a pixel over the sea, and both are slanted.
        for (name, depth, color) in [("Land", 0.0, GREEN), ("Sea", (height * 7e-4).ceil(), RED)] {
            scene.square(name, [0.0, 0.0, EARTH - depth], height * 4.0, unlit(color))["rotation"] =
                turned(10.0);
        }
        scene.script(&format!(
            "function Main:OnStart() level:SpawnPrimitive('sphere', {{ scale = vec3.one * {}, motion = false }}) end",
            2.0 * (EARTH - height.min(1e6)) * if height > 1e6 { 0.9 } else { 1.0 }
        ));
        assert_eq!(scene.play_cleanly(2).places(GREEN).len(), 160 * 120, "from {height} m");
    }
}

#[test]
fn a_sphere_just_inside_the_globe_never_shows_and_a_craft_before_the_camera_does() {
    let mut scene = Scene::without_camera().without_smoothing();
    let lens = json!({"yfov": 0.8, "znear": 0.1, "zfar": 1e9});
    scene.camera(json!({"type": "perspective", "perspective": lens}), [5e6, 4e6, 5e6]);
    scene.manifest["entities"][0]["components"] =
        json!([{"type": "CAMERA", "cameraType": "GEOSPATIAL", "planetRadius": EARTH}]);
    scene.set_ambient(WHITE);
    scene.script(&format!(
        "function Main:OnStart()
            level:SpawnPrimitive('sphere', {{ scale = vec3.one * 2 * {EARTH}, motion = false, color = color(0, 1, 0) }})
            level:SpawnPrimitive('sphere', {{ scale = vec3.one * 2 * ({EARTH} - 100), motion = false, color = color(1, 0, 0) }})
            self:Wait(0.1)
            level:SpawnPrimitive('box', {{ parent = level.activeCamera, position = vec3(0, 0, -5), motion = false, color = color(0, 0, 1) }})
        end"
    ));
    assert!(scene.play_cleanly(2).0.pixels().all(|pixel| pixel[1] > pixel[0]));
    let [_, green, blue] = scene.play_cleanly(10).at([0.0, 0.0]);
    assert!(blue > green);
}

#[test]
fn the_navigation_mesh_is_shown_as_lines() {
    let scene = Scene::new().without_smoothing();
    scene.script(
        "function Main:OnStart()
            level:SpawnPrimitive('box', { position = vec3(0, 0.5, 0), scale = vec3(4, 1, 4), motion = 'static' }).visible = false
            nav:DrawMesh(vec3.zero, 1)
        end",
    );
    // It keeps 0.4 m from the edges of the top.
    let [left, top, right, bottom] = scene.play_cleanly(1).drawn_bounds().unwrap();
    assert!(
        left.abs_diff(48) <= 3
            && right.abs_diff(112) <= 3
            && top.abs_diff(39) <= 1
            && bottom.abs_diff(39) <= 1
    );
}
