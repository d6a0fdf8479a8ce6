//! Cuts the view into cells, and lists for each the lamps that reach it.

use glam::{UVec3, Vec3, Vec3Swizzles};

use super::eye::Eye;
use super::lamps::{ActiveLamp, ROWS_PER_LAMP};
use crate::device::Row;

const GRID: UVec3 = UVec3::new(16, 8, 16);
/// These keep the table inside the smallest texture that OpenGL promises. The nearest lamps come first.
const MAX_LAMPS: usize = 65_536;
const MAX_PER_CELL: usize = 1024;

/// The lamps' rows, then each cell's start and count, then the lists, four to a row.
pub(super) struct LampTable {
    pub(super) rows: Vec<Row>,
    /// The cells along each axis, and the slices in each doubling of the depth.
    pub(super) grid: Row,
    /// The depth at which the first slice ends, and the rows at which the cells and the lists begin.
    pub(super) layout: Row,
}

impl LampTable {
    /// A few lamps are all listed in one cell.
    pub(super) fn new(lamps: &[ActiveLamp], eye: &Eye, unclustered: usize) -> Self {
        let seen = lamps.iter().filter(|lamp| lamp.is_sun() || eye.frustum.touches(&lamp.extent()));
        let lamps = Vec::from_iter(seen.take(MAX_LAMPS));
        let grid = if lamps.len() > unclustered { GRID } else { UVec3::ONE };
        let start = eye.near.max(1.0);
        let slices_per_doubling = grid.z as f32 / (eye.far.min(1000.0) / start).log2().max(1.0);

        let mut cells = vec![Vec::new(); grid.element_product() as usize];
        for (index, lamp) in lamps.iter().enumerate() {
            let cell = |across: glam::Vec2, depth: f32| {
                let slice = (depth.max(start) / start).log2() * slices_per_doubling;
                ((across + 1.0) / 2.0 * grid.xy().as_vec2()).extend(slice).as_uvec3().min(grid - 1)
            };
            let [low, high] = if lamp.is_sun() {
                [UVec3::ZERO, grid - 1]
            } else {
                let center = Vec3::from(eye.view.transform_point3a(lamp.position));
                let depths =
                    [-center.z - lamp.reach, -center.z + lamp.reach].map(|depth| depth.max(eye.near));
                let [near, far] =
                    depths.map(|depth| eye.half_size * if eye.is_perspective { depth } else { 1.0 });
                let (low, high) = (center.xy() - lamp.reach, center.xy() + lamp.reach);
                [cell((low / near).min(low / far), depths[0]), cell((high / near).max(high / far), depths[1])]
            };
            for (y, z) in (low.z..=high.z).flat_map(|z| (low.y..=high.y).map(move |y| (y, z))) {
                for x in low.x..=high.x {
                    let list = &mut cells[(x + grid.x * (y + grid.y * z)) as usize];
                    list.extend((list.len() < MAX_PER_CELL).then_some((index * ROWS_PER_LAMP) as f32));
                }
            }
        }

        let mut rows = Vec::from_iter(lamps.iter().flat_map(|lamp| lamp.rows()));
        let layout = [start, rows.len() as f32, (rows.len() + cells.len()) as f32, 0.0];
        let mut lists: Vec<f32> = Vec::new();
        for list in cells {
            rows.push([lists.len() as f32, list.len() as f32, 0.0, 0.0]);
            lists.extend(list);
        }
        lists.resize(lists.len().next_multiple_of(4), 0.0);
        rows.extend_from_slice(lists.as_chunks().0);
        Self { rows, grid: grid.as_vec3().extend(slices_per_doubling).into(), layout }
    }
}
