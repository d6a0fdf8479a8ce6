//! Each piece of advice: an input that earns it, and the sound input that does not.

use std::borrow::Cow;

use moonlet_level::{
    AssetPath, ComponentRegistry, ComponentType, Field, FieldKind, Files, Level, Problem, Severity,
};
use serde_json::{Value, json};

use crate::builder::*;

const SIDE_FILES: [&str; 5] = ["a.ogg", "a.json", "a.png", "a.tga", "audio/bell.ogg"];

/// "Thing" is a mesh with one UV set and the material "Stone". "Empty" has the child "Child".
fn model() -> Gltf {
    let mut gltf = Gltf::triangle();
    gltf.set_attribute("TEXCOORD_0", &[[0.0; 2]; 3]);
    gltf.set_material(json!({"name": "Stone"}));
    let child = gltf.push("nodes", json!({"name": "Child"}));
    gltf.root(json!({"name": "Empty", "children": [child]}));
    let part = gltf.push("nodes", json!({"name": "Part", "mesh": 0}));
    gltf.root(json!({"name": "Group", "children": [part]}));
    gltf.root(json!({"name": "Eye"}));
    gltf
}

/// The problems of loading, and then the advice.
fn survey(path: &str, manifest: &Value, registry: &ComponentRegistry) -> [Vec<Problem>; 2] {
    let own =
        [("Main.scene.json", serde_json::to_vec_pretty(manifest).unwrap()), ("Main.glb", model().to_glb())];
    let all = own.into_iter().chain(SIDE_FILES.map(|path| (path, Vec::new())));
    let files = Files::embedded(all.map(|(path, bytes)| (AssetPath::new(path).unwrap(), Cow::Owned(bytes))));
    let (mut problems, mut advice) = (Vec::new(), Vec::new());
    let level = Level::load(&files, &AssetPath::new(path).unwrap(), registry, &mut problems).unwrap();
    level.advise(&files, registry, &mut advice);
    [problems, advice]
}

#[track_caller]
fn advice(manifest: &Value) -> Vec<Problem> {
    let [problems, advice] = survey("Main.scene.json", manifest, &ComponentRegistry::default());
    assert_eq!(problems, [], "{manifest}");
    advice
}

/// `sound` earns nothing. With each value put at its place, it earns one warning of that code and path.
/// Places and paths start at `base`, and a blank path is the place itself.
#[track_caller]
fn assert_rules(sound: &Value, base: &str, rules: &[(&str, Value, &str, &str)]) {
    assert_eq!(advice(sound), []);
    for (place, value, code, path) in rules {
        let slip = with(sound, &format!("{base}{place}"), value);
        let path = format!("{base}{}", if path.is_empty() { place } else { path });
        let found = advice(&slip);
        let summary = Vec::from_iter(found.iter().map(|it| (it.code, it.path.as_deref().unwrap())));
        assert_eq!(summary, [(*code, &*path)], "with {value} at {place}");
        let problem = &found[0];
        assert!(problem.severity == Severity::Warning && problem.line.is_some() && problem.hint.is_some());
        assert_eq!(problem.file.as_deref(), Some("Main.scene.json"));
        assert_eq!(problem.entity.is_some(), path.starts_with("entities"));
    }
}

/// A copy with `value` at a path such as `entities[0].name`.
fn with(manifest: &Value, path: &str, value: &Value) -> Value {
    let mut copy = manifest.clone();
    let steps = path.split(['.', '[', ']']).filter(|step| !step.is_empty());
    *steps.fold(&mut copy, |part, step| match step.parse::<usize>() {
        Ok(index) => &mut part[index],
        Err(_) => &mut part[step],
    }) = value.clone();
    copy
}

/// A level whose first row is the object `name` with these components.
fn object(name: &str, components: Value) -> Value {
    let eye = json!({"id": "eye", "name": "Eye", "components": [], "camera": {"active": true}});
    manifest(json!([row("it", name, components), eye, row("child", "Child", json!([]))]))
}

