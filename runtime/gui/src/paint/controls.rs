//! The looks of frames, lines, sliders, check boxes and scroll bars.

use glam::Vec2;

use super::pen::Pen;
use super::{Painter, outline};
use crate::class::{Class, INTERACTIVE};
use crate::layout::label_offset;
use crate::node::Node;
use crate::property::{BLACK, WHITE};
use crate::rect::Rect;
use crate::screen::Control;
use crate::value::{Length, Rgba};

/// The most dashes of one line.
const MAX_DASHES: usize = 2048;

impl Painter<'_> {
    /// A background and a border.
    pub(super) fn frame(&mut self, node: &Node, rect: Rect, background: Option<Rgba>, pen: &Pen) {
        let (it, thickness) = (&node.settings, self.thickness(node).min(rect.size.min_element() / 2.0));
        let background =
            it.disabled_color.filter(|_| !it.is_enabled && node.class.is_in(INTERACTIVE)).or(background);
        if !rect.is_empty() && (background.is_some() || thickness > 0.0) {
            let outline = self.outline(node, rect, thickness / 2.0, pen);
            self.canvas.fill(outline.iter().copied(), background, pen);
            self.canvas.stroke(
                outline,
                it.arc.abs() >= 1.0,
                thickness,
                it.border_color.or(it.color).unwrap_or(WHITE),
                pen,
            );
        }
    }

    pub(super) fn outline(&self, node: &Node, rect: Rect, inset: f32, pen: &Pen) -> Vec<Vec2> {
        match node.class {
            Class::Ellipse | Class::RadioButton => {
                outline::ellipse(rect.inset(inset), node.settings.arc, pen.zoom())
            }
            _ => outline::rounded(rect.inset(inset), self.radii(node), pen.zoom()),
        }
    }

    /// In whole pixels, to be sharp.
    pub(super) fn thickness(&self, node: &Node) -> f32 {
        let thickness = self.scale.plain(node.settings.thickness);
        if thickness > 0.0 { thickness.round().max(1.0) } else { 0.0 }
    }

    pub(super) fn radii(&self, node: &Node) -> [f32; 4] {
        let it = &node.settings;
        [it.corner_radius_x, it.corner_radius_y, it.corner_radius_z, it.corner_radius_w]
            .map(|it| it * self.scale.factor)
    }

    /// Shows that a control is hovered or pressed.
    pub(super) fn feedback(&mut self, control: Control, node: &Node, rect: Rect, pen: &Pen) {
        if let Some(veil) = self.veil(control, node.settings.background) {
            self.canvas.fill(self.outline(node, rect, 0.0, pen), Some(veil), pen);
        }
    }

    fn veil(&self, control: Control, under: Option<Rgba>) -> Option<Rgba> {
        let interaction = &self.screen.interaction;
        let is_light = under.is_some_and(|[red, green, ..]| red.min(green) > 180);
        let is_pressed = interaction.pressed.contains(&control);
        let veil = if is_pressed {
            [0, 0, 0, 72]
        } else if is_light {
            [0, 0, 0, 28]
        } else {
            [255, 255, 255, 36]
        };
        (interaction.hovered.contains(&control) && self.screen.is_usable(control)).then_some(veil)
    }

    /// White on black, to show on any background.
    pub(super) fn focus_ring(&mut self, node: &Node, pen: &Pen) {
        let width = (2.0 * self.scale.factor).round().max(1.0);
        let rect = pen.snapped(node.placed.rect).inset(-1.5 * width);
        let ring = outline::rounded(rect, self.radii(node).map(|radius| radius + 1.5 * width), pen.zoom());
        self.canvas.stroke(ring.clone(), true, width + 2.0, [0, 0, 0, 140], pen);
        self.canvas.stroke(ring, true, width, WHITE, pen);
    }

    pub(super) fn line(&mut self, node: &Node, pen: &Pen) {
        let it = &node.settings;
        let [start, end] = node.line_ends(node.placed.area, self.scale);
        let (direction, length) = (end - start).normalize_and_length();
        let mut dashes = Vec::from_iter(it.dash.iter().map(|&dash| self.scale.length(dash, length).max(0.0)));
        if dashes.iter().sum::<f32>() < 1.0 {
            dashes = vec![length];
        }
        let mut from = 0.0;
        for (index, dash) in dashes.into_iter().cycle().enumerate().take(2 * MAX_DASHES) {
            if from >= length || self.canvas.is_full() {
                break;
            }
            if index % 2 == 0 {
                let path = [from, length.min(from + dash)].map(|along| start + direction * along);
                self.canvas.stroke(
                    path.into(),
                    false,
                    self.scale.plain(it.line_width),
                    it.color.unwrap_or(WHITE),
                    pen,
                );
            }
            from += dash;
        }
    }

    pub(super) fn slider(&mut self, control: Control, node: &Node, rect: Rect, color: Rgba, pen: &Pen) {
        let it = &node.settings;
        let axis = usize::from(it.is_vertical);
        let (length, breadth) = (rect.size[axis], rect.size[1 - axis]);
        let thumb = match (it.thumb_width, self.scale.length(it.thumb_width, breadth)) {
            _ if !it.display_thumb => 0.0,
            (Length::Percent(_), width) => width,
            (_, width) if it.is_thumb_circle => width.max(breadth),
            (_, width) => width.min(breadth),
        };
        let offset = self.scale.length(it.bar_offset, breadth).min(breadth);
        let share =
            ((it.slider_value() - it.minimum) / (it.maximum - it.minimum).max(f64::MIN_POSITIVE)) as f32;
        let middle = thumb / 2.0 + share * (length - thumb);
        // The part between two distances from the low end, less a margin on each side.
        let part = |from: f32, to: f32, margin: f32| {
            let sides = [Vec2::new(from, margin), Vec2::new(length - to, margin)];
            let [low, high] = sides.map(|side| Vec2::new(side.y, side.x));
            pen.snapped(rect.without(if it.is_vertical { [high, low] } else { sides }))
        };
        let end = if it.is_thumb_clamped { 0.0 } else { thumb / 2.0 };
        let is_round = !node.is_from_file || it.is_thumb_clamped && it.is_thumb_circle;
        let bars = [(length - end, it.background), (middle, Some(color).filter(|_| it.display_value_bar))];
        for (bar, color) in bars.map(|(to, color)| (part(end, to, offset), color)) {
            if !bar.is_empty() {
                self.canvas.fill(
                    outline::rounded(bar, [if is_round { breadth } else { 0.0 }; 4], pen.zoom()),
                    color,
                    pen,
                );
            }
        }
        if it.display_thumb {
            let place = part(middle - thumb / 2.0, middle + thumb / 2.0, 0.0);
            let radius = (if it.is_thumb_clamped { breadth - 2.0 * offset } else { thumb - offset }) / 2.0;
            let circle =
                outline::ellipse(Rect::new(place.center(), Vec2::ZERO).inset(-radius), 1.0, pen.zoom());
            let shape = if it.is_thumb_circle { circle } else { place.inset(0.5).corners().into() };
            let fill = it.thumb_color.or(Some(color));
            for color in [fill, self.veil(control, fill)] {
                self.canvas.fill(shape.iter().copied(), color, pen);
            }
            if let Some(border) = it.border_color {
                self.canvas.stroke(shape, true, 1.0, border, pen);
            }
        }
    }

    pub(super) fn check(
        &mut self,
        control: Control,
        node: &Node,
        mut rect: Rect,
        color: Option<Rgba>,
        pen: &Pen,
    ) {
        let it = &node.settings;
        let color = color.unwrap_or(if node.is_from_file && node.class == Class::RadioButton {
            BLACK
        } else {
            WHITE
        });
        if !it.text.is_empty() {
            self.single_line(node, rect.start.x + label_offset(rect.size.y), color, pen);
            rect.size.x = rect.size.y;
        }
        self.frame(node, rect, it.background, pen);
        if it.is_checked {
            let (ratio, thickness) = (it.check_size_ratio.clamp(0.0, 1.0), self.thickness(node));
            let margin = (rect.size - (rect.size - thickness) * ratio) / 2.0;
            let mark = match node.class {
                Class::RadioButton => {
                    outline::ellipse(rect.without([margin + thickness / 2.0; 2]), 1.0, pen.zoom())
                }
                _ => outline::rounded(
                    rect.without([margin.round(); 2]),
                    self.radii(node).map(|it| it * ratio),
                    pen.zoom(),
                ),
            };
            self.canvas.fill(mark, Some(color), pen);
        }
        self.feedback(control, node, rect, pen);
    }

    pub(super) fn scroll_bars(&mut self, node: &Node, pen: &Pen) {
        for [track, thumb] in (0..2).filter_map(|axis| node.scroll_bar(axis)) {
            let thumb = pen.snapped(thumb).inset(1.0);
            let radius = if node.is_from_file { 0.0 } else { thumb.size.min_element() };
            self.canvas.fill(pen.snapped(track).corners(), node.settings.bar_background, pen);
            self.canvas.fill(outline::rounded(thumb, [radius; 4], pen.zoom()), node.settings.bar_color, pen);
        }
    }
}
