//! `moonlet check`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use moonlet_bindings::{Checker, is_script};
use moonlet_level::blocks::{Palette, PaletteFile, is_block_map};
use moonlet_level::{AssetPath, ComponentRegistry, Files, Level, Package, Pins, Problem, Project, Severity};
use moonlet_sim::{check_actions, check_block_maps, check_landscape, check_media};
use serde::Serialize;

use super::{Status, counted};
use crate::console::{Console, print_json};
use crate::sources::{MOD_FILE, ModFolders, is_mod, listing_around};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A project folder, a mod, a .scene.json, a model, a block map, a palette or a script
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Prints the problems to stdout as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    mods: ModFolders,
}

#[derive(Serialize)]
struct Report<'a> {
    format: u32,
    problems: &'a [Problem],
}

pub(crate) fn execute(arguments: &Arguments) -> Status {
    let mut problems = Vec::new();
    let check = if is_mod(&arguments.path) { check_mod } else { check_game };
    let could_start = check(&arguments.path, &arguments.mods, &mut problems);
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

/// Gives whether `run` could start.
fn check_game(path: &Path, mods: &ModFolders, problems: &mut Vec<Problem>) -> bool {
    let is_whole = path.is_dir() || path.ends_with("moonlet.toml");
    let Some(mut project) = Project::open(path, problems) else { return false };
    let mut of_mods = Vec::new();
    project.find_mods(&mods.folders, if is_whole { problems } else { &mut of_mods });
    let mut survey = Survey::new(&project, problems);
    let (package, first) = project.holder_of(&project.level);
    let could_start = if is_script(&first) {
        survey.checker.check_script(package, &first);
        true
    } else if first.ends_with(".material") {
        Pins::read_file(&project.files_of(package), &first, survey.problems).is_some()
    } else if PaletteFile::is_one(&first) || (!path.is_dir() && first.ends_with(".glb") && is_in_blocks(path))
    {
        survey.palette(package, &first)
    } else {
        survey.level(package, &first)
    };
    if is_whole {
        project.packages().for_each(|package| survey.package(package));
        survey.replacements();
    }
    survey.finish();
    could_start
}

/// Outside a project, a file's own folder is no part of its path.
fn is_in_blocks(file: &Path) -> bool {
    file.canonicalize().is_ok_and(|file| file.parent().is_some_and(|folder| folder.ends_with("blocks")))
}

/// Gives whether the mod could be read.
fn check_mod(path: &Path, mods: &ModFolders, problems: &mut Vec<Problem>) -> bool {
    let path = if path.ends_with(MOD_FILE) { &path.with_file_name(".") } else { path };
    let mut all = Vec::new();
    let game = Project::root_around(path)
        .or_else(|| Project::root_around(Path::new(".")))
        .and_then(|root| mods.open(&root, &mut all));
    let among = game.as_ref().and_then(|(project, listings)| {
        Some((project.clone(), listing_around(listings, path)?.prefix.clone()))
    });
    let (has_game, (mut project, prefix)) = (
        among.is_some(),
        among.unwrap_or_else(|| {
            (Project::bare(Files::embedded([])), format!("{}/", path.display()).replace("//", "/").into())
        }),
    );
    all.retain(|_| has_game);
    // One that is switched off or refused is still worth checking.
    if project.mods.iter().all(|package| package.prefix != prefix) {
        project.mods.extend(Package::open_mod(path, &prefix, &mut all));
    }
    let package = project.mods.iter().find(|package| package.prefix == prefix);
    let mut survey = Survey::new(&project, &mut all);
    package.into_iter().for_each(|package| survey.package(package));
    survey.replacements();
    survey.finish();

    let quoted_name = package.map(|package| format!("\"{}\"", package.name));
    for problem in all {
        let is_its = problem.file.as_ref().is_some_and(|file| format!("{file}/").starts_with(&*prefix))
            || (problem.code == "replaced-twice"
                && quoted_name.as_ref().is_some_and(|name| problem.message.contains(name)));
        let problem = match problem.code {
            "missing-script" | "missing-file" if !has_game && package.is_some() => problem
                .into_warning()
                .with_hint("the game may have it: check the mod in that game's mods folder".to_owned()),
            _ => problem,
        };
        problems.extend((is_its && !problems.contains(&problem)).then_some(problem));
    }
    package.is_some()
}

/// Goes through a project's files, and looks at each once.
struct Survey<'a> {
    project: &'a Project,
    checker: Checker,
    registry: ComponentRegistry,
    levels: HashSet<String>,
    problems: &'a mut Vec<Problem>,
}

impl<'a> Survey<'a> {
    fn new(project: &'a Project, problems: &'a mut Vec<Problem>) -> Self {
        Self {
            project,
            checker: Checker::new(project),
            registry: ComponentRegistry::default(),
            levels: HashSet::new(),
            problems,
        }
    }

    /// Gives whether it can be played.
    fn level(&mut self, package: &Package, path: &AssetPath) -> bool {
        if !self.levels.insert(self.project.files_of(package).name_of(path)) {
            return true;
        }
        let level = self.project.load_level(package, path, &self.registry, self.problems).map(Rc::new);
        level.iter().for_each(|level| self.checker.check_level(package, level));
        level.iter().for_each(|it| it.advise(&self.project.files_of(package), &self.registry, self.problems));
        level.iter().for_each(|level| check_media(level, &self.project.files_of(package), self.problems));
        level.iter().for_each(|it| {
            check_block_maps(it, (self.project, &self.project.files_of(package)), self.problems)
        });
        level.iter().for_each(|it| check_landscape(it, &self.project.files_of(package), self.problems));
        level
            .iter()
            .for_each(|it| moonlet_sim::check_models(it, &self.project.files_of(package), self.problems));
        self.problems.extend(level.iter().flat_map(|level| broken_images(level)));
        level.is_some()
    }

    fn package(&mut self, package: &Package) {
        let is_map = |path: &AssetPath| {
            path.ends_with(".json") && package.files.read_text(path).is_ok_and(|it| is_block_map(&it))
        };
        let paths = package.files.list_by_layer("").concat();
        for path in paths.iter().filter(|path| path.ends_with(".scene.json")) {
            self.level(package, path);
        }
        let known = self.problems.len();
        for path in paths.iter().filter(|path| !path.ends_with(".scene.json")) {
            if is_map(path) {
                self.level(package, path);
            } else if path.ends_with(".material") {
                Pins::read_file(&self.project.files_of(package), path, self.problems);
            } else if PaletteFile::is_one(path) {
                self.palette(package, path);
            }
        }
        // A level that uses a map or a palette has told its problems already.
        for problem in self.problems.split_off(known) {
            self.problems.extend((!self.problems.contains(&problem)).then_some(problem));
        }
        self.checker.check_all_scripts(package);
        check_actions(package, self.problems);
    }

    /// Gives whether it can be read.
    fn palette(&mut self, package: &Package, path: &AssetPath) -> bool {
        Palette::read(&PaletteFile::new(package.files.clone(), path.clone()), self.problems).is_some()
    }

    fn replacements(&mut self) {
        self.project.check_replacements(self.problems);
        self.checker.check_replacements();
        self.project
            .languages()
            .iter()
            .for_each(|language| drop(self.project.translations(language, self.problems)));
    }

    fn finish(self) {
        self.problems.extend(self.checker.finish());
    }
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
