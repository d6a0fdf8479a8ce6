//! The CHARACTER component: what a character wants, and what becomes of it in a step.

mod saved;
mod stride;
mod sweep;

use glam::{DVec3, Mat3, Quat, Vec3};
use moonlet_level::Data;
use rapier3d::math::Pose;
use rapier3d::prelude::SharedShape;

pub(super) use self::saved::SavedCharacter;
use self::sweep::Brush;
use super::geometry::Geometry;
use super::settings::MIN_MASS;
use super::{BodyMotion, BodySettings, Filter, MAX_SPEED, Physics, Probe};
use crate::fields::{Fields, MAX_MAGNITUDE, bounded};
use crate::{Cell, Entity, Fault};

/// The radius and height of a character that has no mesh, in metres.
const PERSON: [f32; 2] = [0.4, 1.8];
const MIN_RADIUS: f32 = 0.01;

/// An upright capsule that walks. Lengths are in metres in the world.
#[non_exhaustive]
pub struct Character {
    /// The velocity that it tries to walk at. Its height counts only where gravity does not pull.
    pub walk: Vec3,
    /// How it moved in the last step, or what has been set since.
    pub velocity: Vec3,
    /// The highest ledge that it walks onto.
    pub step_height: f32,
    /// The steepest slope that it stands on, in radians.
    pub max_slope: f32,
    /// The deepest drop that it follows without falling.
    pub snap_distance: f32,
    /// How hard it pushes dynamic bodies, in newtons.
    pub push_force: f32,
    /// The ladder that it touched in the last step.
    pub ladder: Option<Cell>,
    /// Its radius and height before scaling. 0 fits the meshes.
    asked: [f32; 2],
    /// Its radius and height as it stands.
    size: [f32; 2],
    /// How far above the entity's origin its middle is.
    rise: f32,
    /// What it has besides walking: falling, being thrown, and the speed of a platform that it left.
    momentum: Vec3,
    support: Option<Brush>,
    /// Where its ground was when this step began.
    foothold: Option<Pose>,
    ground_velocity: Vec3,
}

impl Character {
    pub(super) fn new(row: &Data) -> Self {
        Self {
            walk: Vec3::ZERO,
            velocity: Vec3::ZERO,
            step_height: row.number("stepHeight"),
            max_slope: row.number("maxSlope").to_radians(),
            snap_distance: row.number("snapDistance"),
            push_force: row.number("pushForce"),
            ladder: None,
            asked: [row.number("radius"), row.number("height")],
            size: PERSON,
            rise: 0.0,
            momentum: Vec3::ZERO,
            support: None,
            foothold: None,
            ground_velocity: Vec3::ZERO,
        }
    }

    pub(super) fn body_settings(row: &Data) -> BodySettings {
        let (mass, gravity_scale) = (row.number("mass").max(MIN_MASS), row.number("gravityScale"));
        BodySettings {
            motion: BodyMotion::Kinematic,
            mass,
            gravity_scale,
            restitution: 0.0,
            ..Default::default()
        }
    }

    /// Works out the capsule. It stands where the meshes' lowest point is, or else on the origin.
    pub(super) fn fit(&mut self, geometry: &Geometry, stretch: Mat3, rotation: Quat) -> (Pose, SharedShape) {
        // A model may lie on its back in its own space, and be stood up by its rotation.
        let upright =
            Mat3::from_quat(Quat::from_rotation_arc((rotation.inverse() * Vec3::Y).normalize(), Vec3::Y))
                * stretch;
        let extent = geometry.extent().map(|(middle, sides)| (upright * middle, upright.abs() * sides));
        let scale = upright.abs() * Vec3::ONE;
        let [across, up] = [scale.x.max(scale.z), scale.y];
        let fitted = extent
            .map_or([PERSON[0] * across, PERSON[1] * up], |(_, sides)| [sides.x.max(sides.z) / 2.0, sides.y]);
        let choose = |asked: f32, fitted: f32| if asked > 0.0 { asked } else { fitted };
        let height = choose(self.asked[1] * up, fitted[1]).clamp(2.0 * MIN_RADIUS, MAX_MAGNITUDE);
        let radius = choose(self.asked[0] * across, fitted[0]).clamp(MIN_RADIUS, height / 2.0);
        let sole = extent.map_or(0.0, |(middle, sides)| bounded(middle - sides / 2.0).y);
        (self.size, self.rise) = ([radius, height], sole + height / 2.0);
        (Pose::from_translation(Vec3::Y * self.rise), SharedShape::capsule_y(height / 2.0 - radius, radius))
    }

