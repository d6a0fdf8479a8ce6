//! Bodies come and go, and enter and leave the solver.

use std::sync::Arc;

use glam::{Mat3, Vec3};
use moonlet_level::{Component, Problem};
use rapier3d::math::Pose;
use rapier3d::parry::mass_properties::MassProperties;
use rapier3d::prelude::{RigidBody, RigidBodyBuilder, RigidBodyHandle, RigidBodyType};

use super::geometry::{Geometry, is_owned};
use super::masonry::Masonry;
use super::{BODY_TYPES, BodyMotion, BodySettings, Character, ColliderId, JointId, Physics, Space};
use crate::fields::{Fields, bounded};
use crate::value::fault;
use crate::{Entity, Fault};

/// A body sleeps once no part of it has gone faster than twice this for half a second. In metres a second.
pub(super) const SLEEP_THRESHOLD: f32 = 0.015;

/// An entity's body.
#[derive(Default)]
pub(super) struct Body {
    pub(super) settings: BodySettings,
    pub(super) character: Option<Box<Character>>,
    /// Its block map's shapes, while it is live.
    pub(super) masonry: Option<Box<Masonry>>,
    /// The `index` of the CHARACTER or RIGIDBODY row that the settings came from.
    pub(super) row: Option<usize>,
    pub(super) geometry: Geometry,
    pub(super) colliders: Vec<ColliderId>,
    /// At either end.
    pub(super) joints: Vec<JointId>,
    /// The scale that is baked into the shapes, once they are made.
    pub(super) stretch: Option<Mat3>,
    /// The nearest live body above it, unless it moves by itself. The two never touch.
    pub(super) carrier: Option<Entity>,
    /// While it is live.
    pub(super) handle: Option<RigidBodyHandle>,
    /// How many steps had run when it became live.
    pub(super) live_since: u64,
    /// Linear and angular: what a dynamic body keeps while inactive, or what a kinematic one drifts at.
    pub(super) velocities: [Vec3; 2],
    /// The game time by which a kinematic body should be where its entity is.
    pub(super) due: Option<f64>,
    /// The mod that made it or one of its rows, and pays for its contacts.
    pub(super) maker: Option<crate::PackageId>,
    starts_asleep: bool,
}

impl Body {
    /// Whether physics, and not its parent, says where it is.
    pub(super) fn moves_itself(&self) -> bool {
        self.settings.motion == BodyMotion::Dynamic || self.character.is_some()
    }
}

impl Space {
    pub(super) fn live(&self, entity: Entity) -> Option<&RigidBody> {
        self.solver.bodies.get(self.bodies.get(&entity)?.handle?)
    }

    pub(super) fn live_mut(&mut self, entity: Entity) -> Option<&mut RigidBody> {
        self.solver.bodies.get_mut(self.bodies.get(&entity)?.handle?)
    }

    /// Spreads the body's mass evenly through its shapes.
    pub(super) fn mass_properties(&self, body: &Body) -> MassProperties {
        let of_kind = |is_trigger| {
            let colliders = body.colliders.iter().filter_map(|id| self.colliders.get(id.0));
            let shapes =
                colliders.filter(|it| it.is_trigger == is_trigger).filter_map(|it| it.shape.as_ref());
            let mut sum = shapes
                .map(|(pose, shape)| shape.mass_properties(1.0).transform_by(pose))
                .reduce(|a, b| a + b)?;
            sum.set_mass(body.settings.mass, true);
            let is_usable = sum.inv_principal_inertia.to_array().iter().all(|part| part.is_normal());
            (is_usable && sum.local_com.is_finite() && sum.principal_inertia_local_frame.is_finite())
                .then_some(sum)
        };
        let point =
            || MassProperties::new(Vec3::ZERO, body.settings.mass, Vec3::splat(body.settings.mass / 10.0));
        let mut properties = of_kind(false).or_else(|| of_kind(true)).unwrap_or_else(point);
        if let Some((center, stretch)) = body.settings.center_of_mass.zip(body.stretch) {
            properties.local_com = bounded(stretch * center);
        }
        properties
    }
}

