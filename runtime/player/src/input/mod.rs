//! Where the simulation's input comes from: a file, or the window and the pads.

mod desk;
mod event;
mod file;
mod pads;

pub(crate) use desk::{Desk, capture_cursor, is_x11};
pub(crate) use event::Event;
pub(crate) use file::InputFile;
pub(crate) use pads::Pads;
