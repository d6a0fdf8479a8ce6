//! The packages that the debugger's tests take from npm.

use std::fs;
use std::process::Command;

use anyhow::Result;

use crate::process;
use crate::workspace::Workspace;

const MANIFEST: &str = "tests/debugger/package.json";

/// Brings them up to date, in the target folder.
pub fn install_packages(workspace: &Workspace) -> Result<()> {
    let (wanted, folder) = (fs::read(workspace.root.join(MANIFEST))?, workspace.target.join("node"));
    let receipt = folder.join("node_modules/.installed");
    if fs::read(&receipt).is_ok_and(|installed| installed == wanted) {
        return Ok(());
    }
    fs::create_dir_all(&folder)?;
    fs::write(folder.join("package.json"), &wanted)?;
    let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    npm.args(["install", "--ignore-scripts", "--no-package-lock", "--no-audit", "--no-fund"]);
    process::run(npm.current_dir(&folder))?;
    // Written last, so that an interrupted installation is never taken for a whole one.
    Ok(fs::write(receipt, wanted)?)
}
