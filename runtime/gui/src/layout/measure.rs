//! How large a control is, with its padding.
//!
//! A height may ask for widths, but a width never asks for a measured height. That keeps the work
//! from doubling with each level of nesting.

use glam::Vec2;

use super::{Layout, Room, X, Y, label_offset};
use crate::class::{Class, PARENTS};
use crate::node::Node;
use crate::text::Typesetter;
use crate::value::{Length, MAX_NUMBER, Wrapping};

/// In real pixels.
const MAX_FONT_SIZE: f32 = 1024.0;
/// The least that a button measures when it fits its label.
const BUTTON_SIZE: Vec2 = Vec2::new(260.0, 48.0);
const SLIDER_LENGTH: f32 = 260.0;
/// The height of a slider or a check box.
const HANDLE_SIZE: f32 = 28.0;

impl Layout<'_> {
    pub(super) fn length(&self, node: &Node, axis: usize, room: Room) -> f32 {
        self.own_length(node, axis, room).unwrap_or_else(|| self.declared_length(node, axis, room))
    }

    /// Its length, unless that is a share of its parent's.
    pub(super) fn own_length(&self, node: &Node, axis: usize, room: Room) -> Option<f32> {
        let it = &node.settings;
        let length = match (it.fixed_ratio > 0.0, it.fixed_ratio_master_is_width, axis) {
            (true, true, Y) => Some(self.length(node, X, room) * it.fixed_ratio),
            (true, false, X) => Some(self.declared_length(node, Y, room) * it.fixed_ratio),
            _ => self.fitted_length(node, axis, room).or_else(|| {
                matches!(declared(node, axis), Length::Pixels(_))
                    .then(|| self.declared_length(node, axis, room))
            }),
        };
        length.map(|length| length.clamp(0.0, MAX_NUMBER))
    }

    /// With nothing to fit, "auto" fills the room.
    fn declared_length(&self, node: &Node, axis: usize, room: Room) -> f32 {
        match declared(node, axis) {
            Length::Auto => room.size[axis],
            Length::Pixels(pixels) if node.settings.resize_to_fit => self.scale.plain(pixels),
            length => self.scale.length(length, room.size[axis]).max(0.0),
        }
    }

    /// The length of its content, if it is to fit that.
    fn fitted_length(&self, node: &Node, axis: usize, room: Room) -> Option<f32> {
        let it = &node.settings;
        let is_auto = declared(node, axis) == Length::Auto;
        let [before, after] = self.padding(node, room.size);
        let padding = before + after;
        let content = match node.class {
            Class::TextBlock => self.text_length(node, axis, room, padding)?,
            Class::Image if it.auto_scale => {
                return Some(node.picture.as_ref()?.size[axis] * self.scale.factor);
            }
            _ if !is_auto && ![it.adapt_width_to_children, it.adapt_height_to_children][axis] => return None,
            Class::Image => self.image_length(node, axis, room, padding),
            Class::Slider if axis == usize::from(it.is_vertical) => SLIDER_LENGTH * self.scale.factor,
            Class::Slider => HANDLE_SIZE * self.scale.factor,
            Class::Checkbox | Class::RadioButton => self.check_length(node, axis, room, padding),
            Class::InputText => BUTTON_SIZE[axis] * self.scale.factor,
            _ => return self.parent_length(node, axis, room, padding),
        };
        Some(content + padding[axis])
    }

    fn text_length(&self, node: &Node, axis: usize, room: Room, padding: Vec2) -> Option<f32> {
        let it = &node.settings;
        let resizes =
            it.resize_to_fit && (axis == Y || it.text_wrapping == Wrapping::Clip || it.force_resize_width);
        if !resizes && declared(node, axis) != Length::Auto {
            return None;
        }
        let typesetter = self.typesetter(node, room)?;
        let width = if axis == X { self.declared_length(node, X, room) } else { self.length(node, X, room) };
        let lines = typesetter.lines(it.text_wrapping, width - padding.x, f32::INFINITY);
        let widest = lines.iter().map(|line| line.width).fold(0.0, f32::max);
        Some([widest.ceil(), typesetter.height(lines.len())][axis])
    }

    /// The picture's size, or its proportions if the other side is given.
    fn image_length(&self, node: &Node, axis: usize, room: Room, padding: Vec2) -> f32 {
        let other = 1 - axis;
        node.source_rect().map_or(0.0, |source| match declared(node, other) {
            Length::Auto => source.size[axis] * self.scale.factor,
            _ => {
                (self.declared_length(node, other, room) - padding[other]) * source.size[axis]
                    / source.size[other].max(1.0)
            }
        })
    }

    fn check_length(&self, node: &Node, axis: usize, room: Room, padding: Vec2) -> f32 {
        let side = match node.settings.height {
            Length::Auto => HANDLE_SIZE * self.scale.factor,
            _ => self.declared_length(node, Y, room) - padding.y,
        };
        let label = self.typesetter(node, room).filter(|_| axis == X && !node.settings.text.is_empty());
        label.map_or(side, |label| label_offset(side) + label.single_line().width.ceil())
    }

    fn parent_length(&self, node: &Node, axis: usize, room: Room, padding: Vec2) -> Option<f32> {
        let it = &node.settings;
        let frame = padding + 2.0 * self.border(node);
        let width = if axis == X { room.size.x } else { self.length(node, X, room) };
        let outer = Vec2::new(width, self.declared_length(node, Y, room));
        let inner = Room { size: (outer - frame).max(Vec2::ZERO), font_size: self.font_size(node, room) };
        let children = self.screen.children_of(node).filter(|(_, child)| child.settings.is_visible);
        let lengths = children.filter_map(|(_, child)| self.own_length(child, axis, inner));
        let is_stacked = node.class == Class::StackPanel && axis == usize::from(it.is_vertical);
        let content = match node.class {
            _ if is_stacked => {
                let (sum, count) =
                    lengths.fold((0.0, 0.0), |(sum, count), length| (sum + length, count + 1.0));
                // Babylon leaves the gap before a hidden last child.
                let ends_hidden =
                    self.screen.children_of(node).next_back().is_some_and(|(_, it)| !it.settings.is_visible);
                let gaps = if node.is_from_file && ends_hidden { count } else { f32::max(count - 1.0, 0.0) };
                sum + gaps * it.spacing * self.scale.factor
            }
            Class::Grid => self.grid_length(node, axis, inner),
            Class::Button if declared(node, axis) == Length::Auto => {
                lengths.fold(BUTTON_SIZE[axis] * self.scale.factor - frame[axis], f32::max)
            }
            _ => lengths.reduce(f32::max)?,
        };
        // Babylon makes no room for a border, nor for a stack's inner padding.
        Some(match node.is_from_file {
            true if is_stacked && it.descendants_only_padding => content,
            true => content + padding[axis],
            false => content + frame[axis],
        })
    }

    /// That of the left and top, and that of the right and bottom.
    pub(super) fn padding(&self, node: &Node, whole: Vec2) -> [Vec2; 2] {
        let it = &node.settings;
        [[it.padding_left, it.padding_top], [it.padding_right, it.padding_bottom]]
            .map(|sides| self.scale.lengths(sides, whole))
    }

    /// The border that children keep clear of.
    pub(super) fn border(&self, node: &Node) -> f32 {
        if node.class.is_in(PARENTS) { self.scale.plain(node.settings.thickness) } else { 0.0 }
    }

    /// Its own or an inherited one.
    pub(super) fn font_size(&self, node: &Node, room: Room) -> Option<f32> {
        match node.settings.font_size {
            Length::Auto => room.font_size,
            size => Some(self.scale.length(size, room.size.y)),
        }
    }

    pub(super) fn typesetter<'a>(&self, node: &'a Node, room: Room) -> Option<Typesetter<'a>> {
        let usual = if node.is_from_file { self.scale.plain(18.0) } else { 24.0 * self.scale.factor };
        let size = self.font_size(node, room).unwrap_or(usual).clamp(0.0, MAX_FONT_SIZE);
        node.typesetter(
            size,
            self.scale.length(node.settings.line_spacing, self.declared_length(node, Y, room)),
        )
    }
}

pub(super) fn declared(node: &Node, axis: usize) -> Length {
    [node.settings.width, node.settings.height][axis]
}
