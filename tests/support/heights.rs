//! Writes height maps.

use std::io::Cursor;

use image::{ImageBuffer, ImageFormat, Luma};

/// `height` gives from 0 to 1 for a column and a row.
pub fn png([columns, rows]: [u32; 2], height: impl Fn(u32, u32) -> f64) -> Vec<u8> {
    let image = ImageBuffer::from_fn(columns, rows, |x, y| Luma([(height(x, y) * 65535.0).round() as u16]));
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

pub fn raw(side: u32, height: impl Fn(u32, u32) -> f64) -> Vec<u8> {
    let sample = |index| (height(index % side, index / side) * 65535.0).round() as u16;
    (0..side * side).flat_map(|index| sample(index).to_le_bytes()).collect()
}

/// From 0 to 1, and unlike its neighbours.
pub fn rough(x: u32, y: u32) -> f64 {
    (f64::from(x * 127 + y * 311).sin() * 43758.5).rem_euclid(1.0)
}
