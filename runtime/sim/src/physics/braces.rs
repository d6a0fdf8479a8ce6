//! Extra shapes that let things rest on the many-cornered faces of a hull.
//!
//! The solver looks at only the first four corners of a face, so a barrel would stand on a sliver of its
//! end, and a crate on a round floor would sink and creep. Braces lie within the hull, flush with it.

use glam::Vec3;
use rapier3d::parry::shape::{ConvexPolyhedron, TriMeshFlags};
use rapier3d::prelude::SharedShape;

/// A moving body pays for each brace, so it gets them only for its widest faces.
const MAX_MOVING_BRACES: usize = 12;

pub(super) fn braces(shape: &SharedShape, is_dynamic: bool) -> Vec<SharedShape> {
    let Some(hull) = shape.as_convex_polyhedron() else { return Vec::new() };
    let mut faces = many_cornered_faces(hull);
    if faces.is_empty() {
        return Vec::new();
    }
    if !is_dynamic {
        return Vec::from_iter(triangles(&faces));
    }
    let width = |face: &Vec<Vec3>| face[0].distance(face[face.len() / 2]);
    faces.sort_by(|a, b| width(b).total_cmp(&width(a)));
    let middle = hull.points().iter().sum::<Vec3>() / hull.points().len() as f32;
    let pyramid = |face: &Vec<Vec3>| {
        let [a, b, c, d] = [0, 1, 2, 3].map(|quarter| face[quarter * face.len() / 4]);
        SharedShape::convex_hull(&[a, b, c, d, middle])
    };
    faces.iter().take(MAX_MOVING_BRACES).filter_map(pyramid).collect()
}

fn many_cornered_faces(hull: &ConvexPolyhedron) -> Vec<Vec<Vec3>> {
    let corners = |first: u32, count: u32| {
        let indices = hull.vertices_adj_to_face().iter().skip(first as usize).take(count as usize);
        indices.map(|&index| hull.points()[index as usize]).collect()
    };
    let faces = hull.faces().iter().filter(|face| face.num_vertices_or_edges > 4);
    faces.map(|face| corners(face.first_vertex_or_edge, face.num_vertices_or_edges)).collect()
}

fn triangles(faces: &[Vec<Vec3>]) -> Option<SharedShape> {
    let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
    for face in faces {
        let first = vertices.len() as u32;
        triangles.extend((2..face.len() as u32).map(|corner| [first, first + corner - 1, first + corner]));
        vertices.extend(face);
    }
    SharedShape::trimesh_with_flags(vertices, triangles, TriMeshFlags::FIX_INTERNAL_EDGES).ok()
}
