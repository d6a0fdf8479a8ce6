//! How rows join a model, and how a manifest's faults are reported.

use moonlet_level::{Color, Lens, LightKind, Severity};
use serde_json::{Value, json};

use crate::builder::*;

fn model() -> Gltf {
    Gltf::with_nodes(json!([
        {"name": "Door", "extras": {"bjs_id": "door"}},
        {"name": "Lever", "extras": {"bjs_id": "lever"}},
        {"name": "Rock"},
    ]))
}

fn tagged(id: &str, name: &str, tag: &str) -> Value {
    row(id, name, json!([{"type": "TAG", "tag": tag}]))
}

/// The id, name and tag of each entity with a row.
fn tags(loaded: Loaded) -> Value {
    let with_rows = loaded.level.unwrap().entities.into_iter().filter(|entity| entity.row.is_some());
    with_rows.map(|entity| json!([entity.id, entity.name, entity.components[0].fields.get("tag")])).collect()
}

#[test]
fn rows_find_their_nodes_by_id_and_then_by_name_in_both_versions() {
    for version in [4, 5] {
        // The first row bears the name of a node that the second has a better claim to.
        let mut manifest = manifest(json!([
            tagged("door", "Lever", "a"),
            tagged("lever", "Handle", "b"),
            tagged("rock", "Rock", "c")
        ]));
        manifest["version"] = version.into();
        let loaded = model().load_with(&manifest);
        assert_eq!(loaded.problems, []);
        assert_eq!(
            tags(loaded),
            json!([["door", "Lever", "a"], ["lever", "Handle", "b"], ["rock", "Rock", "c"]])
        );
    }
}

#[test]
fn copies_that_share_an_id_keep_their_own_components() {
    let mut gltf = model();
    gltf.json["nodes"][1]["extras"]["bjs_id"] = "door".into();
    let loaded = gltf
        .load_with(&manifest(json!([tagged("door", "Lever", "first"), tagged("door", "Door", "second")])));
    assert_eq!(loaded.codes(), ["repeated-id"]);
    let tags = tags(loaded);
    assert_eq!(tags[1], json!(["door", "Lever", "first"]));
    assert!(tags[0][0] != "door" && tags[0][2] == "second", "{tags}");
}

#[test]
fn every_fault_is_reported_in_one_run_and_the_rest_loads() {
    let loaded = model().load_with_text(
        r#"{
  "version": 5, "glb": "Main.glb",
  "scene": {"clearColour": [0, 0, 0]},
  "entities": [
    {"id": "door", "name": "Door", "components": [
      {"type": "COLIDER"},
      {"tag": "Enemy"},
      {"type": "RIGIDBODY",
       "bodyType": "dynamic",
       "mass": "5",
       "restitution": 7},
      {"type": "CONSTRAINT", "target": "Lever"}]},
    {"name": "Nameless", "components": []},
    {"id": "ghost", "name": "Rocks", "components": []},
    {"id": "lever", "name": "Lever", "components": [], "visible": 0},
    {"id": "door", "name": "Rock", "components": []}
  ]
}"#,
    );
    let (error, warning) = (Severity::Error, Severity::Warning);
    let expected = [
        (warning, "unknown-field", 3, "scene.clearColour", None, "\"clearColor\""),
        (warning, "unknown-component", 6, "entities[0].components[0]", Some("Door"), "\"COLLIDER\""),
        (error, "missing-field", 7, "entities[0].components[1]", Some("Door"), "\"type\""),
        (error, "unknown-choice", 9, "entities[0].components[2].bodyType", Some("Door"), "\"DYNAMIC\""),
        (error, "wrong-type", 10, "entities[0].components[2].mass", Some("Door"), "mean 5?"),
        (warning, "out-of-range", 11, "entities[0].components[2].restitution", Some("Door"), "1 is used"),
        (warning, "dangling-reference", 12, "entities[0].components[3].target", Some("Door"), "\"lever\""),
        (error, "missing-field", 13, "entities[1]", Some("Nameless"), "\"id\""),
        (warning, "row-without-node", 14, "entities[2]", Some("Rocks"), "\"Rock\""),
        (error, "wrong-type", 15, "entities[3].visible", Some("Lever"), "mean false?"),
        (error, "repeated-id", 16, "entities[4].id", Some("Rock"), "\"Door\""),
    ];
    let mut problems = loaded.problems;
    problems.sort_by_key(|problem| problem.line);
    assert_eq!(problems.len(), expected.len(), "{problems:#?}");
    for (problem, (severity, code, line, path, entity, hint)) in problems.iter().zip(expected) {
        assert_eq!((problem.severity, problem.code, problem.line), (severity, code, Some(line)));
        assert_eq!((problem.path.as_deref(), problem.entity.as_deref()), (Some(path), entity));
        assert_eq!(problem.file.as_deref(), Some("Main.scene.json"));
        assert!(problem.hint.as_ref().unwrap().contains(hint), "{problem}");
    }
    let level = loaded.level.unwrap();
    let [body, joint] = [0, 1].map(|index| to_json(&named(&level, "Door").components[index].fields));
    assert_eq!(json!([body["bodyType"], body["mass"], body["restitution"]]), json!(["DYNAMIC", 1.0, 1.0]));
    assert_eq!(joint.get("target"), None);
}

