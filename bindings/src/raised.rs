//! Carries a fault through a script, which sees it only as a string that it may catch.

use std::cell::RefCell;
use std::fmt::Display;

use moonlet_level::Problem;
use moonlet_sim::{Fault, Script};

use crate::declaration::shortened;

const MAX_THROWN_CHARACTERS: usize = 2000;

/// The fault that the engine raised last, with the string that stands for it.
#[derive(Default)]
pub(crate) struct Raised(RefCell<Option<(String, Fault)>>);

impl Raised {
    /// Gives the string to raise.
    pub(crate) fn remember(&self, fault: Fault) -> String {
        let place = fault.file.as_ref().zip(fault.line).map(|(file, line)| format!("{file}:{line}: "));
        let hint = fault.hint.as_ref().map(|hint| format!(" ({hint})"));
        let text = format!("{}{}{}", place.unwrap_or_default(), fault.message, hint.unwrap_or_default());
        self.0.replace(Some((text.clone(), fault)));
        text
    }

    /// The fault behind an error that no script caught. Coroutines put their own place before it.
    pub(crate) fn recall(&self, error: &str) -> Option<Fault> {
        self.0.take().filter(|(text, _)| error.ends_with(text)).map(|(_, fault)| fault)
    }
}

/// A failure of a script's own making.
pub(crate) fn script_error(message: impl Into<String>) -> Fault {
    Box::new(Problem::error("script-error", message))
}

/// The same in a script's own words, which may be of any length.
pub(crate) fn thrown_error(words: &str) -> Fault {
    script_error(shortened(words, MAX_THROWN_CHARACTERS))
}

/// Adds the lines that led to a fault, innermost first, without repeats.
pub(crate) fn add_callers<File: Display>(fault: &mut Problem, places: impl IntoIterator<Item = (File, u32)>) {
    const MOST: usize = 5;
    let own = fault.file.as_ref().zip(fault.line).map(|(file, line)| format!("{file}:{line}"));
    // Endless recursion leaves thousands of frames, all alike.
    for place in places.into_iter().take(10 * MOST).map(|(file, line)| format!("{file}:{line}")) {
        if fault.callers.len() < MOST && Some(&place) != own.as_ref() && !fault.callers.contains(&place) {
            fault.callers.push(place);
        }
    }
}

/// Puts a subject before a fault's "must be …".
pub(crate) fn about(subject: &str, mut fault: Fault) -> Fault {
    if fault.message.starts_with("must ") {
        fault.message = format!("{subject} {}", fault.message);
    }
    fault
}

pub(crate) fn no_such_method(script: &Script, name: &str, hint: Option<String>) -> Fault {
    Box::new(
        Problem::error("unknown-member", format!("{} has no method \"{name}\"", script.file)).with_hint(hint),
    )
}

pub(crate) fn game_has_ended() -> Fault {
    script_error("the game has ended")
}

pub(crate) fn spawns_itself() -> Fault {
    script_error("this script's top level spawns the script itself")
}
