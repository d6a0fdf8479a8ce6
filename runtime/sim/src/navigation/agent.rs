//! Who walks, and the grid that follows from that.

use glam::{DVec3, IVec2};
use moonlet_level::Data;

use crate::Fields;

/// The cells along a tile's side.
pub(super) const TILE: i32 = 64;
/// The cells that are taken off every edge. With the one that is left, a gap is then a whole agent wide.
pub(super) const EROSION: u16 = 2;
/// Heights come in this many notches to a cell.
pub(super) const NOTCHES: f64 = 4.0;
/// A tile reaches this many notches above and below its storey, as heights have 16 bits.
pub(super) const HALF_HEIGHT: f64 = 30_000.0;
/// The cells from one storey to the next. They overlap, and a search keeps to the one that it starts in.
const STOREY: f64 = 2048.0;

/// A radius and a height, in metres.
const PERSON: [f32; 2] = [0.4, 1.8];
const BLOCK_DWELLER: [f32; 2] = [0.25, 0.6];

/// Whom a path is for, in metres and radians.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Agent {
    /// How far it keeps from walls and edges.
    pub radius: f32,
    /// The lowest ceiling that it passes under.
    pub height: f32,
    /// The highest ledge that it walks onto or off.
    pub step_height: f32,
    /// The steepest slope that it walks on.
    pub max_slope: f32,
}

impl Agent {
    /// From the scene's `navigation` block.
    pub(crate) fn new(fields: &Data, has_block_map: bool) -> Self {
        let [radius, height] = if has_block_map { BLOCK_DWELLER } else { PERSON };
        let size = |key, usual| Some(fields.number(key)).filter(|&it| it > 0.0).unwrap_or(usual);
        Self {
            radius: size("agentRadius", radius),
            height: size("agentHeight", height),
            step_height: fields.number("stepHeight"),
            max_slope: fields.number("maxSlope").to_radians(),
        }
    }
}

/// All that shapes a tile, besides its place. It is rounded, so that agents of nearly one size share tiles.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Grid {
    radius_in_centimetres: u16,
    /// In notches.
    pub(super) headroom: u16,
    pub(super) climb: u16,
    pub(super) slope_in_degrees: u8,
    storey: i32,
}

impl Grid {
    /// For a search that starts at this height in metres.
    pub(super) fn new(agent: Agent, height: f64) -> Self {
        let mut grid = Self {
            radius_in_centimetres: (agent.radius.clamp(0.05, 100.0) * 100.0).round() as u16,
            slope_in_degrees: agent.max_slope.to_degrees().clamp(0.0, 75.0).round() as u8,
            headroom: 0,
            climb: 0,
            storey: 0,
        };
        let notches = |metres: f32| f64::from(metres) / grid.cell() * NOTCHES;
        // From one cell to the next, a slope is a step too.
        let rise = f64::from(grid.slope_in_degrees).to_radians().tan() * NOTCHES;
        let climb = (notches(agent.step_height) + 0.01).floor().max(rise.ceil());
        let headroom = (notches(agent.height) - 0.01).ceil();
        (grid.headroom, grid.climb) = (headroom.clamp(3.0, 250.0) as u16, climb.clamp(1.0, 250.0) as u16);
        grid.storey = (height / grid.cell() / STOREY).round() as i32;
        grid
    }

    /// A cell's side in metres.
    pub(super) fn cell(self) -> f64 {
        f64::from(self.radius_in_centimetres) / 100.0 / (f64::from(EROSION) + 0.5)
    }

    /// A tile's corner with the least X and Z, at the height of the storey.
    pub(super) fn corner(self, tile: IVec2) -> DVec3 {
        let corner = tile.as_dvec2() * f64::from(TILE);
        DVec3::new(corner.x, f64::from(self.storey) * STOREY, corner.y)
    }
}
