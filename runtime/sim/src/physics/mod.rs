//! Bodies, joints and characters, on `rapier3d`.
//!
//! Our own records are the truth. The solver holds a body only while it is *live*: active and not
//! suspended. Whatever changes a body's make-up takes it out of the solver and puts it back.

mod block_shapes;
mod bodies;
mod braces;
mod broad_phase;
mod buoyancy;
mod character;
mod colliders;
mod contacts;
mod dynamics;
mod fixtures;
mod geometry;
mod hull;
mod impacts;
mod joint_settings;
mod joints;
mod layers;
mod liveness;
mod masonry;
mod origin;
mod outlines;
mod poses;
mod queries;
mod saved;
mod settings;
mod shapes;
mod sleepers;
mod step;
mod terrain;
mod upheaval;

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec3, Vec3};
use moonlet_level::{Level, Pose, Problem};
use rapier3d::math::Pose as SolverPose;
use rapier3d::prelude::PhysicsWorld;

use self::bodies::Body;
pub use self::character::Character;
pub use self::colliders::{Collider, ColliderId};
pub(crate) use self::contacts::{Contact, Phase, Touch};
pub(crate) use self::fixtures::{Fixture, Imprint};
pub(crate) use self::geometry::is_owned;
pub use self::joint_settings::{JointKind, JointSettings, Spring};
pub use self::joints::{Joint, JointId};
pub use self::layers::LayerSet;
use self::layers::Layers;
pub(crate) use self::layers::MAX_LAYERS;
pub(crate) use self::poses::Arrival;
pub use self::queries::{Filter, Hit, Probe};
pub(crate) use self::saved::{SavedBody, SavedJoint, SavedSpace};
pub use self::settings::{BodyMotion, BodySettings};
use crate::fields::{Fields, bounded};
use crate::slots::Slots;
use crate::{Entity, World};

/// The component types that make up a body.
pub(crate) const BODY_TYPES: [&str; 5] = ["BLOCK_MAP", "CHARACTER", "COLLIDER", "RIGIDBODY", "TERRAIN"];
/// In metres a second. Faster than any bullet, and slow enough to keep the solver's sums finite.
const MAX_SPEED: f32 = 10_000.0;

/// All that physics keeps from frame to frame.
#[derive(Default)]
pub(crate) struct Space {
    solver: PhysicsWorld,
    /// The point of the world that is at the solver's origin.
    origin: DVec3,
    outskirts: origin::Outskirts,
    bodies: BTreeMap<Entity, Body>,
    colliders: Slots<Collider>,
    joints: Slots<Joint>,
    layers: Layers,
    shapes: shapes::Cache,
    steps: u64,
    /// Since the broad phase was made.
    removed_shapes: usize,
    /// The game time that a pose written now belongs to.
    pub(crate) now: f64,
    /// Bodies to detach from their parents at the next step.
    newcomers: Vec<Entity>,
    /// Kinematic bodies that have somewhere to go.
    driven: BTreeSet<Entity>,
    characters: BTreeSet<Entity>,
    afloat: buoyancy::Afloat,
    surfaces: upheaval::Surfaces,
    /// Bodies with a force that the next step uses up.
    forced: Vec<Entity>,
    /// Those that have entered the solver asleep, until the next step.
    new_sleepers: Vec<Entity>,
    approaches: Vec<impacts::Approach>,
    /// Bodies that queries would not yet find where their entities are.
    unindexed: BTreeSet<Entity>,
    stale_chunks: masonry::StaleChunks,
    /// Joints that have a motor or can break.
    watched_joints: BTreeSet<JointId>,
    /// Entities with a contact hook or an event message. Only their contacts are followed.
    pub(crate) listeners: BTreeSet<Entity>,
    touching: BTreeSet<contacts::Pair>,
    warnings: Vec<Warning>,
}

/// A problem with an entity's component.
pub(crate) struct Warning {
    pub(crate) entity: Entity,
    /// The component's `index`.
    pub(crate) row: Option<usize>,
    pub(crate) problem: Problem,
}

/// The bodies, together with the world that they move. Nothing here runs a script.
///
/// The caller keeps every number finite, and within [`MAX_MAGNITUDE`](crate::MAX_MAGNITUDE).
pub struct Physics<'a> {
    pub(crate) space: &'a mut Space,
    pub(crate) world: &'a mut World,
}

impl Space {
    /// Forgets the last level. Handles to its joints and colliders stay invalid.
    pub(crate) fn reset(&mut self, level: &Level) {
        let Self { mut colliders, mut joints, now, .. } = std::mem::take(self);
        colliders.clear();
        joints.clear();
        *self = Self { colliders, joints, now, layers: Layers::new(level), ..Self::default() };
        self.read_world_size(level);
        self.solver.gravity = level.scene.fields.vector("gravity");
        self.solver.integration_parameters.normalized_max_linear_velocity = MAX_SPEED;
    }

    pub(crate) fn take_warnings(&mut self) -> Vec<Warning> {
        std::mem::take(&mut self.warnings)
    }

    fn warn(&mut self, entity: Entity, row: Option<usize>, problem: Problem) {
        self.warnings.push(Warning { entity, row, problem });
    }

    fn to_solver(&self, point: DVec3) -> Vec3 {
        bounded((point - self.origin).as_vec3())
    }

    fn to_world(&self, point: Vec3) -> DVec3 {
        self.origin + point.as_dvec3()
    }

    fn solver_pose(&self, pose: &Pose) -> SolverPose {
        SolverPose::from_parts(self.to_solver(pose.position), pose.rotation)
    }
}

impl Physics<'_> {
    /// In metres per second squared.
    pub fn gravity(&self) -> Vec3 {
        self.space.solver.gravity
    }

    /// Sets gravity until the level ends.
    pub fn set_gravity(&mut self, gravity: Vec3) {
        if std::mem::replace(&mut self.space.solver.gravity, gravity) != gravity {
            self.space.solver.wake_up_all(true);
        }
    }
}

/// The solver's bodies and colliders carry their entity in their user data.
fn entity_in(user_data: u128) -> Entity {
    Entity::from_bits(user_data as u64)
}
