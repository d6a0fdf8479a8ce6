//! Side files that hold pictures: skies, masks and colour tables.

mod color_table;
mod panorama;

use std::io::Cursor;

use image::{DynamicImage, GrayImage, ImageReader, ImageResult, Limits};

pub use self::color_table::ColorTable;
pub use self::panorama::read_panorama;

const MAX_SIDE: u32 = 32_768;
const MAX_DECODED_BYTES: u64 = 1 << 30;
/// Of a sky, with all its faces, or of a mask or a colour table: 16,384 by 8,192.
const MAX_PICTURE_PIXELS: u64 = 1 << 27;
/// Of an image that is decoded to four bytes a pixel.
pub(crate) const MAX_IMAGE_PIXELS: u64 = MAX_DECODED_BYTES / 4;

/// Tells the format by the bytes, and refuses what would take too much memory.
pub(crate) fn image_reader(bytes: &[u8]) -> ImageResult<ImageReader<Cursor<&[u8]>>> {
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(MAX_SIDE), Some(MAX_SIDE));
    limits.max_alloc = Some(MAX_DECODED_BYTES);
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    reader.limits(limits);
    Ok(reader)
}

/// The reader limits only the bytes of the file's own kind of pixel, and a grey one grows many times when it is converted.
pub(crate) fn decode(bytes: &[u8], max_pixels: u64) -> Result<DynamicImage, String> {
    let size = image_reader(bytes).and_then(ImageReader::into_dimensions);
    let (width, height) = size.map_err(|error| error.to_string())?;
    match u64::from(width) * u64::from(height) {
        0 => Err("it has no pixels".to_owned()),
        count if count > max_pixels => {
            Err(format!("it has {width} by {height} pixels, and the most is {max_pixels} in all"))
        }
        _ => image_reader(bytes).and_then(ImageReader::decode).map_err(|error| error.to_string()),
    }
}

/// An image's alpha, or its brightness if it is opaque.
pub fn read_mask(bytes: &[u8]) -> Result<GrayImage, String> {
    let image = decode(bytes, MAX_PICTURE_PIXELS)?.into_luma_alpha8();
    let channel = usize::from(image.pixels().any(|pixel| pixel[1] < u8::MAX));
    Ok(GrayImage::from_fn(image.width(), image.height(), |x, y| [image.get_pixel(x, y)[channel]].into()))
}
