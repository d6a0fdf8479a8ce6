//! What the player draws, checked on its screenshots under Xvfb.
//!
//! Expected colours come from geometry and the sRGB formula.
#![cfg(target_os = "linux")]
#![allow(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod bending;
mod blocks;
mod cameras;
mod detail_maps;
mod effects;
mod entities;
mod far_out;
mod gui;
mod headless;
mod labels;
mod layers;
mod lights;
mod materials;
mod mirrors;
mod node_materials;
mod overlays;
mod overrides;
mod particles;
mod picture;
mod playing;
mod reloading;
mod samples;
mod scene;
mod scripted;
#[path = "../support/mod.rs"]
mod support;
mod surroundings;
mod terrain;
mod water;
mod window;
