//! The room that a body takes up, cut into cells that water lifts one by one.

use glam::{Mat3, UVec3, Vec3};
use rapier3d::math::Pose;
use rapier3d::prelude::SharedShape;

/// A body's further shapes displace nothing.
const MAX_SHAPES: usize = 32;
/// With more shapes than this, each is cut more coarsely.
const MAX_FINE_SHAPES: usize = 4;

/// In the body's space.
pub(super) struct Hull {
    pub(super) cells: Vec<Cell>,
    pub(super) volume: f32,
    /// About the body's origin, around all cells.
    pub(super) radius: f32,
}

/// A box that a shape fills in part or wholly.
pub(super) struct Cell {
    pub(super) center: Vec3,
    pub(super) edges: Mat3,
    pub(super) volume: f32,
}

impl Hull {
    pub(super) fn new<'a>(shapes: impl Iterator<Item = &'a (Pose, SharedShape)>) -> Self {
        let shapes = Vec::from_iter(shapes.take(MAX_SHAPES));
        let side = if shapes.len() > MAX_FINE_SHAPES { 2 } else { 4 };
        let mut cells = Vec::from_iter(shapes.into_iter().flat_map(|(pose, shape)| cut(pose, shape, side)));
        cells.retain(|cell| cell.volume.is_normal() && cell.center.is_finite());
        let reach = |cell: &Cell| cell.center.length() + (cell.edges * Vec3::splat(0.5)).length();
        let radius = cells.iter().map(reach).fold(0.0, f32::max);
        Self { volume: cells.iter().map(|cell| cell.volume).sum(), radius, cells }
    }
}

/// The cells share the shape's true volume, each by how many of its eight samples lie inside.
fn cut(pose: &Pose, shape: &SharedShape, side: u32) -> Vec<Cell> {
    let grid = |side: u32| {
        (0..side.pow(3))
            .map(move |at| UVec3::new(at % side, at / side % side, at / side / side).as_vec3() + 0.5)
    };
    let bounds = shape.compute_local_aabb();
    let size = (bounds.maxs - bounds.mins) / side as f32;
    let mut fills = Vec::from_iter(grid(side).map(|at| {
        let center = bounds.mins + at * size;
        let inside =
            grid(2).filter(|&sample| shape.contains_local_point(center + (sample - 1.0) * size / 2.0));
        (center, inside.count() as f32)
    }));
    // A bare mesh of triangles has no inside to ask about.
    if fills.iter().all(|(_, fill)| *fill == 0.0) {
        fills.iter_mut().for_each(|(_, fill)| *fill = 1.0);
    }
    let share = shape.mass_properties(1.0).mass() / fills.iter().map(|(_, fill)| fill).sum::<f32>();
    let edges = Mat3::from_quat(pose.rotation) * Mat3::from_diagonal(size);
    let cell = |(center, fill): (Vec3, f32)| Cell {
        center: pose.translation + pose.rotation * center,
        edges,
        volume: fill * share,
    };
    fills.into_iter().map(cell).collect()
}
