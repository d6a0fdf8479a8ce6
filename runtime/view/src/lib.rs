//! Shows a world with Fyrox. The view reads the world and never changes it.
//!
//! [`View::sync`] copies what changed into batches of poses, and [`View::draw`] draws those through Fyrox's
//! graphics server. Fyrox's stock passes take a draw call for each copy, leave glass unlit and clip light at 1.

mod assets;
mod batches;
mod bending;
mod canvas;
mod clouds;
mod detail;
mod device;
mod display;
mod dressing;
mod files;
mod globe;
mod labels;
mod landscape;
mod lettering;
mod masonry;
mod orbit;
mod panel;
mod pass;
mod planes;
mod post;
mod screens;
mod sky;
mod speakers;
mod stage;
mod view;

pub use device::PassCost;
pub use display::run_event_loop;
pub use panel::{Area, Grid, Panel, Row, Tone};
pub use speakers::Speakers;
pub use view::View;

/// The parts of `winit` that a host's loop needs, in the version that Fyrox uses.
pub mod winit {
    pub use fyrox::{application, dpi, event, event_loop, keyboard, window};
}
