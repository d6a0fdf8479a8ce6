//! Writes a level of cubes that share one mesh and one script.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::workload::{self, Workload};

/// Replaces `folder` with a level, and gives its manifest.
pub fn write(folder: &Path, scripts: &Path, workload: Workload, count: usize) -> Result<PathBuf> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    fs::create_dir_all(folder.join("scripts"))?;
    if let Some(script) = workload.script() {
        let source = scripts.join(script);
        fs::copy(&source, folder.join("scripts").join(script))
            .with_context(|| format!("cannot copy {}", source.display()))?;
    }
    if workload == Workload::Modded {
        write_mods(folder)?;
    }
    fs::write(folder.join("Main.glb"), cubes(count)?)?;
    let path = folder.join("Main.scene.json");
    fs::write(&path, manifest(workload, count).to_string())?;
    Ok(path)
}

/// Half are in each language.
fn write_mods(folder: &Path) -> Result<()> {
    const MAINS: [(&str, &str); 2] = [
        ("main.lua", "local Main = { age = 0 } function Main:OnUpdate(dt) self.age += dt end return Main"),
        ("main.rhai", "let age = 0.0; fn OnUpdate(dt) { this.age += dt; }"),
    ];
    for (number, (file, text)) in (0..20).zip(MAINS.iter().cycle()) {
        let own = folder.join(format!("mods/mod{number}"));
        fs::create_dir_all(&own)?;
        fs::write(own.join("mod.toml"), format!("name = \"mod{number}\"\nversion = \"1.0.0\"\n"))?;
        fs::write(own.join(file), text)?;
    }
    Ok(())
}

pub fn name(entity: usize) -> String {
    format!("Cube.{entity}")
}

/// As long as the ids that Blender writes, since length affects loading.
fn id(entity: usize) -> String {
    format!("{:032x}", entity + 1)
}

fn manifest(workload: Workload, count: usize) -> Value {
    let script = workload.script().and_then(|file| file.split('.').next());
    let row = |entity| {
        let vars = json!({"speed": workload::speed(entity)});
        let component = script.map(|name| json!({"type": "SCRIPT", "script": name, "vars": vars}));
        let components = component.as_slice();
        json!({"id": id(entity), "name": name(entity), "parent": null, "components": components})
    };
    json!({"version": 5, "glb": "Main.glb", "entities": Value::from_iter((0..count).map(row))})
}

/// Bits 0, 1 and 2 of a corner's number say whether it lies on the positive side of X, Y and Z.
const CUBE_FACES: [[u16; 4]; 6] =
    [[1, 3, 7, 5], [0, 4, 6, 2], [2, 6, 7, 3], [0, 1, 5, 4], [4, 5, 7, 6], [0, 2, 3, 1]];

fn cubes(count: usize) -> Result<Vec<u8>> {
    const FLOAT: u32 = 5126;
    const UNSIGNED_SHORT: u32 = 5123;

    let positions: Vec<u8> = (0..8_u8)
        .flat_map(|corner| [0, 1, 2].map(|axis| f32::from((corner >> axis) & 1) - 0.5))
        .flat_map(f32::to_le_bytes)
        .collect();
    let indices: Vec<u8> = CUBE_FACES
        .into_iter()
        .flat_map(|[a, b, c, d]| [a, b, c, a, c, d])
        .flat_map(u16::to_le_bytes)
        .collect();
    let node = |entity| {
        json!({
            "name": name(entity),
            "mesh": 0,
            "translation": workload::origin(entity),
            "extras": {"bjs_id": id(entity)},
        })
    };
    let document = json!({
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": Value::from_iter(0..count)}],
        "nodes": Value::from_iter((0..count).map(node)),
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [
            {
                "bufferView": 0, "componentType": FLOAT, "type": "VEC3", "count": 8,
                "min": [-0.5, -0.5, -0.5], "max": [0.5, 0.5, 0.5],
            },
            {"bufferView": 1, "componentType": UNSIGNED_SHORT, "type": "SCALAR", "count": 36},
        ],
        "bufferViews": [
            {"buffer": 0, "byteLength": positions.len()},
            {"buffer": 0, "byteLength": indices.len(), "byteOffset": positions.len()},
        ],
        "buffers": [{"byteLength": positions.len() + indices.len()}],
    });
    glb_of(&document, [positions, indices].concat())
}

pub fn glb_of(document: &Value, buffer: Vec<u8>) -> Result<Vec<u8>> {
    let text = chunk(b"JSON", document.to_string().into_bytes(), b' ')?;
    let binary = chunk(b"BIN\0", buffer, 0)?;
    let length = u32::try_from(12 + text.len() + binary.len())?;
    let header = [*b"glTF", 2_u32.to_le_bytes(), length.to_le_bytes()].concat();
    Ok([header, text, binary].concat())
}

fn chunk(kind: &[u8; 4], mut data: Vec<u8>, padding: u8) -> Result<Vec<u8>> {
    data.resize(data.len().next_multiple_of(4), padding);
    let length = u32::try_from(data.len())?.to_le_bytes();
    Ok([&length, kind, data.as_slice()].concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_has_its_node() -> Result<()> {
        let bytes = cubes(3)?;
        let number = |at: usize| bytes[at..at + 4].try_into().map(u32::from_le_bytes);
        assert_eq!(number(8)? as usize, bytes.len());
        assert_eq!(number(12)? % 4, 0);

        let document: Value = serde_json::from_slice(&bytes[20..][..number(12)? as usize])?;
        let row = &manifest(Workload::Rhai, 3)["entities"][2];
        assert_eq!(document["nodes"][2]["extras"]["bjs_id"], row["id"]);
        assert_eq!(row["components"], json!([{"type": "SCRIPT", "script": "Mover", "vars": {"speed": 3.0}}]));
        Ok(())
    }

    #[test]
    fn idle_entities_have_no_components() {
        let manifest = manifest(Workload::Idle, 1);
        assert_eq!(manifest["entities"][0]["components"], json!([]));
    }
}
