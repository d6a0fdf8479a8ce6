//! Bodies enter and leave the solver, as their entities' activity and hierarchy change.

use glam::Vec3;
use rapier3d::math::Pose;
use rapier3d::prelude::{RigidBodyBuilder, RigidBodyType};

use super::bodies::Body;
use super::{BODY_TYPES, BodyMotion, Physics};
use crate::Entity;
use crate::fields::bounded;

/// A body sleeps once no part of it has gone faster than twice this for half a second. In metres a second.
pub(super) const SLEEP_THRESHOLD: f32 = 0.015;

impl Physics<'_> {
    /// Brings the bodies of the entity and all below it into line with activity and hierarchy.
    pub(crate) fn review(&mut self, root: Entity) {
        if self.world.is_physical(root) {
            self.review_one(root);
            self.review_below(root);
        }
    }

    pub(super) fn review_below(&mut self, root: Entity) {
        for entity in self.world.physical_below(root) {
            self.review_one(entity);
        }
    }

    fn review_one(&mut self, entity: Entity) {
        let Some(body) = self.space.bodies.get(&entity) else { return };
        let is_wanted = !body.settings.is_suspended && self.world.is_active(entity);
        if is_wanted && self.space.outskirts.waiting.contains_key(&entity) {
            return self.withdraw(entity);
        }
        let (carrier, kind) = self.role(entity, body);
        let is_as_wanted =
            body.carrier == carrier && self.space.live(entity).is_some_and(|it| it.body_type() == kind);
        if !is_wanted || !body.moves_itself() {
            self.world.attach(entity);
        } else if !self.world.is_detached(entity) {
            self.space.newcomers.push(entity);
        }
        if !is_wanted {
            self.withdraw(entity);
        } else if !is_as_wanted {
            self.withdraw(entity);
            self.enter(entity, None);
        }
    }

    /// Its carrier, and what it is to the solver.
    fn role(&self, entity: Entity, body: &Body) -> (Option<Entity>, RigidBodyType) {
        let mut above = self.world.lineage(entity).skip(1).take_while(|_| !body.moves_itself());
        let carrier = above.find_map(|entity| Some((entity, self.space.live(entity)?)));
        let kind = match body.settings.motion {
            BodyMotion::Dynamic => RigidBodyType::Dynamic,
            // A static part of something that moves must push and carry as the rest of it does.
            BodyMotion::Static if carrier.is_none_or(|(_, carrier)| carrier.is_fixed()) => {
                RigidBodyType::Fixed
            }
            _ => RigidBodyType::KinematicPositionBased,
        };
        (carrier.map(|(entity, _)| entity), kind)
    }

    /// Makes a live body anew, after a change that the solver cannot take in place.
    pub(super) fn rebuild(&mut self, entity: Entity) {
        let Some(former) = self.space.live(entity) else { return };
        let (pose, force, torque) = (*former.position(), former.user_force(), former.user_torque());
        let due = self.space.bodies.get(&entity).and_then(|body| body.due);
        self.withdraw(entity);
        self.enter(entity, Some((pose, due)));
        if let Some(body) = self.space.live_mut(entity) {
            body.add_force(force, false);
            body.add_torque(torque, false);
        }
    }

    /// Puts the body into the solver: where its entity is, or where it was with the goal that it had.
    fn enter(&mut self, entity: Entity, resumed: Option<(Pose, Option<f64>)>) {
        let Some(mut body) = self.space.bodies.remove(&entity) else { return };
        if self.space.solver.bodies.is_empty() {
            self.start_near(entity);
        }
        let (pose, stretch) = self.frame(entity, &body);
        if body.stretch.is_none_or(|baked| super::poses::differ(baked, stretch)) {
            self.bake_colliders(entity, &mut body, stretch);
            self.space.afloat.forget_hull(entity);
        }
        body.maker = self.world.maker_of(entity, BODY_TYPES);
        let kind;
        (body.carrier, kind) = self.role(entity, &body);
        let space = &mut *self.space;
        let mut builder = RigidBodyBuilder::new(kind)
            .pose(resumed.map_or(pose, |(pose, _)| pose))
            .user_data(entity.to_bits().into());
        if kind == RigidBodyType::Dynamic {
            let [linear, angular] = std::mem::take(&mut body.velocities);
            // The solver would hold a wheel to an eighth of a turn in each step.
            builder =
                builder.additional_mass_properties(space.mass_properties(&body)).allow_fast_rotation(true);
            space.new_sleepers.extend(body.starts_asleep.then_some(entity));
            builder =
                builder.linvel(linear).angvel(angular).sleeping(std::mem::take(&mut body.starts_asleep));
        }
        let mut rigid_body = builder.build();
        rigid_body.activation_mut().normalized_linear_threshold = SLEEP_THRESHOLD;
        body.settings.apply_to(&mut rigid_body);
        // Impulses may come before the first step, and need the mass.
        rigid_body.recompute_mass_properties_from_colliders(&space.solver.colliders);
        let handle = space.solver.insert_body(rigid_body);
        for &id in &body.colliders {
            for builder in
                space.colliders.get(id.0).map(|collider| collider.builders(&body, id)).unwrap_or_default()
            {
                space.solver.insert_collider(builder, Some(handle));
            }
        }
        (body.handle, body.due) = (Some(handle), resumed.and_then(|(_, due)| due));
        if resumed.is_none() {
            body.live_since = space.steps;
        }
        if body.character.is_some() {
            space.characters.insert(entity);
        } else if body.due.is_some() || body.velocities != [Vec3::ZERO; 2] {
            space.driven.insert(entity);
        }
        space.unindexed.insert(entity);
        let joints = body.joints.clone();
        space.bodies.insert(entity, body);
        for id in joints {
            space.link(id);
        }
        self.lay_map(entity);
        self.note_arrival(entity);
    }

    /// Takes the body out of the solver, and its joints with it.
    pub(super) fn withdraw(&mut self, entity: Entity) {
        let space = &mut *self.space;
        let Some(body) = space.bodies.get_mut(&entity) else { return };
        body.masonry = None;
        let shapes =
            body.handle.and_then(|it| space.solver.bodies.get(it)).map_or(0, |it| it.colliders().len());
        let Some(removed) = body.handle.take().and_then(|handle| space.solver.remove_body(handle)) else {
            return;
        };
        space.removed_shapes += shapes;
        if removed.is_dynamic() {
            body.velocities = [removed.linvel(), removed.angvel()].map(bounded);
        }
        space.characters.remove(&entity);
        space.driven.remove(&entity);
        space.unindexed.remove(&entity);
    }
}
