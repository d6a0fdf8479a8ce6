//! The fonts and images that screens name.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;
use moonlet_level::{AssetPath, Files, Image, Problem, Text};

use crate::font::Font;
use crate::value::excerpt;

/// The most names of images, and of fonts, that a package can use.
const MAX_NAMES: usize = 1024;
/// The most fonts of one `fontFamily`.
const MAX_FAMILIES: usize = 8;
/// Names that mean the built-in font, unless a package has a font of that name.
const GENERIC_FAMILIES: [&str; 9] = [
    "arial",
    "helvetica",
    "roboto",
    "sans-serif",
    "serif",
    "system-ui",
    "ui-sans-serif",
    "cursive",
    "fantasy",
];

/// Keeps the fonts and images of one package.
pub struct Assets {
    files: Files,
    /// By the screen's file and the name in `fontFamily`.
    families: BTreeMap<(Option<AssetPath>, String), Option<Font>>,
    fonts: BTreeMap<AssetPath, Option<Font>>,
    pictures: BTreeMap<Text, Option<Picture>>,
    problems: Vec<Problem>,
    pub(crate) generation: u64,
}

#[derive(Clone)]
pub(crate) struct Picture {
    pub image: Arc<Image>,
    pub size: Vec2,
}

impl Picture {
    pub fn new(image: Arc<Image>, address: &str) -> Result<Self, Box<Problem>> {
        let Some([width, height]) = image.size().filter(|size| !size.contains(&0)) else {
            let message = format!("\"{}\" is not a PNG, JPEG or WebP image", excerpt(address));
            return Err(Problem::warning("bad-image", message).into());
        };
        Ok(Self { image, size: Vec2::new(width as f32, height as f32) })
    }
}

impl Assets {
    /// Reads nothing until a screen is laid out.
    pub fn new(files: Files) -> Self {
        Self {
            files,
            families: BTreeMap::new(),
            fonts: BTreeMap::new(),
            pictures: BTreeMap::new(),
            problems: Vec::new(),
            generation: 0,
        }
    }

    /// The warnings since the last call. Each is given once.
    pub fn take_problems(&mut self) -> Vec<Problem> {
        std::mem::take(&mut self.problems)
    }

    /// Forgets what was read, so that each screen's next layout reads it again, from these files.
    pub fn reload(&mut self, files: Files) {
        let problems = self.take_problems();
        *self = Self { generation: self.generation + 1, problems, ..Self::new(files) };
    }

    /// The image at a path from the package's root.
    pub(crate) fn picture(&mut self, source: &Text) -> Option<Picture> {
        if !self.pictures.contains_key(source) && self.has_room(self.pictures.len(), "images") {
            let picture = self.read_picture(source).map_err(|it| self.problems.push(it.into_warning()));
            self.pictures.insert(source.clone(), picture.ok());
        }
        self.pictures.get(source)?.clone()
    }

    fn read_picture(&self, source: &str) -> Result<Picture, Box<Problem>> {
        if source.contains("://") || source.starts_with("//") {
            let message = format!("\"{}\" is a web address, and those are never fetched", excerpt(source));
            return Err(Problem::warning("web-address", message).into());
        }
        let path = AssetPath::new(source).map_err(|cause| Problem::warning("bad-path", excerpt(&cause)))?;
        Picture::new(Image::read(&self.files, &path)?, source)
    }

    /// The fonts of a `fontFamily` that can be found, for the screen read from `file`.
    pub(crate) fn fonts(&mut self, families: &str, file: Option<&AssetPath>) -> Vec<Font> {
        let names = families.split(',').map(|name| name.trim().trim_matches(['"', '\'']));
        let font = |name: &str| {
            let key = (file.cloned(), name.to_owned());
            if !self.families.contains_key(&key) && self.has_room(self.families.len(), "fonts") {
                let font = self.find_font(name, file);
                self.families.insert(key.clone(), font);
            }
            self.families.get(&key)?.clone()
        };
        names.filter(|name| !name.is_empty()).take(MAX_FAMILIES).filter_map(font).collect()
    }

    fn find_font(&mut self, name: &str, file: Option<&AssetPath>) -> Option<Font> {
        let beside = |path: &str| file?.sibling(path).ok();
        let named = ["ttf", "otf"].map(|extension| format!("fonts/{name}.{extension}"));
        let mut places = vec![beside(name), AssetPath::new(name).ok()];
        for up in ["", "../", "../../"] {
            places.extend(named.iter().map(|path| beside(&format!("{up}{path}"))));
        }
        places.extend(named.iter().map(|path| AssetPath::new(path).ok()));
        if let Some(path) = places.into_iter().flatten().find(|path| self.files.contains(path)) {
            let read = |path: &AssetPath| {
                Font::read(&self.files, path).map_err(|it| self.problems.push(it.into_warning())).ok()
            };
            return self.fonts.entry(path).or_insert_with_key(read).clone();
        }
        match name.to_lowercase().as_str() {
            "monospace" | "ui-monospace" => return Font::monospace(),
            generic if GENERIC_FAMILIES.contains(&generic) => return None,
            _ => {}
        }
        let name = excerpt(name);
        let message = format!("there is no font \"{name}\", so the next one stands in");
        let mut problem = Problem::warning("missing-font", message)
            .with_hint(format!("give a font's path, or save it as \"fonts/{name}.ttf\""));
        problem.file = file.map(|file| self.files.name_of(file));
        self.problems.push(problem);
        None
    }

    /// Whether a cache of `len` names can take another. It warns as the last one goes in.
    fn has_room(&mut self, len: usize, what: &str) -> bool {
        if len + 1 == MAX_NAMES {
            let message = format!("a package's screens may name at most {MAX_NAMES} {what}");
            self.problems.push(Problem::warning("gui-limit", message));
        }
        len < MAX_NAMES
    }
}
