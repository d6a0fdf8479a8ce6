"""A Blender scene with components on its objects, which the add-on stores and exports."""

import argparse
import math
import sys
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import Any

import bpy
from mathutils import Vector

from shapes import ORIGIN, Triple

sys.path.append(str(Path(__file__).resolve().parents[3]))

import blender_addon
from blender_addon.authoring import components
from blender_addon.project import remember_level

Component = dict[str, Any]

ID_NAMESPACE = uuid.uuid5(uuid.NAMESPACE_OID, "moonlet.hello")


def tag(name: str) -> Component:
    return {"type": "TAG", "tag": name}


def script(name: str, **variables: object) -> Component:
    """Vectors in `variables` are in the script's frame, which is Y-up. Objects become references."""
    return {"type": "SCRIPT", "script": name, "vars": variables}


class Level:
    def __init__(self, project: Path) -> None:
        self.project = project

    def add(
        self,
        name: str,
        data: bpy.types.ID | None,
        at: Triple = ORIGIN,
        *,
        turn: float = 0,
        scale: float = 1,
        parent: bpy.types.Object | None = None,
    ) -> bpy.types.Object:
        """Objects given the same `data` are linked duplicates. `turn` is in degrees about the vertical."""
        obj = bpy.data.objects.new(name, data)
        obj.parent = parent
        obj.location = at
        obj.rotation_euler.z = math.radians(turn)
        obj.scale = (scale, scale, scale)
        # The same whichever file the scene is saved as.
        obj["bjs_id"] = uuid.uuid5(ID_NAMESPACE, obj.name).hex
        bpy.context.scene.collection.objects.link(obj)
        return obj

    def add_aimed(self, name: str, data: bpy.types.ID, at: Triple, target: Triple) -> bpy.types.Object:
        obj = self.add(name, data, at)
        obj.rotation_euler = (Vector(target) - Vector(at)).to_track_quat("-Z", "Y").to_euler()
        return obj

    def attach(self, obj: bpy.types.Object, *rows: Component) -> None:
        for row in rows:
            components.add(obj, row["type"], **{key: value for key, value in row.items() if key != "type"})

    def set_colors(self, background: Triple, ambient: Triple) -> None:
        settings = bpy.context.scene.moonlet.settings
        settings.clearColor, settings.ambientColor = background, ambient


def build(example: Path, build_scene: Callable[[Level], None]) -> None:
    """The command line of an example's build script."""
    parser = argparse.ArgumentParser(description="Build the level. Needs `bpy`, and `moonlet` on the PATH.")
    parser.add_argument("project", nargs="?", type=Path, default=example, help="where to export it to")
    parser.add_argument("--blend", action="store_true", help="also save Main.blend there, to edit by hand")
    arguments = parser.parse_args()
    level = Path("levels", "Main.scene.json")

    bpy.ops.wm.read_factory_settings(use_empty=True)
    blender_addon.register()
    # The palette is chosen for plain sRGB.
    bpy.context.scene.view_settings.view_transform = "Standard"
    # That is where the scripts are, whose variables the rows set.
    remember_level(bpy.context.scene, example / level)
    build_scene(Level(arguments.project.resolve()))
    bpy.context.scene.moonlet.level = ""
    bpy.ops.moonlet.export_level(filepath=str(arguments.project.resolve() / level))
    if arguments.blend:
        bpy.context.scene.moonlet.level = f"//{level.as_posix()}"
        bpy.ops.wm.save_as_mainfile(filepath=str(arguments.project.resolve() / "Main.blend"))
