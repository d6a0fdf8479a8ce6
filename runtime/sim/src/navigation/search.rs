//! A* over the polygons.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::survey::{Portal, Spot, Survey};
use super::tile::{Beyond, Edge, nearest_between};

/// A search that has come to this many gives the best that it has: the game's, and a mod's.
const MAX_TILES: [usize; 2] = [1024, 256];
const MAX_POLYGONS: usize = 16_384;
/// Of ways that are nearly as long, the one that has got farthest is tried first.
const HASTE: f64 = 1.01;

/// A way over the ground.
#[non_exhaustive]
pub struct Route {
    /// Its start, its corners and its end, in the world.
    pub points: Vec<DVec3>,
    /// Whether it ends short of the goal.
    pub is_partial: bool,
}

/// An arrival in a polygon.
#[derive(Clone, Copy)]
struct Visit {
    portal: Portal,
    place: DVec2,
    walked: f64,
    /// The visit before.
    from: Option<usize>,
}

/// What may be tried next. An edge stays shut until its turn, so that only the tiles on the way are baked.
#[derive(Clone, Copy)]
enum Lead {
    Edge(usize, Edge),
    Visit(Visit),
}

#[derive(Default)]
struct Frontier {
    leads: Vec<Lead>,
    /// Floats that are not negative have the order of their bits.
    queue: BinaryHeap<Reverse<(u64, usize)>>,
}

impl Frontier {
    fn push(&mut self, lead: Lead, walked: f64, left: f64) {
        self.queue.push(Reverse(((walked + left * HASTE).to_bits(), self.leads.len())));
        self.leads.push(lead);
    }

    fn pop(&mut self) -> Option<Lead> {
        self.queue.pop().map(|Reverse((_, index))| self.leads[index])
    }
}

impl Survey<'_, '_> {
    /// In metres. There is none if there is no ground near `from`.
    pub(crate) fn route(&mut self, from: DVec3, to: DVec3) -> Option<Route> {
        let cell = self.grid.cell();
        let (start, goal) = (self.locate(from / cell)?, self.locate(to / cell));
        let aim = goal.map_or(to / cell, |(_, point)| point);
        let corridor = self.corridor(start, goal.map(|(spot, _)| spot), aim);
        let last = corridor.last()?.into;
        let points = self.straighten(corridor, self.nearest(last, aim.xz()).xz());
        Some(Route {
            points: points.into_iter().map(|point| point * cell).collect(),
            is_partial: goal.is_none_or(|(spot, _)| spot != last),
        })
    }

    pub(super) fn max_tiles(&self) -> usize {
        MAX_TILES[usize::from(self.purse.meter.read().package().is_mod())]
    }

    /// The portals to the goal, or to what is nearest to `aim`. The first is the start itself.
    fn corridor(&mut self, (into, start): (Spot, DVec3), goal: Option<Spot>, aim: DVec3) -> Vec<Portal> {
        let (mut frontier, mut visits, mut seen) =
            (Frontier::default(), Vec::<Visit>::new(), BTreeSet::new());
        let (place, target, mut best) = (start.xz(), aim.xz(), (f64::INFINITY, 0));
        let first = Visit { portal: Portal { into, ends: [place; 2] }, place, walked: 0.0, from: None };
        frontier.push(Lead::Visit(first), 0.0, 0.0);
        let cross = |visit: &Visit, ends| {
            let place = crossing(visit.place, ends, target);
            (place, visit.walked + visit.place.distance(place))
        };
        let max_tiles = self.max_tiles();
        while let Some(lead) = frontier.pop() {
            if self.tile_count >= max_tiles || visits.len() >= MAX_POLYGONS || self.purse.meter.is_up() {
                break;
            }
            match lead {
                Lead::Edge(index, edge) => {
                    let portals = self.portals(visits[index].portal.into, edge);
                    for portal in portals.into_iter().filter(|it| !seen.contains(&it.into)) {
                        let (place, walked) = cross(&visits[index], portal.ends);
                        let visit = Visit { portal, place, walked, from: Some(index) };
                        frontier.push(Lead::Visit(visit), walked, place.distance(target));
                    }
                }
                Lead::Visit(visit) if seen.insert(visit.portal.into) => {
                    let (spot, index) = (visit.portal.into, visits.len());
                    visits.push(visit);
                    if Some(spot) == goal {
                        best.1 = index;
                        break;
                    }
                    let gap = self.gap(self.nearest(spot, target), aim);
                    best = if gap < best.0 { (gap, index) } else { best };
                    for edge in self.edges(spot).into_iter().filter(|it| it.beyond != Beyond::Nothing) {
                        let (place, walked) = cross(&visit, edge.ends);
                        frontier.push(Lead::Edge(index, edge), walked, place.distance(target));
                    }
                }
                Lead::Visit(_) => {}
            }
        }
        let back = std::iter::successors(visits.get(best.1), |visit| visits.get(visit.from?));
        let mut corridor = Vec::from_iter(back.map(|visit| visit.portal));
        corridor.reverse();
        corridor
    }
}

/// The point between two ends that makes the way from `from` to `to` shortest.
fn crossing(from: DVec2, [a, b]: [DVec2; 2], to: DVec2) -> DVec2 {
    let [before, after] = [from, to].map(|point| (b - a).perp_dot(point - a).abs());
    nearest_between([a, b], from.lerp(to, before / (before + after).max(1e-9)))
}
