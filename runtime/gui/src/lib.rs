//! Lays out, operates and paints 2D interfaces.
//!
//! A [`Screen`] is a tree of controls, read from a Babylon GUI Editor file or described by a script.
//! It is laid out for a size, handles [`Input`], and paints itself as [`Batch`]es of triangles.
//! This crate knows nothing of windows, renderers or scripts.

mod access;
mod assets;
mod class;
mod defaults;
mod file;
mod font;
mod input;
mod layout;
mod node;
mod paint;
mod property;
mod rect;
mod screen;
mod text;
mod value;

pub use assets::Assets;
pub use font::Font;
pub use input::{Direction, EditKey, Event, Input};
pub use paint::{Batch, GlyphAtlas, Source, Vertex};
pub use property::{Property, properties};
pub use screen::{Control, Screen};
pub use value::PropertyKind;
