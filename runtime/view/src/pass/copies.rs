//! Where each copy of each mesh is in this picture.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use glam::{Affine3A, DVec3, Mat4, Vec3A};
use moonlet_level::Mesh;
use moonlet_sim::{Entity, Style};

use super::space::{Extent, Frustum};
use crate::assets::{CopyRows, Part};
use crate::batches::{Batch, PaintRows};
use crate::device::Drawn;
use crate::stage::Stage;

/// Spawning an instanced mesh multiplies copies, and they must not use up the memory.
const MAX_COPIES: usize = 4_000_000;
/// In metres. Squares of anything larger are no longer finite.
const MAX_REACH: f32 = 1e18;

pub(super) struct MeshCopy<'a> {
    pub(super) entity: Entity,
    pub(super) transform: Affine3A,
    pub(super) extent: Extent,
    paint: &'a PaintRows,
    /// Its first row in the table of poses, or -1, or less for a tuft.
    pose: f32,
}

/// Copies that one call can draw.
pub(super) struct Group<'a> {
    pub(super) parts: Rc<[Part]>,
    /// In the mesh's space.
    pub(super) extent: Extent,
    pub(super) style: Style,
    /// Whether scripts have made them see-through, whatever their materials say.
    pub(super) fades: bool,
    /// Whether the copies' triangles wind the other way.
    pub(super) is_mirrored: bool,
    /// Whose reflections they show.
    pub(super) probe: Option<Entity>,
    pub(super) copies: Vec<MeshCopy<'a>>,
}

/// Leaves out copies whose transform is not finite. The camera is at `origin`.
pub(super) fn gather<'a>(
    (stage, particles): (&'a Stage, &'a [Batch]),
    parts_of: &mut impl FnMut(&Batch, &Arc<Mesh>) -> Drawn<Rc<[Part]>>,
    origin: DVec3,
    probe_at: &dyn Fn(Vec3A) -> Option<Entity>,
) -> Drawn<Vec<Group<'a>>> {
    let mut groups = Vec::new();
    let mut room = MAX_COPIES;
    for batch in stage.all_batches().chain(particles) {
        let meshes = Vec::from_iter(batch.meshes());
        let extents =
            Vec::from_iter(meshes.iter().map(|mesh| mesh.bounds.map_or(Extent::EMPTY, Extent::from)));
        let mut kinds: BTreeMap<_, (Extent, Vec<MeshCopy>)> = BTreeMap::new();
        for ((transform, &entity), paint) in batch.transforms.iter().zip(&batch.entities).zip(&batch.paints) {
            let bent = batch.shape.deformation.as_ref().and_then(|_| stage.bending.pose_of(entity));
            for mut placement in batch.shape.placements(transform).take(room) {
                room -= 1;
                placement.translation -= origin;
                let transform = placement.as_affine3a();
                let level = batch.levels.partition_point(|(from, _)| *from <= transform.translation.length());
                let (pose, own) =
                    bent.map_or((paint[2][3], extents[level]), |(row, extent)| (row as f32, extent));
                let extent = own.transformed(&transform);
                if transform.is_finite() && extent.min.abs().max(extent.max.abs()).max_element() < MAX_REACH {
                    let kind = (level, placement.matrix3.determinant() < 0.0, probe_at(extent.center()));
                    let (around_all, copies) = kinds.entry(kind).or_insert((own, Vec::new()));
                    *around_all = around_all.union(own);
                    copies.push(MeshCopy { entity, transform, extent, paint, pose });
                }
            }
        }
        for ((level, is_mirrored, probe), (extent, copies)) in kinds {
            let group = Group {
                parts: parts_of(batch, meshes[level])?,
                extent,
                style: batch.style,
                fades: batch.fades,
                is_mirrored,
                probe,
                copies,
            };
            groups.extend(Some(group).filter(|group| !group.parts.is_empty()));
        }
    }
    Ok(groups)
}

impl<'a> Group<'a> {
    pub(super) fn copies_in(&self, frustum: &Frustum) -> impl Iterator<Item = &MeshCopy<'a>> {
        self.copies.iter().filter(|copy| frustum.touches(&copy.extent))
    }

    /// The box around a copy in the space that `transform` leads to.
    pub(super) fn extent_of(&self, copy: &MeshCopy, transform: &Affine3A) -> Extent {
        self.extent.transformed(&(*transform * copy.transform))
    }
}

impl MeshCopy<'_> {
    pub(super) fn rows(&self) -> CopyRows {
        let ([x, y, z, _], [color, emission, mut finish]) =
            (Mat4::from(self.transform).transpose().to_cols_array_2d(), *self.paint);
        finish[3] = self.pose;
        [x, y, z, color, emission, finish]
    }
}
