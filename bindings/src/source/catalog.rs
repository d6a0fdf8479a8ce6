//! Which script files there are, and which of them a name means to each package.

use std::rc::Rc;

use moonlet_level::{AssetPath, Files, Package, Problem, Project, Text, did_you_mean};
use moonlet_sim::{Fault, PackageId};

use super::Language;

const FOLDER: &str = "scripts";
const MAINS: [&str; 3] = ["main.lua", "main.luau", "main.rhai"];
/// How a mod names one of the game's scripts past any replacement, its own included.
const GAME_PREFIX: &str = "@game/";
const STANDARD_PREFIX: &str = "built-in/";

macro_rules! embedded {
    ($($name:literal,)*) => {
        &[$((concat!("scripts/", $name, ".lua"), include_bytes!(concat!("../../../scripts/", $name, ".lua"))),)*]
    };
}

/// The standard behaviors. A project's own script of the same name wins.
const STANDARD: &[(&str, &[u8])] = embedded![
    "BlockEditor",
    "BlockLighting",
    "BlockSpawn",
    "Chaser",
    "Door",
    "FirstPersonPlayer",
    "Options",
    "PathMover",
    "Pickup",
    "RespawnZone",
    "Rotator",
    "Spawner",
    "ThirdPersonPlayer",
    "standard/climbing",
    "standard/controls",
    "standard/editor_aiming",
    "standard/editor_history",
    "standard/editor_keys",
    "standard/editor_palette",
    "standard/editor_screen",
    "standard/equip",
    "standard/motion",
    "standard/options",
    "standard/options_bindings",
    "standard/options_pages",
    "standard/options_rows",
];

/// A script file, which may not have been read yet.
pub(crate) struct ScriptFile {
    pub(crate) package: PackageId,
    pub(crate) path: AssetPath,
    /// What reports call it. No two files share this.
    pub(crate) file: Text,
    pub(crate) is_replacement: bool,
    pub(crate) files: Files,
}

impl ScriptFile {
    pub(crate) fn new(package: PackageId, files: &Files, path: AssetPath) -> Self {
        Self { package, file: files.name_of(&path).into(), path, is_replacement: false, files: files.clone() }
    }

    /// Its path under `scripts/`, without the extension.
    pub(crate) fn name(&self) -> &str {
        self.path.below(FOLDER).and_then(Language::of).map_or("", |(_, name)| name)
    }

    fn stem(&self) -> &str {
        self.name().rsplit('/').next().unwrap_or_default()
    }

    /// A behavior may be in either language.
    fn is_in(&self, language: Option<Language>) -> bool {
        language.is_none() || Language::of(self.path.as_str()).map(|it| it.0) == language
    }
}

type Scripts = Vec<Rc<ScriptFile>>;

struct Shelf {
    id: PackageId,
    package: Package,
    /// Those under `scripts/`.
    scripts: Scripts,
}

/// What a script asks for.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Request {
    pub(super) package: PackageId,
    pub(super) name: Text,
    /// That of a module. A behavior has none.
    pub(super) language: Option<Language>,
}

#[derive(Default)]
pub(super) struct Catalog {
    /// The game, and then its mods in load order.
    shelves: Vec<Shelf>,
    pub(super) standard: Scripts,
    mods: Vec<Package>,
}

/// The standard behaviors and modules, as files.
pub fn standard_scripts() -> Files {
    let files = STANDARD.iter().filter_map(|&(path, bytes)| Some((AssetPath::new(path).ok()?, bytes.into())));
    Files::embedded(files).prefixed(STANDARD_PREFIX)
}

impl Catalog {
    pub(super) fn new(project: &Project, ids: &[PackageId]) -> Self {
        let standard = list(PackageId::GAME, &standard_scripts(), |_| false);
        let mut shelves: Vec<Shelf> = Vec::new();
        for (package, &id) in project.packages().zip(ids) {
            let is_games = |name: &str| {
                shelves
                    .first()
                    .is_some_and(|game| game.scripts.iter().chain(&standard).any(|it| it.name() == name))
            };
            let scripts = list(id, &package.files, is_games);
            shelves.push(Shelf { id, package: package.clone(), scripts });
        }
        Self { shelves, standard, mods: project.mods.clone() }
    }

