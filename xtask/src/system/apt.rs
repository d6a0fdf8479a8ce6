//! Installs packages on Debian, Ubuntu and their relatives.

use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Once;

use anyhow::{Context, Result};

use super::probe::is_on_path;
use crate::process;

pub fn is_present() -> bool {
    Path::new("/etc/debian_version").exists() && is_on_path("apt-get")
}

/// Whether this release of the distribution has the package.
pub fn offers(package: &str) -> bool {
    update();
    process::succeeds(Command::new("apt-get").args(["install", "--simulate", package]))
}

pub fn install(packages: &[&str]) -> Result<()> {
    let names = packages.join(" ");
    eprintln!("Installing missing system packages: {names}");
    update();
    process::run(apt_get_as_root().args(["install", "--yes", "--no-install-recommends"]).args(packages))
        .with_context(|| format!("run `apt-get install {names}` as root, then try again"))
}

/// A fresh machine has no package lists, or stale ones.
fn update() {
    static UPDATE: Once = Once::new();
    UPDATE.call_once(|| {
        eprintln!("Updating apt's package lists.");
        // One unreachable source fails the update, though the others may have all that we need.
        if let Err(error) = process::run(apt_get_as_root().arg("update")) {
            eprintln!("warning: {error:#}");
        }
    });
}

fn apt_get_as_root() -> Command {
    let is_root = process::read(Command::new("id").arg("-u")).is_ok_and(|id| id.trim() == "0");
    let mut command = Command::new(if is_root { "env" } else { "sudo" });
    if !is_root {
        // sudo drops the caller's environment, so the variable is set on its far side.
        command.arg("env");
    }
    command
        .args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "--quiet"])
        // A machine that has just started is often busy with its own upgrades.
        .args(["--option", "DPkg::Lock::Timeout=300"])
        .stdin(Stdio::null())
        // Keeps stdout for the task's own results.
        .stdout(std::io::stderr());
    command
}
