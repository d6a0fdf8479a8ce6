//! The commands, and real levels and models through them.

#![allow(clippy::unwrap_used)]

mod blender;
mod check;
mod describe;
mod new;
mod run;
#[path = "../support/mod.rs"]
mod support;
mod tools;
