//! A chunk as one mesh, without the faces that its blocks hide from each other.

use std::sync::Arc;

use glam::{Affine3A, IVec3, Vec3};

use super::{Block, BlockKind, ChunkId, Grid, center_of};
use crate::{AlphaMode, Mesh, Primitive};

const SIDES: [Vec3; 6] = [Vec3::X, Vec3::Y, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Y, Vec3::NEG_Z];
/// A model with more is drawn as copies, which take less memory.
const MAX_MERGED_VERTICES: usize = 256;
const TOLERANCE: f32 = 1e-3;

/// How a model meets the six sides of its cell. A set of sides is a bit for each.
pub(super) struct Sides {
    /// Those that it closes to the eye.
    closed: u8,
    /// For each triangle of each primitive, the side that it lies in, if any.
    of_triangles: Vec<Vec<u8>>,
    is_within_cell: bool,
}

impl Sides {
    pub(super) fn of(mesh: &Mesh) -> Self {
        let is_within = |point: &Vec3| point.abs().max_element() < 0.5 + TOLERANCE;
        let (mut areas, mut of_triangles) = ([0.0; 6], Vec::new());
        for Primitive { positions, triangles, material, .. } in &mesh.primitives {
            let side_of = |triangle: &[u32; 3]| {
                let corners @ [a, b, c] = triangle.map(|index| positions[index as usize]);
                let lies_in =
                    |side: &Vec3| corners.iter().all(|it| it.dot(*side) > 0.5 - TOLERANCE && is_within(it));
                let Some(side) = SIDES.iter().position(lies_in) else { return 0 };
                if material.alpha_mode == AlphaMode::Opaque {
                    areas[side] += (b - a).cross(c - a).dot(SIDES[side]).max(0.0) / 2.0;
                }
                1 << side
            };
            of_triangles.push(triangles.iter().map(side_of).collect());
        }
        Self {
            closed: (0..6).filter(|&side| areas[side] > 1.0 - 4.0 * TOLERANCE).map(|side| 1 << side).sum(),
            of_triangles,
            is_within_cell: mesh.primitives.iter().flat_map(|it| &it.positions).all(is_within),
        }
    }
}

/// What there is to draw of a chunk, about its middle.
#[non_exhaustive]
pub struct MergedChunk {
    /// All of its simple blocks.
    pub mesh: Option<Arc<Mesh>>,
    /// The others, each by its kind.
    pub copies: Vec<(u16, Affine3A)>,
}

impl MergedChunk {
    /// `kind_of` gives nothing for the kinds that are not to be drawn.
    pub fn new<'a>(grid: &Grid, id: ChunkId, kind_of: impl Fn(u16) -> Option<&'a BlockKind>) -> Self {
        let closes = |Block { kind, turn }, outward: Vec3| {
            let own = turn.matrix().transpose() * outward;
            let side = SIDES.iter().position(|side| *side == own).unwrap_or_default();
            kind_of(kind).is_some_and(|kind| kind.sides.closed >> side & 1 != 0)
        };
        let is_hidden = |cell: IVec3, outward: Vec3| {
            grid.get(cell + outward.with_z(-outward.z).as_ivec3())
                .is_some_and(|neighbor| closes(neighbor, -outward))
        };
        let (mut primitives, mut copies) = (Vec::<Primitive>::new(), Vec::new());
        for (cell, block) in grid.blocks_in(id) {
            let Some(BlockKind { mesh, sides, .. }) = kind_of(block.kind) else { continue };
            let turn = block.turn.matrix();
            let hidden: u8 =
                (0..6).filter(|&side| is_hidden(cell, turn * SIDES[side])).map(|side| 1 << side).sum();
            let place = Affine3A::from_mat3_translation(turn, center_of(cell) - id.center());
            if hidden.count_ones() == 6 && sides.is_within_cell {
                continue;
            }
            if mesh.vertex_count() > MAX_MERGED_VERTICES {
                copies.push((block.kind, place));
                continue;
            }
            for (part, sides) in mesh.primitives.iter().zip(&sides.of_triangles) {
                let index = primitives.iter().position(|it| it.can_take(part)).unwrap_or_else(|| {
                    primitives.push(Primitive::empty(part.material.clone()));
                    primitives.len() - 1
                });
                primitives[index].append(part, &place, |triangle| sides[triangle] & hidden == 0);
            }
        }
        primitives.retain(|primitive| !primitive.triangles.is_empty());
        Self { mesh: (!primitives.is_empty()).then(|| Arc::new(Mesh::new(primitives))), copies }
    }
}
