//! Damages sound files at random. Each must be refused with an error, or load as sound data.

use std::collections::HashSet;

use glam::Mat4;
use moonlet_level::{Color, Data, Lens, Level, Primitive, Severity};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::builder::*;
use crate::components;

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_glb_with_changed_values(edits in value_edits()) {
        let mut gltf = full_model();
        edit_values(&mut gltf.json, edits);
        check(gltf.try_load());
    }

    #[test]
    fn a_glb_with_changed_bytes(edits in byte_edits()) {
        check(load([("model.glb", edit_bytes(full_model().to_glb(), edits))]));
    }

    #[test]
    fn a_glb_with_a_changed_buffer(edits in byte_edits()) {
        let Gltf { json, binary } = full_model();
        check(Gltf { json, binary: edit_bytes(binary, edits) }.try_load());
    }

    #[test]
    fn a_manifest_with_changed_values(edits in value_edits()) {
        let mut manifest = components::full_manifest();
        edit_values(&mut manifest, edits);
        check(components::model().load_with(&manifest));
    }

    #[test]
    fn a_manifest_with_changed_bytes(edits in byte_edits()) {
        let text = components::full_manifest().to_string().into_bytes();
        check(components::model().load_with_text(edit_bytes(text, edits)));
    }
}

#[test]
fn the_model_is_sound_before_it_is_changed() {
    let level = full_model().load();
    assert_eq!(level.entities.iter().filter(|entity| entity.shape.is_some()).count(), 3);
    check_level(&level);
}

/// Uses every part of glTF that the importer reads.
fn full_model() -> Gltf {
    let mut gltf = Gltf::with_positions(&[[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [1.0; 3]]);
    gltf.set_indices(&[0, 1, 2, 1, 3, 2]);
    gltf.set_attribute("NORMAL", &[[0.0, 0.0, 1.0]; 4]);
    gltf.set_attribute("TEXCOORD_0", &[[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]]);
    gltf.set_attribute("COLOR_0", &[[0.5; 4]; 4]);
    gltf.set_attribute("WEIGHTS_0", &[[0.25; 4]; 4]);
    gltf.primitive()["attributes"]["JOINTS_0"] =
        gltf.accessor(&[0, 1].repeat(8), UNSIGNED_BYTE, "VEC4", 4).into();
    let indices = json!({"bufferView": gltf.view(&[1, 3]), "componentType": UNSIGNED_BYTE});
    let sparse = json!({"count": 2, "indices": indices, "values": {"bufferView": 0}});
    let offsets =
        gltf.push("accessors", json!({"componentType": FLOAT, "type": "VEC3", "count": 4, "sparse": sparse}));
    gltf.primitive()["targets"] = json!([{"POSITION": offsets, "NORMAL": offsets}]);
    gltf.json["bufferViews"][0]["byteStride"] = 12.into();
    let strip = json!({"attributes": {"POSITION": 0}, "mode": 5});
    gltf.json["meshes"][0]["primitives"].as_array_mut().unwrap().push(strip);

    let transform = json!({"KHR_texture_transform": {"rotation": 1, "scale": [2, 2]}});
    let texture = json!({"index": gltf.texture(&png([255; 4])), "texCoord": 0, "extensions": transform});
    gltf.set_material(json!({
        "normalTexture": texture, "emissiveFactor": [1, 1, 1], "alphaMode": "MASK", "alphaCutoff": 0.5,
    }));
    let identity = Mat4::IDENTITY.to_cols_array();
    let unbind = gltf.floats(&[identity; 2]);
    gltf.push("skins", json!({"joints": [1, 2], "inverseBindMatrices": unbind}));
    let instances = json!({"attributes": {"TRANSLATION": 0, "ROTATION": gltf.floats(&[[0.5; 4]; 4])}});
    gltf.json["nodes"] = json!([
        {"name": "Body", "mesh": 0, "skin": 0, "children": [1, 3], "extras": {"bjs_id": "cart"}},
        {"name": "Hip", "rotation": [0, 0, 0, 1], "scale": [1, 2, 3], "children": [2], "camera": 0},
        {"name": "Hip", "matrix": identity, "extensions": {"KHR_lights_punctual": {"light": 0}}},
        {"mesh": 0, "weights": [0.5], "translation": [1, 2, 3], "children": [4]},
        {"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": instances}, "extras": {"bjs_id": "eye"}},
    ]);
    gltf.push("cameras", json!({"type": "perspective", "perspective": {"yfov": 1, "znear": 0.1, "zfar": 9}}));
    let lamp = json!({"type": "spot", "intensity": 5, "range": 5, "spot": {"outerConeAngle": 0.5}});
    gltf.json["extensions"] = json!({"KHR_lights_punctual": {"lights": [lamp]}});
    gltf
}

/// Places, each with a value to put there, or none to take away what is there.
fn value_edits() -> impl Strategy<Value = Vec<(Index, Option<Value>)>> {
    let odd = json!([
        null,
        true,
        "",
        "cart",
        "eye",
        "VEC4",
        "SCALAR",
        [],
        {},
        [0, 0, 0],
        [[]],
        -1,
        -0.0,
        0.5,
        1e-40,
        3e38,
        -3e38,
        1e300,
        BYTE,
        UNSIGNED_SHORT,
        u32::MAX,
        u64::MAX,
        i64::MIN,
    ]);
    let value = prop_oneof![select(odd.as_array().unwrap().clone()), (0..10).prop_map(Value::from)];
    vec((any::<Index>(), proptest::option::weighted(0.8, value)), 1..4)
}

