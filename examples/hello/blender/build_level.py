"""Builds the Hello level in Blender, and exports it through the add-on. `--help` has the options."""

from pathlib import Path

from layout import build_scene
from level import build

if __name__ == "__main__":
    build(Path(__file__).resolve().parents[1], build_scene)
