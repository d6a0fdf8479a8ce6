//! Plants and stones that need no file. Each is one primitive, with its colours in its vertices.

use std::f32::consts::{PI, TAU};
use std::sync::Arc;

use glam::{IVec2, Quat, Vec3};

use super::chance::Chance;
use crate::{Color, Material, Mesh, Primitive};

pub(crate) const PRESETS: [&str; 7] = ["NONE", "GRASS", "BUSH", "TREE", "PINE", "PALM", "ROCK"];
const BARK: Vec3 = Vec3::new(0.13, 0.08, 0.04);
const SIDES: i32 = 7;

/// Each stands on the origin, and reaches a little below it for the sake of slopes.
pub(super) fn model(preset: &str, color: Option<Color>) -> Option<Mesh> {
    let tint = |usual: [f32; 3]| color.map_or(Vec3::from(usual), |it| Vec3::new(it.r, it.g, it.b));
    let material =
        Material { roughness: 1.0, reflectance: 0.01, double_sided: false, ..Material::matt(Color::WHITE) };
    let mut model = Model(Primitive::empty(Arc::new(material)));
    let mut chance = Chance::new(7, IVec2::ZERO);
    let heading = |index: i32| Quat::from_rotation_y(index as f32 * 2.4) * Vec3::X;
    match preset {
        "GRASS" => (0..7).for_each(|index| {
            let (out, height) = (heading(index), 0.3 + 0.25 * chance.next());
            let (foot, across) = (out * 0.3 * chance.next() - Vec3::Y * 0.05, out.cross(Vec3::Y) * 0.035);
            let corners = [foot - across, foot + across, foot + out * 0.15 + Vec3::Y * height];
            model.leaf(corners, [0.85, 0.85, 1.7].map(|shade| tint([0.12, 0.23, 0.04]) * shade), Vec3::Y);
        }),
        "BUSH" => (0..3).for_each(|index| {
            model.lump(
                heading(index) * 0.4 + Vec3::Y * 0.3,
                Vec3::new(0.6, 0.5, 0.6),
                tint([0.06, 0.16, 0.03]),
            );
        }),
        "TREE" => {
            model.lathe(&[(Vec3::Y * -0.6, 0.3), (Vec3::Y * 3.4, 0.15)], BARK, 0.0);
            model.lump(Vec3::Y * 4.6, Vec3::splat(1.6), tint([0.1, 0.24, 0.035]));
            for index in 0..3 {
                let middle = heading(index) * 1.1 + Vec3::Y * (3.2 + 0.3 * index as f32);
                model.lump(middle, Vec3::new(1.3, 1.05, 1.3), tint([0.1, 0.24, 0.035]) * 0.8);
            }
        }
        "PINE" => {
            model.lathe(&[(Vec3::Y * -0.6, 0.24), (Vec3::Y * 2.0, 0.15)], BARK, 0.0);
            for tier in [0.0, 1.0, 2.0, 3.0] {
                let (foot, radius) = (Vec3::Y * (1.2 + 1.25 * tier), 1.8 - 0.36 * tier);
                let rings = [(foot + Vec3::Y * 0.2, 0.0), (foot, radius), (foot + Vec3::Y * 2.2, 0.0)];
                model.lathe(&rings, tint([0.03, 0.12, 0.04]) * (0.85 + 0.15 * tier), 0.15);
            }
        }
        "PALM" => {
            let ring =
                |share: f32| (Vec3::new(1.2 * share * share, 6.0 * share - 0.5, 0.0), 0.24 - 0.11 * share);
            model.lathe(&[0.0, 0.25, 0.5, 0.75, 1.0].map(ring), BARK * 2.0, 0.0);
            (0..10).for_each(|it| {
                model.frond(ring(1.0).0, heading(it), chance.next(), tint([0.09, 0.24, 0.03]))
            });
        }
        "ROCK" => model.lump(Vec3::Y * 0.12, Vec3::new(0.7, 0.45, 0.55), tint([0.25, 0.24, 0.22])),
        _ => return None,
    }
    Some(Mesh::new(vec![model.0]))
}

struct Model(Primitive);

impl Model {
    /// A rough ball.
    fn lump(&mut self, middle: Vec3, radii: Vec3, color: Vec3) {
        let ring =
            |angle: f32| (middle - Vec3::Y * radii.y * angle.cos(), radii.x.midpoint(radii.z) * angle.sin());
        self.lathe(&[0.0, 0.25, 0.5, 0.75, 1.0].map(|share| ring(share * PI)), color, 0.2);
    }

    /// Joins rings, each a middle and a radius, from the bottom up.
    fn lathe(&mut self, rings: &[(Vec3, f32)], color: Vec3, roughness: f32) {
        let seed = self.0.positions.len() as u32;
        let point = |ring: usize, side: i32| {
            let mut chance = Chance::new(seed, IVec2::new(ring as i32, side % SIDES));
            let out =
                Quat::from_rotation_y(TAU * (side % SIDES) as f32 / SIDES as f32 + seed as f32) * Vec3::X;
            let stray = Vec3::new(chance.signed(), 0.6 * chance.signed(), chance.signed());
            rings[ring].0 + (out + stray * roughness) * rings[ring].1
        };
        for (ring, side) in (1..rings.len()).flat_map(|ring| (0..SIDES).map(move |side| (ring, side))) {
            let [a, b] = [side, side + 1].map(|side| point(ring - 1, side));
            let [c, d] = [side, side + 1].map(|side| point(ring, side));
            for corners @ [a, b, c] in [[a, b, c], [b, d, c]] {
                let normal = (b - a).cross(c - a);
                if normal.length() > 1e-4 {
                    self.triangle(corners, [color; 3], normal.normalize());
                }
            }
        }
    }

    fn frond(&mut self, root: Vec3, out: Vec3, rise: f32, color: Vec3) {
        let spine =
            |share: f32| root + out * 2.8 * share + Vec3::Y * share * (1.0 + 1.8 * rise - 2.4 * share);
        for (share, side) in [0.0, 0.2, 0.4, 0.6, 0.8].into_iter().flat_map(|it| [(it, -1.0), (it, 1.0)]) {
            let across = out.cross(Vec3::Y) * side;
            let tip = spine(share + 0.22) + (across - Vec3::Y * 0.5) * 0.6 * (PI * (share + 0.15)).sin();
            let normal = (Vec3::Y + across * 0.4).normalize();
            self.leaf([spine(share), spine(share + 0.2), tip], [color, color, color * 1.4], normal);
        }
    }

    /// Both of its sides are lit alike.
    fn leaf(&mut self, [a, b, c]: [Vec3; 3], colors: [Vec3; 3], normal: Vec3) {
        self.triangle([a, b, c], colors, normal);
        self.triangle([b, a, c], [colors[1], colors[0], colors[2]], normal);
    }

    fn triangle(&mut self, corners: [Vec3; 3], colors: [Vec3; 3], normal: Vec3) {
        let first = self.0.positions.len() as u32;
        self.0.positions.extend(corners);
        self.0.normals.extend([normal; 3]);
        self.0.colors.extend(colors.map(|color| color.extend(1.0)));
        self.0.triangles.push([first, first + 1, first + 2]);
    }
}
