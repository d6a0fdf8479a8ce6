//! `cargo xtask lint`

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::system::{self, needs};
use crate::workspace::Workspace;
use crate::{process, python};

pub fn run(workspace: &Workspace) -> Result<()> {
    system::ensure(&[needs::LINT])?;
    let python = python::environment(workspace)?;
    let files = python_files(workspace)?;
    let sources: Vec<_> = files.iter().filter(|file| !is_test(file)).cloned().collect();

    // All run before any failure counts, so that one pass shows every problem.
    let mut failed = Vec::new();
    for (tool, files) in [("ruff check", &files), ("ruff format --check", &files), ("mypy", &sources)] {
        let status = Command::new(&python)
            .arg("-m")
            .args(tool.split(' '))
            .args(files)
            .current_dir(&workspace.root)
            .status()
            .with_context(|| format!("cannot start `{tool}`"))?;
        if !status.success() {
            failed.push(tool);
        }
    }
    match actionlint(workspace)? {
        Some(mut actionlint) => {
            if !actionlint.current_dir(&workspace.root).status()?.success() {
                failed.push("actionlint");
            }
        }
        None => eprintln!("The workflows are not checked: that needs `actionlint` or `micromamba` on PATH."),
    }
    ensure!(failed.is_empty(), "`{}` failed", failed.join("` and `"));
    Ok(())
}

/// From PATH, or else from conda-forge. Debian has none, and PyPI's only downloads it from elsewhere.
fn actionlint(workspace: &Workspace) -> Result<Option<Command>> {
    let works = |program: &Path| process::succeeds(Command::new(program).arg("--version"));
    let folder = workspace.target.join("actionlint");
    let candidates = ["actionlint".into(), folder.join("bin").join("actionlint")];
    if !candidates.iter().any(|it| works(it)) && works(Path::new("micromamba")) {
        let install = ["create", "--yes", "--quiet", "--channel", "conda-forge", "actionlint", "--prefix"];
        process::run(Command::new("micromamba").args(install).arg(&folder))?;
    }
    Ok(candidates.iter().find(|it| works(it)).map(Command::new))
}

/// The files that Git tracks or would track.
fn python_files(workspace: &Workspace) -> Result<Vec<String>> {
    let listing = process::read(
        Command::new("git")
            .args(["ls-files", "-z", "--cached", "--others"])
            .args(["--exclude-standard", "*.py"])
            .current_dir(&workspace.root),
    )?;
    // Git still lists a file whose deletion is not staged, and a target folder of another name.
    let files = listing.split('\0').filter(|file| {
        let path = workspace.root.join(file);
        path.is_file() && !path.starts_with(&workspace.target)
    });
    Ok(files.map(String::from).collect())
}

fn is_test(file: &str) -> bool {
    let name = file.rsplit('/').next();
    name.is_some_and(|name| name.starts_with("test_") || name == "conftest.py")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_file_name_makes_a_test() {
        assert!(is_test("test_export.py"));
        assert!(is_test("addon/test_export.py"));
        assert!(!is_test("test_data/build.py"));
        assert!(!is_test("tests/latest_export.py"));
    }
}
