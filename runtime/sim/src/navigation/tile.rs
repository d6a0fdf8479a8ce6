//! A square of the mesh.

use glam::{DVec2, DVec3, IVec2, Vec3Swizzles};

use super::agent::{NOTCHES, TILE};

/// The way to each neighbour. Opposite sides are two apart.
pub(super) const SIDES: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

#[derive(Default)]
pub(super) struct Tile {
    corner: DVec3,
    pub(super) polygons: Vec<Polygon>,
    /// Polygons know nothing of the hills within them, so heights are read from the cells.
    floors: Vec<Floor>,
    /// Where each cell's floors begin.
    starts: Vec<u32>,
}

/// It is convex, seen from above.
pub(super) struct Polygon {
    pub(super) edges: Vec<Edge>,
    pub(super) region: u16,
    /// The mean of its corners'.
    pub(super) height: f64,
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// X and Z. For one who leaves through it, the second is at the greater angle.
    pub(super) ends: [DVec2; 2],
    pub(super) beyond: Beyond,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Beyond {
    Nothing,
    Polygon(usize),
    /// At this one of the [`SIDES`].
    Tile(usize),
}

pub(super) struct Floor {
    pub(super) region: u16,
    pub(super) notches: i16,
}

impl Tile {
    pub(super) fn new(
        corner: DVec3,
        polygons: Vec<Polygon>,
        cells: impl Iterator<Item = impl Iterator<Item = Floor>>,
    ) -> Self {
        let mut tile = Self { corner, polygons, floors: Vec::new(), starts: vec![0] };
        for floors in cells {
            tile.floors.extend(floors);
            tile.starts.push(tile.floors.len() as u32);
        }
        tile
    }

    /// Roughly.
    pub(super) fn bytes(&self) -> usize {
        256 * (1 + self.polygons.len()) + 4 * (self.floors.capacity() + self.starts.capacity())
    }

    /// The point on a polygon's ground that is above or below `place`.
    pub(super) fn ground(&self, polygon: usize, place: DVec2) -> DVec3 {
        let (polygon, cell) = (&self.polygons[polygon], (place - self.corner.xz()).floor().as_ivec2());
        let height_in = |cell: IVec2| {
            let cell = cell.clamp(IVec2::ZERO, IVec2::splat(TILE - 1));
            let at = (cell.y * TILE + cell.x) as usize;
            let floors = self.floors[self.starts[at] as usize..self.starts[at + 1] as usize].iter();
            let own = floors.filter(|floor| floor.region == polygon.region);
            own.map(|floor| self.corner.y + f64::from(floor.notches) / NOTCHES)
                .min_by(|a, b| (a - polygon.height).abs().total_cmp(&(b - polygon.height).abs()))
        };
        // An outline may stray from its region's cells.
        let steps = [0, -1, 1, -2, 2];
        let mut around = steps.into_iter().flat_map(|z| steps.map(|x| cell + IVec2::new(x, z)));
        DVec3::new(place.x, around.find_map(height_in).unwrap_or(polygon.height), place.y)
    }

    /// The point of a polygon that is nearest to `place`, seen from above.
    pub(super) fn nearest(&self, polygon: usize, place: DVec2) -> DVec3 {
        let edges = || self.polygons[polygon].edges.iter().map(|edge| edge.ends);
        if edges().all(|[a, b]| (b - a).perp_dot(place - a) > 0.0) {
            return self.ground(polygon, place);
        }
        let on_edges = edges().map(|ends| nearest_between(ends, place));
        let nearest = on_edges.min_by(|a, b| a.distance_squared(place).total_cmp(&b.distance_squared(place)));
        self.ground(polygon, nearest.unwrap_or(place))
    }
}

pub(super) fn nearest_between([a, b]: [DVec2; 2], place: DVec2) -> DVec2 {
    a + (b - a) * ((place - a).dot(b - a) / a.distance_squared(b).max(1e-9)).clamp(0.0, 1.0)
}
