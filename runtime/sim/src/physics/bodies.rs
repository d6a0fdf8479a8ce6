//! Bodies come and go with their entities' rows.

use std::sync::Arc;

use glam::{Mat3, Vec3};
use moonlet_level::{Component, Problem};
use rapier3d::parry::mass_properties::MassProperties;
use rapier3d::prelude::{RigidBody, RigidBodyHandle};

use super::geometry::{Geometry, is_owned};
use super::masonry::Masonry;
use super::{BODY_TYPES, BodyMotion, BodySettings, Character, ColliderId, JointId, Physics, Space};
use crate::fields::{Fields, bounded};
use crate::{Entity, Fault};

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
    pub(super) starts_asleep: bool,
}

impl Body {
    /// Whether physics, and not its parent, says where it is.
    pub(super) fn moves_itself(&self) -> bool {
        self.settings.motion == BodyMotion::Dynamic || self.character.is_some()
    }
}

/// As a body's CHARACTER or RIGIDBODY row has them.
pub(super) fn authored_settings(leader: Option<&Component>, geometry: &Geometry) -> BodySettings {
    match leader {
        Some(row) if &*row.type_name == "CHARACTER" => Character::body_settings(&row.fields),
        Some(row) => BodySettings::from_row(&row.fields, geometry.extent().map(|(middle, _)| middle)),
        None => BodySettings::default(),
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
        self.space
            .bodies
            .get(&entity)
            .ok_or_else(|| self.world.lacks(entity, "body", "RIGIDBODY or a COLLIDER"))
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
            body.settings = authored_settings(leader.as_ref(), &body.geometry);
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
}
