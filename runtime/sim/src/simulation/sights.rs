//! What the player sees by: cameras, and the overlay.

use std::cell::RefMut;

use glam::DVec3;
use moonlet_level::Data;

use super::Simulation;
use crate::cameras::Sight;
use crate::{Control, Devices, Filter, InputEvent, Line, Overlay};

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

    /// Whether the level allows debug keys.
    pub fn is_debug_enabled(&self) -> bool {
        self.level().settings.get("debug").and_then(Data::as_bool).unwrap_or(true)
    }

    pub(super) fn heed_debug_key(&self, event: &InputEvent) {
        if matches!(event, InputEvent::Down(Control::Key(key)) if &**key == "c") && self.is_debug_enabled() {
            self.overlay_mut().shows_all_bodies ^= true;
        }
    }

    /// Cameras run in unscaled time, so that a paused game can be looked round.
    pub(super) fn move_cameras(&self) {
        let clearance = |origin, direction: DVec3, reach: f64| {
            let hit =
                self.physics(|it| it.cast_ray(origin, direction.as_vec3(), reach as f32, &Filter::default()));
            hit.map_or(reach, |hit| hit.distance.into())
        };
        let entities = self.rigs.borrow_mut().entities(&self.world());
        for entity in entities {
            let look = |lens, target| Sight::new(&self.world(), entity, lens, target);
            let (input, at_rest) = (self.input(), Devices::default());
            let frame = (
                if input.live_maps.is_some() { &at_rest } else { &input.devices },
                self.clock().unscaled_delta,
            );
            let goal = self.rigs.borrow_mut().advance(entity, look, frame, &clearance);
            if let Some(goal) = goal {
                // The entity was there a moment ago.
                let _ = self.edit_pose(entity, |pose| *pose = goal);
            }
        }
    }
}
