//! The picture that holds the glyphs in use.

use std::collections::HashMap;

use ab_glyph::{Font as _, GlyphId, point};
use glam::Vec2;

use crate::font::Font;
use crate::rect::Rect;

/// Larger text is stretched from glyphs of this size, in pixels.
pub(super) const MAX_GLYPH_SIZE: f32 = 256.0;
/// How far a glyph's edges can move out, in pixels.
const MAX_SPREAD: f32 = 12.0;
const FIRST_SIDE: usize = 512;
const MAX_SIDE: usize = 2048;
const MAX_GLYPHS: usize = 65_536;

/// A square picture of glyphs' coverage, which screens fill as they paint.
pub struct GlyphAtlas {
    side: usize,
    pixels: Vec<u8>,
    /// By the font, the glyph, and its size, shift and spread in quarters of a pixel.
    glyphs: HashMap<(u64, GlyphId, [u16; 3]), Option<[Rect; 2]>>,
    /// Rows of glyphs of like height.
    shelves: Vec<Shelf>,
    is_full: bool,
    revision: u64,
    generation: u64,
}

struct Shelf {
    top: usize,
    height: usize,
    used: usize,
}

/// A glyph as it is to be drawn, in pixels.
#[derive(Clone, Copy)]
pub(super) struct Stamp {
    pub glyph: GlyphId,
    pub size: f32,
    /// The part of a pixel that it is moved right by.
    pub shift: f32,
    /// How far its edges move out.
    pub spread: f32,
}

impl Default for GlyphAtlas {
    fn default() -> Self {
        Self::empty(FIRST_SIDE)
    }
}

impl GlyphAtlas {
    /// Its width and its height, in pixels.
    pub fn side(&self) -> u32 {
        self.side as u32
    }

    /// One byte of coverage for each pixel, top row first.
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    /// Changes whenever the pixels do.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Changes when it is emptied or grows. Batches from before must then be painted again.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    fn empty(side: usize) -> Self {
        let (glyphs, shelves) = Default::default();
        Self {
            side,
            pixels: vec![0; side * side],
            glyphs,
            shelves,
            is_full: false,
            revision: 0,
            generation: 0,
        }
    }

    /// If a glyph found no room, starts again: larger, or at its largest once more. Says whether it did.
    pub(super) fn make_room(&mut self, may_empty: &mut bool) -> bool {
        let starts_again = std::mem::take(&mut self.is_full) && *may_empty;
        if starts_again {
            let side = MAX_SIDE.min(self.side * 2);
            *may_empty = side < MAX_SIDE;
            *self =
                Self { revision: self.revision + 1, generation: self.generation + 1, ..Self::empty(side) };
        }
        starts_again
    }

    /// A glyph's rectangle from its origin, and its part of the atlas.
    pub(super) fn find(&mut self, font: &Font, stamp: Stamp) -> Option<[Rect; 2]> {
        let quarters =
            [stamp.size, stamp.shift, stamp.spread.min(MAX_SPREAD)].map(|it| (it * 4.0).round() as u16);
        let key = (font.serial(), stamp.glyph, quarters);
        if let Some(&known) = self.glyphs.get(&key) {
            return known;
        }
        self.is_full |= self.glyphs.len() >= MAX_GLYPHS;
        if self.is_full {
            return None;
        }
        let [size, shift, spread] = quarters.map(|it| f32::from(it) / 4.0);
        let drawn = self.draw(font, Stamp { size, shift, spread, ..stamp });
        if !self.is_full {
            self.glyphs.insert(key, drawn);
        }
        drawn
    }

    fn draw(&mut self, font: &Font, stamp: Stamp) -> Option<[Rect; 2]> {
        let scale = stamp.size * font.in_ems(font.face().height_unscaled());
        let outline =
            font.face().outline_glyph(stamp.glyph.with_scale_and_position(scale, point(stamp.shift, 0.0)))?;
        // A clear pixel all round keeps neighbours from bleeding in.
        let margin = stamp.spread.ceil() as usize + 1;
        let bounds = outline.px_bounds();
        let inked =
            Rect::between(Vec2::new(bounds.min.x, bounds.min.y), Vec2::new(bounds.max.x, bounds.max.y));
        if inked.is_empty() || inked.size.max_element() > 4.0 * MAX_GLYPH_SIZE {
            return None;
        }
        let rect = inked.inset(-(margin as f32));
        let (width, height) = (rect.size.x as usize, rect.size.y as usize);
        let (left, top) = self.reserve(width, height)?;
        let mut coverage = vec![0.0; width * height];
        outline.draw(|x, y, share| {
            coverage[(y as usize + margin) * width + x as usize + margin] = share.min(1.0)
        });
        if stamp.spread > 0.0 {
            coverage = spread(&coverage, width, stamp.spread);
        }
        for (index, share) in coverage.into_iter().enumerate() {
            self.pixels[(top + index / width) * self.side + left + index % width] =
                (share * 255.0).round() as u8;
        }
        self.revision += 1;
        let side = self.side as f32;
        Some([rect, Rect::new(Vec2::new(left as f32, top as f32) / side, rect.size / side)])
    }

    /// The left and top of a free place.
    fn reserve(&mut self, width: usize, height: usize) -> Option<(usize, usize)> {
        let (side, height) = (self.side, height.next_multiple_of(8));
        let fits = |shelf: &Shelf| shelf.height == height && shelf.used + width <= side;
        let top = self.shelves.last().map_or(0, |shelf| shelf.top + shelf.height);
        if !self.shelves.iter().any(fits) && top + height <= side && width <= side {
            self.shelves.push(Shelf { top, height, used: 0 });
        }
        let shelf = self.shelves.iter_mut().find(|shelf| fits(shelf));
        self.is_full = shelf.is_none();
        let shelf = shelf?;
        shelf.used += width;
        Some((shelf.used - width, shelf.top))
    }
}

/// Moves a shape's edges out, by laying a disc on each of its edge pixels. The picture has a margin for that.
fn spread(coverage: &[f32], width: usize, distance: f32) -> Vec<f32> {
    let reach = distance.ceil() as isize;
    let offsets = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| (x, y)));
    let disc =
        Vec::from_iter(offsets.map(|(x, y)| (y * width as isize + x, distance - (x as f32).hypot(y as f32))));
    let mut result = coverage.to_vec();
    for (index, &share) in coverage.iter().enumerate().filter(|&(_, &share)| share > 0.02) {
        if [index - 1, index + 1, index - width, index + width].iter().any(|&it| coverage[it] < 0.99) {
            for &(offset, depth) in &disc {
                let pixel = &mut result[index.saturating_add_signed(offset)];
                *pixel = pixel.max((depth + share).min(1.0));
            }
        }
    }
    result
}
