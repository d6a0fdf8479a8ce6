//! Measures what recording costs a frame, and the file and the memory of a long recording.

use std::fs;
use std::path::Path;

use anyhow::Result;

use super::level;
use super::measure::{Subject, best_of, peak_megabytes, seconds};
use super::workload::Workload;
use crate::process;

const TEN_MINUTES: u32 = 36_000;

pub fn run(player: &Path, (folder, scripts): (&Path, &Path), rounds: u32) -> Result<()> {
    let file = folder.join("bench.replay");
    let command = |level: &Path, frames: u32, flag: Option<&str>| {
        let mut command = Subject { player, level: level.to_owned() }.command(frames);
        flag.inspect(|flag| _ = command.arg(flag).arg(&file));
        command
    };
    let write =
        |workload, count| level::write(&folder.join(format!("{workload}-{count}")), scripts, workload, count);

    println!("\n| 10,000 entities, ms a frame | Played | Recorded | Replayed |\n|---|--:|--:|--:|");
    for workload in [Workload::Mover, Workload::Brain, Workload::Rhai, Workload::Idle] {
        const FRAMES: u32 = 100;
        let level = write(workload, 10_000)?;
        let best_seconds = |frames, flag| best_of(rounds, || seconds(&mut command(&level, frames, flag)));
        print!("| {workload} |");
        for flag in [None, Some("--record"), Some("--replay")] {
            let (loading, playing) = (best_seconds(0, flag)?, best_seconds(FRAMES, flag)?);
            print!(" {:.2} |", (playing - loading).max(0.0) * 1e3 / f64::from(FRAMES));
        }
        println!();
    }

    println!("\n| Recording 100 movers | File, MB | Peak memory, MB |\n|---|--:|--:|");
    let level = write(Workload::Mover, 100)?;
    for frames in [TEN_MINUTES, 6 * TEN_MINUTES] {
        let statistics = process::read_stderr(command(&level, frames, Some("--record")).arg("--stats"))?;
        let memory = peak_megabytes(&statistics).map_or("-".to_owned(), |peak| format!("{peak:.0}"));
        println!("| {} minutes | {:.1} | {memory} |", frames / 3600, fs::metadata(&file)?.len() as f64 / 1e6);
    }
    Ok(())
}
