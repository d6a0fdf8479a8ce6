//! The way to physics, and the writes of poses that it has to hear of.

use moonlet_level::Pose;

use super::Simulation;
use crate::{Entity, Fault, Physics};

impl Simulation {
    /// Runs `work` on the bodies. It must not reach for the world by another way.
    pub fn physics<T>(&self, work: impl FnOnce(&mut Physics) -> T) -> T {
        let result = work(&mut Physics { space: &mut self.space.borrow_mut(), world: &mut self.world_mut() });
        let warnings = self.space.borrow_mut().take_warnings();
        if !warnings.is_empty() {
            self.report_at_rows(warnings);
        }
        result
    }

    /// Changes an entity's pose relative to its parent. The caller keeps it finite, with a unit rotation.
    #[inline(always)]
    pub fn edit_pose(&self, entity: Entity, edit: impl FnOnce(&mut Pose)) -> Result<(), Fault> {
        let mut world = self.world_mut();
        if !world.is_physical(entity) {
            return world.edit_pose(entity, edit);
        }
        drop(world);
        self.edit_physical_pose(entity, edit)
    }

    #[cold]
    #[inline(never)]
    fn edit_physical_pose(&self, entity: Entity, edit: impl FnOnce(&mut Pose)) -> Result<(), Fault> {
        let mut pose = self.world().pose(entity)?;
        edit(&mut pose);
        self.physics(|physics| physics.set_pose(entity, pose))
    }
}