fn level(scene: Value) -> Value {
    with(&object("Thing", json!([])), "scene", &scene)
}

const COMPONENTS: &str = "entities[0].components";

#[test]
fn names_and_colliders() {
    let event = |when| json!([{"when": when, "target": "eye", "message": "hit"}]);
    let sound = object(
        "Thing",
        json!([
            {"type": "COLLIDER", "name": "Hull", "eventMessages": event("COLLISION_ENTER")},
            {"type": "COLLIDER", "name": "Deck"},
        ]),
    );
    let sensor = json!({"type": "COLLIDER", "isTrigger": true, "eventMessages": event("COLLISION_EXIT")});
    let former = json!({"type": "COLLIDER", "events": [{"target": "eye"}]});
    assert_rules(
        &sound,
        COMPONENTS,
        &[
            ("[1].name", json!("hull"), "repeated-name", ""),
            ("[1].isTrigger", json!(true), "bad-collider", "[1]"),
            ("[0].eventMessages[0].target", json!(null), "empty-field", ""),
            ("[0].eventMessages[0].target", json!(""), "empty-field", ""),
            ("[0].eventMessages[0].when", json!("TRIGGER_EXIT"), "bad-collider", ""),
            ("", json!([sensor]), "bad-collider", "[0].eventMessages[0].when"),
            ("[0]", former, "bad-collider", "[0].events[0].when"),
        ],
    );
    assert_eq!(advice(&object("Thing", json!([{"type": "CHARACTER"}, sensor]))), []);
}

#[test]
fn custom_joints() {
    let names = ["LINEAR_X", "LINEAR_Y", "LINEAR_Z", "ANGULAR_X", "ANGULAR_Y", "ANGULAR_Z"];
    let mut axes = names.map(|axis| json!({"axis": axis, "mode": "locked", "min": 1, "max": -1}));
    axes[0] = json!({"axis": "LINEAR_X", "mode": "limited", "min": -1, "max": 1});
    let joints =
        json!([{"type": "CONSTRAINT", "constraintType": "CUSTOM", "axes": axes}, {"type": "CONSTRAINT"}]);
    assert_rules(
        &object("Thing", joints),
        COMPONENTS,
        &[
            ("[0].axes", json!(axes[..5]), "bad-joint", ""),
            ("[0].axes[5].axis", json!("LINEAR_Y"), "bad-joint", "[0].axes"),
            ("[0].axes[0].min", json!(2), "bad-joint", ""),
        ],
    );
}

#[test]
fn layers() {
    let mut sound =
        object("Empty", json!([{"type": "COLLISION_LAYER", "layer": "A", "applyChildEntities": true}]));
    sound["entities"][2]["components"] = json!([{"type": "COLLIDER"}]);
    sound["scene"] =
        json!({"collisionLayers": {"layers": ["A", "B"], "matrix": [[true, true], [true, false]]}});
    let layer = "entities[0].components[0]";
    assert_rules(
        &sound,
        "",
        &[
            ("entities[0].components[0].applyChildEntities", json!(false), "bad-layer", layer),
            ("entities[2].components", json!([]), "bad-layer", layer),
            ("scene.collisionLayers.layers[1]", json!("A"), "repeated-name", ""),
            ("scene.collisionLayers.matrix", json!([[true]]), "bad-layer", ""),
            ("scene.collisionLayers.matrix[1]", json!([true]), "bad-layer", ""),
        ],
    );
    assert_eq!(advice(&with(&sound, "scene.collisionLayers", &json!({"layers": ["A", "B"]}))), []);
    // Making the bodies reports this one.
    assert_eq!(advice(&object("Empty", json!([{"type": "COLLISION_LAYER", "layer": "Nowhere"}]))), []);
}

