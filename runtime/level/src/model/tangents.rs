//! MikkTSpace tangents, which are what Blender bakes normal maps against.

use std::collections::HashMap;

use bevy_mikktspace::{Geometry, TangentSpace, generate_tangents};
use glam::{Vec3, Vec4};

use super::Primitive;

/// About what the algorithm allocates.
pub(super) const BYTES_PER_TRIANGLE: usize = 256;
/// The algorithm recurses through the triangles around a point, and compares each pair of them.
const MAX_TRIANGLES_AT_A_POINT: usize = 64;

/// Fills in `tangents`, if the normal map's UV set exists.
pub(super) fn generate(primitive: &mut Primitive) {
    let uv_set = primitive.material.normal_texture.as_ref().map_or(0, |texture| texture.uv_set);
    if primitive.triangles.is_empty() || primitive.uvs[uv_set].is_empty() {
        return;
    }
    primitive.tangents = rough_tangents(primitive, uv_set);
    let triangles = tractable_triangles(primitive);
    if !triangles.is_empty() && generate_tangents(&mut Faces { primitive, triangles, uv_set }).is_err() {
        primitive.tangents.clear();
    }
}

/// Each vertex takes the direction of U in one of its triangles, until the algorithm does better.
fn rough_tangents(primitive: &Primitive, uv_set: usize) -> Vec<Vec4> {
    let any_tangent = |normal: &Vec3| normal.any_orthonormal_vector().extend(1.0);
    let mut tangents: Vec<Vec4> = primitive.normals.iter().map(any_tangent).collect();
    for triangle in &primitive.triangles {
        let vertices = triangle.map(|vertex| vertex as usize);
        let [a, b, c] = vertices.map(|vertex| primitive.positions[vertex]);
        let [uv_a, uv_b, uv_c] = vertices.map(|vertex| primitive.uvs[uv_set][vertex]);
        let (to_b, to_c) = (uv_b - uv_a, uv_c - uv_a);
        let turn = 1.0_f32.copysign(to_b.perp_dot(to_c));
        let along_u = ((b - a) * to_c.y - (c - a) * to_b.y) * turn;
        for vertex in vertices {
            if let Some(tangent) = along_u.reject_from_normalized(primitive.normals[vertex]).try_normalize() {
                // V runs down the image, so UVs that are not mirrored turn clockwise.
                tangents[vertex] = tangent.extend(-turn);
            }
        }
    }
    tangents
}

/// Leaves out the triangles that take quadratic time: collapsed ones, and those at a crowded point.
fn tractable_triangles(primitive: &Primitive) -> Vec<[u32; 3]> {
    let mut crowds: HashMap<[u32; 3], usize> = HashMap::new();
    let mut is_crowded = |point: Vec3| {
        // Adding zero makes -0.0 and 0.0 the same.
        let crowd = crowds.entry((point + 0.0).to_array().map(f32::to_bits)).or_default();
        *crowd += 1;
        *crowd > MAX_TRIANGLES_AT_A_POINT
    };
    let is_tractable = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|vertex| primitive.positions[vertex as usize]);
        a != b && b != c && a != c && ![a, b, c].into_iter().any(&mut is_crowded)
    };
    primitive.triangles.iter().copied().filter(is_tractable).collect()
}

struct Faces<'a> {
    primitive: &'a mut Primitive,
    triangles: Vec<[u32; 3]>,
    uv_set: usize,
}

impl Faces<'_> {
    fn vertex(&self, face: usize, corner: usize) -> usize {
        self.triangles[face][corner] as usize
    }
}

impl Geometry for Faces<'_> {
    fn num_faces(&self) -> usize {
        self.triangles.len()
    }

    fn num_vertices_of_face(&self, _face: usize) -> usize {
        3
    }

    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        self.primitive.positions[self.vertex(face, corner)].into()
    }

    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        self.primitive.normals[self.vertex(face, corner)].into()
    }

    fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
        // glTF's V runs down the image, and a normal map's green points up it.
        let uv = self.primitive.uvs[self.uv_set][self.vertex(face, corner)];
        [uv.x, -uv.y]
    }

    fn set_tangent(&mut self, space: Option<TangentSpace>, face: usize, corner: usize) {
        let vertex = self.vertex(face, corner);
        let tangent = space.map(|space| Vec4::from(space.tangent_encoded()));
        // Slivers come back with a tangent of no length.
        if let Some(tangent) = tangent.filter(|tangent| tangent.truncate().is_normalized()) {
            self.primitive.tangents[vertex] = tangent;
        }
    }
}
