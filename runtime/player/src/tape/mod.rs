//! `--record` and `--replay`. All that reaches the simulation from outside goes through a [`Tape`].

mod checksums;
mod entry;
mod reader;
mod recorder;
mod replay;
mod storage;
mod writer;

use std::path::PathBuf;
use std::rc::Rc;

use moonlet_bindings::Additions;
use moonlet_level::{Problem, Project};
use moonlet_sim::{Fault, InputEvent, Playback, SavePlace, Setup, Simulation};

pub(crate) use self::reader::Recording;
use self::recorder::Recorder;
pub(crate) use self::replay::Replay;
use self::storage::{FIRST_SAVE, TapedStorage};
use crate::storage::SavesInMemory;

/// What a test's recording has in place of `.test.lua`.
pub(crate) const EXTENSION: &str = "replay";

#[derive(clap::Args)]
pub(crate) struct Flags {
    /// Keeps the input, the frame times and all else that it takes to play this game again
    #[arg(long, value_name = "FILE.replay")]
    record: Option<PathBuf>,
    /// Plays a recording, and reports where the game differs from it; writes no store or save
    #[arg(long, value_name = "FILE.replay", conflicts_with_all = ["record", "input", "seed", "size", "clip", "link"])]
    replay: Option<PathBuf>,
}

#[derive(Clone, Default)]
pub(crate) enum Tape {
    #[default]
    None,
    Recording(Rc<Recorder>),
    Replaying(Rc<Replay>),
}

impl Tape {
    pub(crate) fn open(flags: &Flags, clip: Option<&str>) -> Result<Self, Fault> {
        Ok(match (&flags.record, &flags.replay) {
            (Some(path), _) => Self::Recording(Rc::new(Recorder::new(path, clip))),
            (_, Some(path)) => {
                let replay = Replay::of(Recording::read(path)?);
                replay.heed_checksums();
                Self::Replaying(replay)
            }
            _ => Self::None,
        })
    }

    pub(crate) fn replay(&self) -> Option<&Replay> {
        if let Self::Replaying(replay) = self { Some(replay) } else { None }
    }

    /// Gives the project the level and the mods of a replay, if it can.
    pub(crate) fn fit(&self, project: &mut Project, problems: &mut Vec<Problem>) -> Option<()> {
        self.replay().map_or(Some(()), |replay| replay.recording.fit(project, problems))
    }

    /// Makes the game, with the tape between it and its storage.
    pub(crate) fn set_up(&self, mut setup: Setup, additions: &Additions) -> Result<Rc<Simulation>, Fault> {
        let make = |setup| Simulation::new(setup, additions.script_host());
        match self {
            Self::None => return Ok(make(setup)),
            Self::Recording(recorder) => recorder.begin(&setup)?,
            Self::Replaying(replay) => {
                (setup.seed, setup.storage) = (replay.recording.game.seed, Box::<SavesInMemory>::default())
            }
        }
        setup.storage = Box::new(TapedStorage::new(self.clone(), setup.storage));
        let simulation = make(setup);
        simulation.make_repeatable();
        if self.replay().is_some_and(|replay| replay.recording.first_answers.contains_key(FIRST_SAVE)) {
            simulation.load_game(SavePlace::File("the recorded save".as_ref()))?;
        }
        Ok(simulation)
    }

    pub(crate) fn start(&self, simulation: &Simulation) {
        match self {
            Self::None => simulation.start(),
            Self::Recording(recorder) => recorder.start(simulation),
            Self::Replaying(replay) => replay.start(simulation),
        }
    }

    /// A replay has its own time and events.
    pub(crate) fn step(&self, simulation: &Simulation, seconds: f64, events: &[InputEvent]) {
        match self {
            Self::None => simulation.step(seconds, events),
            Self::Recording(recorder) => recorder.step(simulation, seconds, events),
            Self::Replaying(replay) => _ = replay.play_frame(simulation, &[]),
        }
    }

    /// Runs a line of the console.
    pub(crate) fn evaluate(
        &self,
        simulation: &Simulation,
        package: &str,
        line: &str,
    ) -> Result<String, Fault> {
        match self {
            Self::Recording(recorder) => recorder.evaluate(simulation, package, line),
            _ => simulation.evaluate(package, line),
        }
    }

    pub(crate) fn stop(&self, simulation: &Simulation) {
        match self {
            Self::None => simulation.stop(),
            Self::Recording(recorder) => recorder.stop(simulation),
            Self::Replaying(replay) => replay.stop(simulation),
        }
    }

    /// Whether a replay has no more frames.
    pub(crate) fn is_over(&self) -> bool {
        self.replay().is_some_and(|replay| replay.next_seconds().is_none())
    }

    /// How many frames to play when this much real time has passed. A replay keeps its own pace.
    pub(crate) fn frames_in(&self, seconds: f64) -> impl Iterator<Item = ()> + use<'_> {
        const MOST: usize = 100;
        let replay = self.replay().inspect(|replay| replay.let_pass(seconds));
        std::iter::repeat_n((), if replay.is_some() { MOST } else { 1 })
            .take_while(move |()| replay.is_none_or(Replay::is_behind))
    }
}
