//! One editor's time with the game: its requests, the stops, and what is printed.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use moonlet_bindings::{DebugClient, Debugger, Reason, Resume, StackFrame};
use moonlet_sim::Simulation;
use serde_json::{Value, json};

use super::GLANCE;
use super::breakpoints::Breakpoints;
use super::inspection::Inspection;
use super::sources::Sources;
use super::wire::{self, Answer, Request, THREAD};
use crate::socket::{Peer, Server};

/// A flood of requests must leave time for the game.
const REQUESTS_PER_TURN: usize = 4;
/// Between two sendings. More than this is left out.
const MAX_OUTPUT_BYTES: usize = 1 << 20;
const MAX_OUTPUT_EVENTS: usize = 32;

#[derive(Clone)]
pub(super) struct Game {
    pub(super) simulation: Weak<Simulation>,
    pub(super) debugger: Rc<Debugger>,
}

/// Scripts run while it answers, and print, so it holds no borrow of its output or its peer meanwhile.
pub(super) struct Session {
    itself: Weak<Self>,
    server: Rc<Server<Request>>,
    peer: RefCell<Option<Rc<Peer<Request>>>>,
    game: RefCell<Game>,
    interrupted: Arc<AtomicBool>,
    /// A game that the editor has started would otherwise be left with nobody to end it.
    ends_game: Cell<bool>,
    /// "Run without debugging".
    only_watches: Cell<bool>,
    is_configured: Cell<bool>,
    breaks_on_errors: Cell<bool>,
    was_held: Cell<bool>,
    wants_pause: Cell<bool>,
    sources: RefCell<Sources>,
    breakpoints: RefCell<Breakpoints>,
    /// By category.
    output: RefCell<Vec<(&'static str, String)>>,
    last_flush: Cell<Instant>,
}

impl Session {
    pub(super) fn begin(
        (server, peer): (Rc<Server<Request>>, Peer<Request>),
        game: Game,
        ends_game: bool,
        interrupted: Arc<AtomicBool>,
    ) -> Rc<Self> {
        server.welcome(&peer);
        Rc::new_cyclic(|itself| Self {
            itself: itself.clone(),
            server,
            peer: RefCell::new(Some(Rc::new(peer))),
            game: game.into(),
            interrupted,
            ends_game: ends_game.into(),
            only_watches: false.into(),
            is_configured: false.into(),
            breaks_on_errors: false.into(),
            was_held: false.into(),
            wants_pause: false.into(),
            sources: RefCell::default(),
            breakpoints: RefCell::default(),
            output: RefCell::default(),
            last_flush: Instant::now().into(),
        })
    }

    /// Goes on with another simulation, as each test has.
    pub(super) fn follow(&self, game: Game) {
        self.game.replace(game).debugger.detach();
        self.breakpoints.borrow_mut().forget_revision();
        self.attach();
        self.between_frames(false);
    }

    fn attach(&self) {
        if let Some(itself) = self.itself.upgrade().filter(|_| self.is_open() && !self.only_watches.get()) {
            self.debugger().break_on_errors(self.breaks_on_errors.get());
            self.debugger().attach(itself);
        }
    }

    pub(super) fn between_frames(&self, has_started: bool) {
        if has_started {
            self.debugger().finish_pausing();
        }
        self.poll();
    }

    pub(super) fn is_open(&self) -> bool {
        self.peer.borrow().is_some()
    }

    pub(super) fn is_configured(&self) -> bool {
        self.is_configured.get()
    }

    /// Whether the game has stood still since this was last asked.
    pub(super) fn was_held(&self) -> bool {
        self.was_held.take()
    }

    /// Waits so long for a request, and answers it. Gives nothing if none came, and else how to go on, if it said.
    pub(super) fn answer_next(
        &self,
        patience: Duration,
        stop: Option<&mut Inspection>,
    ) -> Option<Option<Resume>> {
        let Some(peer) = self.peer.borrow().clone() else {
            std::thread::sleep(patience);
            return None;
        };
        let request = match peer.request(patience) {
            Some(Ok(request)) => request,
            None => {
                self.server.arrival().inspect(|rival| rival.say_goodbye("another debugger is attached"));
                return None;
            }
            Some(Err(reason)) => {
                peer.say_goodbye(&reason);
                self.end();
                return None;
            }
        };
        let resume = match request.command.as_str() {
            "continue" => Some(Resume::Continue),
            "next" => Some(Resume::StepOver),
            "stepIn" => Some(Resume::StepIn),
            "stepOut" => Some(Resume::StepOut),
            _ => None,
        };
        let answer = match resume {
            Some(_) if stop.is_some() => Ok(json!({ "allThreadsContinued": true })),
            _ => self.answer(&request, stop),
        };
        self.send(&request.response(answer));
        match request.command.as_str() {
            "launch" | "attach" => self.send(&wire::event("initialized", json!({}))),
            "disconnect" | "terminate" => self.end(),
            _ => {}
        }
        Some(resume)
    }

