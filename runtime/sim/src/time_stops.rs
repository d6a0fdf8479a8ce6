//! Makes a stop for time repeatable, by counting how often scripts look at the meter.
//!
//! When time runs out depends on the machine. But a script only finds out at a *check*, and the checks
//! come in the same order in every run. So a stop can be told by the number of the check that found it.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::meter::Reading;

/// Where calls ran out of time in one stretch of a game, such as a frame.
#[derive(Clone, Debug, Default)]
pub struct TimeStops {
    /// How many checks there were. In a plan, how many may pass before the clock has any say.
    pub checks: u64,
    /// The check that found each stop, in order, and whether it was a mod's whole frame that had run out.
    pub stops: Vec<(u64, bool)>,
}

#[derive(Default)]
pub(crate) struct Checks {
    pub(crate) are_counted: AtomicBool,
    count: AtomicU64,
    /// Up to this check, only planned stops happen.
    grace: AtomicU64,
    /// The last of `planned`, so that a check takes no lock. Checks count from 1, so 0 is none.
    next_stop: AtomicU64,
    /// The latest first.
    planned: Mutex<Vec<(u64, bool)>>,
    found: Mutex<Vec<(u64, bool)>>,
}

impl Checks {
    /// Starts counting afresh by this plan, and gives what came of the last.
    pub(crate) fn turn_to(&self, TimeStops { checks, mut stops }: TimeStops) -> TimeStops {
        stops.reverse();
        self.grace.store(checks, Relaxed);
        self.next_stop.store(stops.last().map_or(0, |(check, _)| *check), Relaxed);
        *locked(&self.planned) = stops;
        TimeStops { checks: self.count.swap(0, Relaxed), stops: std::mem::take(&mut locked(&self.found)) }
    }

    /// Runs code that is no part of the game, so that its checks leave no trace.
    pub(crate) fn aside<T>(&self, work: impl FnOnce() -> T) -> T {
        let numbers = [&self.count, &self.grace, &self.next_stop];
        let (former, found) = (numbers.map(|number| number.swap(0, Relaxed)), locked(&self.found).len());
        let result = work();
        numbers.into_iter().zip(former).for_each(|(number, former)| number.store(former, Relaxed));
        locked(&self.found).truncate(found);
        result
    }

    /// Counts one check. Gives the meter's new reading if the running call must stop.
    #[inline]
    pub(crate) fn check(&self, reading: Reading) -> Option<Reading> {
        // Whatever a tool runs between calls is no part of the game.
        if reading == Reading::IDLE {
            return None;
        }
        let count = self.count.load(Relaxed) + 1;
        self.count.store(count, Relaxed);
        if count == self.next_stop.load(Relaxed) {
            let planned = &mut *locked(&self.planned);
            let is_frame_over = planned.pop().is_some_and(|(_, is_frame_over)| is_frame_over);
            self.next_stop.store(planned.last().map_or(0, |(check, _)| *check), Relaxed);
            return Some(Reading::run_out(reading.package(), is_frame_over).ended());
        }
        if reading.is_ended() {
            return Some(reading);
        }
        (reading.left() <= 0 && count > self.grace.load(Relaxed)).then(|| {
            locked(&self.found).push((count, reading.is_frame_over()));
            reading.ended()
        })
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
