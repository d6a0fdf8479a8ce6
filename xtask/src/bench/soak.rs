//! Plays for an hour of game time, and watches the player's resident memory.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use walkdir::WalkDir;

use super::media;

const FRAMES: u32 = 216_000;
/// Each is ten minutes.
const STRETCHES: usize = 6;
const FRAMES_BETWEEN_SAMPLES: u32 = 600;
const MARK: &str = "soak: frame ";
/// Allocators take memory in steps of about this size, so less growth says nothing.
const NOISE_MEGABYTES: f64 = 4.0;

/// The most memory that was seen in each stretch, in megabytes.
type Peaks = [f64; STRETCHES];

/// Plays `project`, or else the game in `source`: once in one level, and once with restarts.
pub fn run(player: &Path, (folder, source): (&Path, &Path), project: Option<&Path>) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    write_marking_mod(&folder.join("mods/soak"))?;
    fs::write(folder.join("keys.json"), restless_keys().to_string())?;
    let games = match project {
        Some(project) => vec![(project.display().to_string(), project.to_owned())],
        None => vec![
            ("Busy, in one level".to_owned(), write_busy_game(&folder.join("steady"), source, false)?),
            (
                "Busy, restarting every 10 s".to_owned(),
                write_busy_game(&folder.join("restarts"), source, true)?,
            ),
        ],
    };
    println!("\n| Most resident MB in minutes | 0–10 | 10–20 | 20–30 | 30–40 | 40–50 | 50–60 |");
    println!("|---|--:|--:|--:|--:|--:|--:|");
    let mut growing = Vec::new();
    for (name, game) in games {
        let peaks = play(player, &game, folder).with_context(|| format!("cannot soak {}", game.display()))?;
        println!("| {name} | {} |", peaks.map(|peak| format!("{peak:.1}")).join(" | "));
        growing.extend(grows(&peaks).then_some(name));
    }
    ensure!(growing.is_empty(), "memory grew by more than {NOISE_MEGABYTES} MB in: {}", growing.join("; "));
    Ok(())
}

/// Caches and pools may fill in the first two stretches.
fn grows(peaks: &Peaks) -> bool {
    peaks[STRETCHES - 1] > peaks[0].max(peaks[1]) + NOISE_MEGABYTES
}

fn play(player: &Path, game: &Path, folder: &Path) -> Result<Peaks> {
    let mut command = Command::new(player);
    // With huge pages, touching one more byte can count as 2 MB, and those steps hide a slope or feign one.
    command.env("MIMALLOC_ALLOW_THP", "0");
    command.arg("run").arg(game).args(["--headless", "--frames", &FRAMES.to_string()]);
    command.arg("--mods").arg(folder.join("mods")).arg("--data").arg(folder.join("data"));
    command.arg("--input").arg(folder.join("keys.json"));
    let mut child = command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn()?;
    let (mut peaks, mut frame) = (Peaks::default(), 0);
    for line in BufReader::new(child.stdout.take().context("no stdout")?).lines() {
        let Some(mark) = line?.strip_prefix(MARK).and_then(|number| number.parse().ok()) else { continue };
        frame = mark;
        if let Some(peak) = peaks.get_mut(frame as usize * STRETCHES / FRAMES as usize) {
            *peak = peak.max(resident_megabytes(child.id()).unwrap_or_default());
        }
    }
    let status = child.wait()?;
    ensure!(status.success(), "it failed ({status})");
    ensure!(frame == FRAMES, "it quit after frame {frame}");
    ensure!(peaks.iter().all(|peak| *peak > 0.0), "its memory could not be read, with /proc or with `ps`");
    Ok(peaks)
}

fn resident_megabytes(process: u32) -> Option<f64> {
    let kibibytes = match fs::read_to_string(format!("/proc/{process}/status")) {
        Ok(status) => status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?.replace("kB", ""),
        Err(_) => {
            let output = Command::new("ps").args(["-o", "rss=", "-p", &process.to_string()]).output().ok()?;
            String::from_utf8(output.stdout).ok()?
        }
    };
    Some(kibibytes.trim().parse::<f64>().ok()? * 1024.0 / 1e6)
}

/// Someone who accepts what a menu offers, and then runs about and jumps.
fn restless_keys() -> Value {
    const STEERING: [&str; 7] = ["w", "w", "d", "w", "a", "w", "s"];
    let presses = (1..FRAMES / 60).flat_map(|second| {
        let (frame, steering) = (second * 60, STEERING[second as usize % STEERING.len()]);
        [("enter", frame, 2), (steering, frame + 5, 55), ("space", frame + 10 + second % 23, 20)]
    });
    presses
        .flat_map(|(key, frame, length)| {
            [json!({"frame": frame, "down": key}), json!({"frame": frame + length, "up": key})]
        })
        .collect()
}

/// A mod that says how far any game has come.
fn write_marking_mod(folder: &Path) -> Result<()> {
    let mark =
        format!("if time.frame % {FRAMES_BETWEEN_SAMPLES} == 0 then print(`{MARK}{{time.frame}}`) end");
    fs::create_dir_all(folder)?;
    fs::write(folder.join("mod.toml"), "name = \"soak\"\nversion = \"1.0.0\"\n")?;
    Ok(fs::write(folder.join("main.lua"), format!("return {{ OnUpdate = function() {mark} end }}\n"))?)
}

fn write_busy_game(folder: &Path, source: &Path, restarts: bool) -> Result<PathBuf> {
    for entry in WalkDir::new(source) {
        let entry = entry?;
        let copy = folder.join(entry.path().strip_prefix(source)?);
        if entry.file_type().is_dir() { fs::create_dir_all(copy)? } else { _ = fs::copy(entry.path(), copy)? }
    }
    let main = fs::read_to_string(source.join("main.lua"))?;
    fs::write(folder.join("main.lua"), main.replace("RESTARTS = false", &format!("RESTARTS = {restarts}")))?;
    fs::write(folder.join("levels/Character.glb"), media::character()?)?;
    fs::write(folder.join("levels/beep.wav"), beep())?;
    Ok(folder.to_owned())
}

/// A quarter second of a square wave: 2,000 samples of 8 bits.
fn beep() -> Vec<u8> {
    let number = |number: u32| number.to_le_bytes();
    let format = [*b"fmt ", number(16), [1, 0, 1, 0], number(8000), number(8000), [1, 0, 8, 0]].concat();
    let samples = Vec::from_iter((0..2000).map(|sample| if sample % 16 < 8 { 96 } else { 160 }));
    [[*b"RIFF", number(2036), *b"WAVE"].concat(), format, [*b"data", number(2000)].concat(), samples].concat()
}

#[cfg(test)]
mod tests {
    use super::grows;

    #[test]
    fn warming_up_is_no_leak_but_a_steady_climb_is() {
        assert!(!grows(&[30.0, 45.0, 45.0, 46.0, 45.0, 46.0]));
        assert!(grows(&[30.0, 32.0, 34.0, 36.0, 38.0, 40.0]));
    }
}
