//! Writes small projects made of squares.

use std::fs;
use std::path::Path;

use image::RgbaImage;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::picture::{Color, HEIGHT};

/// Accessors that every scene has, besides those of the square.
const FLIPPED_UVS: usize = 3;
pub const HALF_GREY_COLORS: usize = 4;

/// glTF's numbers for how a texture wraps.
pub const REPEAT: u32 = 10497;
pub const CLAMP: u32 = 33071;
pub const MIRROR: u32 = 33648;

/// Red and green over blue and grey, as the pixels of an image.
pub const QUARTERS: [[u8; 4]; 4] =
    [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [128, 128, 128, 255]];

/// A level with a black background and no light. It is 8 by 6 metres, at 20 pixels a metre.
pub struct Scene {
    pub gltf: Value,
    pub manifest: Value,
    /// More lines for `moonlet.toml`.
    pub project: String,
    folder: TempDir,
    buffer: Vec<u8>,
}

impl Scene {
    /// With an orthographic camera that looks at the origin from 10 m along +Z.
    pub fn new() -> Self {
        let mut scene = Self::without_camera();
        let lens = json!({"xmag": HEIGHT / 2.0, "ymag": HEIGHT / 2.0, "znear": 0.1, "zfar": 100});
        scene.camera(json!({"type": "orthographic", "orthographic": lens}), [0.0, 0.0, 10.0]);
        scene
    }

    /// The same view of the plane through the origin, with a perspective camera.
    pub fn in_perspective() -> Self {
        let mut scene = Self::without_camera();
        let lens = json!({"yfov": 2.0 * (HEIGHT / 20.0).atan(), "znear": 0.1, "zfar": 100});
        scene.camera(json!({"type": "perspective", "perspective": lens}), [0.0, 0.0, 10.0]);
        scene
    }

