//! The console on the terminal: lines from stdin, read on a thread so that the game never waits.

use std::io::{self, BufRead, IsTerminal, Read};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::Duration;

use super::prompt::Reply;

/// A flood of lines must leave time for the game.
const LINES_PER_FRAME: usize = 16;
const MAX_LINE_BYTES: usize = 1 << 20;
const RETRY_INTERVAL: Duration = Duration::from_millis(250);

pub(super) struct Terminal(Receiver<String>);

impl Terminal {
    pub(super) fn listen() -> Option<Self> {
        let (sender, lines) = mpsc::sync_channel(LINES_PER_FRAME);
        thread::Builder::new().name("console".to_owned()).spawn(move || read_lines(&sender)).ok()?;
        Some(Self(lines))
    }

    /// This frame's share of the lines that have come.
    pub(super) fn lines(&self) -> impl Iterator<Item = String> + use<'_> {
        self.0.try_iter().take(LINES_PER_FRAME)
    }
}

pub(super) fn show(reply: &Reply) {
    match reply {
        Ok(text) => {
            let steers = |character: char| character.is_control() && !matches!(character, '\n' | '\t');
            tracing::info!("{}", text.replace(steers, " "));
        }
        Err(problem) => tracing::error!("{problem}"),
    }
}

fn read_lines(sender: &SyncSender<String>) {
    // A job in the background is stopped for reading its terminal. With the signal blocked, the read
    // fails instead.
    #[cfg(unix)]
    if nix::sys::signal::SigSet::from(nix::sys::signal::Signal::SIGTTIN).thread_block().is_err() {
        return;
    }
    let mut stdin = io::stdin().lock();
    loop {
        let mut line = Vec::new();
        match stdin.by_ref().take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut line) {
            Ok(0) => return,
            Ok(MAX_LINE_BYTES) if !line.ends_with(b"\n") => {
                tracing::warn!("the console skips a line of over {MAX_LINE_BYTES} bytes");
                let _ = stdin.skip_until(b'\n');
            }
            Ok(_) => {
                if sender.send(String::from_utf8_lossy(&line).into_owned()).is_err() {
                    return;
                }
            }
            // The job may yet come to the foreground.
            Err(_) if stdin.is_terminal() => thread::sleep(RETRY_INTERVAL),
            Err(_) => return,
        }
    }
}
