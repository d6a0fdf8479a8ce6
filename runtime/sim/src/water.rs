//! The surface of a sea or a lake: a sum of Gerstner waves. `waves.glsl` draws the same sum.

use std::f64::consts::TAU;

use glam::{DAffine3, DMat2, DVec2, DVec3, Vec3, Vec3Swizzles};
use moonlet_level::Data;

use crate::{Fields, Viewpoint};

/// Each wave's length and amplitude as shares of `waveLength` and `waveHeight`, its turn in radians at the
/// widest spread, and its phase. No two lengths have a simple ratio, so the pattern does not repeat.
const SPECTRUM: [[f64; 4]; 8] = [
    [1.0, 0.24, 0.0, 0.0],
    [0.787, 0.17, 0.55, 2.1],
    [0.593, 0.135, -0.7, 4.9],
    [0.449, 0.1, 1.15, 1.3],
    [0.331, 0.075, -0.3, 3.7],
    [0.241, 0.052, -1.45, 5.6],
    [0.173, 0.036, 0.35, 0.8],
    [0.127, 0.024, 1.7, 2.9],
];
/// Of a wave's length.
const HIGHEST_WAVE: f64 = 0.25;
/// At 1 the crests would fold over, and a place would have two heights.
const MOST_PINCH: f64 = 0.8;
/// Waves keep their pace whatever a level's gravity is.
const GRAVITY: f64 = 9.81;
const MAX_ITERATIONS: usize = 12;

/// One WATER at one moment.
#[non_exhaustive]
pub struct Water {
    /// Its entity's place, at the height of calm water.
    pub center: DVec3,
    /// Its own X, as the world's X and Z.
    pub right: DVec2,
    /// Half a lake's width, its depth, and half its length.
    pub lake: Option<DVec3>,
    /// The longest first.
    pub waves: [Wave; SPECTRUM.len()],
}

/// Carries each drop of the surface around an ellipse.
#[non_exhaustive]
pub struct Wave {
    /// Where it goes, as the world's X and Z.
    pub direction: DVec2,
    /// In radians a metre.
    pub number: f64,
    /// Half the ellipse's height.
    pub amplitude: f64,
    /// Half its width.
    pub sway: f64,
    /// At the water's centre.
    phase: f64,
    /// In radians a second.
    pace: f64,
}

impl Wave {
    /// For the drop that rests this far from the water's centre. It is at a crest at a quarter turn.
    pub fn phase_at(&self, rest: DVec2) -> f64 {
        self.number * self.direction.dot(rest) + self.phase
    }
}

impl Water {
    /// It stays level and keeps its size, however its entity is tilted or scaled.
    pub fn new(fields: &Data, transform: &DAffine3, time: f64) -> Self {
        let number = |key| f64::from(fields.number(key));
        let right = (Viewpoint::aim(transform) * Vec3::X).xz().as_dvec2().normalize_or(DVec2::X);
        let (longest, heading) = (number("waveLength"), number("waveDirection").to_radians());
        let height = number("waveHeight").min(HIGHEST_WAVE * longest);
        let [spread, steepness, speed] = ["waveSpread", "steepness", "waveSpeed"].map(number);
        let waves = SPECTRUM.map(|[length, amplitude, turn, phase]| {
            let (number, amplitude) = (TAU / (length * longest), amplitude * height);
            let pace = (GRAVITY * number).sqrt() * speed;
            Wave {
                direction: DVec2::from_angle(-heading - turn * spread).rotate(-right.perp()),
                number,
                amplitude,
                sway: steepness * (2.0 * amplitude).min(MOST_PINCH / (number * SPECTRUM.len() as f64)),
                phase: (phase - pace * time).rem_euclid(TAU),
                pace,
            }
        });
        let lake = (fields.text("shape") == "LAKE")
            .then(|| DVec3::new(number("width") / 2.0, number("depth"), number("length") / 2.0));
        Self { center: transform.translation, right, lake, waves }
    }

    /// How far the surface can be above or below the centre.
    pub fn swell(&self) -> f64 {
        self.waves.iter().map(|wave| wave.amplitude).sum()
    }

    /// Whether there is water at this X and Z of the world.
    pub fn covers(&self, place: DVec2) -> bool {
        let offset = place - self.center.xz();
        self.lake.is_none_or(|lake| {
            offset.dot(self.right).abs() <= lake.x && offset.dot(self.right.perp()).abs() <= lake.z
        })
    }

    /// The world's Y of the surface.
    pub fn height(&self, place: DVec2) -> f64 {
        let rest = self.drop_at(place);
        self.center.y + self.waves.iter().map(|wave| wave.amplitude * wave.phase_at(rest).sin()).sum::<f64>()
    }

    /// Of the waves, without the ripples.
    pub fn normal(&self, place: DVec2) -> Vec3 {
        let rest = self.drop_at(place);
        let rise = |wave: &Wave| wave.direction * wave.number * wave.amplitude * wave.phase_at(rest).cos();
        let slope = self.carry(rest).1.inverse() * self.waves.iter().map(rise).sum::<DVec2>();
        DVec3::new(-slope.x, 1.0, -slope.y).as_vec3().normalize_or(Vec3::Y)
    }

    /// How the water moves about a point. A body of this radius does not feel waves far shorter than itself.
    pub(crate) fn flow(&self, point: DVec3, radius: f64) -> Vec3 {
        let (rest, depth) = (self.drop_at(point.xz()), (self.center.y - point.y).max(0.0));
        let flow = |wave: &Wave| {
            let (sine, cosine) = wave.phase_at(rest).sin_cos();
            let along = wave.direction * wave.sway * sine;
            DVec3::new(along.x, -wave.amplitude * cosine, along.y)
                * (wave.pace * (-wave.number * (depth + radius / 2.0)).exp())
        };
        self.waves.iter().map(flow).sum::<DVec3>().as_vec3()
    }

    /// Where the drop that is now at a place rests. Waves move it sideways, which Newton's method undoes.
    fn drop_at(&self, place: DVec2) -> DVec2 {
        let goal = place - self.center.xz();
        let mut rest = goal;
        for _ in 0..MAX_ITERATIONS {
            let (carried, stretch) = self.carry(rest);
            rest -= stretch.inverse() * (carried - goal);
            if carried.distance_squared(goal) < 1e-6 {
                break;
            }
        }
        rest
    }

    /// Where a drop is now, and how that changes with where it rests.
    fn carry(&self, rest: DVec2) -> (DVec2, DMat2) {
        self.waves.iter().fold((rest, DMat2::IDENTITY), |(place, stretch), wave| {
            let ((sine, cosine), along) = (wave.phase_at(rest).sin_cos(), wave.direction);
            let pinch = DMat2::from_cols(along * along.x, along * along.y) * (wave.sway * wave.number * sine);
            (place + along * wave.sway * cosine, stretch - pinch)
        })
    }
}
