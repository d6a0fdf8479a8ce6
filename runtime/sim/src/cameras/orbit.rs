//! ARC: it circles a pivot.

use glam::{DQuat, DVec3, EulerRot};
use moonlet_level::Data;
use serde::{Deserialize, Serialize};

use super::flight::MAX_PITCH;
use super::{Placement, Turn, within_zoom_limits};
use crate::fields::Fields;

const RADIANS_PER_PIXEL: f64 = 0.01;
/// For a key that is held.
const RADIANS_PER_SECOND: f64 = 2.0;
pub(super) const ZOOM_PER_NOTCH: f64 = 1.1;
/// As a share of the distance to the pivot.
const PAN_PER_PIXEL: f64 = 0.001;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Orbit {
    pivot: DVec3,
    /// Where the target was when the pivot last followed it.
    target: Option<DVec3>,
    /// From the pivot to the camera.
    arm: DVec3,
    /// Where it last put the camera.
    placed: DVec3,
}

impl Orbit {
    pub(super) fn new(fields: &Data, here: Placement, target: Option<Placement>) -> Self {
        let target = target.map(|target| target.position);
        let pivot =
            target.unwrap_or(here.position - here.rotation * DVec3::Z * f64::from(fields.number("radius")));
        Self { pivot, target, arm: here.position - pivot, placed: here.position }
    }

    pub(super) fn advance(&mut self, &Turn { fields, here, target, steering, seconds }: &Turn) -> Placement {
        let tracked = target.filter(|_| fields.flag("trackTarget")).map(|target| target.position);
        match tracked.zip(self.target) {
            Some((now, before)) if now != before => {
                (self.pivot, self.target) = (self.pivot + now - before, Some(now))
            }
            // A script has moved the camera, and it circles on from there.
            _ if here.position.distance(self.placed) > 1e-4 * self.arm.length() => {
                self.arm = here.position - self.pivot
            }
            _ => {}
        }
        let speed = |key| f64::from(fields.number(key));
        let (yaw, pitch, _) =
            Placement::facing(self.arm, DVec3::ZERO, here.rotation).rotation.to_euler(EulerRot::YXZ);
        let turn = (steering.drag * RADIANS_PER_PIXEL - steering.keys * RADIANS_PER_SECOND * seconds)
            * speed("orbitSpeed");
        let pitch = if turn.y == 0.0 { pitch } else { (pitch + turn.y).clamp(-MAX_PITCH, MAX_PITCH) };
        let rotation = DQuat::from_euler(EulerRot::YXZ, yaw - turn.x, pitch, 0.0);
        let zoom = ZOOM_PER_NOTCH.powf((-steering.zoom * speed("zoomSpeed")).clamp(-100.0, 100.0));
        let distance = within_zoom_limits(fields, self.arm.length() * zoom);
        self.pivot -=
            rotation * steering.side_drag.extend(0.0) * PAN_PER_PIXEL * distance * speed("panSpeed");
        self.arm = rotation * DVec3::Z * distance;
        self.placed = self.pivot + self.arm;
        Placement { position: self.placed, rotation }
    }
}
