//! What a console, an overlay and a test runner ask of a running game.

use std::rc::Rc;

use moonlet_level::{Problem, Text, did_you_mean};

use super::calls::{Frame, with_stack_room};
use super::{BehaviorId, Simulation};
use crate::meter::Reading;
use crate::slots::Key;
use crate::value::fault;
use crate::{Call, FIXED_STEP, Fault, InputEvent, PackageId, Script};

/// A test that has not ended after this much game time never will: an hour.
const MAX_TEST_FRAMES: u64 = 216_000;

/// The memory that a package's scripts hold.
#[non_exhaustive]
pub struct PackageUsage {
    /// The game's or the mod's.
    pub name: Text,
    /// Whether it was stopped for going over its budgets.
    pub is_stopped: bool,
    /// In all.
    pub bytes: usize,
    /// What each behavior's file has allocated.
    pub scripts: Vec<(Text, usize)>,
}

/// The test that is running.
#[derive(Default)]
pub(super) struct Trial {
    /// For the next frame.
    events: Vec<InputEvent>,
    /// Words of errors that have yet to come.
    expected: Vec<Text>,
    has_played: bool,
}

impl Simulation {
    /// Runs a line of Lua in the named mod, or in the game, and gives its results as text.
    pub fn evaluate(&self, package: &str, source: &str) -> Result<String, Fault> {
        let running =
            Vec::from_iter(self.package_ids().into_iter().map(|id| (id, self.package(id).name.clone())));
        let Some(&(package, _)) = running.iter().find(|(_, name)| &**name == package) else {
            let hint = did_you_mean(package, running.iter().map(|(_, name)| &**name));
            return Err(Box::new(
                fault("missing-mod", format!("no mod called \"{package}\" is running")).with_hint(hint),
            ));
        };
        let frame = Frame { is_excused: true, ..self.frame_of_package(package) };
        let result = self.run_nested(frame, "the console", || {
            self.scripts.evaluate(package, self.main_of(package), source)
        });
        with_stack_room(|| self.settle_stops());
        result
    }

    /// Runs code of a package that is no behavior's, on that package's budget and as its `main`.
    pub fn run_in<T>(
        &self,
        package: PackageId,
        label: &str,
        work: impl FnOnce() -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        self.extend_chain()?;
        if self.package(package).is_stopped.get() {
            return Err(fault(
                "missing-mod",
                format!("the mod \"{}\" is stopped", self.package(package).name),
            ));
        }
        let frame = self.frame_of_package(package);
        self.run_nested(frame, label, work).map_err(|fault| self.blame(frame.culprit(), Some(label), fault))
    }

    fn main_of(&self, package: PackageId) -> Option<BehaviorId> {
        self.behaviors
            .borrow()
            .mains()
            .find(|&id| self.script_of(id).is_some_and(|script| script.package == package))
    }

    fn frame_of_package(&self, package: PackageId) -> Frame {
        Frame { package, ..self.next_frame(self.main_of(package).unwrap_or(BehaviorId(Key::NONE))) }
    }

    /// The game, and then the mods that are running or stopped.
    pub fn usage(&self) -> Vec<PackageUsage> {
        let ids =
            self.found.borrow().mods.iter().filter_map(|it| self.mod_named(&it.name)).collect::<Vec<_>>();
        let usage = |id| {
            let (package, (bytes, scripts)) = (self.package(id), self.scripts.memory(id));
            PackageUsage { name: package.name.clone(), is_stopped: package.is_stopped.get(), bytes, scripts }
        };
        [PackageId::GAME].into_iter().chain(ids).map(usage).collect()
    }

    /// How many times a level has been entered. Reloading one does not count.
    pub fn visits(&self) -> u64 {
        self.visits.get()
    }

    /// Calls one method of a test script, which can then advance frames. The game must have started.
    ///
    /// With no `method`, the file's top level is the test.
    pub fn run_test(&self, script: &Rc<Script>, method: Option<&str>) -> Result<(), Fault> {
        self.trial.replace(Some(Trial::default()));
        let result = with_stack_room(|| {
            // A top level that fails has been reported.
            let id = self.attach(script.clone(), None, Vec::new());
            self.start_behaviors(id.as_slice());
            let Some((id, method)) = id.zip(method) else { return Ok(()) };
            let (behavior, frame) = (self.behavior(id)?, Frame { is_excused: true, ..self.next_frame(id) });
            let result = self.while_loading(|| {
                self.run_nested(frame, method, || behavior.call(Call::Method(method, &[])))
            });
            self.settle_stops();
            result.map(drop).map_err(|fault| self.blame(frame.culprit(), Some(method), fault))
        });
        let unmet = self.trial.take().and_then(|mut trial| trial.expected.pop());
        let missing = |words| {
            Problem::error("test-failed", format!("expected an error with \"{words}\", but there was none"))
                .in_file(&script.file)
        };
        result.and(unmet.map_or(Ok(()), |words| Err(Box::new(missing(words)))))
    }

    /// Has the running test's next frame begin with this event.
    pub fn queue_test_input(&self, event: InputEvent) -> Result<(), Fault> {
        self.with_trial(|trial| trial.events.push(event))
    }

    /// Lets one error whose message or code holds these words pass. The test fails if none comes.
    pub fn expect_error(&self, words: Text) -> Result<(), Fault> {
        self.with_trial(|trial| trial.expected.push(words))
    }

    pub(super) fn is_expected(&self, problem: &Problem) -> bool {
        let is_meant = |words: &Text| problem.message.contains(&**words) || problem.code == &**words;
        let trial = &mut *self.trial.borrow_mut();
        trial
            .as_mut()
            .and_then(|trial| Some(trial.expected.remove(trial.expected.iter().position(is_meant)?)))
            .is_some()
    }

    /// Plays frames from inside a test's method. With none, only a level that was asked for is entered.
    pub fn step_test(&self, frames: u64) -> Result<(), Fault> {
        self.with_trial(|_| ())?;
        if self.calls.borrow().depth() != 1
            || !self.calls.borrow().top().is_some_and(|frame| frame.is_excused)
        {
            return Err(fault(
                "bad-argument",
                "only a test itself can advance the game, and not a hook or timer",
            ));
        }
        if self.clock().frame + frames > MAX_TEST_FRAMES {
            return Err(fault("limit", format!("a test can play at most {MAX_TEST_FRAMES} frames")));
        }
        let (calls, reading, budget) = (self.calls.take(), self.meter.read(), self.call_budget.get());
        self.meter.set(Reading::IDLE);
        self.call_budget.set(self.budgets.get().call_ms);
        self.change_level_if_asked();
        if frames > 0 && self.with_trial(|trial| !std::mem::replace(&mut trial.has_played, true))? {
            self.while_loading(|| self.follow_mains());
        }
        for _ in 0..frames {
            self.step(
                FIXED_STEP,
                &self.with_trial(|trial| std::mem::take(&mut trial.events)).unwrap_or_default(),
            );
        }
        self.calls.replace(calls);
        self.call_budget.set(budget);
        self.meter.set(reading);
        Ok(())
    }

    pub(super) fn has_test_played(&self) -> bool {
        self.trial.borrow().as_ref().is_some_and(|trial| trial.has_played)
    }

    fn with_trial<T>(&self, work: impl FnOnce(&mut Trial) -> T) -> Result<T, Fault> {
        self.trial
            .borrow_mut()
            .as_mut()
            .map(work)
            .ok_or_else(|| fault("bad-argument", "`test` works only under `moonlet test`"))
    }
}
