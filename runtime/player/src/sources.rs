//! Where a game's files are, and what a command does to find them.

use std::path::{Path, PathBuf};

use moonlet_level::{ModListing, Package, Problem, Project};

pub(crate) const MOD_FILE: &str = "mod.toml";

#[derive(clap::Args, Clone, Default)]
pub(crate) struct ModFolders {
    /// One more folder of mods; may be repeated
    #[arg(long = "mods", value_name = "DIR")]
    pub(crate) folders: Vec<PathBuf>,
}

impl ModFolders {
    /// The project at `path`, with its mods.
    pub(crate) fn open(
        &self,
        path: &Path,
        problems: &mut Vec<Problem>,
    ) -> Option<(Project, Vec<ModListing>)> {
        let mut project = Project::open(path, problems)?;
        let listings = project.find_mods(&self.folders, problems);
        Some((project, listings))
    }
}

/// Whether the path is a mod's folder, its `mod.toml` or a zip.
pub(crate) fn is_mod(path: &Path) -> bool {
    let is_zip = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"));
    is_zip
        || path.ends_with(MOD_FILE)
        || (path.join(MOD_FILE).is_file() && !path.join("moonlet.toml").exists())
}

/// The listing of the mod that holds `path`.
pub(crate) fn listing_around<'a>(listings: &'a [ModListing], path: &Path) -> Option<&'a ModListing> {
    let path = path.canonicalize().ok()?;
    listings.iter().find(|listing| listing.path.canonicalize().is_ok_and(|own| path.starts_with(own)))
}

/// The project with only this mod, and those that it depends on.
pub(crate) fn with_only(project: &Project, package: &Package) -> Project {
    let (mut project, mut needed) = (project.clone(), vec![package.name.clone()]);
    for other in project.mods.iter().rev() {
        if needed.contains(&other.name) {
            needed.extend(other.dependencies.iter().cloned());
        }
    }
    project.mods.retain(|other| !package.prefix.is_empty() && needed.contains(&other.name));
    project
}
