//! Where a game's files are, and what a command does to find them.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use moonlet_level::{ModListing, Pack, Package, Problem, Project};

use crate::storage::Stores;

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
        let mut project = open_project(path, None, problems)?;
        let listings = project.find_mods(&self.folders, problems);
        Some((project, listings))
    }
}

/// The project at `path`. A packed one has the user's folder for it, or `data`.
pub(crate) fn open_project(path: &Path, data: Option<&Path>, problems: &mut Vec<Problem>) -> Option<Project> {
    let mut project = Project::open(path, problems)?;
    Stores::of(&project, data).folder().into_iter().for_each(|folder| project.add_user_folder(folder));
    Some(project)
}

/// The game that this executable is: in its own file, or in a `.moonpak` of its name.
pub(crate) fn own_pack() -> Option<&'static Path> {
    static PACK: OnceLock<Option<PathBuf>> = OnceLock::new();
    let find = || {
        let program = std::env::current_exe().and_then(|path| path.canonicalize()).ok()?;
        let beside = program.with_extension("moonpak");
        // Where a macOS app keeps its data.
        let in_bundle = program.with_file_name("../Resources").join(beside.file_name()?);
        [program, beside, in_bundle].into_iter().find(|path| Pack::is_one(path))
    };
    PACK.get_or_init(find).as_deref()
}

/// This executable, if it is a packed game. Its modders may have no other player.
pub(crate) fn own_packed_game() -> Option<String> {
    own_pack().and_then(|_| std::env::current_exe().ok()?.into_os_string().into_string().ok())
}

/// The game that a path is or belongs to. For a packed game, all belong to itself.
pub(crate) fn game_around(path: &Path) -> Option<PathBuf> {
    let pack = own_pack().or(Pack::is_one(path).then_some(path));
    pack.map(Path::to_owned).or_else(|| Project::root_around(path))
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
