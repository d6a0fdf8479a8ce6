//! Keeps bodies where their entities are.

use glam::{DMat3, DVec3, Mat3, Quat, Vec3};
use moonlet_level::Pose;
use rapier3d::math::Pose as SolverPose;
use rapier3d::prelude::RigidBodyType;

use super::Physics;
use super::bodies::Body;
use crate::fields::bounded;
use crate::{Entity, Fault};

/// An axis that is scaled to nothing keeps this much, and so its direction.
const MIN_STRETCH: f32 = 1e-6;

/// How bodies take up a new pose of their entities.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Arrival {
    /// A kinematic body travels there, and any other jumps.
    Travel,
    /// All jump.
    Jump,
}

impl Physics<'_> {
    /// The pose of the entity's body, and the rest of the entity's transform, which its shapes must take.
    pub(super) fn frame(&self, entity: Entity, body: &Body) -> (SolverPose, Mat3) {
        let mut pose =
            self.world.world_pose(entity).ok().filter(|it| it.rotation.is_finite()).unwrap_or(Pose::IDENTITY);
        let axes = self.world.world_transform(entity).unwrap_or_default().matrix3;
        let unturned = (DMat3::from_quat(pose.rotation.as_dquat().normalize().inverse()) * axes).as_mat3();
        let noise = unturned.abs().to_cols_array().into_iter().fold(0.0, f32::max) * 1e-6;
        let [x, y, z] = [0, 1, 2].map(|axis| {
            let mut column = bounded(unturned.col(axis));
            column = Vec3::select(column.abs().cmpgt(Vec3::splat(noise)), column, Vec3::ZERO);
            column[axis] = bounded(unturned.col(axis))[axis];
            if column.length() < MIN_STRETCH { Vec3::AXES[axis] * MIN_STRETCH } else { column }
        });
        if body.character.is_some() {
            pose.rotation = heading(pose.rotation);
        }
        (self.space.solver_pose(&pose), Mat3::from_cols(x, y, z))
    }

    /// Sets an entity's pose relative to its parent, and tells the bodies that it moves.
    pub(crate) fn set_pose(&mut self, entity: Entity, pose: Pose) -> Result<(), Fault> {
        let before = self.world.world_pose(entity)?;
        let has_moved = self.world.pose(entity)?.position != pose.position;
        self.world.set_pose(entity, pose)?;
        let body = self.space.bodies.get(&entity).filter(|body| body.handle.is_some());
        if body.is_some_and(Body::moves_itself) && has_moved {
            self.jump(entity, before);
        } else if body.is_some_and(|body| body.settings.motion != super::BodyMotion::Kinematic) {
            self.bring_along(entity, before);
        } else {
            self.follow(entity, Arrival::Travel);
        }
        Ok(())
    }

    /// Puts a body at a place in the world with no glide, no push and no change of velocity.
    pub fn teleport(&mut self, entity: Entity, position: DVec3, rotation: Option<Quat>) -> Result<(), Fault> {
        self.body(entity)?;
        let before = self.world.world_pose(entity)?;
        self.world.place(entity, position, rotation.unwrap_or(before.rotation));
        self.jump(entity, before);
        Ok(())
    }

    fn jump(&mut self, entity: Entity, before: Pose) {
        self.world.snap_position(entity);
        if let Some(character) = self.space.bodies.get_mut(&entity).and_then(|body| body.character.as_mut()) {
            character.leave_ground();
        }
        self.bring_along(entity, before);
    }

    /// A car that is teleported takes its wheels with it.
    fn bring_along(&mut self, entity: Entity, before: Pose) {
        let after = self.world.world_pose(entity).unwrap_or(before);
        let turn = (after.rotation * before.rotation.inverse()).normalize();
        for part in self.world.physical_below(entity) {
            if self.world.is_detached(part)
                && let Ok(pose) = self.world.world_pose(part)
            {
                let position = after.position + turn.as_dquat() * (pose.position - before.position);
                self.world.place(part, position, (turn * pose.rotation).normalize());
                self.world.snap_position(part);
            }
        }
        self.follow(entity, Arrival::Jump);
    }

    /// Brings the bodies of the entity and all below it to where the world has them.
    pub(crate) fn follow(&mut self, root: Entity, arrival: Arrival) {
        self.follow_one(root, arrival);
        for entity in self.world.physical_below(root) {
            if arrival == Arrival::Jump || !self.world.is_detached(entity) {
                self.follow_one(entity, arrival);
            }
        }
    }

    /// Frees a body from its parent. Any shear is lost, from its mesh and so from its shapes.
    pub(super) fn detach(&mut self, entity: Entity) {
        self.world.detach(entity);
        if self.world.is_detached(entity) {
            self.follow_one(entity, Arrival::Jump);
        }
    }

    /// Brings along what rides on a body that physics has moved.
    pub(super) fn follow_below(&mut self, root: Entity) {
        for entity in self.world.physical_below(root) {
            if !self.world.is_detached(entity) {
                self.follow_one(entity, Arrival::Travel);
            }
        }
    }

    fn follow_one(&mut self, entity: Entity, arrival: Arrival) {
        let Some(body) = self.space.bodies.get(&entity).filter(|body| body.handle.is_some()) else {
            return self.note_arrival(entity);
        };
        let (pose, stretch) = self.frame(entity, body);
        let space = &mut *self.space;
        let Some(body) = space.bodies.get_mut(&entity) else { return };
        let Some(live) = body.handle.and_then(|handle| space.solver.bodies.get_mut(handle)) else { return };
        // Placing a body that has not yet been through a step is no movement.
        let is_driven = live.body_type() == RigidBodyType::KinematicPositionBased && body.character.is_none();
        if is_driven && arrival == Arrival::Travel && body.live_since != space.steps {
            body.due = Some(space.now);
            space.driven.insert(entity);
        } else {
            body.due = None;
            live.set_position(pose, true);
        }
        space.unindexed.insert(entity);
        if body.stretch.is_some_and(|baked| differ(baked, stretch)) {
            self.rebuild(entity);
        }
        self.note_arrival(entity);
    }
}

/// Whether shapes that were baked for one stretch are wrong for the other.
pub(super) fn differ(baked: Mat3, wanted: Mat3) -> bool {
    (0..3).any(|axis| baked.col(axis).distance(wanted.col(axis)) > 1e-3 * wanted.col(axis).length())
}

/// The part of a rotation that is about the world's Y.
pub(super) fn heading(rotation: Quat) -> Quat {
    glam::Vec4::new(0.0, rotation.y, 0.0, rotation.w).try_normalize().map_or(Quat::IDENTITY, Quat::from_vec4)
}
