//! Ctrl+C ends the game in good order. If a script never returns, a second one ends it anyway.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

const EXIT_STATUS: i32 = 130;
const PATIENCE: Duration = Duration::from_secs(5);

/// Gives the flag that the first one sets.
pub(crate) fn watch() -> Arc<AtomicBool> {
    let interrupted = Arc::new(AtomicBool::new(false));
    let flag = interrupted.clone();
    // Without a handler the signal still ends the game, only less tidily.
    let _ = ctrlc::set_handler(move || {
        if flag.swap(true, Ordering::Relaxed) {
            std::process::exit(EXIT_STATUS);
        }
        // `kill` and `timeout` ask only once.
        std::thread::spawn(|| {
            std::thread::sleep(PATIENCE);
            std::process::exit(EXIT_STATUS);
        });
    });
    interrupted
}
