//! Mends two faults that the solver has when a fast body hits something.

use glam::Vec3;
use rapier3d::math::Pose;
use rapier3d::prelude::{Collider, ContactPair, Ray, RigidBody, RigidBodyHandle};

use super::Space;
use super::step::STEP;

/// In metres a second. Slower than this, a bounce is too small to be seen to be wrong.
pub(super) const IMPACT_SPEED: f32 = 2.0;
/// Anything faster may sink through a thin wall while the solver stops it.
const BULLET_SPEED: f32 = 50.0;

/// A fast body, as a step finds it.
pub(super) struct Approach {
    handle: RigidBodyHandle,
    pose: Pose,
    velocity: Vec3,
    spin: Vec3,
}

impl Approach {
    pub(super) fn of(handle: RigidBodyHandle, body: &RigidBody) -> Self {
        Self { handle, pose: *body.position(), velocity: body.linvel(), spin: body.angvel() }
    }
}

impl Space {
    /// Takes in what scripts have done to the fast bodies since the last step.
    pub(super) fn refresh_approaches(&mut self) {
        let bodies = &self.solver.bodies;
        self.approaches
            .retain_mut(|it| bodies.get(it.handle).map(|body| *it = Approach::of(it.handle, body)).is_some());
    }

    pub(super) fn mend_impacts(&mut self) {
        for approach in std::mem::take(&mut self.approaches) {
            let Some(body) = self.solver.bodies.get(approach.handle) else { continue };
            if body.linvel().distance(approach.velocity) < IMPACT_SPEED {
                continue;
            }
            let pairs =
                body.colliders().iter().flat_map(|&own| self.solver.narrow_phase.contact_pairs_with(own));
            let with_other = |pair: &'_ ContactPair| {
                let mut ends = [pair.collider1, pair.collider2]
                    .into_iter()
                    .filter_map(|it| self.solver.colliders.get(it));
                ends.find(|it| it.parent() != Some(approach.handle))
            };
            let hits: Vec<_> = pairs
                .filter(|it| it.total_impulse_magnitude() > 0.0)
                .filter_map(|it| Some((it, with_other(it)?)))
                .collect();
            let has_passed = approach.velocity.length() > BULLET_SPEED
                && hits.iter().any(|(_, other)| has_passed(&approach, body, other));
            let excess = match hits[..] {
                [(pair, other)] if other.parent().is_some_and(|it| self.solver.bodies[it].is_fixed()) => {
                    self.excess_rebound(&approach, body, pair)
                }
                _ => None,
            };
            let body = &mut self.solver.bodies[approach.handle];
            if has_passed {
                body.set_position(approach.pose, true);
            }
            if let Some(excess) = excess {
                body.set_linvel(body.linvel() - excess, true);
            }
        }
    }

    /// The solver bounces a flat face one corner at a time, and can send it back faster than it came.
    fn excess_rebound(&self, approach: &Approach, body: &RigidBody, pair: &ContactPair) -> Option<Vec3> {
        let data = &pair.solver_manifolds().first()?.data;
        let normal = if data.rigid_body1 == Some(approach.handle) { -data.normal } else { data.normal };
        let closing = |contact| {
            let (point, _) = data.solver_contact_world_points(contact, &self.solver.bodies);
            -normal.dot(approach.velocity + approach.spin.cross(point - body.center_of_mass()))
        };
        let fastest = data.solver_contacts.iter().map(closing).fold(0.0, f32::max);
        let pushed = (body.user_force().length() / body.mass() + self.solver.gravity.length()) * STEP;
        let excess =
            normal.dot(body.linvel()) - (data.restitution * fastest).max(normal.dot(approach.velocity));
        let is_loose = self.solver.impulse_joints.attached_joints(approach.handle).next().is_none();
        (is_loose && data.restitution > 0.0 && excess > pushed).then_some(normal * excess)
    }
}

/// Whether the body's middle has gone through a shape.
fn has_passed(approach: &Approach, body: &RigidBody, other: &Collider) -> bool {
    let start = approach.pose * body.local_center_of_mass();
    let ray = Ray::new(start, body.center_of_mass() - start);
    other.shape().cast_ray(other.position(), &ray, 1.0, true).is_some_and(|share| share > 0.0)
}
