//! The simple meshes that scripts can spawn.

use std::f32::consts::{FRAC_PI_2, TAU};
use std::sync::Arc;

use glam::{Quat, Vec2, Vec3};

use super::{Material, Mesh, Primitive, Shape};
use crate::Color;

const SEGMENTS: u32 = 32;

/// A solid that fits a cube of side 1 around its origin. Only the capsule is 2 high.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the variants name themselves")]
#[non_exhaustive]
pub enum Solid {
    Box,
    Sphere,
    Capsule,
    Cylinder,
}

/// Positions with their normals, and triangles.
type Surface = (Vec<(Vec3, Vec3)>, Vec<[u32; 3]>);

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
        let (positions, normals) = vertices.into_iter().unzip();
        Mesh::new(vec![Primitive {
            positions,
            normals,
            tangents: Vec::new(),
            uvs: Default::default(),
            colors: Vec::new(),
            triangles,
            material: Arc::new(Material::matt(color)),
            influences: Vec::new(),
            morphs: Vec::new(),
            is_flat: false,
            back_faces: 0,
        }])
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

impl From<Arc<Mesh>> for Shape {
    fn from(mesh: Arc<Mesh>) -> Self {
        Self { mesh, deformation: None, instances: None, casts_shadows: true }
    }
}

fn cube() -> Surface {
    let (mut vertices, mut triangles) = Surface::default();
    for normal in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
        let across = Vec3::new(normal.y, normal.z, normal.x);
        let up = normal.cross(across);
        let first = vertices.len() as u32;
        let corners = [-across - up, across - up, across + up, up - across];
        vertices.extend(corners.map(|corner| ((normal + corner) / 2.0, normal)));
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
    let turns = (0..SEGMENTS).map(|segment| Quat::from_rotation_y(TAU * segment as f32 / SEGMENTS as f32));
    let ring =
        |&(position, normal): &(Vec3, Vec3)| turns.clone().map(move |turn| (turn * position, turn * normal));
    let vertices: Vec<_> = profile.iter().flat_map(ring).collect();
    let quad = |corner: u32| {
        let next = corner - corner % SEGMENTS + (corner + 1) % SEGMENTS;
        [[corner, next, next + SEGMENTS], [corner, next + SEGMENTS, corner + SEGMENTS]]
    };
    let has_area = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|index| vertices[index as usize].0);
        (b - a).cross(c - a).length() > 1e-6
    };
    let triangles = (0..vertices.len() as u32 - SEGMENTS).flat_map(quad).filter(has_area).collect();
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
