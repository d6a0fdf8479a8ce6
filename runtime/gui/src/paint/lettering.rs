//! Text blocks, labels and text fields.

use glam::{Affine2, Vec2};

use super::atlas::{MAX_GLYPH_SIZE, Stamp};
use super::pen::Pen;
use super::{Painter, Source};
use crate::node::Node;
use crate::rect::Rect;
use crate::screen::Control;
use crate::text::{Line, Typesetter};
use crate::value::{Rgba, alignment};

/// How far an upright font leans when it stands in for an italic one.
const SLANT: f32 = 0.25;
/// How far a regular font's edges move out when it stands in for a bold one, in ems.
const BOLDNESS: f32 = 0.02;

/// One pass over a text's glyphs.
#[derive(Clone, Copy)]
struct Ink {
    color: Rgba,
    /// How far the edges move out, in pixels.
    spread: f32,
}

impl Painter<'_> {
    pub(super) fn text_block(&mut self, node: &Node, color: Rgba, pen: &Pen) {
        let (it, placed) = (&node.settings, &node.placed);
        let Some(text) = node.typesetter(placed.font_size, placed.line_spacing) else { return };
        let (ascent, height) = text.line_metrics();
        let shares = alignment(it.text_horizontal_alignment, it.text_vertical_alignment);
        // Babylon leaves the lines' spacing out when it aligns them.
        let whole = if node.is_from_file {
            height * placed.lines.len() as f32
        } else {
            text.height(placed.lines.len())
        };
        let lines = placed.lines.iter().enumerate().map(|(index, line)| {
            let corner = placed.rect.start + (placed.rect.size - Vec2::new(line.width, whole)) * shares;
            (line, corner + Vec2::Y * (ascent + (height + text.spacing) * index as f32))
        });
        let spread = self.scale.plain(it.outline_width) / 2.0;
        let shadow = Vec2::new(it.shadow_offset_x, it.shadow_offset_y) * self.scale.factor;
        let passes = [
            (it.shadow_color.filter(|_| shadow != Vec2::ZERO), spread, shadow),
            (it.outline_color.filter(|_| spread > 0.0), spread, Vec2::ZERO),
            (Some(color), 0.0, Vec2::ZERO),
        ];
        for (color, spread, offset) in passes {
            let Some(color) = color else { continue };
            for (line, origin) in lines.clone() {
                self.glyphs(text, line, origin + offset, Ink { color, spread }, pen);
            }
        }
        let thickness = (text.size * 0.05).round().max(1.0);
        let rules = [(it.underline, self.scale.plain(3.0)), (it.line_through, -text.size / 3.0)];
        for (_, drop) in rules.into_iter().filter(|&(is_drawn, _)| is_drawn) {
            for (line, origin) in lines.clone() {
                let rule =
                    Rect::new(origin + Vec2::Y * (drop - thickness / 2.0), Vec2::new(line.width, thickness));
                self.canvas.fill(pen.snapped(rule).corners(), Some(color), pen);
            }
        }
    }

    pub(super) fn input(&mut self, control: Control, node: &Node, rect: Rect, color: Rgba, pen: &Pen) {
        let it = &node.settings;
        let is_typing = self.screen.is_typing() && self.screen.focused() == Some(control);
        self.frame(node, rect, if is_typing { it.focused_background } else { it.background }, pen);
        let (field, start) = self.screen.text_field(control, node);
        let text_color = if it.text.is_empty() { it.placeholder_color.unwrap_or(color) } else { color };
        self.single_line(node, start, text_color, &pen.clipped(field));
        if let Some(text) = node.typesetter(node.placed.font_size, 0.0).filter(|_| is_typing) {
            let x = start + text.shaped.offset(self.screen.caret(node)) * text.size;
            let size = Vec2::new((2.0 * self.scale.factor).round().max(1.0), text.height(1).min(rect.size.y));
            let caret = Rect::new(Vec2::new(x, rect.center().y - size.y / 2.0), size);
            self.canvas.fill(pen.snapped(caret).corners(), Some(color), pen);
        }
    }

    /// A control's text from `x` on, half way down it.
    pub(super) fn single_line(&mut self, node: &Node, x: f32, color: Rgba, pen: &Pen) {
        if let (Some(text), Some(line)) =
            (node.typesetter(node.placed.font_size, 0.0), node.placed.lines.first())
        {
            let (ascent, height) = text.line_metrics();
            let origin = Vec2::new(x, node.placed.rect.center().y - height / 2.0 + ascent);
            self.glyphs(text, line, origin, Ink { color, spread: 0.0 }, pen);
        }
    }

    /// A line that starts at `origin` on its baseline.
    fn glyphs(&mut self, text: Typesetter, line: &Line, origin: Vec2, ink: Ink, pen: &Pen) {
        let real_size = text.size * pen.zoom();
        let size = real_size.min(MAX_GLYPH_SIZE);
        // From the atlas's pixels to the screen's.
        let matrix = pen.transform.matrix2 * (text.size / size);
        let is_sharp = matrix.abs_diff_eq(glam::Mat2::IDENTITY, 1e-4);
        let reach = pen.clip.inset(-2.0 * real_size - ink.spread);
        for glyph in text.shaped.glyphs_of(line).filter(|glyph| glyph.ink.is_some() && size >= 1.0) {
            let mut place = pen.transform.transform_point2(origin + Vec2::X * glyph.x * text.size);
            let Some(font) = text.shaped.fonts.get(glyph.font).filter(|_| reach.contains(place)) else {
                continue;
            };
            let mut shift = 0.0;
            if is_sharp {
                // Small text is evenly spaced only if its glyphs can start within a pixel.
                let steps = if size < 40.0 { 4.0 } else { 1.0 };
                let x = (place.x * steps).round() / steps;
                (place, shift) = (Vec2::new(x.floor(), place.y.round()), x - x.floor());
            }
            let typeface = &text.shaped.typeface;
            let boldness = if typeface.is_bold && !font.is_bold() { BOLDNESS } else { 0.0 };
            let stamp =
                Stamp { glyph: glyph.id, size, shift, spread: size * (ink.spread / text.size + boldness) };
            if let Some([rect, uv]) = self.atlas.find(font, stamp) {
                let slant = if typeface.is_italic && !font.is_italic() { SLANT } else { 0.0 };
                let to_screen = Affine2::from_mat2_translation(
                    if is_sharp { glam::Mat2::IDENTITY } else { matrix },
                    place,
                );
                let corners =
                    rect.corners().map(|it| to_screen.transform_point2(it - Vec2::X * it.y * slant));
                self.canvas.quad(corners, uv, ink.color, &Source::Glyphs, pen);
            }
        }
    }
}
