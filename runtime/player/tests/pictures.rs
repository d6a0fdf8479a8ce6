//! What the player draws, checked on its screenshots under Xvfb.
//!
//! Expected colours come from geometry and the sRGB formula.
#![cfg(target_os = "linux")]
#![allow(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

#[path = "pictures/cameras.rs"]
mod cameras;
#[path = "pictures/entities.rs"]
mod entities;
#[path = "pictures/lights.rs"]
mod lights;
#[path = "pictures/materials.rs"]
mod materials;
#[path = "pictures/picture.rs"]
mod picture;
#[path = "pictures/samples.rs"]
mod samples;
#[path = "pictures/scene.rs"]
mod scene;
mod support;
#[path = "pictures/window.rs"]
mod window;
#[path = "pictures/xvfb.rs"]
mod xvfb;
