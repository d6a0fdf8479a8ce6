//! All that talks to editors. It knows nothing of drawing.

mod watcher;

pub use watcher::Watcher;