fn edit_values(root: &mut Value, edits: Vec<(Index, Option<Value>)>) {
    for (place, value) in edits {
        let mut pointers = Vec::new();
        list_pointers(root, "", &mut pointers);
        let pointer = place.get(&pointers);
        let (parent, key) = pointer.rsplit_once('/').unwrap();
        match (value, root.pointer_mut(parent).unwrap()) {
            (Some(value), _) => *root.pointer_mut(pointer).unwrap() = value,
            (None, Value::Array(items)) => drop(items.remove(key.parse().unwrap())),
            (None, object) => drop(object.as_object_mut().unwrap().remove(key)),
        }
    }
}

fn list_pointers(value: &Value, pointer: &str, pointers: &mut Vec<String>) {
    let items =
        value.as_array().into_iter().flatten().enumerate().map(|(index, item)| (index.to_string(), item));
    let fields = value.as_object().into_iter().flatten().map(|(key, field)| (key.clone(), field));
    for (key, child) in items.chain(fields) {
        let pointer = format!("{pointer}/{key}");
        list_pointers(child, &pointer, pointers);
        pointers.push(pointer);
    }
}

/// Digits keep JSON readable, and the high bytes make floats huge or NaN.
fn byte_edits() -> impl Strategy<Value = Vec<(Index, u8)>> {
    vec((any::<Index>(), prop_oneof![any::<u8>(), b'0'..=b'9', select(vec![0, 0x7E, 0x7F, 0xFF])]), 1..4)
}

fn edit_bytes(mut bytes: Vec<u8>, edits: Vec<(Index, u8)>) -> Vec<u8> {
    for (place, byte) in edits {
        *place.get_mut(&mut bytes) = byte;
    }
    bytes
}

fn check(loaded: Loaded) {
    assert!(loaded.problems.iter().all(|problem| problem.file.is_some() && !problem.message.is_empty()));
    match &loaded.level {
        Some(level) => check_level(level),
        None => assert!(loaded.problems.iter().any(|problem| problem.severity == Severity::Error)),
    }
}

fn check_level(level: &Level) {
    let ids: HashSet<&str> = level.entities.iter().map(|entity| &*entity.id).collect();
    assert_eq!(ids.len(), level.entities.len());
    assert!(level.active_camera.is_none_or(|index| level.entities[index].camera.is_some()));
    check_data(&level.settings, &ids);
    for (index, entity) in level.entities.iter().enumerate() {
        assert!(entity.parent.is_none_or(|parent| parent < index));
        assert!(entity.pose.is_finite() && entity.pose.rotation.is_normalized());
        entity.components.iter().for_each(|component| check_data(&component.fields, &ids));
        if let Some(light) = &entity.light {
            assert!(light.intensity.is_finite() && light.intensity >= 0.0 && is_finite(light.color));
        }
        if let Some(camera) = entity.camera {
            let (Lens::Perspective { fov: size } | Lens::Orthographic { half_height: size }) = camera.lens;
            assert!(size > 0.0 && size.is_finite() && 0.0 < camera.near && camera.near < camera.far);
        }
        if let Some(shape) = &entity.shape {
            shape.mesh.primitives.iter().for_each(check_primitive);
            let bounds = shape.exact_bounds(&entity.pose.to_transform());
            assert!(bounds.is_none_or(|bounds| bounds.min.is_finite() && bounds.max.is_finite()));
        }
    }
}

fn check_primitive(primitive: &Primitive) {
    let Primitive { positions, normals, tangents, uvs, colors, triangles, material, .. } = primitive;
    let lengths = [normals.len(), tangents.len(), uvs[0].len(), uvs[1].len(), colors.len()];
    assert!(lengths.iter().all(|&length| length == 0 || length == positions.len()));
    assert!(triangles.is_empty() || !normals.is_empty());
    assert!(triangles.as_flattened().iter().all(|&vertex| (vertex as usize) < positions.len()));
    assert!(positions.iter().all(|position| position.is_finite()));
    assert!(normals.iter().all(|normal| normal.is_normalized()), "{normals:?}");
    assert!(tangents.iter().all(|tangent| tangent.truncate().is_normalized() && tangent.w.abs() == 1.0));
    assert!(colors.iter().all(|color| color.is_finite()));
    assert!(uvs.iter().flatten().all(|uv| uv.is_finite()));
    assert!(is_finite(material.base_color) && is_finite(material.emission));
    for texture in material.textures() {
        assert!(texture.uv_set < 2 && texture.transform.is_finite());
        assert!(
            texture
                .image
                .decode()
                .map_or_else(|problem| problem.code == "bad-image", |image| image.width() > 0)
        );
    }
}

fn check_data(data: &Data, ids: &HashSet<&str>) {
    match data {
        Data::Reference(id) => assert!(ids.contains(&**id)),
        Data::Float(number) => assert!(number.is_finite()),
        Data::Vec3(vector) => assert!(vector.is_finite()),
        Data::Quat(rotation) => assert!(rotation.is_normalized()),
        Data::Color(color) => assert!(is_finite(*color)),
        _ => data
            .items()
            .iter()
            .chain(data.fields().map(|(_, value)| value))
            .for_each(|part| check_data(part, ids)),
    }
}

fn is_finite(color: Color) -> bool {
    color.to_array().iter().all(|channel| channel.is_finite())
}
