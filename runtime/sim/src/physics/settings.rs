//! What a RIGIDBODY row and scripts can say of a body.

use glam::{BVec3, Vec3};
use moonlet_level::Data;
use rapier3d::prelude::{LockedAxes, RigidBody};
use serde::{Deserialize, Serialize};

use crate::fields::Fields;

/// In kilograms. Anything lighter has no inverse that the solver can use.
pub(super) const MIN_MASS: f32 = 1e-6;

/// What moves a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BodyMotion {
    /// Nothing.
    Static,
    /// Forces and contacts.
    Dynamic,
    /// Its entity, and nothing can stop it.
    Kinematic,
}

/// The properties of a body that can change at any time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BodySettings {
    /// What moves it.
    pub motion: BodyMotion,
    /// Whether it is out of play, and its entity follows its parent.
    pub is_suspended: bool,
    /// In kilograms.
    pub mass: f32,
    /// Of two surfaces, the lower counts.
    pub friction: f32,
    /// Of two surfaces, the higher counts.
    pub restitution: f32,
    /// Per second.
    pub linear_damping: f32,
    /// Per second.
    pub angular_damping: f32,
    /// Multiplies gravity.
    pub gravity_scale: f32,
    /// Whether it is swept against moving bodies too. All are swept against static ones.
    pub is_continuous: bool,
    /// The world's axes that it cannot move along.
    pub locked_position: BVec3,
    /// The world's axes that it cannot turn about.
    pub locked_rotation: BVec3,
    /// In the entity's space. With none, the shapes give it.
    pub center_of_mass: Option<Vec3>,
}

impl Default for BodySettings {
    /// As for colliders with no RIGIDBODY.
    fn default() -> Self {
        Self {
            motion: BodyMotion::Static,
            is_suspended: false,
            mass: 1.0,
            friction: 0.5,
            restitution: 0.2,
            linear_damping: 0.0,
            angular_damping: 0.0,
            gravity_scale: 1.0,
            is_continuous: false,
            locked_position: BVec3::FALSE,
            locked_rotation: BVec3::FALSE,
            center_of_mass: None,
        }
    }
}

impl BodySettings {
    /// `middle` is that of the entity's meshes.
    pub(super) fn from_row(row: &Data, middle: Option<Vec3>) -> Self {
        let axes = |key| BVec3::from(['x', 'y', 'z'].map(|axis| row.text(key).contains(axis)));
        Self {
            motion: match row.text("bodyType") {
                "STATIC" => BodyMotion::Static,
                "ANIMATED" => BodyMotion::Kinematic,
                _ => BodyMotion::Dynamic,
            },
            is_suspended: false,
            mass: row.number("mass").max(MIN_MASS),
            friction: row.number("friction"),
            restitution: row.number("restitution"),
            linear_damping: row.number("linearDamping"),
            angular_damping: row.number("angularDamping"),
            gravity_scale: row.number("gravityScale"),
            is_continuous: row.flag("continuous"),
            locked_position: axes("lockedPosition"),
            locked_rotation: axes("lockedRotation"),
            center_of_mass: match row.get("centerOfMassAutoFit").and_then(Data::as_bool) {
                Some(true) => middle,
                Some(false) => Some(row.vector("centerOfMass")),
                None => row.get("centerOfMass").map(|_| row.vector("centerOfMass")),
            },
        }
    }

    /// The fields of a RIGIDBODY row for its motion and material.
    pub(crate) fn to_row(self) -> Data {
        let body_type = match self.motion {
            BodyMotion::Static => "STATIC",
            BodyMotion::Dynamic => "DYNAMIC",
            BodyMotion::Kinematic => "ANIMATED",
        };
        let numbers = [("mass", self.mass), ("friction", self.friction), ("restitution", self.restitution)];
        let numbers = numbers.map(|(key, number)| (key, Data::Float(number.into())));
        Data::record(numbers.into_iter().chain([("bodyType", Data::Text(body_type.into()))]))
    }

    /// Passes on all that the solver can change in place, but the mass.
    pub(super) fn apply_to(&self, body: &mut RigidBody) {
        body.set_linear_damping(self.linear_damping);
        body.set_angular_damping(self.angular_damping);
        body.set_gravity_scale(self.gravity_scale, false);
        body.enable_ccd(self.is_continuous);
        let bits = self.locked_position.bitmask() | self.locked_rotation.bitmask() << 3;
        body.set_locked_axes(LockedAxes::from_bits_truncate(bits as u8), false);
        self.set_velocities(body, body.linvel(), body.angvel());
    }

    /// The solver locks an axis against forces only, and would let a velocity carry on along it.
    pub(super) fn set_velocities(&self, body: &mut RigidBody, linear: Vec3, angular: Vec3) {
        let free = |locked, velocity: Vec3| {
            Vec3::select(locked, Vec3::ZERO, velocity).clamp_length_max(super::MAX_SPEED)
        };
        body.set_linvel(free(self.locked_position, linear), true);
        body.set_angvel(free(self.locked_rotation, angular), true);
    }
}
