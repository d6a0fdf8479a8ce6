//! Turns a screen into triangles.

mod atlas;
mod canvas;
mod controls;
mod image;
mod lettering;
mod outline;
mod pen;

use std::sync::Arc;

use glam::{Affine2, Vec2};
use moonlet_level::Image;

pub use atlas::GlyphAtlas;

use crate::class::{Class, INTERACTIVE};
use crate::layout::Scale;
use crate::node::Node;
use crate::property::{BLACK, WHITE};
use crate::rect::Rect;
use crate::screen::{Control, Screen};
use crate::value::Rgba;
use canvas::Canvas;
use pen::Pen;

/// Triangles that are drawn in one call, in order, and with neither side culled.
#[derive(Clone, Debug)]
pub struct Batch {
    /// The corners.
    pub vertices: Vec<Vertex>,
    /// Places in `vertices`.
    pub triangles: Vec<[u32; 3]>,
    /// What the vertices' colours are multiplied by.
    pub texture: Source,
    /// Left, top, width and height in whole pixels. Nothing outside it is drawn.
    pub clip: [f32; 4],
    /// If there are any, nothing outside these triangles is drawn either.
    pub clip_shape: Option<Vec<[Vec2; 3]>>,
}

/// A corner of a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vertex {
    /// In real pixels from the top left.
    pub position: Vec2,
    /// From 0 at the texture's top left to 1 at its bottom right.
    pub uv: Vec2,
    /// sRGB with straight alpha.
    pub color: [u8; 4],
}

/// The texture of a batch.
#[derive(Clone, Debug)]
pub enum Source {
    /// Plain white.
    None,
    /// White, with the atlas's coverage as alpha.
    Glyphs,
    /// A picture.
    Image(Arc<Image>),
}

impl Screen {
    /// The picture by the last layout, from back to front.
    pub fn paint(&self, atlas: &mut GlyphAtlas) -> Vec<Batch> {
        let mut may_empty = true;
        loop {
            let batches = self.paint_once(atlas);
            if !atlas.make_room(&mut may_empty) {
                return batches;
            }
        }
    }

    fn paint_once(&self, atlas: &mut GlyphAtlas) -> Vec<Batch> {
        let pen = Pen::new(Rect::new(Vec2::ZERO, self.size));
        let mut painter =
            Painter { screen: self, scale: self.scale(), canvas: Canvas::default(), atlas, ring: None };
        if let Ok(root) = self.node(self.root()) {
            let inherited = Inherited { color: None, is_enabled: true, window: pen.clone(), pen };
            painter.control(self.root(), root, &inherited);
        }
        if let Some((node, pen)) = painter.ring.take() {
            painter.focus_ring(node, &pen);
        }
        painter.canvas.batches
    }
}

struct Painter<'a> {
    screen: &'a Screen,
    scale: Scale,
    canvas: Canvas,
    atlas: &'a mut GlyphAtlas,
    /// The control with the focus. Its ring is drawn last, so that its neighbours do not cover it.
    ring: Option<(&'a Node, Pen)>,
}

/// What a control passes on to its children.
#[derive(Clone)]
struct Inherited {
    pen: Pen,
    color: Option<Rgba>,
    is_enabled: bool,
    /// The pen of the nearest scroll viewer's window, whose clip alone cuts the focus ring.
    window: Pen,
}

impl<'a> Painter<'a> {
    fn control(&mut self, control: Control, node: &'a Node, inherited: &Inherited) {
        let it = &node.settings;
        let mut own = inherited.clone();
        own.color = it.color.or(own.color);
        own.is_enabled &= it.is_enabled;
        let is_dimmed = !own.is_enabled && node.class.is_in(INTERACTIVE) && it.disabled_color.is_none();
        own.pen.alpha *= it.alpha.clamp(0.0, 1.0) * if is_dimmed { 0.45 } else { 1.0 };
        own.pen.transform *= node.transform();
        if !it.is_visible || own.pen.alpha == 0.0 || !own.pen.transform.is_finite() {
            return;
        }
        let (pen, rect) = (&own.pen, own.pen.snapped(node.placed.rect));
        if self.screen.focused() == Some(control) && !self.screen.interaction.is_focus_borrowed {
            self.ring = Some((node, pen.with_clip_of(&own.window)));
        }
        let color = own.color.unwrap_or(if node.is_from_file { BLACK } else { WHITE });
        match node.class {
            Class::TextBlock => {
                self.text_block(node, color, &if it.clip_content { pen.clipped(rect) } else { pen.clone() })
            }
            Class::Image => self.image(node, rect, pen),
            Class::Line => self.line(node, pen),
            Class::Slider => self.slider(control, node, rect, color, pen),
            Class::Checkbox | Class::RadioButton => self.check(control, node, rect, own.color, pen),
            Class::InputText => self.input(control, node, rect, color, pen),
            _ => self.parent(control, node, rect, &own),
        }
    }

    fn parent(&mut self, control: Control, node: &'a Node, rect: Rect, own: &Inherited) {
        let it = &node.settings;
        self.frame(node, rect, it.background, &own.pen);
        let mut inner = own.clone();
        if it.clip_content || it.clip_children && !node.is_from_file {
            inner.pen = inner.pen.clipped(rect);
        }
        if it.clip_children
            && !node.children.is_empty()
            && (node.class == Class::Ellipse || self.radii(node) != [0.0; 4])
        {
            let border = if node.class == Class::Ellipse { 0.0 } else { self.thickness(node) };
            inner.pen = inner.pen.clipped_to(self.outline(node, rect, border, &own.pen));
        }
        if node.class == Class::ScrollViewer {
            inner.pen = inner.pen.clipped(node.placed.window);
            inner.pen.transform *= Affine2::from_translation(-node.scroll());
            inner.window = inner.pen.clone();
        }
        for (child, child_node) in self.screen.children_of(node) {
            if node.class == Class::Grid && it.clip_content {
                let cell = Inherited { pen: inner.pen.clipped(child_node.placed.area), ..inner.clone() };
                self.control(child, child_node, &cell);
            } else {
                self.control(child, child_node, &inner);
            }
        }
        match node.class {
            Class::Button => self.feedback(control, node, rect, &own.pen),
            Class::ScrollViewer => self.scroll_bars(node, &own.pen),
            _ => {}
        }
    }
}
