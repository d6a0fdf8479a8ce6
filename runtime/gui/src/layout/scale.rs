//! From the pixels of a design to real ones.

use glam::Vec2;

use crate::value::{Length, MAX_NUMBER};

/// How a screen follows the real size.
#[derive(Clone, Copy)]
pub(crate) enum Scaling {
    /// A design of this size just fits.
    Fit(Vec2),
    /// Babylon's `idealWidth`.
    Width(f32),
    /// Babylon's `idealHeight`.
    Height(f32),
    /// Both, and the shorter side of the real size decides.
    Smallest(Vec2),
}

#[derive(Clone, Copy)]
pub(crate) struct Scale {
    pub factor: f32,
    /// With an ideal size, Babylon rounds lengths up and leaves some as they are.
    is_ideal: bool,
}

impl Scaling {
    pub fn at(self, size: Vec2) -> Scale {
        let factor = match self {
            Self::Fit(design) => (size / design).min_element(),
            Self::Width(width) => size.x / width,
            Self::Height(height) => size.y / height,
            Self::Smallest(ideal) => (size / ideal)[usize::from(size.x >= size.y)],
        };
        Scale { factor, is_ideal: !matches!(self, Self::Fit(_)) }
    }
}

impl Scale {
    /// A length in real pixels, where 100% is `whole`.
    pub fn length(self, length: Length, whole: f32) -> f32 {
        let pixels = match length {
            // The factor's own rounding must not add a pixel.
            Length::Pixels(pixels) if self.is_ideal => (pixels * self.factor - 1e-3).ceil(),
            Length::Pixels(pixels) => pixels * self.factor,
            Length::Percent(percent) => whole * percent / 100.0,
            Length::Auto => 0.0,
        };
        pixels.clamp(-MAX_NUMBER, MAX_NUMBER)
    }

    pub fn lengths(self, [x, y]: [Length; 2], whole: Vec2) -> Vec2 {
        Vec2::new(self.length(x, whole.x), self.length(y, whole.y))
    }

    /// Pixels that an ideal size does not scale: a border, the default font, a resizing text's width.
    pub fn plain(self, pixels: f32) -> f32 {
        pixels.max(0.0) * if self.is_ideal { 1.0 } else { self.factor }
    }
}
