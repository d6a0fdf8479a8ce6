//! The terminal: what scripts print goes to stdout, and all else to stderr through `tracing`.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::io::Write;

use moonlet_level::{Problem, Severity};
use moonlet_sim::{Observer, Span};
use serde::Serialize;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::commands::Status;
use crate::stats::Stats;

/// Ten thousand objects with the same fault would bury every other report.
const MAX_ALIKE: usize = 20;

pub(crate) fn install() {
    let format = tracing_subscriber::fmt().without_time().with_level(false).with_target(false);
    // The window's libraries log too, in words that are of no use to a player.
    let ours = Targets::new().with_target("moonlet", tracing::Level::INFO);
    format.with_writer(std::io::stderr).log_internal_errors(false).finish().with(ours).init();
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

fn print_line(line: &str) {
    // A reader that has left, as `head` does, is no reason to stop the game.
    let _ = writeln!(std::io::stdout().lock(), "{line}");
}

#[derive(Default)]
pub(crate) struct Console {
    has_error: Cell<bool>,
    /// How often each message has come.
    counts: RefCell<BTreeMap<String, usize>>,
    pub(crate) stats: Option<Stats>,
}

impl Console {
    pub(crate) fn with_stats(stats: Option<Stats>) -> Self {
        Self { stats, ..Self::default() }
    }

    pub(crate) fn report_all(&self, problems: impl IntoIterator<Item = Problem>) {
        problems.into_iter().for_each(|problem| self.problem(problem));
    }

    /// Owns up to what was not shown, and gives the exit status.
    pub(crate) fn finish(&self, could_start: bool) -> Status {
        for (message, count) in self.counts.take().into_iter().filter(|(_, count)| *count > MAX_ALIKE) {
            let more = count - MAX_ALIKE;
            tracing::info!("{more} more of {message:?} are not shown; `moonlet check --json` lists all");
        }
        Status::of(could_start, self.has_error.get())
    }
}

impl Observer for Console {
    fn print(&self, line: &str) {
        print_line(line);
    }

    fn problem(&self, problem: Problem) {
        let mut counts = self.counts.borrow_mut();
        let count = counts.entry(problem.message.clone()).or_default();
        *count += 1;
        self.has_error.set(self.has_error.get() || problem.severity == Severity::Error);
        match problem.severity {
            _ if *count > MAX_ALIKE => {}
            Severity::Warning => tracing::warn!("{problem}"),
            Severity::Error => tracing::error!("{problem}"),
        }
    }

    fn wants_spans(&self) -> bool {
        self.stats.is_some()
    }

    fn enter(&self, span: Span) {
        self.stats.iter().for_each(|stats| stats.enter(span));
    }

    fn exit(&self) {
        self.stats.iter().for_each(Stats::exit);
    }
}
