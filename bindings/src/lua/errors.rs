//! Raises faults into Lua, and turns what comes out of a failed thread back into one.

use moonlet_sim::{Fault, Overrun, Value};

use super::Vm;
use super::raw::{Outcome, Stack};
use crate::copying::{Copier, Policy};
use crate::declaration::{display, type_name};
use crate::raised::{add_callers, thrown_error};

/// What scripts reach for and the sandbox lacks, with what to use.
const ABSENT: [(&str, &str); 7] = [
    ("os.", "there is no `os`, so that every run is the same: use time.elapsed"),
    ("io.", "scripts cannot use files: use print, or game.state"),
    ("loadstring", "scripts cannot load code: use require"),
    ("dofile", "scripts cannot load files: use require"),
    ("math.tointeger", "Luau has one kind of number: use math.floor"),
    ("math.type", "Luau has one kind of number"),
    ("collectgarbage", "garbage is collected without being asked"),
];

impl Vm {
    /// Ends a callback with an error at the script's line.
    #[cold]
    pub(super) fn raise(&self, stack: Stack, fault: Fault) -> Outcome {
        if self.meter.is_up() {
            self.stop(stack, Overrun::Time);
        }
        Outcome::Raise(self.raised.remember(self.place(stack, fault)))
    }

    /// Gives a fault the innermost line of a script on this stack, unless it has a line already.
    pub(super) fn place(&self, stack: Stack, fault: Fault) -> Fault {
        match script_frames(stack).next() {
            Some((file, line)) if fault.line.is_none() => self.library.place(*fault, &file, line),
            _ => fault,
        }
    }

    /// The fault of a thread that has just failed.
    #[cold]
    pub(super) fn fault_of(&self, stack: Stack) -> Fault {
        let refusal = self.machine.state.heap.has_refused.take().then(|| self.stop(stack, Overrun::Memory));
        let mut fault = refusal.flatten().unwrap_or_else(|| self.read_error(stack));
        add_callers(&mut fault, script_frames(stack));
        fault
    }

    fn read_error(&self, stack: Stack) -> Fault {
        let Some(error) = stack.text(stack.top()) else {
            return self.place(stack, thrown_error(&self.describe(stack)));
        };
        if let Some(fault) = self.raised.recall(&error) {
            return self.place(stack, fault);
        }
        // The message's own place honours the level in `error(message, 2)`.
        let (place, message) = split_place(&error);
        let problem = thrown_error(message);
        let mut fault = match place {
            // Luau cuts the start off a very long path.
            Some((file, line)) if file != "moonlet" && !file.starts_with("...") => {
                self.library.place(*problem, file, line)
            }
            _ => self.place(stack, problem),
        };
        let source = fault.source.as_deref().filter(|_| message.contains("nil")).unwrap_or_default();
        let uses = |name: &str| {
            source.match_indices(name).any(|(at, _)| !source[..at].ends_with(char::is_alphanumeric))
        };
        let absent = ABSENT.iter().find(|(name, _)| uses(name)).map(|(_, hint)| (*hint).to_owned());
        fault.hint = absent.or_else(|| self.likely_method(message));
        fault
    }

    /// For a misspelt call on `self`.
    fn likely_method(&self, message: &str) -> Option<String> {
        let name = message.strip_prefix("attempt to call missing method '")?.strip_suffix("' of table")?;
        let simulation = self.simulation.upgrade()?;
        simulation.behavior(simulation.current_behavior()?).ok()?.check_method(name).err()?.hint
    }

    /// Words for an error value that is not a string.
    fn describe(&self, stack: Stack) -> String {
        let error = self.machine.pin(stack, stack.top());
        let own_words = self.try_helper(|prelude| &prelude.describe, &error);
        let value = match stack.type_of(stack.top()) {
            mlua::ffi::LUA_TTABLE => self.read_table(stack, stack.top(), &mut Copier::new(Policy::LeaveOut)),
            _ => self.read_value(stack, stack.top()),
        };
        match (value.unwrap_or_default(), own_words, self.simulation.upgrade()) {
            (Value::List(_) | Value::Table(_), Some(words), _) => words,
            (Value::Nil, ..) => "error() was called with no message".to_owned(),
            (value @ (Value::List(_) | Value::Table(_)), _, Some(simulation)) => {
                format!("error() was called with the table {}", display(&simulation, &value))
            }
            (value, ..) => format!("error() was called with {}", type_name(&value)),
        }
    }
}

/// The file and line of each call in progress that is in a script, innermost first.
fn script_frames(stack: Stack) -> impl Iterator<Item = (String, u32)> {
    (0..=u16::MAX).take(stack.depth()).filter_map(move |level| script_place(stack, level))
}

/// The same for one call, if it is in a script.
pub(super) fn script_place(stack: Stack, level: u16) -> Option<(String, u32)> {
    stack.call_frame(level).and_then(|(chunk, line)| Some((chunk.strip_prefix('@')?.to_owned(), line)))
}

/// Splits `scripts/Door.lua:7: message`. Of several places in a row the last is the innermost.
fn split_place(error: &str) -> (Option<(&str, u32)>, &str) {
    let (mut place, mut message) = (None, error);
    while let Some((head, rest)) = message.split_once(": ")
        && let Some((file, line)) = head.rsplit_once(':')
        && let Ok(line) = line.parse()
        && (file == "moonlet" || crate::source::Language::of(file).is_some())
    {
        (place, message) = (Some((file, line)), rest);
    }
    (place, message)
}
