//! Does a recording's acts to a game, and compares what comes of them.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::iter::Peekable;
use std::rc::Rc;

use moonlet_bindings::Additions;
use moonlet_level::{Problem, Project};
use moonlet_sim::{InputEvent, NoStorage, Observer, Playback, Setup, Simulation, TimeStops};

use super::Tape;
use super::checksums::Judge;
use super::entry::{Answer, Entry};
use super::reader::{Entries, Recording};

/// However a recording was made, a loop that never ends is stopped after this many checks.
const MAX_CHECKS: u64 = 1 << 32;
/// A slow window falls behind by no more than this, and a long stall in the recording is cut to it.
const LONGEST_WAIT: f64 = 0.1;

pub(crate) struct Replay {
    pub(crate) recording: Recording,
    entries: RefCell<Peekable<Entries>>,
    /// Up to and including the next frame.
    turns: RefCell<VecDeque<Turn>>,
    /// Those of the act that is being done.
    answers: RefCell<VecDeque<(String, Answer)>>,
    most_checks: Cell<u64>,
    size: Cell<[u32; 2]>,
    judge: RefCell<Judge>,
    heeds_checksums: Cell<bool>,
    has_started: Cell<bool>,
    /// From loading. A test can only expect them once it runs.
    untold: RefCell<Vec<Problem>>,
    /// The real time that no frame has covered yet.
    lag: Cell<f64>,
}

/// An act, and what came of it.
struct Turn {
    act: Entry,
    outcomes: Vec<Entry>,
    /// False for the act in which a game died, or after which it did.
    is_finished: bool,
}

impl Replay {
    pub(crate) fn of(recording: Recording) -> Rc<Self> {
        let replay = Self {
            entries: RefCell::new(recording.entries().peekable()),
            turns: RefCell::default(),
            answers: RefCell::default(),
            most_checks: Cell::default(),
            size: Cell::new(recording.size),
            judge: RefCell::default(),
            heeds_checksums: Cell::default(),
            has_started: Cell::default(),
            untold: RefCell::default(),
            lag: Cell::default(),
            recording,
        };
        replay.read_ahead();
        Rc::new(replay)
    }

    /// The game that it plays, not yet started, for a command with no window and no tools.
    pub(crate) fn new_game(
        self: &Rc<Self>,
        mut project: Project,
        additions: &Additions,
        observer: Rc<dyn Observer>,
    ) -> Result<Rc<Simulation>, Vec<Problem>> {
        let (registry, mut problems) = (additions.registry(), Vec::new());
        let fitted = self.recording.fit(&mut project, &mut problems);
        let Some(level) = fitted.and_then(|()| project.first_level(&registry, &mut problems)) else {
            return Err(problems);
        };
        self.untold.replace(problems);
        let setup = Setup { project, level, registry, seed: 0, observer, storage: Box::new(NoStorage) };
        Tape::Replaying(self.clone()).set_up(setup, additions).map_err(|problem| vec![*problem])
    }

    /// The length of the next frame, if there is one.
    pub(crate) fn next_seconds(&self) -> Option<f64> {
        let turns = self.turns.borrow();
        if let Entry::Frame(length, _) = turns.back()?.act { Some(length.seconds()) } else { None }
    }

    pub(super) fn let_pass(&self, seconds: f64) {
        self.lag.set((self.lag.get() + seconds).min(LONGEST_WAIT));
    }

    pub(super) fn is_behind(&self) -> bool {
        self.lag.get() > 0.0 && self.next_seconds().is_some()
    }

    /// Reports a difference that is still untold.
    pub(crate) fn conclude(&self, simulation: &Simulation) {
        let frame = simulation.clock().frame;
        let has_quit_early =
            simulation.has_quit() && self.next_seconds().is_some() && self.heeds_checksums.get();
        let early = has_quit_early && !self.judge.borrow().has_seen_difference();
        let verdict = self.judge.borrow_mut().last_word();
        self.tell(
            simulation,
            verdict.or(early.then(|| format!("the game quits in frame {frame}, and this recording goes on"))),
        );
    }

    pub(super) fn stop(&self, simulation: &Simulation) {
        self.conclude(simulation);
        let end = self.turns.borrow_mut().pop_front().filter(|turn| matches!(turn.act, Entry::Stop));
        self.play(
            simulation,
            end.unwrap_or(Turn { act: Entry::Stop, outcomes: Vec::new(), is_finished: false }),
            &[],
        );
    }

    /// What the storage said to this question in the act that is being done.
    pub(super) fn answer(&self, question: &str) -> Option<Answer> {
        let answers = &mut *self.answers.borrow_mut();
        Some(answers.remove(answers.iter().position(|(asked, _)| asked == question)?)?.1)
    }

