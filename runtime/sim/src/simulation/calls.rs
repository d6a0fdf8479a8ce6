//! Calls into behaviors: who is running, how deep, and what to do when one fails.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::messages::Letter;
use super::{BehaviorId, Simulation};
use crate::meter::Reading;
use crate::slots::Key;
use crate::value::fault;
use crate::{Call, Entity, Fault, PackageId, Span, Value};

pub(super) const RUNAWAY: &str = "runaway-chain";
/// How many calls may set each other off, one after the other.
const MAX_HOPS: u32 = 1000;
/// How many calls one chain may fan out to, besides a few for each behavior in the level.
const MAX_CHAIN_CALLS: usize = 100_000;
const CHAIN_CALLS_PER_BEHAVIOR: usize = 8;
/// A script may use this much native stack before it meets its language's own depth limit.
const STACK_PER_CALL: usize = 16 << 20;

#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub(super) behavior: BehaviorId,
    /// Kept here, since a hook may destroy its own entity and then send a message or fail.
    pub(super) entity: Option<Entity>,
    pub(super) package: PackageId,
    /// How many calls led to this one, whether they are still on the stack or not.
    pub(super) hops: u32,
    /// Whether going over a budget only ends this call, as at the console.
    pub(super) is_excused: bool,
}

/// Whom a fault is put down to.
type Culprit = (BehaviorId, Option<Entity>, PackageId);

impl Frame {
    #[inline(always)]
    pub(super) fn culprit(self) -> Culprit {
        (self.behavior, self.entity, self.package)
    }
}

/// A chain is all that one message, spawn or method call from a top-level hook sets off.
#[derive(Default)]
pub(super) struct Calls {
    stack: Vec<Frame>,
    /// Messages to behaviors that were running when they were sent.
    pub(super) mail: BTreeMap<BehaviorId, VecDeque<Letter>>,
    chain_calls: usize,
    /// The latest behaviors in the chain, to name if it runs away.
    chain_tail: VecDeque<BehaviorId>,
    /// Set once the chain has run away. All that is left of it then fails.
    runaway: Option<Fault>,
    /// Runaways to report when the frame ends, in case a script has caught the error.
    cut_chains: Vec<(Frame, Fault)>,
}

impl Calls {
    pub(super) fn is_running(&self, id: BehaviorId) -> bool {
        self.stack.iter().any(|frame| frame.behavior == id)
    }

    pub(super) fn current_entity(&self) -> Option<Entity> {
        self.stack.last()?.entity
    }

    pub(super) fn top(&self) -> Option<&Frame> {
        self.stack.last()
    }

    /// The nearest mod other than `package` that waits for the running call, with its depth.
    pub(super) fn instigator(&self, package: PackageId) -> Option<(usize, PackageId)> {
        let index =
            self.stack.iter().rposition(|frame| frame.package.is_mod() && frame.package != package)?;
        Some((index + 1, self.stack[index].package))
    }

    pub(super) fn depth(&self) -> usize {
        self.stack.len()
    }

    /// For when what ran away has been removed, and the rest of the chain can go on.
    pub(super) fn forget_runaway(&mut self) {
        (self.runaway, self.chain_calls) = (None, 0);
        self.cut_chains.clear();
    }

    /// The hops of a call made now.
    pub(super) fn next_hops(&self) -> u32 {
        self.stack.last().map_or(0, |frame| frame.hops + 1)
    }
}

impl Simulation {
    /// The behavior whose code is running.
    pub fn current_behavior(&self) -> Option<BehaviorId> {
        self.calls.borrow().top().map(|frame| frame.behavior).filter(|id| id.0 != Key::NONE)
    }

    /// Calls another behavior's method for its result. A failure is the caller's to handle.
    pub fn call_method(&self, id: BehaviorId, name: &str, arguments: &[Value]) -> Result<Value, Fault> {
        self.extend_chain()?;
        self.allow_message(arguments)?;
        let (behavior, frame) = (self.behavior(id)?, self.next_frame(id));
        if self.behaviors.borrow().get(id).is_some_and(|entry| entry.is_stopped) {
            return Err(fault("stopped-behavior", "this behavior was stopped for going over a budget"));
        }
        // Asking for a method that is not there is the caller's mistake, and is placed at its line.
        self.run_nested(frame, name, || behavior.check_method(name))?;
        let result = self.run_nested(frame, name, || behavior.call(Call::Method(name, arguments)));
        self.deliver_mail(id);
        result.map_err(|fault| self.blame(frame.culprit(), Some(name), fault))
    }

    /// Reports a warning about what the running behavior is doing.
    pub fn warn(&self, warning: Fault) {
        let frame = self.calls.borrow().stack.last().copied();
        let warning = match frame {
            Some(frame) => self.blame(frame.culprit(), None, warning),
            None => warning,
        };
        self.report(warning.into_warning());
    }

    /// Accounts for a script being about to set off other scripts, or refuses it.
    pub(super) fn extend_chain(&self) -> Result<(), Fault> {
        self.refuse_if_ending()?;
        let calls = &mut *self.calls.borrow_mut();
        let Some(&frame @ Frame { behavior, hops: hops @ 1.., .. }) = calls.stack.last() else {
            (calls.chain_calls, calls.runaway) = (0, None);
            calls.chain_tail.clear();
            return Ok(());
        };
        calls.chain_calls += 1;
        if calls.chain_tail.len() == 64 {
            calls.chain_tail.pop_front();
        }
        calls.chain_tail.push_back(behavior);
        let allowance = MAX_CHAIN_CALLS + CHAIN_CALLS_PER_BEHAVIOR * self.behaviors.borrow().len();
        if calls.runaway.is_none() && (hops >= MAX_HOPS || calls.chain_calls > allowance) {
            let fault = calls.runaway.insert(self.runaway_fault(&calls.chain_tail));
            calls.cut_chains.push((frame, fault.clone()));
            // Only mail from the top-level hook and its first receivers is not part of the loop.
            calls.mail.values_mut().for_each(|letters| letters.retain(|letter| letter.hops <= 2));
        }
        calls.runaway.clone().map_or(Ok(()), Err)
    }

