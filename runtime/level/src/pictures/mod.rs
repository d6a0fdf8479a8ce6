//! Side files that hold pictures: skies, masks and colour tables.

mod color_table;
mod panorama;

use std::io::Cursor;

use image::{DynamicImage, GrayImage, ImageReader, ImageResult, Limits};

pub use self::color_table::ColorTable;
pub use self::panorama::read_panorama;

const MAX_SIDE: u32 = 32_768;
const MAX_DECODED_BYTES: u64 = 1 << 30;

/// Tells the format by the bytes, and refuses what would take too much memory.
pub(crate) fn image_reader(bytes: &[u8]) -> ImageResult<ImageReader<Cursor<&[u8]>>> {
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(MAX_SIDE), Some(MAX_SIDE));
    limits.max_alloc = Some(MAX_DECODED_BYTES);
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    reader.limits(limits);
    Ok(reader)
}

fn decode(bytes: &[u8]) -> Result<DynamicImage, String> {
    let image = image_reader(bytes).and_then(ImageReader::decode).map_err(|error| error.to_string())?;
    if image.width() == 0 || image.height() == 0 { Err("it has no pixels".to_owned()) } else { Ok(image) }
}

/// An image's alpha, or its brightness if it is opaque.
pub fn read_mask(bytes: &[u8]) -> Result<GrayImage, String> {
    let image = decode(bytes)?.into_luma_alpha8();
    let channel = usize::from(image.pixels().any(|pixel| pixel[1] < u8::MAX));
    Ok(GrayImage::from_fn(image.width(), image.height(), |x, y| [image.get_pixel(x, y)[channel]].into()))
}
