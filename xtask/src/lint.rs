//! `cargo xtask lint`

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::system::{self, needs};
use crate::workspace::Workspace;
use crate::{process, python};

pub fn run(workspace: &Workspace) -> Result<()> {
    system::ensure(&[needs::LINT])?;
    let python = python::environment(workspace)?;
    let files = python_files(&workspace.root)?;
    let sources: Vec<_> = files
        .iter()
        .filter(|file| !is_test(file))
        .cloned()
        .collect();

    let check = |tool: &[&str], files: &[String]| {
        let mut command = Command::new(&python);
        command.arg("-m").args(tool).args(files);
        process::run(command.current_dir(&workspace.root))
    };
    // All three run before any failure counts, so that one pass shows every problem.
    let results = [
        check(&["ruff", "check"], &files),
        check(&["ruff", "format", "--check"], &files),
        check(&["mypy"], &sources),
    ];
    results.into_iter().collect()
}

/// The files that Git tracks or would track.
fn python_files(root: &Path) -> Result<Vec<String>> {
    let listing = process::read(
        Command::new("git")
            .args(["ls-files", "-z", "--cached", "--others"])
            .args(["--exclude-standard", "*.py"])
            .current_dir(root),
    )?;
    // Git goes on listing a deleted file until the deletion is staged.
    let files = listing.split('\0').filter(|file| root.join(file).is_file());
    Ok(files.map(String::from).collect())
}

fn is_test(file: &str) -> bool {
    let name = file.rsplit('/').next();
    name.is_some_and(|name| name.starts_with("test_"))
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
