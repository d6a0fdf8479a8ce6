//! What the side files from Babylon's editors have in common.

mod graph;
mod json_file;

pub use graph::{Block, Graph, Port};
pub use json_file::JsonFile;
