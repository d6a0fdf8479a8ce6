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
pub const YELLOW: Color = [1.0, 1.0, 0.0];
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

    /// With each channel either full or empty, which takes away the sheen of lit surfaces.
    pub fn hues(mut self, threshold: u8) -> Self {
        self.0.iter_mut().for_each(|channel| *channel = if *channel > threshold { 255 } else { 0 });
        self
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

    /// The places of the pixels that show a colour, in metres from the middle.
    pub fn places(&self, color: Color) -> Vec<[f64; 2]> {
        self.places_where(|pixel| is_close(pixel, &color.map(to_srgb)))
    }

    fn places_where(&self, is_wanted: impl Fn(&[u8]) -> bool) -> Vec<[f64; 2]> {
        let (width, height) = (f64::from(self.0.width()), f64::from(self.0.height()));
        let found = self.0.enumerate_pixels().filter(|(.., pixel)| is_wanted(&pixel.0));
        let place = |x, y| [f64::from(x) + 0.5 - width / 2.0, height / 2.0 - f64::from(y) - 0.5];
        found.map(|(x, y, _)| place(x, y).map(|pixels| pixels * HEIGHT / height)).collect()
    }

    /// The left, bottom, right and top of all that shows a colour, in metres from the middle.
    #[track_caller]
    pub fn extent(&self, color: Color) -> [f64; 4] {
        let half = HEIGHT / f64::from(self.0.height()) / 2.0;
        let pixels = self.places(color).into_iter().map(|[x, y]| [x - half, y - half, x + half, y + half]);
        let all = pixels.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]);
        assert!(all.is_some(), "nothing is {color:?}");
        all.unwrap()
    }

    /// To within a pixel.
    #[track_caller]
    pub fn expect_extent(&self, color: Color, expected: [f64; 4]) {
        let (seen, pixel) = (self.extent(color), HEIGHT / f64::from(self.0.height()));
        let is_near = seen.iter().zip(expected).all(|(a, b)| (a - b).abs() <= 1.01 * pixel);
        assert!(is_near, "{color:?} covers {seen:.2?}, and not {expected:.2?}");
    }

    /// Expects `quarters.png`, upright, with the middles of its quarters `reach` from `[x, y]` on each axis.
    #[track_caller]
    pub fn expect_quarters(&self, [x, y]: [f64; 2], reach: f64) {
        self.expect([x - reach, y + reach], RED);
        self.expect([x + reach, y + reach], GREEN);
        self.expect([x - reach, y - reach], BLUE);
        self.expect([x + reach, y - reach], grey(from_srgb(128)));
    }

    /// Expects an upright white L within half a metre of a place: ink in each corner but the top right.
    #[track_caller]
    pub fn expect_letter_l(&self, around: [f64; 2]) {
        let mut ink = self.places_where(|pixel| pixel.iter().all(|channel| *channel > 160));
        ink.retain(|place| (0..2).all(|axis| (place[axis] - around[axis]).abs() < 0.5));
        let middle = [0, 1].map(|axis| {
            let all = ink.iter().map(|place| place[axis]);
            all.clone().fold(f64::MAX, f64::min).midpoint(all.fold(f64::MIN, f64::max))
        });
        let has_ink = |sides| ink.iter().any(|[x, y]| [*x > middle[0], *y > middle[1]] == sides);
        let corners = [[false, true], [true, true], [false, false], [true, false]].map(has_ink);
        assert_eq!(corners, [true, false, true, true], "around {around:?}");
    }

    /// The columns and rows of the pixels that differ.
    pub fn differences(&self, other: &Self) -> Vec<[u32; 2]> {
        let differing =
            self.0.enumerate_pixels().filter(|(x, y, pixel)| !is_close(&pixel.0[..3], &other.0[(*x, *y)].0));
        differing.map(|(x, y, _)| [x, y]).collect()
    }

    /// The least and greatest column and row that differ from the top left pixel.
    pub fn drawn_bounds(&self) -> Option<[u32; 4]> {
        let background = self.0.get_pixel(0, 0).0;
        self.bounds_of(|color| !is_close(&color, &background))
    }

    /// The least and greatest column and row of the pixels that pass `test`.
    pub fn bounds_of(&self, test: impl Fn([u8; 3]) -> bool) -> Option<[u32; 4]> {
        let found = self.0.enumerate_pixels().filter(|(_, _, pixel)| test([pixel[0], pixel[1], pixel[2]]));
        found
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