#[test]
fn side_files_and_text() {
    let components = json!([
        {"type": "AUDIO", "file": "audio/bell.ogg"},
        {"type": "GUI", "file": "a.json"},
        {"type": "PARTICLE", "file": "a.json"},
        {"type": "MSDF_TEXT", "text": "Hi", "fontJson": "a.json", "fontTexture": "a.png"},
        {"type": "GUI3D_BUTTON", "image": null},
    ]);
    let sound = object("Thing", components);
    assert_rules(
        &sound,
        COMPONENTS,
        &[
            ("[0].file", json!("gone.ogg"), "missing-file", ""),
            ("[0].file", json!("../a.ogg"), "bad-path", ""),
            ("[0].file", json!(null), "empty-field", ""),
            ("[1].file", json!(""), "empty-field", ""),
            ("[2].file", json!("gone.json"), "missing-file", ""),
            ("[3].fontJson", json!(null), "empty-field", ""),
            ("[3].fontTexture", json!("gone.png"), "missing-file", ""),
            ("[3].text", json!(" "), "empty-field", ""),
            ("[4].image", json!("gone.png"), "missing-file", ""),
        ],
    );
    let misspelt = advice(&with(&sound, "entities[0].components[0].file", &json!("audio/Bell.ogg")));
    assert_eq!(misspelt[0].hint.as_deref(), Some("did you mean \"audio/bell.ogg\"?"));
}

#[test]
fn the_files_of_a_new_component_type_are_found_through_its_schema() {
    let mut registry = ComponentRegistry::default();
    registry.register(ComponentType::new("ALBUM", "", vec![Field::list("pages", FieldKind::File, "")]));
    let manifest = object("Thing", json!([{"type": "ALBUM", "pages": ["a.png", "gone.png"]}]));
    let [_, advice] = survey("Main.scene.json", &manifest, &registry);
    let paths = Vec::from_iter(advice.iter().map(|it| it.path.as_deref().unwrap()));
    assert_eq!(paths, ["entities[0].components[0].pages[1]"]);
}

#[test]
fn interfaces() {
    let painted = json!({"type": "GUI", "file": "a.json", "mode": "MESH"});
    let button = json!({"type": "GUI3D_MESH", "events": [{"target": "eye"}]});
    for name in ["Thing", "Group"] {
        assert_eq!(advice(&object(name, json!([painted, button]))), []);
    }
    let mut sound = object("Empty", json!([{"type": "GUI3D_STACK"}]));
    sound["entities"][2]["components"] = json!([{"type": "GUI3D_HOLO", "events": [{"target": "eye"}]}]);
    assert_rules(
        &sound,
        "entities",
        &[
            ("[0].components[0]", painted, "bad-gui", "[0].components[0].mode"),
            ("[0].components[0]", button, "bad-gui", ""),
            ("[2].components", json!([]), "bad-gui", "[0].components[0]"),
            ("[2].components[0].events[0].target", json!(null), "empty-field", ""),
        ],
    );
}

#[test]
fn probes() {
    let probes = json!([
        {"type": "REFLECTION_PROBE", "refreshRate": 2},
        {
            "type": "REFLECTION_PROBE", "priority": 1, "refreshRate": 1, "renderAll": false,
            "renderList": ["eye"], "influenceShape": "SPHERE", "influenceSize": [1, 0, 0],
        },
    ]);
    assert_rules(
        &object("Empty", probes),
        COMPONENTS,
        &[
            ("[0].influenceSize", json!([1, 0, 1]), "bad-probe", ""),
            ("[1].influenceSize", json!([-1, 1, 1]), "bad-probe", ""),
            ("[1].renderList", json!([]), "bad-probe", ""),
            ("[0].refreshRate", json!(1), "bad-probe", ""),
            ("[1].priority", json!(0), "bad-probe", ""),
        ],
    );
}