    fn answer(&self, request: &Request, stop: Option<&mut Inspection>) -> Answer {
        let (debugger, arguments) = (self.debugger(), &request.arguments);
        let sources = || self.sources.borrow_mut();
        match (request.command.as_str(), stop) {
            ("launch" | "attach", None) if !self.is_configured() => {
                sources().counts_from_zero = arguments["client"]["linesStartAt1"] == false;
                self.only_watches.set(arguments["noDebug"] == true);
                self.wants_pause.set(arguments["stopOnEntry"] == true && !self.only_watches.get());
                self.attach();
            }
            ("configurationDone", _) => {
                self.is_configured.set(true);
                self.wants_pause.take().then(|| debugger.pause());
            }
            ("setBreakpoints", _) => {
                return self.breakpoints.borrow_mut().set(request, &debugger, &sources());
            }
            ("setExceptionBreakpoints", _) => {
                self.breaks_on_errors.set(arguments["filters"].as_array().is_some_and(|all| !all.is_empty()));
                debugger.break_on_errors(self.breaks_on_errors.get());
            }
            ("threads", _) => return Ok(json!({ "threads": [{ "id": THREAD, "name": "Scripts" }] })),
            ("source", _) => return sources().text(request, &debugger),
            ("loadedSources", _) => return Ok(sources().list(&debugger)),
            ("pause", None) => debugger.pause(),
            ("pause", Some(_)) => {}
            ("terminate", _) => self.ends_game.set(true),
            ("disconnect", _) => {
                self.ends_game.update(|ends| arguments["terminateDebuggee"].as_bool().unwrap_or(ends))
            }
            ("stackTrace", Some(stop)) => return stop.stack_trace(request, &mut sources()),
            (_, Some(stop)) => return stop.answer(request),
            ("evaluate", None) => return Inspection::new(&debugger, &Reason::Pause, &[]).answer(request),
            (command, None) => return Err(format!("{command:?} cannot be done while the game runs")),
        }
        Ok(json!({}))
    }

    /// Lines are sent in batches, since an editor that falls far behind is dropped.
    pub(super) fn show(&self, category: &'static str, line: &str) {
        let output = &mut *self.output.borrow_mut();
        if !self.is_open() || output.len() > MAX_OUTPUT_EVENTS {
            return;
        }
        if output.last().is_none_or(|(last, _)| *last != category) {
            output.push((category, String::new()));
        }
        let Some((_, text)) = output.last_mut().filter(|(_, text)| text.len() <= MAX_OUTPUT_BYTES) else {
            return;
        };
        text.extend([&line[..line.floor_char_boundary(MAX_OUTPUT_BYTES)], "\n"]);
        if text.len() > MAX_OUTPUT_BYTES || output.len() > MAX_OUTPUT_EVENTS {
            output.iter_mut().last().into_iter().for_each(|(_, text)| *text += "(some output is left out)\n");
        }
    }

    fn flush(&self) {
        self.last_flush.set(Instant::now());
        for (category, text) in self.output.take() {
            self.peer.borrow().iter().for_each(|peer| peer.send(&wire::output(category, &text)));
        }
    }

    fn send(&self, message: &Value) {
        self.flush();
        self.peer.borrow().iter().for_each(|peer| peer.send(message));
    }

    fn end(&self) {
        let Game { simulation, debugger } = self.game.borrow().clone();
        self.peer.take();
        debugger.detach();
        simulation.upgrade().iter().filter(|_| self.ends_game.get()).for_each(|simulation| simulation.quit());
    }

    /// For a game that is about to exit.
    pub(super) fn close(&self) {
        self.flush();
        self.debugger().detach();
        self.peer.take().and_then(Rc::into_inner).into_iter().for_each(Peer::hang_up);
    }

    fn debugger(&self) -> Rc<Debugger> {
        self.game.borrow().debugger.clone()
    }
}

impl DebugClient for Session {
    fn poll(&self) {
        if self.interrupted.load(Ordering::Relaxed) {
            return self.debugger().detach();
        }
        let moved = self.breakpoints.borrow_mut().follow_edits(&self.debugger(), &self.sources.borrow());
        moved.iter().for_each(|event| self.send(event));
        if !self.output.borrow().is_empty() && self.last_flush.get().elapsed() >= GLANCE {
            self.flush();
        }
        for _ in (0..REQUESTS_PER_TURN).map_while(|_| self.answer_next(Duration::ZERO, None)) {}
    }

    fn stopped(&self, reason: &Reason, frames: &[StackFrame]) -> Resume {
        let debugger = self.debugger();
        let mut stop = Inspection::new(&debugger, reason, frames);
        self.was_held.set(true);
        self.send(&stop.event());
        while self.is_open() && !self.interrupted.load(Ordering::Relaxed) {
            if let Some(Some(resume)) = self.answer_next(GLANCE, Some(&mut stop)) {
                return resume;
            }
        }
        debugger.detach();
        Resume::Continue
    }

    fn log(&self, line: &str) {
        self.show("console", line);
    }
}
