//! The layered file system that every read goes through.

mod archive;
mod folder;
mod path;
mod subfolder;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

pub(crate) use folder::MAX_LISTED_ENTRIES;
pub(crate) use path::composed;
pub use path::{AssetPath, FILE_EXTENSIONS};

use crate::{Problem, Text, did_you_mean, text};

const MAX_TEXT_BYTES: u64 = 256 << 20;
const MAX_BINARY_BYTES: u64 = 1 << 30;
/// Compiling cannot be interrupted, so a script or a settings file must be short enough to wait for.
const MAX_CODE_BYTES: u64 = 4 << 20;

/// One place that files come from.
trait Layer: Send + Sync {
    /// Whether the file is here, spelt exactly so.
    fn contains(&self, path: &AssetPath) -> bool;
    /// The bytes of a file that is here, or why they cannot be had.
    fn read(&self, path: &AssetPath, limit: u64) -> Result<Vec<u8>, String>;
    /// Every file below `folder`, sorted.
    fn list(&self, folder: &str) -> Vec<AssetPath>;
    /// The folder that its files are in, if they are loose on a disk.
    fn root(&self) -> Option<&Path> {
        None
    }
}

type Test = Arc<dyn Fn(&AssetPath) -> bool + Send + Sync>;

/// A layer, as one set of files sees it.
#[derive(Clone)]
struct Mount {
    layer: Arc<dyn Layer>,
    /// What reports put before its paths.
    prefix: Text,
    /// A file must pass them all to be seen.
    tests: Vec<Test>,
}

impl Mount {
    fn shows(&self, path: &AssetPath) -> bool {
        self.tests.iter().all(|test| test(path))
    }
}

/// A package's files. The first layer that has a path wins.
#[derive(Clone)]
pub struct Files {
    mounts: Vec<Mount>,
    /// The names of the files that have been looked for.
    sought: Option<Arc<Mutex<BTreeSet<String>>>>,
}

impl Files {
    fn of(layer: impl Layer + 'static) -> Self {
        Self {
            mounts: vec![Mount { layer: Arc::new(layer), prefix: "".into(), tests: Vec::new() }],
            sought: None,
        }
    }

    /// The files in a folder on disk.
    pub fn folder(root: &Path) -> Self {
        Self::of(folder::Folder::new(root))
    }

    /// The files of a zip, from the folder that holds the file named `marker`.
    pub fn archive(source: impl Read + Seek + Send + 'static, marker: &str) -> Result<Self, String> {
        Self::archive_within(source, marker, u64::MAX)
    }

    /// The same, unless its files together are larger than `room`.
    pub(crate) fn archive_within(
        source: impl Read + Seek + Send + 'static,
        marker: &str,
        room: u64,
    ) -> Result<Self, String> {
        archive::Archive::open(source, marker, room).map(Self::of)
    }

