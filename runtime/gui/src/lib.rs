//! Lays out, operates and paints 2D interfaces.
