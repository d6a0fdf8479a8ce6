//! Makes distance fields of a font's outlines, letter by letter.

use std::collections::HashMap;

use ab_glyph::{Font as _, GlyphId, OutlineCurve, Point};
use glam::Vec2;
use moonlet_gui::Font;
use moonlet_level::BitmapGlyph;

/// The pixels in an em, as in the fonts that the usual generator makes.
pub(super) const EM: f32 = 42.0;
pub(super) const WIDTH: usize = 1024;
const MAX_HEIGHT: usize = 8192;
/// How far the field reaches on either side of an edge.
const REACH: f32 = 5.0;
const MAX_GLYPH_SIDE: f32 = 4.0 * EM;
const MAX_CURVES: usize = 2000;
/// Overlaps are looked for only in a letter of at most this many edges, each in this many pieces.
const MAX_OVERLAPPING_EDGES: usize = 500;
const PIECES_PER_EDGE: usize = 32;
const SEGMENTS_PER_CURVE: usize = 4;

/// A font with its fallbacks, and the letters that have been asked for.
pub(super) struct DistanceFields {
    fonts: Vec<Font>,
    glyphs: HashMap<char, BitmapGlyph>,
    /// One byte for each, top row first.
    pub(super) pixels: Vec<u8>,
    /// Where the next letter goes.
    pen: [usize; 2],
    pub(super) has_grown: bool,
}

impl DistanceFields {
    pub(super) fn new(own: Option<&Font>) -> Self {
        let fonts = own.cloned().into_iter().chain(Font::built_in()).collect();
        Self { fonts, glyphs: HashMap::new(), pixels: vec![0; WIDTH], pen: [0; 2], has_grown: true }
    }

    /// The first font's ascent and line height.
    pub(super) fn line(&self) -> [f32; 2] {
        let face = self.fonts[0].face();
        [face.ascent_unscaled(), face.height_unscaled() + face.line_gap_unscaled()]
            .map(|units| units * scale_of(&self.fonts[0]))
    }

    pub(super) fn kerning(&self, pair: [char; 2]) -> f32 {
        let [(font, first), (other, second)] = pair.map(|character| self.find(character));
        if font == other { self.fonts[font].kerning(first, second) * EM } else { 0.0 }
    }

    fn find(&self, character: char) -> (usize, GlyphId) {
        let ids = self.fonts.iter().map(|font| font.face().glyph_id(character));
        ids.enumerate().find(|(_, id)| id.0 != 0).unwrap_or((0, GlyphId(0)))
    }

    /// Once the image is full, new letters only take up their room.
    pub(super) fn glyph(&mut self, character: char) -> BitmapGlyph {
        if let Some(&known) = self.glyphs.get(&character) {
            return known;
        }
        let (index, id) = self.find(character);
        let (font, ascent) = (&self.fonts[index], self.line()[0]);
        let mut glyph = BitmapGlyph {
            advance: font.face().h_advance_unscaled(id) * scale_of(font),
            ..Default::default()
        };
        let edges = edges(font, id);
        let (low, high) = edges
            .as_flattened()
            .iter()
            .fold((Vec2::MAX, Vec2::MIN), |(low, high), &it| (low.min(it), high.max(it)));
        let (corner, size) = (
            (low - REACH).floor(),
            ((high - low).ceil() + 2.0 * REACH + 2.0).min(Vec2::splat(MAX_GLYPH_SIDE)),
        );
        if !edges.is_empty()
            && let Some([left, top]) = self.make_room(size)
        {
            let rim = rim_of(&edges);
            for (x, y) in (0..size.y as usize).flat_map(|y| (0..size.x as usize).map(move |x| (x, y))) {
                let depth = depth_of(corner + Vec2::new(x as f32, y as f32) + 0.5, &edges, &rim);
                self.pixels[(top + y) * WIDTH + left + x] = (127.5 + 127.5 * depth / REACH).round() as u8;
            }
            (glyph.corner, glyph.size, glyph.offset) =
                (Vec2::new(left as f32, top as f32), size, corner + Vec2::Y * ascent);
        }
        self.glyphs.insert(character, glyph);
        glyph
    }

