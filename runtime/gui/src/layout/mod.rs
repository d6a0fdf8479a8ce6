//! Gives each control its rectangle.

mod grid;
mod measure;
mod place;
mod scale;
mod scroll;

use std::sync::Arc;

use glam::Vec2;

pub(crate) use scale::{Scale, Scaling};

use crate::assets::Assets;
use crate::class::{Class, WORDED};
use crate::node::Node;
use crate::rect::Rect;
use crate::screen::{Control, Screen};
use crate::text::{Line, Shaped, Typeface, Typesetter};
use crate::value::{MAX_NUMBER, Slant, Weight};

const X: usize = 0;
const Y: usize = 1;

/// What layout found for a control, in real pixels and before any scrolling.
#[derive(Clone, Default)]
pub(crate) struct Placed {
    pub rect: Rect,
    /// The part of its parent that it was placed in, such as a grid's cell.
    pub area: Rect,
    /// What a scroll viewer shows of its content, beside the bars.
    pub window: Rect,
    /// How much larger than the window that content is.
    pub overflow: Vec2,
    pub font_size: f32,
    pub line_spacing: f32,
    pub lines: Vec<Line>,
}

/// One run of layout.
struct Layout<'a> {
    screen: &'a Screen,
    scale: Scale,
}

/// What a parent offers a child.
#[derive(Clone, Copy)]
struct Room {
    size: Vec2,
    font_size: Option<f32>,
}

impl Screen {
    /// Lays the controls out for a size in real pixels, unless that has been done and nothing has changed.
    pub fn lay_out(&mut self, size: Vec2, assets: &mut Assets) {
        let size = if size.is_finite() { size.clamp(Vec2::ONE, Vec2::splat(MAX_NUMBER)) } else { Vec2::ONE };
        let wanted = Some((size, assets.generation));
        if self.laid_out_for == wanted {
            return;
        }
        self.size = size;
        self.fetch(self.root(), &Typeface { generation: assets.generation, ..Typeface::default() }, assets);
        let mut placements = Vec::with_capacity(self.len());
        if let Ok(root) = self.node(self.root()) {
            let layout = Layout { screen: self, scale: self.scale() };
            let area = Rect::new(Vec2::ZERO, size);
            let rect = layout.rect(root, area, None);
            layout.place(
                (self.root(), root),
                Placed { rect, area, ..Placed::default() },
                None,
                &mut placements,
            );
        }
        for (control, placed) in placements {
            if let Some(node) = self.nodes.get_mut(&control) {
                node.placed = placed;
            }
        }
        self.laid_out_for = wanted;
        self.layout_count += 1;
        self.revision += 1;
        self.settle_focus();
    }

    pub(crate) fn scale(&self) -> Scale {
        self.scaling.at(self.size)
    }

    /// Brings the pictures and glyphs of a subtree up to date.
    fn fetch(&mut self, control: Control, inherited: &Typeface, assets: &mut Assets) {
        let Some(node) = self.nodes.get_mut(&control) else { return };
        let it = &node.settings;
        let typeface = Typeface {
            families: it.font_family.as_ref().unwrap_or(&inherited.families).clone(),
            is_bold: it.font_weight.map_or(inherited.is_bold, |weight| weight == Weight::Bold),
            is_italic: it.font_style.map_or(inherited.is_italic, |slant| slant == Slant::Italic),
            generation: inherited.generation,
        };
        if !node.keeps_picture {
            node.picture = it.source.as_ref().and_then(|source| assets.picture(source));
        }
        let text = node.shown_text();
        let is_fresh = node.shaped.as_ref().is_some_and(|old| old.text == *text && old.typeface == typeface);
        if !is_fresh && node.class != Class::Button && node.class.is_in(WORDED) {
            // Babylon's default font, which a package may bring.
            let families =
                if typeface.families.is_empty() && node.is_from_file { "Arial" } else { &typeface.families };
            let fonts = assets.fonts(families, self.file.as_ref());
            node.shaped = Some(Arc::new(Shaped::new(text.clone(), typeface.clone(), fonts)));
        }
        for child in node.children.clone() {
            self.fetch(child, &typeface, assets);
        }
    }
}

impl Node {
    pub(crate) fn typesetter(&self, size: f32, spacing: f32) -> Option<Typesetter<'_>> {
        let measures_ink = self.is_from_file && self.class == Class::TextBlock;
        Some(Typesetter { shaped: self.shaped.as_ref()?, size, spacing, measures_ink })
    }

    /// The part of its picture that an image shows, in the picture's pixels.
    pub(crate) fn source_rect(&self) -> Option<Rect> {
        let (it, whole) = (&self.settings, self.picture.as_ref()?.size);
        let cell = Vec2::new(it.cell_width, it.cell_height);
        if it.cell_id >= 0 && cell.min_element() >= 1.0 {
            let columns = ((whole.x / cell.x) as i32).max(1);
            let place = Vec2::new((it.cell_id % columns) as f32, (it.cell_id / columns) as f32);
            return Some(Rect::new(place * cell, cell));
        }
        let part = Vec2::new(it.source_width, it.source_height);
        Some(Rect::new(
            Vec2::new(it.source_left, it.source_top),
            Vec2::select(part.cmpgt(Vec2::ZERO), part, whole),
        ))
    }

    /// The ends of a line that is drawn in `area`.
    pub(crate) fn line_ends(&self, area: Rect, scale: Scale) -> [Vec2; 2] {
        let it = &self.settings;
        [[it.x1, it.y1], [it.x2, it.y2]].map(|end| area.start + scale.lengths(end, area.size))
    }
}

/// How far a check box's label starts from the box's left, for a box of this height.
pub(crate) fn label_offset(height: f32) -> f32 {
    (height * 1.4).round()
}
