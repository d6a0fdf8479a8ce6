//! Where a control lies in its parent.

use glam::Vec2;

use super::{Layout, Placed, Room, X, Y};
use crate::class::Class;
use crate::node::Node;
use crate::rect::Rect;
use crate::screen::Control;
use crate::value::alignment;

/// For each child, the area that it is placed in and its rectangle.
pub(super) type Slots = Vec<(Rect, Rect)>;

impl Layout<'_> {
    /// Completes a control whose rectangle is known, and places all below it.
    pub(super) fn place(
        &self,
        (control, node): (Control, &Node),
        mut placed: Placed,
        font_size: Option<f32>,
        out: &mut Vec<(Control, Placed)>,
    ) {
        let room = Room { size: placed.area.size, font_size };
        if let Some(typesetter) = self.typesetter(node, room) {
            (placed.font_size, placed.line_spacing) = (typesetter.size, typesetter.spacing);
            placed.lines = match node.class {
                Class::TextBlock => {
                    typesetter.lines(node.settings.text_wrapping, placed.rect.size.x, placed.rect.size.y)
                }
                _ => vec![typesetter.single_line()],
            };
        }
        let font_size = self.font_size(node, room);
        let mut inner = placed.rect.inset(self.border(node));
        if node.spans_parent {
            let across = usize::from(!node.settings.is_vertical);
            inner.size[across] = room.size[across];
        }
        let inner_padding = self.split_padding(node, room.size, true);
        let slots = match node.class {
            Class::StackPanel => self.stack(node, inner.without(inner_padding), font_size),
            Class::Grid => self.grid(node, inner.without(inner_padding), font_size),
            Class::ScrollViewer => self.scroll_viewer(node, inner, inner_padding, font_size, &mut placed),
            _ => self.overlay(node, inner.without(inner_padding), font_size),
        };
        out.push((control, placed));
        for (child, (area, rect)) in self.screen.children_of(node).zip(slots) {
            self.place(child, Placed { rect, area, ..Placed::default() }, font_size, out);
        }
    }

    /// The rectangle that its size, alignment, offset and padding give it in an area.
    pub(super) fn rect(&self, node: &Node, area: Rect, font_size: Option<f32>) -> Rect {
        let it = &node.settings;
        if node.class == Class::Line {
            return Rect::around(node.line_ends(area, self.scale))
                .inset(-self.scale.plain(it.line_width) / 2.0);
        }
        let room = Room { size: area.size, font_size };
        let size = Vec2::new(self.length(node, X, room), self.length(node, Y, room));
        let aligned = (area.size - size) * alignment(it.horizontal_alignment, it.vertical_alignment);
        let start = area.start + aligned + self.scale.lengths([it.left, it.top], area.size);
        Rect::new(start, size).without(self.split_padding(node, area.size, false))
    }

    /// Its padding if that lies on the given side of its background's edge, and otherwise none.
    pub(super) fn split_padding(&self, node: &Node, whole: Vec2, inside: bool) -> [Vec2; 2] {
        if node.settings.descendants_only_padding == inside {
            self.padding(node, whole)
        } else {
            [Vec2::ZERO; 2]
        }
    }

    pub(super) fn overlay(&self, node: &Node, area: Rect, font_size: Option<f32>) -> Slots {
        self.screen.children_of(node).map(|(_, child)| (area, self.rect(child, area, font_size))).collect()
    }

    fn stack(&self, node: &Node, area: Rect, font_size: Option<f32>) -> Slots {
        let axis = usize::from(node.settings.is_vertical);
        let mut next = area.start[axis];
        let slot = |(_, child): (Control, &Node)| {
            let mut rect = self.rect(child, area, font_size);
            let [before, after] = self.split_padding(child, area.size, false);
            rect.start[axis] = next + before[axis];
            // In Babylon, a child whose length is a percentage lies under the next one.
            let takes_room = !node.is_from_file
                || self.own_length(child, axis, Room { size: area.size, font_size }).is_some();
            if child.settings.is_visible && takes_room {
                next = rect.end()[axis] + after[axis] + node.settings.spacing * self.scale.factor;
            }
            (area, rect)
        };
        self.screen.children_of(node).map(slot).collect()
    }
}
