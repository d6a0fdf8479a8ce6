//! Rust programs that embed the engine: the example's executable, and engines that are made here.

#![allow(clippy::unwrap_used, clippy::panic)]

mod example;
mod functions;
mod own_loop;
#[path = "../support/mod.rs"]
mod support;
