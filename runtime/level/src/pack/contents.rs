//! Chooses what goes into a pack: the files that ship, with each OBJ and FBX as its glb.

use std::collections::{BTreeMap, BTreeSet};

use super::{Pack, Rules};
use crate::files::MAX_LISTED_ENTRIES;
use crate::{AssetPath, Conversion, DisabledMods, Files, ModListing, Package, Problem, Project};

/// The files that can name an image. A glb does so in its first chunk.
const NAMERS: [&str; 9] =
    [".babylon", ".glb", ".gltf", ".json", ".lua", ".luau", ".material", ".rhai", ".toml"];

pub(super) struct Contents {
    /// By their paths from the project's folder.
    pub(super) items: BTreeMap<AssetPath, Item>,
    pub(super) left_out: Vec<AssetPath>,
}

pub(super) enum Item {
    File(Files, AssetPath),
    Made(Vec<u8>),
}

impl Item {
    pub(super) fn read(&self) -> Result<Vec<u8>, Box<Problem>> {
        match self {
            Self::File(files, path) => files.read(path),
            Self::Made(bytes) => Ok(bytes.clone()),
        }
    }
}

impl Contents {
    pub(super) fn choose(project: &Project, mods: &[ModListing]) -> Result<Self, Box<Problem>> {
        refuse_too_many(project)?;
        let mut contents = Self { items: BTreeMap::new(), left_out: Vec::new() };
        let mut ingredients = BTreeSet::new();
        for package in [&project.game].into_iter().chain(mods.iter().flat_map(|it| &it.package)) {
            contents.add(project, package, &mut ingredients)?;
        }
        contents.drop_unnamed(ingredients, &project.pack_rules)?;
        let disabled = DisabledMods::read(project)?;
        if !disabled.0.is_empty() {
            contents.items.insert(DisabledMods::path(), Item::Made(disabled.to_text().into_bytes()));
        }
        contents.left_out.sort();
        Ok(contents)
    }

    /// Notes in `ingredients` what its conversions took in.
    fn add(
        &mut self,
        project: &Project,
        package: &Package,
        ingredients: &mut BTreeSet<String>,
    ) -> Result<(), Box<Problem>> {
        // Without other mods' replacements, which the player may switch off.
        let reachable = package.files.clone().over(project.game.files.clone());
        for path in package.files.list_by_layer("").concat() {
            let name = AssetPath::new(&format!("{}{path}", package.prefix))
                .map_err(|cause| Problem::error("bad-path", cause))?;
            // An earlier pack may have a name such as `game.bin`.
            let is_pack = || package.files.place_on_disk(&path).is_some_and(|file| Pack::is_one(&file));
            if !project.pack_rules.ships(&name) || is_pack() {
                self.left_out.push(name);
            } else if Conversion::is_needed(&path) {
                let hint = "if the game does not use it, list it under [pack] exclude in moonlet.toml";
                let conversion = Conversion::of(&reachable, &path)
                    .map_err(|problem| problem.with_hint(hint.to_owned()))?;
                ingredients.extend(conversion.ingredients.iter().map(|it| reachable.name_of(it)));
                self.items.insert(name, Item::Made(conversion.glb));
            } else {
                self.items.insert(name, Item::File(package.files.clone(), path));
            }
        }
        Ok(())
    }

    /// A converted model holds its images, so they go unless something else names them too.
    fn drop_unnamed(&mut self, ingredients: BTreeSet<String>, rules: &Rules) -> Result<(), Box<Problem>> {
        let ingredients = ingredients.iter().filter_map(|name| AssetPath::new(name).ok());
        let mut unnamed =
            Vec::from_iter(ingredients.filter(|it| self.items.contains_key(it) && !rules.includes(it)));
        for (path, item) in &self.items {
            if !unnamed.is_empty() && NAMERS.iter().any(|suffix| path.ends_with(suffix)) {
                let bytes = item.read()?;
                unnamed.retain(|image| memchr::memmem::find(&bytes, plain_end(image).as_bytes()).is_none());
            }
        }
        self.items.retain(|path, _| !unnamed.contains(path));
        self.left_out.append(&mut unnamed);
        Ok(())
    }
}

/// The end of a file's name that no format would escape.
fn plain_end(path: &AssetPath) -> &str {
    let is_plain = |character: char| character.is_ascii_alphanumeric() || "._-".contains(character);
    path.file_name().rsplit(|character| !is_plain(character)).next().unwrap_or_default()
}

/// A listing would stop short, and the pack would lack files with no word of it.
fn refuse_too_many(project: &Project) -> Result<(), Box<Problem>> {
    let entries = walkdir::WalkDir::new(&project.root).min_depth(1).into_iter();
    let mut shown = entries.filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    if project.is_packed() || shown.nth(MAX_LISTED_ENTRIES - 1).is_none() {
        return Ok(());
    }
    let message = format!("the project has over {MAX_LISTED_ENTRIES} files and folders");
    Err(Box::new(Problem::error("limit", message).in_file(project.root.display())))
}
