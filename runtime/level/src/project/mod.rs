//! Finds the project that a path belongs to, and reads its `moonlet.toml`.

mod budgets;
mod disabled;
mod graphics;
mod load_order;
mod locale;
mod mod_file;
mod mods;
mod package;
mod packed;
pub(crate) mod table;

use std::path::{Path, PathBuf};

pub use self::budgets::Budgets;
pub use self::disabled::DisabledMods;
pub use self::graphics::{Graphics, Quality};
pub use self::mod_file::read_mod;
pub use self::mods::{ModListing, ModStatus};
use self::package::COMMON_KEYS;
pub use self::package::{DeclaredAction, Package};
use self::packed::Packed;
use self::table::Sheet;
use crate::blocks::PaletteFile;
use crate::{AssetPath, ComponentRegistry, Files, Level, Pack, Problem, pack};

const SETTINGS_FILE: &str = "moonlet.toml";
const MOD_FILE: &str = "mod.toml";
const MODS_FOLDER: &str = "mods";

/// A game with its mods.
#[derive(Clone)]
#[non_exhaustive]
pub struct Project {
    /// The folder that holds it.
    pub root: PathBuf,
    /// The game itself.
    pub game: Package,
    /// In load order. There are none until [`find_mods`](Self::find_mods).
    pub mods: Vec<Package>,
    /// What scripts may use.
    pub budgets: Budgets,
    /// How it is shown.
    pub graphics: Graphics,
    /// The manifest or model to start with, from the project's folder.
    pub level: AssetPath,
    /// Whether the debug keys and overlays work, whatever its levels say.
    pub debug: Option<bool>,
    pub(crate) pack_rules: pack::Rules,
    packed: Option<Packed>,
}

impl Project {
    /// Opens a project folder, a pack, or the project around a file, which is then the level.
    ///
    /// A file outside any project makes its own folder one.
    pub fn open(path: &Path, problems: &mut Vec<Problem>) -> Option<Self> {
        Self::try_open(path, problems).map_err(|problem| problems.push(*problem)).ok()
    }

    /// A game that is only these files. Its `level` is one that does not exist.
    pub fn bare(files: Files) -> Self {
        let (game, level) = (Package::bare(files), AssetPath::of_constant(SETTINGS_FILE));
        Self {
            root: PathBuf::new(),
            game,
            mods: Vec::new(),
            budgets: Budgets::default(),
            graphics: Graphics::default(),
            level,
            debug: None,
            pack_rules: pack::Rules::default(),
            packed: None,
        }
    }

    /// The files of the project around `file`, and its path among them.
    pub fn files_around(file: &Path) -> Result<(Files, AssetPath), Box<Problem>> {
        locate(file).map(|(root, path)| (Files::folder(&root), path))
    }

    /// The folder of the project that holds a file or folder.
    pub fn root_around(path: &Path) -> Option<PathBuf> {
        path.canonicalize()
            .ok()?
            .ancestors()
            .find(|folder| folder.join(SETTINGS_FILE).is_file())
            .map(Path::to_owned)
    }

    /// The game, and then its mods.
    pub fn packages(&self) -> impl Iterator<Item = &Package> {
        [&self.game].into_iter().chain(&self.mods)
    }

    /// What a package reads: its own files, then mods' replacements for the game's, then the game's.
    pub fn files_of(&self, package: &Package) -> Files {
        let replacements = |files: Files, other: &Package| {
            let game = self.game.files.clone();
            other.files.clone().only(move |path| is_replaceable(path) && game.contains(path)).over(files)
        };
        let shared = self.mods.iter().fold(self.game.files.clone(), replacements);
        if package.prefix.is_empty() { shared } else { package.files.clone().over(shared) }
    }

    /// Loads a level as a package sees it. If a mod's replacement spoils one of the game's, the game's own is used.
    pub fn load_level(
        &self,
        package: &Package,
        path: &AssetPath,
        registry: &ComponentRegistry,
        problems: &mut Vec<Problem>,
    ) -> Option<Level> {
        let owner = if package.files.contains(path) { package } else { &self.game };
        let mut level = Level::load(&self.files_of(owner), path, registry, problems);
        if level.is_none() && owner.prefix.is_empty() && !self.mods.is_empty() {
            level = Level::load(&self.game.files, path, registry, &mut Vec::new());
        }
        level.map(|level| level.owned_by(owner))
    }

    /// Loads the level to start with, which may be a mod's.
    pub fn first_level(&self, registry: &ComponentRegistry, problems: &mut Vec<Problem>) -> Option<Level> {
        let (package, path) = self.holder_of(&self.level);
        self.load_level(package, &path, registry, problems)
    }

