//! Builds a glb, within a budget.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::{Imported, refuse};

/// What any file may take at each stage of its conversion, and what each of its bytes adds to that.
const BASE_BYTES: usize = 128 << 20;
const BYTES_PER_BYTE: usize = 128;
const MAX_BYTES: usize = 2 << 30;
/// What one object of the JSON takes in memory.
const OBJECT_BYTES: usize = 1024;

const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const UNSIGNED_SHORT: u32 = 5123;

pub(super) fn memory_limit(source_size: usize) -> usize {
    source_size.saturating_mul(BYTES_PER_BYTE).saturating_add(BASE_BYTES).min(MAX_BYTES)
}

pub(super) struct Glb {
    lists: BTreeMap<&'static str, Vec<Value>>,
    binary: Vec<u8>,
    limit: usize,
    charged: usize,
}

impl Glb {
    pub(super) fn new(source_size: usize) -> Self {
        Self { lists: BTreeMap::new(), binary: Vec::new(), limit: memory_limit(source_size), charged: 0 }
    }

    /// Accounts for `count` items of `size` bytes, or for work that is worth as much.
    pub(super) fn charge(&mut self, count: usize, size: usize) -> Imported<()> {
        self.charged = self.charged.saturating_add(count.saturating_mul(size));
        if self.charged > self.limit {
            let limit = self.limit >> 20;
            return Err(refuse(format!("it takes over the limit of {limit} MiB for a model of its size")));
        }
        Ok(())
    }

    pub(super) fn bytes_left(&self) -> usize {
        self.limit.saturating_sub(self.charged)
    }

    /// Adds an object to one of the file's lists, without its null fields, and gives its index.
    pub(super) fn push(&mut self, list: &'static str, mut object: Value) -> Imported<usize> {
        self.charge(1, OBJECT_BYTES)?;
        drop_nulls(&mut object);
        let list = self.lists.entry(list).or_default();
        list.push(object);
        Ok(list.len() - 1)
    }

    /// An image comes from a file of its own, so it brings its own room.
    pub(super) fn image(&mut self, name: &str, media_type: &str, bytes: &[u8]) -> Imported<usize> {
        self.limit = self.limit.saturating_add(bytes.len()).min(MAX_BYTES);
        let view = self.view(bytes)?;
        self.push("images", json!({"name": name, "mimeType": media_type, "bufferView": view}))
    }

    /// Adds an accessor. Positions and times must state their range, and other values may.
    pub(super) fn floats<const WIDTH: usize>(&mut self, values: &[[f32; WIDTH]]) -> Imported<usize> {
        let mut accessor = float_accessor(values, values.len())?;
        accessor["bufferView"] = self.view(&bytes_of(values.as_flattened(), f32::to_le_bytes))?.into();
        self.push("accessors", accessor)
    }

    /// Adds an accessor of `count` vectors, which are zero but for those listed, in rising order.
    pub(super) fn sparse(&mut self, count: usize, listed: &[(u32, [f32; 3])]) -> Imported<usize> {
        let (indices, mut values): (Vec<u32>, Vec<[f32; 3]>) = listed.iter().copied().unzip();
        let bytes = bytes_of(values.as_flattened(), f32::to_le_bytes);
        values.extend((listed.len() < count).then_some([0.0; 3]));
        let mut accessor = float_accessor(&values, count)?;
        if !listed.is_empty() {
            let indices = self.view(&bytes_of(&indices, u32::to_le_bytes))?;
            accessor["sparse"] = json!({
                "count": listed.len(),
                "indices": {"bufferView": indices, "componentType": UNSIGNED_INT},
                "values": {"bufferView": self.view(&bytes)?},
            });
        }
        self.push("accessors", accessor)
    }

    pub(super) fn indices(&mut self, indices: &[u32]) -> Imported<usize> {
        let view = self.view(&bytes_of(indices, u32::to_le_bytes))?;
        let count = indices.len();
        let accessor =
            json!({"bufferView": view, "componentType": UNSIGNED_INT, "count": count, "type": "SCALAR"});
        self.push("accessors", accessor)
    }

    pub(super) fn joints(&mut self, joints: &[[u16; 4]]) -> Imported<usize> {
        let view = self.view(&bytes_of(joints.as_flattened(), u16::to_le_bytes))?;
        let count = joints.len();
        let accessor =
            json!({"bufferView": view, "componentType": UNSIGNED_SHORT, "count": count, "type": "VEC4"});
        self.push("accessors", accessor)
    }

    fn view(&mut self, bytes: &[u8]) -> Imported<usize> {
        self.charge(bytes.len(), 1)?;
        let offset = self.binary.len();
        self.binary.extend_from_slice(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.push("bufferViews", json!({"buffer": 0, "byteOffset": offset, "byteLength": bytes.len()}))
    }

    pub(super) fn finish(self) -> Imported<Vec<u8>> {
        let mut root = json!({
            "asset": {"version": "2.0", "generator": "Moonlet"},
            "scene": 0,
            "buffers": (!self.binary.is_empty()).then(|| json!([{"byteLength": self.binary.len()}])),
            "extensionsUsed": [
                "KHR_materials_emissive_strength", "KHR_node_visibility", "KHR_texture_transform"
            ],
        });
        drop_nulls(&mut root);
        self.lists.into_iter().for_each(|(name, list)| root[name] = Value::Array(list));
        let glb = gltf::Glb {
            header: gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 },
            json: root.to_string().into_bytes().into(),
            bin: (!self.binary.is_empty()).then(|| self.binary.into()),
        };
        glb.to_vec().map_err(|error| refuse(format!("it cannot be converted: {error}")))
    }
}

fn float_accessor<const WIDTH: usize>(values: &[[f32; WIDTH]], count: usize) -> Imported<Value> {
    if !values.as_flattened().iter().all(|value| value.is_finite()) {
        return Err(refuse("one of its numbers is NaN or infinite"));
    }
    let extreme = |pick: fn(f32, f32) -> f32| {
        let of_axis = |axis: usize| values.iter().map(|value| value[axis]).reduce(pick).unwrap_or_default();
        matches!(WIDTH, 1 | 3).then(|| Vec::from_iter((0..WIDTH).map(of_axis)))
    };
    let kind = match WIDTH {
        1 => "SCALAR".to_owned(),
        16 => "MAT4".to_owned(),
        width => format!("VEC{width}"),
    };
    Ok(
        json!({"componentType": FLOAT, "count": count, "type": kind, "min": extreme(f32::min), "max": extreme(f32::max)}),
    )
}

fn bytes_of<T: Copy, const SIZE: usize>(values: &[T], bytes: impl Fn(T) -> [u8; SIZE]) -> Vec<u8> {
    Vec::from_iter(values.iter().copied().map(bytes)).into_flattened()
}

fn drop_nulls(value: &mut Value) {
    if let Some(fields) = value.as_object_mut() {
        fields.values_mut().for_each(drop_nulls);
        fields.retain(|_, field| !field.is_null() && !field.as_object().is_some_and(Map::is_empty));
    }
}
