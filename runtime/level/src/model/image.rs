//! Images stay encoded until something draws or checks them.

use std::fmt;
use std::sync::Arc;

use image::{ImageReader, RgbaImage};

use super::document::Document;
use super::{At, Imported, lookup, refuse};
use crate::pictures::image_reader;
use crate::{AssetPath, Problem};

/// A PNG, JPEG or WebP from a model.
pub struct Image {
    model: AssetPath,
    index: usize,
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
            model: document.path.clone(),
            index,
            name: file.or_else(|| source.name.clone()).unwrap_or_else(|| index.to_string()),
            bytes: bytes().at(|| format!("images[{index}]"))?,
        })
    }

    /// The pixels, top row first, or the warning to give instead.
    pub fn decode(&self) -> Result<RgbaImage, Box<Problem>> {
        let decoded = image_reader(&self.bytes).and_then(ImageReader::decode);
        decoded.map(|image| image.into_rgba8()).map_err(|error| {
            let message = format!("the image \"{}\" cannot be read, so it is left out: {error}", self.name);
            let problem = Problem::warning("bad-image", message).in_file(&self.model);
            Box::new(problem.at_path(format!("images[{}]", self.index)))
        })
    }

    /// How many pixels decoding will give, by the header alone.
    pub(super) fn pixel_count(&self) -> u64 {
        let size = image_reader(&self.bytes).and_then(ImageReader::into_dimensions);
        size.map_or(0, |(width, height)| u64::from(width) * u64::from(height))
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Image({:?} in {})", self.name, self.model)
    }
}
