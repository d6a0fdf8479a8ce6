//! Lifts what a terrain has risen past. It has no inside, so the solver would let that fall for ever.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::{DAffine3, DVec3, Vec3Swizzles};
use moonlet_level::terrain::Terrain;
use rapier3d::parry::bounding_volume::BoundingVolume;

use super::Physics;
use crate::Entity;
use crate::world::landscape::ground_on;

type Surface = (Rc<Terrain>, DAffine3);

/// The solid terrains, as the last step had them.
pub(super) type Surfaces = BTreeMap<Entity, Surface>;

impl Physics<'_> {
    /// Comes before each step.
    pub(super) fn lift_the_buried(&mut self) {
        let mut changes = Vec::new();
        self.space.surfaces.retain(|&entity, _| self.world.terrain(entity).is_ok());
        for (entity, terrain) in self.world.terrains() {
            let is_fixed = self.space.live(entity).map(|live| live.is_fixed());
            let Some((is_fixed, transform)) = is_fixed.zip(self.world.world_transform(entity).ok()) else {
                self.space.surfaces.remove(&entity);
                continue;
            };
            let now = (terrain.clone(), transform);
            let Some((former, place)) = self.space.surfaces.insert(entity, now.clone()) else { continue };
            // One that is not static travels, and pushes what is on it.
            let place = if is_fixed { place } else { transform };
            if !Rc::ptr_eq(&former, terrain) || place != transform {
                changes.push((entity, [(former, place), now]));
            }
        }
        for (land, surfaces) in changes {
            let movers = self.space.bodies.iter().filter(|(it, body)| **it != land && body.moves_itself());
            for entity in Vec::from_iter(movers.map(|(&entity, _)| entity)) {
                if let Some(position) = self.unburied(entity, land, &surfaces) {
                    // It has a body, so this cannot fail.
                    let _ = self.teleport(entity, position, None);
                }
            }
        }
    }

    /// Where a body belongs whose middle was above the first surface, if it reaches below the second.
    fn unburied(&self, entity: Entity, land: Entity, surfaces: &[Surface; 2]) -> Option<DVec3> {
        let (live, colliders) = (self.space.live(entity)?, &self.space.solver.colliders);
        let mut ground = self.space.live(land)?.colliders().iter().map(|&handle| &colliders[handle]);
        let groups = ground.find(|it| it.shape().as_heightfield().is_some())?.collision_groups();
        let bounds = (live.colliders().iter().map(|&handle| &colliders[handle]))
            .filter(|it| !it.is_sensor() && it.collision_groups().test(groups))
            .filter_map(|it| Some(it.shape().compute_aabb(&(*live.position() * *it.position_wrt_parent()?))))
            .reduce(|a, b| a.merged(&b))?;
        let (middle, bottom) = (self.space.to_world(bounds.center()), self.space.to_world(bounds.mins).y);
        let [before, now] =
            surfaces.each_ref().map(|(terrain, transform)| ground_on(terrain, *transform, middle.xz()));
        let (before, now) = (before?.point.y, now?.point.y);
        // On a slope, its bottom was lower than the ground under its middle, and may stay so.
        let rise = now - bottom.max(before);
        let position = self.world.world_pose(entity).ok()?.position;
        (middle.y >= before && rise > 0.0).then_some(position + DVec3::Y * rise)
    }
}