    fn make_room(&mut self, size: Vec2) -> Option<[usize; 2]> {
        if self.pen[0] + size.x as usize > WIDTH {
            self.pen = [0, self.pixels.len() / WIDTH];
        }
        let (place, bottom) =
            (self.pen, Some(self.pen[1] + size.y as usize).filter(|bottom| *bottom <= MAX_HEIGHT)?);
        self.pixels.resize(self.pixels.len().max(bottom * WIDTH), 0);
        (self.pen[0], self.has_grown) = (place[0] + size.x as usize, true);
        Some(place)
    }
}

fn scale_of(font: &Font) -> f32 {
    EM / font.face().units_per_em().unwrap_or(1000.0)
}

/// Straight pieces, in pixels right and down from the pen on the baseline.
fn edges(font: &Font, id: GlyphId) -> Vec<[Vec2; 2]> {
    let place = |point: Point| Vec2::new(point.x, -point.y) * scale_of(font);
    let mut edges = Vec::new();
    for curve in font.face().outline(id).into_iter().flat_map(|outline| outline.curves).take(MAX_CURVES) {
        let (points, count) = match curve {
            OutlineCurve::Line(a, b) => (vec![a, b], 1),
            OutlineCurve::Quad(a, b, c) => (vec![a, b, c], SEGMENTS_PER_CURVE),
            OutlineCurve::Cubic(a, b, c, d) => (vec![a, b, c, d], 2 * SEGMENTS_PER_CURVE),
        };
        let at = |step: usize| {
            let (mut points, share) =
                (Vec::from_iter(points.iter().copied().map(place)), step as f32 / count as f32);
            while points.len() > 1 {
                points = points.array_windows().map(|[a, b]| *a * (1.0 - share) + *b * share).collect();
            }
            points[0]
        };
        edges.extend((0..count).map(|step| [at(step), at(step + 1)]));
    }
    edges
}

/// The edges without the stretches where one stroke runs into another, which would show as cracks.
fn rim_of(edges: &[[Vec2; 2]]) -> Vec<[Vec2; 2]> {
    if edges.len() > MAX_OVERLAPPING_EDGES {
        return edges.into();
    }
    let open_stretches = |&[from, to]: &[Vec2; 2]| {
        let (at, aside) = (
            |piece: f32| from.lerp(to, piece / PIECES_PER_EDGE as f32),
            (to - from).perp().normalize_or_zero() * 0.01,
        );
        let is_open = |&piece: &usize| {
            [aside, -aside].iter().any(|side| !is_inside(at(piece as f32 + 0.5) + side, edges))
        };
        let open = Vec::from_iter((0..PIECES_PER_EDGE).filter(is_open));
        Vec::from_iter(
            open.chunk_by(|a, b| a + 1 == *b)
                .map(|run| [run[0], run[0] + run.len()].map(|piece| at(piece as f32))),
        )
    };
    edges.iter().flat_map(open_stretches).collect()
}

/// How far a point is inside the outline. Outside it is negative.
fn depth_of(point: Vec2, edges: &[[Vec2; 2]], rim: &[[Vec2; 2]]) -> f32 {
    let squared_distance = |&[from, to]: &[Vec2; 2]| {
        let (along, offset) = (to - from, point - from);
        let share = (offset.dot(along) / along.length_squared().max(1e-12)).clamp(0.0, 1.0);
        offset.distance_squared(along * share)
    };
    let distance = rim.iter().map(squared_distance).fold(f32::MAX, f32::min).sqrt();
    if is_inside(point, edges) { distance } else { -distance }
}

fn is_inside(point: Vec2, edges: &[[Vec2; 2]]) -> bool {
    let is_crossed = |&&[from, to]: &&[Vec2; 2]| {
        (from.y <= point.y) != (to.y <= point.y) && (to - from).perp_dot(point - from) * (to.y - from.y) > 0.0
    };
    edges.iter().filter(is_crossed).map(|[from, to]| (to.y - from.y).signum() as i32).sum::<i32>() != 0
}
