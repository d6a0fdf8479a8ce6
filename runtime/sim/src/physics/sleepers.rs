//! Bodies that enter the solver asleep, from a level or from a save.
//!
//! Rapier finds no contacts for those, so one that woke would sink into what it rests on. They spend their first step
//! awake and weightless instead.

use super::Space;
use crate::Entity;

/// In metres or radians a second. A sleeper that is faster after that step has been disturbed.
const STIRRING_SPEED: f32 = 0.1;

impl Space {
    /// Comes before a step. Gives each with its gravity's scale.
    pub(super) fn rouse_new_sleepers(&mut self) -> Vec<(Entity, f32)> {
        let sleepers = std::mem::take(&mut self.new_sleepers);
        let rouse = |entity| {
            let live = self.live_mut(entity).filter(|live| live.is_sleeping())?;
            let scale = live.gravity_scale();
            live.set_gravity_scale(0.0, false);
            live.wake_up(true);
            Some((entity, scale))
        };
        sleepers.into_iter().filter_map(rouse).collect()
    }

    /// Comes after that step.
    pub(super) fn lull(&mut self, roused: Vec<(Entity, f32)>) {
        for (entity, scale) in roused {
            let Some(live) = self.live_mut(entity) else { continue };
            live.set_gravity_scale(scale, false);
            if live.linvel().length().max(live.angvel().length()) < STIRRING_SPEED {
                live.sleep();
            }
        }
    }
}
