"""Builds the Playground level in Blender and exports it.

    python build_playground.py [PROJECT]

Needs the `bpy` package. Writes levels/Main.glb and levels/Main.scene.json under PROJECT, which is this
example unless given.
"""

import argparse
import sys
from pathlib import Path

import bpy

# The exporter, the palette and the scenery are the Hello example's.
sys.path.append(str(Path(__file__).resolve().parents[2] / "hello" / "blender"))

from grounds import build_scene
from level import Level


def main() -> None:
    parser = argparse.ArgumentParser(description="Build the Playground level in Blender and export it.")
    parser.add_argument("project", nargs="?", type=Path, default=Path(__file__).resolve().parent.parent)
    project = parser.parse_args().project

    bpy.ops.wm.read_factory_settings(use_empty=True)
    level = Level()
    build_scene(level)
    level.export(project.resolve() / "levels", "Main")


if __name__ == "__main__":
    main()