#[test]
fn a_manifest_without_its_outline_is_refused() {
    let cases = [
        ("[]", "must be a JSON object"),
        (r#"{"version": 3, "glb": "Main.glb", "entities": []}"#, "version 4 and 5"),
        (r#"{"version": 5, "moonlet": 2, "glb": "Main.glb", "entities": []}"#, "reads up to 1"),
        (r#"{"version": 5, "entities": []}"#, "must name the level's model"),
        (r#"{"version": 5, "glb": "../Main.glb", "entities": []}"#, "leads out"),
        (r#"{"version": 5, "glb": "Main.glb", "entities": {}}"#, "must be a list"),
        (&"[".repeat(100_000), "recursion limit"),
    ];
    for (text, cause) in cases {
        model().load_with_text(text).refused(cause);
    }
    let problem =
        model().load_with_text("{\n\"version\": 5,\n\"glb\" \"Main.glb\"}").refused("not valid JSON");
    assert_eq!((problem.line, problem.source.as_deref()), (Some(3), Some("\"glb\" \"Main.glb\"}")));
}

#[test]
fn rows_are_checked_even_when_the_model_is_missing() {
    let mut manifest = manifest(json!([row("door", "Door", json!([{"type": "TAG", "tag": 5}]))]));
    manifest["glb"] = "main.glb".into();
    let loaded = model().load_with(&manifest);
    assert_eq!(loaded.codes(), ["missing-file", "wrong-type"]);
    assert_eq!(loaded.problems[0].hint.as_deref(), Some("did you mean \"Main.glb\"?"));
    assert!(loaded.level.is_none());
}

#[test]
fn a_flood_of_warnings_is_cut_short_and_hides_no_error() {
    let mut components = vec![json!({"type": "X"}); 10_100];
    components.push(json!({}));
    let loaded =
        model().load_with(&manifest(json!([row("door", &"Door".repeat(100_000), components.into())])));
    assert_eq!(loaded.codes()[9_999..], ["unknown-component", "too-many-problems", "missing-field"]);
    assert!(loaded.problems.iter().all(|problem| problem.to_string().len() < 1000));
}

#[test]
fn blocks_adjust_a_lamp_and_a_camera_on_an_orientation_child() {
    let mut gltf = Gltf::with_nodes(json!([
        {"name": "Lamp", "children": [1, 2]},
        {"name": "Bulb", "extensions": {"KHR_lights_punctual": {"light": 0}}},
        {"name": "Lamp_Orientation", "extensions": {"KHR_lights_punctual": {"light": 0}}},
        {"name": "Eye", "children": [4]},
        {"name": "Eye_Orientation", "camera": 0},
    ]));
    gltf.json["extensions"] =
        json!({"KHR_lights_punctual": {"lights": [{"type": "point", "intensity": 683}]}});
    gltf.json["cameras"] =
        json!([{"type": "perspective", "perspective": {"yfov": 1, "znear": 1, "zfar": 10}}]);
    let light = json!({
        "type": "SPOT", "color": [1, 0, 0], "energy": 40, "spotSize": 1, "spotBlend": 0.25,
        "castShadows": true,
    });
    let camera = json!({"type": "PERSP", "fov": 0.5, "clipEnd": 99, "active": true});
    let level = gltf
        .load_with(&manifest(json!([
            {"id": "eye", "name": "Eye", "components": [], "camera": camera},
            {"id": "lamp", "name": "Lamp", "components": [], "light": light},
            {"id": "bulb", "name": "Bulb", "parent": "lamp", "components": [], "visible": false},
        ])))
        .sound();
    let light = named(&level, "Lamp_Orientation").light.clone().unwrap();
    assert_eq!(light.kind, LightKind::Spot { inner_angle: 0.75, outer_angle: 1.0 });
    assert_eq!((light.color, light.intensity, light.casts_shadows), (Color::rgb(1.0, 0.0, 0.0), 40.0, true));
    assert!(named(&level, "Lamp").light.is_none() && !named(&level, "Bulb").visible);
    assert_eq!(named(&level, "Bulb").light.clone().unwrap().intensity, 1.0);

    let eye = &level.entities[level.active_camera.unwrap()];
    let camera = eye.camera.unwrap();
    assert_eq!(&*eye.name, "Eye_Orientation");
    assert_eq!((camera.lens, camera.near, camera.far), (Lens::Perspective { fov: 0.5 }, 1.0, 99.0));
}
