//! One fixed step.

use std::collections::BTreeMap;
use std::sync::Mutex;

use glam::{Quat, Vec3};
use moonlet_level::Problem;
use rapier3d::math::Pose;
use rapier3d::prelude::{
    ColliderSet, CollisionEvent, ContactModificationContext, ContactPair, EventHandler, PairFilterContext,
    PhysicsHooks, RigidBodySet, SoftBodySet, SoftBodyTearEvent, SolverFlags,
};

use super::bodies::Body;
use super::contacts::Pair;
use super::impacts::{Approach, IMPACT_SPEED};
use super::{JointId, Physics, Touch, entity_in};
use crate::{Entity, FIXED_STEP, PackageId};

pub(super) const STEP: f32 = FIXED_STEP as f32;

/// What scripts should hear of a step.
#[derive(Default)]
pub(crate) struct Outcome {
    pub(crate) touches: Vec<Touch>,
    /// Each with its two ends.
    pub(crate) broken_joints: Vec<(JointId, [Entity; 2])>,
    /// The mods that had more contacts than they may. The rest of theirs were passed over.
    pub(crate) crowders: Vec<PackageId>,
}

impl Physics<'_> {
    /// Runs the step that ends at `space.now`, with at most this many contacts for each mod.
    pub(crate) fn step(&mut self, most_contacts: u32) -> Outcome {
        if self.space.solver.bodies.is_empty()
            && self.space.touching.is_empty()
            && self.space.outskirts.waiting.is_empty()
        {
            self.space.newcomers.clear();
            self.space.surfaces.clear();
            return Outcome::default();
        }
        self.lay_stale_chunks();
        for entity in std::mem::take(&mut self.space.newcomers) {
            if self.space.bodies.get(&entity).is_some_and(|body| body.handle.is_some() && body.moves_itself())
            {
                self.detach(entity);
            }
        }
        self.lift_the_buried();
        self.keep_origin_near();
        self.space.steps += 1;
        self.drive_kinematic_bodies();
        self.space.keep_motors_awake();
        self.find_footholds();
        self.float_bodies();
        self.space.refresh_approaches();
        let roused = self.space.rouse_new_sleepers();

        let referee = Referee {
            bodies: &self.space.bodies,
            crossed: Mutex::default(),
            most_contacts,
            contacts: Mutex::default(),
        };
        self.space.solver.step_with_events(&referee, &referee);
        let crossed = referee.crossed.into_inner().unwrap_or_default();
        let counts = referee.contacts.into_inner().unwrap_or_default().into_iter();
        let crowders =
            counts.filter(|(_, count)| *count > most_contacts).map(|(package, _)| package).collect();
        self.space.lull(roused);
        self.space.unindexed.clear();
        self.space.renew_broad_phase_if_due();

        for entity in std::mem::take(&mut self.space.forced) {
            if let Some(live) = self.space.live_mut(entity) {
                live.reset_forces(false);
                live.reset_torques(false);
            }
        }
        // Contacts are read first: what follows may rebuild a body, and that forgets them.
        let mut contacts = self.space.solver_contacts(crossed);
        let broken_joints = self.space.break_strained_joints();
        self.release_quarantined();
        self.space.mend_impacts();
        self.move_entities();
        self.move_characters(&mut contacts);
        Outcome { touches: self.space.compare_contacts(contacts), broken_joints, crowders }
    }

    /// Sends each kinematic body the share of the way to its entity that falls in this step.
    fn drive_kinematic_bodies(&mut self) {
        for entity in Vec::from_iter(self.space.driven.iter().copied()) {
            let Some(&Body { velocities: [linear, angular], .. }) = self.space.bodies.get(&entity) else {
                continue;
            };
            if let Some(pose) =
                self.world.world_pose(entity).ok().filter(|_| [linear, angular] != [Vec3::ZERO; 2])
            {
                let rotation = (Quat::from_scaled_axis(angular * STEP) * pose.rotation).normalize();
                self.world.place(entity, pose.position + linear.as_dvec3() * FIXED_STEP, rotation);
                self.follow(entity, super::poses::Arrival::Travel);
            }
        }
        for entity in std::mem::take(&mut self.space.driven) {
            let Some(body) = self.space.bodies.get(&entity) else { continue };
            let (goal, _) = self.frame(entity, body);
            let left = body.due.map_or(0.0, |due| due - self.space.now);
            let is_arriving = left < FIXED_STEP * 1e-3;
            if !is_arriving || body.velocities != [Vec3::ZERO; 2] {
                self.space.driven.insert(entity);
            }
            self.space.place_colliders(entity, None);
            if let Some(live) = self.space.live_mut(entity) {
                let (share, here) = ((FIXED_STEP / (FIXED_STEP + left)) as f32, *live.position());
                let between = || {
                    Pose::from_parts(
                        here.translation.lerp(goal.translation, share),
                        here.rotation.slerp(goal.rotation, share).normalize(),
                    )
                };
                live.set_next_kinematic_position(if is_arriving { goal } else { between() });
            }
            if let Some(body) = self.space.bodies.get_mut(&entity).filter(|_| is_arriving) {
                body.due = None;
            }
        }
    }

    /// Only bodies that are awake are visited.
    fn move_entities(&mut self) {
        let mut carriers = Vec::new();
        for (handle, body) in self.space.solver.active_bodies().filter(|(_, body)| body.is_dynamic()) {
            let entity = entity_in(body.user_data);
            self.world.place(entity, self.space.to_world(body.translation()), *body.rotation());
            if body.linvel().length_squared() > IMPACT_SPEED * IMPACT_SPEED {
                self.space.approaches.push(Approach::of(handle, body));
            }
            if self.world.has_children(entity) {
                carriers.push(entity);
            }
        }
        for entity in carriers {
            self.follow_below(entity);
        }
    }

    /// The solver shuts off a body whose numbers overflow. It starts again, at rest.
    fn release_quarantined(&mut self) {
        let solver = &self.space.solver;
        let bodies = solver.quarantine().bodies().iter().filter_map(|&handle| solver.bodies.get(handle));
        for entity in Vec::from_iter(bodies.map(|body| entity_in(body.user_data))) {
            self.withdraw(entity);
            self.review(entity);
            let hint = "look for a huge force or stiffness, or a tiny mass".to_owned();
            let problem =
                Problem::warning("unstable-body", "this body's speed overflowed, so it was stopped");
            self.space.warn(entity, None, problem.with_hint(hint));
        }
    }
}