    fn shelf(&self, id: PackageId) -> Option<&Shelf> {
        self.shelves.iter().find(|shelf| shelf.id == id)
    }

    pub(super) fn packages(&self) -> impl Iterator<Item = PackageId> {
        self.shelves.iter().map(|shelf| shelf.id)
    }

    pub(super) fn has(&self, id: PackageId) -> bool {
        self.shelf(id).is_some()
    }

    /// The file at `path` in a package, if it is there.
    pub(super) fn at(&self, id: PackageId, path: &AssetPath) -> Option<Rc<ScriptFile>> {
        let shelf = self.shelf(id)?;
        let listed = shelf.scripts.iter().find(|script| script.path == *path).cloned();
        let files = &shelf.package.files;
        listed.or_else(|| files.contains(path).then(|| Rc::new(ScriptFile::new(id, files, path.clone()))))
    }

    pub(super) fn mains(&self, id: PackageId) -> Scripts {
        MAINS.into_iter().flat_map(AssetPath::new).filter_map(|path| self.at(id, &path)).collect()
    }

    pub(super) fn scripts(&self, id: PackageId) -> Scripts {
        self.shelf(id).map(|shelf| shelf.scripts.clone()).unwrap_or_default()
    }

    /// Without the modules that they use, which are in a folder.
    pub(super) fn standard_behaviors(&self) -> Scripts {
        self.standard.iter().filter(|script| script.name() == script.stem()).cloned().collect()
    }

    pub(super) fn tests(&self, id: PackageId) -> Scripts {
        let paths = self
            .shelf(id)
            .map(|shelf| shelf.package.files.list_by_layer("tests").concat())
            .unwrap_or_default();
        let is_test =
            |path: &&AssetPath| Language::of(path.as_str()).is_some_and(|(_, name)| name.ends_with(".test"));
        paths.iter().filter(is_test).filter_map(|path| self.at(id, path)).collect()
    }

    /// The module under `tests/` that a file there means by `path`, which has no extension.
    pub(super) fn test_helper(
        &self,
        asker: &ScriptFile,
        path: &AssetPath,
        language: Language,
    ) -> Option<Rc<ScriptFile>> {
        asker.path.below("tests").and(path.below("tests"))?;
        let paths = self.shelf(asker.package)?.package.files.list_by_layer("tests").concat();
        let found = paths.iter().find(|it| Language::of(it.as_str()) == Some((language, path.as_str())))?;
        self.at(asker.package, found)
    }

    /// The mods' stand-ins for one of the game's scripts, in load order.
    fn replacements<'a>(
        &'a self,
        original: &'a ScriptFile,
    ) -> impl DoubleEndedIterator<Item = (&'a Shelf, &'a Rc<ScriptFile>)> {
        let scripts =
            self.shelves.iter().flat_map(|shelf| shelf.scripts.iter().map(move |script| (shelf, script)));
        scripts.filter(|(_, script)| script.is_replacement && script.name() == original.name())
    }

    /// A warning for each of the game's scripts that several mods replace.
    pub(super) fn rivalries(&self) -> Vec<Problem> {
        let own = self.scripts(PackageId::GAME);
        let originals = own
            .iter()
            .chain(self.standard.iter().filter(|it| own.iter().all(|other| other.name() != it.name())));
        let rivalry = |original: &Rc<ScriptFile>| {
            let rivals = Vec::from_iter(self.replacements(original).map(|(shelf, _)| &shelf.package));
            Package::rivalry(&rivals, &self.replacements(original).next_back()?.1.path)
        };
        originals.filter_map(rivalry).collect()
    }

    /// The file that is meant, and after it those that it stands in for.
    pub(super) fn resolve(&self, Request { package, name, language }: &Request) -> Result<Scripts, Fault> {
        let unknown = || Box::new(Problem::error("missing-mod", "this mod is no longer running"));
        let (game, shelf) = self.shelves.first().zip(self.shelf(*package)).ok_or_else(unknown)?;
        if let Some(name) = name.strip_prefix(GAME_PREFIX) {
            return Ok(vec![search(&[game], &self.standard, name, *language)?]);
        }
        if let Some((other, name)) = shelf.package.reach(name, &self.mods)? {
            let other =
                self.shelves.iter().find(|it| it.package.prefix == other.prefix).ok_or_else(unknown)?;
            return Ok(vec![other.offer(name, language.is_some() && other.id != *package)?]);
        }
        let layers = [shelf, game];
        let found = search(&layers[usize::from(!package.is_mod())..], &self.standard, name, *language)?;
        let rivals = self.replacements(&found).rev().map(|(_, script)| script.clone());
        let rivals = rivals.filter(|script| !found.package.is_mod() && script.is_in(*language));
        Ok(rivals.chain([found.clone()]).collect())
    }
}

