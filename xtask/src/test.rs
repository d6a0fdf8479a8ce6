//! `cargo xtask test`

use std::ffi::OsString;

use anyhow::Result;

use crate::system::{self, needs};
use crate::workspace::Workspace;
use crate::{addon, cargo, node, process, python};

pub fn run(workspace: &Workspace, arguments: impl Iterator<Item = OsString>) -> Result<()> {
    system::ensure(&[
        needs::BUILD,
        needs::WINDOW,
        needs::VIRTUAL_DISPLAY,
        needs::WINDOW_TESTS,
        needs::BLENDER,
        needs::DEBUGGER_TESTS,
    ])?;
    node::install_packages(workspace)?;
    let python = python::environment(workspace)?;
    let player = cargo::build_player(workspace)?;
    let arguments = Vec::from_iter(arguments);
    let for_pytest = arguments.split_first().filter(|(first, _)| *first == "addon").map(|(_, rest)| rest);

    // Both run before any failure counts, so that one pass shows every problem.
    let mut result = Ok(());
    if for_pytest.is_none() {
        let mut tests = cargo::on_workspace(workspace, "test");
        tests.arg("--no-fail-fast").args(&arguments).env("MOONLET_PYTHON", &python);
        result = process::run(tests.env("PATH", python::path_with(&player)?));
    }
    if for_pytest.is_some() || arguments.is_empty() {
        let mut tests = python::with_player(workspace, &python, &player)?;
        tests.args(["-m", "pytest"]).args(for_pytest.unwrap_or_default());
        result = result.and(process::run(tests.env("MOONLET_ADDON_ZIP", addon::build(workspace, &player)?)));
    }
    result
}
