//! The schemas of components and settings, against what exporters write.

use moonlet_level::{ComponentRegistry, Data, Field, FieldKind};
use serde_json::{Value, json};

use crate::builder::*;

pub fn model() -> Gltf {
    Gltf::with_nodes(json!([{"name": "Cart"}, {"name": "Sun"}, {"name": "Eye"}]))
}

fn load_components(components: Value) -> Loaded {
    model().load_with(&manifest(json!([row("cart", "Cart", components)])))
}

fn fields(component: Value) -> Value {
    to_json(&load_components(json!([component])).sound().entities[0].components[0].fields)
}

/// Uses every part of the format, with the oddities that real exports have.
pub fn full_manifest() -> Value {
    let key = |name| json!({"device": "KEYBOARD", "control": name, "axisHalf": "NEGATIVE"});
    let bindings = json!([
        key(" "),
        {"device": "GAMEPAD", "control": "stick", "index": 1, "scale": -1.0},
        {"composite": "2DVECTOR", "parts": {"up": key("w"), "left": key("a")}},
    ]);
    let sky = json!({
        "sunLightId": "sun", "useLuts": true, "physical": {"peakRayleighScattering": [6e-6, 1.4e-5, 3.3e-5]},
    });
    let effects = json!({
        "msaaSamples": 3, "toneMappingType": "KHR_PBR_NEUTRAL", "ssao": true,
        "ssaoSettings": {"samples": 8.0},
        "bloom": {"enabled": false, "threshold": -1}, "colorGrading": {"enabled": true, "file": null},
        "colorCurves": {"enabled": true, "globalHue": 30, "shadowsExposure": -100},
    });
    let scene = json!({
        "clearColor": [0.05, 0.05, 0.08, 1], "environment": {"useDefault": true, "rotationY": -0.0},
        "fog": {"mode": "LINEAR", "density": -1, "start": 5}, "atmosphere": sky, "postProcessing": effects,
        "collisionLayers": {"layers": ["Default", "Carts"], "matrix": [[true, true], [true, false]]},
        "inputActions": {
            "maps": [{
                "name": "Player", "actions": [{"name": "Jump", "type": "BUTTON", "bindings": bindings}],
            }],
        },
        "defaultInputMap": "Player", "lightBudget": 8, "largeWorldRendering": false,
        "floatingOriginWorldRadius": 1e5,
    });
    let physics = [
        json!({
            "type": "COLLIDER", "name": "Hull", "shape": "BOX", "height": 0, "radius": -1,
            "rotation": [0, 0, -0.0, 1],
        }),
        json!({
            "type": "COLLIDER", "isTrigger": true,
            "eventMessages": [{"when": "TRIGGER_EXIT", "target": null}],
        }),
        json!({"type": "RIGIDBODY", "bodyType": "STATIC", "mass": -1, "restitution": 0.20000000298023224}),
        json!({
            "type": "CONSTRAINT", "constraintType": "CUSTOM", "target": "eye",
            "axes": [{"axis": "ANGULAR_Z", "mode": "spring"}],
        }),
        json!({"type": "COLLISION_LAYER", "layer": "Carts", "applyOwnedColliders": true}),
    ];
    let looks = [
        json!({"type": "LAYER_MASK", "layerMask": 4_294_967_295_u32, "applyChildEntities": true}),
        json!({"type": "AUDIO", "file": null, "spatial": false, "maxDistance": -1}),
        json!({"type": "GUI", "file": "gui/main menu.json", "mode": "FULLSCREEN", "width": 0}),
        json!({
            "type": "MSDF_TEXT", "fontJson": null, "fontTexture": null, "textAlign": "left",
            "color": [1, 1, 1, 0.5],
        }),
        json!({
            "type": "REFLECTION_PROBE", "renderAll": true, "renderList": ["deleted"],
            "renderExcludes": ["sun", null],
        }),
        json!({"type": "LOD", "levels": [{"distance": 20, "autoLod": true, "target": "deleted"}]}),
        json!({"type": "GUI3D_BUTTON", "image": null, "events": [{"target": "cart", "message": "go"}]}),
        json!({
            "type": "SCRIPT", "script": "Drive", "path": "//Drive.lua", "vars": {"wheels": ["eye", null]},
        }),
    ];
    let animator = json!({
        "type": "ANIMATOR", "vars": {"fast": true},
        "parameters": [{"name": "fast", "type": "bool", "default": false}],
        "states": [{"id": "Idle", "clip": "Wait", "loop": true, "speed": 1}],
        "transitions": [{
            "from": "Idle", "to": "Idle",
            "conditions": [{"kind": "param", "param": "fast", "op": "EQ", "boolValue": true}],
        }],
    });
    let light = json!({"type": "SUN", "energy": 3_000_000, "castShadows": true, "shadow": {"mapSize": 3}});
    let camera = json!({"type": "PERSP", "fov": f64::from(std::f32::consts::PI), "active": true});
    let orbit =
        json!({"type": "CAMERA", "radius": 30, "upperRadius": 10, "keys": {"scheme": "WASD", "up": "W"}});
    let flight = json!({"type": "CAMERA", "cameraType": "FREE", "target": "deleted"});
    let step = json!({"step": 0.5, "color": {"r": 1, "g": 0, "b": 0}});
    let material = json!({
        "name": "Water", "file": "materials/water.json", "textures": [{"blockId": 3, "file": null}],
        "inputs": [{"blockId": 4, "blockName": "Tint", "type": "COLOR3", "value": [0, 0, 1]}],
        "gradients": [{"blockId": 5, "colorSteps": [step]}],
    });
    json!({
        "version": 5, "glb": "Main.glb", "debug": false, "scene": scene, "materials": [material],
        "detailMaps": [{"name": "Sand", "file": "materials/sand.png", "normalBlendMethod": "RNM"}],
        "entities": [
            row("cart", "Cart", physics.into_iter().chain(looks).chain([animator]).collect()),
            {"id": "sun", "name": "Sun", "parent": null, "components": [], "light": light},
            {"id": "eye", "name": "Eye", "parent": "cart", "components": [orbit, flight], "camera": camera},
        ],
    })
}

