//! Writes models of unit cubes.

use base64::Engine;
use serde_json::{Value, json};

/// Depth first, these are Body, Door, Wheel, Lamp and Seat.
pub fn cart() -> Vec<Value> {
    vec![
        json!({"name": "Body", "at": [0, 1, 0], "materials": ["Paint", "Glass"]}),
        json!({"name": "Door", "parent": "Body", "at": [1, 0, 0], "materials": ["Paint"]}),
        json!({"name": "Wheel", "at": [2, 0, 0], "materials": ["Rubber"]}),
        json!({"name": "Lamp", "at": [0, 0, 3], "materials": ["Glass"]}),
        json!({"name": "Seat", "at": [0, 0, -3], "materials": ["Rubber"]}),
    ]
}

/// A node has a cube for each of its `materials`, which are red with its `roughness`. It may have a `parent`, a
/// `joint` that bends it, `morphs`, and `keys`, which lift it from 0 to 4 m in the second of the clip "Lift".
pub fn gltf(nodes: &[Value]) -> String {
    let corners =
        (0..8).flat_map(|corner| [1, 2, 4].map(|bit| if corner & bit == 0 { -0.5f32 } else { 0.5 }));
    let faces: [[u8; 4]; 6] =
        [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let floats =
        corners.chain([0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 4.0, 0.0]).chain([1.0, 0.0, 0.0, 0.0].repeat(8));
    let triangles = faces.into_iter().flat_map(|[a, b, c, d]| [a, b, c, a, c, d]);
    let bytes = Vec::from_iter(floats.flat_map(f32::to_le_bytes).chain([0; 32]).chain(triangles));
    let accessors = [(0, 5126, 8, "VEC3"), (96, 5126, 2, "SCALAR"), (104, 5126, 2, "VEC3"), (128, 5126, 8, "VEC4"), (256, 5121, 8, "VEC4"), (288, 5121, 36, "SCALAR")]
        .map(|(at, number, count, kind)| json!({"bufferView": 0, "byteOffset": at, "componentType": number, "count": count, "type": kind}));

    let children =
        |parent: &Value| Vec::from_iter((0..nodes.len()).filter(|&at| nodes[at]["parent"] == *parent));
    let (mut written, mut meshes, mut skins, mut channels) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let mut materials: Vec<Value> = Vec::new();
    for (index, node) in nodes.iter().enumerate() {
        let mut own = json!({"name": node["name"], "translation": node["at"], "children": children(&node["name"]), "mesh": index});
        let mut primitive = json!({"attributes": {"POSITION": 0}, "indices": 5});
        if let Some(joint) = nodes.iter().position(|it| it["name"] == node["joint"]) {
            (own["skin"], primitive["attributes"]) =
                (json!(skins.len()), json!({"POSITION": 0, "WEIGHTS_0": 3, "JOINTS_0": 4}));
            skins.push(json!({"joints": [joint]}));
        }
        if node["morphs"] == true {
            primitive["targets"] = json!([{"POSITION": 0}]);
        }
        channels.extend(
            (node["keys"] == true)
                .then(|| json!({"sampler": 0, "target": {"node": index, "path": "translation"}})),
        );
        let cube = |name: &Value| {
            let roughness = node["roughness"].as_f64().unwrap_or(0.5);
            let material = json!({"name": name, "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1], "metallicFactor": 0, "roughnessFactor": roughness}});
            materials.extend((!materials.contains(&material)).then(|| material.clone()));
            primitive["material"] = json!(materials.iter().position(|it| *it == material));
            primitive.clone()
        };
        meshes.push(
            json!({"primitives": Vec::from_iter(node["materials"].as_array().unwrap().iter().map(cube))}),
        );
        written.push(own);
    }
    let clip = (!channels.is_empty())
        .then(|| json!({"name": "Lift", "channels": channels, "samplers": [{"input": 1, "output": 2}]}));
    let uri = format!(
        "data:application/octet-stream;base64,{}",
        base64::engine::general_purpose::STANDARD.encode(&bytes)
    );
    json!({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": children(&Value::Null)}], "nodes": written, "meshes": meshes,
        "materials": materials, "skins": skins, "animations": Vec::from_iter(clip), "accessors": accessors,
        "bufferViews": [{"buffer": 0, "byteLength": bytes.len()}], "buffers": [{"byteLength": bytes.len(), "uri": uri}],
    })
    .to_string()
}
