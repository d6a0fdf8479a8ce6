//! Notes each act before it is done, so that the frame in which a game dies is kept too.

use std::cell::{Cell, RefCell};
use std::io;
use std::path::{Path, PathBuf};
use std::rc::{Rc, Weak};

use moonlet_level::{Level, Problem, Text};
use moonlet_sim::{Fault, InputEvent, Setup, Simulation, TimeStops};

use super::checksums::Notary;
use super::entry::{Entry, Game, Length, is_sound};
use super::writer::Writer;
use crate::disk::{check_writable, unwritable};
use crate::input::MAX_SIDE;

pub(crate) struct Recorder {
    path: PathBuf,
    clip: Option<Text>,
    /// What comes before the start. It waits, so that a game that cannot start leaves an older recording alone.
    preface: RefCell<Option<Vec<Entry>>>,
    /// Missing until the game starts, and after a failure.
    writer: RefCell<Option<Writer>>,
    /// Kept until the simulation can be told.
    failure: Cell<Option<Problem>>,
    notary: RefCell<Notary>,
    size: Cell<[u32; 2]>,
    most_checks: Cell<u64>,
    /// The count of reloads and the level as the last act left them. Only an edit changes them between acts.
    sources: RefCell<Option<(u64, Weak<Level>)>>,
}

impl Recorder {
    pub(super) fn new(path: &Path, clip: Option<&str>) -> Self {
        Self {
            path: path.to_owned(),
            clip: clip.map(Text::from),
            preface: RefCell::default(),
            writer: RefCell::default(),
            failure: Cell::default(),
            notary: RefCell::default(),
            size: Cell::default(),
            most_checks: Cell::default(),
            sources: RefCell::default(),
        }
    }

    pub(super) fn begin(&self, Setup { project, seed, .. }: &Setup) -> Result<(), Fault> {
        let game = Game {
            player: env!("CARGO_PKG_VERSION").into(),
            level: project.level.as_str().into(),
            seed: *seed,
            packages: project.packages().map(|it| (it.name.clone(), it.version().into())).collect(),
            clip: self.clip.clone(),
            debug: project.debug,
        };
        self.preface.replace(Some(vec![Entry::Game(game)]));
        check_writable(&self.path)
    }

    pub(super) fn start(&self, simulation: &Simulation) {
        let mut preface = self.preface.take().into_iter().flatten();
        match preface.next().map(|game| Writer::create(&self.path, &game)).transpose() {
            Ok(writer) => _ = self.writer.replace(writer),
            Err(error) => self.fail(error),
        }
        preface.for_each(|entry| self.keep(entry));
        self.act(simulation, Entry::Start, || simulation.start());
        self.note_checksums(simulation, false);
    }

    /// The game gets the frame as a replay will read it.
    pub(super) fn step(&self, simulation: &Simulation, seconds: f64, events: &[InputEvent]) {
        let (length, events) =
            (Length::near(seconds), Vec::from_iter(events.iter().filter(|it| is_sound(it)).cloned()));
        self.act(simulation, Entry::Frame(length, events.clone()), || {
            simulation.step(length.seconds(), &events)
        });
        self.note_checksums(simulation, false);
    }

    pub(super) fn evaluate(
        &self,
        simulation: &Simulation,
        package: &str,
        line: &str,
    ) -> Result<String, Fault> {
        self.act(simulation, Entry::Line(package.into(), line.into()), || simulation.evaluate(package, line))
    }

    pub(super) fn stop(&self, simulation: &Simulation) {
        self.note_checksums(simulation, true);
        self.act(simulation, Entry::Stop, || simulation.stop());
        self.write(Writer::finish);
        simulation.report_all(self.failure.take());
    }

    /// Adds an entry that must be kept even if the game dies right after.
    pub(super) fn keep(&self, entry: Entry) {
        match &mut *self.preface.borrow_mut() {
            Some(preface) => preface.push(entry),
            None => self.write(|writer| writer.add(&entry).and_then(|()| writer.flush())),
        }
    }

    fn act<T>(&self, simulation: &Simulation, act: Entry, work: impl FnOnce() -> T) -> T {
        self.note_changes(simulation);
        self.keep(act);
        let (result, TimeStops { checks, stops }) = simulation.with_time_stops(TimeStops::default(), work);
        if checks > self.most_checks.get() {
            self.most_checks.set(checks.next_power_of_two());
            self.keep(Entry::Checks(self.most_checks.get()));
        }
        if !stops.is_empty() {
            self.keep(Entry::Stops(stops));
        }
        self.sources.replace(Some((simulation.reloads(), Rc::downgrade(&simulation.level()))));
        simulation.report_all(self.failure.take());
        result
    }

    fn note_changes(&self, simulation: &Simulation) {
        let size =
            simulation.input().devices.window_size.as_uvec2().to_array().map(|side| side.clamp(1, MAX_SIDE));
        if self.size.replace(size) != size {
            self.keep(Entry::Size(size));
        }
        let is_stale = |(reloads, level): (u64, Weak<Level>)| {
            reloads != simulation.reloads() || level.as_ptr() != Rc::as_ptr(&simulation.level())
        };
        if self.sources.take().is_some_and(is_stale) {
            self.keep(Entry::Edit);
            let problem = Problem::warning(
                "edited-game",
                "the game was edited while it was recorded, so a replay may differ",
            );
            let hint = "a recording keeps no edits: record with --no-watch, and without --link".to_owned();
            simulation.report(problem.in_file(self.path.display()).with_hint(hint));
        }
    }

    /// They reach the file with the next act.
    fn note_checksums(&self, simulation: &Simulation, is_last: bool) {
        self.write(|writer| {
            let notary = &mut *self.notary.borrow_mut();
            let entries = if is_last { [None, notary.census()] } else { notary.witness(simulation) };
            entries.iter().flatten().try_for_each(|entry| writer.add(entry))
        });
    }

    fn write(&self, work: impl FnOnce(&mut Writer) -> io::Result<()>) {
        let writer = &mut *self.writer.borrow_mut();
        if let Some(Err(error)) = writer.as_mut().map(work) {
            self.fail(error);
            *writer = None;
        }
    }

    fn fail(&self, error: io::Error) {
        let hint = "the game goes on, and the recording ends here".to_owned();
        self.failure.set(Some(unwritable(&self.path, error).with_hint(hint)));
    }
}
