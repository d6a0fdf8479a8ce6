//! Lines that are drawn over the game, to see what it is doing.

use std::collections::BTreeSet;

use glam::DVec3;
use moonlet_level::Color;

use crate::Entity;

/// Past this, the oldest of scripts' lines go.
const MAX_LINES: usize = 100_000;

/// A line in the world.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    /// From and to.
    pub ends: [DVec3; 2],
    /// Linear.
    pub color: Color,
}

/// What to draw over the game.
#[derive(Default)]
#[non_exhaustive]
pub struct Overlay {
    /// Whether every body is outlined.
    pub shows_all_bodies: bool,
    /// Those whose bodies are outlined anyway.
    pub shown_bodies: BTreeSet<Entity>,
    /// Each with the scaled seconds that it has left.
    lines: Vec<(Line, f64)>,
}

impl Overlay {
    /// Shows a line in this frame, and for `seconds` of scaled time.
    pub fn add_line(&mut self, line: Line, seconds: f64) {
        if self.lines.len() == MAX_LINES {
            self.lines.drain(..MAX_LINES / 2);
        }
        self.lines.push((line, seconds));
    }

    pub(crate) fn begin_frame(&mut self, seconds: f64) {
        self.lines.retain_mut(|(_, left)| {
            *left -= seconds;
            *left > 0.0
        });
    }

    pub(crate) fn lines(&self) -> impl Iterator<Item = Line> {
        self.lines.iter().map(|(line, _)| *line)
    }
}