    /// Its radius and height.
    pub fn size(&self) -> [f32; 2] {
        self.size
    }

    /// What it stands on.
    pub fn ground(&self) -> Option<Entity> {
        self.support.map(|support| support.entity)
    }

    /// Out of the surface that it stands on.
    pub fn ground_normal(&self) -> Option<Vec3> {
        self.support.map(|support| support.normal)
    }

    /// Sets its upward speed, on top of its platform's, whether or not it is on the ground.
    pub fn jump(&mut self, speed: f32) {
        self.push(Vec3::Y * (speed - self.momentum.y));
        self.velocity.y = self.momentum.y;
    }

    pub(super) fn push(&mut self, change: Vec3) {
        let change = bounded(change);
        self.momentum = (self.momentum + change).clamp_length_max(MAX_SPEED);
        self.velocity = (self.velocity + change).clamp_length_max(MAX_SPEED);
        if self.momentum.y > 0.0 {
            self.take_off();
        }
    }

    pub(super) fn set_velocity(&mut self, velocity: Vec3) {
        let velocity = velocity.clamp_length_max(MAX_SPEED);
        let own = velocity - self.ground_velocity;
        // The part that walking accounts for must not count twice.
        let (direction, speed) = self.walk.with_y(0.0).normalize_and_length();
        self.momentum = Vec3::ZERO;
        self.push(own - direction * own.dot(direction).clamp(0.0, speed));
        self.velocity = velocity;
    }

    /// It keeps the speed of what it stood on.
    fn take_off(&mut self) {
        self.momentum += self.ground_velocity;
        self.leave_ground();
    }

    pub(super) fn leave_ground(&mut self) {
        (self.support, self.ground_velocity) = (None, Vec3::ZERO);
    }

    pub(super) fn come_to_rest(&mut self) {
        self.leave_ground();
        (self.walk, self.momentum, self.velocity) = Default::default();
    }
}

impl Physics<'_> {
    /// The entity's character.
    pub fn character(&mut self, entity: Entity) -> Result<&mut Character, Fault> {
        let character = self.space.bodies.get_mut(&entity).and_then(|body| body.character.as_deref_mut());
        character.ok_or_else(|| self.world.lacks(entity, "character", "CHARACTER"))
    }

    /// Whether the entity has a character.
    pub fn is_character(&self, entity: Entity) -> bool {
        self.space.bodies.get(&entity).is_some_and(|body| body.character.is_some())
    }

    /// The middle of a character's capsule, in the world.
    pub fn character_center(&mut self, entity: Entity) -> Result<DVec3, Fault> {
        let rise = self.character(entity)?.rise;
        Ok(self.world.world_pose(entity)?.position + DVec3::Y * f64::from(rise))
    }

    /// Gives a character another radius or height, in the world. Its feet stay where they are, and it
    /// grows only as high as there is room for.
    pub fn resize_character(
        &mut self,
        entity: Entity,
        [radius, height]: [Option<f32>; 2],
    ) -> Result<(), Fault> {
        let size = [radius, height.map(|height| self.fitting_height(entity, height)).transpose()?];
        let scale = self.world.world_pose(entity)?.scale.abs().max(Vec3::splat(1e-6));
        let character = self.character(entity)?;
        let former = character.asked;
        for ((asked, size), scale) in
            character.asked.iter_mut().zip(size).zip([scale.x.max(scale.z), scale.y])
        {
            *asked = size.map_or(*asked, |size| size / scale);
        }
        if character.asked != former {
            self.space.bodies.entry(entity).and_modify(|body| body.stretch = None);
            self.rebuild(entity);
        }
        Ok(())
    }

    fn fitting_height(&mut self, entity: Entity, wanted: f32) -> Result<f32, Fault> {
        let [radius, height] = self.character(entity)?.size;
        let capsule = self
            .space
            .live(entity)
            .and_then(|live| self.space.solver.colliders.get(*live.colliders().first()?));
        let Some(groups) = capsule.map(|it| it.collision_groups()).filter(|_| wanted > height) else {
            return Ok(wanted);
        };
        // A little narrower than its head, so as to pass a wall that it leans on.
        let probe = 0.98 * radius;
        let head = self.character_center(entity)? + DVec3::Y * f64::from(height / 2.0 - probe);
        let filter = Filter { excluded: vec![entity], groups: Some(groups), ..Filter::default() };
        let roof =
            self.cast_shape(Probe::Sphere(probe), (head, Quat::IDENTITY), Vec3::Y, wanted - height, &filter);
        Ok(roof.map_or(wanted, |roof| height + (roof.distance - 0.02 * radius).max(0.0)))
    }
}