/// Tells the solver which pairs to leave alone, and hears of triggers that are crossed within a step.
struct Referee<'a> {
    bodies: &'a BTreeMap<Entity, Body>,
    crossed: Mutex<Vec<Pair>>,
    most_contacts: u32,
    /// By mod, in this step.
    contacts: Mutex<BTreeMap<PackageId, u32>>,
}

/// Whether `part` rides on `whole`, directly or not.
pub(super) fn is_carried(bodies: &BTreeMap<Entity, Body>, part: Entity, whole: Entity) -> bool {
    std::iter::successors(Some(part), |entity| bodies.get(entity)?.carrier).any(|carrier| carrier == whole)
}

impl Referee<'_> {
    /// A thousand bodies in one place are half a million pairs, and would hold a step up for minutes.
    fn can_afford(&self, pair: [Entity; 2]) -> bool {
        let [first, second] = pair.map(|entity| self.bodies.get(&entity)?.maker);
        let (makers, Ok(mut counts)) = ([first, second.filter(|_| second != first)], self.contacts.lock())
        else {
            return true;
        };
        if makers.iter().flatten().any(|maker| counts.get(maker) > Some(&self.most_contacts)) {
            return false;
        }
        makers.into_iter().flatten().for_each(|maker| *counts.entry(maker).or_default() += 1);
        true
    }

    fn entities(context: &PairFilterContext) -> [Entity; 2] {
        [context.collider1, context.collider2].map(|handle| entity_in(context.colliders[handle].user_data))
    }
}

impl PhysicsHooks for Referee<'_> {
    fn filter_contact_pair(&self, context: &PairFilterContext) -> Option<SolverFlags> {
        let [a, b] = Self::entities(context);
        // To the solver a character weighs without limit, and would crush what it stands on.
        let stands_on = |it, ground| {
            self.bodies.get(&it).and_then(|body| body.character.as_ref()?.ground()) == Some(ground)
        };
        (self.filter_intersection_pair(context) && !stands_on(a, b) && !stands_on(b, a))
            .then(SolverFlags::default)
    }

    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let (colliders, sides) = (context.colliders, [(context.collider1, 1.0), (context.collider2, -1.0)]);
        let Some(manifold) = context.rigid_mut() else { return };
        for (own, side) in sides.map(|(handle, side)| (&colliders[handle], side)) {
            let Some(masonry) =
                self.bodies.get(&entity_in(own.user_data)).and_then(|body| body.masonry.as_ref())
            else {
                continue;
            };
            let mut points =
                manifold.solver_contacts.iter().map(|it| if side > 0.0 { it.anchor1 } else { it.anchor2 });
            if points.all(|point| masonry.is_at_seam(colliders, own, point, *manifold.normal * side)) {
                manifold.solver_contacts.clear();
            }
        }
    }

    fn filter_intersection_pair(&self, context: &PairFilterContext) -> bool {
        let [a, b] = Self::entities(context);
        !is_carried(self.bodies, a, b) && !is_carried(self.bodies, b, a) && self.can_afford([a, b])
    }
}

impl EventHandler for Referee<'_> {
    fn handle_collision_event(
        &self,
        _: &RigidBodySet,
        colliders: &ColliderSet,
        event: CollisionEvent,
        _: Option<&ContactPair>,
    ) {
        if event.started()
            && event.sensor()
            && let Some((a, b)) = colliders.get(event.collider1()).zip(colliders.get(event.collider2()))
            && let Ok(mut crossed) = self.crossed.lock()
        {
            crossed.push(Pair::new(entity_in(a.user_data), entity_in(b.user_data), true));
        }
    }

    fn handle_contact_force_event(&self, _: f32, _: &RigidBodySet, _: &ColliderSet, _: &ContactPair, _: f32) {
    }

    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, _: &SoftBodyTearEvent) {}
}
