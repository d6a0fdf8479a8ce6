"""Builds the Island level in Blender, and exports it through the add-on. `--help` has the options."""

import sys
from pathlib import Path

# The shapes and the way to the add-on are the Hello example's.
sys.path.append(str(Path(__file__).resolve().parents[2] / "hello" / "blender"))

from coast import build_scene
from level import build

if __name__ == "__main__":
    build(Path(__file__).resolve().parents[1], build_scene)
