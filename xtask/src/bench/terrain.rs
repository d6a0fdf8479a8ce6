//! Measures, in a window, the loading of a large terrain and the frames of many scattered copies.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use flate2::write::ZlibEncoder;
use flate2::{Compression, Crc};
use serde_json::{Value, json};

use super::measure::{Subject, best_of};
use super::statistics::{FRAMES, cell, in_window};
use crate::process;

const SIDE: u32 = 4097;
/// One triangle of a centimetre, so that a renderer in software does not drown the figures.
const SPECK: &str = r#"{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "Speck.bin", "byteLength": 36}]}"#;

pub fn run(player: &Path, folder: &Path, rounds: u32) -> Result<()> {
    fs::create_dir_all(folder)?;
    let heights = Vec::from_iter((0..SIDE * SIDE).map(height));
    fs::write(folder.join("Land.r16"), Vec::from_iter(heights.iter().flat_map(|it| it.to_le_bytes())))?;
    fs::write(folder.join("Land.png"), png(&heights)?)?;
    fs::write(folder.join("Speck.gltf"), SPECK)?;
    let corners = [0.0_f32, 0.0, 0.0, 0.01, 0.0, 0.0, 0.0, 0.01, 0.0];
    fs::write(folder.join("Speck.bin"), corners.map(f32::to_le_bytes).concat())?;
    let level = folder.join("Main.scene.json");
    let write = |row: Value| {
        fs::write(
            &level,
            json!({"prefab": 1, "entities": [{"name": "Land", "components": [row]}]}).to_string(),
        )
    };
    let statistic = |row: (&str, &str), column: usize| {
        let tables = process::read_stderr(&mut in_window(player, &level))?;
        cell(&tables, row, column).with_context(|| format!("no {row:?} in:\n{tables}"))
    };

    println!("\n| Work | Figure |\n|---|--:|");
    for file in ["Land.png", "Land.r16"] {
        eprintln!("Measuring {file}");
        write(json!({"type": "TERRAIN", "file": file, "size": [4096, 400, 4096]}))?;
        let load = best_of(rounds, || Subject { player, level: level.clone() }.seconds(1))? * 1e3;
        println!(
            "| From launch to the end of a headless frame, with {SIDE}² samples in {file} | {load:.0} ms |"
        );
    }
    println!(
        "| Making its meshes, in a window | {:.0} ms |",
        best_of(rounds, || statistic(("system", "view sync"), 1))?
    );

    eprintln!("Measuring scattered copies");
    write(json!({"type": "SCATTER", "model": "Speck.gltf", "count": 100_000, "area": [300, 0, 300]}))?;
    let calls = statistic(("pass", "solids"), 1)?;
    let sync = best_of(rounds, || statistic(("system", "view sync"), 1))? / f64::from(FRAMES);
    println!("| Draw calls a pass for 100,000 scattered copies | {calls:.0} |");
    println!("| Following them in a frame, with the first one's grouping spread over all | {sync:.3} ms |");
    Ok(())
}

/// Hills, with noise in the low bits, so that the PNG is as hard to unpack as a real one.
fn height(index: u32) -> u16 {
    let [x, z] = [index % SIDE, index / SIDE].map(f64::from);
    let hills = (x / 300.0).sin() * (z / 370.0).cos() + 0.2 * (x / 41.0 + z / 53.0).sin();
    (32_000.0 + 24_000.0 * hills) as u16 + (index.wrapping_mul(index ^ 0x9E37_79B1) >> 26) as u16
}

fn png(heights: &[u16]) -> Result<Vec<u8>> {
    let mut rows = ZlibEncoder::new(Vec::new(), Compression::fast());
    for row in heights.chunks(SIDE as usize) {
        rows.write_all(&Vec::from_iter([0].into_iter().chain(row.iter().flat_map(|it| it.to_be_bytes()))))?;
    }
    let header = [&SIDE.to_be_bytes()[..], &SIDE.to_be_bytes(), &[16, 0, 0, 0, 0]].concat();
    let mut file = b"\x89PNG\r\n\x1a\n".to_vec();
    for (kind, data) in [(b"IHDR", header), (b"IDAT", rows.finish()?), (b"IEND", Vec::new())] {
        let (body, mut crc) = ([&kind[..], &data].concat(), Crc::new());
        crc.update(&body);
        file.extend([&(data.len() as u32).to_be_bytes()[..], &body, &crc.sum().to_be_bytes()].concat());
    }
    Ok(file)
}
