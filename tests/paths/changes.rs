//! Paths follow the world, and nothing else.

use serde_json::json;

use crate::support::live::Live;
use crate::support::{Game, read_json};
use crate::{solid, trial};

#[test]
fn each_change_to_a_static_collider_counts_at_once() {
    trial(
        "floor(40) near(across(), 10, 0.01)
        local it = wall() near(across(), AROUND, 0.4)
        it.active = false near(across(), 10, 0.01)
        it.active = true wait(0.1) near(across(), AROUND, 0.4)
        it:Translate(vec3(12, 0, 0)) near(across(), 10, 0.01)
        it.scale = vec3(90, 3, 1) assert(not across())
        it.body.motion = 'kinematic' near(across(), 10, 0.01)
        it.body.motion = 'static' assert(not across())
        it:Destroy() near(across(), 10, 0.01)",
    );
}

#[test]
fn a_route_is_the_same_whatever_was_asked_before() {
    let route = |before: &str| {
        let body = format!(
            "floor(100) local it = wall() {before}
            for _, point in nav:FindRoute(vec3(-1, 0, 33), vec3(2, 0, -27)).precisePoints do print(point.x, point.y, point.z) end"
        );
        trial(&body).stdout
    };
    let fresh = route("");
    assert!(fresh.lines().count() > 3);
    assert_eq!(route("across() across({ radius = 1 }) nav:DrawMesh(vec3(20, 0, 20))"), fresh);
    assert_eq!(route("it.position += vec3.one across() wait(0.2) it.position -= vec3.one"), fresh);
    // A body that falls far away takes the solver's origin with it.
    assert_eq!(route("solid(vec3(1e6, 0, 1e6), vec3.one, { motion = 'dynamic' }) wait(1)"), fresh);
}

#[test]
fn a_saved_level_and_its_settings_are_taken_in() {
    let level = |width| {
        json!([
            solid("Floor", [0.0, -0.5, 0.0], [20.0, 1.0, 20.0], "BOX"),
            solid("Wall", [0.0, 0.0, 0.0], [width, 2.0, 1.0], "BOX"),
        ])
    };
    let (is_open, wide) = ("nav:FindPath(vec3(0, 0, 5), vec3(0, 0, -5)) ~= nil", Game::new(level(30.0)));
    let mut live = Live::start(Game::new(level(10.0)));
    live.reaches(is_open, "true");
    live.save("levels/Main.gltf", std::fs::read(wide.path("levels/Main.gltf")).unwrap());
    live.reaches(is_open, "false");
    let mut manifest = read_json(&wide.path("levels/Main.scene.json"));
    manifest["scene"] = json!({"navigation": {"stepHeight": 1.2}});
    live.save("levels/Main.scene.json", manifest.to_string());
    live.reaches(is_open, "true");
}
