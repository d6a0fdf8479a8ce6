//! Reads particle effects and moves their particles.
