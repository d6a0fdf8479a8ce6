//! Pulls a path taut.

use std::collections::BTreeSet;

use glam::{DVec2, DVec3};

use super::survey::{Portal, Spot, Survey};

/// What short cuts may look at, besides what the search has.
const SPARE_TILES: usize = 64;
const SPARE_POLYGONS: usize = 32_768;
const TOUCHING: f64 = 1e-4;

type Corner = (Spot, DVec2);

impl Survey<'_, '_> {
    /// The corners of a way along a corridor to a point in its last polygon.
    pub(super) fn straighten(&mut self, mut corridor: Vec<Portal>, end: DVec2) -> Vec<DVec3> {
        corridor.extend(corridor.last().map(|last| Portal { ends: [end; 2], ..*last }));
        let (mut kept, mut spare) = (Vec::<Corner>::new(), SPARE_POLYGONS);
        // A corridor also bends at corners of polygons that stand in the open.
        for corner in funnel(&corridor) {
            while let [.., before, _] = kept[..]
                && self.is_clear(before, corner, &mut spare)
            {
                kept.pop();
            }
            kept.push(corner);
        }
        kept.into_iter().map(|(spot, place)| self.ground(spot, place)).collect()
    }

    /// Whether the polygons that a line runs through lead from its one end to the other.
    fn is_clear(&mut self, (first, from): Corner, (last, to): Corner, spare: &mut usize) -> bool {
        let (mut pending, mut seen) = (vec![first], BTreeSet::from([first]));
        while let Some(spot) = pending.pop() {
            if spot == last {
                return true;
            }
            if *spare == 0 || self.tile_count >= self.max_tiles() + SPARE_TILES {
                break;
            }
            *spare -= 1;
            for edge in self.edges(spot).into_iter().filter(|edge| meet(edge.ends, [from, to])) {
                let portals = self.portals(spot, edge).into_iter().filter(|it| meet(it.ends, [from, to]));
                pending.extend(portals.map(|it| it.into).filter(|&into| seen.insert(into)));
            }
        }
        false
    }
}

/// The shortest line through all the portals. The first and the last are points.
fn funnel(corridor: &[Portal]) -> Vec<Corner> {
    let corner = |index: usize, side: usize| (corridor[index].into, corridor[index].ends[side]);
    let Some(last) = corridor.len().checked_sub(1) else { return Vec::new() };
    let mut corners = vec![corner(0, 0)];
    // For each side, the portal that narrows the view from the apex most.
    let (mut apex, mut limits, mut next) = (corner(0, 0).1, [0, 0], 1);
    while next <= last {
        for (side, inwards) in [(0, 1.0), (1, -1.0)] {
            let [own, other, new] = [(limits[side], side), (limits[1 - side], 1 - side), (next, side)]
                .map(|(index, side)| corridor[index].ends[side] - apex);
            if own.perp_dot(new) * inwards < 0.0 {
                continue;
            }
            if other.perp_dot(new) * inwards <= TOUCHING {
                limits[side] = next;
                continue;
            }
            next = limits[1 - side];
            corners.push(corner(next, 1 - side));
            (apex, limits) = (corner(next, 1 - side).1, [next; 2]);
            break;
        }
        next += 1;
    }
    corners.push(corner(last, 0));
    corners
}

/// Whether two lines cross or touch.
fn meet(first: [DVec2; 2], second: [DVec2; 2]) -> bool {
    let reaches = |[a, b]: [DVec2; 2], [c, d]: [DVec2; 2]| {
        let [start, end] = [c, d].map(|point| (b - a).normalize_or_zero().perp_dot(point - a));
        start.min(end) <= TOUCHING && start.max(end) >= -TOUCHING && a.min(b).cmple(c.max(d) + TOUCHING).all()
    };
    reaches(first, second) && reaches(second, first)
}
