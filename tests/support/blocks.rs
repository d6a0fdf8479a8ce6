//! Writes block maps and palettes. All is given in the map's left-handed frame.

use serde_json::{Value, json};

#[derive(Clone)]
pub struct Map(pub Value);

impl Map {
    pub fn new() -> Self {
        Self(json!({"fileVersion": 1, "data": {}}))
    }

    pub fn put(self, name: &str, cell: [i32; 3]) -> Self {
        self.turned(name, cell, [0; 3])
    }

    pub fn turned(mut self, name: &str, [x, y, z]: [i32; 3], [rx, ry, rz]: [i32; 3]) -> Self {
        let cells = self.0["data"].as_object_mut().unwrap().entry(name).or_insert(json!([]));
        cells.as_array_mut().unwrap().push(json!({"x": x, "y": y, "z": z, "rx": rx, "ry": ry, "rz": rz}));
        self
    }

    /// From one corner to the other, both included.
    pub fn fill(self, name: &str, from: [i32; 3], to: [i32; 3]) -> Self {
        let along = |axis: usize| from[axis]..=to[axis];
        let cells = along(0).flat_map(|x| along(1).flat_map(move |y| along(2).map(move |z| [x, y, z])));
        cells.fold(self, |map, cell| map.put(name, cell))
    }

    pub fn key(mut self, key: &str, value: Value) -> Self {
        self.0[key] = value;
        self
    }

    pub fn text(&self) -> String {
        self.0.to_string()
    }
}

/// A mesh of a `.babylon` file, wound as Babylon.js winds its own box.
pub fn cuboid(name: &str, low: [f64; 3], high: [f64; 3]) -> Value {
    let corner = |bits: usize| [0, 1, 2].map(|axis| [low, high][bits >> axis & 1][axis]);
    let faces = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let positions = Vec::from_iter(faces.into_iter().flatten().flat_map(corner));
    let indices = Vec::from_iter((0..6).flat_map(|face| [0, 2, 1, 0, 3, 2].map(|at| 4 * face + at)));
    json!({"name": name, "id": name, "positions": positions, "indices": indices})
}

pub fn cube(name: &str) -> Value {
    cuboid(name, [-0.5; 3], [0.5; 3])
}

/// A child, named after its parent.
pub fn proxy(parent: &str, low: [f64; 3], high: [f64; 3]) -> Value {
    let mut mesh = cuboid(&format!("proxy of {}", parent.replace('.', " ")), low, high);
    mesh["parentId"] = json!(parent);
    mesh
}

pub fn babylon(meshes: &[Value]) -> Vec<u8> {
    json!({"meshes": meshes}).to_string().into()
}

/// The same meshes as a glb, whose frame is right-handed. Of rotations, it knows only quaternions.
pub fn glb(meshes: &[Value]) -> Vec<u8> {
    let numbers = |list: &Value| serde_json::from_value::<Vec<f32>>(list.clone()).ok();
    let children_of =
        |id: &Value| Vec::from_iter((0..meshes.len()).filter(|&at| meshes[at]["parentId"] == *id));
    let (mut buffer, mut nodes, mut shapes, mut accessors) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (index, mesh) in meshes.iter().enumerate() {
        let mut node = json!({"name": mesh["name"], "mesh": index, "children": children_of(&mesh["id"])});
        let poses: [(_, _, &[f32]); 3] = [
            ("position", "translation", &[1.0, 1.0, -1.0]),
            ("rotationQuaternion", "rotation", &[-1.0, -1.0, 1.0, 1.0]),
            ("scaling", "scale", &[1.0; 3]),
        ];
        for (from, to, signs) in poses {
            if let Some(own) = numbers(&mesh[from]) {
                node[to] = own.iter().zip(signs).map(|(number, sign)| number * sign).collect();
            }
        }
        nodes.push(node);
        shapes.push(json!({"primitives": [{"attributes": {"POSITION": index}}]}));
        let (positions, indices) = (numbers(&mesh["positions"]).unwrap(), numbers(&mesh["indices"]).unwrap());
        accessors.push(json!({
            "bufferView": 0, "byteOffset": buffer.len(), "componentType": 5126, "count": indices.len(), "type": "VEC3",
        }));
        for at in indices.into_iter().map(|index| 3 * index as usize) {
            buffer.extend(
                [positions[at], positions[at + 1], -positions[at + 2]].map(f32::to_le_bytes).concat(),
            );
        }
    }
    let mut text = json!({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": children_of(&Value::Null)}],
        "nodes": nodes, "meshes": shapes, "accessors": accessors,
        "bufferViews": [{"buffer": 0, "byteLength": buffer.len()}], "buffers": [{"byteLength": buffer.len()}],
    })
    .to_string()
    .into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let word = |number: usize| (number as u32).to_le_bytes().to_vec();
    let head = [b"glTF".into(), word(2), word(28 + text.len() + buffer.len())].concat();
    [head, word(text.len()), b"JSON".into(), text, word(buffer.len()), b"BIN\0".into(), buffer].concat()
}
