//! Measures saving and loading 10,000 scripted entities, disk included.

use std::fs;
use std::path::Path;
use std::time::Instant;

use anyhow::{Result, ensure};

use super::level;
use super::measure::{Subject, best_of};
use super::workload::Workload;
use crate::process;

const ENTITIES: usize = 10_000;
const FRAMES: u32 = 10;

pub fn run(player: &Path, (folder, scripts): (&Path, &Path), rounds: u32) -> Result<()> {
    println!("\n| {ENTITIES} scripted entities | Save, ms | Load, ms | File, MB |\n|---|--:|--:|--:|");
    for workload in [Workload::Mover, Workload::Rhai] {
        let project = folder.join(workload.to_string());
        let manifest = level::write(&project, scripts, workload, ENTITIES)?;
        fs::write(project.join("moonlet.toml"), format!("level = {:?}\n", manifest.strip_prefix(&project)?))?;
        // The best time of a run whose `main` makes this call in every frame.
        let time = |call: &str| -> Result<f64> {
            fs::write(project.join("main.lua"), format!("return {{ OnUpdate = function() {call} end }}\n"))?;
            let mut command = Subject { player, level: project.clone() }.command(FRAMES);
            command.arg("--no-watch").arg("--data").arg(project.join("data"));
            best_of(rounds, || {
                let (start, problems) = (Instant::now(), process::read_stderr(&mut command)?);
                ensure!(problems.is_empty(), "{problems}");
                Ok(start.elapsed().as_secs_f64())
            })
        };
        let (idle, saving, loading) = (time("")?, time("level:Save('bench')")?, time("saves:Load('bench')")?);
        let [save, load] = [saving, loading].map(|seconds| (seconds - idle) * 1e3 / f64::from(FRAMES));
        let megabytes = fs::metadata(project.join("data/saves/bench.save"))?.len() as f64 / 1e6;
        println!("| {workload} | {save:.0} | {load:.0} | {megabytes:.1} |");
    }
    Ok(())
}
