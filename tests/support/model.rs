//! Adds clips, morphs and a skin to the main level's glTF.

use base64::Engine;
use serde_json::{Value, json};

use super::{Game, read_json};

pub const MODEL: &str = "levels/Main.gltf";

/// One channel of a clip, in glTF's words.
#[derive(Clone)]
pub struct Track {
    pub node: &'static str,
    pub path: &'static str,
    pub interpolation: &'static str,
    pub times: Vec<f32>,
    pub values: Vec<f32>,
}

pub fn track(node: &'static str, path: &'static str, times: &[f32], values: &[f32]) -> Track {
    Track { node, path, interpolation: "LINEAR", times: times.into(), values: values.into() }
}

/// Goes from the origin to `goal` in one second.
pub fn slide(node: &'static str, goal: [f32; 3]) -> Track {
    track(node, "translation", &[0.0, 1.0], &[[0.0; 3], goal].concat())
}

/// Stays at `place` for one second.
pub fn hold(node: &'static str, place: [f32; 3]) -> Track {
    track(node, "translation", &[0.0, 1.0], &[place, place].concat())
}

impl Game {
    pub fn edit_model(self, edit: impl FnOnce(&mut Value)) -> Self {
        let mut model = read_json(&self.path(MODEL));
        edit(&mut model);
        self.file(MODEL, model.to_string())
    }

    pub fn clip(self, name: &str, tracks: &[Track]) -> Self {
        self.edit_model(|model| add_clip(model, name, tracks))
    }

    /// Gives the entity of this name an `animation` block.
    pub fn animation(self, name: &str, block: Value) -> Self {
        self.edit_manifest(|manifest| {
            let row = index_of(&manifest["entities"], name);
            manifest["entities"][row]["animation"] = block;
        })
    }

    /// Gives the cubes two morphs: "Tall" lifts the top by 2, and "Wide" moves the +X side out by 1.
    pub fn morphs(self) -> Self {
        self.edit_model(|model| {
            let targets = [(2, [0.0, 2.0, 0.0]), (1, [1.0, 0.0, 0.0])].map(|(bit, offset)| {
                let offsets = (0..8).flat_map(|corner| if corner & bit == 0 { [0.0; 3] } else { offset });
                json!({"POSITION": floats(model, "VEC3", &Vec::from_iter(offsets))})
            });
            model["meshes"][0]["primitives"][0]["targets"] = json!(targets);
            model["meshes"][0]["extras"] = json!({"targetNames": ["Tall", "Wide"]});
        })
    }

    /// Binds a cube's bottom to one bone and its top to another. Both rest at the origin.
    pub fn skin(self, node: &str, bones: [&str; 2]) -> Self {
        self.edit_model(|model| {
            let mut mesh = model["meshes"][0].clone();
            let joints = Vec::from_iter((0..8).flat_map(|corner| [corner >> 1 & 1, 0, 0, 0]));
            let attributes = &mut mesh["primitives"][0]["attributes"];
            attributes["JOINTS_0"] = accessor(model, ("VEC4", 5121, 8), &joints).into();
            attributes["WEIGHTS_0"] = floats(model, "VEC4", &[1.0, 0.0, 0.0, 0.0].repeat(8)).into();
            let (node, joints) =
                (index_of(&model["nodes"], node), bones.map(|it| index_of(&model["nodes"], it)));
            model["nodes"][node]["mesh"] = push(&mut model["meshes"], mesh).into();
            model["nodes"][node]["skin"] = push(&mut model["skins"], json!({"joints": joints})).into();
        })
    }
}

pub fn add_clip(model: &mut Value, name: &str, tracks: &[Track]) {
    let mut clip = json!({"name": name});
    for Track { node, path, interpolation, times, values } in tracks {
        let kind = match *path {
            "rotation" => "VEC4",
            "weights" => "SCALAR",
            _ => "VEC3",
        };
        let (input, output) = (floats(model, "SCALAR", times), floats(model, kind, values));
        let sampler = push(
            &mut clip["samplers"],
            json!({"input": input, "output": output, "interpolation": interpolation}),
        );
        let target = json!({"node": index_of(&model["nodes"], node), "path": path});
        push(&mut clip["channels"], json!({"sampler": sampler, "target": target}));
    }
    push(&mut model["animations"], clip);
}

/// Adds an accessor, and gives its index.
pub fn floats(model: &mut Value, kind: &str, values: &[f32]) -> usize {
    let width = kind.strip_prefix("VEC").map_or(1, |width| width.parse().unwrap());
    let bytes = Vec::from_iter(values.iter().flat_map(|value| value.to_le_bytes()));
    accessor(model, (kind, 5126, values.len() / width), &bytes)
}

fn accessor(model: &mut Value, (kind, component, count): (&str, u32, usize), bytes: &[u8]) -> usize {
    let data = base64::engine::general_purpose::STANDARD.encode(bytes);
    let uri = format!("data:application/octet-stream;base64,{data}");
    let buffer = push(&mut model["buffers"], json!({"byteLength": bytes.len(), "uri": uri}));
    let view = push(&mut model["bufferViews"], json!({"buffer": buffer, "byteLength": bytes.len()}));
    let accessor = json!({"bufferView": view, "componentType": component, "count": count, "type": kind});
    push(&mut model["accessors"], accessor)
}

/// Adds to a list, which it makes if need be, and gives the item's index.
fn push(list: &mut Value, item: Value) -> usize {
    if list.is_null() {
        *list = json!([]);
    }
    let items = list.as_array_mut().unwrap();
    items.push(item);
    items.len() - 1
}

fn index_of(list: &Value, name: &str) -> usize {
    list.as_array().unwrap().iter().position(|item| item["name"] == name).unwrap()
}
