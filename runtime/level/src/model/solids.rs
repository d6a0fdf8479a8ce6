//! The simple meshes that scripts can spawn.

use std::f32::consts::{FRAC_PI_2, TAU};
use std::sync::Arc;

use glam::{Quat, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::{Material, Mesh, Primitive};
use crate::Color;

const SEGMENTS: u32 = 32;

/// A solid that fits a cube of side 1 around its origin. Only the capsule is 2 high.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the variants name themselves")]
#[non_exhaustive]
pub enum Solid {
    Box,
    Sphere,
    Capsule,
    Cylinder,
}

/// Positions with their normals and UVs, and triangles.
type Surface = (Vec<(Vec3, Vec3, Vec2)>, Vec<[u32; 3]>);

impl Solid {
    /// Its mesh, in a matt material of one colour.
    pub fn mesh(self, color: Color) -> Mesh {
        let (vertices, triangles) = match self {
            Self::Box => cube(),
            Self::Sphere => lathe(&domes(0.0)),
            Self::Capsule => lathe(&domes(0.5)),
            Self::Cylinder => {
                let [bottom, top] = [Vec3::NEG_Y, Vec3::Y];
                let rim = |end: Vec3| (end + Vec3::X) / 2.0;
                let floor = [(bottom / 2.0, bottom), (rim(bottom), bottom), (rim(bottom), Vec3::X)];
                lathe(&[floor, [(rim(top), Vec3::X), (rim(top), top), (top / 2.0, top)]].concat())
            }
        };
        let (positions, normals, uvs) = vertices.into_iter().collect();
        let blank = Primitive::empty(Arc::new(Material::matt(color)));
        Mesh::new(vec![Primitive { positions, normals, uvs: [uvs, Vec::new()], triangles, ..blank }])
    }
}

impl Mesh {
    /// A square of side 1 and this depth, with the whole of a picture on its front and on its back.
    pub fn plate(depth: f32) -> Self {
        let mut plate = Solid::Box.mesh(Color::WHITE).primitives;
        for Primitive { positions, normals, uvs: [uvs, _], .. } in &mut plate {
            let uv = |(corner, normal): (&Vec3, &Vec3)| {
                // The edges show the picture's rim.
                let place = if normal.z == 0.0 { *normal / 2.0 } else { corner.with_x(corner.x * normal.z) };
                Vec2::new(0.5 + place.x, 0.5 - place.y)
            };
            *uvs = positions.iter().zip(&*normals).map(uv).collect();
            positions.iter_mut().for_each(|position| position.z *= depth);
        }
        Self::new(plate)
    }
}

fn cube() -> Surface {
    let (mut vertices, mut triangles) = Surface::default();
    for normal in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
        let up = if normal.y == 0.0 { Vec3::Y } else { Vec3::NEG_Z * normal.y };
        let across = up.cross(normal);
        let first = vertices.len() as u32;
        let corners = [-across - up, across - up, across + up, up - across];
        let uv = |corner: Vec3| (Vec2::new(corner.dot(across), -corner.dot(up)) + 1.0) / 2.0;
        vertices.extend(corners.map(|corner| ((normal + corner) / 2.0, normal, uv(corner))));
        triangles.extend([[first, first + 1, first + 2], [first, first + 2, first + 3]]);
    }
    (vertices, triangles)
}

/// The profile of two half spheres, each moved `offset` from the middle.
fn domes(offset: f32) -> Vec<(Vec3, Vec3)> {
    let rings = SEGMENTS / 4;
    let dome = |side: f32| {
        (0..=rings).map(move |ring| {
            let angle = FRAC_PI_2 * (ring as f32 / rings as f32 + side.min(0.0));
            let normal = Vec3::new(
                if ring == rings * u32::from(side > 0.0) { 0.0 } else { angle.cos() },
                angle.sin(),
                0.0,
            );
            (normal / 2.0 + Vec3::Y * offset * side, normal)
        })
    };
    dome(-1.0).chain(dome(1.0)).collect()
}

/// Sweeps a profile, which rises from bottom to top, round the Y axis.
fn lathe(profile: &[(Vec3, Vec3)]) -> Surface {
    // A ring ends where it began, so that a picture can go round it.
    const RING: u32 = SEGMENTS + 1;
    let height = 2.0 * profile.iter().map(|(position, _)| position.y).fold(0.0, f32::max);
    let ring = |&(position, normal): &(Vec3, Vec3)| {
        (0..RING).map(move |segment| {
            let turn = Quat::from_rotation_y(TAU * (segment % SEGMENTS) as f32 / SEGMENTS as f32 + FRAC_PI_2);
            let uv = Vec2::new(segment as f32 / SEGMENTS as f32, 0.5 - position.y / height);
            (turn * position, turn * normal, uv)
        })
    };
    let vertices: Vec<_> = profile.iter().flat_map(ring).collect();
    let quad =
        |corner: u32| [[corner, corner + 1, corner + 1 + RING], [corner, corner + 1 + RING, corner + RING]];
    let has_area = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|index| vertices[index as usize].0);
        (b - a).cross(c - a).length() > 1e-6
    };
    let corners = (0..vertices.len() as u32 - RING).filter(|corner| corner % RING != SEGMENTS);
    let triangles = corners.flat_map(quad).filter(has_area).collect();
    (vertices, triangles)
}

#[cfg(test)]
mod tests {
    use std::f32::consts::PI;

    use super::*;

    #[test]
    fn solids_face_outwards_and_have_their_volumes() {
        let volumes = [
            (Solid::Box, 1.0),
            (Solid::Sphere, PI / 6.0),
            (Solid::Cylinder, PI / 4.0),
            (Solid::Capsule, PI * 5.0 / 12.0),
        ];
        for (solid, expected) in volumes {
            let Primitive { positions, triangles, .. } = &solid.mesh(Color::WHITE).primitives[0];
            let corners = triangles.iter().map(|triangle| triangle.map(|index| positions[index as usize]));
            let volume: f32 = corners.map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum();
            assert!((volume / expected - 1.0).abs() < 0.02, "{solid:?} holds {volume}");
        }
    }
}
