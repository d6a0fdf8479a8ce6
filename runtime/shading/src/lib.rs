//! Compiles node materials to GLSL.
