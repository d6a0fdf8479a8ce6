//! Reads particle effects and moves their particles.
//!
//! An [`Effect`] is a list of [`System`]s. The simulation owns an [`Emitter`] for each, which only
//! keeps time and counts births. Whoever draws owns a [`Swarm`], which follows that [`Progress`] with
//! single particles.
//!
//! Presets, classic files and graphs all become formulas, and those are compiled to short programs that
//! work on columns of numbers. This crate knows nothing of drawing, scripts or physics.

mod attribute;
mod collision;
mod emitter;
mod formula;
mod look;
mod read;
mod recipe;
mod swarm;
mod system;

pub use emitter::{Emitter, Progress};
pub use look::{Blend, Facing, Look, Sprite};
pub use read::Effect;
pub use swarm::{Obstacle, Swarm};
pub use system::System;
