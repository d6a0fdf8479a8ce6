"""Builds the Platformer's levels, pictures and sounds. `--help` has the options."""

import sys
from pathlib import Path

# The way to the add-on, and a windmill, are the Hello example's.
sys.path.append(str(Path(__file__).resolve().parents[2] / "hello" / "blender"))

from level import build_levels
from pictures import paint_icons
from stages import clover_cliffs, ending, parasol, starlight_steps, title
from synth import write_sounds

LEVELS = {
    "levels/Title": title,
    "levels/Day": clover_cliffs,
    "levels/Night": starlight_steps,
    "levels/Ending": ending,
    "mods/glider/prefabs/Parasol": parasol,
}

if __name__ == "__main__":
    project = build_levels(Path(__file__).resolve().parents[1], LEVELS)
    paint_icons(project / "icons")
    write_sounds(project / "sounds")
