//! The modder's tools: the console, the inspector, the meter and the errors on screen.
//!
//! They stand between the devices and the game with or without a window, so that one `--input` file
//! plays alike in both.

mod details;
mod errors;
mod inspector;
mod line_editor;
mod meter;
mod prompt;
mod scrollback;
mod terminal;

use glam::Vec2;
use moonlet_bridge::Link;
use moonlet_sim::{Control, InputEvent, Observer, Simulation};
use moonlet_view::{Area, Grid, Panel, Row, Tone};

use self::inspector::Inspector;
use self::meter::Meter;
use self::prompt::Prompt;
use self::scrollback::Scrollback;
use self::terminal::Terminal;
use crate::console::Console;
use crate::input::Event;
use crate::reloader::Reloader;
use crate::sound::SoundOutput;
use crate::tape::{Replay, Tape};

const ROWS_PER_NOTCH: f32 = 3.0;

pub(crate) struct Tools<'a> {
    pub(crate) console: &'a Console,
    pub(crate) reloader: Option<Reloader>,
    pub(crate) link: Option<Link>,
    pub(crate) sound: Option<SoundOutput>,
    pub(crate) tape: Tape,
    /// What was let go while the editor had the game paused.
    releases: Vec<InputEvent>,
    terminal: Option<Terminal>,
    prompt: Prompt,
    /// Kept while it is closed, for its history.
    scrollback: Scrollback,
    is_console_open: bool,
    inspector: Option<Inspector>,
    meter: Option<Meter>,
    /// Of the last picture.
    grid: Grid,
    pointer: Vec2,
}

struct Layout {
    console: Option<Area>,
    errors: Option<Panel>,
    /// What is left for the meter.
    free: Area,
}

impl<'a> Tools<'a> {
    /// Lines on stdin are heard if it `reads_stdin`.
    pub(crate) fn new(console: &'a Console, reads_stdin: bool, size: [u32; 2]) -> Self {
        Self {
            console,
            reloader: None,
            link: None,
            sound: None,
            tape: Tape::None,
            releases: Vec::new(),
            terminal: reads_stdin.then(Terminal::listen).flatten(),
            prompt: Prompt::default(),
            scrollback: Scrollback::default(),
            is_console_open: false,
            inspector: None,
            meter: None,
            grid: Grid { size, scale: 1 },
            pointer: Vec2::ZERO,
        }
    }

    /// Applies edits, runs the lines that were entered, and then a frame with the events that are the game's.
    pub(crate) fn step(&mut self, simulation: &Simulation, seconds: f64, events: &[Event]) {
        self.reloader.iter_mut().for_each(|reloader| reloader.apply_edits(simulation));
        let seconds = self.console.debugger.get().map_or(seconds, |debugger| debugger.serve(seconds));
        let advance = self.link.as_mut().map_or(Some(seconds), |link| {
            let advance = link.serve(simulation, seconds);
            link.show_problems(&self.console.journal.borrow().standing);
            advance
        });
        for line in self.terminal.iter().flat_map(Terminal::lines) {
            if let Some(reply) = self.prompt.enter(simulation, &self.tape, &self.console.journal, &line) {
                terminal::show(&reply);
            }
        }
        if !simulation.is_debug_enabled() {
            (self.is_console_open, self.inspector, self.meter) = (false, None, None);
        }
        let passed: Vec<_> = events.iter().filter_map(|event| self.route(simulation, event)).collect();
        self.console.is_metered.set(self.meter.is_some());
        simulation.set_wants_spans(self.console.wants_spans());
        if simulation.has_quit() {
            return;
        }
        let Some(seconds) = advance else {
            self.releases.extend(
                passed.into_iter().filter(|event| matches!(event, InputEvent::Up(_) | InputEvent::FocusLost)),
            );
            return simulation.stand_still();
        };
        let passed = Vec::from_iter(self.releases.drain(..).chain(passed));
        if let Some(sound) = &mut self.sound {
            sound.sync(simulation, self.console);
            sound.pass(self.tape.replay().and_then(Replay::next_seconds).unwrap_or(seconds), self.console);
        }
        self.console.in_frame(simulation, || self.tape.step(simulation, seconds, &passed));
        self.sound.iter_mut().for_each(|sound| sound.sync(simulation, self.console));
        self.inspector.iter_mut().for_each(Inspector::count_frame);
        self.meter.iter_mut().for_each(Meter::count_frame);
    }

