//! The files beside a level: sounds, fonts, and what those from Babylon's editors have in common.

mod bitmap_font;
mod graph;
mod json_file;
mod sound_file;

pub use bitmap_font::{BitmapFont, BitmapGlyph};
pub use graph::{Block, Graph, Port};
pub use json_file::JsonFile;
pub use sound_file::{Samples, SoundFile};
