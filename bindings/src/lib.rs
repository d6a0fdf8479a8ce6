//! Moonlet's script API, with its Lua and Rhai hosts.
//!
//! The API is declared once, in `api/`. Both languages, the editor types and the reference are made
//! from that declaration. This crate knows nothing of drawing.

mod additions;
mod api;
mod check;
mod copying;
mod debugger;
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

pub use crate::additions::{Additions, ScriptFunction, World};
pub use crate::check::Checker;
pub use crate::debugger::{Breakpoint, DebugClient, Debugger, Reason, Resume, StackFrame, Variable};
pub use crate::describe::{Description, ProjectDescription, describe, describe_project, is_script};
pub use crate::generate::{editor_files, generated_files, type_files};
pub use crate::rhai::{CountingAllocator, is_catching_panics};
pub use crate::source::standard_scripts;
