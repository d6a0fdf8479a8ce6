//! Joints between two bodies.

use glam::{DVec3, Mat3, Quat, Vec3};
use moonlet_level::{Component, Text};
use rapier3d::math::Pose;
use rapier3d::prelude::{GenericJoint, ImpulseJointHandle, RigidBody};

use super::colliders::without_scale;
use super::joint_settings::add_custom_axes;
use super::liveness::SLEEP_THRESHOLD;
use super::{JointKind, JointSettings, Physics, Space};
use crate::fields::{Fields, bounded};
use crate::slots::key_type;
use crate::value::fault;
use crate::{Entity, Fault};

key_type! {
    /// A handle to a joint.
    JointId
}

/// A joint between two bodies. It holds while both are live.
#[non_exhaustive]
pub struct Joint {
    /// What it leaves free.
    pub kind: JointKind,
    /// The name of its row.
    pub label: Option<Text>,
    /// Whose row it is. Its position and speed are this entity's, relative to the target.
    pub owner: Entity,
    /// The other end.
    pub target: Entity,
    /// Its limits, motor and strength.
    pub settings: JointSettings,
    /// The `index` of its row.
    pub(crate) row: usize,
    /// The first frame is on the target, and the second on the owner.
    pub(super) base: GenericJoint,
    handle: Option<ImpulseJointHandle>,
}

impl Space {
    /// Gives the solver the joint as it now is, if both its ends are live.
    pub(super) fn link(&mut self, id: JointId) {
        let Some(joint) = self.joints.get_mut(id.0) else { return };
        let data = joint.settings.build(joint.kind, &joint.base);
        let [target, owner] =
            [joint.target, joint.owner].map(|end| self.bodies.get(&end).and_then(|body| body.handle));
        let joints = &mut self.solver.impulse_joints;
        match joint.handle.and_then(|handle| joints.get_mut(handle, true)) {
            Some(linked) => linked.data = data,
            None => {
                joint.handle = target
                    .zip(owner)
                    .map(|(target, owner)| joints.insert(target, owner, data, self.steps > 0))
            }
        }
        // A swing is slow for long where it turns, and must not be taken to have ended there.
        for end in [target, owner].into_iter().flatten() {
            self.solver.bodies[end].activation_mut().normalized_linear_threshold = SLEEP_THRESHOLD / 10.0;
        }
        if joint.settings.has_motor || joint.settings.break_force > 0.0 {
            self.watched_joints.insert(id);
        } else {
            self.watched_joints.remove(&id);
        }
    }

    pub(super) fn remove_joint(&mut self, id: JointId) {
        let Some(joint) = self.joints.remove(id.0) else { return };
        joint.handle.and_then(|handle| self.solver.remove_impulse_joint(handle));
        self.watched_joints.remove(&id);
        for end in [joint.owner, joint.target] {
            if let Some(body) = self.bodies.get_mut(&end) {
                body.joints.retain(|&other| other != id);
            }
        }
    }

    /// The solver would let a slow motor's bodies fall asleep.
    pub(super) fn keep_motors_awake(&mut self) {
        let joints = self.watched_joints.iter().filter_map(|id| self.joints.get(id.0));
        let running = joints.filter(|joint| joint.settings.has_motor && joint.settings.motor_speed != 0.0);
        for end in running.flat_map(|joint| [joint.owner, joint.target]) {
            if let Some(handle) = self.bodies.get(&end).and_then(|body| body.handle) {
                self.solver.wake_up(handle, true);
            }
        }
    }

    pub(super) fn break_strained_joints(&mut self) -> Vec<(JointId, [Entity; 2])> {
        let parameters = &self.solver.integration_parameters;
        let substep = parameters.dt / parameters.num_solver_iterations as f32;
        let strained = |&id: &JointId| {
            let joint = self.joints.get(id.0).filter(|joint| joint.settings.break_force > 0.0)?;
            let linked = self.solver.impulse_joints.get(joint.handle?)?;
            let along = |axis: usize| {
                linked.impulses[axis] + linked.data.limits[axis].impulse + linked.data.motors[axis].impulse
            };
            let force = Vec3::from([0, 1, 2].map(along)).length() / substep;
            (force > joint.settings.break_force).then_some((id, [joint.owner, joint.target]))
        };
        let broken: Vec<_> = self.watched_joints.iter().filter_map(strained).collect();
        for &(id, _) in &broken {
            self.remove_joint(id);
        }
        broken
    }
}

