//! What the benchmark's entities do, and where that should take them.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Workload {
    /// Lua: every entity bobs and turns, so calls into the engine dominate
    Mover,
    /// The same as `mover`, beside 20 mods that each run in every frame
    Modded,
    /// Lua: every entity scores 64 options, so arithmetic dominates
    Brain,
    /// The same as `mover`, in Rhai
    Rhai,
    /// No scripts, so a frame should cost the same at any size
    Idle,
}

pub struct Pose {
    pub position: [f64; 3],
    /// Radians about +Y.
    pub yaw: f64,
}

impl Workload {
    /// The script's file in `xtask/bench`.
    pub fn script(self) -> Option<&'static str> {
        match self {
            Self::Mover | Self::Modded => Some("Mover.lua"),
            Self::Brain => Some("Brain.lua"),
            Self::Rhai => Some("Mover.rhai"),
            Self::Idle => None,
        }
    }

    /// What the scripts compute, worked out apart from them.
    pub fn pose(self, entity: usize, seconds: f64) -> Pose {
        let phase = speed(entity) * seconds;
        let (height, yaw) = match self {
            Self::Mover | Self::Modded | Self::Rhai => (phase.sin(), phase),
            Self::Brain => (cheapest_height(phase % 8.0), 0.0),
            Self::Idle => (0.0, 0.0),
        };
        let [x, y, z] = origin(entity);
        let position = [x, y + height, z];
        Pose { position, yaw }
    }
}

impl fmt::Display for Workload {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// Entities start on a grid, a hundred to a row.
pub fn origin(entity: usize) -> [f64; 3] {
    let (column, row) = (entity % 100, entity / 100);
    [column as f64 * 2.0, 0.0, row as f64 * 2.0]
}

pub fn speed(entity: usize) -> f64 {
    (1 + entity % 7) as f64
}

fn cheapest_height(goal: f64) -> f64 {
    let height = |rung: u32| f64::from(rung) / 8.0;
    let cost = |rung: u32| (height(rung) - goal).hypot(1.0) + f64::from(rung) / 1000.0;
    let cheapest = (0..64).min_by(|&a, &b| cost(a).total_cmp(&cost(b)));
    cheapest.map_or(0.0, height)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_brain_takes_the_nearest_rung_and_wraps_at_the_top() {
        assert_eq!(Workload::Brain.pose(0, 2.3).position, [0.0, 2.25, 0.0]);
        assert_eq!(Workload::Brain.pose(1, 4.5).position, [2.0, 1.0, 0.0]);
    }
}
