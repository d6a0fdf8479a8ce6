//! Runs a script's tests, which play frames from inside a method.

use std::rc::Rc;

use moonlet_level::{Problem, Text};

use super::Simulation;
use super::calls::{Frame, with_stack_room};
use crate::meter::Reading;
use crate::value::fault;
use crate::{Call, FIXED_STEP, Fault, InputEvent, Playback, Script};

/// A test that has not ended after this much game time never will: an hour.
const MAX_TEST_FRAMES: u64 = 216_000;

/// The test that is running.
#[derive(Default)]
pub(super) struct Trial {
    /// For the next frame.
    events: Vec<InputEvent>,
    /// Words of errors that have yet to come.
    expected: Vec<Text>,
    has_played: bool,
    playback: Option<Rc<dyn Playback>>,
}

impl Simulation {
    /// Calls one method of a test script, which can then advance frames. The game must have started,
    /// unless there is a `playback`, which starts it at the test's first step.
    ///
    /// With no `method`, the file's top level is the test.
    pub fn run_test(
        &self,
        script: &Rc<Script>,
        method: Option<&str>,
        playback: Option<Rc<dyn Playback>>,
    ) -> Result<(), Fault> {
        self.trial.replace(Some(Trial { playback, ..Trial::default() }));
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

    /// Has the running test fail at the first frame that differs from its recording.
    pub fn match_recording(&self) -> Result<(), Fault> {
        let none = || {
            fault("missing-file", "this test has no recording: NAME.test.lua plays the NAME.replay beside it")
        };
        self.with_trial(|trial| trial.playback.as_ref().map(|it| it.heed_checksums()))?.ok_or_else(none)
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
        let playback = self.with_trial(|trial| trial.playback.clone())?;
        if self.calls.borrow().depth() != 1
            || !self.calls.borrow().top().is_some_and(|frame| frame.is_excused)
        {
            return Err(fault(
                "bad-argument",
                "only a test itself can advance the game, and not a hook or timer",
            ));
        }
        if self.clock().frame + frames > MAX_TEST_FRAMES + playback.as_ref().map_or(0, |it| it.frames()) {
            return Err(fault("limit", format!("a test can play at most {MAX_TEST_FRAMES} frames")));
        }
        let (calls, reading, budget) = (self.calls.take(), self.meter.read(), self.call_budget.get());
        self.meter.set(Reading::IDLE);
        self.call_budget.set(self.budgets.get().call_ms);
        if let Some(playback) = &playback {
            playback.start(self);
        } else {
            self.change_level_if_asked();
            if frames > 0 && self.with_trial(|trial| !std::mem::replace(&mut trial.has_played, true))? {
                self.while_loading(|| self.follow_mains());
            }
        }
        for _ in 0..frames {
            let events = self.with_trial(|trial| std::mem::take(&mut trial.events)).unwrap_or_default();
            if !playback.as_ref().is_some_and(|it| it.play_frame(self, &events)) {
                self.step(FIXED_STEP, &events);
            }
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
