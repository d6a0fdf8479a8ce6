//! `moonlet types`.

use std::path::PathBuf;

use moonlet_bindings::{Additions, type_files};
use moonlet_sim::Observer;

use super::Status;
use crate::console::Console;
use crate::disk::write_atomically;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The folder of a project or a mod
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
}

pub(crate) fn execute(Arguments { folder }: &Arguments, additions: &Additions) -> Status {
    let console = Console::default();
    for (path, text) in type_files(additions) {
        match write_atomically(&folder.join(path), &text) {
            Ok(()) => tracing::info!("Wrote {:?}", folder.join(path)),
            Err(problem) => console.problem(*problem),
        }
    }
    console.finish(true)
}
