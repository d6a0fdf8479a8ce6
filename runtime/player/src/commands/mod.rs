//! One file for each command.

pub(crate) mod check;
pub(crate) mod convert;
pub(crate) mod debug;
pub(crate) mod describe;
pub(crate) mod extract;
pub(crate) mod make_test;
pub(crate) mod model;
pub(crate) mod mods;
pub(crate) mod new;
pub(crate) mod pack;
pub(crate) mod run;
pub(crate) mod test;
pub(crate) mod types;

/// The exit status.
#[derive(Clone, Copy)]
pub(crate) enum Status {
    Success = 0,
    ErrorReported = 1,
    CouldNotStart = 2,
}

impl Status {
    pub(crate) const HELP: &str =
        "Exit status: 0 all is well, 1 an error was reported, 2 it could not start.";

    pub(crate) fn of(could_start: bool, has_error: bool) -> Self {
        match (could_start, has_error) {
            (false, _) => Self::CouldNotStart,
            (true, true) => Self::ErrorReported,
            (true, false) => Self::Success,
        }
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