    pub(super) fn report_cut_chains(&self) {
        let chains = std::mem::take(&mut self.calls.borrow_mut().cut_chains);
        for (frame, fault) in chains {
            self.report(*self.blame(frame.culprit(), Some("a chain of calls"), fault));
        }
    }

    fn runaway_fault(&self, culprits: &VecDeque<BehaviorId>) -> Fault {
        let scripts = culprits.iter().filter_map(|&id| self.script_of(id));
        let scripts: BTreeSet<String> = scripts.map(|script| script.file.to_string()).collect();
        let scripts = Vec::from_iter(scripts).join(" and ");
        let mut fault = fault(
            RUNAWAY,
            format!("a chain of messages, spawns or calls in {scripts} does not end, so it was cut"),
        );
        fault.hint =
            Some("give the chain a condition to stop on, or go on in a later frame with After".to_owned());
        fault
    }

    /// The frame of a call into the behavior that is made now.
    pub(super) fn next_frame(&self, behavior: BehaviorId) -> Frame {
        let package = self.sponsor_of(behavior);
        Frame {
            behavior,
            entity: self.entity_of(behavior),
            package,
            hops: self.calls.borrow().next_hops(),
            is_excused: false,
        }
    }

    /// Runs a call that another may be waiting for. `label` names it in reports.
    pub(super) fn run_nested<T>(
        &self,
        frame: Frame,
        label: &str,
        call: impl FnOnce() -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let (outer, budget) = (self.meter.read(), self.call_budget.get() as i32);
        let result = with_stack_room(|| self.run(frame, label, call));
        let left = self.meter.read().left();
        // The caller pays as well, or it could loop for ever at others' cost. But the game never pays
        // for a mod, and nobody for loading or for a call that was stopped.
        let is_ordinary = budget == self.budgets.get().call_ms as i32;
        let is_shared =
            outer != Reading::IDLE && left > 0 && (outer.package().is_mod() || !frame.package.is_mod());
        let spent = if is_shared && is_ordinary { budget - left } else { 0 };
        let is_ending = self.is_ending(self.calls.borrow().depth());
        self.meter.set(if is_ending { outer.ended() } else { outer.less(spent) });
        result
    }

    /// Runs a call that no script set off. This is the hot path.
    #[inline(always)]
    pub(super) fn run_top_level<T>(
        &self,
        frame: Frame,
        label: &str,
        call: impl FnOnce() -> Result<T, Fault>,
    ) {
        let result = self.run(frame, label, call);
        self.meter.set(Reading::IDLE);
        if let Err(fault) = result {
            self.report(*self.blame(frame.culprit(), Some(label), fault));
        }
        if !self.calls.borrow().mail.is_empty() {
            self.deliver_mail(frame.behavior);
        }
    }

    /// Leaves the meter at what the call had left.
    #[inline(always)]
    fn run<T>(&self, frame: Frame, label: &str, call: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
        self.calls.borrow_mut().stack.push(frame);
        let script = if self.wants_spans.get() { self.script_of(frame.behavior) } else { None };
        if let Some(script) = &script {
            self.observer.enter(Span::Script(&self.package(script.package).name, script));
        }
        self.meter.set(Reading::new(frame.package, self.call_budget.get() as i32));
        let result = match call() {
            Ok(value) if !self.meter.is_up() => Ok(value),
            other => Err(self.judge(label, other.err())),
        };
        if script.is_some() {
            self.observer.exit();
        }
        self.calls.borrow_mut().stack.pop();
        result
    }

    /// Runs engine work that no script should be stopped for, such as reading a file.
    pub fn unmetered<T>(&self, work: impl FnOnce() -> T) -> T {
        self.meter.idle_during(work)
    }

    /// Gives the calls in `work` the longer budget of loading.
    pub(super) fn with_load_budget<T>(&self, work: impl FnOnce() -> T) -> T {
        let budget = self.call_budget.replace(self.budgets.get().load_ms);
        let result = work();
        self.call_budget.set(budget);
        result
    }

    /// The same for work between frames, which is no part of any frame's budget.
    pub(super) fn while_loading<T>(&self, work: impl FnOnce() -> T) -> T {
        let budgets = self.budgets.get();
        self.meter.begin_frame(budgets.load_ms.saturating_mul(2).max(budgets.frame_ms));
        self.renew_allowances();
        self.with_load_budget(work)
    }

    /// Says who was running, unless the fault arose in a deeper call and knows already.
    #[cold]
    pub(super) fn blame(
        &self,
        (behavior, entity, package): Culprit,
        label: Option<&str>,
        mut fault: Fault,
    ) -> Fault {
        if fault.package.is_none() {
            // A mod's replacement for a module runs inside the game's behaviors.
            let author =
                fault.file.as_ref().filter(|_| !package.is_mod()).and_then(|file| self.mod_of_file(file));
            fault.package = Some(self.package(author.unwrap_or(package)).name.to_string());
            fault.entity = entity.map(|entity| self.world().name(entity).to_string());
            fault.hook = fault.hook.or(label.map(str::to_owned));
            fault.file = fault.file.or_else(|| Some(self.script_of(behavior)?.file.to_string()));
        }
        fault
    }
}

/// Runs `work` with enough native stack for one script, on a new stack if this one is short.
pub(super) fn with_stack_room<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(STACK_PER_CALL, 4 * STACK_PER_CALL, work)
}
