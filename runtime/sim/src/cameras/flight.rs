//! FREE and UNIVERSAL: the keys fly it, and dragging turns it.

use glam::{DQuat, DVec3, EulerRot};
use serde::{Deserialize, Serialize};

use super::{Placement, Turn};
use crate::fields::Fields;

/// In metres a second, with a speed of 1 and no inertia. Levels are tuned to Babylon.js, which has this.
const SPEED: f64 = 3.162;
const RADIANS_PER_PIXEL: f64 = 0.005;
pub(super) const MAX_PITCH: f64 = std::f64::consts::FRAC_PI_2 - 0.01;

#[derive(Default, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Flight {
    velocity: DVec3,
}

impl Flight {
    /// Gives nothing while it is at rest, which leaves it to scripts.
    pub(super) fn advance(
        &mut self,
        &Turn { fields, here, steering, seconds, .. }: &Turn,
    ) -> Option<Placement> {
        let (yaw, pitch, roll) = here.rotation.to_euler(EulerRot::YXZ);
        let levels_out = fields.flag("lockRoll") && roll.abs() > 1e-6;
        let mut rotation = here.rotation;
        if steering.drag != glam::DVec2::ZERO || levels_out {
            let turn = steering.drag * RADIANS_PER_PIXEL;
            let pitch = (pitch + turn.y).clamp(-MAX_PITCH, MAX_PITCH);
            rotation =
                DQuat::from_euler(EulerRot::YXZ, yaw - turn.x, pitch, if levels_out { 0.0 } else { roll });
        }
        // Inertia is the share that is kept over 1/60 s, so it also raises the top speed.
        let inertia = f64::from(fields.number("inertia")).min(0.99);
        let top_speed = SPEED * f64::from(fields.number("speed")) / (1.0 - inertia);
        let wanted = rotation * DVec3::new(steering.keys.x, 0.0, -steering.keys.y) * top_speed;
        self.velocity = wanted.lerp(self.velocity, inertia.powf(60.0 * seconds));
        if self.velocity.length() < 1e-4 {
            self.velocity = DVec3::ZERO;
        }
        Some(Placement { position: here.position + self.velocity * seconds, rotation })
            .filter(|goal| *goal != here)
    }
}
