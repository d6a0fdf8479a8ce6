//! Rows and columns.

use glam::Vec2;

use super::place::Slots;
use super::{Layout, Room, X, Y};
use crate::node::Node;
use crate::rect::Rect;
use crate::value::{Length, MAX_TRACKS};

impl Layout<'_> {
    pub(super) fn grid(&self, node: &Node, area: Rect, font_size: Option<f32>) -> Slots {
        let [columns, rows] = [X, Y].map(|axis| self.spans(node, axis, area.size[axis]));
        let slot = |child: &Node| {
            let ((left, width), (top, height)) = (track_of(child, X, &columns), track_of(child, Y, &rows));
            let cell = Rect::new(area.start + Vec2::new(left, top), Vec2::new(width, height));
            (cell, self.rect(child, cell, font_size))
        };
        self.screen.children_of(node).map(|(_, child)| slot(child)).collect()
    }

    /// The least length at which every child fits its cell.
    pub(super) fn grid_length(&self, node: &Node, axis: usize, room: Room) -> f32 {
        let tracks = self.tracks(node, axis);
        let columns = self.spans(node, X, room.size.x);
        let children = self.screen.children_of(node).filter(|(_, child)| child.settings.is_visible);
        let needs = children.filter_map(|(_, child)| {
            let weight = Some(weight(track_of(child, axis, &tracks))).filter(|&weight| weight > 0.0)?;
            let size = room.size.with_x(track_of(child, X, &columns).1);
            Some(self.own_length(child, axis, Room { size, ..room })? / weight)
        });
        let (fixed, weights) = self.totals(node, &tracks);
        fixed + needs.fold(0.0, f32::max) * weights
    }

    /// The start and the length of each row or column.
    fn spans(&self, node: &Node, axis: usize, whole: f32) -> Vec<(f32, f32)> {
        let tracks = self.tracks(node, axis);
        let (fixed, weights) = self.totals(node, &tracks);
        let mut next = 0.0;
        let span = |&track: &Length| {
            let share = (whole - fixed).max(0.0) * weight(track) / weights.max(f32::MIN_POSITIVE);
            let length = self.scale.length(track, 0.0).max(0.0)
                + if node.is_from_file { share.round() } else { share };
            let start = next;
            next += length + node.settings.spacing * self.scale.factor;
            (start, length)
        };
        tracks.iter().map(span).collect()
    }

    /// The pixels that fixed tracks and gaps take, and the sum of the other tracks' weights.
    fn totals(&self, node: &Node, tracks: &[Length]) -> (f32, f32) {
        let gaps = (tracks.len() - 1) as f32 * node.settings.spacing * self.scale.factor;
        let fixed: f32 = tracks.iter().map(|&track| self.scale.length(track, 0.0).max(0.0)).sum();
        (fixed + gaps, tracks.iter().copied().map(weight).sum())
    }

    /// There is always one at least.
    fn tracks(&self, node: &Node, axis: usize) -> Vec<Length> {
        let given = [&node.settings.columns, &node.settings.rows][axis];
        if !given.is_empty() {
            return given.clone();
        }
        let last = self.screen.children_of(node).map(|(_, child)| index(child, axis)).max().unwrap_or(0);
        vec![Length::Auto; (last + 1).min(MAX_TRACKS)]
    }
}

fn weight(track: Length) -> f32 {
    match track {
        Length::Pixels(_) => 0.0,
        Length::Percent(percent) => percent.max(0.0),
        Length::Auto => 100.0,
    }
}

fn index(child: &Node, axis: usize) -> usize {
    [child.settings.column, child.settings.row][axis].max(0) as usize
}

/// A child beyond the last track goes in that one.
fn track_of<T: Copy>(child: &Node, axis: usize, tracks: &[T]) -> T {
    tracks[index(child, axis).min(tracks.len() - 1)]
}
