//! Images stay encoded until something draws or checks them.

use std::fmt;
use std::sync::Arc;

use image::{ImageReader, RgbaImage};

use super::document::Document;
use super::{At, Imported, lookup, refuse};
use crate::pictures::{MAX_IMAGE_PIXELS, decode, image_reader};
use crate::{AssetPath, Files, Problem};

/// A PNG, JPEG or WebP: a file, or a part of one.
pub struct Image {
    file: String,
    /// Where it is in the file, unless it is all of it.
    place: Option<String>,
    name: String,
    bytes: Arc<Vec<u8>>,
}

impl Image {
    pub(super) fn import(document: &Document, index: usize) -> Imported<Self> {
        let source = lookup(&document.root.images, index, "images")?;
        let bytes = || match (&source.uri, source.buffer_view) {
            (Some(uri), _) => {
                let bytes = document.fetch(uri)?;
                document.charge(bytes.len(), 1).map(|()| bytes)
            }
            (None, Some(view)) => {
                let (bytes, _) = document.view(view.value())?;
                document.charge(bytes.len(), 1).map(|()| Arc::new(bytes.to_vec()))
            }
            (None, None) => Err(refuse("the image has neither a URI nor a buffer view")),
        };
        let file = source.uri.clone().filter(|uri| !uri.starts_with("data:"));
        Ok(Self {
            file: document.path.to_string(),
            place: Some(format!("images[{index}]")),
            name: file.or_else(|| source.name.clone()).unwrap_or_else(|| index.to_string()),
            bytes: bytes().at(|| format!("images[{index}]"))?,
        })
    }

    /// Reads a file, and leaves it encoded.
    pub fn read(files: &Files, path: &AssetPath) -> Result<Arc<Self>, Box<Problem>> {
        let (name, bytes) = (path.file_name().to_owned(), Arc::new(files.read(path)?));
        Ok(Arc::new(Self { file: files.name_of(path), place: None, name, bytes }))
    }

    pub(crate) fn embedded(file: String, place: &str, bytes: Vec<u8>) -> Arc<Self> {
        Arc::new(Self {
            file,
            place: Some(place.to_owned()),
            name: "embedded".to_owned(),
            bytes: Arc::new(bytes),
        })
    }

    /// Its width and height in pixels, by the header alone.
    pub fn size(&self) -> Option<[u32; 2]> {
        image_reader(&self.bytes).and_then(ImageReader::into_dimensions).ok().map(Into::into)
    }

    /// The pixels, top row first, or the warning to give instead.
    pub fn decode(&self) -> Result<RgbaImage, Box<Problem>> {
        decode(&self.bytes, MAX_IMAGE_PIXELS).map(|image| image.into_rgba8()).map_err(|error| {
            let message = format!("the image \"{}\" cannot be read, so it is left out: {error}", self.name);
            Box::new(Problem {
                path: self.place.clone(),
                ..Problem::warning("bad-image", message).in_file(&self.file)
            })
        })
    }

    /// How many pixels decoding will give, by the header alone.
    pub(super) fn pixel_count(&self) -> u64 {
        self.size().map_or(0, |[width, height]| u64::from(width) * u64::from(height))
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Image({:?} in {})", self.name, self.file)
    }
}
