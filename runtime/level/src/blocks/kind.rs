//! What a name stands for: a mesh, and a solid.

use std::sync::Arc;

use glam::Vec3;

use super::merge::Sides;
use super::{BlockCollider, BlockName};
use crate::Mesh;

/// What a block collides as, unturned and about the middle of its cell.
#[derive(Clone)]
pub enum BlockSolid {
    /// Nothing.
    Nothing,
    /// The whole cell.
    Cell,
    /// The convex hull of these corners.
    Hull([Vec3; 6]),
    /// Each by its lowest and its highest corner.
    Boxes(Vec<[Vec3; 2]>),
    /// Vertices, and the triangles among them.
    Triangles(Vec<Vec3>, Vec<[u32; 3]>),
}

impl BlockSolid {
    /// For the colliders that need no proxy.
    pub(super) fn by_name(collider: BlockCollider) -> Option<Self> {
        let prism = |side: f32| {
            let profile = [(-0.5, 0.5), (0.5, -0.5), (side, side)];
            Self::Hull(std::array::from_fn(|at| {
                Vec3::new((at / 3) as f32 - 0.5, profile[at % 3].0, profile[at % 3].1)
            }))
        };
        match collider {
            BlockCollider::Full => Some(Self::Cell),
            BlockCollider::Wedge => Some(prism(-0.5)),
            BlockCollider::InvertedWedge => Some(prism(0.5)),
            BlockCollider::None => Some(Self::Nothing),
            BlockCollider::Boxes | BlockCollider::Triangles | BlockCollider::Ladder => None,
        }
    }
}

/// One kind of block.
#[non_exhaustive]
pub struct BlockKind {
    /// What maps call it.
    pub name: BlockName,
    /// Its model, or else a stand-in. That of a `SPECIAL` block is for editors only.
    pub mesh: Arc<Mesh>,
    /// What it collides as.
    pub solid: BlockSolid,
    pub(super) sides: Sides,
}

impl BlockKind {
    pub(super) fn new(name: BlockName, mesh: Arc<Mesh>, solid: BlockSolid) -> Self {
        Self { sides: Sides::of(&mesh), name, mesh, solid }
    }
}
