//! OBJ and FBX files, through the real executable and with no display.
//!
//! `tests/blender/make_formats.py` makes `rig.fbx` and the figures of `blender.json`.

#![allow(clippy::unwrap_used, clippy::panic)]

mod cache;
mod fbx;
mod obj;
mod packages;
#[path = "../support/mod.rs"]
mod support;
mod textures;

use std::fs;

use image::{ImageFormat, RgbaImage};
use serde_json::{Value, json};
use support::{Game, Outcome, assert_near};

const RIG: &[u8] = include_bytes!("fixtures/rig.fbx");
const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n";

/// A project whose level is a model.
fn playing(path: &str, model: impl AsRef<[u8]>) -> Game {
    Game::new(json!([])).file("moonlet.toml", format!("level = \"{path}\"")).file(path, model)
}

/// An ASCII FBX of a triangle, 100 units along X and 200 along Y, whose colour texture is stored under `path`.
fn textured(path: &str) -> String {
    include_str!("fixtures/triangle.fbx").replace("TEXTURE", path)
}

fn encoded(format: ImageFormat, width: u32, pixels: &[[u8; 4]]) -> Vec<u8> {
    let image = RgbaImage::from_raw(width, pixels.len() as u32 / width, pixels.concat()).unwrap();
    let mut bytes = std::io::Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// One pixel, which is told by how red it is.
fn png(red: u8) -> Vec<u8> {
    encoded(ImageFormat::Png, 1, &[[red, 0, 0, 255]])
}

struct Glb {
    json: Value,
    binary: Vec<u8>,
}

impl Glb {
    fn parse(bytes: &[u8]) -> Self {
        let end = 20 + u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize;
        Self { json: serde_json::from_slice(&bytes[20..end]).unwrap(), binary: bytes[end + 8..].to_vec() }
    }

    #[track_caller]
    fn converted(game: &Game, model: &str) -> Self {
        game.moonlet(&["convert", model, "-o", "out.glb"]).exits(0);
        Self::parse(&fs::read(game.path("out.glb")).unwrap())
    }

    fn item(&self, list: &str, index: &Value) -> &Value {
        &self.json[list][index.as_u64().unwrap() as usize]
    }

    fn view(&self, holder: &Value) -> &[u8] {
        let view = self.item("bufferViews", &holder["bufferView"]);
        let [start, length] = ["byteOffset", "byteLength"].map(|key| view[key].as_u64().unwrap() as usize);
        &self.binary[start..][..length]
    }

    fn surface(&self) -> &Value {
        &self.json["materials"][0]["pbrMetallicRoughness"]
    }

    fn pixels(&self, reference: &Value) -> Vec<[u8; 4]> {
        let image = self.item("images", &self.item("textures", &reference["index"])["source"]);
        image::load_from_memory(self.view(image)).unwrap().into_rgba8().pixels().map(|it| it.0).collect()
    }

    /// Of the first material's colour texture.
    fn red(&self) -> Option<u8> {
        self.surface().get("baseColorTexture").map(|texture| self.pixels(texture)[0][0])
    }
}

/// Asserts the triangles and the bounds of all meshes together.
#[track_caller]
fn assert_measures(outcome: &Outcome, expected: &Value) {
    let rows = outcome.dump["entities"].as_array().unwrap();
    assert_eq!(rows.iter().map(|row| row["triangles"].as_u64().unwrap()).sum::<u64>(), expected["triangles"]);
    for (side, pick) in [("min", f64::min as fn(f64, f64) -> f64), ("max", f64::max)] {
        let along =
            |axis: usize| rows.iter().filter_map(|row| row["bounds"][side][axis].as_f64()).reduce(pick);
        assert_near(&expected[side], &[0, 1, 2].map(|axis| along(axis).unwrap()), 1e-3);
    }
}

fn blender() -> Value {
    serde_json::from_str(include_str!("fixtures/blender.json")).unwrap()
}

#[test]
fn every_sample_has_its_textures_and_the_bounds_that_blender_gives() {
    let Some(samples) = support::samples() else { return };
    let mut game = Game::new(json!([]));
    let mut models = Vec::new();
    for folder in ["obj", "fbx"] {
        for file in fs::read_dir(samples.join(folder)).unwrap().flatten().filter(|it| it.path().is_file()) {
            let name = file.file_name().into_string().unwrap();
            // The two spiders share their images.
            let path = format!("{}/{name}", if name.ends_with(".jpg") { "textures" } else { folder });
            game = game.file(&path, fs::read(file.path()).unwrap());
            models.extend(name.ends_with(folder).then_some(path));
        }
    }
    assert_eq!(models.len(), 11);
    for model in &models {
        println!("{model}");
        assert_measures(&game.play_with(0, &[model]).clean(), &blender()[model]["rest"]);
        game.moonlet(&["check", model]).exits(0).says(&["0 errors"]);
    }
    for (model, count) in
        [("obj/spider.obj", 4), ("fbx/spider.fbx", 4), ("fbx/box_orphant_embedded_texture.fbx", 1)]
    {
        assert_eq!(Glb::converted(&game, model).json["images"].as_array().unwrap().len(), count, "{model}");
    }
}
