//! Where the simulation's input comes from: a file, or the window and the pads.

mod desk;
mod event;
mod file;
mod pads;

pub(crate) use desk::{Desk, capture_cursor, is_x11};
pub(crate) use event::Event;
pub(crate) use file::InputFile;
pub(crate) use pads::Pads;

/// What a game with no window is told, unless `run` is given a size.
pub(crate) const DEFAULT_WINDOW_SIZE: glam::Vec2 = glam::Vec2::new(1280.0, 720.0);
/// Of the size that a game is told, in pixels.
pub(crate) const MAX_SIDE: u32 = 16_384;
