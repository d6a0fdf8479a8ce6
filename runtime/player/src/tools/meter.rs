//! F3: the time and memory of each mod and script, as the game runs.

use std::time::{Duration, Instant};

use moonlet_sim::Simulation;
use moonlet_view::{Area, Panel, Row, Tone};

use crate::stats::{Entry, Mark, Report, Stats};

/// Figures that changed in every frame could not be read.
const PERIOD: Duration = Duration::from_millis(500);
const WIDTH: usize = 62;
/// The columns after the name.
const FIGURES_WIDTH: usize = 26;

pub(super) struct Meter {
    /// These three are of the period that is being measured.
    mark: Mark,
    start: Instant,
    frames: u64,
    /// The last whole period, and its frames.
    measured: Option<(Report, u64)>,
}

impl Meter {
    pub(super) fn new(stats: &Stats) -> Self {
        Self { mark: stats.mark(), start: Instant::now(), frames: 0, measured: None }
    }

    pub(super) fn count_frame(&mut self) {
        self.frames += 1;
    }

    pub(super) fn panel(&mut self, free: Area, simulation: &Simulation, stats: &Stats) -> Panel {
        let (report, frames) = match self.measured.take() {
            Some(measured) if self.start.elapsed() < PERIOD || self.frames == 0 => measured,
            _ => {
                let measured = (stats.report(&self.mark, &simulation.usage()), self.frames);
                *self = Self::new(stats);
                measured
            }
        };
        let area = Area { width: free.width.min(WIDTH), ..free };
        let rows = rows(&report, frames, area);
        self.measured = Some((report, frames));
        Panel { area: area.split(rows.len()).0, rows }
    }
}

fn rows(report: &Report, frames: u64, area: Area) -> Vec<Row> {
    let width = area.text_width().saturating_sub(FIGURES_WIDTH);
    let line = |tone, [name, calls, time, memory]: [&str; 4]| {
        Row::new(tone, format!("{name:width$.width$} {calls:>7} {time:>7} {memory:>9}"))
    };
    let row = |tone, name: &str, entry: &Entry| {
        let calls = format!("{:.0}", entry.cost.calls as f64 / frames.max(1) as f64);
        line(tone, [name, &calls, &format!("{:.3}", entry.milliseconds(frames)), &entry.kilobytes()])
    };
    // Every mod keeps its row, and their slowest scripts share the rest.
    let spare = area.height.saturating_sub(1 + report.packages.len());
    let mut times: Vec<_> =
        report.packages.iter().flat_map(|it| &it.scripts).map(|it| it.cost.time).collect();
    times.sort_unstable_by(|a, b| b.cmp(a));
    let is_shown = |script: &&Entry| times.get(spare).is_none_or(|cut| script.cost.time > *cut);

    let mut rows = vec![line(Tone::Faint, ["Each frame (F3)", "calls", "ms", "KB"])];
    for package in &report.packages {
        rows.push(if package.is_stopped {
            row(Tone::Error, &format!("{} (stopped)", package.name), package)
        } else {
            row(Tone::Heading, &package.name, package)
        });
        let scripts = package.scripts.iter().filter(is_shown);
        rows.extend(scripts.map(|script| {
            row(Tone::Plain, &format!("  {}", tail_of(&script.name, width.saturating_sub(2))), script)
        }));
    }
    rows.extend(report.systems.iter().map(|system| row(Tone::Faint, &system.name, system)));
    rows
}

/// A path's end says the most.
fn tail_of(path: &str, width: usize) -> String {
    path.chars().skip(path.chars().count().saturating_sub(width)).collect()
}
