//! Hovering, clicking, dragging and the wheel.

use glam::Vec2;

use super::{Event, Events};
use crate::class::{Class, INTERACTIVE};
use crate::node::Node;
use crate::property::Effect;
use crate::screen::{Control, Screen};

impl Screen {
    pub(super) fn move_pointer(&mut self, place: Option<Vec2>, events: &mut Events) -> bool {
        self.interaction.pointer = place;
        self.drag(events);
        self.hover(events) || self.interaction.is_press_taken
    }

    pub(super) fn press(&mut self, events: &mut Events) -> bool {
        self.let_go(events);
        let is_taken = self.hover(events);
        let pressed = self.interaction.hovered.clone();
        events.extend(pressed.iter().map(|&control| (control, Event::Press)));
        let (target, operated) = (pressed.first().copied(), pressed.last().copied());
        self.interaction.held_bar = target.and_then(|viewer| self.bar_under_pointer(viewer));
        (self.interaction.pressed, self.interaction.is_press_taken) = (pressed, is_taken);
        let operated = operated.filter(|&it| self.node(it).is_ok_and(|node| node.class.is_in(INTERACTIVE)));
        let caret = operated.and_then(|input| self.caret_at(input, self.local_pointer(input)?.x));
        self.focus_by_click(operated, events);
        if let Some(caret) = caret {
            self.move_caret(caret);
        }
        if operated.is_some() {
            self.invalidate(Effect::Paint);
        }
        self.drag(events);
        is_taken
    }

    pub(super) fn release(&mut self, events: &mut Events) -> bool {
        self.hover(events);
        let is_on_bar = self.interaction.held_bar.is_some();
        for control in self.let_go(events) {
            if !is_on_bar && self.interaction.hovered.contains(&control) {
                self.click(control, events);
            }
        }
        std::mem::take(&mut self.interaction.is_press_taken)
    }

    pub(super) fn turn_wheel(&mut self, notches: f32, events: &mut Events) -> bool {
        let Some(target) = self.target() else { return false };
        let overflowing = self.lineage(target).filter(|(_, node)| node.placed.overflow != Vec2::ZERO);
        let viewers = Vec::from_iter(
            overflowing.map(|(viewer, node)| (viewer, usize::from(node.placed.overflow.y > 0.0))),
        );
        let distance = -notches * self.scroll_step();
        for &(viewer, axis) in &viewers {
            if distance.is_finite()
                && self.is_usable(viewer)
                && self.scroll_by(viewer, Vec2::AXES[axis] * distance)
            {
                break;
            }
        }
        self.hover(events) || !viewers.is_empty()
    }

    /// Ends a press, and says which controls were pressed.
    fn let_go(&mut self, events: &mut Events) -> Vec<Control> {
        let mut pressed = std::mem::take(&mut self.interaction.pressed);
        pressed.retain(|&control| self.contains(control));
        events.extend(pressed.iter().map(|&control| (control, Event::Release)));
        self.interaction.held_bar = None;
        self.repaint_if_interactive(&pressed);
        pressed
    }

    /// Finds what is under the pointer now, and says whether that blocks it.
    fn hover(&mut self, events: &mut Events) -> bool {
        let mut hovered = Vec::new();
        let mut is_blocked = false;
        for (control, node) in self.target().into_iter().flat_map(|target| self.lineage(target)) {
            hovered.extend(self.is_usable(control).then_some(control));
            is_blocked = node.settings.is_hit_test_visible && self.blocks_at_pointer(control, node);
            if is_blocked {
                break;
            }
        }
        let before = std::mem::replace(&mut self.interaction.hovered, hovered.clone());
        for (these, others, event) in [(&before, &hovered, Event::Leave), (&hovered, &before, Event::Enter)] {
            let changed =
                Vec::from_iter(these.iter().copied().filter(|it| !others.contains(it) && self.contains(*it)));
            events.extend(changed.iter().map(|&control| (control, event)));
            self.repaint_if_interactive(&changed);
        }
        is_blocked
    }

