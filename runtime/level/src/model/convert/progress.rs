//! Tells the terminal how far a long conversion has come.

use std::cell::Cell;
use std::time::{Duration, Instant};

/// A file of this size will take a while. A smaller one may still turn out to.
const LARGE_BYTES: usize = 8 << 20;
const PATIENCE: Duration = Duration::from_secs(2);

/// The shares of the work that are done once the file is parsed, its clips are baked, and its meshes are written.
pub(super) const PARSED: f64 = 0.4;
pub(super) const BAKED: f64 = 0.5;
pub(super) const SHAPED: f64 = 0.9;

pub(super) struct Progress<'a> {
    name: &'a str,
    silent_until: Instant,
    told_tenths: Cell<Option<u32>>,
}

impl<'a> Progress<'a> {
    pub(super) fn new(name: &'a str, size: usize) -> Self {
        let wait = if size < LARGE_BYTES { PATIENCE } else { Duration::ZERO };
        Self { name, silent_until: Instant::now() + wait, told_tenths: Cell::new(None) }
    }

    pub(super) fn reach(&self, share: f64) {
        let tenths = (share * 10.0) as u32;
        if Some(tenths) > self.told_tenths.get() && Instant::now() >= self.silent_until {
            self.told_tenths.set(Some(tenths));
            tracing::info!("converting {}: {}%", self.name.escape_debug(), tenths * 10);
        }
    }

    /// For a stage between two shares, of which `done` in `count` steps are over.
    pub(super) fn step(&self, [from, to]: [f64; 2], done: usize, count: usize) {
        self.reach(from + (to - from) * done.min(count) as f64 / count.max(1) as f64);
    }
}
