//! Builds small projects in temporary folders, and runs the real executable on them.

// Each test crate uses its own share of this.
#![allow(dead_code, clippy::unwrap_used, clippy::expect_used, clippy::panic)]

pub mod blocks;
pub mod cues;
pub mod heights;
mod level;
pub mod live;
pub mod model;
pub mod xvfb;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

pub const MOONLET: &str = env!("CARGO_BIN_EXE_moonlet");

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The folder of outside sample files, or nothing, with a word that the test is skipped.
pub fn samples() -> Option<PathBuf> {
    let folder = repository().join("../shared/samples");
    if !folder.is_dir() {
        // Written past the test harness, which hides what a passing test prints.
        std::io::Write::write_all(&mut std::io::stderr(), b"skipped: there is no ../shared/samples\n")
            .unwrap();
    }
    folder.is_dir().then_some(folder)
}

/// A SCRIPT row.
pub fn script(name: &str, vars: Value) -> Value {
    json!({"type": "SCRIPT", "script": name, "vars": vars})
}

/// A unit cube with one script.
pub fn scripted(name: &str, script_name: &str) -> Value {
    json!({"name": name, "components": [script(script_name, json!({}))]})
}

pub struct Game(TempDir);

impl Game {
    /// A project whose level is `levels/Main.scene.json`; see [`level::write`] for `entities`.
    pub fn new(entities: Value) -> Self {
        Self::empty()
            .file("moonlet.toml", "name = \"Test\"\nlevel = \"levels/Main.scene.json\"\n")
            .level("Main", entities)
    }

    /// A folder with nothing in it.
    pub fn empty() -> Self {
        Self(tempfile::Builder::new().prefix("moonlet é ").tempdir().unwrap())
    }

    pub fn level(self, name: &str, entities: Value) -> Self {
        level::write(&self.path("levels"), name, entities.as_array().unwrap());
        self
    }

    pub fn file(self, path: &str, contents: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), contents).unwrap();
        self
    }

    /// Adds a mod, with more lines for its `mod.toml`.
    pub fn with_mod(self, name: &str, settings: &str) -> Self {
        self.file(&format!("mods/{name}/mod.toml"), mod_file(name, settings))
    }

    /// Adds a mod that is only this `main.lua`.
    pub fn lua_mod(self, name: &str, settings: &str, main: &str) -> Self {
        self.with_mod(name, settings).file(&format!("mods/{name}/main.lua"), main)
    }

    /// Changes the main manifest.
    pub fn edit_manifest(self, edit: impl FnOnce(&mut Value)) -> Self {
        let mut manifest = read_json(&self.path("levels/Main.scene.json"));
        edit(&mut manifest);
        self.file("levels/Main.scene.json", serde_json::to_string_pretty(&manifest).unwrap())
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    /// Runs `moonlet` in the project's folder.
    pub fn moonlet(&self, arguments: &[&str]) -> Outcome {
        Outcome::of(&mut self.command(arguments))
    }

    /// The same, not yet started. Stores go to `.data` in the project.
    pub fn command(&self, arguments: &[&str]) -> Command {
        self.command_of(Path::new(MOONLET), arguments)
    }

    /// The same for another executable, such as a packed game.
    pub fn command_of(&self, program: &Path, arguments: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(self.0.path()).env("XDG_DATA_HOME", self.path(".data"));
        command
    }

    /// Plays headless, with a dump.
    pub fn play(&self, frames: u32) -> Outcome {
        self.play_with(frames, &[])
    }

    pub fn play_with(&self, frames: u32, flags: &[&str]) -> Outcome {
        let frames = frames.to_string();
        self.dumped(
            self.command(&["run", "--headless", "--frames", &frames, "--dump", "dump.json"]).args(flags),
        )
    }

    /// Runs a command that writes `dump.json` here. An earlier run's cannot pass for its own.
    pub fn dumped(&self, command: &mut Command) -> Outcome {
        let _ = fs::remove_file(self.path("dump.json"));
        let mut outcome = Outcome::of(command);
        if self.path("dump.json").exists() {
            outcome.dump = read_json(&self.path("dump.json"));
        }
        outcome
    }
}

pub fn mod_file(name: &str, rest: &str) -> String {
    format!("name = \"{name}\"\nversion = \"1.0.0\"\n{rest}\n")
}

/// A zip of these paths and texts.
pub fn zip_of(files: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (path, text) in files {
        archive.start_file(*path, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut archive, text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Runs one of the repository's Python scripts in Blender.
pub fn blender<'a>(script: &str, arguments: impl IntoIterator<Item = &'a Path>) {
    let python = std::env::var_os("MOONLET_PYTHON");
    assert!(python.is_some(), "this test needs Blender: run it with `cargo xtask test`");
    Outcome::of(Command::new(python.unwrap()).arg("-B").arg(repository().join(script)).args(arguments))
        .exits(0);
}

pub fn read_json(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

#[derive(Debug)]
pub struct Outcome {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
    pub dump: Value,
}

impl Outcome {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let (stdout, stderr) = (text(output.stdout), text(output.stderr));
        let status = output.status.code().filter(|status| *status <= 2 && !stderr.contains("panicked"));
        Self {
            status: status.unwrap_or_else(|| panic!("{}:\n{stderr}", output.status)),
            stdout,
            stderr,
            dump: Value::Null,
        }
    }

    /// Asserts that there was not even a warning.
    #[track_caller]
    pub fn clean(self) -> Self {
        assert!(
            self.status == 0 && self.stderr.is_empty(),
            "status {}:\n{}\n{}",
            self.status,
            self.stderr,
            self.stdout
        );
        self
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}", self.stderr);
        self
    }

    /// Asserts that stdout is exactly these lines.
    #[track_caller]
    pub fn prints(self, lines: &[&str]) -> Self {
        assert_eq!(self.stdout.lines().collect::<Vec<_>>(), lines, "{}", self.stderr);
        self
    }

    /// Asserts that stderr holds each of these.
    #[track_caller]
    pub fn says(self, parts: &[&str]) -> Self {
        for part in parts {
            assert!(self.stderr.contains(part), "{part:?} is not in:\n{}", self.stderr);
        }
        self
    }

    /// Asserts the number of errors and warnings together.
    #[track_caller]
    pub fn reports(self, count: usize) -> Self {
        let heads =
            self.stderr.lines().filter(|line| line.starts_with("error[") || line.starts_with("warning["));
        assert_eq!(heads.count(), count, "{}", self.stderr);
        self
    }

    /// The dump's rows with this name.
    pub fn entities(&self, name: &str) -> Vec<&Value> {
        self.dump["entities"].as_array().unwrap().iter().filter(|row| row["name"] == name).collect()
    }

    #[track_caller]
    pub fn entity(&self, name: &str) -> &Value {
        self.entities(name).first().unwrap_or_else(|| panic!("the dump has no {name}"))
    }
}

/// Asserts that a JSON list holds these numbers.
#[track_caller]
pub fn assert_near(found: &Value, expected: &[f64], tolerance: f64) {
    let numbers: Vec<f64> = found.as_array().unwrap().iter().map(|number| number.as_f64().unwrap()).collect();
    let is_near = numbers.iter().zip(expected).all(|(found, expected)| (found - expected).abs() <= tolerance);
    assert!(is_near && numbers.len() == expected.len(), "{numbers:?} is not {expected:?}");
}
