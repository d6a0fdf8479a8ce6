//! Measures what `--debug` costs a frame while no editor is attached.

use std::path::Path;

use anyhow::Result;

use super::measure::{Subject, seconds};
use super::workload::Workload;
use super::{SIZES, level};

const FRAMES: u32 = 400;

pub fn run(player: &Path, (folder, scripts): (&Path, &Path), rounds: u32) -> Result<()> {
    println!("\n| Workload | ms/frame | With `--debug` | More |\n|---|--:|--:|--:|");
    for workload in [Workload::Mover, Workload::Brain, Workload::Rhai] {
        let level = level::write(&folder.join(workload.to_string()), scripts, workload, SIZES[0])?;
        let subject = Subject { player, level };
        let runs = [(0, None), (FRAMES, None), (0, Some("--debug")), (FRAMES, Some("--debug"))];
        let mut best = [f64::INFINITY; 4];
        // They take turns, so that a busy spell does not skew their ratio.
        for _ in 0..rounds {
            for ((frames, flag), best) in runs.into_iter().zip(&mut best) {
                *best = best.min(seconds(subject.command(frames).args(flag))? * 1e3);
            }
        }
        let [plain, debugged] = [best[1] - best[0], best[3] - best[2]].map(|it| it / f64::from(FRAMES));
        println!("| {workload} | {plain:.2} | {debugged:.2} | {:+.1}% |", (debugged / plain - 1.0) * 100.0);
    }
    Ok(())
}
