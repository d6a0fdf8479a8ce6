//! `cargo xtask test`

use std::ffi::OsString;

use anyhow::Result;

use crate::system::{self, needs};
use crate::workspace::Workspace;
use crate::{cargo, process, python};

pub fn run(workspace: &Workspace, arguments: impl Iterator<Item = OsString>) -> Result<()> {
    system::ensure(&[
        needs::BUILD,
        needs::WINDOW,
        needs::VIRTUAL_DISPLAY,
        needs::WINDOW_TESTS,
        needs::BLENDER,
    ])?;
    let python = python::environment(workspace)?;
    process::run(
        cargo::on_workspace(workspace, "test")
            .arg("--no-fail-fast")
            .args(arguments)
            .env("MOONLET_PYTHON", python),
    )
}
