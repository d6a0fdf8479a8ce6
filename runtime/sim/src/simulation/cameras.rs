//! Moves the cameras that have controls.

use glam::DVec3;

use super::Simulation;
use crate::cameras::Sight;
use crate::{Devices, Filter};

impl Simulation {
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