    pub fn without_camera() -> Self {
        let mut scene = Self {
            gltf: json!({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": []}]}),
            manifest: json!({
                "version": 5,
                "glb": "Level.gltf",
                "scene": {"clearColor": [0, 0, 0, 1], "ambientColor": [0, 0, 0]},
                "entities": [],
            }),
            project: String::new(),
            folder: TempDir::new().unwrap(),
            buffer: Vec::new(),
        };
        scene.accessor(&[[-1.0, -1.0, 0.0], [1.0, -1.0, 0.0], [-1.0, 1.0, 0.0], [1.0, 1.0, 0.0]]);
        scene.accessor(&[[0.0, 0.0, 1.0]; 4]);
        scene.accessor(&[[0.0, 1.0], [1.0, 1.0], [0.0, 0.0], [1.0, 0.0]]);
        scene.accessor(&[[1.0, 0.0], [0.0, 0.0], [1.0, 1.0], [0.0, 1.0]]);
        scene.accessor(&[[0.5; 3]; 4]);
        scene.gltf["accessors"][0]["min"] = json!([-1, -1, 0]);
        scene.gltf["accessors"][0]["max"] = json!([1, 1, 0]);
        scene
    }

    /// As from the add-on: in Blender's units, and with no default sun.
    pub fn in_blender_units(mut self) -> Self {
        self.manifest["moonlet"] = json!(1);
        self
    }

    /// So that each pixel shows just what is at its middle.
    pub fn without_smoothing(mut self) -> Self {
        self.manifest["scene"]["postProcessing"] = json!({"toneMapping": false, "fxaa": false});
        self
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn set_ambient(&mut self, color: Color) {
        self.manifest["scene"]["ambientColor"] = json!(color);
    }

    pub fn file(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.folder().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    /// A PNG of these pixels, top row first.
    pub fn image(&self, name: &str, width: u32, pixels: &[[u8; 4]]) {
        let image = RgbaImage::from_raw(width, pixels.len() as u32 / width, pixels.concat()).unwrap();
        image.save(self.folder().join(name)).unwrap();
    }

    /// `quarters.png`: the [`QUARTERS`], 16 pixels each, so that filtering leaves their middles pure.
    pub fn quarters(&self) {
        self.image(
            "quarters.png",
            32,
            &Vec::from_iter((0..1024).map(|at| QUARTERS[at / 512 * 2 + at % 32 / 16])),
        );
    }

    pub fn accessor<const WIDTH: usize>(&mut self, rows: &[[f32; WIDTH]]) -> usize {
        let bytes = Vec::from_iter(rows.as_flattened().iter().flat_map(|number| number.to_le_bytes()));
        let kind = if WIDTH == 1 { "SCALAR".to_owned() } else { format!("VEC{WIDTH}") };
        self.store(&bytes, json!({"componentType": 5126, "count": rows.len(), "type": kind}))
    }

    /// An accessor of each vertex's bones.
    pub fn joints(&mut self, rows: &[[u16; 4]]) -> usize {
        let bytes = Vec::from_iter(rows.as_flattened().iter().flat_map(|number| number.to_le_bytes()));
        self.store(&bytes, json!({"componentType": 5123, "count": rows.len(), "type": "VEC4"}))
    }

    fn store(&mut self, bytes: &[u8], mut accessor: Value) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len()});
        self.buffer.extend(bytes);
        accessor["bufferView"] = json!(push(&mut self.gltf["bufferViews"], view));
        push(&mut self.gltf["accessors"], accessor)
    }

    /// A clip that takes a node evenly from one place to another.
    pub fn clip(&mut self, name: &str, node: usize, seconds: f32, places: [[f32; 3]; 2]) {
        let (input, output) = (self.accessor(&[[0.0], [seconds]]), self.accessor(&places));
        self.gltf["accessors"][input]["min"] = json!([0]);
        self.gltf["accessors"][input]["max"] = json!([seconds]);
        let channel = json!({"sampler": 0, "target": {"node": node, "path": "translation"}});
        let clip =
            json!({"name": name, "samplers": [{"input": input, "output": output}], "channels": [channel]});
        push(&mut self.gltf["animations"], clip);
    }

    /// A texture with unfiltered pixels, given top row first.
    pub fn texture(&mut self, width: u32, pixels: &[[u8; 4]], wrap: u32) -> usize {
        let name = format!("{}.png", self.gltf["images"].as_array().map_or(0, Vec::len));
        self.image(&name, width, pixels);
        let source = push(&mut self.gltf["images"], json!({"uri": name}));
        let sampler =
            push(&mut self.gltf["samplers"], json!({"magFilter": 9728, "wrapS": wrap, "wrapT": wrap}));
        push(&mut self.gltf["textures"], json!({"source": source, "sampler": sampler}))
    }

    /// A square of 2 by 2 metres that faces +Z.
    pub fn mesh(&mut self, material: Value) -> usize {
        let material = push(&mut self.gltf["materials"], material);
        let attributes = json!({"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2, "TEXCOORD_1": FLIPPED_UVS});
        let primitive = json!({"attributes": attributes, "material": material, "mode": 5});
        push(&mut self.gltf["meshes"], json!({"primitives": [primitive]}))
    }

    /// Gives the node, for more to be set.
    pub fn node(&mut self, name: &str, at: [f64; 3]) -> &mut Value {
        let index = push(&mut self.gltf["nodes"], json!({"name": name, "translation": at}));
        push(&mut self.gltf["scenes"][0]["nodes"], json!(index));
        &mut self.gltf["nodes"][index]
    }

    /// A square with a mesh of its own.
    pub fn square(&mut self, name: &str, at: [f64; 3], side: f64, material: Value) -> &mut Value {
        let mesh = self.mesh(material);
        let node = self.node(name, at);
        node["mesh"] = json!(mesh);
        node["scale"] = json!(vec![side / 2.0; 3]);
        node
    }

    /// `light` is the manifest's block.
    pub fn lamp(&mut self, name: &str, at: [f64; 3], light: Value) -> &mut Value {
        self.row(name)["light"] = light;
        self.node(name, at)
    }

    pub fn camera(&mut self, camera: Value, at: [f64; 3]) -> &mut Value {
        let camera = push(&mut self.gltf["cameras"], camera);
        self.row("Camera")["camera"] = json!({"active": true});
        let node = self.node("Camera", at);
        node["camera"] = json!(camera);
        node
    }

    /// Adds an overlay camera with the first one's lens. Gives the component that puts an entity in its sight.
    pub fn overlay_camera(&mut self, at: [f64; 3]) -> Value {
        self.node("Overlay", at)["camera"] = json!(0);
        self.row("Overlay")["camera"] = json!({"overlay": true, "layerMask": 1 << 28});
        json!({"type": "LAYER_MASK", "layerMask": 1 << 28})
    }

    /// Adds a node's row to the manifest.
    pub fn row(&mut self, name: &str) -> &mut Value {
        let index = push(&mut self.manifest["entities"], json!({"id": name, "name": name, "components": []}));
        &mut self.manifest["entities"][index]
    }

    /// Adds a node's row with one component.
    pub fn attach(&mut self, name: &str, component: Value) {
        self.row(name)["components"] = json!([component]);
    }

    /// Adds a node with no mesh and one component. Gives the node.
    pub fn holder(&mut self, name: &str, at: [f64; 3], component: Value) -> &mut Value {
        self.attach(name, component);
        self.node(name, at)
    }

    /// The hooks of a Lua behavior called `Main`.
    pub fn script(&self, hooks: &str) {
        fs::write(self.folder().join("main.lua"), format!("local Main = {{}}\n{hooks}\nreturn Main\n"))
            .unwrap();
    }

    pub fn write(&self) {
        let mut gltf = self.gltf.clone();
        gltf["buffers"] = json!([{"uri": "Level.bin", "byteLength": self.buffer.len()}]);
        fs::write(self.folder().join("Level.bin"), &self.buffer).unwrap();
        fs::write(self.folder().join("Level.gltf"), gltf.to_string()).unwrap();
        fs::write(self.folder().join("Level.scene.json"), self.manifest.to_string()).unwrap();
        let project = format!("level = \"Level.scene.json\"\n{}", self.project);
        fs::write(self.folder().join("moonlet.toml"), project).unwrap();
    }

    /// Writes another scene into one of its folders, to be a model or a prefab there.
    pub fn include(&self, folder: &str, other: &Self) {
        other.write();
        for entry in fs::read_dir(other.folder()).unwrap().map(Result::unwrap) {
            self.file(&format!("{folder}/{}", entry.file_name().display()), fs::read(entry.path()).unwrap());
        }
        fs::remove_file(self.folder().join(folder).join("moonlet.toml")).unwrap();
    }
}

pub fn matt([red, green, blue]: Color) -> Value {
    json!({"pbrMetallicRoughness": {"baseColorFactor": [red, green, blue, 1], "metallicFactor": 0}})
}

pub fn unlit(color: Color) -> Value {
    let mut material = matt(color);
    material["extensions"] = json!({"KHR_materials_unlit": {}});
    material
}

/// Black, and giving off this light.
pub fn glowing(light: Color) -> Value {
    let strength = light.into_iter().fold(1.0, f64::max);
    let mut material = matt([0.0; 3]);
    material["emissiveFactor"] = json!(light.map(|channel| channel / strength));
    material["extensions"] = json!({"KHR_materials_emissive_strength": {"emissiveStrength": strength}});
    material
}

/// A rotation that takes +Z towards +X.
pub fn turned(degrees: f64) -> Value {
    let (sine, cosine) = (degrees.to_radians() / 2.0).sin_cos();
    json!([0, sine, 0, cosine])
}

/// Takes +Z to +Y, so that a square lies flat and a camera looks down.
pub fn lying() -> Value {
    json!([-(0.5_f64.sqrt()), 0, 0, 0.5_f64.sqrt()])
}

/// The fields of `base`, with those of `changes` over them.
pub fn merged(mut base: Value, changes: Value) -> Value {
    base.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    base
}

/// Gives the item's index.
pub fn push(list: &mut Value, item: Value) -> usize {
    if list.is_null() {
        *list = json!([]);
    }
    let list = list.as_array_mut().unwrap();
    list.push(item);
    list.len() - 1
}