    fn blocks_at_pointer(&self, control: Control, node: &Node) -> bool {
        node.blocks_pointer()
            || node.class == Class::ScrollViewer && self.bar_under_pointer(control).is_some()
    }

    fn repaint_if_interactive(&mut self, controls: &[Control]) {
        if controls.iter().any(|&control| self.node(control).is_ok_and(|node| node.class.is_in(INTERACTIVE)))
        {
            self.invalidate(Effect::Paint);
        }
    }

    /// The control that the pointer lands on. A script's control that does not block the pointer
    /// never hides a control beneath it, apart from its own parents.
    fn target(&self) -> Option<Control> {
        let (root, point) = ((self.root(), self.node(self.root()).ok()?), self.interaction.pointer?);
        let topmost = self.pick(root, point, false)?;
        let solid = self.pick(root, point, true);
        solid.filter(|&solid| self.lineage(topmost).all(|(it, _)| it != solid)).or(Some(topmost))
    }

    fn pick(&self, (control, node): (Control, &Node), point: Vec2, solid_only: bool) -> Option<Control> {
        let it = &node.settings;
        let point = untransformed(node, point).filter(|_| it.is_visible)?;
        let is_inside = node.placed.rect.contains(point);
        let reaches_children = match node.class {
            Class::Button => false,
            Class::ScrollViewer => node.placed.window.contains(point),
            _ => is_inside || !it.clip_children,
        };
        let mut children = self.children_of(node).rev().take_while(|_| reaches_children);
        children.find_map(|child| self.pick(child, point + node.scroll(), solid_only)).or_else(|| {
            let shields = node.is_from_file && self.is_usable(control);
            let counts = !solid_only || shields || self.blocks_at_pointer(control, node);
            (is_inside && it.is_hit_test_visible && counts).then_some(control)
        })
    }

    /// The pointer, in the space of a control's own rectangle.
    fn local_pointer(&self, control: Control) -> Option<Vec2> {
        let lineage = Vec::from_iter(self.lineage(control));
        lineage.into_iter().rev().try_fold(self.interaction.pointer?, |point, (other, node)| {
            Some(untransformed(node, point)? + if other == control { Vec2::ZERO } else { node.scroll() })
        })
    }

    /// The bar's axis, and where its thumb would be held.
    fn bar_under_pointer(&self, viewer: Control) -> Option<(usize, f32)> {
        let node = self.nodes.get(&viewer).filter(|node| node.class == Class::ScrollViewer)?;
        let point = self.local_pointer(viewer)?;
        (0..2).find_map(|axis| {
            let [_, thumb] = node.scroll_bar(axis).filter(|[track, _]| track.contains(point))?;
            Some((axis, if thumb.contains(point) { point - thumb.start } else { thumb.size / 2.0 }[axis]))
        })
    }

    /// Moves the slider or the scroll bar that is held.
    fn drag(&mut self, events: &mut Events) -> Option<()> {
        let control = *self.interaction.pressed.first().filter(|&&control| self.is_usable(control))?;
        let (node, point) = (self.node(control).ok()?, self.local_pointer(control)?);
        if let Some((axis, grip)) = self.interaction.held_bar {
            let [track, thumb] = node.scroll_bar(axis)?;
            let share =
                (point[axis] - grip - track.start[axis]) / (track.size[axis] - thumb.size[axis]).max(1.0);
            self.scroll_by(control, Vec2::AXES[axis] * (share * node.placed.overflow - node.scroll()));
        } else if node.class == Class::Slider {
            let (it, rect) = (&node.settings, node.placed.rect);
            let shares = (point - rect.start).as_dvec2() / rect.size.max(Vec2::ONE).as_dvec2();
            let share = if it.is_vertical { 1.0 - shares.y } else { shares.x };
            self.slide(control, it.minimum + share * (it.maximum - it.minimum), events);
        }
        Some(())
    }
}

/// Undoes a control's rotation and scale, unless they flatten it.
fn untransformed(node: &Node, point: Vec2) -> Option<Vec2> {
    Some(node.transform().inverse().transform_point2(point)).filter(|point| point.is_finite())
}
