//! `moonlet check`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use moonlet_bindings::{Additions, Checker, is_script};
use moonlet_level::blocks::{Palette, PaletteFile, is_block_map};
use moonlet_level::{
    AssetPath, ComponentRegistry, Files, Level, Pack, Package, Pins, Problem, Project, Severity,
};
use moonlet_sim::{check_actions, check_block_maps, check_landscape, check_media, check_models};
use serde::Serialize;

use super::{Status, counted};
use crate::console::{Console, print_json};
use crate::sources::{MOD_FILE, ModFolders, game_around, is_mod, listing_around, open_project};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A project folder, a pack, a mod, a .scene.json, a model, a block map, a palette, a .material or a script
    #[arg(default_value = ".")]
    pub(crate) path: PathBuf,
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

pub(crate) fn execute(arguments: &Arguments, additions: &Additions) -> Status {
    let mut problems = Vec::new();
    let check = if is_mod(&arguments.path) { check_mod } else { check_game };
    let could_start = check(&arguments.path, &arguments.mods, additions, &mut problems);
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
fn check_game(path: &Path, mods: &ModFolders, additions: &Additions, problems: &mut Vec<Problem>) -> bool {
    if let Some(Err(problem)) = Pack::is_one(path).then(|| Pack::files(path)) {
        problems.push(*problem);
        return false;
    }
    let Some(mut project) = open_project(path, None, problems) else { return false };
    if project.is_packed() || path.is_dir() || path.ends_with("moonlet.toml") {
        project.find_mods(&mods.folders, problems);
        return check_whole(&project, additions, problems);
    }
    project.find_mods(&mods.folders, &mut Vec::new());
    let mut survey = Survey::new(&project, additions, problems);
    let (package, first) = project.holder_of(&project.level);
    let could_start = if is_script(&first) {
        survey.checker.check_script(package, &first);
        true
    } else if first.ends_with(".material") {
        Pins::read_file(&project.files_of(package), &first, survey.problems).is_some()
    } else if PaletteFile::is_one(&first) || (first.ends_with(".glb") && is_in_blocks(path)) {
        survey.palette(package, &first)
    } else {
        survey.level(package, &first)
    };
    survey.finish();
    could_start
}

/// Checks a game and all its mods. Gives whether `run` could start.
pub(super) fn check_whole(project: &Project, additions: &Additions, problems: &mut Vec<Problem>) -> bool {
    let mut survey = Survey::new(project, additions, problems);
    let (package, first) = project.holder_of(&project.level);
    let could_start = survey.level(package, &first);
    project.packages().for_each(|package| survey.package(package));
    survey.replacements();
    survey.finish();
    could_start
}

/// Outside a project, a file's own folder is no part of its path.
fn is_in_blocks(file: &Path) -> bool {
    file.canonicalize().is_ok_and(|file| file.parent().is_some_and(|folder| folder.ends_with("blocks")))
}

/// Gives whether the mod could be read.
fn check_mod(path: &Path, mods: &ModFolders, additions: &Additions, problems: &mut Vec<Problem>) -> bool {
    let path = if path.ends_with(MOD_FILE) { &path.with_file_name(".") } else { path };
    let mut all = Vec::new();
    let game = game_around(path)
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
    let mut survey = Survey::new(&project, additions, &mut all);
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
    fn new(project: &'a Project, additions: &Additions, problems: &'a mut Vec<Problem>) -> Self {
        Self {
            project,
            checker: Checker::new(project, additions),
            registry: additions.registry(),
            levels: HashSet::new(),
            problems,
        }
    }

    /// Gives whether it can be played.
    fn level(&mut self, package: &Package, path: &AssetPath) -> bool {
        if !self.levels.insert(self.project.files_of(package).name_of(path)) {
            return true;
        }
        let Some(level) = self.project.load_level(package, path, &self.registry, self.problems) else {
            return false;
        };
        let (level, files) = (&Rc::new(level), &self.project.files_of(package));
        self.checker.check_level(package, level);
        level.advise(files, &self.registry, self.problems);
        check_media(level, files, self.problems);
        check_block_maps(level, (self.project, files), self.problems);
        check_landscape(level, files, self.problems);
        check_models(level, files, self.problems);
        self.problems.extend(broken_images(level));
        true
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