    /// What to draw over the game.
    pub(crate) fn panels(&mut self, simulation: &Simulation, grid: Grid) -> Vec<Panel> {
        self.grid = grid;
        if !simulation.is_debug_enabled() {
            return Vec::new();
        }
        let Layout { console, errors, free } = self.arrange();
        let mut panels = Vec::from_iter(errors);
        if let Some(area) = console {
            let package = self.prompt.package(simulation);
            panels.push(self.scrollback.panel(area, &self.console.journal.borrow(), &package));
        }
        panels.extend(self.inspector.iter_mut().flat_map(|inspector| inspector.panels(simulation)));
        panels.extend(self.meter.as_mut().map(|meter| meter.panel(free, simulation, &self.console.stats)));
        panels.retain(|panel| panel.area.width > 0 && panel.area.height > 0);
        panels
    }

    /// Whether the cursor must be free, whatever the game wants.
    pub(crate) fn needs_cursor(&self) -> bool {
        // A game that has stopped at a breakpoint could not let go of it.
        let may_stop = self.console.debugger.get().is_some_and(|debugger| debugger.is_attached());
        self.is_console_open || self.inspector.is_some() || may_stop
    }

    /// Whether clicks and the wheel are meant for a tool.
    pub(crate) fn holds_mouse(&self) -> bool {
        let cell = self.grid.cell_at(self.pointer);
        self.is_console_open || self.inspector.as_ref().is_some_and(|inspector| inspector.covers(cell))
    }

    /// Shares out the picture, and puts the inspector in its place.
    fn arrange(&mut self) -> Layout {
        let whole = self.grid.area();
        let (console, mut free) =
            whole.split(if self.is_console_open { (whole.height / 3).max(4) } else { 0 });
        let errors = errors::panel(free, &self.console.journal.borrow());
        free.height -= errors.as_ref().map_or(0, |panel| panel.area.height);
        free.width -= self.inspector.as_mut().map_or(0, |inspector| inspector.place_in(free));
        Layout { console: self.is_console_open.then_some(console), errors, free }
    }

    /// Gives what the game should hear of an event.
    fn route(&mut self, simulation: &Simulation, event: &Event) -> Option<InputEvent> {
        let for_game = Some(match event {
            Event::Device(event) => event.clone(),
            Event::Repeat(control) => InputEvent::Repeat(control.clone()),
            Event::Text(text) => InputEvent::Text(text.as_str().into()),
        });
        match for_game {
            Some(InputEvent::Pointer(pointer)) => self.pointer = pointer,
            Some(InputEvent::Up(_) | InputEvent::PadConnected(_) | InputEvent::FocusLost) => {}
            _ if !simulation.is_debug_enabled() => {}
            _ if self.is_console_open => {
                self.type_in_console(simulation, event);
                return None;
            }
            _ if simulation.is_typing() => {}
            _ if self.inspect(simulation, event) => return None,
            Some(InputEvent::Down(Control::Key(ref key))) => match &**key {
                "`" => {
                    self.is_console_open = true;
                    return Some(InputEvent::FocusLost);
                }
                "i" => self.inspector = self.inspector.is_none().then(Inspector::default),
                "f2" => self.console.journal.borrow_mut().errors.clear(),
                "f3" => self.meter = self.meter.is_none().then(|| Meter::new(&self.console.stats)),
                _ => {}
            },
            _ => {}
        }
        for_game
    }

    fn type_in_console(&mut self, simulation: &Simulation, event: &Event) {
        if self.scrollback.is_closed_by(event) {
            self.is_console_open = false;
        } else if let Some(line) = self.scrollback.handle(event) {
            self.prompt.enter(simulation, &self.tape, &self.console.journal, &line);
        }
    }

    /// Gives whether the inspector took the event.
    fn inspect(&mut self, simulation: &Simulation, event: &Event) -> bool {
        // A click must land on the same row whether or not a picture was drawn lately.
        if self.inspector.is_some() {
            self.arrange();
        }
        let Some(inspector) = &mut self.inspector else { return false };
        // The cursor has been freed, so moving it must not turn the game's camera.
        let is_look = matches!(event, Event::Device(InputEvent::Motion(_)));
        (is_look && simulation.input().holds_cursor())
            || inspector.handle(event, self.grid.cell_at(self.pointer), &simulation.world())
    }
}

/// A line, broken into rows of at most `width` characters.
fn wrapped(tone: Tone, line: &str, width: usize) -> Vec<Row> {
    let characters: Vec<char> = line.replace('\t', "    ").chars().collect();
    if characters.is_empty() {
        return vec![Row::new(tone, "")];
    }
    characters.chunks(width).map(|chunk| Row::new(tone, String::from_iter(chunk))).collect()
}

/// How many rows down a turn of the wheel goes.
fn rows_of_wheel(notches: f32) -> isize {
    (-notches * ROWS_PER_NOTCH).round() as isize
}