    /// The package that a path from the project's folder leads into, and the path in that package.
    pub fn holder_of(&self, path: &AssetPath) -> (&Package, AssetPath) {
        let inside = |it: &'_ Package| AssetPath::new(path.as_str().strip_prefix(&*it.prefix)?).ok();
        self.mods
            .iter()
            .find_map(|package| Some((package, inside(package)?)))
            .unwrap_or((&self.game, path.clone()))
    }

    fn try_open(path: &Path, problems: &mut Vec<Problem>) -> Result<Self, Box<Problem>> {
        if Pack::is_one(path) {
            return Self::open_pack(path, problems);
        }
        let entry = if path.is_dir() { path.join(SETTINGS_FILE) } else { path.to_owned() };
        if path.is_dir() && !entry.is_file() {
            let hint = if path.join(MOD_FILE).is_file() {
                "this is a mod: name the game that has it in its mods folder, or add --mods"
            } else {
                "name a project folder, a .scene.json or a model, or start a project with `moonlet new DIR`"
            };
            let problem = Problem::error("no-project", format!("this folder has no {SETTINGS_FILE}"));
            return Err(Box::new(problem.in_file(path.display()).with_hint(hint.to_owned())));
        }
        let (root, entry) = locate(&entry)?;
        // A mod's files are its own, and neither the game nor another mod may reach them through the game's.
        let files = Files::folder(&root).only(|path| path.below(MODS_FOLDER).is_none());
        let mut project = Self { root, level: entry, ..Self::bare(files) };
        let file = AssetPath::of_constant(SETTINGS_FILE);
        if project.game.files.contains(&file) {
            project.read_settings(&project.game.files.read_text(&file)?, problems)?;
        }
        Ok(project)
    }

    fn read_settings(&mut self, text: &str, problems: &mut Vec<Problem>) -> Result<(), Box<Problem>> {
        let table = table::parse(SETTINGS_FILE, text)?;
        let sheet = &mut Sheet { file: SETTINGS_FILE, text, problems };
        let mut level = None;
        for entry in table::entries(&table) {
            match entry.key {
                "level" => level = sheet.text(entry).map(|path| (path, entry)),
                "budgets" => self.budgets.read(sheet, entry),
                "graphics" => self.graphics.read(sheet, entry),
                "pack" => self.pack_rules.read(sheet, entry),
                key if COMMON_KEYS.contains(&key) => self.game.read(sheet, entry)?,
                _ => sheet
                    .unknown(entry, COMMON_KEYS.into_iter().chain(["level", "budgets", "graphics", "pack"])),
            }
        }
        if self.level.as_str() != SETTINGS_FILE {
            return Ok(());
        }
        let Some((level, entry)) = level else {
            let hint = "add a line such as: level = \"levels/Main.scene.json\"".to_owned();
            let problem = Problem::error("missing-field", "the project names no `level`");
            return Err(Box::new(problem.in_file(SETTINGS_FILE).with_hint(hint)));
        };
        let files = &self.game.files;
        let problem = match AssetPath::new(&level) {
            Ok(path) if files.contains(&path) => {
                self.level = path;
                return Ok(());
            }
            Ok(path) => Problem::error("missing-file", format!("there is no level \"{path}\""))
                .with_hint(files.suggest(&path)),
            Err(cause) => Problem::error("bad-path", cause),
        };
        Err(Box::new(sheet.place(entry, problem)))
    }
}

/// The project's folder, and the file's path in it.
fn locate(file: &Path) -> Result<(PathBuf, AssetPath), Box<Problem>> {
    let refuse = |cause: String| Box::new(Problem::error("missing-file", cause).in_file(file.display()));
    let file = file.canonicalize().map_err(|error| refuse(format!("it cannot be opened: {error}")))?;
    let beside = file.parent().unwrap_or(&file);
    let root = Project::root_around(beside).unwrap_or_else(|| beside.to_owned());
    let relative = file.strip_prefix(&root).ok().and_then(Path::to_str);
    let relative = relative.ok_or_else(|| refuse("its name is not valid Unicode".to_owned()))?;
    Ok((root, AssetPath::new(relative).map_err(refuse)?))
}

/// Whether a mod's file stands in for the game's of the same path. What every package has does not.
fn is_replaceable(path: &AssetPath) -> bool {
    let is_asset = (path.is_game_file() && !path.is_code()) || path.ends_with(".mtl");
    (is_asset || path.as_str().contains('/'))
        && ["tests", "types", "scripts", "locale"].iter().all(|folder| path.below(folder).is_none())
        && !(PaletteFile::is_one(path) && path.as_str().contains("blocks/"))
}
