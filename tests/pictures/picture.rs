//! Screenshots, and the colours that they should show.

use std::path::Path;

use image::RgbaImage;

/// Linear.
pub type Color = [f64; 3];

pub const BLACK: Color = [0.0; 3];
pub const WHITE: Color = [1.0; 3];
pub const RED: Color = [1.0, 0.0, 0.0];
pub const GREEN: Color = [0.0, 1.0, 0.0];
pub const BLUE: Color = [0.0, 0.0, 1.0];
/// The height of what a scene's usual camera sees, in metres.
pub const HEIGHT: f64 = 6.0;
/// In steps of 255. It allows for the faint highlight of a matt surface.
const TOLERANCE: u8 = 3;

#[derive(PartialEq)]
pub struct Picture(pub RgbaImage);

impl Picture {
    pub fn open(path: &Path) -> Self {
        Self(image::open(path).unwrap().into_rgba8())
    }

    /// The pixel at a place in metres from the middle, with Y up.
    pub fn at(&self, [x, y]: [f64; 2]) -> [u8; 3] {
        let (width, height) = (f64::from(self.0.width()), f64::from(self.0.height()));
        let [across, down] = [width / 2.0 + x * height / HEIGHT, height / 2.0 - y * height / HEIGHT];
        let [red, green, blue, _] = self.0.get_pixel(across as u32, down as u32).0;
        [red, green, blue]
    }

    #[track_caller]
    pub fn expect(&self, place: [f64; 2], color: Color) {
        let (seen, expected) = (self.at(place), color.map(to_srgb));
        assert!(is_close(&seen, &expected), "at {place:?}: {seen:?}, and not {expected:?}");
    }

    /// The least and greatest column and row that differ from the top left pixel.
    pub fn drawn_bounds(&self) -> Option<[u32; 4]> {
        let background = self.0.get_pixel(0, 0).0;
        let drawn = self.0.enumerate_pixels().filter(|(_, _, pixel)| !is_close(&pixel.0, &background));
        drawn
            .map(|(x, y, _)| [x, y, x, y])
            .reduce(|all, [x, y, ..]| [all[0].min(x), all[1].min(y), all[2].max(x), all[3].max(y)])
    }

    /// Smoothing may tint one more pixel at each edge.
    #[track_caller]
    pub fn expect_bounds(&self, expected: [u32; 4]) {
        let seen = self.drawn_bounds().unwrap();
        assert!(seen.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 1), "{seen:?}, and not {expected:?}");
    }
}

pub fn grey(value: f64) -> Color {
    [value; 3]
}

pub fn to_srgb(light: f64) -> u8 {
    let encoded = if light <= 0.003_130_8 { 12.92 * light } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 };
    (encoded * 255.0).round() as u8
}

pub fn from_srgb(byte: u8) -> f64 {
    let encoded = f64::from(byte) / 255.0;
    if encoded <= 0.04045 { encoded / 12.92 } else { ((encoded + 0.055) / 1.055).powf(2.4) }
}

fn is_close(a: &[u8], b: &[u8]) -> bool {
    a.iter().zip(b).all(|(a, b)| a.abs_diff(*b) <= TOLERANCE)
}
