//! Finds the files that a model names by its artist's own paths, and notes what it found.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Omission;
use super::cache::{Digest, digest};
use super::listing::Listing;
use crate::{AssetPath, Files};

const FOLDERS: [&str; 11] =
    [".", "textures", "Textures", "images", "Images", "materials", "Materials", "maps", "Maps", "tex", "Tex"];
/// Nothing else is read from outside the project.
const IMAGE_EXTENSIONS: [&str; 10] =
    [".bmp", ".dds", ".gif", ".jpeg", ".jpg", ".png", ".tga", ".tif", ".tiff", ".webp"];
/// Each search lists many folders, and may read a large file.
const MAX_SEARCHES: usize = 1024;
const MAX_READ_BYTES: u64 = 2 << 30;
const MAX_OUTSIDE_BYTES: u64 = 256 << 20;
const MAX_OMISSIONS: usize = 100;

/// One search, and what came of it.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Input {
    stored: Vec<String>,
    found: Option<Digest>,
    is_outside: bool,
}

enum Place {
    Inside(AssetPath),
    Outside(PathBuf),
}

pub(super) struct Search<'a> {
    files: &'a Files,
    listing: Listing<'a>,
    pub(super) model: &'a AssetPath,
    /// The model and its MTL files. Relative paths start beside any of them.
    authors: Vec<AssetPath>,
    /// Not if a mod had a say in the paths.
    may_leave: bool,
    read_bytes: u64,
    pub(super) inputs: Vec<Input>,
    pub(super) omissions: Vec<Omission>,
    pub(super) ingredients: Vec<AssetPath>,
}

impl<'a> Search<'a> {
    pub(super) fn new(files: &'a Files, model: &'a AssetPath) -> Self {
        Self {
            files,
            listing: Listing::new(files),
            model,
            authors: vec![model.clone()],
            may_leave: !files.is_of_mod(model),
            read_bytes: 0,
            inputs: Vec::new(),
            omissions: Vec::new(),
            ingredients: Vec::new(),
        }
    }

    /// The bytes of the file that is stored under these paths, or why the one that was found cannot be had.
    pub(super) fn fetch(&mut self, stored: &[String]) -> Result<Option<Vec<u8>>, String> {
        if self.inputs.len() >= MAX_SEARCHES || self.read_bytes > MAX_READ_BYTES {
            let size = MAX_READ_BYTES >> 30;
            return Err(format!("the model names more than the limit of {MAX_SEARCHES} files or {size} GiB"));
        }
        let place = self.find(stored);
        let bytes = place.as_ref().map(|place| self.read(place)).transpose();
        let found = bytes.as_ref().ok().and_then(Option::as_deref).map(digest);
        self.read_bytes += found.map_or(0, |(length, _)| length as u64);
        let is_outside = matches!(place, Some(Place::Outside(_)));
        self.inputs.push(Input { stored: stored.to_vec(), found, is_outside });
        bytes
    }

    /// Whether the same searches still give the same. An image from outside is embedded so that it may go.
    pub(super) fn finds_again(&mut self, inputs: &[Input]) -> bool {
        inputs.len() <= MAX_SEARCHES
            && inputs.iter().all(|input| match self.fetch(&input.stored) {
                Ok(None) if input.is_outside => self.may_leave,
                bytes => bytes.ok().flatten().as_deref().map(digest) == input.found,
            })
    }

    pub(super) fn omit(&mut self, omission: Omission) {
        if self.omissions.len() < MAX_OMISSIONS && !self.omissions.contains(&omission) {
            self.omissions.push(omission);
        }
    }

    fn find(&self, stored: &[String]) -> Option<Place> {
        let stored = Vec::from_iter(stored.iter().map(|path| path.replace('\\', "/")));
        let as_stored = stored.iter().flat_map(|path| self.inside(path));
        let by_name = stored.iter().flat_map(|path| self.usual_places(file_name(path)));
        let places = Vec::from_iter(as_stored.chain(by_name));
        let exact = places.iter().find(|path| self.files.contains(path)).cloned();
        let inside = exact.or_else(|| places.iter().find_map(|path| self.listing.only_match(path)));
        let outside = || stored.iter().filter(|path| is_image(path)).find_map(|path| self.on_disk(path));
        inside.map(Place::Inside).or_else(|| outside().map(Place::Outside))
    }

    /// Where a stored path may lead among the files.
    fn inside(&self, stored: &str) -> Vec<AssetPath> {
        let from_root = |path: &Path| {
            AssetPath::new(path.strip_prefix(self.files.root_of(self.model)?).ok()?.to_str()?).ok()
        };
        let relative = self.authors.iter().rev().filter_map(|author| author.sibling(stored).ok());
        let absolute = from_root(Path::new(stored)).or_else(|| from_root(&self.on_disk(stored)?));
        relative.chain(absolute).collect()
    }

    fn usual_places(&self, name: &str) -> impl Iterator<Item = AssetPath> {
        let depth = self.model.as_str().matches('/').count();
        (0..=depth)
            .flat_map(move |up| FOLDERS.map(|folder| format!("{}{folder}/{name}", "../".repeat(up))))
            .filter_map(|path| self.model.sibling(&path).ok())
    }

    fn on_disk(&self, stored: &str) -> Option<PathBuf> {
        // Merely asking after a path on another machine would connect to it.
        let root = self.files.root_of(self.model).filter(|_| self.may_leave && !stored.starts_with("//"))?;
        let beside =
            |author: &AssetPath| root.join(author.as_str()).parent()?.join(stored).canonicalize().ok();
        self.authors.iter().rev().filter_map(beside).find(|file| file.is_file())
    }

    fn read(&mut self, place: &Place) -> Result<Vec<u8>, String> {
        match place {
            Place::Inside(path) => {
                if path.ends_with(".mtl") && !self.authors.contains(path) {
                    self.may_leave &= !self.files.is_of_mod(path);
                    self.authors
                        .extend((self.authors.len() <= super::obj::MAX_LIBRARIES).then(|| path.clone()));
                }
                self.ingredients.push(path.clone());
                self.files.read(path).map_err(|problem| problem.message)
            }
            Place::Outside(file) if file.metadata().is_ok_and(|it| it.len() > MAX_OUTSIDE_BYTES) => {
                Err(format!("it is larger than the limit of {} MiB", MAX_OUTSIDE_BYTES >> 20))
            }
            Place::Outside(file) => fs::read(file).map_err(|error| error.to_string()),
        }
    }
}

pub(super) fn is_image(path: &str) -> bool {
    let path = path.to_ascii_lowercase();
    IMAGE_EXTENSIONS.iter().any(|extension| path.ends_with(extension))
}

/// The last name of a path from any system.
pub(super) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}
