//! Levels of detail: squares that have the same number of triangles, and grow with their distance.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::{CORNERS, Terrain, grid, quarters};
use crate::{Mesh, Primitive};

/// The quads along a patch's side.
const QUADS: i32 = 64;

/// A square of a terrain.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Patch {
    first: [i32; 2],
    /// In cells.
    side: i32,
    /// Whether the neighbour toward −X, +X, −Z and +Z has half its detail.
    coarser: [bool; 4],
}

impl Terrain {
    /// The patches that cover it, for a camera in its space. All within 128 cells of that have every sample.
    pub fn patches(&self, eye: Vec3) -> Vec<Patch> {
        let cells = self.heights.cells();
        let above = (eye.y - self.size.y).max(0.0) / self.cell_size();
        let eye = (eye.xz() / self.size.xz() + 0.5) * cells.as_vec2();
        // Measured along the axes, neighbours never differ by more than one level.
        let is_split = |first: IVec2, side: i32| {
            let gap = (first.as_vec2() - eye).max(eye - (first + side).as_vec2()).max(Vec2::splat(above));
            side > QUADS && gap.max_element() < side as f32
        };
        let (mut pending, mut patches) = (vec![(IVec2::ZERO, self.root_side().max(QUADS))], Vec::new());
        while let Some((first, side)) = pending.pop() {
            if is_split(first, side) {
                pending
                    .extend(quarters(first, side).into_iter().filter(|(first, _)| first.cmplt(cells).all()));
                continue;
            }
            let coarser = [IVec2::NEG_X, IVec2::X, IVec2::NEG_Y, IVec2::Y].map(|way| {
                let next = first + way * side;
                next.min_element() >= 0
                    && next.cmplt(cells).all()
                    && !is_split(next & !(2 * side - 1), 2 * side)
            });
            patches.push(Patch { first: first.into(), side, coarser });
        }
        patches
    }

    /// The longer side of a cell, in metres.
    pub fn cell_size(&self) -> f32 {
        (self.size.xz() / self.heights.cells().as_vec2()).max_element()
    }

    /// In the terrain's own space, so that neighbours have the very same vertices along their border.
    pub fn mesh_of(&self, Patch { first, side, coarser }: Patch) -> Mesh {
        let (first, step, cells) = (IVec2::from(first), side / QUADS, self.heights.cells());
        let quads = ((cells - first + step - 1) / step).min(IVec2::splat(QUADS));
        let mut primitive = Primitive::empty(self.material.clone());
        for sample in grid(IVec2::ZERO, quads + 1).map(|at| (first + at * step).min(cells)) {
            primitive.positions.push(self.point(sample));
            primitive.normals.push(self.smooth_normal(sample));
        }
        // Toward a coarser neighbour, each vertex that it lacks gives way to one beside it.
        let vertex = |at: IVec2| {
            let along = |at: i32, last: i32, is_near: bool, is_far: bool| match at & 1 {
                1 if at < last && is_near => at - 1,
                1 if at < last && is_far => at + 1,
                _ => at,
            };
            let x = along(at.x, quads.x, at.y == 0 && coarser[2], at.y == QUADS && coarser[3]);
            let y = along(at.y, quads.y, at.x == 0 && coarser[0], at.x == QUADS && coarser[1]);
            (y * (quads.x + 1) + x) as u32
        };
        for quad in grid(IVec2::ZERO, quads) {
            let [a, b, c, d] = CORNERS.map(|corner| vertex(quad + corner));
            let has_area = |[a, b, c]: &[u32; 3]| a != b && b != c && c != a;
            primitive.triangles.extend([[a, c, b], [c, d, b]].into_iter().filter(has_area));
        }
        Mesh::new(vec![primitive])
    }
}
