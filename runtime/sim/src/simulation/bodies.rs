//! The way to physics, and the writes of poses that it has to hear of.

use moonlet_level::{Pose, Problem};

use super::Simulation;
use super::media::is_medium;
use crate::check::report_warnings;
use crate::{Entity, Fault, Physics};

impl Simulation {
    /// Runs `work` on the bodies. It must not reach for the world by another way.
    pub fn physics<T>(&self, work: impl FnOnce(&mut Physics) -> T) -> T {
        let result = work(&mut Physics { space: &mut self.space.borrow_mut(), world: &mut self.world_mut() });
        let warnings = self.space.borrow_mut().take_warnings();
        if !warnings.is_empty() {
            let mut problems = Vec::new();
            report_warnings(&self.world(), warnings, &mut problems);
            self.report_where_known(problems);
        }
        result
    }

    pub(super) fn report_where_known(&self, problems: Vec<Problem>) {
        for problem in problems {
            // A row that a script made has no place in a file, but the script has.
            match self.current_behavior().filter(|_| problem.file.is_none()) {
                Some(_) => self.warn(Box::new(problem)),
                None => self.report(problem),
            }
        }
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

    /// Gives new entities, listed parents first, what their components stand for, all but behaviors.
    pub(super) fn adopt(&self, entities: &[Entity]) {
        self.place_models(entities);
        self.physics(|physics| physics.adopt(entities));
        for &entity in entities {
            self.rigs.borrow_mut().read_row(&self.world(), entity);
            let has = |test: fn(&str) -> bool| {
                self.world()
                    .info(entity)
                    .is_ok_and(|info| info.components.iter().any(|row| test(&row.type_name)))
            };
            if has(|name| name == super::BLOCK_MAP) {
                self.follow_block_map(entity);
            }
            if has(super::landscape::is_landscape) {
                self.follow_landscape(entity);
            }
            if has(|name| name == "WATER" || name == "BUOYANCY") {
                self.physics(|physics| physics.follow_water(entity));
            }
            if has(is_medium) {
                self.follow_media(entity);
            }
        }
        // Children first, so that an animator finds the autoplay that it must stop.
        entities.iter().rev().for_each(|&entity| self.follow_animation(entity));
        self.arrange_panels();
    }
}
