//! Which control the keys and the pad operate.

use glam::Vec2;

use super::{Direction, Event, Events};
use crate::class::{Class, INTERACTIVE};
use crate::node::Node;
use crate::property::Effect;
use crate::rect::Rect;
use crate::screen::{Control, Screen};

impl Screen {
    /// Moves the focus, which raises no event. A control that cannot have it leaves the screen with none.
    pub fn focus(&mut self, control: Option<Control>) {
        let control = control.filter(|&control| self.is_focusable(control));
        self.give_focus(control, &mut Vec::new());
    }

    /// Gives the focus to the first control that can have it.
    pub fn focus_first(&mut self) {
        self.focus(self.focusables(self.root()).first().copied());
    }

    /// The control that has the focus.
    pub fn focused(&self) -> Option<Control> {
        self.interaction.focus.filter(|&control| self.is_usable(control))
    }

    /// Whether typed characters go into a text field.
    pub fn is_typing(&self) -> bool {
        self.interaction.is_typing && self.focused().is_some()
    }

    /// Drops a focus that was hidden, and shows one that was waiting for a layout.
    pub(crate) fn settle_focus(&mut self) {
        self.interaction.focus = self.focused();
        if std::mem::take(&mut self.interaction.must_reveal) {
            self.reveal_focus();
        }
    }

    pub(super) fn focus_by_click(&mut self, clicked: Option<Control>, events: &mut Events) {
        let keeps_focus = self.focused().is_some() && !self.interaction.is_focus_borrowed;
        if clicked.is_some_and(|control| keeps_focus || self.is_a(control, Class::InputText)) {
            self.give_focus(clicked, events);
            self.interaction.is_focus_borrowed = !keeps_focus;
        } else {
            self.stop_typing(events);
        }
    }

    pub(super) fn stop_typing(&mut self, events: &mut Events) {
        if self.interaction.is_focus_borrowed {
            self.give_focus(None, events);
        } else if std::mem::take(&mut self.interaction.is_typing) {
            self.invalidate(Effect::Paint);
        }
    }

    pub(super) fn cycle_focus(&mut self, from: Control, forwards: bool, events: &mut Events) {
        let mut order = self.focusables(self.root());
        if !forwards {
            order.reverse();
        }
        let next = order.iter().skip_while(|&&control| control != from).nth(1).or(order.first());
        self.give_focus(next.copied(), events);
    }

    /// Goes to the nearest control that way, leaving a scroll viewer only at its end, and wrapping at the screen's.
    pub(super) fn move_focus(&mut self, from: Control, direction: Direction, events: &mut Events) {
        let viewers = self.lineage(from).skip(1).filter(|(_, node)| node.class == Class::ScrollViewer);
        let mut ahead = None;
        for scope in Vec::from_iter(viewers.map(|(viewer, _)| viewer).chain([self.root()])) {
            ahead = self.nearest(from, direction, scope, false);
            if ahead.is_some() {
                break;
            }
            if self.turn_page(scope, from, direction) {
                return;
            }
        }
        if let Some(next) = ahead.or_else(|| self.nearest(from, direction, self.root(), true)) {
            self.give_focus(Some(next), events);
        }
    }

    /// Shows what a viewer has beyond its last control. Gives whether that was more than a margin.
    fn turn_page(&mut self, viewer: Control, from: Control, direction: Direction) -> bool {
        let Some(node) = self.nodes.get(&viewer).filter(|node| node.class == Class::ScrollViewer) else {
            return false;
        };
        let ((along, sign), before) = (direction.axis_and_sign(), self.scrolled_rect(from));
        self.scroll_by(viewer, Vec2::AXES[along] * node.placed.window.size * sign * 0.75);
        (self.scrolled_rect(from).start - before.start)[along].abs() > before.size[along]
    }

