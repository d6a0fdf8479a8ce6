//! All that talks to editors. It knows nothing of drawing.

mod link;
mod watcher;

pub use link::Link;
pub use watcher::Watcher;