    /// Files held in memory, such as those built into the executable.
    pub fn embedded(files: impl IntoIterator<Item = (AssetPath, Cow<'static, [u8]>)>) -> Self {
        Self::of(Embedded(files.into_iter().collect()))
    }

    /// These files, and then those of `fallback`.
    pub fn over(mut self, fallback: Self) -> Self {
        self.mounts.extend(fallback.mounts);
        self
    }

    /// The same files, which reports name with `prefix` before their paths.
    pub fn prefixed(mut self, prefix: &str) -> Self {
        self.mounts.iter_mut().for_each(|mount| mount.prefix = prefix.into());
        self
    }

    /// The files below a folder, by their paths from it.
    pub(crate) fn below(&self, folder: &str) -> Self {
        let part =
            |it: &Mount| Self::of(subfolder::Subfolder { whole: it.layer.clone(), folder: folder.into() });
        Self { mounts: self.mounts.iter().flat_map(|mount| part(mount).mounts).collect(), sought: None }
    }

    /// Those of the files that pass a test.
    pub(crate) fn only(mut self, test: impl Fn(&AssetPath) -> bool + Send + Sync + 'static) -> Self {
        let test: Test = Arc::new(test);
        self.mounts.iter_mut().for_each(|mount| mount.tests.push(test.clone()));
        self
    }

    /// Runs `work`, and also gives the last names of all the files that it looked for.
    pub fn noting_names<T>(&self, work: impl FnOnce(&Self) -> T) -> (T, BTreeSet<String>) {
        let sought = Arc::<Mutex<_>>::default();
        let result = work(&Self { mounts: self.mounts.clone(), sought: Some(sought.clone()) });
        (result, sought.lock().map(|mut names| std::mem::take(&mut *names)).unwrap_or_default())
    }

    /// The files below `folder` (all of them for `""`), one list a layer, topmost first.
    pub fn list_by_layer(&self, folder: &str) -> Vec<Vec<AssetPath>> {
        let list =
            |mount: &Mount| mount.layer.list(folder).into_iter().filter(|path| mount.shows(path)).collect();
        self.mounts.iter().map(list).collect()
    }

    /// Whether there is such a file. Case matters on every system.
    pub fn contains(&self, path: &AssetPath) -> bool {
        self.holder(path).is_some()
    }

    /// What reports call a file: its path from the project's folder.
    pub fn name_of(&self, path: &AssetPath) -> String {
        format!("{}{path}", self.holder(path).or(self.mounts.last()).map_or("", |mount| &mount.prefix))
    }

    /// Where on disk the topmost layer would keep a file, if it is a folder that shows such a file.
    pub fn place_on_disk(&self, path: &AssetPath) -> Option<PathBuf> {
        let root = self.mounts.first().filter(|mount| mount.shows(path))?.layer.root()?;
        let place = root.join(path.as_str());
        // A link must not lead a write out of the package.
        folder::resolved(&place).starts_with(root).then_some(place)
    }

    /// The folder of the project or mod that holds a file, unless that is a zip.
    pub(crate) fn root_of(&self, path: &AssetPath) -> Option<&Path> {
        self.holder(path)?.layer.root()
    }

    /// Whether a file is a mod's, even of one that was opened with no game around it.
    pub(crate) fn is_of_mod(&self, path: &AssetPath) -> bool {
        let is_in_mod = |root: &Path| {
            let folders = root.ancestors().take_while(|folder| !folder.join("moonlet.toml").is_file());
            folders.into_iter().any(|folder| folder.join("mod.toml").is_file())
        };
        self.holder(path).is_none_or(|it| !it.prefix.is_empty() || it.layer.root().is_some_and(is_in_mod))
    }

    /// A file's bytes.
    pub fn read(&self, path: &AssetPath) -> Result<Vec<u8>, Box<Problem>> {
        self.read_up_to(path, MAX_BINARY_BYTES)
    }

    /// A file's text, whichever encoding and line ends it was saved with.
    pub fn read_text(&self, path: &AssetPath) -> Result<String, Box<Problem>> {
        text::decode(&self.read_up_to(path, if path.is_code() { MAX_CODE_BYTES } else { MAX_TEXT_BYTES })?)
            .map_err(|problem| Box::new(problem.in_file(self.name_of(path))))
    }

    /// A hint that names the file most like `path`, which does not exist.
    pub fn suggest(&self, path: &AssetPath) -> Option<String> {
        let all = self.list_by_layer("").concat();
        let misplaced = || all.iter().find(|other| other.file_name() == path.file_name());
        did_you_mean(path.as_str(), all.iter().map(AssetPath::as_str))
            .or_else(|| misplaced().map(|other| format!("did you mean \"{other}\"?")))
    }

    fn holder(&self, path: &AssetPath) -> Option<&Mount> {
        if let Some(Ok(mut names)) = self.sought.as_ref().map(|names| names.lock()) {
            names.insert(path.file_name().to_owned());
        }
        self.mounts.iter().find(|mount| mount.layer.contains(path) && mount.shows(path))
    }

    fn read_up_to(&self, path: &AssetPath, limit: u64) -> Result<Vec<u8>, Box<Problem>> {
        let problem = match self.holder(path) {
            None => Problem::error("missing-file", "there is no such file").with_hint(self.suggest(path)),
            Some(mount) => match mount.layer.read(path, limit) {
                Ok(bytes) => return Ok(bytes),
                Err(cause) => Problem::error("unreadable-file", cause),
            },
        };
        Err(Box::new(problem.in_file(self.name_of(path))))
    }
}

fn too_large(limit: u64) -> String {
    format!("it is larger than the limit of {} MiB", limit >> 20)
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