    fn nearest(&self, from: Control, direction: Direction, scope: Control, wraps: bool) -> Option<Control> {
        let (along, sign) = direction.axis_and_sign();
        let across = 1 - along;
        let origin = self.rect_in_view(from, scope);
        let cost = |control| {
            let rect = self.rect_in_view(control, scope);
            let offset = rect.center() - origin.center();
            let gaps = (offset.abs() - (rect.size + origin.size) / 2.0).max(Vec2::ZERO);
            let ahead = offset[along] * sign;
            let is_that_way =
                (if wraps { -ahead } else { ahead }) > rect.size[along].max(origin.size[along]) / 2.0;
            // Up and down should skip no row of a menu, while left and right should keep to theirs.
            let stray = gaps[across] * [4.0, 0.1][along] + offset[across].abs() * 0.01;
            let may_wrap = along == 1 || gaps[across] == 0.0;
            (is_that_way && (!wraps || may_wrap))
                .then_some((if wraps { ahead } else { gaps[along] } + stray, control))
        };
        let mut candidates = self.focusables(scope);
        if sign < 0.0 {
            candidates.reverse();
        }
        candidates.into_iter().filter_map(cost).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, control)| control)
    }

    /// Where a control would be once the scroll viewers inside `scope` had brought it into view.
    fn rect_in_view(&self, control: Control, scope: Control) -> Rect {
        let parents = self.lineage(control).skip(1).take_while(|&(parent, _)| parent != scope);
        let viewers = parents.filter(|(_, node)| node.class == Class::ScrollViewer);
        viewers.fold(self.scrolled_rect(control), |rect, (viewer, node)| {
            rect.moved(-self.excess(rect, viewer, node))
        })
    }

    /// How far a rectangle sticks out of a viewer's window.
    fn excess(&self, rect: Rect, viewer: Control, node: &Node) -> Vec2 {
        let window = node.placed.window.moved(self.scrolled_rect(viewer).start - node.placed.rect.start);
        (rect.end() - window.end()).max(Vec2::ZERO).min(rect.start - window.start)
    }

    fn give_focus(&mut self, control: Option<Control>, events: &mut Events) {
        let before = (self.focused(), self.is_typing(), self.interaction.is_focus_borrowed);
        let is_typing = control.is_some_and(|control| self.is_a(control, Class::InputText));
        if before.0 != control {
            events.extend(before.0.map(|control| (control, Event::Blur)));
            events.extend(control.map(|control| (control, Event::Focus)));
            self.interaction.caret = usize::MAX;
        }
        let it = &mut self.interaction;
        (it.focus, it.is_typing, it.is_focus_borrowed) = (control, is_typing, false);
        it.must_reveal = self.laid_out_for.is_none();
        if before != (control, is_typing, false) {
            self.invalidate(Effect::Paint);
        }
        self.reveal_focus();
    }

    fn reveal_focus(&mut self) {
        let Some(control) = self.focused() else { return };
        for parent in Vec::from_iter(self.lineage(control).skip(1).map(|(parent, _)| parent)) {
            if let Some(node) = self.nodes.get(&parent).filter(|node| node.class == Class::ScrollViewer) {
                let with_ring = self.scrolled_rect(control).inset(-6.0 * self.scale().factor);
                self.scroll_by(parent, self.excess(with_ring, parent, node));
            }
        }
    }

    fn focusables(&self, scope: Control) -> Vec<Control> {
        self.subtree(scope)
            .map(|(control, _)| control)
            .filter(|&control| self.is_focusable(control))
            .collect()
    }

    /// A scroll viewer takes the focus itself if nothing in it can, so that a pad can scroll it.
    fn is_focusable(&self, control: Control) -> bool {
        let Ok(node) = self.node(control) else { return false };
        let is_operable = |node: &Node| node.class.is_in(INTERACTIVE) && node.settings.is_hit_test_visible;
        let only_scrolls =
            node.placed.overflow != Vec2::ZERO && !self.subtree(control).any(|(_, it)| is_operable(it));
        (is_operable(node) || only_scrolls) && self.is_usable(control)
    }
}
