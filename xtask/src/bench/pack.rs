//! Measures a packed game: its size, and how soon it has played a frame.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::measure::{best_of, seconds};

pub fn run(player: &Path, project: &Path, folder: &Path, rounds: u32) -> Result<()> {
    let game = folder.join(format!("game{EXE_SUFFIX}"));
    let packing = seconds(Command::new(player).arg("pack").arg(project).arg("-o").arg(&game))? * 1e3;
    let mut play = Command::new(&game);
    play.args(["--headless", "--frames", "1", "--data"]).arg(folder.join("data"));
    let start = best_of(rounds, || seconds(&mut play))? * 1e3;

    let whole = fs::metadata(&game)?.len() as f64 / 1e6;
    let own = whole - fs::metadata(player)?.len() as f64 / 1e6;
    let name = project.canonicalize()?;
    let name = name.file_name().unwrap_or_default().display();
    println!(
        "\n| Pack | Executable, MB | The game's share, MB | Packing, ms | Launch to exit with one frame, ms |"
    );
    println!("|---|--:|--:|--:|--:|");
    println!("| {name} | {whole:.1} | {own:.1} | {packing:.0} | {start:.0} |");
    Ok(())
}
