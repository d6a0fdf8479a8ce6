//! Where a step ends, across calls, messages, languages and waits.

use super::{Debugger, Reason};

/// How to go on from a stop.
#[derive(Clone, Copy, PartialEq)]
pub enum Resume {
    /// To the next breakpoint.
    Continue,
    /// To the next line, wherever it is.
    StepIn,
    /// To the next line of this call, or of one that led to it.
    StepOver,
    /// To the caller.
    StepOut,
}

/// A Lua coroutine or a call into Rhai, with how many calls deep it is.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Strand {
    pub(crate) id: usize,
    pub(crate) depth: usize,
}

pub(super) struct Step {
    /// Those in which it can end, at this depth or less. With none, it ends anywhere.
    strands: Vec<Strand>,
    /// Where it began, which Lua passes several times on its way through a line.
    origin: Option<(Strand, u32)>,
    enters_calls: bool,
    is_pause: bool,
}

impl Debugger {
    /// Stops at the next line that any script runs.
    pub fn pause(&self) {
        self.set_step(Some(Step { strands: Vec::new(), origin: None, enters_calls: true, is_pause: true }));
    }

    /// Call it between frames. If no script has run since a [`pause`](Self::pause), the game stops here.
    pub fn finish_pausing(&self) {
        if self.step.borrow().as_ref().is_some_and(|step| step.is_pause) {
            self.stop(&Reason::Pause);
        }
    }

    /// From the innermost call, which is at `line`.
    pub(super) fn resume(&self, how: Resume, line: u32) {
        let mut strands = Vec::from_iter(self.calls.borrow().iter().flat_map(|call| call.trace.strands()));
        let origin = strands.last().map(|&strand| (strand, line));
        if let Some(innermost) = strands.last_mut().filter(|_| how == Resume::StepOut) {
            innermost.depth = innermost.depth.saturating_sub(1);
        }
        let step = Step { strands, origin, enters_calls: how == Resume::StepIn, is_pause: false };
        self.set_step((how != Resume::Continue).then_some(step));
    }

    pub(super) fn set_step(&self, step: Option<Step>) {
        self.each_lua(|vm| vm.hear_steps(step.is_some()));
        self.step.replace(step);
    }

    /// Whether the step ends in `strand`. `line` gives nothing in code that is no script's.
    pub(crate) fn step_ends(
        &self,
        strand: Strand,
        is_new_statement: bool,
        line: impl FnOnce() -> Option<u32>,
    ) -> Option<Reason> {
        let step = self.step.borrow();
        let Step { strands, origin, enters_calls, is_pause } = step.as_ref()?;
        let is_in_reach = *enters_calls
            || strands.is_empty()
            || strands.iter().any(|own| own.id == strand.id && strand.depth <= own.depth);
        let line = is_in_reach.then(line)??;
        let reason = if *is_pause { Reason::Pause } else { Reason::Step };
        (is_new_statement || *origin != Some((strand, line))).then_some(reason)
    }

    /// A step over a `Wait` ends after it, whatever else runs meanwhile.
    pub(crate) fn strand_waits(&self, id: usize) {
        let step = &mut *self.step.borrow_mut();
        if let Some(step) = step.as_mut().filter(|step| step.strands.iter().any(|own| own.id == id)) {
            step.strands.retain(|own| own.id == id);
            step.enters_calls = false;
        }
    }

    pub(crate) fn strand_ended(&self, id: usize) {
        if let Some(step) = self.step.borrow_mut().as_mut() {
            step.strands.truncate(step.strands.iter().position(|own| own.id == id).unwrap_or(usize::MAX));
            step.origin.take_if(|(own, _)| own.id == id);
        }
    }
}
