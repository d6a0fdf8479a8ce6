//! The Python environment that holds Blender and the linters.

use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::process;
use crate::system::apt;
use crate::workspace::Workspace;

/// The only version that `bpy` 4.5 has wheels for.
const VERSION: &str = "3.11";
const REQUIREMENTS: &str = "requirements-dev.txt";

/// Brings the environment up to date and gives its interpreter.
pub fn environment(workspace: &Workspace) -> Result<PathBuf> {
    let requirements = workspace.root.join(REQUIREMENTS);
    let wanted =
        fs::read(&requirements).with_context(|| format!("cannot read {}", requirements.display()))?;

    // Another task may be setting up the same folder.
    fs::create_dir_all(&workspace.target)?;
    let lock = File::create(workspace.target.join("venv.lock"))?;
    lock.lock()?;

    let folder = workspace.target.join("venv");
    let python = interpreter(&folder);
    let receipt = folder.join(REQUIREMENTS);
    let unchanged = fs::read(&receipt).is_ok_and(|installed| installed == wanted);
    if unchanged && process::succeeds(Command::new(&python).arg("--version")) {
        return Ok(python);
    }

    eprintln!("Installing {REQUIREMENTS} into {}", folder.display());
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    create(&folder, &workspace.target).with_context(|| {
        format!(
            "Blender's `bpy` needs exactly Python {VERSION}. Put a `python{VERSION}` that has the \
             `venv` module on PATH and try again. Getting one failed"
        )
    })?;
    process::run(pip_install(&python).arg("--requirement").arg(requirements))?;
    // Written last, so that an interrupted installation is never taken for a whole one.
    fs::write(receipt, wanted)?;
    Ok(python)
}

/// Python, for what drives the add-on and has it find this player.
pub fn with_player(workspace: &Workspace, python: &Path, player: &Path) -> Result<Command> {
    let mut command = Command::new(python);
    command.current_dir(&workspace.root).env("PATH", path_with(player)?).env("PYTHONDONTWRITEBYTECODE", "1");
    Ok(command)
}

pub fn path_with(player: &Path) -> Result<OsString> {
    let (player, path) = (std::path::absolute(player)?, env::var_os("PATH").unwrap_or_default());
    Ok(env::join_paths(player.parent().map(Path::to_owned).into_iter().chain(env::split_paths(&path)))?)
}

fn create(folder: &Path, target: &Path) -> Result<()> {
    if let Some(python) = find_or_install(&format!("python{VERSION}"))? {
        return create_with(&python, folder);
    }

    eprintln!("This system has no Python {VERSION}, so uv will fetch one.");
    let python = find_or_install("python3")?.context("there is no `python3` to install uv with")?;
    let uv_folder = target.join("uv");
    create_with(&python, &uv_folder)?;
    let uv_python = interpreter(&uv_folder);
    process::run(pip_install(&uv_python).arg("uv"))?;
    process::run(
        Command::new(uv_python).args(["-m", "uv", "venv", "--seed", "--python", VERSION]).arg(folder),
    )
}

/// An interpreter of this name that can make environments, from PATH or else from apt.
fn find_or_install(name: &str) -> Result<Option<PathBuf>> {
    // Debian ships `ensurepip`, without which `venv` fails, in a package of its own.
    let works =
        |python: &PathBuf| process::succeeds(Command::new(python).args(["-c", "import ensurepip, venv"]));
    let candidates = [PathBuf::from(name), Path::new("/usr/bin").join(name)];
    let package = format!("{name}-venv");
    if !candidates.iter().any(works) && apt::is_present() && apt::offers(&package) {
        apt::install(&[&package])?;
    }
    Ok(candidates.into_iter().find(works))
}

fn create_with(python: &Path, folder: &Path) -> Result<()> {
    let arguments = ["-m", "venv", "--clear"];
    process::run(Command::new(python).args(arguments).arg(folder))
}

fn pip_install(python: &Path) -> Command {
    let mut command = Command::new(python);
    command.args(["-m", "pip", "install", "--quiet", "--no-input"]);
    command.arg("--disable-pip-version-check");
    command
}

fn interpreter(environment: &Path) -> PathBuf {
    if cfg!(windows) {
        environment.join("Scripts").join("python.exe")
    } else {
        environment.join("bin").join("python")
    }
}
