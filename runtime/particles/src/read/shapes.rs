//! Where particles are born and which way they leave, for Babylon's emitters and for the component's.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use crate::attribute::PLACE;
use crate::formula::{Formula, Op};

/// One of Babylon's emitter shapes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    Point,
    Box,
    Sphere,
    Hemisphere,
    Cone { from_tip: bool },
    Cylinder,
}

/// Gives a shape's setting by its name and default. Both of Babylon's formats use the same names.
pub(super) type Setting<'a> = &'a mut dyn FnMut(&str, Formula) -> Formula;

impl Shape {
    /// The place and the heading. A round shape sends particles outwards, unless it `is_directed`.
    pub fn launch(self, is_directed: bool, setting: Setting) -> (Formula, Formula) {
        let place = self.place(setting);
        // The second part gives a way out to particles that an override moves to the centre.
        let outwards = PLACE.get() + &place * 1e-4;
        let heading = if is_directed || matches!(self, Self::Point | Self::Box) {
            let [low, high] = ["direction1", "direction2"].map(|name| setting(name, [0.0, 1.0, 0.0].into()));
            Formula::between(low.lanes(0..3), high)
        } else if self == Self::Cylinder {
            let stray = setting("directionRandomizer", 0.0.into());
            let turn = Formula::between(-FRAC_PI_2, FRAC_PI_2) * &stray;
            let level = (outwards * [1.0, 0.0, 1.0]).normalize();
            let up = Formula::from([0.0, 1.0, 0.0]);
            let level = &level * turn.map(Op::Cos) + up.cross(&level) * turn.map(Op::Sin);
            (level + up * Formula::between(-0.5, 0.5) * stray).normalize()
        } else {
            let stray = Formula::between([0.0; 3], setting("directionRandomizer", 0.0.into()));
            (outwards.normalize() + stray).normalize()
        };
        (place, heading)
    }

    fn place(self, setting: Setting) -> Formula {
        if self == Self::Point {
            return [0.0; 3].into();
        }
        if self == Self::Box {
            let low = setting("minEmitBox", [-0.5; 3].into());
            return Formula::between(low.lanes(0..3), setting("maxEmitBox", [0.5; 3].into()));
        }
        let [radius, depth] = ["radius", "radiusRange"].map(|name| setting(name, 1.0.into()));
        let distance = &radius * (Formula::random() * &depth).one_minus();
        match self {
            Self::Cone { from_tip } => {
                let part = Formula::random() * setting("heightRange", 1.0.into());
                let part = if from_tip { 1e-4.into() } else { (&part * &part).one_minus() };
                let half_angle = setting("angle", PI.into()) / 2.0;
                let height =
                    half_angle.select(radius * half_angle.map(Op::Cos) / half_angle.map(Op::Sin), 1.0);
                around_y(distance, height) * part
            }
            Self::Cylinder => {
                let area = Formula::between(depth.one_minus() * depth.one_minus(), 1.0);
                around_y(
                    radius * area.map(Op::Sqrt),
                    Formula::between(-0.5, 0.5) * setting("height", 1.0.into()),
                )
            }
            Self::Hemisphere => on_cap(0.0) * distance,
            _ => on_cap(-1.0) * distance,
        }
    }
}

/// Anywhere in a ball of radius 1, evenly.
pub(super) fn in_ball() -> Formula {
    // The largest of three draws is spread like the cube root of one.
    on_cap(-1.0) * Formula::random().max(Formula::random()).max(Formula::random())
}

/// A direction up to `angle` from the unit vector `axis`, evenly.
pub(super) fn in_cone(axis: &Formula, angle: f32) -> Formula {
    let other = axis.lane(0).map(Op::Abs).less(0.5).select([1.0, 0.0, 0.0], [0.0, 1.0, 0.0]);
    let side = axis.cross(&other).normalize();
    Formula::join([side.clone(), axis.lanes(0..3), axis.cross(&side)]).transform(&on_cap(angle.cos()))
}

/// Anywhere on the part of the unit sphere that is above `lowest`.
fn on_cap(lowest: f32) -> Formula {
    let height = Formula::between(lowest, 1.0);
    around_y((&height * &height).one_minus().max(0.0).map(Op::Sqrt), height)
}

/// Anywhere on a level circle about the Y axis.
fn around_y(radius: Formula, height: Formula) -> Formula {
    let (angle, radius) = (Formula::random() * TAU, radius.lane(0));
    Formula::join([&radius * angle.map(Op::Cos), height.lane(0), radius * angle.map(Op::Sin)])
}
