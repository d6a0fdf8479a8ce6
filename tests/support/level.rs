//! Writes levels of unit cubes.

use std::fs;
use std::path::Path;

use base64::Engine;
use serde_json::{Value, json};

/// Each entity has a `name`, which is also its id unless it has an `id`. It may have `parent` (an
/// id), `mesh: false`, a node's `translation`, `rotation`, `scale` and `extras`, and a row's
/// `components`, `light`, `camera` and `visible`.
pub fn write(folder: &Path, name: &str, entities: &[Value]) {
    let id_of = |entity: &Value| entity.get("id").unwrap_or(&entity["name"]).clone();
    let children_of = |parent: &Value| {
        (0..entities.len()).filter(|&at| entities[at]["parent"] == *parent).collect::<Vec<_>>()
    };
    let with = |mut base: Value, entity: &Value, keys: &[&str]| {
        for (key, value) in keys.iter().filter_map(|key| Some((key, entity.get(key)?))) {
            base[key] = value.clone();
        }
        base
    };
    let node = |entity: &Value| {
        let mut node = json!({"name": entity["name"], "children": children_of(&id_of(entity))});
        node = with(node, entity, &["translation", "rotation", "scale", "extras"]);
        node["extras"]["bjs_id"] = id_of(entity);
        if entity["mesh"] != false {
            node["mesh"] = json!(0);
        }
        node
    };
    let row = |entity: &Value| {
        let row = json!({"id": id_of(entity), "name": entity["name"], "components": []});
        with(row, entity, &["parent", "components", "light", "camera", "visible"])
    };

    let corners =
        (0..8).flat_map(|corner| [1, 2, 4].map(|bit| if corner & bit == 0 { -0.5f32 } else { 0.5 }));
    let faces: [[u8; 4]; 6] =
        [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let triangles = faces.into_iter().flat_map(|[a, b, c, d]| [a, b, c, a, c, d]);
    let bytes: Vec<u8> = corners.flat_map(f32::to_le_bytes).chain(triangles).collect();
    let uri = format!(
        "data:application/octet-stream;base64,{}",
        base64::engine::general_purpose::STANDARD.encode(&bytes)
    );
    let model = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": children_of(&Value::Null)}],
        "nodes": entities.iter().map(node).collect::<Vec<_>>(),
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 8, "type": "VEC3"},
            {"bufferView": 0, "byteOffset": 96, "componentType": 5121, "count": 36, "type": "SCALAR"},
        ],
        "bufferViews": [{"buffer": 0, "byteLength": bytes.len()}],
        "buffers": [{"byteLength": bytes.len(), "uri": uri}],
    });
    let rows: Vec<Value> = entities.iter().map(row).collect();
    let manifest = json!({"version": 5, "glb": format!("{name}.gltf"), "entities": rows});
    fs::create_dir_all(folder).unwrap();
    fs::write(folder.join(format!("{name}.gltf")), model.to_string()).unwrap();
    fs::write(folder.join(format!("{name}.scene.json")), serde_json::to_string_pretty(&manifest).unwrap())
        .unwrap();
}
