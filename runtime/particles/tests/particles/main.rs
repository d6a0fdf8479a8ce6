//! Particles, as the simulation and the view use them.

#![expect(clippy::unwrap_used, reason = "helpers fail the test that calls them")]

mod babylon;
mod bad_input;
mod collisions;
mod emitters;
mod motion;
mod overrides;
mod support;
