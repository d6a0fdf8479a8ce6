//! Screens, through the crate's public API.

#![allow(clippy::unwrap_used, reason = "this is test code")]

mod babylon;
mod bad_input;
mod fonts;
mod keys;
mod painting;
mod pointer;
mod scripts;
mod support;
