"""The live link. `docs/live-link.md` has the protocol."""
