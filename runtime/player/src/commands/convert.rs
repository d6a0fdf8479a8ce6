//! `moonlet convert`.

use std::path::PathBuf;

use moonlet_level::{AssetPath, Conversion, Package, Problem, Project};

use super::{Status, counted};
use crate::console::Console;
use crate::disk::unwritable;
use crate::sources::ModFolders;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// An .obj or .fbx file; or a project's folder, for all of its own and its mods'
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Also writes the one model as a glb that needs no other file
    #[arg(short, long, value_name = "F.glb")]
    output: Option<PathBuf>,
    #[command(flatten)]
    mods: ModFolders,
}

pub(crate) fn execute(Arguments { path, output, mods }: &Arguments) -> Status {
    let (console, mut problems) = (Console::default(), Vec::new());
    let is_whole = path.is_dir();
    let project = mods.open(path, &mut problems).map(|(project, _)| project);
    let is_usable = |it: &Project| if is_whole { output.is_none() } else { Conversion::is_needed(&it.level) };
    if project.as_ref().is_some_and(|project| !is_usable(project)) {
        let problem = Problem::error("unknown-format", "this is not an .obj or .fbx file");
        problems.push(problem.in_file(path.display()));
    }
    let Some(project) = project.filter(is_usable) else {
        console.report_all(problems);
        return console.finish(false);
    };
    let models = if is_whole {
        project.packages().flat_map(|package| models_of(package).map(move |it| (package, it))).collect()
    } else {
        vec![project.holder_of(&project.level)]
    };
    let mut converted = 0;
    for (package, model) in models {
        match Conversion::anew(&project.files_of(package), &model) {
            Ok(conversion) => {
                converted += 1;
                problems.extend(conversion.warnings);
                if let Some(file) = output {
                    problems.extend(
                        std::fs::write(file, &conversion.glb).err().map(|error| unwritable(file, error)),
                    );
                }
            }
            Err(problem) => problems.push(*problem),
        }
    }
    console.report_all(problems);
    let status = console.finish(true);
    tracing::info!("converted {}", counted(converted, "model"));
    status
}

fn models_of(package: &Package) -> impl Iterator<Item = AssetPath> {
    package.files.list_by_layer("").concat().into_iter().filter(Conversion::is_needed)
}
