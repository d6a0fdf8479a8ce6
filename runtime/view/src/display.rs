//! Reaches the display and OpenGL, or says what is missing.

use std::fmt;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, mpsc};

use fyrox::application::ApplicationHandler;
use fyrox::core::log::Log;
use fyrox::event_loop::{ActiveEventLoop, EventLoop};
use fyrox::graphics::server::SharedGraphicsServer;
use fyrox::graphics_gl::server::GlGraphicsServer;
use fyrox::window::{Window, WindowAttributes};
use moonlet_level::Problem;
use tracing::subscriber::NoSubscriber;

const WAYS_ROUND: &str = "pass --headless to play without a window, or use `xvfb-run -a moonlet …` to draw \
                          without a screen";

/// Connects to the display and runs `host`, until that exits or the display takes its window away.
/// A process can do this once, on its main thread.
pub fn run_event_loop(host: &mut impl ApplicationHandler) -> Result<(), Box<Problem>> {
    let event_loop = connect()?;
    // winit panics when another program destroys the window, which is only a rough way to close it.
    let ended = catch_panics_of(&["winit"], || event_loop.run_app(host)).unwrap_or_else(|cause| {
        tracing::warn!("the window was lost: {cause}");
        Ok(())
    });
    ended.map_err(|error| {
        Box::new(Problem::error("no-display", format!("the display was lost: {}", cause_of(error))))
    })
}

fn connect() -> Result<EventLoop<()>, Box<Problem>> {
    attempt(EventLoop::new).map_err(|cause| {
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
    let message = format!("drawing needs OpenGL 3.3, which this display does not offer\n({cause})");
    let hint =
        format!("install a graphics driver (on Debian and Ubuntu, libgl1 and libgl1-mesa-dri); {WAYS_ROUND}");
    Box::new(Problem::error("no-graphics", message).with_hint(hint))
}

/// winit panics when a system library is missing, and Fyrox when no pixel format suits it.
fn attempt<T, E: fmt::Display>(work: impl FnOnce() -> Result<T, E>) -> Result<T, String> {
    // winit also logs remarks on the display, such as a virtual screen's size, that no player can act on.
    let _quiet = tracing::subscriber::set_default(NoSubscriber::default());
    catch_panics_of(&["winit", "xkbcommon", "glutin", "fyrox"], work)?.map_err(cause_of)
}

/// Gives the message of a panic in one of `crates`, and prints nothing. Any other takes its usual course.
fn catch_panics_of<T>(crates: &'static [&str], work: impl FnOnce() -> T) -> Result<T, String> {
    let usual_hook = Arc::new(panic::take_hook());
    let (sender, messages) = mpsc::channel();
    let fall_back = usual_hook.clone();
    panic::set_hook(Box::new(move |info| {
        let mut folders = info.location().into_iter().flat_map(|place| place.file().split(['/', '\\']));
        if folders.any(|folder| crates.iter().any(|name| folder.starts_with(name))) {
            let _ = sender.send(info.payload_as_str().unwrap_or_default().to_owned());
        } else {
            fall_back(info);
        }
    }));
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    panic::set_hook(Box::new(move |info| usual_hook(info)));
    outcome.map_err(|payload| messages.try_recv().unwrap_or_else(|_| panic::resume_unwind(payload)))
}

/// winit starts a message with a place in its own source.
fn cause_of(error: impl fmt::Display) -> String {
    let message = error.to_string();
    let place_and_cause = message.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
    place_and_cause.map_or(message.as_str(), |(_, cause)| cause).to_owned()
}
