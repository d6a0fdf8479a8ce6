//! `cargo xtask generate`

use anyhow::Result;

use crate::system::{self, needs};
use crate::workspace::Workspace;
use crate::{cargo, process};

/// The tests that find a generated file stale also know how to write it.
pub fn run(workspace: &Workspace) -> Result<()> {
    system::ensure(&[needs::BUILD])?;
    process::run(
        cargo::on_workspace(workspace, "test").args(["--test", "generated"]).env("MOONLET_REGENERATE", "1"),
    )
}
