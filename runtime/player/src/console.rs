//! The terminal: what scripts print goes to stdout, and all else to stderr through `tracing`.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;
use std::rc::Rc;

use moonlet_bridge::DebugAdapter;
use moonlet_level::{Problem, Severity};
use moonlet_sim::{Observer, Simulation, Span};
use moonlet_view::Tone;
use serde::Serialize;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::commands::Status;
use crate::journal::Journal;
use crate::stats::Stats;
use crate::trace::Trace;

/// Ten thousand objects with the same fault would bury every other report.
const MAX_ALIKE: usize = 20;

pub(crate) fn install() {
    let format = tracing_subscriber::fmt().without_time().with_level(false).with_target(false);
    // The window's libraries log too, in words that are of no use to a player.
    let ours = Targets::new().with_target("moonlet", tracing::Level::INFO);
    // A program that embeds the engine may have a subscriber already, which then gets our messages.
    let _ = format.with_writer(std::io::stderr).log_internal_errors(false).finish().with(ours).try_init();
    let default_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !moonlet_bindings::is_catching_panics() {
            default_hook(panic);
        }
    }));
}

/// Writes a command's result to stdout.
pub(crate) fn print_json(value: &impl Serialize) {
    print_line(&serde_json::to_string_pretty(value).unwrap_or_default());
}

pub(crate) fn print_line(line: &str) {
    // A reader that has left, as `head` does, is no reason to stop the game.
    let _ = writeln!(std::io::stdout().lock(), "{line}");
}

/// Keeps problems until they are asked for. A debugger hears what is printed.
#[derive(Default)]
pub(crate) struct Witness {
    pub(crate) problems: RefCell<Vec<Problem>>,
    pub(crate) debugger: Option<Rc<DebugAdapter>>,
}

impl Observer for Witness {
    fn print(&self, line: &str) {
        print_line(line);
        self.debugger.iter().for_each(|debugger| debugger.show_line(line));
    }

    fn problem(&self, problem: Problem) {
        self.problems.borrow_mut().push(problem);
    }
}

#[derive(Default)]
pub(crate) struct Console {
    has_error: Cell<bool>,
    /// How often each message has come.
    counts: RefCell<BTreeMap<String, usize>>,
    pub(crate) journal: RefCell<Journal>,
    pub(crate) stats: Stats,
    /// Whether `stats` is wanted for the whole run, and whether for the moment.
    keeps_stats: bool,
    pub(crate) is_metered: Cell<bool>,
    trace: Option<Trace>,
    pub(crate) debugger: OnceCell<Rc<DebugAdapter>>,
}

impl Console {
    /// For a game that is timed, or traced to a file.
    pub(crate) fn measuring(keeps_stats: bool, trace_path: Option<&Path>) -> Self {
        let mut console = Self { keeps_stats, ..Self::default() };
        match trace_path.map(Trace::create).transpose() {
            Ok(trace) => console.trace = trace,
            Err(problem) => console.problem(*problem),
        }
        console
    }

    /// Marks `step` as the simulation's next frame in the trace.
    pub(crate) fn in_frame(&self, simulation: &Simulation, step: impl FnOnce()) {
        self.trace.iter().for_each(|trace| trace.enter_frame(simulation.clock().frame + 1));
        step();
        self.trace.iter().for_each(Trace::exit);
    }

    /// For one test, under the same debugger.
    pub(crate) fn witness(&self) -> Rc<Witness> {
        Rc::new(Witness { problems: RefCell::default(), debugger: self.debugger.get().cloned() })
    }

    pub(crate) fn report_all(&self, problems: impl IntoIterator<Item = Problem>) {
        problems.into_iter().for_each(|problem| self.problem(problem));
    }

    /// Ends the trace, owns up to what was not shown, and gives the exit status.
    pub(crate) fn finish(&self, could_start: bool) -> Status {
        self.report_all(self.trace.as_ref().and_then(Trace::finish));
        self.settle_counts();
        self.debugger.get().inspect(|debugger| debugger.close());
        Status::of(could_start, self.has_error.get())
    }

    fn settle_counts(&self) {
        for (message, count) in self.counts.take().into_iter().filter(|(_, count)| *count > MAX_ALIKE) {
            let more = count - MAX_ALIKE;
            tracing::info!("{more} more of {message:?} are not shown; `moonlet check --json` lists all");
        }
    }
}

impl Observer for Console {
    fn print(&self, line: &str) {
        print_line(line);
        self.journal.borrow_mut().write(Tone::Plain, line);
        self.debugger.get().inspect(|debugger| debugger.show_line(line));
    }

    fn problem(&self, problem: Problem) {
        self.journal.borrow_mut().record(&problem);
        let mut counts = self.counts.borrow_mut();
        let count = counts.entry(problem.message.clone()).or_default();
        *count += 1;
        self.has_error.set(self.has_error.get() || problem.severity == Severity::Error);
        self.debugger
            .get()
            .filter(|_| *count <= MAX_ALIKE)
            .inspect(|debugger| debugger.show_problem(&problem));
        match problem.severity {
            _ if *count > MAX_ALIKE => {}
            Severity::Warning => tracing::warn!("{problem}"),
            Severity::Error => tracing::error!("{problem}"),
        }
    }

    fn reloaded(&self, file: &str) {
        self.journal.borrow_mut().forget_errors_of(file);
        self.stats.forget_addresses();
        // An error that outlives many saves must be shown after each.
        self.settle_counts();
    }

    fn withdrawn(&self, problem: &Problem) {
        self.journal.borrow_mut().withdraw(problem);
    }

    fn wants_spans(&self) -> bool {
        self.keeps_stats || self.is_metered.get() || self.trace.is_some()
    }

    fn enter(&self, span: Span) {
        self.trace.iter().for_each(|trace| trace.enter(span));
        self.stats.enter(span);
    }

    fn exit(&self) {
        self.stats.exit();
        self.trace.iter().for_each(Trace::exit);
    }
}