fn animated() -> Value {
    let conditions = json!([
        {"kind": "param", "param": "speed"},
        {"kind": "input", "action": "Jump"},
        {"kind": "message", "message": "go"},
        {"kind": "clipFinished", "param": "stale"},
    ]);
    let animator = json!({
        "type": "ANIMATOR", "defaultState": "idle", "vars": {"speed": 1},
        "parameters": [{"name": "speed"}, {"name": "spare"}],
        "states": [
            {"id": "idle", "clip": "Idle"}, {"id": "run", "clip": "Run"}, {"id": "spare", "clip": "Run"},
        ],
        "transitions": [{"from": "idle", "to": "run", "conditions": conditions}],
    });
    with(&object("Thing", json!([animator])), "entities[0].animation", &json!({"clips": ["Idle", "Run"]}))
}

#[test]
fn animators() {
    assert_rules(
        &animated(),
        "entities[0].components[0]",
        &[
            (".states", json!([]), "bad-animator", ""),
            (".defaultState", json!("idel"), "bad-animator", ""),
            (".states[2].id", json!("run"), "repeated-name", ""),
            (".states[0].clip", json!("Fly"), "unknown-clip", ""),
            (".states[0].clip", json!(""), "empty-field", ""),
            (".parameters[1].name", json!(""), "empty-field", ""),
            (".parameters[1].name", json!("speed"), "repeated-name", ""),
            (".vars.sped", json!(1), "bad-animator", ""),
            (".transitions[0].from", json!("swim"), "bad-animator", ""),
            (".transitions[0].to", json!(""), "empty-field", ""),
            (".transitions[0].conditions[0].param", json!("sped"), "bad-animator", ""),
            (".transitions[0].conditions[1].action", json!(""), "empty-field", ""),
            (".transitions[0].conditions[2].message", json!(""), "empty-field", ""),
        ],
    );
    // With no list of clips, any may exist.
    assert_eq!(advice(&with(&animated(), "entities[0].animation", &json!({}))), []);
}

#[test]
fn autoplay() {
    assert_rules(&animated(), "entities[0].animation", &[(".autoPlay", json!(true), "bad-animator", "")]);
    let block = json!({"autoPlay": true, "clip": "Spin", "clips": ["FanSpin"]});
    let sound = with(&object("Thing", json!([])), "entities[0].animation", &block);
    assert_rules(&sound, "entities[0].animation", &[(".clip", json!("Run"), "unknown-clip", "")]);
}

fn controlled() -> Value {
    let parts = json!({
        "positive": {"device": "GAMEPAD", "control": "axis", "index": 1, "axisHalf": "POSITIVE"},
        "negative": {"device": "GAMEPAD", "control": "axis", "index": 4},
    });
    let actions = json!([
        {"name": "Horn", "bindings": [{"control": " "}]},
        {"name": "Steer", "bindings": [{"composite": "1DAXIS", "parts": parts}]},
    ]);
    level(json!({"inputActions": {"maps": [{"name": "Car", "actions": actions}, {"name": "Menu"}]}}))
}

#[test]
fn input() {
    assert_rules(
        &controlled(),
        "scene.inputActions.maps",
        &[
            ("[1].name", json!("Car"), "repeated-name", ""),
            ("[0].actions[1].name", json!("Horn"), "repeated-name", ""),
            ("[0].actions[0].bindings", json!([]), "bad-binding", ""),
            ("[0].actions[0].bindings[0].control", json!(""), "empty-field", ""),
            ("[0].actions[1].bindings[0].parts", json!({}), "bad-binding", ""),
            ("[0].actions[1].bindings[0].parts.negative.control", json!(""), "empty-field", ""),
            ("[0].actions[1].bindings[0].parts.positive.axisHalf", json!("NONE"), "bad-binding", ""),
        ],
    );
    for (sound, name) in [(controlled(), "Menu"), (level(json!({})), "Player")] {
        let sound = with(&sound, "scene.defaultInputMap", &json!(name));
        assert_rules(&sound, "scene", &[(".defaultInputMap", json!("Boat"), "unknown-action", "")]);
    }
}