impl Physics<'_> {
    /// Whether the entity has a body.
    pub fn has_body(&self, entity: Entity) -> bool {
        self.space.bodies.contains_key(&entity)
    }

    pub(super) fn body(&self, entity: Entity) -> Result<&Body, Fault> {
        self.space.bodies.get(&entity).ok_or_else(|| self.missing(entity, "body", "RIGIDBODY or a COLLIDER"))
    }

    pub(super) fn missing(&self, entity: Entity, what: &str, component: &str) -> Fault {
        self.world.info(entity).err().unwrap_or_else(|| {
            let problem =
                fault("missing-component", format!("\"{}\" has no {what}", self.world.name(entity)));
            Box::new(problem.with_hint(format!("give it a {component}")))
        })
    }

    /// Gives new entities, listed parents first, the bodies and joints of their rows.
    pub(crate) fn adopt(&mut self, entities: &[Entity]) {
        let has = |physics: &Self, entity, types: &[&str]| {
            physics
                .world
                .info(entity)
                .is_ok_and(|info| info.components.iter().any(|row| types.contains(&&*row.type_name)))
        };
        for &entity in entities {
            self.check_layer_row(entity);
            if has(self, entity, &BODY_TYPES) {
                self.read_rows(entity);
            }
        }
        for &entity in entities {
            if has(self, entity, &["CONSTRAINT"]) {
                let rows: Arc<[Component]> =
                    self.world.info(entity).map(|it| it.components.clone()).unwrap_or_default();
                for row in rows.iter().filter(|row| &*row.type_name == "CONSTRAINT") {
                    self.join_or_warn(entity, row);
                }
            }
        }
    }

    /// Makes anew the shapes of the entity, or else of the body that owns its meshes.
    pub(crate) fn refit(&mut self, entity: Entity) {
        let owner = self.world.lineage(entity).find(|&it| self.has_body(it) || !is_owned(self.world, it));
        owner.into_iter().for_each(|owner| self.read_rows(owner));
    }

    /// Brings the entity's body into line with its rows. What they leave alone stays as scripts set it.
    pub(crate) fn read_rows(&mut self, entity: Entity) {
        let Ok(info) = self.world.info(entity) else { return };
        if !BODY_TYPES.iter().any(|name| info.rows(name).next().is_some()) {
            self.remove_body(entity);
            return self.review_below(entity);
        }
        let rows = info.components.clone();
        let leader = info.rows("CHARACTER").chain(info.rows("RIGIDBODY")).next().cloned();
        if info.rows("COLLIDER").any(|row| !row.fields.rows("eventMessages").is_empty()) {
            self.space.listeners.insert(entity);
        }
        self.withdraw(entity);
        let mut body = self.space.bodies.remove(&entity).unwrap_or_default();
        (body.geometry, body.stretch) = (Geometry::owned_by(self.world, entity), None);
        if body.row != leader.as_ref().map(|row| row.index) {
            let BodySettings { is_suspended, motion, .. } = body.settings;
            let is_character = |row: &&Component| &*row.type_name == "CHARACTER";
            body.character =
                leader.as_ref().filter(is_character).map(|row| Box::new(Character::new(&row.fields)));
            body.settings = match &leader {
                Some(row) if body.character.is_some() => Character::body_settings(&row.fields),
                Some(row) => {
                    BodySettings::from_row(&row.fields, body.geometry.extent().map(|(middle, _)| middle))
                }
                None => BodySettings::default(),
            };
            body.settings.is_suspended = is_suspended;
            if body.settings.motion != motion {
                body.velocities = Default::default();
            }
            body.starts_asleep = leader.as_ref().is_some_and(|row| row.fields.flag("startAsleep"));
            if let Some(row) = leader
                .as_ref()
                .filter(|row| body.settings.motion == BodyMotion::Dynamic && row.fields.number("mass") == 0.0)
            {
                let problem = Problem::warning(
                    "out-of-range",
                    "a dynamic body needs a mass above 0, so it has a milligram",
                );
                self.space.warn(
                    entity,
                    Some(row.index),
                    problem.with_hint("to hold it still, make it STATIC".to_owned()),
                );
            }
            body.row = leader.map(|row| row.index);
        }
        self.list_colliders(entity, &mut body, &rows);
        self.space.bodies.insert(entity, body);
        self.world.mark_physical(entity);
        self.review(entity);
    }

    /// Forgets the bodies of an entity that is about to be destroyed, and of all below it.
    pub(crate) fn abandon(&mut self, root: Entity) {
        if self.world.is_physical(root) || !self.space.listeners.is_empty() {
            for entity in self.world.subtree(root) {
                self.remove_body(entity);
                self.space.listeners.remove(&entity);
            }
        }
    }

    fn remove_body(&mut self, entity: Entity) {
        self.withdraw(entity);
        let Some(body) = self.space.bodies.remove(&entity) else { return };
        self.world.attach(entity);
        for id in body.joints {
            self.space.remove_joint(id);
        }
        for id in body.colliders {
            self.space.colliders.remove(id.0);
        }
    }

    /// Brings the bodies of the entity and all below it into line with activity and hierarchy.
    pub(crate) fn review(&mut self, root: Entity) {
        if self.world.is_physical(root) {
            self.review_one(root);
            self.review_below(root);
        }
    }

    fn review_below(&mut self, root: Entity) {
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
        let Some(removed) = body.handle.take().and_then(|handle| space.solver.remove_body(handle)) else {
            return;
        };
        if removed.is_dynamic() {
            body.velocities = [removed.linvel(), removed.angvel()].map(bounded);
        }
        space.characters.remove(&entity);
        space.driven.remove(&entity);
        space.unindexed.remove(&entity);
    }
}