impl Physics<'_> {
    /// The joint behind a handle.
    pub fn joint(&self, id: JointId) -> Result<&Joint, Fault> {
        self.space.joints.get(id.0).ok_or_else(|| {
            let hint = "check `valid` before using a joint that may be gone".to_owned();
            Box::new(fault("destroyed-entity", "this joint is broken").with_hint(hint))
        })
    }

    /// The joints that the body is an end of, oldest first.
    pub fn joints(&self, entity: Entity) -> Result<Vec<JointId>, Fault> {
        Ok(self.body(entity)?.joints.clone())
    }

    /// Changes a joint's properties.
    pub fn edit_joint(&mut self, id: JointId, edit: impl FnOnce(&mut JointSettings)) -> Result<(), Fault> {
        let mut settings = self.joint(id)?.settings;
        edit(&mut settings);
        if let Some(joint) = self.space.joints.get_mut(id.0).filter(|joint| joint.settings != settings) {
            joint.settings = settings;
            self.space.link(id);
        }
        Ok(())
    }

    /// The position and the speed of a joint: about a hinge, along an axis, or from end to end.
    pub fn joint_state(&self, id: JointId) -> Result<[f32; 2], Fault> {
        let (joint, [(from, from_turn), (to, to_turn)]) = (self.joint(id)?, self.joint_frames(id)?);
        let [target, owner] = [joint.target, joint.owner].map(|end| self.space.live(end));
        let (offset, axis) = ((to - from).as_vec3(), from_turn * Vec3::X);
        if joint.kind == JointKind::Hinge {
            let turn = from_turn.inverse() * to_turn;
            let angle = 2.0 * (turn.x * turn.w.signum()).atan2(turn.w.abs());
            let [own, other] = [owner, target].map(|end| end.map_or(Vec3::ZERO, RigidBody::angvel));
            return Ok([angle, axis.dot(own - other)]);
        }
        let axis = if joint.kind.has_length() { offset.normalize_or_zero() } else { axis };
        let at = |body: Option<&RigidBody>, point| {
            body.map_or(Vec3::ZERO, |it| it.velocity_at_point(self.space.to_solver(point)))
        };
        Ok([axis.dot(offset), axis.dot(at(owner, to) - at(target, from))])
    }

    /// Where the joint is fixed to its target and to its owner, in the world.
    pub(super) fn joint_frames(&self, id: JointId) -> Result<[(DVec3, Quat); 2], Fault> {
        let Joint { target, owner, base, .. } = self.joint(id)?;
        let place = |end: Entity, local: Pose| -> Result<_, Fault> {
            let pose = self.frame(end, self.body(end)?).0 * local;
            Ok((self.space.to_world(pose.translation), pose.rotation))
        };
        Ok([place(*target, base.local_frame1)?, place(*owner, base.local_frame2)?])
    }

    /// Makes the joint of a CONSTRAINT row. Where the two bodies now stand is its zero.
    pub(crate) fn join(&mut self, owner: Entity, row: &Component) -> Result<JointId, Fault> {
        let fields = &row.fields;
        let target = self.world.referent(owner, fields.get("target")).ok_or_else(|| {
            let hint = "to fix it to the world, join it to a static body".to_owned();
            Box::new(fault("bad-joint", "there is no target").with_hint(hint))
        })?;
        if target == owner {
            return Err(fault("bad-joint", "a body cannot be joined to itself"));
        }
        let frame_of = |end: Entity| -> Result<_, Fault> {
            let (pose, stretch) = self.frame(end, self.body(end)?);
            let scale = if fields.flag("applyObjectScale") { Vec3::ONE } else { self.world.pose(end)?.scale };
            Ok((pose, without_scale(stretch, scale)))
        };
        let ((pose, stretch), (target_pose, target_stretch)) = (frame_of(owner)?, frame_of(target)?);
        let axis = fields
            .vector("axis")
            .try_normalize()
            .ok_or_else(|| fault("bad-joint", "the axis has no length"))?;
        let axes = joint_axes((pose.rotation * (stretch * axis)).try_normalize().unwrap_or(Vec3::Y));
        let scale_along =
            |world: Vec3| (stretch.inverse() * (pose.rotation.inverse() * world)).length_recip();
        let scales = bounded(Vec3::from([0, 1, 2].map(|index| scale_along(axes.col(index)))));
        let (kind, mut settings) = JointSettings::from_row(fields, scales.x);

        let rotation = Quat::from_mat3(&axes).normalize();
        let on_owner =
            Pose::from_parts(bounded(stretch * fields.vector("pivot")), pose.rotation.inverse() * rotation);
        let mut on_target = target_pose.inv_mul(&pose) * on_owner;
        if kind.has_length() {
            let pivot = std::mem::replace(
                &mut on_target.translation,
                bounded(target_stretch * fields.vector("targetPivot")),
            );
            if settings.length == 0.0 {
                settings.length = pivot.distance(on_target.translation);
            }
        }
        let mut base = GenericJoint::default();
        base.set_local_frame1(on_target)
            .set_local_frame2(on_owner)
            .set_contacts_enabled(fields.flag("collision"));
        if kind == JointKind::Custom {
            add_custom_axes(&mut base, fields.rows("axes"), scales);
        }

        let joint = Joint {
            kind,
            label: row.label.clone(),
            owner,
            target,
            settings,
            row: row.index,
            base,
            handle: None,
        };
        let id = self
            .space
            .joints
            .insert(joint)
            .map(JointId)
            .ok_or_else(|| fault("limit", "there are too many joints"))?;
        for end in [owner, target] {
            self.space.bodies.entry(end).and_modify(|body| body.joints.push(id));
        }
        self.space.link(id);
        Ok(id)
    }

    pub(crate) fn join_or_warn(&mut self, owner: Entity, row: &Component) {
        if let Err(mut problem) = self.join(owner, row) {
            problem.message += ", so this joint is skipped";
            self.space.warn(owner, Some(row.index), problem.into_warning());
        }
    }

    /// Makes the authored joints at a body anew, with where their ends now stand as their zero.
    pub(crate) fn rejoin(&mut self, entity: Entity) {
        for id in self.joints(entity).unwrap_or_default() {
            let row_of = |joint: &Joint| {
                self.world.info(joint.owner).ok()?.components.iter().find(|it| it.index == joint.row).cloned()
            };
            let authored = self
                .joint(id)
                .ok()
                .and_then(|joint| Some((joint.owner, row_of(joint).filter(|it| it.maker.is_none())?)));
            if let Some((owner, row)) = authored {
                self.remove_joint(id);
                self.join_or_warn(owner, &row);
            }
        }
    }

    /// The joint that a CONSTRAINT row made, unless it is broken.
    pub(crate) fn joint_of_row(&self, owner: Entity, row: usize) -> Option<JointId> {
        let is_its =
            |id: &JointId| self.joint(*id).is_ok_and(|joint| (joint.owner, joint.row) == (owner, row));
        self.joints(owner).ok()?.into_iter().find(is_its)
    }

    pub(crate) fn remove_joint(&mut self, id: JointId) {
        self.space.remove_joint(id);
    }
}

/// The level format's frame for a joint whose axis is `x` in the world.
fn joint_axes(x: Vec3) -> Mat3 {
    let y = x.cross(if x.y.abs() >= 0.9 { Vec3::X } else { Vec3::Y }).normalize();
    Mat3::from_cols(x, y, x.cross(y))
}