#[test]
fn materials() {
    let mut sound = level(json!({}));
    sound["materials"] = json!([{"name": "Stone", "file": "a.json", "textures": [{"file": "a.png"}]}]);
    sound["detailMaps"] = json!([{"name": "Stone", "file": "a.png"}]);
    assert_rules(
        &sound,
        "",
        &[
            ("materials[0].name", json!("Wood"), "bad-material", ""),
            ("materials[0].file", json!("gone.json"), "missing-file", ""),
            ("materials[0].textures[0].file", json!(null), "empty-field", ""),
            ("detailMaps[0].name", json!("Wood"), "bad-material", ""),
            ("detailMaps[0].file", json!(null), "empty-field", ""),
            ("detailMaps[0].file", json!("a.tga"), "bad-material", ""),
            ("detailMaps[0].coordinatesIndex", json!(1), "bad-material", ""),
            ("detailMaps[0].coordinatesIndex", json!(2), "bad-material", ""),
        ],
    );
}

#[test]
fn scene() {
    let sound = level(json!({
        "atmosphere": {}, "environment": {"useDefault": true, "file": "gone.hdr"},
        "postProcessing": {"colorGrading": {"enabled": false, "file": null}},
    }));
    let grading = "scene.postProcessing.colorGrading.file";
    assert_rules(
        &with(&sound, "entities[2].light", &json!({"type": "SUN"})),
        "",
        &[
            ("entities[1].camera.active", json!(false), "no-camera", "scene"),
            ("entities[2].light.type", json!("POINT"), "no-sun", "scene.atmosphere"),
            ("scene.environment.useDefault", json!(false), "missing-file", "scene.environment.file"),
            ("scene.postProcessing.colorGrading.enabled", json!(true), "empty-field", grading),
        ],
    );
}

#[test]
fn models_and_prefabs_get_no_advice_on_the_scene() {
    let exported = manifest(json!([]));
    assert_eq!(advice(&exported), []);
    assert_eq!(survey("Main.glb", &exported, &ComponentRegistry::default()), [[], []]);
    let rows = json!([{"name": "Bell", "components": [{"type": "AUDIO", "file": "a.ogg"}]}]);
    let prefab = json!({"prefab": 1, "scene": {"atmosphere": {}}, "entities": rows});
    assert_rules(&prefab, COMPONENTS, &[("[0].file", json!("gone.ogg"), "missing-file", "")]);
}

#[test]
fn what_loading_has_reported_is_not_reported_again() {
    let only = |component| object("Thing", json!([component]));
    let events = |row| only(json!({"type": "COLLIDER", "eventMessages": [row]}));
    for manifest in [
        events(json!({"when": "COLLISION_ENTER", "target": "deleted"})),
        events(json!({"when": "COLISION_ENTER", "target": "eye"})),
        events(json!(null)),
        only(json!({"type": "AUDIO", "file": 3})),
        only(json!({"type": "ANIMATOR", "states": {}})),
        only(json!({"type": "REFLECTION_PROBE", "renderAll": false, "renderList": ["deleted"]})),
        with(&animated(), "entities[0].components[0].transitions[0].conditions[1].kind", &json!("inptu")),
        with(&controlled(), "scene.inputActions.maps[0].actions[1].bindings[0].composite", &json!("AXIS")),
    ] {
        let [problems, advice] = survey("Main.scene.json", &manifest, &ComponentRegistry::default());
        assert_eq!((problems.len(), advice), (1, Vec::new()), "{manifest}");
    }
}

#[test]
fn a_flood_of_slips_is_cut_short() {
    let states = Vec::from_iter((0..20_000).map(|it| json!({"id": format!("state {it}"), "clip": "Run"})));
    let transitions =
        Vec::from_iter((0..20_000).map(|it| json!({"from": "state 0", "to": format!("stat {it}")})));
    let found =
        advice(&object("Thing", json!([{"type": "ANIMATOR", "states": states, "transitions": transitions}])));
    assert_eq!((found.len(), found[10_000].code), (10_001, "too-many-problems"));
}
