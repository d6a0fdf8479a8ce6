//! MikkTSpace tangents, which are what Blender bakes normal maps against.

use bevy_mikktspace::{Geometry, TangentSpace, generate_tangents};
use glam::Vec4;

use super::Primitive;

/// Fills in `tangents`, if the normal map's UV set exists.
pub(super) fn generate(primitive: &mut Primitive) {
    let uv_set = primitive.material.normal_texture.as_ref().map_or(0, |texture| texture.uv_set);
    if primitive.triangles.is_empty() || primitive.uvs[uv_set].is_empty() {
        return;
    }
    primitive.tangents = vec![Vec4::new(1.0, 0.0, 0.0, 1.0); primitive.positions.len()];
    if generate_tangents(&mut Faces { primitive, uv_set }).is_err() {
        primitive.tangents.clear();
    }
}

struct Faces<'a> {
    primitive: &'a mut Primitive,
    uv_set: usize,
}

impl Faces<'_> {
    fn vertex(&self, face: usize, corner: usize) -> usize {
        self.primitive.triangles[face][corner] as usize
    }
}

impl Geometry for Faces<'_> {
    fn num_faces(&self) -> usize {
        self.primitive.triangles.len()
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
        [uv.x, 1.0 - uv.y]
    }

    fn set_tangent(&mut self, space: Option<TangentSpace>, face: usize, corner: usize) {
        let vertex = self.vertex(face, corner);
        if let Some(tangent) =
            space.map(|space| Vec4::from(space.tangent_encoded())).filter(|t| t.is_finite())
        {
            self.primitive.tangents[vertex] = tangent;
        }
    }
}