#[test]
fn odd_numbers_stale_values_and_null_paths_raise_no_alarm() {
    let level = model().load_with(&full_manifest()).sound();
    assert_eq!(level.entities[0].components.len(), 14);
    assert_eq!(level.entities[0].components[0].label.as_deref(), Some("Hull"));
    let scene = to_json(&level.scene.fields);
    assert_eq!(scene["postProcessing"]["msaaSamples"], 3);
    assert_eq!(scene["atmosphere"]["physical"]["mieScatteringScale"], 1.0);
    assert_eq!(to_json(&level.settings)["detailMaps"][0]["uvScale"], 1.0);
}

#[test]
fn a_stale_value_is_reported_once_its_mode_is_chosen_or_if_its_type_is_wrong() {
    let codes = |component| load_components(json!([component])).codes().join(" ");
    assert_eq!(codes(json!({"type": "COLLIDER", "shape": "SPHERE", "radius": -1})), "");
    assert_eq!(
        codes(json!({"type": "COLLIDER", "shape": "SPHERE", "autoFit": false, "radius": -1})),
        "out-of-range"
    );
    assert_eq!(codes(json!({"type": "COLLIDER", "shape": "BOX", "radius": "wide"})), "wrong-type");
    assert_eq!(codes(json!({"type": "CAMERA", "target": "deleted"})), "dangling-reference");
}

#[test]
fn references_in_the_scene_block_are_checked() {
    let mut manifest = full_manifest();
    manifest["scene"]["atmosphere"]["sunLightId"] = "deleted".into();
    assert_eq!(model().load_with(&manifest).codes(), ["dangling-reference"]);
}

#[test]
fn the_events_of_version_4_are_trigger_messages() {
    let collider = fields(json!({"type": "COLLIDER", "events": [{"target": "cart", "message": "open"}]}));
    let expected = json!([{"when": "TRIGGER_ENTER", "target": "cart", "message": "open", "filterTag": ""}]);
    assert_eq!((&collider["eventMessages"], collider.get("events")), (&expected, None));
}

#[test]
fn missing_fields_take_their_defaults() {
    let expected = json!({
        "bodyType": "DYNAMIC", "mass": 1.0, "friction": 0.5, "restitution": 0.2,
        "linearDamping": 0.0, "angularDamping": 0.0, "startAsleep": false,
        "gravityScale": 1.0, "continuous": false, "lockedPosition": "", "lockedRotation": "",
    });
    assert_eq!(fields(json!({"type": "RIGIDBODY"})), expected);
    assert_eq!(fields(json!({"type": "CAMERA"}))["keys"]["scheme"], "ARROWS");
}

#[test]
fn scene_features_that_are_missing_or_null_stay_absent() {
    let keys = ["environment", "fog", "atmosphere", "postProcessing", "collisionLayers", "inputActions"];
    for scene in [Value::Null, json!({}), keys.into_iter().map(|key| (key, Value::Null)).collect()] {
        let mut manifest = manifest(json!([]));
        manifest["scene"] = scene;
        let fields = model().load_with(&manifest).sound().scene.fields;
        assert!(keys.iter().all(|key| fields.get(key).is_none()), "{fields}");
        assert_eq!(fields.get("lightBudget"), Some(&Data::Int(8)));
    }
}

#[test]
fn every_type_reads_its_own_defaults_back() {
    let registry = ComponentRegistry::default();
    assert_eq!(registry.types().len(), 35);
    for component_type in registry.types() {
        let defaults = fields(json!({"type": component_type.name}));
        let mut written = defaults.clone();
        written["type"] = json!(component_type.name);
        assert_eq!(fields(written), defaults);
    }
}

#[test]
fn every_field_has_a_sentence_and_depends_only_on_what_an_earlier_one_can_be() {
    fn check(fields: &[Field]) {
        for (index, field) in fields.iter().enumerate() {
            assert!(field.doc.ends_with('.'), "{}", field.name);
            assert!(fields[..index].iter().all(|earlier| earlier.name != field.name), "{}", field.name);
            for (key, values) in &field.conditions {
                let mode = fields[..index].iter().find(|earlier| &*earlier.name == *key).unwrap();
                let is_possible = |value: &Data| match (&mode.kind, value) {
                    (FieldKind::Enum(choices), Data::Text(choice)) => choices.contains(choice),
                    (kind, value) => *kind == FieldKind::Bool && value.as_bool().is_some(),
                };
                assert!(values.iter().all(is_possible), "{}", field.name);
            }
            let kind = if let FieldKind::List(item) = &field.kind { item } else { &field.kind };
            if let FieldKind::Record(fields) = kind {
                check(fields);
            }
        }
    }
    ComponentRegistry::default().types().iter().for_each(|component_type| check(&component_type.fields));
}
