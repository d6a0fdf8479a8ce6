//! Poses: writing them, composing them, and interpolating what moves in fixed steps.

use glam::{DAffine3, DMat3, DVec3, Quat};
use moonlet_level::Pose;

use super::{Entity, World};
use crate::Fault;
use crate::slots::Key;
use crate::value::fault;

const NOBODY: Entity = Entity(Key::NONE);

/// The part of an entity that moving it touches.
pub(super) struct Motion {
    pub(super) entity: Entity,
    pub(super) pose: Pose,
    parent: Entity,
    /// Its place in `World::before_step`.
    before_step: Option<u32>,
    /// Whether it is listed in `World::moved`.
    moved: bool,
    pub(super) has_children: bool,
    /// Whether `pose` is in the world although there is a parent; see `detached.rs`.
    pub(super) is_detached: bool,
    /// Whether it, or something below it, has or once had a body.
    pub(super) is_physical: bool,
}

impl Motion {
    pub(super) const VACANT: Self = Self::new(NOBODY, Pose::IDENTITY);

    pub(super) const fn new(entity: Entity, pose: Pose) -> Self {
        Self {
            entity,
            pose,
            parent: NOBODY,
            before_step: None,
            moved: false,
            has_children: false,
            is_detached: false,
            is_physical: false,
        }
    }

    #[inline]
    pub(super) fn parent(&self) -> Option<Entity> {
        Some(self.parent).filter(|&parent| parent != NOBODY)
    }

    /// The entity that `pose` is relative to.
    #[inline]
    fn frame(&self) -> Option<Entity> {
        self.parent().filter(|_| !self.is_detached)
    }

    pub(super) fn set_parent(&mut self, parent: Option<Entity>) {
        self.parent = parent.unwrap_or(NOBODY);
    }
}

impl World {
    #[inline]
    pub(super) fn motion(&self, entity: Entity) -> Result<&Motion, Fault> {
        match self.motions.get(entity.0.slot()) {
            Some(motion) if motion.entity == entity && entity != NOBODY => Ok(motion),
            _ => Err(self.destroyed(entity)),
        }
    }

    /// The entity's pose relative to its parent.
    #[inline]
    pub fn pose(&self, entity: Entity) -> Result<Pose, Fault> {
        let motion = self.motion(entity)?;
        Ok(if motion.is_detached { self.pose_of_detached(motion) } else { motion.pose })
    }

    /// Changes the pose as it is stored, and tells no body.
    #[inline]
    pub(crate) fn edit_pose(&mut self, entity: Entity, edit: impl FnOnce(&mut Pose)) -> Result<(), Fault> {
        self.motion(entity)?;
        let motion = &mut self.motions[entity.0.slot()];
        if self.in_fixed_step || motion.before_step.is_some() {
            let mut pose = motion.pose;
            edit(&mut pose);
            self.write_interpolated(entity, pose);
        } else {
            edit(&mut motion.pose);
        }
        self.mark_moved(entity);
        Ok(())
    }

    #[inline]
    fn mark_moved(&mut self, entity: Entity) {
        if !std::mem::replace(&mut self.motions[entity.0.slot()].moved, true) {
            self.moved.push(entity);
        }
    }

    fn write_interpolated(&mut self, entity: Entity, pose: Pose) {
        let motion = &mut self.motions[entity.0.slot()];
        let former = std::mem::replace(&mut motion.pose, pose);
        match motion.before_step {
            None => {
                motion.before_step = Some(self.before_step.len() as u32);
                self.before_step.push((entity, former));
            }
            Some(_) if self.in_fixed_step => {}
            // Between steps a write shows at once, while the other parts go on gliding.
            Some(index) => {
                let (_, before) = &mut self.before_step[index as usize];
                if pose.position != former.position {
                    before.position = pose.position;
                }
                if pose.rotation != former.rotation {
                    before.rotation = pose.rotation;
                }
                if pose.scale != former.scale {
                    before.scale = pose.scale;
                }
            }
        }
    }

    /// Sets the pose of a living entity, with no glide from the last one.
    pub(super) fn teleport(&mut self, entity: Entity, pose: Pose) {
        let motion = &mut self.motions[entity.0.slot()];
        motion.pose = pose;
        if let Some(index) = motion.before_step {
            self.before_step[index as usize].1 = pose;
        }
        self.mark_moved(entity);
    }

    /// Draws the entity where it is, with no glide from where it was before this step.
    pub(crate) fn snap_position(&mut self, entity: Entity) {
        if let Ok(&Motion { before_step: Some(index), pose, .. }) = self.motion(entity) {
            self.before_step[index as usize].1.position = pose.position;
        }
    }

    /// From the entity's space to the world.
    pub fn world_transform(&self, entity: Entity) -> Result<DAffine3, Fault> {
        self.compose(entity, |motion| motion.pose)
    }

    /// From the entity's space to the world, as it is drawn in this frame.
    pub fn drawn_transform(&self, entity: Entity) -> Result<DAffine3, Fault> {
        self.compose(entity, |motion| self.drawn_pose(motion))
    }

