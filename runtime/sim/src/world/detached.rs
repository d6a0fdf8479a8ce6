//! What the world does for entities with bodies.
//!
//! A body that physics moves does not follow its parent. It is *detached*: its pose is stored in the
//! world's space, and turned into a local one only when a script asks. A sleeping wheel under a moving
//! parent then costs nothing, and both are interpolated on their own.

use glam::{DAffine3, DVec3, Quat, Vec3};
use moonlet_level::Pose;

use super::transforms::Motion;
use super::{Entity, World};
use crate::Fault;

impl World {
    /// Whether moving the entity may move a body.
    #[inline]
    pub(crate) fn is_physical(&self, entity: Entity) -> bool {
        self.motions.get(entity.0.slot()).is_some_and(|motion| motion.is_physical)
    }

    pub(crate) fn mark_physical(&mut self, entity: Entity) {
        let unmarked: Vec<Entity> = self.lineage(entity).take_while(|&it| !self.is_physical(it)).collect();
        for entity in unmarked {
            self.motions[entity.0.slot()].is_physical = true;
        }
    }

    /// The descendants that may have bodies, parents first.
    pub(crate) fn physical_below(&self, root: Entity) -> Vec<Entity> {
        let mut found = Vec::new();
        let (mut parent, mut next) = (self.has_children(root).then_some(root), 0);
        while let Some(entity) = parent {
            found.extend(self.children(entity).filter(|&child| self.is_physical(child)));
            (parent, next) = (found.get(next).copied(), next + 1);
        }
        found
    }

    pub(crate) fn is_detached(&self, entity: Entity) -> bool {
        self.motion(entity).is_ok_and(|motion| motion.is_detached)
    }

    pub(crate) fn detach(&mut self, entity: Entity) {
        if self.motion(entity).is_ok_and(|motion| motion.parent().is_some() && !motion.is_detached)
            && let Ok(pose) = self.world_pose(entity)
        {
            let motion = &mut self.motions[entity.0.slot()];
            motion.is_detached = true;
            self.detached_scales.insert(entity, motion.pose.scale);
            self.teleport(entity, pose);
        }
    }

    /// Has the entity follow its parent again, from where it is.
    pub(crate) fn attach(&mut self, entity: Entity) {
        if let Some(motion) = self.motion(entity).ok().filter(|motion| motion.is_detached) {
            let pose = self.pose_under(entity, motion.parent()).unwrap_or(self.pose_of_detached(motion));
            self.forget_detachment(entity);
            self.teleport(entity, pose);
        }
    }

    pub(super) fn forget_detachment(&mut self, entity: Entity) {
        if std::mem::take(&mut self.motions[entity.0.slot()].is_detached) {
            self.detached_scales.remove(&entity);
        }
    }

    #[cold]
    pub(super) fn pose_of_detached(&self, motion: &Motion) -> Pose {
        let (transform, rotation) = self.parent_frame(motion.entity);
        let position = transform.inverse().transform_point3(motion.pose.position);
        Pose {
            position: if position.is_finite() { position } else { DVec3::ZERO },
            rotation: (rotation.inverse() * motion.pose.rotation).normalize(),
            scale: self.detached_scales.get(&motion.entity).copied().unwrap_or(Vec3::ONE),
        }
    }

    /// Sets the pose relative to the parent, whichever way it is stored.
    pub(crate) fn set_pose(&mut self, entity: Entity, pose: Pose) -> Result<(), Fault> {
        if !self.is_detached(entity) {
            return self.edit_pose(entity, |stored| *stored = pose);
        }
        let (former, (transform, rotation)) = (self.pose(entity)?, self.parent_frame(entity));
        self.detached_scales.insert(entity, pose.scale);
        // What was not written must not pick up the rounding of a trip to the parent's space and back.
        self.edit_pose(entity, |stored| {
            if pose.position != former.position {
                stored.position = transform.transform_point3(pose.position);
            }
            if pose.rotation != former.rotation {
                stored.rotation = (rotation * pose.rotation).normalize();
            }
            if pose.scale != former.scale {
                let inherited = stored.scale / former.scale;
                stored.scale = pose.scale * Vec3::select(inherited.is_finite_mask(), inherited, Vec3::ONE);
            }
        })
    }

    /// Puts the entity at this place in the world. Under a parent that is scaled to nothing, it stays.
    pub(crate) fn place(&mut self, entity: Entity, position: DVec3, rotation: Quat) {
        let Ok(motion) = self.motion(entity) else { return };
        let (position, rotation) = if motion.parent().is_none() || motion.is_detached {
            (position, rotation)
        } else {
            let (transform, above) = self.parent_frame(entity);
            (transform.inverse().transform_point3(position), (above.inverse() * rotation).normalize())
        };
        if position.is_finite() && rotation.is_finite() {
            let _ = self.edit_pose(entity, |pose| (pose.position, pose.rotation) = (position, rotation));
        }
    }

    fn parent_frame(&self, entity: Entity) -> (DAffine3, Quat) {
        let frame =
            |parent| Some((self.world_transform(parent).ok()?, self.world_pose(parent).ok()?.rotation));
        self.motion(entity).ok().and_then(Motion::parent).and_then(frame).unwrap_or_default()
    }
}
