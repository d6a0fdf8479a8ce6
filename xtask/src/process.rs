//! Runs other programs, with errors that say which one failed.

use std::fmt;
use std::process::{Command, ExitCode, ExitStatus, Stdio};

use anyhow::{Context, Error, Result};

/// Runs a command in the user's terminal.
pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| cannot_start(command))?;
    check(command, status)
}

/// Gives what a command writes to stdout. Its stderr still reaches the user.
pub fn read(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| cannot_start(command))?;
    check(command, output.status)?;
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Gives what a command writes to stderr, which the user sees only if it fails.
pub fn read_stderr(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| cannot_start(command))?;
    let text = String::from_utf8_lossy(&output.stderr).into_owned();
    check(command, output.status).inspect_err(|_| eprint!("{text}"))?;
    Ok(text)
}

/// Tries a command in silence.
pub fn succeeds(command: &mut Command) -> bool {
    command.output().is_ok_and(|output| output.status.success())
}

/// Passes on the exit status of the program that failed, if one did.
pub fn exit_code(error: &Error) -> ExitCode {
    error
        .downcast_ref::<Failure>()
        .and_then(|failure| u8::try_from(failure.status.code()?).ok())
        .map_or(ExitCode::FAILURE, ExitCode::from)
}

#[derive(Debug)]
struct Failure {
    command: String,
    status: ExitStatus,
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "`{}` failed ({})", self.command, self.status)
    }
}

impl std::error::Error for Failure {}

fn check(command: &Command, status: ExitStatus) -> Result<()> {
    if status.success() {
        return Ok(());
    }
    let words = std::iter::once(command.get_program()).chain(command.get_args());
    let command = words.collect::<Vec<_>>().join(" ".as_ref());
    let command = command.display().to_string();
    Err(Failure { command, status }.into())
}

fn cannot_start(command: &Command) -> String {
    format!("cannot start `{}`", command.get_program().display())
}