    fn read_ahead(&self) {
        let entries = &mut *self.entries.borrow_mut();
        while self.next_seconds().is_none()
            && let Some(Ok(act)) = entries.next()
        {
            let is_outcome = |entry: &Result<Entry, String>| entry.as_ref().is_ok_and(|it| !it.is_act());
            let outcomes = std::iter::from_fn(|| entries.next_if(is_outcome)?.ok()).collect();
            self.turns.borrow_mut().push_back(Turn { act, outcomes, is_finished: entries.peek().is_some() });
        }
    }

    /// Plays up to and including an act of the kind that `is_goal`, and after the last frame all but the end.
    fn play_through(&self, simulation: &Simulation, is_goal: impl Fn(&Entry) -> bool, events: &[InputEvent]) {
        let next = || self.turns.borrow_mut().pop_front_if(|turn| !matches!(turn.act, Entry::Stop));
        let mut has_arrived = false;
        while (!has_arrived || self.next_seconds().is_none())
            && let Some(turn) = next()
        {
            has_arrived |= is_goal(&turn.act);
            self.play(simulation, turn, events);
            self.read_ahead();
        }
    }

    fn play(&self, simulation: &Simulation, Turn { act, outcomes, is_finished }: Turn, more: &[InputEvent]) {
        let (mut stops, mut censuses, mut answers) = (Vec::new(), Vec::new(), VecDeque::new());
        for outcome in outcomes {
            match outcome {
                Entry::Answer(question, answer) => answers.push_back((question, answer)),
                Entry::Checks(most) => self.most_checks.set(most),
                Entry::Stops(own) => stops = own,
                Entry::Sum(summary) => self.judge.borrow_mut().expect(summary),
                Entry::Census(changes) => censuses.push(changes),
                _ => {}
            }
        }
        self.answers.replace(answers);
        simulation.input_mut().devices.window_size = glam::UVec2::from(self.size.get()).as_vec2();
        // A true replay makes no more checks than the recording did, so the clock only stops one that has strayed.
        let plan = TimeStops { checks: self.most_checks.get().saturating_mul(2).min(MAX_CHECKS), stops };
        simulation.with_time_stops(plan, || match &act {
            Entry::Size(size) => self.size.set(*size),
            Entry::Edit => self.warn(
                simulation,
                "edited-game",
                "the game was edited while this was recorded, so it may differ",
            ),
            Entry::Start => simulation.start(),
            Entry::Frame(length, events) => simulation.step(length.seconds(), &[events, more].concat()),
            // Its reply, or its fault, was the typist's.
            Entry::Line(package, line) => drop(simulation.evaluate(package, line)),
            Entry::Stop => simulation.stop(),
            _ => {}
        });
        if is_finished && matches!(act, Entry::Start | Entry::Frame(..)) {
            let verdict = self.judge.borrow_mut().judge(simulation, &censuses, self.heeds_checksums.get());
            self.tell(simulation, verdict);
        }
    }

    fn tell(&self, simulation: &Simulation, verdict: Option<String>) {
        let hint = "a replay needs the game's files as they were, the same player on the same kind of machine, and no loop over a Lua table whose keys are tables";
        let problem = |verdict| Problem::error("replay-differs", verdict).in_file(&self.recording.file);
        simulation.report_all(verdict.map(|verdict| problem(verdict).with_hint(hint.to_owned())));
    }

    fn warn(&self, simulation: &Simulation, code: &'static str, message: &str) {
        simulation.report(Problem::warning(code, message).in_file(&self.recording.file));
    }
}

impl Playback for Replay {
    fn frames(&self) -> u64 {
        self.recording.frames
    }

    fn start(&self, simulation: &Simulation) {
        if self.has_started.replace(true) {
            return;
        }
        simulation.report_all(self.untold.take());
        if !self.recording.has_end {
            let message = format!(
                "the recorded game did not end in good order: it got as far as frame {}",
                self.frames()
            );
            self.warn(simulation, "unfinished-recording", &message);
        }
        self.recording.game.clip.iter().for_each(|clip| simulation.preview_clip(clip));
        self.play_through(simulation, |act| matches!(act, Entry::Start), &[]);
    }

    fn play_frame(&self, simulation: &Simulation, events: &[InputEvent]) -> bool {
        let Some(seconds) = self.next_seconds() else { return false };
        self.lag.set(self.lag.get() - seconds.min(LONGEST_WAIT));
        self.play_through(simulation, |act| matches!(act, Entry::Frame(..)), events);
        true
    }

    fn heed_checksums(&self) {
        self.heeds_checksums.set(true);
    }
}
