//! All that talks to editors. It knows nothing of drawing.

mod debug;
mod link;
mod socket;
mod watcher;

pub use debug::{DebugAdapter, relay};
pub use link::Link;
pub use watcher::Watcher;
