//! Pictures: stretched, fitted or in nine patches.

use glam::Vec2;

use super::pen::Pen;
use super::{Painter, Source};
use crate::node::Node;
use crate::property::WHITE;
use crate::rect::Rect;
use crate::value::Stretch;

impl Painter<'_> {
    pub(super) fn image(&mut self, node: &Node, rect: Rect, pen: &Pen) {
        let (Some(picture), Some(source)) = (&node.picture, node.source_rect()) else { return };
        let it = &node.settings;
        let texture = Source::Image(picture.image.clone());
        let is_turned = pen.transform.x_axis.y != 0.0;
        let mut draw = |to: Rect, from: Rect, has_fringe: bool| {
            let corners = to.corners().map(|corner| pen.transform.transform_point2(corner));
            let uv = Rect::new(from.start / picture.size, from.size / picture.size);
            if !to.is_empty() {
                self.canvas.quad(corners, uv, WHITE, &texture, pen);
                if has_fringe {
                    self.canvas.fringe(corners, uv, &texture, pen);
                }
            }
        };
        match it.stretch {
            Stretch::None | Stretch::Fill | Stretch::Extend => draw(rect, source, is_turned),
            Stretch::Uniform => {
                let size = source.size * (rect.size / source.size).min_element();
                draw(pen.snapped(Rect::new(rect.center() - size / 2.0, size)), source, is_turned);
            }
            Stretch::NinePatch => {
                let before = Vec2::new(it.slice_left, it.slice_top).max(Vec2::ZERO);
                let after = (source.size - Vec2::new(it.slice_right, it.slice_bottom)).max(Vec2::ZERO);
                // Corners shrink where they would overlap.
                let scale = (rect.size / (before + after).max(Vec2::ONE)).min(Vec2::splat(self.scale.factor));
                let to = patches(rect, (before * scale).round(), (after * scale).round());
                to.zip(patches(source, before, after)).for_each(|(to, from)| draw(to, from, false));
            }
        }
    }
}

fn patches(rect: Rect, before: Vec2, after: Vec2) -> impl Iterator<Item = Rect> {
    let cuts = [rect.start, rect.start + before, rect.end() - after, rect.end()];
    let crossing = move |column: usize, row: usize| Vec2::new(cuts[column].x, cuts[row].y);
    (0..9).map(move |index| {
        Rect::between(crossing(index % 3, index / 3), crossing(index % 3 + 1, index / 3 + 1))
    })
}
