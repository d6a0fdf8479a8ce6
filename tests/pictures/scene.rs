//! Writes small projects made of squares.

use std::fs;
use std::path::Path;

use image::RgbaImage;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::picture::{Color, HEIGHT, Picture};
use crate::support::{MOONLET, Outcome};
use crate::xvfb::xvfb_run;

/// Accessors that every scene has, besides those of the square.
const FLIPPED_UVS: usize = 3;
pub const HALF_GREY_COLORS: usize = 4;

/// Counting printed lines, one a frame, makes this wait just as long as the machine needs.
const LIVE: &str = r#"
    : > frames.txt
    "$1" run --size 160x120 --screenshot shot.png >> frames.txt &
    game=$!
    pass_frames() {
        goal=$(($(wc -l < frames.txt) + 5))
        while [ "$(wc -l < frames.txt)" -lt $goal ]; do kill -0 $game || return; sleep 0.02; done
    }
    if [ -n "$2" ]; then
        pass_frames
        xdotool search --onlyvisible --name . $2
        pass_frames
        kill -TERM $game
    fi
    wait $game
"#;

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

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn set_ambient(&mut self, color: Color) {
        self.manifest["scene"]["ambientColor"] = json!(color);
    }

    pub fn accessor<const WIDTH: usize>(&mut self, rows: &[[f32; WIDTH]]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.buffer.len(), "byteLength": size_of_val(rows)});
        self.buffer.extend(rows.as_flattened().iter().flat_map(|number| number.to_le_bytes()));
        let view = push(&mut self.gltf["bufferViews"], view);
        let accessor = json!({"bufferView": view, "componentType": 5126, "count": rows.len(), "type": format!("VEC{WIDTH}")});
        push(&mut self.gltf["accessors"], accessor)
    }

    /// A texture with unfiltered pixels, given top row first. `wrap` is glTF's number for the mode.
    pub fn texture(&mut self, width: u32, pixels: &[[u8; 4]], wrap: u32) -> usize {
        let name = format!("{}.png", self.gltf["images"].as_array().map_or(0, Vec::len));
        let image = RgbaImage::from_raw(width, pixels.len() as u32 / width, pixels.concat()).unwrap();
        image.save(self.folder().join(&name)).unwrap();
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

    /// Adds a node's row to the manifest.
    pub fn row(&mut self, name: &str) -> &mut Value {
        let index = push(&mut self.manifest["entities"], json!({"id": name, "name": name, "components": []}));
        &mut self.manifest["entities"][index]
    }

    /// Adds a node's row with one component.
    pub fn attach(&mut self, name: &str, component: Value) {
        self.row(name)["components"] = json!([component]);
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

    pub fn run(&self, frames: u32, size: &str) -> Outcome {
        self.write();
        let arguments = ["run", "--frames", &frames.to_string(), "--size", size, "--screenshot", "shot.png"];
        Outcome::of(xvfb_run(self.folder()).arg(MOONLET).args(arguments))
    }

    /// Runs `steps` once the game has printed "started". The game must quit by itself.
    pub fn play_while(&self, steps: &str) -> (Outcome, Picture) {
        let script = format!(
            r#": > said.txt
        "$1" run --size 160x120 --screenshot shot.png >> said.txt 2>&1 &
        game=$!
        await() {{ until grep -q "$1" said.txt; do kill -0 $game || exit 2; sleep 0.02; done; }}
        await started
        {steps}
        wait $game"#
        );
        self.write();
        let outcome =
            Outcome::of(xvfb_run(self.folder()).args(["timeout", "120", "sh", "-c", &script, "sh", MOONLET]));
        (outcome, self.screenshot())
    }

    pub fn screenshot(&self) -> Picture {
        Picture::open(&self.folder().join("shot.png"))
    }

    /// The last of `frames`, from a run that reports no error.
    #[track_caller]
    pub fn play(&self, frames: u32) -> Picture {
        self.run(frames, "160x120").exits(0);
        self.screenshot()
    }

    /// The picture of a run that names `file` in one warning.
    #[track_caller]
    pub fn expect_one_warning(&self, file: &str) -> Picture {
        let outcome = self.run(3, "160x120");
        let warnings = outcome.stderr.lines().filter(|line| line.contains("warning") && line.contains(file));
        assert_eq!(warnings.count(), 1, "{}", outcome.stderr);
        outcome.exits(0);
        self.screenshot()
    }

    /// Plays in real time. Once a script has printed, runs `xdotool` with `actions` on the window, and
    /// interrupts the game. With no actions, it waits for the game to quit.
    #[track_caller]
    pub fn play_live(&self, actions: &str) -> Picture {
        self.write();
        let arguments = ["timeout", "60", "sh", "-c", LIVE, "sh", MOONLET, actions];
        Outcome::of(xvfb_run(self.folder()).args(arguments)).exits(0);
        self.screenshot()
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

fn push(list: &mut Value, item: Value) -> usize {
    if list.is_null() {
        *list = json!([]);
    }
    let list = list.as_array_mut().unwrap();
    list.push(item);
    list.len() - 1
}
