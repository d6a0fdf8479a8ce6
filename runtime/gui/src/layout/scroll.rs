//! A scroll viewer's window, content and bars.

use glam::{BVec2, Vec2};

use super::place::Slots;
use super::{Layout, Placed, X, Y};
use crate::node::Node;
use crate::rect::Rect;
use crate::value::alignment;

impl Layout<'_> {
    pub(super) fn scroll_viewer(
        &self,
        node: &Node,
        inner: Rect,
        padding: [Vec2; 2],
        font_size: Option<f32>,
        placed: &mut Placed,
    ) -> Slots {
        let bar = Vec2::splat(node.settings.bar_size.max(0.0) * self.scale.factor);
        let mut overflows = BVec2::FALSE;
        // A bar narrows the window, which may call for the other bar.
        loop {
            let bars = Vec2::select(BVec2::new(overflows.y, overflows.x), bar, Vec2::ZERO);
            placed.window = inner.without([Vec2::ZERO, bars]);
            let area = placed.window.without(padding);
            let mut slots = self.overlay(node, area, font_size);
            let mut end = area.end();
            for ((_, child), (_, rect)) in self.screen.children_of(node).zip(&mut slots) {
                let it = &child.settings;
                let shares = alignment(it.horizontal_alignment, it.vertical_alignment);
                for axis in [X, Y].into_iter().filter(|&axis| shares[axis] == 0.5) {
                    let stays_centered = !node.is_from_file && axis == X && rect.start.x > area.start.x;
                    rect.start[axis] = if stays_centered { rect.start.x } else { area.start[axis] };
                }
                if it.is_visible {
                    end = end.max(rect.end() + self.split_padding(child, area.size, false)[1]);
                }
            }
            let now = (end - area.end()).cmpgt(Vec2::splat(0.1));
            placed.overflow = Vec2::select(now, end - area.end(), Vec2::ZERO);
            if (overflows | now) == overflows {
                return slots;
            }
            overflows |= now;
        }
    }
}

impl Node {
    /// How far its children are moved left and up.
    pub(crate) fn scroll(&self) -> Vec2 {
        (self.scroll_shares() * self.placed.overflow).round()
    }

    pub(crate) fn scroll_shares(&self) -> Vec2 {
        Vec2::new(self.settings.horizontal_scroll, self.settings.vertical_scroll).clamp(Vec2::ZERO, Vec2::ONE)
    }

    /// The track and the thumb of the bar that scrolls along an axis, if it is shown.
    pub(crate) fn scroll_bar(&self, axis: usize) -> Option<[Rect; 2]> {
        let Placed { rect, window, overflow, .. } = self.placed;
        let across = 1 - axis;
        let border = window.start[across] - rect.start[across];
        let mut track = window;
        track.start[across] = window.end()[across];
        track.size[across] = rect.end()[across] - border - window.end()[across];
        let mut thumb = track;
        thumb.size[axis] *= (window.size[axis] / (window.size[axis] + overflow[axis])).max(0.1);
        thumb.start[axis] += (track.size[axis] - thumb.size[axis]) * self.scroll_shares()[axis];
        (overflow[axis] > 0.0).then_some([track, thumb])
    }
}
