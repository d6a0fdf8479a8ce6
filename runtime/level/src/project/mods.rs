//! Finds a project's mods on disk.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use super::mod_file::Candidate;
use super::{DisabledMods, MOD_FILE, MODS_FOLDER, Package, Project, is_replaceable, load_order};
use crate::{AssetPath, Files, Problem, Text};

const MAX_MODS: usize = 500;

/// A folder or zip among the mods.
#[non_exhaustive]
pub struct ModListing {
    /// What reports put before its paths.
    pub prefix: Text,
    /// Where it is on disk. It is empty for one inside a pack.
    pub path: PathBuf,
    /// What its `mod.toml` says, unless that has an error.
    pub package: Option<Package>,
    /// Whether it is played.
    pub status: ModStatus,
}

/// Whether a mod is played.
#[derive(Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum ModStatus {
    /// It is.
    Loaded,
    /// It is switched off.
    Disabled,
    /// It cannot be, and a problem says why.
    Refused,
}

/// What may be a mod, and all that is wrong with it.
struct Found {
    path: PathBuf,
    prefix: String,
    candidate: Option<Candidate>,
    problems: Vec<Problem>,
}

impl Found {
    fn read(files: Result<Files, Box<Problem>>, path: PathBuf, prefix: String) -> Self {
        let mut problems = Vec::new();
        let files = files.map_err(|problem| problems.push(*problem)).ok();
        let candidate = files.and_then(|files| Candidate::read(files, &prefix, &mut problems));
        Self { path, prefix, candidate, problems }
    }

    /// A file with an error may still have given it.
    fn name(&self) -> Option<Text> {
        let own = self.candidate.as_ref().map(|it| it.package.name.clone());
        own.or_else(|| Some(self.problems.first()?.package.as_deref()?.into()))
    }
}

impl Project {
    /// The folders that mods are looked for in.
    pub fn mod_folders(&self, more: &[PathBuf]) -> Vec<PathBuf> {
        self.homes().iter().map(|home| home.join(MODS_FOLDER)).chain(more.iter().cloned()).collect()
    }

    /// The folders that may have a mods folder.
    pub(super) fn homes(&self) -> &[PathBuf] {
        self.packed.as_ref().map_or(std::slice::from_ref(&self.root), |packed| &packed.homes)
    }

    /// Fills `mods` from the project's mods folder and these others, and lists all that was found.
    pub fn find_mods(&mut self, more: &[PathBuf], problems: &mut Vec<Problem>) -> Vec<ModListing> {
        let disabled = DisabledMods::read(self)
            .map_err(|problem| problems.push(*problem))
            .map_or(BTreeSet::new(), |it| it.0);
        let (mut listings, mut candidates, mut switched_off) = (Vec::new(), Vec::new(), Vec::new());
        for found in self.read_mods(more, problems) {
            let name = found.name();
            let Found { path, prefix, candidate, problems: mut own } = found;
            let package = candidate.as_ref().map(|it| it.package.clone());
            let is_disabled = name.as_ref().is_some_and(|name| disabled.contains(name));
            if is_disabled {
                switched_off.extend(name);
            } else {
                problems.append(&mut own);
                candidates.extend(candidate);
            }
            let status = if is_disabled { ModStatus::Disabled } else { ModStatus::Refused };
            listings.push(ModListing { prefix: prefix.into(), path, package, status });
        }
        self.mods = load_order::resolve(&self.game, candidates, &switched_off, problems);
        let rank = |listing: &ModListing| self.mods.iter().position(|it| it.prefix == listing.prefix);
        listings.iter_mut().filter(|it| rank(it).is_some()).for_each(|it| it.status = ModStatus::Loaded);
        listings.sort_by_key(|listing| rank(listing).unwrap_or(usize::MAX));
        listings
    }

    /// One on disk stands in for one of the same folder or name inside a pack, so that it can be updated.
    fn read_mods(&self, more: &[PathBuf], problems: &mut Vec<Problem>) -> Vec<Found> {
        let paths = self.mod_paths(more, problems).into_iter();
        let mut found =
            Vec::from_iter(paths.map(|(path, prefix)| Found::read(open(&path, &prefix), path, prefix)));
        let inside = self.packed.iter().flat_map(|packed| packed.mods()).take(MAX_MODS);
        let inside = inside.map(|(folder, files)| Found::read(Ok(files), PathBuf::new(), folder + "/"));
        let is_kept = |own: &Found| {
            !found
                .iter()
                .any(|it| it.prefix == own.prefix || (it.name().is_some() && it.name() == own.name()))
        };
        found.extend(Vec::from_iter(inside.filter(is_kept)));
        found
    }