    /// From the world to the entity's space.
    pub fn inverse_transform(&self, entity: Entity) -> Result<DAffine3, Fault> {
        Some(self.world_transform(entity)?.inverse()).filter(DAffine3::is_finite).ok_or_else(|| {
            let name = self.name(entity);
            fault(
                "bad-argument",
                format!("\"{name}\" has a scale of zero, so nothing can be placed relative to it"),
            )
        })
    }

    /// The entity's pose in the world. Shear, which a pose cannot hold, is left out.
    pub fn world_pose(&self, entity: Entity) -> Result<Pose, Fault> {
        let motion = self.motion(entity)?;
        if motion.frame().is_none() {
            return Ok(motion.pose);
        }
        let rotations = self.frames(motion).map(|motion| motion.pose.rotation);
        let rotation = rotations.fold(Quat::IDENTITY, |below, own| own * below).normalize();
        Ok(pose_turned(&self.world_transform(entity)?, rotation))
    }

    /// The motion, and all those that its world pose depends on.
    #[inline]
    fn frames<'a>(&'a self, motion: &'a Motion) -> impl Iterator<Item = &'a Motion> {
        std::iter::successors(Some(motion), |motion| Some(&self.motions[motion.frame()?.0.slot()]))
    }

    #[inline]
    fn compose(&self, entity: Entity, pose_of: impl Fn(&Motion) -> Pose) -> Result<DAffine3, Fault> {
        let mut motion = self.motion(entity)?;
        let mut transform = pose_of(motion).to_transform();
        while let Some(parent) = motion.frame() {
            motion = &self.motions[parent.0.slot()];
            transform = pose_of(motion).to_transform() * transform;
        }
        Ok(transform)
    }

    #[inline(always)]
    fn drawn_pose(&self, motion: &Motion) -> Pose {
        motion.before_step.map_or(motion.pose, |index| self.interpolated(index, &motion.pose))
    }

    fn interpolated(&self, index: u32, after: &Pose) -> Pose {
        let ((_, before), fraction) = (self.before_step[index as usize], self.step_fraction);
        Pose {
            position: before.position.lerp(after.position, fraction),
            rotation: before.rotation.slerp(after.rotation, fraction as f32),
            scale: before.scale.lerp(after.scale, fraction as f32),
        }
    }

    pub(crate) fn begin_fixed_step(&mut self) {
        self.mark_interpolated();
        for (entity, _) in self.before_step.drain(..) {
            self.motions[entity.0.slot()].before_step = None;
        }
        self.in_fixed_step = true;
    }

    /// `fraction` is how far time has got towards the next step.
    pub(crate) fn end_fixed_steps(&mut self, fraction: f64) {
        self.in_fixed_step = false;
        self.step_fraction = fraction;
        self.mark_interpolated();
    }

    fn mark_interpolated(&mut self) {
        for index in 0..self.before_step.len() {
            let (entity, _) = self.before_step[index];
            if self.contains(entity) {
                self.mark_moved(entity);
            }
        }
    }

    /// Works out the world transform of all that moved. What stood still costs nothing.
    pub(crate) fn publish_changes(&mut self) {
        let mut moved = std::mem::take(&mut self.changes.moved);
        moved.clear();
        for &entity in &self.moved {
            let motion = &self.motions[entity.0.slot()];
            let is_carried = || self.frames(motion).skip(1).any(|above| above.moved);
            if motion.entity != entity || (motion.frame().is_some() && is_carried()) {
                continue;
            }
            if motion.frame().is_none() && !motion.has_children {
                moved.push((entity, self.drawn_pose(motion).to_transform()));
                continue;
            }
            let mut next = moved.len();
            moved.extend(self.drawn_transform(entity).map(|transform| (entity, transform)));
            // The list itself is the queue of parents whose children are still to be placed.
            while let Some(&(parent, transform)) = moved.get(next).filter(|_| motion.has_children) {
                let children = self.children(parent).map(|child| &self.motions[child.0.slot()]);
                let place =
                    |child: &Motion| (child.entity, transform * self.drawn_pose(child).to_transform());
                moved.extend(children.filter(|child| !child.is_detached).map(place));
                next += 1;
            }
        }
        for entity in self.moved.drain(..) {
            self.motions[entity.0.slot()].moved = false;
        }
        self.changes.moved = moved;
        self.changes.restyled = std::mem::take(&mut self.restyled);
    }
}

/// The pose nearest to `transform`, with the given rotation if the transform's axes agree with it.
pub(super) fn pose_turned(transform: &DAffine3, rotation: Quat) -> Pose {
    let unturned = DMat3::from_quat(rotation.inverse().as_dquat()) * transform.matrix3;
    let scale = DVec3::new(unturned.x_axis.x, unturned.y_axis.y, unturned.z_axis.z);
    if unturned.abs_diff_eq(DMat3::from_diagonal(scale), scale.abs().max_element() * 1e-4) {
        Pose { position: transform.translation, rotation, scale: scale.as_vec3() }
    } else {
        Pose::from_transform(transform)
    }
}
