//! What becomes of a script that goes over a budget.

use std::collections::BTreeMap;

use moonlet_level::{Problem, Text};

use super::behaviors::Phase;
use super::calls::Frame;
use super::{BehaviorId, Simulation};
use crate::meter::Reading;
use crate::slots::Key;
use crate::{Fault, PackageId};

pub(super) const OVER_BUDGET: &str = "over-budget";
const BEHAVIOR_IS_STOPPED: &str = ", so the behavior is stopped";
/// At this many stops a mod is stopped as a whole, and a script of the game's in all its instances.
const MAX_STRIKES: u32 = 3;

/// A budget that has run out.
#[derive(Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Overrun {
    /// The time for a call, or a mod's for a frame.
    Time,
    /// A library function was asked for more work than any budget has time for.
    Work,
    /// Memory.
    Memory,
    /// The stack.
    Depth,
    /// One of a mod's caps, by its key in `[budgets]`, with its value and what it counts.
    Cap(&'static str, u32, &'static str),
}

#[derive(Default)]
pub(super) struct Stops {
    /// Why a call that is still running must end, by its depth on the stack.
    pending: Vec<(usize, Overrun, Fault)>,
    /// Stops that are told at the frame's end, when it is known how far each goes.
    untold: Vec<(PackageId, Problem)>,
    /// Those whose memory is to be taken back.
    hoarders: Vec<(BehaviorId, PackageId)>,
    /// By file. They are forgiven when it is edited.
    strikes: BTreeMap<Text, u32>,
}

impl Stops {
    pub(super) fn forgive_all(&mut self, is_chosen: impl Fn(&str) -> bool) {
        self.strikes.retain(|file, _| !is_chosen(file));
    }

    pub(super) fn has_struck(&self, file: &str) -> bool {
        self.strikes.contains_key(file)
    }

    pub(super) fn is_out(&self, file: &str) -> bool {
        self.strikes.get(file) >= Some(&MAX_STRIKES)
    }
}

impl Simulation {
    /// Ends the running call: from now on [`Meter::is_up`](crate::Meter::is_up). Gives the fault to raise.
    ///
    /// The first reason counts, and so does the first line that `place` adds, however a script catches it.
    pub fn overrun(&self, reason: Overrun, place: impl FnOnce(Fault) -> Fault) -> Fault {
        let (depth, reading) = (self.calls.borrow().depth(), self.meter.read());
        let known = self.stops.borrow_mut().pending.pop_if(|(its_depth, ..)| *its_depth == depth);
        let (reason, fault) = known
            .map_or_else(|| (reason, self.explain(reason, reading)), |(_, reason, fault)| (reason, fault));
        let fault = if fault.line.is_none() { place(fault) } else { fault };
        if depth > 0 {
            self.meter.set(reading.ended());
            self.stops.borrow_mut().pending.push((depth, reason, fault.clone()));
        }
        fault
    }

    fn explain(&self, reason: Overrun, reading: Reading) -> Fault {
        let budgets = self.budgets.get();
        let spread = "look for a loop that never ends, or spread the work over frames";
        let (message, advice, key) = match reason {
            Overrun::Time if reading.is_frame_over() => {
                ("this mod's calls took too long in one frame".to_owned(), spread, "frame_ms")
            }
            Overrun::Time if self.call_budget.get() == budgets.call_ms => {
                (format!("this call ran for over {} ms", budgets.call_ms), spread, "call_ms")
            }
            Overrun::Time => (format!("this call ran for over {} ms", budgets.load_ms), spread, "load_ms"),
            Overrun::Work => ("this call would take far too long".to_owned(), "work on smaller pieces", ""),
            Overrun::Depth => (
                "stack overflow: calls or values are nested too deep".to_owned(),
                "look for a function that calls itself without end",
                "",
            ),
            Overrun::Memory => (
                format!("this needs over {} MB of memory", budgets.memory_mb),
                "look for a table, list or string that only grows",
                "memory_mb",
            ),
            Overrun::Cap(key, most, what) => {
                (format!("a mod may have at most {most} {what}"), "make fewer", key)
            }
        };
        let hint = if key.is_empty() {
            advice.to_owned()
        } else {
            format!("{advice}; the game sets `{key}` under [budgets]")
        };
        Box::new(Problem::error(OVER_BUDGET, message).with_hint(hint))
    }

