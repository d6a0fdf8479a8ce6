//! FOLLOW: it keeps its place beside a target, and faces it.

use glam::{DQuat, DVec3};
use moonlet_level::Data;
use serde::{Deserialize, Serialize};

use super::{Placement, Turn};
use crate::fields::Fields;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Follow {
    /// From the target to the camera. For ORBIT, as if the target faced −Z.
    offset: DVec3,
    /// Which way the target faces. For OFFSET, nothing.
    heading: Option<DQuat>,
}

impl Follow {
    pub(super) fn new(fields: &Data, here: Placement, target: Placement) -> Self {
        let mut offset = here.position - target.position;
        let heading = (fields.text("followMode") == "ORBIT").then(|| heading(target).unwrap_or_default());
        if let Some(heading) = heading {
            let number = |key| f64::from(fields.number(key));
            let behind = DVec3::new(0.0, number("height"), number("distance"));
            offset = match fields.flag("useBlenderTransform") {
                true => heading.inverse() * offset,
                false => DQuat::from_rotation_y(number("rotationOffset").to_radians()) * behind,
            };
        }
        Self { offset, heading }
    }

    /// Gives nothing once the target is gone.
    pub(super) fn advance(&mut self, turn: &Turn) -> Option<Placement> {
        let target = turn.target?;
        self.heading = self.heading.map(|former| heading(target).unwrap_or(former));
        let position = target.position + self.heading.unwrap_or_default() * self.offset;
        Some(Placement::facing(position, target.position, turn.here.rotation))
    }
}

/// The turn about Y that leads from −Z to where it faces, unless it has tipped over.
fn heading(placement: Placement) -> Option<DQuat> {
    let back = placement.rotation * DVec3::Z;
    ((placement.rotation * DVec3::Y).y > 0.1).then(|| DQuat::from_rotation_y(back.x.atan2(back.z)))
}
