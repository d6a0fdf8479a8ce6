//! `--trace`: frames, systems and script calls as `tracing` spans, written in Chrome's trace format.
//!
//! The `tracing-chrome` crate queues events without bound, and panics when the disk is full.

use std::cell::RefCell;
use std::fmt;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use moonlet_level::Problem;
use moonlet_sim::Span;
use serde::Serialize;
use serde_json::{Map, Value};
use tracing::field::{Field, Visit};
use tracing::span::{Attributes, EnteredSpan, Id};
use tracing::{Dispatch, info_span};
use tracing_subscriber::layer::Context;
use tracing_subscriber::prelude::*;
use tracing_subscriber::{Layer, Registry};

use crate::disk::{self, unwritable};

/// About 250 MB, which is as much as trace viewers open.
const MAX_EVENTS: usize = 2_000_000;

pub(crate) struct Trace {
    path: PathBuf,
    /// Apart from the terminal's, which would put the open spans before each of its lines.
    dispatch: Dispatch,
    open: RefCell<Vec<EnteredSpan>>,
    writer: ChromeWriter,
}

impl Trace {
    pub(crate) fn create(path: &Path) -> Result<Self, Box<Problem>> {
        let mut file = BufWriter::new(disk::create(path).map_err(|error| unwritable(path, error))?);
        let output = Output { outcome: file.write_all(b"["), file, events: 0 };
        let writer = ChromeWriter { start: Instant::now(), output: Arc::new(Mutex::new(output)) };
        let dispatch = Dispatch::new(Registry::default().with(writer.clone()));
        Ok(Self { path: path.to_owned(), dispatch, open: RefCell::default(), writer })
    }

    pub(crate) fn enter(&self, span: Span) {
        self.push(|| match span {
            Span::System(name) => info_span!("system", name),
            Span::Script(package, script) => {
                info_span!("script", name = &*script.file, "mod" = package)
            }
        });
    }

    pub(crate) fn enter_frame(&self, frame: u64) {
        self.push(|| info_span!("frame", frame));
    }

    pub(crate) fn exit(&self) {
        let span = self.open.borrow_mut().pop();
        tracing::dispatcher::with_default(&self.dispatch, || drop(span));
    }

    /// Ends the file, and gives what went wrong with it.
    pub(crate) fn finish(&self) -> Option<Problem> {
        let output = &mut *self.writer.output();
        let ended = output.file.write_all(b"\n]\n").and_then(|()| output.file.flush());
        if let Err(error) = output.outcome.as_ref().and(ended.as_ref()) {
            return Some(unwritable(&self.path, error));
        }
        (output.events > MAX_EVENTS).then(|| {
            Problem::warning("limit", format!("the trace holds only the first {MAX_EVENTS} spans"))
                .in_file(self.path.display())
        })
    }

    fn push(&self, make: impl FnOnce() -> tracing::Span) {
        let span = tracing::dispatcher::with_default(&self.dispatch, || make().entered());
        self.open.borrow_mut().push(span);
    }
}

/// Writes each span when it closes. Its name is the category, and its `name` field the title.
#[derive(Clone)]
struct ChromeWriter {
    start: Instant,
    output: Arc<Mutex<Output>>,
}

struct Output {
    file: BufWriter<File>,
    events: usize,
    outcome: io::Result<()>,
}

/// What is kept with an open span.
struct Opened {
    fields: Map<String, Value>,
    at: Duration,
}

/// A "complete event", with times in microseconds.
#[derive(Serialize)]
struct Event<'a> {
    name: Value,
    cat: &'a str,
    ph: &'a str,
    ts: f64,
    dur: f64,
    pid: u32,
    tid: u32,
    args: Map<String, Value>,
}

impl ChromeWriter {
    fn output(&self) -> MutexGuard<'_, Output> {
        self.output.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Layer<Registry> for ChromeWriter {
    fn on_new_span(&self, attributes: &Attributes, id: &Id, context: Context<Registry>) {
        let Some(span) = context.span(id) else { return };
        let mut opened = Opened { fields: Map::new(), at: self.start.elapsed() };
        attributes.record(&mut opened);
        span.extensions_mut().insert(opened);
    }

    fn on_close(&self, id: Id, context: Context<Registry>) {
        let now = self.start.elapsed();
        let Some(span) = context.span(&id) else { return };
        let Some(Opened { mut fields, at }) = span.extensions_mut().remove() else { return };
        let output = &mut *self.output();
        output.events += 1;
        if output.events > MAX_EVENTS || output.outcome.is_err() {
            return;
        }
        let name = fields.remove("name").unwrap_or_else(|| span.name().into());
        let [ts, dur] = [at, now - at].map(|time| time.as_nanos() as f64 / 1000.0);
        let event = Event { name, cat: span.name(), ph: "X", ts, dur, pid: 1, tid: 1, args: fields };
        let separator = if output.events == 1 { "\n" } else { ",\n" };
        output.outcome = (output.file.write_all(separator.as_bytes()))
            .and_then(|()| Ok(serde_json::to_writer(&mut output.file, &event)?));
    }
}

impl Visit for Opened {
    fn record_str(&mut self, field: &Field, value: &str) {
        self.fields.insert(field.name().to_owned(), value.into());
    }

    fn record_u64(&mut self, field: &Field, value: u64) {
        self.fields.insert(field.name().to_owned(), value.into());
    }

    fn record_debug(&mut self, field: &Field, value: &dyn fmt::Debug) {
        self.record_str(field, &format!("{value:?}"));
    }
}
