//! The way to the overlay, and the key that outlines bodies.

use std::cell::RefMut;

use super::Simulation;
use crate::{Control, InputEvent, Line, Overlay};

impl Simulation {
    /// What to draw over the game.
    pub fn overlay_mut(&self) -> RefMut<'_, Overlay> {
        self.overlay.borrow_mut()
    }

    /// Every line of the overlay, as of this frame.
    pub fn overlay_lines(&self) -> Vec<Line> {
        let overlay = self.overlay.borrow();
        let mut lines: Vec<Line> = overlay.lines().collect();
        if overlay.shows_all_bodies || !overlay.shown_bodies.is_empty() {
            let is_shown = |entity| overlay.shows_all_bodies || overlay.shown_bodies.contains(&entity);
            self.physics(|physics| physics.outline(is_shown, &mut lines));
        }
        lines
    }

    /// Whether the game, or else the level, allows debug keys.
    pub fn is_debug_enabled(&self) -> bool {
        self.project().debug.or_else(|| self.level().settings.get("debug")?.as_bool()).unwrap_or(true)
    }

    pub(super) fn heed_debug_key(&self, event: &InputEvent) {
        if matches!(event, InputEvent::Down(Control::Key(key)) if &**key == "c") && self.is_debug_enabled() {
            self.overlay_mut().shows_all_bodies ^= true;
        }
    }
}
