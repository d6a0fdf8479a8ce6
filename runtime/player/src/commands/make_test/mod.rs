//! `moonlet make-test`.

mod dialect;
mod facts;

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use moonlet_bindings::Additions;
use moonlet_level::{Problem, Project, Severity};
use moonlet_sim::{Observer, Playback, Simulation};

use self::dialect::{Dialect, LUA, RHAI};
use self::facts::Facts;
use super::Status;
use crate::console::Console;
use crate::disk::write_atomically;
use crate::sources::ModFolders;
use crate::tape::{EXTENSION, Recording, Replay};

/// The test looks at the game this many times, evenly spread.
const LOOKS: u64 = 4;
/// An error is known by the start of its message, since the rest often quotes values.
const ERROR_CHARACTERS: usize = 80;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// What `run --record` wrote
    recording: PathBuf,
    /// The project's folder
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Writes tests/NAME.test.lua and tests/NAME.replay [default: the recording's name]
    #[arg(long)]
    name: Option<String>,
    /// Writes the test in Rhai
    #[arg(long)]
    rhai: bool,
    #[command(flatten)]
    mods: ModFolders,
}

/// Keeps the game's problems, and drops what it prints.
#[derive(Default)]
struct Listener(RefCell<Vec<Problem>>);

impl Observer for Listener {
    fn print(&self, _: &str) {}

    fn problem(&self, problem: Problem) {
        self.0.borrow_mut().push(problem);
    }
}

pub(crate) fn execute(arguments: &Arguments, additions: &Additions) -> Status {
    let (console, mut problems) = (Console::default(), Vec::new());
    let opened = arguments.mods.open(&arguments.path, &mut problems);
    console.report_all(problems);
    let made =
        opened.ok_or_else(Vec::new).and_then(|(project, _)| make(arguments, project, additions, &console));
    let made = made.map(|path| tracing::info!("wrote {}, which `moonlet test` runs", path.display()));
    let could_start = made.map_err(|problems| console.report_all(problems)).is_ok();
    console.finish(could_start)
}

fn make(
    arguments: &Arguments,
    project: Project,
    additions: &Additions,
    console: &Console,
) -> Result<PathBuf, Vec<Problem>> {
    let alone = |problem: Box<Problem>| vec![*problem];
    let bytes = Recording::bytes_of(&arguments.recording).map_err(alone)?;
    let replay =
        Replay::of(Recording::parse(&bytes, arguments.recording.display().to_string()).map_err(alone)?);
    let (name, dialect) = (name_of(arguments), if arguments.rhai { &RHAI } else { &LUA });
    let place = |extension: &str| project.root.join("tests").join(format!("{name}.{extension}"));
    let (script, copy) = (place(dialect.extension), place(EXTENSION));
    if !project.root.join("moonlet.toml").is_file() {
        let problem =
            Problem::error("no-project", "a test is written into a project's folder, and this is none");
        return Err(vec![problem.in_file(arguments.path.display())]);
    }
    refuse_to_replace(&script, None).and_then(|()| refuse_to_replace(&copy, Some(&bytes))).map_err(alone)?;

    let listener = Rc::new(Listener::default());
    let simulation = replay.new_game(project, additions, listener.clone())?;
    let steps = play(&simulation, &replay, dialect);
    let (differences, problems): (Vec<_>, Vec<_>) =
        listener.0.take().into_iter().partition(|it| it.code == "replay-differs");
    let (errors, warnings): (Vec<_>, Vec<_>) =
        problems.into_iter().partition(|it| it.severity == Severity::Error);
    let text = compose(dialect, &name, &errors, differences.is_empty().then_some(replay.frames()), steps);
    let hint = || "the test expects the game as it plays now, and does not compare every frame".to_owned();
    console.report_all(
        warnings.into_iter().chain(differences.into_iter().map(|it| it.into_warning().with_hint(hint()))),
    );
    write_atomically(&copy, &bytes).and_then(|()| write_atomically(&script, &text)).map_err(alone)?;
    Ok(script)
}

/// It goes into a path and a comment, so only harmless characters are kept.
fn name_of(Arguments { name, recording, .. }: &Arguments) -> String {
    let stem = || recording.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let name = name.clone().filter(|name| !name.is_empty()).unwrap_or_else(stem);
    name.replace(|character: char| !character.is_alphanumeric() && character != '-', "_")
}

fn refuse_to_replace(path: &Path, harmless: Option<&[u8]>) -> Result<(), Box<Problem>> {
    if !path.exists() || harmless.is_some_and(|own| Recording::bytes_of(path).is_ok_and(|bytes| bytes == own))
    {
        return Ok(());
    }
    let problem =
        Problem::error("unwritable-file", "this file exists, and is left as it is").in_file(path.display());
    Err(Box::new(problem.with_hint("choose another name with --name".to_owned())))
}

/// Plays it all, and gives the lines of a test that does the same and asserts what changes.
fn play(simulation: &Simulation, replay: &Replay, dialect: &Dialect) -> Vec<String> {
    replay.heed_checksums();
    replay.start(simulation);
    let (mut lines, mut former) = (Vec::new(), Facts::of(simulation, dialect));
    let mut goals = Vec::from_iter((1..=LOOKS).map(|look| (replay.frames() * look).div_ceil(LOOKS)));
    goals.dedup();
    for goal in goals {
        let count = goal - simulation.clock().frame;
        (0..count).for_each(|_| _ = replay.play_frame(simulation, &[]));
        let facts = Facts::of(simulation, dialect);
        lines.extend([
            String::new(),
            dialect.comment(&format!("Frame {goal}")),
            dialect.command("Step", &count.to_string()),
        ]);
        lines.extend(facts.assertions_since(&former, dialect));
        former = facts;
    }
    replay.conclude(simulation);
    lines
}

fn compose(
    dialect: &Dialect,
    name: &str,
    errors: &[Problem],
    matching_frames: Option<u64>,
    steps: Vec<String>,
) -> String {
    let expect = |error: &Problem| {
        let words = String::from_iter(error.message.chars().take(ERROR_CHARACTERS));
        dialect.command("ExpectError", &dialect.quoted(if words.is_empty() { error.code } else { &words }))
    };
    let note =
        dialect.comment("The recorded game had these errors. Remove the line of one that must not come.");
    let expected = Vec::from_iter(errors.first().map(|_| note).into_iter().chain(errors.iter().map(expect)));
    let mut tests = Vec::new();
    if let Some(frames) = matching_frames {
        let lines = [dialect.command("MatchRecording", ""), dialect.command("Step", &frames.to_string())];
        let about =
            "Any change in any frame fails this. Remove it once the game is meant to play differently.";
        tests.push(dialect.test(about, "TestEveryFrameIsAsRecorded", expected.iter().chain(&lines)));
    }
    let about = "Keep the lines that matter, correct those that show the bug, and add your own.";
    let lines = expected.iter().chain(&steps).skip_while(|line| line.is_empty());
    tests.push(dialect.test(about, "TestWhatHappens", lines));
    dialect.file(&format!("Each test here plays {name}.{EXTENSION}, frame by frame as it steps."), &tests)
}
