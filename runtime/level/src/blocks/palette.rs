//! Which files are palettes, and the blocks that they hold between them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::tree::{Part, Tree};
use super::{BlockKind, BlockName, babylon};
use crate::model::Model;
use crate::{AssetPath, Files, Problem, Project, Text};

const FOLDER: &str = "blocks";

/// A palette, in the package that has it.
#[derive(Clone)]
#[non_exhaustive]
pub struct PaletteFile {
    /// What reports call it.
    pub name: String,
    files: Files,
    path: AssetPath,
}

impl PaletteFile {
    /// The file at `path`.
    pub fn new(files: Files, path: AssetPath) -> Self {
        Self { name: files.name_of(&path), files, path }
    }

    /// Whether a file is a `.babylon`, or a model in a `blocks/`.
    pub fn is_one(path: &AssetPath) -> bool {
        let is_model = Model::is_one(path);
        path.ends_with(".babylon") || (is_model && path.as_str().split('/').any(|name| name == FOLDER))
    }
}

impl Project {
    /// The palettes of a map, the weakest first: those in the game's `blocks/` and in that beside the map,
    /// the `listed` ones, and then each mod's.
    pub fn palette_files(&self, map: Option<&AssetPath>, listed: Vec<PaletteFile>) -> Vec<PaletteFile> {
        let beside = map.and_then(|map| map.sibling(FOLDER).ok()).filter(|it| it.as_str() != FOLDER);
        let of = |files: &Files| {
            let folders = [FOLDER].into_iter().chain(beside.as_ref().map(AssetPath::as_str));
            let paths =
                folders.flat_map(|folder| files.list_by_layer(folder).concat()).filter(PaletteFile::is_one);
            Vec::from_iter(paths.map(|path| PaletteFile::new(files.clone(), path)))
        };
        let own = of(&self.game.files).into_iter().chain(listed);
        own.chain(self.mods.iter().flat_map(|package| of(&package.files))).collect()
    }
}

/// The blocks that have models, by name.
#[derive(Clone, Default)]
pub struct Palette {
    kinds: BTreeMap<Text, Arc<BlockKind>>,
    /// The last names of the files that reading it looked for.
    sought: BTreeSet<String>,
}

impl Palette {
    /// Reads one file. Nothing comes of one that is broken as a whole.
    pub fn read(file: &PaletteFile, problems: &mut Vec<Problem>) -> Option<Self> {
        let mut found = Vec::new();
        let (parts, sought) = file.files.noting_names(|files| read_parts(files, &file.path, &mut found));
        let kinds = parts.map(|parts| Tree::new(&parts, &mut found).kinds());
        problems.extend(found.into_iter().map(|problem| problem.in_file(&file.name)));
        kinds.map(|kinds| Self { kinds, sought })
    }

    /// Adds the blocks of another, in place of those with the same names.
    pub fn merge(&mut self, stronger: &Self) {
        self.kinds.extend(stronger.kinds.iter().map(|(name, kind)| (name.clone(), kind.clone())));
    }

    /// Whether reading it looked for a file whose last name passes a test.
    pub fn reads(&self, test: &dyn Fn(&str) -> bool) -> bool {
        self.sought.iter().any(|name| test(name))
    }

    /// Its blocks, by name.
    pub fn kinds(&self) -> impl Iterator<Item = &Arc<BlockKind>> {
        self.kinds.values()
    }

    /// Whether it has a model of this name.
    pub fn contains(&self, name: &str) -> bool {
        self.kinds.contains_key(name)
    }

    /// The block of this name, or else a stand-in.
    pub fn kind(&self, name: &str) -> Arc<BlockKind> {
        self.kinds
            .get(name)
            .cloned()
            .unwrap_or_else(|| Arc::new(BlockKind::stand_in(BlockName::new(name.into()))))
    }
}

fn read_parts(files: &Files, path: &AssetPath, problems: &mut Vec<Problem>) -> Option<Vec<Part>> {
    if path.ends_with(".babylon") {
        return babylon::read(files, path, problems);
    }
    let nodes = Model::load(files, path, problems)?.nodes.into_iter();
    Some(
        nodes
            .map(|it| Part {
                name: it.name,
                parent: it.parent,
                pose: it.pose,
                mesh: it.shape.map(|it| it.mesh),
            })
            .collect(),
    )
}
