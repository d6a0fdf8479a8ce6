//! GEOSPATIAL: it looks down on a globe at the world's origin.

use glam::{DQuat, DVec3};
use serde::{Deserialize, Serialize};

use super::orbit::ZOOM_PER_NOTCH;
use super::{Clearance, Placement, Turn, within_zoom_limits};
use crate::fields::Fields;

/// As a share of the distance to the surface.
const PAN_PER_PIXEL: f64 = 0.001;
/// A key that is held counts as a drag of this many pixels a second.
const KEY_PIXELS: f64 = 500.0;
const RADIANS_PER_PIXEL: f64 = 0.005;
const MAX_TILT: f64 = 1.5;
/// It stops a thousandth of the radius over a surface, but no more metres than this.
const MAX_MARGIN: f64 = 2.0;

#[derive(Default, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Globe(Option<View>);

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct View {
    /// Its Z leads out of the globe at the point that is looked at, and its Y is up in the picture.
    ground: DQuat,
    /// From straight down, in radians.
    tilt: f64,
    distance: f64,
}

impl Globe {
    pub(super) fn advance(
        &mut self,
        &Turn { fields, here, steering, seconds, .. }: &Turn,
        clearance: &Clearance,
    ) -> Placement {
        let number = |key| f64::from(fields.number(key));
        let radius = number("planetRadius").max(1e-3);
        let view = self.0.get_or_insert_with(|| View {
            ground: Placement::facing(here.position, DVec3::ZERO, here.rotation).rotation,
            tilt: 0.0,
            distance: here.position.length() - radius,
        });
        let pixels = steering.keys * KEY_PIXELS * seconds - steering.drag;
        let pan = pixels * PAN_PER_PIXEL * (view.distance / radius).min(4.0) * number("panSpeed");
        let turn = steering.side_drag * RADIANS_PER_PIXEL * number("orbitSpeed");
        view.ground = (view.ground * DQuat::from_scaled_axis(DVec3::new(-pan.y, pan.x, -turn.x))).normalize();
        view.tilt = (view.tilt + turn.y).clamp(0.0, MAX_TILT);
        let zoom = ZOOM_PER_NOTCH.powf((-steering.zoom * number("zoomSpeed")).clamp(-100.0, 100.0));
        view.distance = within_zoom_limits(fields, view.distance * zoom);

        let rotation = view.ground * DQuat::from_rotation_x(view.tilt);
        let mut position = view.ground * DVec3::Z * radius + rotation * DVec3::Z * view.distance;
        // Whatever stands on the globe is found from above, and the camera stays over it.
        if let Some(up) = position.try_normalize().filter(|_| fields.flag("checkCollisions")) {
            let margin = (radius * 1e-3).min(MAX_MARGIN);
            // A ray as long as a planet is good to a metre. A short one then finds the ground itself.
            let lift = |from: f64, depth: f64| {
                let free = clearance(position + up * from, -up, from + depth);
                (free < from + depth).then_some(from + margin - free)
            };
            let slack = radius * 1e-6;
            if let Some(rough) = lift(radius.max(view.distance), margin + slack) {
                position += up * lift(rough + slack, margin).unwrap_or(rough).max(0.0);
            }
        }
        Placement { position, rotation }
    }
}
