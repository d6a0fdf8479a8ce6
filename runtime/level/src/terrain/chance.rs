//! Numbers that depend only on a place and a seed. `terrain.glsl` has the same noise.

use glam::{FloatExt, IVec2, Vec2};

use super::CORNERS;

/// A stream of numbers from 0 to 1.
pub(super) struct Chance(u32);

impl Chance {
    pub(super) fn new(seed: u32, cell: IVec2) -> Self {
        Self(mix(mix(seed ^ cell.x as u32) ^ cell.y as u32))
    }

    pub(super) fn next(&mut self) -> f32 {
        self.0 = mix(self.0.wrapping_add(0x9E37_79B9));
        (self.0 >> 8) as f32 / (1 << 24) as f32
    }

    /// From −1 to 1.
    pub(super) fn signed(&mut self) -> f32 {
        self.next() * 2.0 - 1.0
    }
}

/// Smooth, from −1 to 1, with features about 1 wide.
pub(super) fn noise(seed: u32, place: Vec2) -> f32 {
    let (cell, within) = (place.floor().as_ivec2(), place - place.floor());
    let eased = within * within * (3.0 - 2.0 * within);
    let [a, b, c, d] = CORNERS.map(|corner| Chance::new(seed, cell.wrapping_add(corner)).signed());
    a.lerp(b, eased.x).lerp(c.lerp(d, eased.x), eased.y)
}

pub(super) fn mix(mut bits: u32) -> u32 {
    bits = (bits ^ bits >> 16).wrapping_mul(0x7FEB_352D);
    bits = (bits ^ bits >> 15).wrapping_mul(0x846C_A68B);
    bits ^ bits >> 16
}
