//! Where the simulation's input comes from: a file, or the window and the pads.

mod desk;
mod file;
mod pads;

pub(crate) use desk::{Desk, capture_cursor};
pub(crate) use file::InputFile;
pub(crate) use pads::Pads;
