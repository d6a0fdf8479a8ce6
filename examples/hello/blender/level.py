"""A Blender scene with components on its objects, which the add-on stores and exports."""

import argparse
import math
import sys
import uuid
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import bpy
from mathutils import Vector

from shapes import ORIGIN, Pair, Triple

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


def lens(name: str, degrees: float, clip: Pair) -> bpy.types.Camera:
    """`degrees` is the height of its view, and `clip` the nearest and the farthest that it sees."""
    camera = bpy.data.cameras.new(name)
    camera.sensor_fit = "VERTICAL"
    camera.angle_y = math.radians(degrees)
    camera.clip_start, camera.clip_end = clip
    return camera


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
    """The command line of the build script of an example with one level."""
    build_levels(example, {"levels/Main": build_scene})


def build_levels(example: Path, scenes: Mapping[str, Callable[[Level], None]]) -> Path:
    """The same for several levels and prefabs, by their paths. Gives the folder that they went to."""
    parser = argparse.ArgumentParser(description="Build the example. Needs `bpy`, and `moonlet` on the PATH.")
    parser.add_argument("project", nargs="?", type=Path, default=example, help="where to export it to")
    parser.add_argument("--blend", action="store_true", help="also save a .blend of each level there")
    arguments = parser.parse_args()
    project: Path = arguments.project.resolve()

    blender_addon.register()
    for path, build_scene in scenes.items():
        level = f"{path}.scene.json"
        bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
        # The palette is chosen for plain sRGB.
        bpy.context.scene.view_settings.view_transform = "Standard"
        # That is where the scripts are, whose variables the rows set.
        remember_level(bpy.context.scene, example / level)
        build_scene(Level(project))
        bpy.context.scene.moonlet.level = ""
        is_prefab = Path(path).parent.name == "prefabs"
        export = bpy.ops.moonlet.export_prefab if is_prefab else bpy.ops.moonlet.export_level
        export(filepath=str(project / level))
        if arguments.blend and not is_prefab:
            bpy.context.scene.moonlet.level = f"//{level}"
            bpy.ops.wm.save_as_mainfile(filepath=str(project / f"{Path(path).name}.blend"))
    return project
