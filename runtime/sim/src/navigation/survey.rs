//! The mesh as one question sees it: the tiles that it has come to, and how they join.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::{DVec2, DVec3, IVec2, Vec3Swizzles};

use super::agent::{Agent, Grid, NOTCHES, TILE};
use super::cache::{Cache, Purse};
use super::tile::{Beyond, Edge, SIDES, Tile};
use crate::{MAX_MAGNITUDE, Physics};

/// How far to the side of a point the mesh is looked for: 12 times the agent's radius.
const REACH: f64 = 30.0;

/// A polygon of a tile.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Spot {
    tile: [i32; 2],
    polygon: usize,
}

/// A way into a polygon, with its ends as an [`Edge`] of the one that is left has them.
#[derive(Clone, Copy)]
pub(super) struct Portal {
    pub(super) into: Spot,
    pub(super) ends: [DVec2; 2],
}

pub(crate) struct Survey<'a, 'world> {
    physics: &'a mut Physics<'world>,
    cache: &'a mut Cache,
    pub(super) purse: Purse<'a>,
    pub(super) grid: Grid,
    tiles: BTreeMap<[i32; 2], Rc<Tile>>,
    /// How many of those have ground, whether or not they had to be baked.
    pub(super) tile_count: usize,
}

impl<'a, 'world> Survey<'a, 'world> {
    /// `height` is where it starts, in metres.
    pub(crate) fn new(
        physics: &'a mut Physics<'world>,
        cache: &'a mut Cache,
        purse: Purse<'a>,
        (agent, height): (Agent, f64),
    ) -> Self {
        Self { physics, cache, purse, grid: Grid::new(agent, height), tiles: BTreeMap::new(), tile_count: 0 }
    }

    /// In metres.
    pub(crate) fn nearest_point(&mut self, point: DVec3) -> Option<DVec3> {
        self.locate(point / self.grid.cell()).map(|(_, found)| found * self.grid.cell())
    }

    /// The edges of the tiles around a point, in metres, and whether the mesh ends at each.
    pub(crate) fn edges_around(&mut self, point: DVec3) -> Vec<([DVec3; 2], bool)> {
        const PIECE: f64 = 8.0;
        let (mut lines, cell) = (Vec::new(), self.grid.cell());
        for spot in self.spots_within(point / cell, 2.0 * f64::from(TILE)) {
            for Edge { ends: [a, b], beyond } in self.edges(spot) {
                // In pieces, which follow the ground.
                let count = (a.distance(b) / PIECE).ceil();
                let at = |step: u32| {
                    (self.ground(spot, a.lerp(b, f64::from(step) / count)) + DVec3::Y / 4.0) * cell
                };
                lines.extend(
                    (0..count as u32).map(|step| ([at(step), at(step + 1)], beyond == Beyond::Nothing)),
                );
            }
        }
        lines
    }

    /// The nearest ground.
    pub(super) fn locate(&mut self, point: DVec3) -> Option<(Spot, DVec3)> {
        let spots = self.spots_within(point, REACH);
        let found = spots.into_iter().map(|spot| (spot, self.nearest(spot, point.xz())));
        found
            .filter(|(_, it)| it.xz().distance(point.xz()) <= REACH)
            .min_by(|a, b| self.gap(a.1, point).total_cmp(&self.gap(b.1, point)))
    }

    /// How far a point is from an agent that stands on `ground`. It may be anywhere from its feet to its head.
    pub(super) fn gap(&self, ground: DVec3, point: DVec3) -> f64 {
        let rise = (point.y - ground.y).clamp(0.0, f64::from(self.grid.headroom) / NOTCHES);
        point.distance(ground + DVec3::Y * rise * 0.9)
    }

    pub(super) fn ground(&self, spot: Spot, place: DVec2) -> DVec3 {
        self.tiles[&spot.tile].ground(spot.polygon, place)
    }

    pub(super) fn nearest(&self, spot: Spot, place: DVec2) -> DVec3 {
        self.tiles[&spot.tile].nearest(spot.polygon, place)
    }

    pub(super) fn edges(&self, spot: Spot) -> Vec<Edge> {
        self.tiles[&spot.tile].polygons[spot.polygon].edges.clone()
    }

    /// The ways out through one of a polygon's edges. This is what brings in more tiles.
    pub(super) fn portals(&mut self, spot: Spot, Edge { ends, beyond }: Edge) -> Vec<Portal> {
        let side = match beyond {
            Beyond::Nothing => return Vec::new(),
            Beyond::Polygon(polygon) => return vec![Portal { into: Spot { polygon, ..spot }, ends }],
            Beyond::Tile(side) => side,
        };
        let at = IVec2::from(spot.tile) + SIDES[side];
        let (tile, [low, high]) = (self.tile(at), [ends[0].min(ends[1]), ends[0].max(ends[1])]);
        let mut portals = Vec::new();
        for (polygon, other) in tile.polygons.iter().enumerate() {
            for edge in other.edges.iter().filter(|edge| edge.beyond == Beyond::Tile((side + 2) % 4)) {
                let ends = [edge.ends[1], edge.ends[0]].map(|end| end.clamp(low, high));
                let (into, middle) = (Spot { tile: at.into(), polygon }, ends[0].midpoint(ends[1]));
                let step = || (self.ground(spot, middle).y - self.ground(into, middle).y).abs() * NOTCHES;
                if ends[0] != ends[1] && step() <= f64::from(self.grid.climb) {
                    portals.push(Portal { into, ends });
                }
            }
        }
        portals
    }

    fn spots_within(&mut self, point: DVec3, reach: f64) -> Vec<Spot> {
        if point.abs().max_element() * self.grid.cell() > f64::from(MAX_MAGNITUDE) {
            return Vec::new();
        }
        let [low, high] = [-reach, reach].map(|it| ((point.xz() + it) / f64::from(TILE)).floor().as_ivec2());
        let tiles = (low.y..=high.y).flat_map(|z| (low.x..=high.x).map(move |x| [x, z]));
        let spots = |tile: [i32; 2]| {
            (0..self.tile(tile.into()).polygons.len()).map(move |polygon| Spot { tile, polygon })
        };
        tiles.flat_map(spots).collect()
    }

    fn tile(&mut self, at: IVec2) -> Rc<Tile> {
        let fetch = || {
            // The caller is about to be stopped, and will never see the answer.
            if self.purse.meter.is_up() {
                return Rc::default();
            }
            let tile = self.cache.tile(self.physics, (self.grid, at), self.purse);
            self.tile_count += usize::from(!tile.polygons.is_empty());
            tile
        };
        self.tiles.entry(at.into()).or_insert_with(fetch).clone()
    }
}
