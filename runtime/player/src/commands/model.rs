//! `moonlet model`.

use std::path::PathBuf;

use moonlet_level::{ModelFile, Project};

use super::Status;
use crate::console::{Console, print_json};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A glTF, OBJ or FBX file
    file: PathBuf,
    /// Adds the corners of each node's triangles
    #[arg(long)]
    geometry: bool,
}

pub(crate) fn execute(arguments: &Arguments) -> Status {
    let (console, mut problems) = (Console::default(), Vec::new());
    let place = Project::files_around(&arguments.file).map_err(|problem| problems.push(*problem)).ok();
    let model = place.and_then(|(files, path)| ModelFile::read(&files, &path, &mut problems));
    model.iter().for_each(|model| print_json(&model.outline(arguments.geometry)));
    console.report_all(problems);
    console.finish(model.is_some())
}
