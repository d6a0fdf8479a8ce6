//! Calls Cargo in one way only, so that every task shares one build of Fyrox.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::process;
use crate::workspace::Workspace;

/// Builds `moonlet` and says where it is.
pub fn build_player(workspace: &Workspace) -> Result<PathBuf> {
    let messages = process::read(
        on_workspace(workspace, "build")
            .args(["--bin", "moonlet"])
            .arg("--message-format=json-render-diagnostics"),
    )?;
    player_in(&messages).context("Cargo built no `moonlet` executable")
}

/// `cargo SUBCOMMAND` for every package: selecting fewer would change their dependencies' features.
pub fn on_workspace(workspace: &Workspace, subcommand: &str) -> Command {
    let mut command = plain();
    command
        .args([subcommand, "--release", "--locked", "--workspace"])
        .current_dir(&workspace.root)
        // The variable may hold a path relative to the folder that we just left.
        .env("CARGO_TARGET_DIR", &workspace.target);
    command
}

/// Cargo as if called from a shell. `cargo run` describes this package in the environment, and a
/// build script that watches those variables would rebuild whenever they come or go.
pub fn plain() -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    for (name, _) in env::vars_os() {
        if name.to_str().is_some_and(describes_package) {
            command.env_remove(name);
        }
    }
    command
}

fn describes_package(variable: &str) -> bool {
    variable.starts_with("CARGO_PKG_") || variable.starts_with("CARGO_MANIFEST_")
}

fn player_in(messages: &str) -> Option<PathBuf> {
    messages
        .lines()
        .filter_map(|line| serde_json::from_str::<Value>(line).ok())
        .filter(|message| message["target"]["name"] == "moonlet")
        .find_map(|message| message["executable"].as_str().map(PathBuf::from))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_the_users_own_settings() {
        assert!(describes_package("CARGO_PKG_NAME"));
        assert!(describes_package("CARGO_MANIFEST_DIR"));
        assert!(!describes_package("CARGO_HOME"));
        assert!(!describes_package("CARGO_BUILD_JOBS"));
    }

    #[test]
    fn finds_the_player_among_other_artifacts() {
        let messages = r#"
            {"target": {"name": "tour"}, "executable": "out/tour"}
            {"target": {"name": "moonlet"}, "executable": null}
            {"target": {"name": "moonlet"}, "executable": "out/moonlet"}
            {"reason": "build-finished"}"#;
        assert_eq!(player_in(messages), Some("out/moonlet".into()));
        assert_eq!(player_in(""), None);
    }
}