    /// Each folder and zip that may be a mod, with its prefix.
    fn mod_paths(&self, more: &[PathBuf], problems: &mut Vec<Problem>) -> Vec<(PathBuf, String)> {
        let (mut paths, mut seen) = (Vec::new(), BTreeSet::new());
        for (index, folder) in self.mod_folders(more).into_iter().enumerate() {
            let shown = if index == 0 {
                MODS_FOLDER.to_owned()
            } else {
                folder.to_string_lossy().trim_end_matches(['/', '\\']).to_owned()
            };
            let entries = match fs::read_dir(&folder) {
                Ok(_) if !seen.insert(folder.canonicalize().ok()) => continue,
                Ok(entries) => entries,
                Err(_) if index < self.homes().len() => continue,
                Err(error) => {
                    problems.push(
                        Problem::error("missing-file", format!("this mods folder cannot be opened: {error}"))
                            .in_file(shown),
                    );
                    continue;
                }
            };
            let mut names = Vec::from_iter(entries.flatten().map(|entry| entry.file_name()));
            names.sort();
            for name in names {
                let (path, name) = (folder.join(&name), name.to_string_lossy());
                if !name.starts_with('.') && (path.is_dir() || name.to_ascii_lowercase().ends_with(".zip")) {
                    paths.push((path, format!("{shown}/{name}/")));
                } else if [".7z", ".lua", ".rar", ".rhai", ".tar.gz"].iter().any(|end| name.ends_with(end)) {
                    let problem = Problem::warning(
                        "bad-mod",
                        "this is not loaded: a mod is a folder or a zip, with a mod.toml",
                    );
                    problems.push(problem.in_file(format!("{shown}/{name}")));
                }
            }
        }
        if paths.len() > MAX_MODS {
            problems.push(Problem::error(
                "limit",
                format!("there are over {MAX_MODS} mods, and the rest are not loaded"),
            ));
            paths.truncate(MAX_MODS);
        }
        paths
    }

    /// Warns of each of the game's assets that several mods replace.
    pub fn check_replacements(&self, problems: &mut Vec<Problem>) {
        let mut replacers: BTreeMap<AssetPath, Vec<&Package>> = BTreeMap::new();
        for package in &self.mods {
            let paths = package.files.list_by_layer("").concat().into_iter();
            for path in paths.filter(|path| is_replaceable(path) && self.game.files.contains(path)) {
                replacers.entry(path).or_default().push(package);
            }
        }
        problems.extend(replacers.iter().filter_map(|(path, packages)| Package::rivalry(packages, path)));
    }
}

impl Package {
    /// Reads the folder or zip of a mod by itself, whatever it depends on. Reports put `prefix` before its paths.
    pub fn open_mod(path: &Path, prefix: &str, problems: &mut Vec<Problem>) -> Option<Self> {
        super::read_mod(open(path, prefix).map_err(|problem| problems.push(*problem)).ok()?, prefix, problems)
    }

    /// The warning that these mods, in load order, all replace one of the game's files.
    pub fn rivalry(packages: &[&Self], path: &AssetPath) -> Option<Problem> {
        let [.., _, last] = packages else { return None };
        let names =
            Vec::from_iter(packages.iter().map(|package| format!("\"{}\"", package.name))).join(" and ");
        let message =
            format!("the mods {names} replace the same file, {path}; only \"{}\" has any effect", last.name);
        Some(Problem::warning("replaced-twice", message).in_file(format!("{}{path}", last.prefix)))
    }
}

fn open(path: &Path, prefix: &str) -> Result<Files, Box<Problem>> {
    let place = prefix.trim_end_matches('/');
    let files = if path.is_dir() {
        Files::folder(path)
    } else {
        let file =
            Some(path).filter(|path| path.is_file()).ok_or_else(|| "it is not a plain file".to_owned());
        let file = file
            .and_then(|path| fs::File::open(path).map_err(|error| format!("it cannot be opened: {error}")));
        file.and_then(|file| Files::archive(BufReader::new(file), MOD_FILE)).map_err(|cause| {
            Problem::error("bad-mod", format!("this mod is not loaded: {cause}")).in_file(place)
        })?
    };
    if files.contains(&AssetPath::of_constant(MOD_FILE)) {
        return Ok(files);
    }
    let nested = files
        .list_by_layer("")
        .concat()
        .into_iter()
        .find(|path| path.file_name().eq_ignore_ascii_case(MOD_FILE));
    let hint = nested.map(|path| format!("it has {path}, which must be {MOD_FILE} at its top"));
    Err(Box::new(
        Problem::warning("bad-mod", format!("this has no {MOD_FILE}, so it is not a mod"))
            .in_file(place)
            .with_hint(hint),
    ))
}
