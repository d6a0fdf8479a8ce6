//! Plays a level in a window, and reads the tables of its `--stats`.

use std::path::Path;
use std::process::Command;

pub const FRAMES: u32 = 1200;

pub fn in_window(player: &Path, level: &Path) -> Command {
    let mut command = Command::new(if cfg!(target_os = "linux") { Path::new("xvfb-run") } else { player });
    if cfg!(target_os = "linux") {
        command.arg("--auto-servernum").arg(player);
    }
    command.arg("run").arg(level).args(["--stats", "--size", "64x64", "--frames", &FRAMES.to_string()]);
    command
}

/// One of the numbers in a row of the table with this heading.
pub fn cell(tables: &str, (heading, row): (&str, &str), index: usize) -> Option<f64> {
    let table = tables.split("\n\n").find(|table| table.starts_with(heading))?;
    table.lines().find_map(|line| line.strip_prefix(row))?.split_whitespace().nth(index)?.parse().ok()
}
