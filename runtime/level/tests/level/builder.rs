//! Makes glTF files and levels in memory.

use std::borrow::Cow;
use std::io::Cursor;

use base64::Engine;
use glam::DAffine3;
use moonlet_level::{
    AssetPath, ComponentRegistry, Data, Files, Level, LevelEntity, Primitive, Problem, Severity, Shape,
};
use serde_json::{Value, json};

pub const BYTE: u32 = 5120;
pub const UNSIGNED_BYTE: u32 = 5121;
pub const SHORT: u32 = 5122;
pub const UNSIGNED_SHORT: u32 = 5123;
pub const UNSIGNED_INT: u32 = 5125;
pub const FLOAT: u32 = 5126;

/// Counter-clockwise seen from +Z.
pub const TRIANGLE: [[f32; 3]; 3] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];

#[derive(Clone)]
pub struct Gltf {
    pub json: Value,
    pub binary: Vec<u8>,
}

impl Gltf {
    pub fn new() -> Self {
        Self {
            json: json!({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": []}]}),
            binary: Vec::new(),
        }
    }

    /// One node, "Thing", with one primitive of these positions in accessor 0.
    pub fn with_positions(positions: &[[f32; 3]]) -> Self {
        let mut gltf = Self::new();
        let positions = gltf.floats(positions);
        gltf.push("meshes", json!({"primitives": [{"attributes": {"POSITION": positions}}]}));
        gltf.root(json!({"name": "Thing", "mesh": 0}));
        gltf
    }

    pub fn triangle() -> Self {
        Self::with_positions(&TRIANGLE)
    }

    /// A scene of these nodes, less those that are another's children.
    pub fn with_nodes(nodes: Value) -> Self {
        let mut gltf = Self::new();
        let all = nodes.as_array().unwrap();
        let mut is_root = vec![true; all.len()];
        for child in all.iter().filter_map(|node| node["children"].as_array()).flatten() {
            is_root[child.as_u64().unwrap() as usize] = false;
        }
        gltf.json["scenes"][0]["nodes"] = (0..all.len()).filter(|&index| is_root[index]).collect();
        gltf.json["nodes"] = nodes;
        gltf
    }

    /// Adds to one of the file's lists, and gives the index.
    pub fn push(&mut self, list: &str, item: Value) -> usize {
        let list =
            self.json.as_object_mut().unwrap().entry(list).or_insert(json!([])).as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    pub fn root(&mut self, node: Value) -> usize {
        let index = self.push("nodes", node);
        self.json["scenes"][0]["nodes"].as_array_mut().unwrap().push(index.into());
        index
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.binary.len(), "byteLength": bytes.len()});
        self.binary.extend(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.json["buffers"] = json!([{"byteLength": self.binary.len()}]);
        self.push("bufferViews", view)
    }

    pub fn accessor(&mut self, bytes: &[u8], component_type: u32, shape: &str, count: usize) -> usize {
        let view = self.view(bytes);
        self.push(
            "accessors",
            json!({"bufferView": view, "componentType": component_type, "type": shape, "count": count}),
        )
    }

    pub fn floats<const WIDTH: usize>(&mut self, elements: &[[f32; WIDTH]]) -> usize {
        let shape = if WIDTH == 16 { "MAT4".to_owned() } else { format!("VEC{WIDTH}") };
        self.accessor(&float_bytes(elements.as_flattened()), FLOAT, &shape, elements.len())
    }

    /// The first primitive of the first mesh.
    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    pub fn set_attribute<const WIDTH: usize>(&mut self, name: &str, elements: &[[f32; WIDTH]]) {
        self.primitive()["attributes"][name] = self.floats(elements).into();
    }

    pub fn set_indices(&mut self, indices: &[u32]) {
        let bytes: Vec<u8> = indices.iter().flat_map(|index| index.to_le_bytes()).collect();
        self.primitive()["indices"] = self.accessor(&bytes, UNSIGNED_INT, "SCALAR", indices.len()).into();
    }

    pub fn set_material(&mut self, material: Value) {
        self.primitive()["material"] = self.push("materials", material).into();
    }

    /// Adds a texture of an image in the binary chunk.
    pub fn texture(&mut self, image: &[u8]) -> usize {
        let view = self.view(image);
        let image = self.push("images", json!({"bufferView": view, "mimeType": "image/png"}));
        self.push("textures", json!({"source": image}))
    }

    pub fn to_glb(&self) -> Vec<u8> {
        glb(&self.json.to_string(), &self.binary)
    }

    /// A `.gltf` whose buffer is at `uri`.
    pub fn to_text(&self, uri: &str) -> Vec<u8> {
        let mut json = self.json.clone();
        json["buffers"][0]["uri"] = uri.into();
        json.to_string().into_bytes()
    }

    pub fn try_load(&self) -> Loaded {
        load([("model.glb", self.to_glb())])
    }

    pub fn load(&self) -> Level {
        self.try_load().sound()
    }

    /// As the model of a manifest, which is written out with a line for each value.
    pub fn load_with(&self, manifest: &Value) -> Loaded {
        self.load_with_text(serde_json::to_string_pretty(manifest).unwrap())
    }

    pub fn load_with_text(&self, manifest: impl Into<Vec<u8>>) -> Loaded {
        load([("Main.scene.json", manifest.into()), ("Main.glb", self.to_glb())])
    }
}

pub fn glb(json: &str, binary: &[u8]) -> Vec<u8> {
    let length = |bytes: usize| (bytes as u32).to_le_bytes();
    let mut json = json.as_bytes().to_vec();
    json.resize(json.len().next_multiple_of(4), b' ');
    let mut chunks = [&length(json.len())[..], b"JSON", &json].concat();
    if !binary.is_empty() {
        chunks.extend([&length(binary.len())[..], b"BIN\0", binary].concat());
    }
    [&b"glTF"[..], &2_u32.to_le_bytes(), &length(12 + chunks.len()), &chunks].concat()
}

pub fn float_bytes(numbers: &[f32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

pub fn data_uri(bytes: &[u8]) -> String {
    format!(
        "data:application/octet-stream;base64,{}",
        base64::engine::general_purpose::STANDARD.encode(bytes)
    )
}

/// One pixel.
pub fn png(color: [u8; 4]) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image::RgbaImage::from_pixel(1, 1, color.into()).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// One grey pixel, under a header that gives this size.
pub fn jpeg_claiming(width: u16, height: u16) -> Vec<u8> {
    let mut jpeg = Vec::new();
    image::GrayImage::new(1, 1).write_to(&mut Cursor::new(&mut jpeg), image::ImageFormat::Jpeg).unwrap();
    // The frame header gives the height and the width from its sixth byte.
    let header = jpeg.windows(2).position(|marker| marker == [0xFF, 0xC0]).unwrap();
    jpeg[header + 5..][..4].copy_from_slice([height, width].map(u16::to_be_bytes).as_flattened());
    jpeg
}

pub fn manifest(rows: Value) -> Value {
    json!({"version": 5, "glb": "Main.glb", "entities": rows})
}

pub fn row(id: &str, name: &str, components: Value) -> Value {
    json!({"id": id, "name": name, "parent": null, "components": components})
}

pub struct Loaded {
    pub level: Option<Level>,
    pub problems: Vec<Problem>,
}

/// Loads the first of `files`.
pub fn load<const COUNT: usize>(files: [(&str, Vec<u8>); COUNT]) -> Loaded {
    let files = files.map(|(path, bytes)| (AssetPath::new(path).unwrap(), Cow::Owned(bytes)));
    let path = files[0].0.clone();
    load_from(&Files::embedded(files), &path)
}

pub fn load_from(files: &Files, path: &AssetPath) -> Loaded {
    let mut problems = Vec::new();
    let level = Level::load(files, path, &ComponentRegistry::default(), &mut problems);
    Loaded { level, problems }
}

impl Loaded {
    #[track_caller]
    pub fn sound(self) -> Level {
        assert_eq!(self.problems, []);
        self.level.unwrap()
    }

    pub fn codes(&self) -> Vec<&str> {
        self.problems.iter().map(|problem| problem.code).collect()
    }

    /// The one error, which must mention `cause`, of a file that did not load.
    #[track_caller]
    pub fn refused(self, cause: &str) -> Problem {
        assert!(self.level.is_none(), "it loaded, with {:?}", self.problems);
        let [problem] = <[Problem; 1]>::try_from(self.problems).unwrap();
        assert!(problem.severity == Severity::Error && problem.message.contains(cause), "{problem}");
        problem
    }
}

pub fn named<'a>(level: &'a Level, name: &str) -> &'a LevelEntity {
    level.entities.iter().find(|entity| &*entity.name == name).unwrap()
}

pub fn shape(level: &Level, entity: usize) -> &Shape {
    level.entities[entity].shape.as_ref().unwrap()
}

pub fn first_primitive(level: &Level) -> &Primitive {
    &shape(level, 0).mesh.primitives[0]
}

/// The corners of the world box of a root entity's mesh.
#[track_caller]
pub fn assert_bounds(level: &Level, entity: usize, min: [f64; 3], max: [f64; 3]) {
    let transform: DAffine3 = level.entities[entity].pose.to_transform();
    let bounds = shape(level, entity).exact_bounds(&transform).unwrap();
    assert!(
        bounds.min.abs_diff_eq(min.into(), 1e-5) && bounds.max.abs_diff_eq(max.into(), 1e-5),
        "{bounds:?}"
    );
}

pub fn to_json(data: &Data) -> Value {
    serde_json::from_str(&data.to_string()).unwrap()
}
