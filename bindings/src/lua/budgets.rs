//! Stops Lua code that is over a budget, wherever it is and whatever it catches.

use std::ffi::CStr;

use mlua::ffi;
use moonlet_sim::{Fault, Overrun};

use super::Vm;
use super::raw::{Callback, Outcome, Stack};

/// Pairs of bytes that a search may compare at worst, where nothing can interrupt it.
const MAX_SEARCH_WORK: usize = 4_000_000_000;
/// The same for a pattern with a `[set]`, which goes through the set for each byte.
const MAX_SET_WORK: usize = 400_000_000;
const MAX_MOVED_ITEMS: f64 = 16e6;
/// Sorting this many items, or strings of this many bytes in all, takes about a millisecond.
const QUICK_SORT_ITEMS: usize = 10_000;
const QUICK_SORT_BYTES: usize = 1_000_000;

/// The library functions that can run long between two safe points.
pub(super) const GUARDED: [(&str, &CStr); 7] = [
    ("string", c"find"),
    ("string", c"gmatch"),
    ("string", c"gsub"),
    ("string", c"match"),
    ("string", c"split"),
    ("table", c"move"),
    ("table", c"sort"),
];

impl Vm {
    /// Called at a safe point once the bell has rung. Gives the error to raise, if there is one.
    pub(super) fn interrupt(&self, stack: Stack) -> Option<String> {
        // A VM that was stopped half built would be of no use to any later call.
        self.prelude.get()?;
        if self.meter.is_counting() {
            self.collect_garbage_if_due();
        }
        self.tracer().inspect(|debugger| debugger.poll());
        if let Some(turns) = self.turns_left.get() {
            self.turns_left.set(Some(turns.saturating_sub(1)));
            self.machine.state.heap.bell.ring();
            if turns == 0 {
                return Some("this takes too long".to_owned());
            }
        }
        let reason = if self.meter.is_up() && !self.machine.state.heap.has_refused.get() {
            Overrun::Time
        } else if self.is_out_of_memory() {
            Overrun::Memory
        } else {
            return None;
        };
        Some(self.raised.remember(self.stop(stack, reason)?))
    }

    fn is_out_of_memory(&self) -> bool {
        let heap = &self.machine.state.heap;
        let is_over = || heap.memory.used.get() > heap.memory.limit.get();
        if is_over() {
            self.collect_garbage();
        }
        heap.has_refused.take() || is_over()
    }

    /// Ends the running call. Every safe point raises from now on, so `pcall` gains nothing.
    pub(super) fn stop(&self, stack: Stack, reason: Overrun) -> Option<Fault> {
        self.machine.state.heap.bell.ring();
        Some(self.simulation.upgrade()?.overrun(reason, |fault| self.place(stack, fault)))
    }

    pub(super) fn look_at_caught_error(&self, stack: Stack) {
        let is_short_text =
            stack.type_of(stack.top()) == ffi::LUA_TSTRING && stack.length(stack.top()) < 2000;
        if self.machine.state.heap.has_refused.take() {
            self.stop(stack, Overrun::Memory);
        } else if is_short_text
            && stack.text(stack.top()).is_some_and(|error| error.ends_with("stack overflow"))
        {
            self.stop(stack, Overrun::Depth);
        }
    }

    pub(crate) fn collect_garbage(&self) {
        self.machine.state.collect_garbage();
        if self.meter.is_counting() {
            self.hold_collector();
        }
    }
}

/// Looks at the arguments of one of [`GUARDED`], and then runs it.
pub(super) struct Guard;

impl Callback for Guard {
    fn call(vm: &Vm, stack: Stack) -> Outcome {
        let is_too_much = match GUARDED[stack.callback_number()].1.to_bytes() {
            b"move" => stack.coerced_number(3) - stack.coerced_number(2) > MAX_MOVED_ITEMS,
            b"sort" => !make_sort_interruptible(vm, stack),
            name => {
                let work = stack.length(1).saturating_mul(stack.length(2));
                let is_pattern = name != b"split" && !(name == b"find" && stack.is_true(4));
                let has_set = || is_pattern && stack.text(2).is_some_and(|pattern| pattern.contains('['));
                work > MAX_SET_WORK && (work > MAX_SEARCH_WORK || has_set())
            }
        };
        let stop = is_too_much.then(|| vm.stop(stack, Overrun::Work)).flatten();
        stop.map_or(Outcome::Guarded, |fault| vm.raise(stack, fault))
    }
}

/// A long sort is given a comparison in Lua, whose calls are safe points. Gives whether it may go ahead.
fn make_sort_interruptible(vm: &Vm, stack: Stack) -> bool {
    let is_own_order = stack.type_of(2) > ffi::LUA_TNIL;
    if stack.type_of(1) != ffi::LUA_TTABLE || (is_own_order && !stack.is_native_function(2)) {
        return true;
    }
    let (top, count) = (stack.top(), stack.length(1));
    let bytes_at = |position: usize| {
        stack.push_number(position as f64);
        stack.get(1);
        let bytes = if stack.type_of(top + 1) == ffi::LUA_TSTRING { stack.length(top + 1) } else { 0 };
        stack.truncate(top);
        bytes
    };
    let is_quick = count <= QUICK_SORT_ITEMS && (1..=count).map(bytes_at).sum::<usize>() <= QUICK_SORT_BYTES;
    if !is_quick && !is_own_order {
        stack.truncate(1);
        vm.push_from_prelude(stack, |prelude| &prelude.less);
    }
    is_quick || !is_own_order
}
