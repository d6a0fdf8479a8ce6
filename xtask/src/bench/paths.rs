//! Measures one search, on tiles that are baked and on tiles that are not.

use std::fs;
use std::path::Path;

use anyhow::Result;

use super::measure::{self, Subject};

const MODEL: &str = r#"{"asset": {"version": "2.0"}, "scenes": [{"nodes": []}]}"#;
const MANIFEST: &str = r#"{"version": 5, "glb": "Empty.gltf", "entities": []}"#;

pub fn run(player: &Path, (folder, scripts): (&Path, &Path), rounds: u32) -> Result<()> {
    let script = fs::read_to_string(scripts.join("Pathfinder.lua"))?;
    let write = |rebakes: bool| -> Result<_> {
        let level = folder.join(rebakes.to_string());
        fs::create_dir_all(&level)?;
        fs::write(level.join("Empty.gltf"), MODEL)?;
        fs::write(level.join("Empty.scene.json"), MANIFEST)?;
        fs::write(level.join("moonlet.toml"), "level = \"Empty.scene.json\"\n")?;
        fs::write(level.join("main.lua"), format!("local REBAKES = {rebakes}\n{script}"))?;
        Ok(Subject { player, level })
    };
    let [baked, fresh] =
        measure::run(&[write(false)?, write(true)?], rounds)?.map(|it| it.frame_seconds * 1e3);
    println!("\n| Path | On baked tiles, ms | With baking, ms |\n|---|--:|--:|");
    println!("| 130 m among 300 walls | {baked:.2} | {fresh:.0} |");
    Ok(())
}
