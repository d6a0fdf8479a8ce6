//! Hot reload: takes saved files to the running game.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use moonlet_bridge::Watcher;
use moonlet_level::{AssetPath, FILE_EXTENSIONS, ModListing, Problem, Project, Severity, Text};
use moonlet_sim::Simulation;

use crate::sources::ModFolders;

pub(crate) struct Reloader {
    watcher: Watcher,
    /// What the game was started with.
    path: PathBuf,
    mod_folders: ModFolders,
    project: Project,
}

impl Reloader {
    pub(crate) fn start(
        path: &Path,
        mod_folders: &ModFolders,
        project: &Project,
    ) -> Result<Self, Box<Problem>> {
        // A pack does not change, and may lie among a great many files that are not the game's.
        let own = if project.is_packed() { project.mod_folders(&[]) } else { vec![project.root.clone()] };
        let roots =
            Vec::from_iter(own.iter().chain(&mod_folders.folders).filter(|root| root.is_dir()).cloned());
        let watcher = Watcher::new(&roots, is_watched).map_err(|cause| {
            let problem = Problem::warning("no-watcher", format!("edits will not be noticed: {cause}"));
            problem.with_hint("--no-watch plays without this warning".to_owned())
        })?;
        Ok(Self {
            watcher,
            path: path.to_owned(),
            mod_folders: mod_folders.clone(),
            project: project.clone(),
        })
    }

    /// Applies whatever has been saved since the last call.
    pub(crate) fn apply_edits(&mut self, simulation: &Simulation) {
        let Some(changed) = self.watcher.poll() else { return };
        // Spelt as the project's files are, which may differ from the disk in how accents are written.
        let spelt = |path: &PathBuf| Some(AssetPath::new(path.file_name()?.to_str()?).ok()?.to_string());
        let names = BTreeSet::from_iter(changed.iter().filter_map(spelt));
        let (former, mut problems) = (self.project.clone(), Vec::new());
        let listings = self.read_project(names.contains("moonlet.toml"), &mut problems);
        let is_edited = |listing: &&ModListing| {
            std::path::absolute(&listing.path)
                .is_ok_and(|own| changed.iter().any(|path| path.starts_with(&own)))
        };
        let edited: Vec<Text> = listings
            .iter()
            .filter(is_edited)
            .filter_map(|it| Some(it.package.as_ref()?.name.clone()))
            .collect();
        // Nobody tells us what is in a zip, or was in a folder that is gone.
        let prefixes =
            |project: &Project| Vec::from_iter(project.mods.iter().map(|package| package.prefix.clone()));
        let is_anything = prefixes(&former) != prefixes(&self.project)
            || changed.iter().any(|path| extension_of(path) == "zip");
        // On such a guess, reading the level again would undo what an editor has sent.
        let level = simulation.level();
        let is_spared = |name: &str| level.is_edited() && level.reads(&|own| own == name);
        let is_changed = |name: &str| names.contains(name) || (is_anything && !is_spared(name));
        simulation.reload((self.project.clone(), problems), &edited, &is_changed);
    }

    /// A settings file that cannot be read, as when it is half written, leaves things as they were.
    fn read_project(&mut self, has_new_settings: bool, problems: &mut Vec<Problem>) -> Vec<ModListing> {
        let mut project = (has_new_settings && !self.project.is_packed())
            .then(|| Project::open(&self.path, problems))
            .flatten()
            .unwrap_or_else(|| self.project.clone());
        let listings = project.find_mods(&self.mod_folders.folders, problems);
        let has_broken = |listing: &ModListing| {
            let is_its_error = |problem: &Problem| {
                problem.severity == Severity::Error
                    && problem
                        .file
                        .as_ref()
                        .is_some_and(|file| format!("{file}/").starts_with(&*listing.prefix))
            };
            listing.package.is_none()
                && problems.iter().any(is_its_error)
                && self.project.mods.iter().any(|it| it.prefix == listing.prefix)
        };
        if listings.iter().any(has_broken) {
            project.mods = self.project.mods.clone();
            problems.retain(|problem| problem.code != "mod-dependency");
        }
        self.project = project;
        listings
    }
}

/// An OBJ's materials and a zipped mod are read too, though a pack holds only what comes of them.
fn is_watched(path: &Path) -> bool {
    let extension = &&*extension_of(path);
    FILE_EXTENSIONS.contains(extension) || ["mtl", "zip"].contains(extension)
}

fn extension_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}
