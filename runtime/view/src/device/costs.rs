//! Counts draw calls and time by pass, for `--stats`.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use super::Device;

/// What one pass of the pictures has taken so far.
#[derive(Clone)]
#[non_exhaustive]
pub struct PassCost {
    /// Such as "shadows".
    pub name: &'static str,
    /// How many pictures had it.
    pub pictures: u64,
    /// Draw calls.
    pub calls: u64,
    /// Of the processor. A graphics card may take more, or none of it.
    pub time: Duration,
}

#[derive(Default)]
pub(super) struct Costs {
    /// The number of the one that is being drawn.
    pub(super) picture: u64,
    /// Those that are not yet booked to a pass.
    calls: Cell<u64>,
    /// Each with the last picture that had it.
    passes: RefCell<Vec<(PassCost, u64)>>,
}

impl Costs {
    pub(super) fn count_call(&self) {
        self.calls.set(self.calls.get() + 1);
    }

    fn book(&self, name: &'static str, calls: u64, time: Duration) {
        let passes = &mut *self.passes.borrow_mut();
        let index = passes.iter().position(|(cost, _)| cost.name == name).unwrap_or_else(|| {
            passes.push((PassCost { name, pictures: 0, calls: 0, time: Duration::ZERO }, 0));
            passes.len() - 1
        });
        let (cost, last_picture) = &mut passes[index];
        cost.pictures += u64::from(std::mem::replace(last_picture, self.picture) != self.picture);
        (cost.calls, cost.time) = (cost.calls + calls, cost.time + time);
    }
}

impl Device {
    /// Books the calls and the time of `work` to a pass, unless it draws nothing.
    pub(crate) fn measure<T>(&self, name: &'static str, work: impl FnOnce() -> T) -> T {
        let (started, before) = (Instant::now(), self.costs.calls.get());
        let result = work();
        let calls = self.costs.calls.replace(before) - before;
        if calls > 0 {
            self.costs.book(name, calls, started.elapsed());
        }
        result
    }

    pub(crate) fn costs(&self) -> Vec<PassCost> {
        self.costs.passes.borrow().iter().map(|(cost, _)| cost.clone()).collect()
    }
}
