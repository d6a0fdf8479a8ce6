//! Reaches the display and OpenGL, or says what is missing.

use std::fmt;
use std::panic::{self, AssertUnwindSafe};

use fyrox::core::log::Log;
use fyrox::event_loop::{ActiveEventLoop, EventLoop};
use fyrox::graphics::server::SharedGraphicsServer;
use fyrox::graphics_gl::server::GlGraphicsServer;
use fyrox::window::{Window, WindowAttributes};
use moonlet_level::Problem;

const WAYS_ROUND: &str = "pass --headless to play without a window, or use `xvfb-run -a moonlet …` to draw \
                          without a screen";

/// Connects to the display. A process can do this once, on its main thread.
pub fn event_loop() -> Result<EventLoop<()>, Box<Problem>> {
    attempt(EventLoop::new).map_err(|cause| {
        // winit starts its message with a path in its own source.
        let cause = cause
            .strip_prefix("os error at ")
            .and_then(|rest| rest.split_once(": "))
            .map_or(cause.as_str(), |(_, cause)| cause);
        let message = format!("a window needs a display, and none can be opened: {cause}");
        Box::new(Problem::error("no-display", message).with_hint(WAYS_ROUND.to_owned()))
    })
}

pub(crate) fn open_window(
    event_loop: &ActiveEventLoop,
    attributes: WindowAttributes,
    vsync: bool,
) -> Result<(Window, SharedGraphicsServer), Box<Problem>> {
    // Standard output belongs to the scripts.
    Log::enable_writing_to_stdout(false);
    attempt(|| GlGraphicsServer::new(vsync, None, event_loop, attributes, false)).map_err(no_graphics)
}

pub(crate) fn no_graphics(cause: impl fmt::Display) -> Box<Problem> {
    let message = format!("drawing needs OpenGL 3.3, which this display does not offer: {cause}");
    let hint =
        format!("install a graphics driver (on Debian and Ubuntu, libgl1 and libgl1-mesa-dri); {WAYS_ROUND}");
    Box::new(Problem::error("no-graphics", message).with_hint(hint))
}

/// winit panics when a system library is missing, and Fyrox when no pixel format suits it.
fn attempt<T, E: fmt::Display>(work: impl FnOnce() -> Result<T, E>) -> Result<T, String> {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    panic::set_hook(hook);
    match outcome {
        Ok(result) => result.map_err(|error| error.to_string()),
        Err(payload) => {
            Err(payload.downcast::<String>().map_or("the system refused".to_owned(), |message| *message))
        }
    }
}
