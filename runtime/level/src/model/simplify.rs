//! Meshes with fewer triangles, to draw from afar.

use super::{Mesh, Primitive};

impl Mesh {
    /// With about this share of its triangles. It keeps the vertices, and so their UVs and colours.
    pub fn simplified(&self, share: f32) -> Self {
        let primitives = self.primitives.iter().map(|primitive| simplified(primitive, share)).collect();
        Self { primitives, bounds: self.bounds, tufts: None }
    }
}

fn simplified(primitive: &Primitive, share: f32) -> Primitive {
    let (indices, points) = (
        primitive.triangles.as_flattened(),
        Vec::from_iter(primitive.positions.iter().map(|it| it.to_array())),
    );
    let wanted = 3 * ((primitive.triangles.len() as f32 * share) as usize).max(1);
    if indices.len() <= wanted {
        return primitive.clone();
    }
    let mut kept =
        meshopt::simplify_decoder(indices, &points, wanted, 1.0, meshopt::SimplifyOptions::None, None);
    // Flat shading splits every vertex, and the careful way never moves a split one.
    if kept.len() > wanted * 3 / 2 {
        let rough = meshopt::simplify_sloppy_decoder(indices, &points, wanted, 1.0, None);
        kept = if rough.is_empty() { kept } else { rough };
    }
    Primitive { triangles: kept.as_chunks().0.to_vec(), back_faces: 0, ..primitive.clone() }
}
