//! Moonlet's script API, with its Lua and Rhai hosts.
//!
//! The API is declared once, in `api/`. Both languages, the editor types and the reference are made
//! from that declaration. This crate knows nothing of drawing.

mod api;
mod check;
mod copying;
mod declaration;
mod describe;
mod generate;
mod host;
mod loaded;
mod lua;
mod originals;
mod raised;
mod rhai;
mod source;
mod watchdog;

pub use crate::check::Checker;
pub use crate::describe::{Description, ProjectDescription, describe, describe_project, is_script};
pub use crate::generate::{editor_files, generated_files};
pub use crate::host::script_host;
pub use crate::rhai::{CountingAllocator, is_catching_panics};
