//! The layered file system that every read goes through.

mod folder;
mod path;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

pub use path::AssetPath;

use crate::{Problem, did_you_mean, text};

const MAX_TEXT_BYTES: u64 = 256 << 20;
const MAX_BINARY_BYTES: u64 = 1 << 30;

/// One place that files come from.
trait Layer: Send + Sync {
    /// Whether the file is here, spelt exactly so.
    fn contains(&self, path: &AssetPath) -> bool;
    /// The bytes of a file that is here, or why they cannot be had.
    fn read(&self, path: &AssetPath, limit: u64) -> Result<Vec<u8>, String>;
    /// Every file below `folder`, sorted.
    fn list(&self, folder: &str) -> Vec<AssetPath>;
}

/// A package's files. The first layer that has a path wins.
#[derive(Clone)]
pub struct Files {
    layers: Vec<Arc<dyn Layer>>,
}

impl Files {
    /// The files in a folder on disk.
    pub fn folder(root: &Path) -> Self {
        Self { layers: vec![Arc::new(folder::Folder::new(root))] }
    }

    /// Files held in memory, such as those built into the executable.
    pub fn embedded(files: impl IntoIterator<Item = (AssetPath, Cow<'static, [u8]>)>) -> Self {
        Self { layers: vec![Arc::new(Embedded(files.into_iter().collect()))] }
    }

    /// These files, and then those of `fallback`.
    pub fn over(mut self, fallback: Self) -> Self {
        self.layers.extend(fallback.layers);
        self
    }

    /// The files below `folder` (all of them for `""`), one list a layer, topmost first.
    pub fn list_by_layer(&self, folder: &str) -> Vec<Vec<AssetPath>> {
        self.layers.iter().map(|layer| layer.list(folder)).collect()
    }

    /// Whether there is such a file. Case matters on every system.
    pub fn contains(&self, path: &AssetPath) -> bool {
        self.layers.iter().any(|layer| layer.contains(path))
    }

    /// A file's bytes.
    pub fn read(&self, path: &AssetPath) -> Result<Vec<u8>, Box<Problem>> {
        self.read_up_to(path, MAX_BINARY_BYTES)
    }

    /// A file's text, whichever encoding and line ends it was saved with.
    pub fn read_text(&self, path: &AssetPath) -> Result<String, Box<Problem>> {
        text::decode(&self.read_up_to(path, MAX_TEXT_BYTES)?)
            .map_err(|problem| Box::new(problem.in_file(path)))
    }

    /// A hint that names the file most like `path`, which does not exist.
    pub fn suggest(&self, path: &AssetPath) -> Option<String> {
        let all = self.list_by_layer("").concat();
        let misplaced = || all.iter().find(|other| other.file_name() == path.file_name());
        did_you_mean(path.as_str(), all.iter().map(AssetPath::as_str))
            .or_else(|| misplaced().map(|other| format!("did you mean \"{other}\"?")))
    }

    fn read_up_to(&self, path: &AssetPath, limit: u64) -> Result<Vec<u8>, Box<Problem>> {
        let problem = match self.layers.iter().find(|layer| layer.contains(path)) {
            None => Problem::error("missing-file", "there is no such file").with_hint(self.suggest(path)),
            Some(layer) => match layer.read(path, limit) {
                Ok(bytes) => return Ok(bytes),
                Err(cause) => Problem::error("unreadable-file", cause),
            },
        };
        Err(Box::new(problem.in_file(path)))
    }
}

struct Embedded(BTreeMap<AssetPath, Cow<'static, [u8]>>);

impl Layer for Embedded {
    fn contains(&self, path: &AssetPath) -> bool {
        self.0.contains_key(path)
    }

    fn read(&self, path: &AssetPath, _limit: u64) -> Result<Vec<u8>, String> {
        self.0.get(path).map(|bytes| bytes.to_vec()).ok_or_else(|| "there is no such file".to_owned())
    }

    fn list(&self, folder: &str) -> Vec<AssetPath> {
        self.0.keys().filter(|path| path.below(folder).is_some()).cloned().collect()
    }
}