impl Shelf {
    /// An exported module may be in either language, since it runs where it is.
    fn offer(&self, name: &str, must_be_exported: bool) -> Result<Rc<ScriptFile>, Fault> {
        let found = search(&[self], &[], name, None)?;
        if !must_be_exported
            || self.package.exports.iter().any(|it| [found.name(), found.stem()].contains(&&**it))
        {
            return Ok(found);
        }
        let problem = Problem::error(
            "missing-script",
            format!("the mod \"{}\" does not export \"{name}\"", self.package.name),
        );
        Err(Box::new(
            problem
                .with_hint(format!("it would be listed under `exports` in {}", self.package.settings_file())),
        ))
    }
}

fn list(id: PackageId, files: &Files, is_games: impl Fn(&str) -> bool) -> Scripts {
    // What ends in `.d` is for editors.
    let is_script =
        |path: &AssetPath| Language::of(path.as_str()).is_some_and(|(_, name)| !name.ends_with(".d"));
    let scripts = files
        .list_by_layer(FOLDER)
        .concat()
        .into_iter()
        .filter(is_script)
        .map(|path| ScriptFile::new(id, files, path));
    scripts.map(|script| Rc::new(ScriptFile { is_replacement: is_games(script.name()), ..script })).collect()
}

fn search(
    shelves: &[&Shelf],
    standard: &[Rc<ScriptFile>],
    name: &str,
    language: Option<Language>,
) -> Result<Rc<ScriptFile>, Fault> {
    let composed = AssetPath::new(name);
    let name = composed.as_ref().map_or(name, AssetPath::as_str);
    let noun = if language.is_some() { "module" } else { "script" };
    let layers = || shelves.iter().map(|shelf| shelf.scripts.as_slice()).chain([standard]);
    for layer in layers() {
        let usable = || layer.iter().filter(|script| script.is_in(language));
        let mut found =
            Vec::from_iter(usable().filter(|it| it.name() == name || it.path.below(FOLDER) == Some(name)));
        if found.is_empty() {
            found = usable().filter(|script| script.stem() == name).collect();
        }
        match found.as_slice() {
            [] => {}
            [only] => return Ok((*only).clone()),
            several => {
                let names: Vec<&str> =
                    several.iter().filter_map(|script| script.path.below(FOLDER)).collect();
                let problem =
                    Problem::error("ambiguous-script", format!("more than one {noun} is called \"{name}\""));
                return Err(Box::new(problem.with_hint(format!("name it in full: {}", names.join(" or ")))));
            }
        }
    }
    let all = || layers().flatten();
    let other_language =
        all().find(|it| it.name() == name).map(|it| format!("{} is in the other language", it.file));
    let wanted = name.strip_prefix("scripts/").unwrap_or(name);
    let prefixed = all().any(|script| script.name() == wanted).then(|| format!("did you mean \"{wanted}\"?"));
    let misspelt =
        did_you_mean(name, all().filter(|it| it.is_in(language)).flat_map(|it| [it.name(), it.stem()]));
    let fallback = || {
        let mut files = shelves.iter().flat_map(|shelf| shelf.package.files.list_by_layer(FOLDER).concat());
        let namesake = files.find(|file| file.file_name().split('.').next() == name.rsplit('/').next());
        namesake.map_or(format!("it would be a .lua or .rhai file under {FOLDER}/"), |file| {
            format!("{file} must end in .lua, .luau or .rhai")
        })
    };
    let problem = Problem::error("missing-script", format!("there is no {noun} \"{name}\""));
    Err(Box::new(problem.with_hint(other_language.or(prefixed).or(misspelt).unwrap_or_else(fallback))))
}