    /// Looks at a call that failed or ran out, while its frame is still on the stack. Gives its fault.
    #[cold]
    pub(super) fn judge(&self, label: &str, mut fault: Option<Fault>) -> Fault {
        // Passing the frame would keep it in memory on the hot path, which stalls the processor.
        let frame =
            self.calls.borrow().top().copied().unwrap_or_else(|| self.next_frame(BehaviorId(Key::NONE)));
        let is_ordinary = |it: &mut Fault| {
            !self.meter.is_up() && (it.package.is_some() || !it.message.contains("stack overflow"))
        };
        if let Some(ordinary) = fault.take_if(is_ordinary) {
            return ordinary;
        }
        let reason = if self.meter.is_up() { Overrun::Time } else { Overrun::Depth };
        let fault = self.overrun(reason, |stop| match fault {
            Some(fault) => {
                let mut stop = stop;
                (stop.file, stop.line, stop.source, stop.callers) =
                    (fault.file, fault.line, fault.source, fault.callers);
                stop
            }
            None => stop,
        });
        let reason = self.stops.borrow_mut().pending.pop().map_or(reason, |(_, first, _)| first);
        let mut fault = self.blame(frame.culprit(), Some(label), fault);
        if frame.is_excused {
            return fault;
        }
        let (package, script) = (self.package(frame.package), self.script_of(frame.behavior));
        // The game's behaviors go on once they have their own module back.
        if let Some(intruder) = self.intruder(frame, &fault) {
            self.stop_mod(intruder, &mut fault);
            self.halt(|_, it| script.as_ref().is_some_and(|script| it.file == script.file));
            return fault;
        }
        let file = script
            .as_ref()
            .map(|script| script.file.clone())
            .or(fault.file.as_deref().map(Text::from))
            .unwrap_or_default();
        // What a mod makes of one of the game's scripts is not held against the script.
        if script.as_ref().is_none_or(|script| script.package == frame.package) {
            *self.stops.borrow_mut().strikes.entry(file.clone()).or_default() += 1;
        }
        package.strikes.set(package.strikes.get() + 1);
        self.halt(|id, _| id == frame.behavior);
        fault.message += BEHAVIOR_IS_STOPPED;
        if self.is_news(&fault) {
            self.stops.borrow_mut().untold.push((frame.package, (*fault).clone()));
        }
        if reason == Overrun::Memory {
            self.stops.borrow_mut().hoarders.push((frame.behavior, frame.package));
        }
        // With its replacement stopped, the game would lack a script that it has.
        if frame.package.is_mod()
            && (package.strikes.get() >= MAX_STRIKES || script.is_some_and(|it| it.is_replacement))
        {
            self.stop_mod(frame.package, &mut fault);
        } else if self.stops.borrow().is_out(&file) {
            self.halt(|_, script| script.file == file);
            let note =
                format!("{file} went over a budget {MAX_STRIKES} times, so all its instances are stopped");
            self.report(Problem::warning(OVER_BUDGET, note));
        }
        fault
    }

    /// The mod whose replacement for a module has failed inside one of the game's behaviors.
    pub(super) fn intruder(&self, frame: Frame, fault: &Problem) -> Option<PackageId> {
        self.mod_of_file(fault.file.as_ref()?).filter(|_| !frame.package.is_mod())
    }

    pub(super) fn stop_for_crowding(&self, package: PackageId, most: u32) {
        let cap = Overrun::Cap("contacts", most, "pairs of shapes in contact");
        let (project, mut fault) = (self.project(), self.explain(cap, Reading::IDLE));
        fault.file = self.declared(&project, package).ok().map(|declared| declared.settings_file());
        fault.hint = fault
            .hint
            .map(|hint| hint.replace("make fewer", "look for many bodies that are spawned in one place"));
        self.stop_mod(package, &mut fault);
    }

