//! Where each copy of each mesh is in this picture.

use glam::{Affine3A, Mat4};

use super::space::{Extent, Frustum};
use crate::assets::{Assets, CopyRows, Part};
use crate::stage::Stage;

/// Spawning an instanced mesh multiplies copies, and they must not use up the memory.
const MAX_COPIES: usize = 4_000_000;
/// In metres. Squares of anything larger are no longer finite.
const MAX_REACH: f32 = 1e18;

pub(super) struct MeshCopy {
    pub(super) transform: Affine3A,
    pub(super) extent: Extent,
}

/// Copies that one call can draw.
pub(super) struct Group<'a> {
    pub(super) parts: &'a [Part],
    /// In the mesh's space.
    pub(super) extent: Extent,
    pub(super) casts_shadows: bool,
    /// Whether the copies' triangles wind the other way.
    pub(super) is_mirrored: bool,
    pub(super) copies: Vec<MeshCopy>,
}

/// Leaves out copies whose transform is not finite.
pub(super) fn gather<'a>(stage: &Stage, assets: &'a Assets) -> Vec<Group<'a>> {
    let mut groups = Vec::new();
    let mut room = MAX_COPIES;
    for batch in stage.batches.iter() {
        let (shape, parts) = (&batch.shape, assets.parts(&batch.shape.mesh));
        let Some(bounds) = shape.mesh.bounds.filter(|_| !parts.is_empty()) else { continue };
        let extent = Extent { min: bounds.min.as_vec3a(), max: bounds.max.as_vec3a() };
        let mut by_winding = [false, true].map(|is_mirrored| Group {
            parts,
            extent,
            casts_shadows: shape.casts_shadows,
            is_mirrored,
            copies: Vec::new(),
        });
        for mut placement in
            batch.transforms.iter().flat_map(|transform| shape.placements(transform)).take(room)
        {
            room -= 1;
            placement.translation -= stage.origin;
            let transform = placement.as_affine3a();
            let extent = extent.transformed(&transform);
            if transform.is_finite() && extent.min.abs().max(extent.max.abs()).max_element() < MAX_REACH {
                let is_mirrored = placement.matrix3.determinant() < 0.0;
                by_winding[usize::from(is_mirrored)].copies.push(MeshCopy { transform, extent });
            }
        }
        groups.extend(by_winding.into_iter().filter(|group| !group.copies.is_empty()));
    }
    groups
}

impl Group<'_> {
    pub(super) fn copies_in(&self, frustum: &Frustum) -> impl Iterator<Item = &MeshCopy> {
        self.copies.iter().filter(|copy| frustum.touches(&copy.extent))
    }

    /// The box around a copy in the space that `transform` leads to.
    pub(super) fn extent_of(&self, copy: &MeshCopy, transform: &Affine3A) -> Extent {
        self.extent.transformed(&(*transform * copy.transform))
    }
}

impl MeshCopy {
    pub(super) fn rows(&self) -> CopyRows {
        let [x, y, z, _] = Mat4::from(self.transform).transpose().to_cols_array_2d();
        [x, y, z]
    }
}
