//! A layer of files in a zip.

use std::collections::BTreeMap;
use std::io::{Read, Seek};
use std::sync::Mutex;

use zip::ZipArchive;

use super::{AssetPath, Layer};

const MAX_ENTRIES: usize = 50_000;

pub(super) struct Archive<Source> {
    zip: Mutex<ZipArchive<Source>>,
    entries: BTreeMap<AssetPath, usize>,
}

impl<Source: Read + Seek> Archive<Source> {
    /// The root is wherever `marker` is: at the top, or in the one folder that was zipped.
    pub(super) fn open(source: Source, marker: &str, room: u64) -> Result<Self, String> {
        let mut zip =
            ZipArchive::new(source).map_err(|error| format!("it is not a readable zip: {error}"))?;
        if zip.len() > MAX_ENTRIES {
            return Err(format!("it holds over {MAX_ENTRIES} files"));
        }
        let (mut entries, mut unpacked) = (BTreeMap::new(), 0u64);
        for index in 0..zip.len() {
            let entry = zip.by_index_raw(index).map_err(|error| format!("it is damaged: {error}"))?;
            let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
            unpacked = unpacked.saturating_add(entry.size());
            if unpacked > room {
                return Err(format!("it unpacks to over {} MiB, which is too much for its size", room >> 20));
            }
            if entry.is_symlink() {
                return Err(format!("its entry \"{name}\" is a link"));
            }
            if !entry.is_dir() && !name.ends_with('\\') {
                entries.insert(AssetPath::new(&name).map_err(|cause| format!("its entry {cause}"))?, index);
            }
        }
        let roots = entries.keys().filter_map(|path| path.as_str().strip_suffix(marker));
        let root = roots
            .filter(|root| root.is_empty() || root.find('/') == Some(root.len() - 1))
            .min_by_key(|root| root.len());
        let root = root.unwrap_or_default().trim_end_matches('/').to_owned();
        let inside =
            |(path, index): (AssetPath, usize)| Some((AssetPath::new(path.below(&root)?).ok()?, index));
        Ok(Self { zip: Mutex::new(zip), entries: entries.into_iter().filter_map(inside).collect() })
    }
}

impl<Source: Read + Seek + Send> Layer for Archive<Source> {
    fn contains(&self, path: &AssetPath) -> bool {
        self.entries.contains_key(path)
    }

    fn read(&self, path: &AssetPath, limit: u64) -> Result<Vec<u8>, String> {
        let unreadable = |error: &dyn std::fmt::Display| format!("it cannot be read: {error}");
        let mut zip = self.zip.lock().map_err(|error| unreadable(&error))?;
        let index = *self.entries.get(path).ok_or("there is no such file")?;
        let entry = zip.by_index(index).map_err(|error| unreadable(&error))?;
        let (size, mut bytes) = (entry.size(), Vec::new());
        // The size that an entry gives for itself may be a lie.
        if size > limit {
            return Err(super::too_large(limit));
        }
        if entry.take(size + 1).read_to_end(&mut bytes).map_err(|error| unreadable(&error))? as u64 > size {
            return Err(unreadable(&"it is larger than it says"));
        }
        Ok(bytes)
    }

    fn list(&self, folder: &str) -> Vec<AssetPath> {
        let is_listed = |path: &&AssetPath| {
            path.below(folder).is_some() && !path.as_str().split('/').any(|name| name.starts_with('.'))
        };
        self.entries.keys().filter(is_listed).cloned().collect()
    }
}
