//! What a CONSTRAINT row and scripts can say of a joint, and what the solver is told.

use std::f32::consts::TAU;

use glam::Vec3;
use moonlet_level::Data;
use rapier3d::prelude::{GenericJoint, JointAxesMask, JointAxis, MotorModel};
use serde::{Deserialize, Serialize};

use crate::fields::Fields;

/// As a stiffness or a damping for each kilogram, this is as good as rigid.
const RIGID: f32 = 1e7;
const AXES: [(&str, JointAxis); 6] = [
    ("LINEAR_X", JointAxis::LinX),
    ("LINEAR_Y", JointAxis::LinY),
    ("LINEAR_Z", JointAxis::LinZ),
    ("ANGULAR_X", JointAxis::AngX),
    ("ANGULAR_Y", JointAxis::AngY),
    ("ANGULAR_Z", JointAxis::AngZ),
];

/// The movement that a joint leaves free.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the CONSTRAINT component describes them")]
#[non_exhaustive]
pub enum JointKind {
    Fixed,
    Ball,
    Hinge,
    Slider,
    Spring,
    Custom,
    Distance,
    Rope,
}

impl JointKind {
    const NAMES: [(&str, Self); 8] = [
        ("FIXED", Self::Fixed),
        ("BALL", Self::Ball),
        ("HINGE", Self::Hinge),
        ("SLIDER", Self::Slider),
        ("SPRING", Self::Spring),
        ("CUSTOM", Self::Custom),
        ("DISTANCE", Self::Distance),
        ("ROPE", Self::Rope),
    ];

    /// As a row's `constraintType`.
    pub fn name(self) -> &'static str {
        Self::NAMES.iter().find(|(_, kind)| *kind == self).map_or("", |(name, _)| name)
    }

    /// Whether it has one axis, which limits, a motor and a spring can act on.
    pub fn has_axis(self) -> bool {
        matches!(self, Self::Hinge | Self::Slider | Self::Spring)
    }

    /// Whether it ties two points together by a length.
    pub fn has_length(self) -> bool {
        matches!(self, Self::Distance | Self::Rope)
    }
}

/// A pull towards a position.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spring {
    /// In metres or radians.
    pub rest: f32,
    /// In newtons for each metre, or newton metres for each radian.
    pub stiffness: f32,
    /// The same, for each metre or radian a second.
    pub damping: f32,
}

/// The properties of a joint that can change at any time, in metres and radians.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct JointSettings {
    /// The lowest and the highest position on its axis.
    pub limits: Option<[f32; 2]>,
    /// Whether the motor is on. It then stands in for the spring.
    pub has_motor: bool,
    /// The speed that the motor holds.
    pub motor_speed: f32,
    /// In newtons or newton metres.
    pub motor_max_force: f32,
    /// What pulls it along its axis.
    pub spring: Option<Spring>,
    /// Of a rod or rope.
    pub length: f32,
    /// In newtons. 0 is unbreakable.
    pub break_force: f32,
}

impl JointSettings {
    /// `scale` stretches lengths along the joint's axis.
    pub(super) fn from_row(row: &Data, scale: f32) -> (JointKind, Self) {
        let named = JointKind::NAMES.iter().find(|(name, _)| *name == row.text("constraintType"));
        let kind = named.map_or(JointKind::Hinge, |(_, kind)| *kind);
        let unit = if kind == JointKind::Hinge { 1f32.to_radians() } else { scale };
        let (limits, spring) = sprung(row, unit);
        let is_spring = kind == JointKind::Spring;
        let settings = Self {
            limits: if is_spring { limits } else { row.flag("useLimits").then(|| range(row, unit)) },
            has_motor: row.flag("motor") && !is_spring,
            motor_speed: row.number("motorSpeed") * unit,
            motor_max_force: row.number("motorMaxForce"),
            spring: is_spring.then_some(spring),
            length: row.number("length"),
            break_force: row.number("breakForce"),
        };
        (kind, settings)
    }

    /// `base` has the frames and, for a custom joint, the axes.
    pub(super) fn build(&self, kind: JointKind, base: &GenericJoint) -> GenericJoint {
        let mut joint = *base;
        joint.locked_axes |= match kind {
            JointKind::Fixed => JointAxesMask::LOCKED_FIXED_AXES,
            JointKind::Ball => JointAxesMask::LOCKED_SPHERICAL_AXES,
            JointKind::Hinge => JointAxesMask::LOCKED_REVOLUTE_AXES,
            JointKind::Slider | JointKind::Spring => JointAxesMask::LOCKED_PRISMATIC_AXES,
            _ => JointAxesMask::empty(),
        };
        let axis = if kind == JointKind::Hinge { JointAxis::AngX } else { JointAxis::LinX };
        if kind.has_length() {
            joint.coupled_axes = JointAxesMask::LIN_AXES;
            joint.set_limits(axis, [0.0, self.length]);
            // The solver's limit on a distance has no lower end, so a motor keeps a rod from shortening.
            if kind == JointKind::Distance {
                joint.set_motor_position(axis, self.length, RIGID, RIGID / 100.0);
            }
        } else if kind.has_axis() {
            limit(&mut joint, axis, self.limits);
            if self.has_motor {
                joint
                    .set_motor_velocity(axis, self.motor_speed, RIGID)
                    .set_motor_max_force(axis, self.motor_max_force);
            } else if let Some(spring) = self.spring {
                pull(&mut joint, axis, spring);
            }
        }
        joint
    }
}

/// Adds a custom joint's `axes`. `scales` stretch lengths along its three axes.
pub(super) fn add_custom_axes(joint: &mut GenericJoint, rows: &[Data], scales: Vec3) {
    for (index, (name, axis)) in AXES.into_iter().enumerate() {
        let Some(row) = rows.iter().find(|row| row.text("axis") == name) else { continue };
        let unit = if index < 3 { scales[index] } else { 1f32.to_radians() };
        match row.text("mode") {
            "locked" => drop(joint.lock_axes(axis.into())),
            "limited" => limit(joint, axis, Some(range(row, unit))),
            "spring" => {
                let (limits, spring) = sprung(row, unit);
                limit(joint, axis, limits);
                pull(joint, axis, spring);
            }
            _ => {}
        }
    }
}

fn range(row: &Data, unit: f32) -> [f32; 2] {
    let [min, max] = ["min", "max"].map(|key| row.number(key) * unit);
    [min.min(max), min.max(max)]
}

/// A spring rests as near to zero as its limits allow. With no room between them, they only say where.
fn sprung(row: &Data, unit: f32) -> (Option<[f32; 2]>, Spring) {
    let [min, max] = range(row, unit);
    let spring = Spring {
        rest: 0f32.clamp(min, max),
        stiffness: row.number("stiffness"),
        damping: row.number("damping"),
    };
    ((min < max).then_some([min, max]), spring)
}

fn limit(joint: &mut GenericJoint, axis: JointAxis, limits: Option<[f32; 2]>) {
    let is_angle = JointAxesMask::ANG_AXES.contains(axis.into());
    // The solver knows an angle only within one turn.
    if let Some(limits) = limits.filter(|[min, max]| !is_angle || max - min < TAU - 1e-3) {
        joint.set_limits(axis, limits);
    }
}

fn pull(joint: &mut GenericJoint, axis: JointAxis, Spring { rest, stiffness, damping }: Spring) {
    // With neither, the solver would hold the axis still.
    if stiffness + damping > 1e-6 {
        joint
            .set_motor_model(axis, MotorModel::ForceBased)
            .set_motor_position(axis, rest, stiffness, damping);
    }
}
