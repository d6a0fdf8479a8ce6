//! Measures block maps that are played alone: loading, a still frame, and a frame that sets a cell.

use std::fs;
use std::path::Path;

use anyhow::Result;

use super::measure::{self, Subject};

/// A name, the cells along each side, and one in how many blocks is a wedge.
const MAPS: [(&str, [u32; 3], u32); 4] = [
    ("4,000 blocks", [40, 4, 25], 10),
    ("1,000,000 in a cube", [100, 100, 100], 10),
    ("1,000,000 in a plain", [1000, 1, 1000], 10),
    ("1,000,000 wedges", [500, 4, 500], 1),
];

pub fn run(player: &Path, (folder, scripts): (&Path, &Path), rounds: u32) -> Result<()> {
    println!(
        "\n| Map | Load, ms | Peak MB | A still frame, ms | A frame that sets a cell, ms |\n|---|--:|--:|--:|--:|"
    );
    for (index, (name, size, wedge_spacing)) in MAPS.into_iter().enumerate() {
        eprintln!("Measuring {name}");
        let text = map(size, wedge_spacing);
        let write = |kind: &str| -> Result<_> {
            let level = folder.join(format!("{index}-{kind}/Map.json"));
            fs::create_dir_all(level.with_file_name(""))?;
            fs::write(&level, &text)?;
            Ok(Subject { player, level })
        };
        let subjects = [write("still")?, write("built")?];
        fs::copy(scripts.join("Builder.lua"), subjects[1].level.with_file_name("main.lua"))?;
        let [still, built] = measure::run(&subjects, rounds)?;
        let [load, frame, setting] =
            [still.load_seconds, still.frame_seconds, built.frame_seconds].map(|it| it * 1e3);
        let peak = still.peak_megabytes.map_or("?".to_owned(), |megabytes| format!("{megabytes:.0}"));
        println!("| {name} | {load:.0} | {peak} | {frame:.3} | {setting:.3} |");
    }
    Ok(())
}

/// Full to the brim, with wedges scattered so that little of it merges.
fn map([width, height, depth]: [u32; 3], wedge_spacing: u32) -> String {
    let mut lists = [Vec::new(), Vec::new()];
    for index in 0..width * height * depth {
        let (x, y, z) = (index / depth / height, index / depth % height, index % depth);
        let chance = index.wrapping_mul(0x9E37_79B1) >> 12;
        let cell = format!(r#"{{"x":{x},"y":{y},"z":{z},"ry":{}}}"#, chance >> 16 & 3);
        lists[usize::from(chance.is_multiple_of(wedge_spacing))].push(cell);
    }
    let [stones, stairs] = lists.map(|cells| cells.join(","));
    let data = format!(r#"{{"bench.stone.full":[{stones}],"bench.stairs.wedge":[{stairs}]}}"#);
    format!(r#"{{"fileVersion":1,"width":{width},"height":{height},"depth":{depth},"data":{data}}}"#)
}
