//! A layer of files on disk.

use std::fs;
use std::path::{Path, PathBuf};

use super::path::composed;
use super::{AssetPath, Layer};

/// A listing stops here, so that a level kept in a home folder does not search all of it.
pub(crate) const MAX_LISTED_ENTRIES: usize = 50_000;

pub(super) struct Folder {
    root: PathBuf,
}

impl Folder {
    pub(super) fn new(root: &Path) -> Self {
        Self { root: resolved(root) }
    }

    /// Looks each name up in its folder's listing, so that case matters on every system.
    fn locate(&self, path: &str) -> Option<PathBuf> {
        path.split('/').filter(|name| !name.is_empty()).try_fold(self.root.clone(), |folder, name| {
            let mut entries = fs::read_dir(folder).ok()?.flatten();
            let is_it = |own: &str| own == name || (!own.is_ascii() && composed(own) == name);
            entries.find(|entry| entry.file_name().to_str().is_some_and(is_it)).map(|entry| entry.path())
        })
    }
}

/// A path with its links followed, as far as it exists.
pub(super) fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let follow = |start: &Path| {
        Some(start.canonicalize().ok()?.iter().chain(path.strip_prefix(start).ok()?).collect())
    };
    path.ancestors().find_map(follow).unwrap_or_else(|| path.clone())
}

impl Layer for Folder {
    fn contains(&self, path: &AssetPath) -> bool {
        self.locate(path.as_str()).is_some_and(|file| file.is_file())
    }

    fn read(&self, path: &AssetPath, limit: u64) -> Result<Vec<u8>, String> {
        let unreadable = |error| format!("it cannot be read: {error}");
        let file =
            self.locate(path.as_str()).ok_or("there is no such file")?.canonicalize().map_err(unreadable)?;
        if !file.starts_with(&self.root) {
            return Err("it is a link that leads out of its project or mod".to_owned());
        }
        if file.metadata().map_err(unreadable)?.len() > limit {
            return Err(super::too_large(limit));
        }
        fs::read(file).map_err(unreadable)
    }

    fn root(&self) -> Option<&Path> {
        Some(&self.root)
    }

    fn list(&self, folder: &str) -> Vec<AssetPath> {
        let Some(start) = self.locate(folder) else { return Vec::new() };
        walkdir::WalkDir::new(start)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(|entry| {
                entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
            })
            .take(MAX_LISTED_ENTRIES)
            .flatten()
            .filter(|entry| entry.path().is_file())
            .filter_map(|entry| AssetPath::new(entry.path().strip_prefix(&self.root).ok()?.to_str()?).ok())
            .collect()
    }
}
