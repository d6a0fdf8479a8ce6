//! `moonlet describe`.

use std::path::PathBuf;

use moonlet_bindings::{describe, describe_project, is_script};
use moonlet_level::{Files, Project};
use moonlet_sim::Observer;

use super::Status;
use crate::console::{Console, print_json};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A .lua, .luau or .rhai file, which is not run; or a project's folder, for all its scripts
    script: PathBuf,
}

pub(crate) fn execute(arguments: &Arguments) -> Status {
    if arguments.script.is_dir() {
        print_json(&describe_project(&Project::bare(Files::folder(&arguments.script))));
        return Status::Success;
    }
    let console = Console::default();
    let file = Project::files_around(&arguments.script)
        .and_then(|(files, path)| Ok((files.read_text(&path)?, path)));
    let Ok((text, path)) = file.map_err(|problem| console.problem(*problem)) else {
        return console.finish(false);
    };
    let mut problems = Vec::new();
    if let Some(description) = describe(&path, text, &mut problems) {
        print_json(&description);
    }
    console.report_all(problems);
    console.finish(is_script(&path))
}
