//! Lenses, and the CAMERA component.

use serde_json::{Value, json};

use super::{finish, row, trial, trial_game};
use crate::{expect, twin};

/// "Eye" stands at (0, 0, 10) and looks along −Z, at "Mark".
pub(super) fn rigged(fields: Value) -> Value {
    json!([
        {"name": "Eye", "mesh": false, "translation": [0, 0, 10], "camera": {"active": true}, "components": [row("CAMERA", fields)]},
        {"name": "Mark"},
    ])
}

#[track_caller]
fn steer(fields: Value, input: Value, body: &str) {
    let game = trial_game(rigged(fields), &format!("local eye, mark = named('Eye'), named('Mark') {body}"));
    let outcome = game.file("input.json", input.to_string()).play_with(600, &["--input", "input.json"]);
    outcome.clean().prints(&["done"]);
}

fn drag(button: &str, motion: [f64; 2]) -> Value {
    json!([{"frame": 1, "down": button}, {"frame": 2, "motion": motion}, {"frame": 3, "up": button}, {"frame": 4, "motion": [50, 50]}])
}

#[test]
fn the_screen_and_the_world_map_onto_each_other_in_both_languages() {
    let main = twin(
        "main",
        r#"function S:OnStart()
            local camera = level:SpawnCamera({ position = vec3(0, 0, 10) }).camera
            camera.fov = math.pi / 2
            local pixel = camera:WorldToScreen(vec3(5, 5, 0)) print(`{math.round(pixel.x)} {math.round(pixel.y)}`)
            print(camera:WorldToScreen(vec3(0, 0, 11)) == nil)
            camera.orthographicHeight = 20 print(camera:ScreenToRay(vec2(640, 0)).origin)
        end"#,
        r#"fn OnStart() {
            let camera = level.SpawnCamera(#{ position: vec3(0, 0, 10) }).camera;
            camera.fov = PI() / 2.0;
            let pixel = camera.WorldToScreen(vec3(5, 5, 0)); print(`${round(pixel.x).to_int()} ${round(pixel.y).to_int()}`);
            print(camera.WorldToScreen(vec3(0, 0, 11)) == ());
            camera.orthographicHeight = 20; print(camera.ScreenToRay(vec2(640, 0)).origin);
        }"#,
    );
    expect(json!([]), 0, &[main], &["820 180", "true", "vec3(0, 10, 10)"]);
}

#[test]
fn the_pointer_picks_what_it_is_over() {
    steer(
        json!({"attachControl": false}),
        json!([{"frame": 1, "pointer": [820, 180]}]),
        "eye.camera.fov = math.pi / 2 local it = box(5, 5, 0, { motion = 'static' }) wait(0.1)
        assert(physics:Raycast(input.pointerRay.origin, input.pointerRay.direction, 99).entity == it)
        input.cursorCaptured = true near(input.pointerRay.direction, vec3(0, 0, -1))",
    );
    trial("assert(input.pointerRay == nil)");
}

#[test]
fn a_free_camera_flies_at_the_speed_that_babylon_gives_it() {
    // Babylon.js adds speed × √(16.7 / 6000) m in each frame, and keeps `inertia` of the sum.
    let fields =
        json!({"cameraType": "FREE", "speed": 0.5, "inertia": 0.8, "keys": {"scheme": "CUSTOM", "up": "I"}});
    steer(
        fields.clone(),
        json!([{"frame": 1, "down": "i"}, {"frame": 1, "down": "arrowleft"}]),
        "wait(2) local before = eye.position wait(1) near(eye.position - before, vec3(0, 0, -60 * 0.5 * math.sqrt(1 / 360) / 0.2), 0.01)",
    );
    steer(
        fields,
        drag("mouse/left", [100.0, 0.0]),
        "wait(1) near(eye.forward, vec3(math.sin(0.5), 0, -math.cos(0.5))) near(eye.position, vec3(0, 0, 10))",
    );
}

#[test]
fn only_a_universal_camera_that_is_active_hears_the_pad() {
    let stick = json!([{"frame": 1, "pad": true, "axis": ["pad/leftx", 1]}]);
    steer(json!({"cameraType": "FREE"}), stick.clone(), "wait(1) near(eye.position.x, 0)");
    steer(
        json!({"cameraType": "UNIVERSAL", "inertia": 0}),
        stick,
        "wait(1) local x = eye.position.x assert(x > 3) level.activeCamera = level:SpawnCamera() wait(1) near(eye.position.x, x)",
    );
}

#[test]
fn an_arc_camera_circles_zooms_pans_and_tracks() {
    let fields = json!({"target": "Mark", "lowerRadius": 4, "trackTarget": true});
    steer(
        fields.clone(),
        drag("mouse/left", [100.0, 0.0]),
        "wait(0.5) local arm = vec3(-math.sin(1), 0, math.cos(1)) near(eye.position, arm * 10) near(eye.forward, -arm)
        mark.position = vec3(0, 3, 0) wait(0.1) near(eye.position, arm * 10 + vec3(0, 3, 0))",
    );
    steer(fields.clone(), json!([{"frame": 1, "wheel": 50}]), "wait(0.1) near(eye.position, vec3(0, 0, 4))");
    steer(
        fields,
        drag("mouse/right", [100.0, 0.0]),
        "wait(0.5) assert(eye.position.x < -0.5) near(eye.forward, vec3(0, 0, -1))",
    );
    steer(
        json!({"radius": 2}),
        drag("mouse/left", [100.0, -50.0]),
        "wait(0.5) near(vec3.Distance(eye.position, vec3(0, 0, 8)), 2) assert(eye.position.y > 0.5)",
    );
}

#[test]
fn a_follow_camera_keeps_its_offset_or_swings_round() {
    let turn = "mark.position = vec3(5, 1, 0) mark:Rotate(vec3.up, math.pi / 2) wait(0.1)";
    let follow = |fields: Value, place: &str| {
        let mut all = json!({"cameraType": "FOLLOW", "target": "Mark"});
        all.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        let facing =
            "near(eye.forward, (mark.position - eye.worldPosition):Normalized()) mark:Destroy() wait(0.1)";
        finish(&trial_game(
            rigged(all),
            &format!(
                "local eye, mark = named('Eye'), named('Mark') {turn} near(eye.position, {place}) {facing}"
            ),
        ))
        .clean();
    };
    follow(json!({}), "vec3(5, 1, 10)");
    follow(json!({"followMode": "ORBIT"}), "vec3(15, 1, 0)");
    follow(
        json!({"followMode": "ORBIT", "useBlenderTransform": false, "distance": 3, "height": 2, "rotationOffset": 90}),
        "vec3(5, 3, -3)",
    );
}

#[test]
fn a_geospatial_camera_keeps_its_height_over_the_globe() {
    let fields = json!({"cameraType": "GEOSPATIAL", "planetRadius": 6, "checkCollisions": true});
    steer(
        fields.clone(),
        drag("mouse/left", [300.0, 0.0]),
        "wait(0.5) near(eye.position:Length(), 10) assert(eye.position.x < -1) near(eye.forward, -eye.position / 10)",
    );
    let zoom = json!([{"frame": 1, "wheel": 90}]);
    steer(
        fields,
        zoom,
        "box(0, 0, 6, { motion = 'static' }) wait(0.1) near(eye.position, vec3(0, 0, 6.5), 0.01)",
    );
}
