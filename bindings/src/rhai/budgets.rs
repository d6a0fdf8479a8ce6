//! Stops Rhai code that is over a budget.
//!
//! Rhai's own way to end a run cannot be caught, but it loses the line. So a stop begins with a few
//! operations in which reading any variable raises an ordinary error, which has one.

use std::cell::Cell;
use std::rc::Rc;

use moonlet_sim::Overrun;
use rhai::{Dynamic, Engine, EvalAltResult, Position};

use super::{Evaluated, Link, ledger};

const LAST_OPERATIONS: u32 = 64;
const LAST_BYTES: isize = 1 << 20;
/// Rhai bounds the nesting of calls, but not that of the values that it compares or prints.
const MAX_STACK_BYTES: usize = 12 << 20;

/// What a call that is being stopped has left.
#[derive(Clone, Copy)]
struct Ending {
    operations: u32,
    least_room: isize,
}

/// The innermost call into Rhai.
#[derive(Clone, Copy)]
struct Call {
    stack_start: usize,
    ending: Option<Ending>,
}

thread_local! {
    static CALL: Cell<Call> = const { Cell::new(Call { stack_start: 0, ending: None }) };
}

#[inline(always)]
fn stack_address() -> usize {
    let marker = 0u8;
    (&raw const marker).addr()
}

/// Runs one call into Rhai.
#[inline(always)]
pub(super) fn watched<T>(run: impl FnOnce() -> T) -> T {
    let outer = CALL.replace(Call { stack_start: stack_address(), ending: None });
    let result = run();
    CALL.set(outer);
    result
}

/// Fails if the running call is being stopped.
#[inline(always)]
pub(super) fn go_on() -> Evaluated<()> {
    if CALL.get().ending.is_some() { Err(stopped()) } else { Ok(()) }
}

#[cold]
fn stopped() -> Box<EvalAltResult> {
    EvalAltResult::ErrorRuntime("this call is over its budget".into(), Position::NONE).into()
}

pub(super) fn watch(engine: &mut Engine, link: Rc<Link>) {
    let (meter, memory) = (link.meter.clone(), link.ledger.memory());
    // Every operation comes here, so the usual case calls nothing and follows few pointers.
    engine.on_progress(move |_| {
        let is_usual =
            !meter.is_counting() && !meter.has_run_out() && ledger::room_in(&memory) >= 0 && !is_too_deep();
        if is_usual { None } else { link.check() }
    });
}

#[inline(always)]
fn is_too_deep() -> bool {
    CALL.get().stack_start > stack_address().wrapping_add(MAX_STACK_BYTES)
}

impl Link {
    #[inline(never)]
    fn check(&self) -> Option<Dynamic> {
        let is_too_deep = is_too_deep();
        if self.meter.is_up() || self.ledger.room() < 0 || is_too_deep {
            self.wind_down(is_too_deep)
        } else {
            None
        }
    }

    /// Ends the running call, and gives the error to raise.
    pub(super) fn stop(&self, reason: Overrun) -> Box<EvalAltResult> {
        self.ledger.uncounted(|| drop(self.simulation.upgrade().map(|it| it.overrun(reason, |fault| fault))));
        stopped()
    }

    /// Gives something once the run is to end.
    #[cold]
    fn wind_down(&self, is_too_deep: bool) -> Option<Dynamic> {
        let (call, room) = (CALL.get(), self.ledger.room());
        if !self.meter.is_up() {
            // The package's Lua may hold garbage, and that is not Rhai's to pay for.
            let simulation = self.simulation.upgrade().filter(|_| !is_too_deep);
            self.ledger.uncounted(|| simulation.map(|it| it.scripts().collect_garbage(self.package)));
            if self.ledger.room() >= 0 && !is_too_deep {
                return None;
            }
            let _ = self.stop(if is_too_deep { Overrun::Depth } else { Overrun::Memory });
        }
        let ending =
            call.ending.unwrap_or(Ending { operations: LAST_OPERATIONS, least_room: room - LAST_BYTES });
        CALL.set(Call {
            ending: Some(Ending { operations: ending.operations.saturating_sub(1), ..ending }),
            ..call
        });
        (ending.operations == 0 || room < ending.least_room).then_some(Dynamic::UNIT)
    }
}
