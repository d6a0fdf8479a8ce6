//! Loads models, manifests and projects that are made in code, through the crate's public face.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "this is test code")]

mod advice;
mod builder;
mod components;
mod geometry;
mod hostile;
mod manifest;
mod materials;
mod mutation;
mod nodes;
mod prefabs;
mod project;
