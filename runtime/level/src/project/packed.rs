//! A project that is in a pack, and the folders on disk that add to it.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use super::{MOD_FILE, MODS_FOLDER, Project, SETTINGS_FILE};
use crate::{AssetPath, Files, Problem, pack};

/// In the user's folder, for the block maps that the game saves.
const EDITS_FOLDER: &str = "edits";

#[derive(Clone)]
pub(super) struct Packed {
    /// Its mods' too.
    pub(super) files: Files,
    /// The folders whose `mods` are loaded: the pack's, and then the user's.
    pub(super) homes: Vec<PathBuf>,
}

impl Project {
    /// The game in a pack's bytes, with no mods but those inside.
    pub fn from_pack(bytes: Vec<u8>, problems: &mut Vec<Problem>) -> Option<Self> {
        pack::read(Cursor::new(bytes), u64::MAX)
            .and_then(|files| Self::of_packed(Packed { files, homes: Vec::new() }, problems))
            .map_err(|problem| problems.push(*problem))
            .ok()
    }

    /// Whether it came from a pack. Its `root` is then the folder that the pack is in.
    pub fn is_packed(&self) -> bool {
        self.packed.is_some()
    }

    /// Gives a packed game a folder for what it cannot keep in itself: more mods, the choice among
    /// them, and the block maps that it saves. It does nothing for any other.
    pub fn add_user_folder(&mut self, folder: &Path) {
        let Some(packed) = &mut self.packed else { return };
        packed.homes.push(folder.to_owned());
        let maps = Files::folder(&folder.join(EDITS_FOLDER)).only(|path| {
            path.ends_with(".json") && !path.ends_with(".scene.json") && path.below(MODS_FOLDER).is_none()
        });
        self.game.files = maps.over(self.game.files.clone());
    }

    pub(super) fn open_pack(path: &Path, problems: &mut Vec<Problem>) -> Result<Self, Box<Problem>> {
        let folder = path.canonicalize().ok().and_then(|file| Some(file.parent()?.to_owned()));
        Self::of_packed(Packed { files: pack::open(path)?, homes: Vec::from_iter(folder) }, problems)
    }

    fn of_packed(packed: Packed, problems: &mut Vec<Problem>) -> Result<Self, Box<Problem>> {
        let files = packed.files.clone().only(|path| path.below(MODS_FOLDER).is_none());
        let settings = files.read_text(&AssetPath::of_constant(SETTINGS_FILE))?;
        let root = packed.homes.first().cloned().unwrap_or_default();
        let mut project = Self { root, packed: Some(packed), ..Self::bare(files) };
        project.read_settings(&settings, problems).map(|()| project)
    }
}

impl Packed {
    /// The folder and the files of each mod that is inside.
    pub(super) fn mods(&self) -> impl Iterator<Item = (String, Files)> {
        self.files.list_by_layer(MODS_FOLDER).concat().into_iter().filter_map(|path| {
            let (name, rest) = path.below(MODS_FOLDER)?.split_once('/')?;
            let folder = format!("{MODS_FOLDER}/{name}");
            (rest == MOD_FILE).then(|| (folder.clone(), self.files.below(&folder)))
        })
    }
}
