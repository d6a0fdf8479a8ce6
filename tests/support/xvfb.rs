//! Runs commands on a screen of their own.

use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicU32, Ordering};

/// `xvfb-run` in `folder`, with a screen of 640x480. Add its options, and then the command.
pub fn xvfb_run(folder: &Path) -> Command {
    // Servers that start together would all pick the first free number.
    static NEXT_NUMBER: AtomicU32 = AtomicU32::new(200);
    let number = NEXT_NUMBER.fetch_add(2, Ordering::Relaxed).to_string();
    let mut command = Command::new("xvfb-run");
    command.current_dir(folder).env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    command.args(["-n", &number, "-a", "-s", "-screen 0 640x480x24"]);
    command
}