    /// Ends a call further up the stack, for what it has set off, as soon as it goes on.
    pub(super) fn overrun_at(&self, depth: usize, reason: Overrun) {
        let mut fault = self.explain(reason, Reading::IDLE);
        fault.message += ", and this call set off more in another mod";
        let pending = &mut self.stops.borrow_mut().pending;
        pending.insert(pending.partition_point(|(other, ..)| *other < depth), (depth, reason, fault));
    }

    /// A call that has been told to end may not have noticed yet.
    pub(super) fn refuse_if_ending(&self) -> Result<(), Fault> {
        if self.meter.is_up() { Err(self.overrun(Overrun::Time, |fault| fault)) } else { Ok(()) }
    }

    /// Whether the call at this depth has been told to end.
    pub(super) fn is_ending(&self, depth: usize) -> bool {
        self.stops.borrow().pending.iter().any(|(other, ..)| *other == depth)
    }

    /// No hook of theirs runs again, not even `OnDestroy`, until their file is edited.
    fn halt(&self, is_chosen: impl Fn(BehaviorId, &crate::Script) -> bool) {
        let ids = self.behaviors.borrow().ids();
        for id in
            ids.into_iter().filter(|&id| self.script_of(id).is_some_and(|script| is_chosen(id, &script)))
        {
            self.edit_entry(id, |entry| {
                entry.is_stopped = true;
                entry.phase = if entry.phase == Phase::Running { Phase::Suspended } else { entry.phase };
            });
            self.pause_timers(id);
        }
    }

    /// One report stands for all of the mod's stops in this frame.
    pub(super) fn stop_mod(&self, id: PackageId, cause: &mut Problem) {
        cause.package = Some(self.package(id).name.to_string());
        // It is told from here, and must not be again by whoever holds it.
        self.is_news(cause);
        if self.package(id).is_stopped.replace(true) {
            return;
        }
        self.halt(|behavior, _| self.sponsor_of(behavior) == id);
        let untold = &mut self.stops.borrow_mut().untold;
        let first = untold.extract_if(.., |(package, _)| *package == id).reduce(|first, _| first);
        let mut problem = first.map_or_else(|| cause.clone(), |(_, problem)| problem);
        problem.message = problem.message.replace(BEHAVIOR_IS_STOPPED, "") + ", so the whole mod is stopped";
        untold.push((id, problem));
    }

    /// Tells of the stops, and takes back what the stopped hold. No script may be running.
    pub(super) fn settle_stops(&self) {
        // Putting the game's own scripts back runs them, and they may go over in their turn.
        while !self.stops.borrow().untold.is_empty() || !self.stops.borrow().hoarders.is_empty() {
            let hoarders = std::mem::take(&mut self.stops.borrow_mut().hoarders);
            for (behavior, package) in hoarders {
                self.detach(&[behavior]);
                let is_still_full =
                    self.scripts.collect_garbage(package) / 500_000 > self.budgets.get().memory_mb as usize;
                if is_still_full && package.is_mod() {
                    let mut cause = self.blame(
                        (behavior, None, package),
                        None,
                        self.explain(Overrun::Memory, Reading::IDLE),
                    );

                    self.stop_mod(package, &mut cause);
                }
            }
            if self.tell_stops() {
                self.follow_project(&|_| false);
            }
        }
    }

    /// Gives whether a whole mod is among them.
    pub(super) fn tell_stops(&self) -> bool {
        let untold = std::mem::take(&mut self.stops.borrow_mut().untold);
        let has_stopped_mod = untold.iter().any(|(package, _)| self.package(*package).is_stopped.get());
        untold.into_iter().for_each(|(_, problem)| self.tell(problem));
        has_stopped_mod
    }
}
