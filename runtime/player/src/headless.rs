//! Plays a simulation with no window.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use moonlet_sim::{FIXED_STEP, Simulation};

use crate::input::InputFile;
use crate::tools::Tools;

/// Starts the game, and plays `frames` as fast as they go, or else in real time. Does not call `stop()`.
pub(crate) fn play(
    simulation: &Simulation,
    mut tools: Tools,
    frames: Option<u64>,
    input: &InputFile,
    interrupted: &AtomicBool,
) {
    tools.tape.start(simulation);
    let mut due = Instant::now();
    while Some(simulation.clock().frame) != frames
        && !simulation.has_quit()
        && !tools.tape.is_over()
        && !interrupted.load(Ordering::Relaxed)
    {
        if frames.is_none() && tools.tape.replay().is_none() {
            // After a stall, go on from now rather than rush to catch up.
            due = (due + Duration::from_secs_f64(FIXED_STEP)).max(Instant::now());
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
        }
        let frame = simulation.clock().frame + 1;
        tools.step(simulation, FIXED_STEP, input.events(frame));
    }
}
