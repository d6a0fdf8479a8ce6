//! `moonlet check`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use moonlet_bindings::{Checker, is_script};
use moonlet_level::{AssetPath, ComponentRegistry, Level, Problem, Project, Severity};
use serde::Serialize;

use super::Status;
use crate::console::{Console, print_json};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A project folder, a .scene.json, a model or a script
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Prints the problems to stdout as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    format: u32,
    problems: &'a [Problem],
}

pub(crate) fn execute(arguments: &Arguments) -> Status {
    let mut problems = Vec::new();
    let could_start = check(&arguments.path, &mut problems);
    let errors = problems.iter().filter(|problem| problem.severity == Severity::Error).count();
    if arguments.json {
        print_json(&Report { format: 1, problems: &problems });
        return Status::of(could_start, errors > 0);
    }
    let summary = format!("{}, {}", counted(errors, "error"), counted(problems.len() - errors, "warning"));
    let console = Console::default();
    console.report_all(problems);
    let status = console.finish(could_start);
    tracing::info!("{summary}");
    status
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Gives whether `run` could start.
fn check(path: &Path, problems: &mut Vec<Problem>) -> bool {
    let Some(project) = Project::open(path, problems) else { return false };
    let (checker, registry) = (Checker::new(&project.files), ComponentRegistry::default());
    let mut check_level = |path: &AssetPath| {
        let level = Level::load(&project.files, path, &registry, problems)?;
        checker.check_level(&level);
        problems.extend(broken_images(&level));
        Some(())
    };
    let could_start = if is_script(&project.level) {
        checker.check_scripts(std::slice::from_ref(&project.level));
        true
    } else {
        check_level(&project.level).is_some()
    };
    if path.is_dir() || path.ends_with("moonlet.toml") {
        let files = project.files.list_by_layer("").concat();
        for other in files.iter().filter(|file| file.ends_with(".scene.json") && **file != project.level) {
            check_level(other);
        }
        checker.check_all_scripts();
    }
    problems.extend(checker.finish());
    could_start
}

/// Playing decodes an image only to draw it, so a headless run would not notice these.
fn broken_images(level: &Level) -> impl Iterator<Item = Problem> {
    let (mut meshes, mut images) = (HashSet::new(), HashSet::new());
    (level.entities.iter().filter_map(|entity| entity.shape.as_ref()))
        .filter(move |shape| meshes.insert(Arc::as_ptr(&shape.mesh)))
        .flat_map(|shape| &shape.mesh.primitives)
        .flat_map(|primitive| primitive.material.textures())
        .filter(move |texture| images.insert(Arc::as_ptr(&texture.image)))
        .filter_map(|texture| texture.image.decode().err().map(|problem| *problem))
}
