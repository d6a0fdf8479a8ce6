//! The shapes of blocks, one by one and merged.

use glam::{I16Vec3, IVec3, Mat3, Vec3};
use moonlet_level::blocks::{BlockCollider, BlockKind, BlockSolid, CHUNK_SIZE, Softness};
use rapier3d::math::Pose;
use rapier3d::parry::shape::TriMeshFlags;
use rapier3d::prelude::SharedShape;

use super::shapes::MIN_HALF;

/// What a block stops. A map has one collider for each.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Firmness {
    Hard,
    Soft,
    VerySoft,
    Ladder,
}

impl Firmness {
    pub(super) const ALL: [Self; 4] = [Self::Hard, Self::Soft, Self::VerySoft, Self::Ladder];

    pub(super) fn of(kind: &BlockKind) -> Self {
        match (kind.name.collider, kind.name.softness) {
            (BlockCollider::Ladder, _) => Self::Ladder,
            (_, Softness::Hard) => Self::Hard,
            (_, Softness::Soft) => Self::Soft,
            (_, Softness::VerySoft) => Self::VerySoft,
        }
    }

    pub(super) fn label(self) -> &'static str {
        ["blocks", "soft", "verysoft", "ladders"][self as usize]
    }
}

pub(super) const WHOLE_HEIGHT: [f32; 2] = [-0.5, 0.5];

/// The lowest and the highest of the cells that a shape stands for.
pub(super) type Span = [I16Vec3; 2];

/// A block's shapes about the middle of its cell. `axes` may turn by quarters and scale.
pub(super) fn parts_of(solid: &BlockSolid, axes: Mat3) -> Vec<(Pose, SharedShape)> {
    let in_place = |shape: Option<SharedShape>| Vec::from_iter(shape.map(|shape| (Pose::IDENTITY, shape)));
    match solid {
        BlockSolid::Nothing => Vec::new(),
        BlockSolid::Cell => vec![cuboid([-0.5, 0.5].map(|side| axes * Vec3::splat(side)))],
        BlockSolid::Boxes(boxes) => boxes.iter().map(|corners| cuboid(corners.map(|it| axes * it))).collect(),
        BlockSolid::Hull(corners) => in_place(SharedShape::convex_hull(&corners.map(|it| axes * it))),
        BlockSolid::Triangles(vertices, triangles) => {
            let order = if axes.determinant() < 0.0 { [0, 2, 1] } else { [0, 1, 2] };
            let triangles = triangles.iter().map(|corners| order.map(|at| corners[at])).collect();
            let vertices = vertices.iter().map(|it| axes * *it).collect();
            in_place(
                SharedShape::trimesh_with_flags(vertices, triangles, TriMeshFlags::FIX_INTERNAL_EDGES).ok(),
            )
        }
    }
}

/// A mesh cannot be a part of a compound, and is always alone.
pub(super) fn joined(mut parts: Vec<(Pose, SharedShape)>) -> Option<SharedShape> {
    match parts.first()?.1.as_trimesh() {
        Some(_) => parts.pop().map(|(_, mesh)| mesh),
        None => Some(SharedShape::compound(parts)),
    }
}

/// The box between two opposite corners.
pub(super) fn cuboid([a, b]: [Vec3; 2]) -> (Pose, SharedShape) {
    let half = ((b - a).abs() / 2.0).max(Vec3::splat(MIN_HALF));
    (Pose::from_translation(a.midpoint(b)), SharedShape::cuboid(half.x, half.y, half.z))
}

/// The heights of a block's bottom and top, if it is one box that is as wide as its cell both ways.
pub(super) fn slab_of(solid: &BlockSolid, turn: Mat3) -> Option<[f32; 2]> {
    let [a, b] = match solid {
        BlockSolid::Cell => return Some(WHOLE_HEIGHT),
        BlockSolid::Boxes(boxes) if boxes.len() == 1 => boxes[0].map(|corner| turn * corner),
        _ => return None,
    };
    let is_wide = [a.min(b) + 0.5, a.max(b) - 0.5].iter().all(|gap| gap.with_y(0.0).length() < 1e-3);
    is_wide.then_some([a.y.min(b.y), a.y.max(b.y)])
}

/// The cells of a chunk that hold slabs of one height: for each X and Y, a bit for each Z.
#[derive(Default)]
pub(super) struct Slabs([[u16; CHUNK_SIZE.y as usize]; CHUNK_SIZE.x as usize]);

impl Slabs {
    pub(super) fn insert(&mut self, IVec3 { x, y, z }: IVec3) {
        self.0[x as usize][y as usize] |= 1 << z;
    }

    /// Few boxes that cover them, each by its lowest and its highest cell. Floors come out whole.
    pub(super) fn into_boxes(self, can_stack: bool) -> Vec<[IVec3; 2]> {
        let Self(mut rows) = self;
        let (width, height, mut boxes) = (rows.len(), rows[0].len(), Vec::new());
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            while rows[x][y] != 0 {
                let z = rows[x][y].trailing_zeros();
                let length = (rows[x][y] >> z).trailing_ones();
                let run = (((1u32 << length) - 1) << z) as u16;
                let wide = (x..width).take_while(|&x| rows[x][y] & run == run).count();
                let high = (y..if can_stack { height } else { y + 1 })
                    .take_while(|&y| (x..x + wide).all(|x| rows[x][y] & run == run))
                    .count();
                rows[x..x + wide]
                    .iter_mut()
                    .flat_map(|row| &mut row[y..y + high])
                    .for_each(|bits| *bits &= !run);
                let first = IVec3::new(x as i32, y as i32, z as i32);
                boxes.push([first, first + IVec3::new(wide as i32, high as i32, length as i32) - 1]);
            }
        }
        boxes
    }
}
