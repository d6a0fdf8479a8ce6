"""A Blender scene with components on its objects, and its export as a glb and a manifest."""

import json
import math
import uuid
from pathlib import Path

import bpy
from mathutils import Vector

from shapes import ORIGIN, Triple

Component = dict[str, object]

ID_NAMESPACE = uuid.uuid5(uuid.NAMESPACE_OID, "moonlet.hello")


def tag(name: str) -> Component:
    return {"type": "TAG", "tag": name}


def script(name: str, **variables: object) -> Component:
    """Vectors in `variables` are in the script's frame, which is Y-up. Objects become references."""
    return {"type": "SCRIPT", "script": name, "vars": variables}


def entity_id(obj: bpy.types.Object) -> str:
    """Derived from the name, so that references and saves survive a rebuild."""
    return uuid.uuid5(ID_NAMESPACE, obj.name).hex


class Level:
    def __init__(self) -> None:
        self.clear_color: Triple = ORIGIN
        self.ambient_color: Triple = ORIGIN
        self._components: dict[str, list[Component]] = {}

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
        obj["bjs_id"] = entity_id(obj)
        bpy.context.scene.collection.objects.link(obj)
        return obj

    def add_aimed(self, name: str, data: bpy.types.ID, at: Triple, target: Triple) -> bpy.types.Object:
        obj = self.add(name, data, at)
        obj.rotation_euler = (Vector(target) - Vector(at)).to_track_quat("-Z", "Y").to_euler()
        return obj

    def attach(self, obj: bpy.types.Object, *components: Component) -> None:
        self._components.setdefault(obj.name, []).extend(components)

    def export(self, folder: Path, name: str) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        bpy.ops.export_scene.gltf(
            filepath=str(folder / f"{name}.glb"),
            export_extras=True,
            export_cameras=True,
            export_lights=True,
            export_animations=False,
        )
        objects = sorted(bpy.context.scene.objects, key=lambda obj: obj.name)
        manifest = {
            "version": 5,
            "glb": f"{name}.glb",
            "scene": {
                "clearColor": [*_rounded(self.clear_color), 1],
                "ambientColor": _rounded(self.ambient_color),
            },
            "entities": [self._row(obj) for obj in objects],
        }
        text = json.dumps(manifest, indent=2, default=entity_id)
        (folder / f"{name}.scene.json").write_text(text + "\n", encoding="utf-8", newline="\n")

    def _row(self, obj: bpy.types.Object) -> dict[str, object]:
        row = {
            "id": entity_id(obj),
            "name": obj.name,
            "parent": obj.parent,
            "components": self._components.get(obj.name, []),
        }
        if obj.type == "LIGHT":
            row["light"] = _light_block(obj.data)
        elif obj.type == "CAMERA":
            row["camera"] = _camera_block(obj.data, active=obj == bpy.context.scene.camera)
        return row


def _light_block(light: bpy.types.Light) -> dict[str, object]:
    block = {
        "type": light.type,
        "color": _rounded(light.color),
        "energy": round(light.energy, 4),
        "castShadows": light.use_shadow,
    }
    if light.use_custom_distance:
        block["range"] = round(light.cutoff_distance, 4)
    return block


def _camera_block(camera: bpy.types.Camera, *, active: bool) -> dict[str, object]:
    return {
        "type": camera.type,
        "fov": round(camera.angle_y, 4),
        "clipStart": round(camera.clip_start, 4),
        "clipEnd": round(camera.clip_end, 4),
        "active": active,
    }


def _rounded(values: Triple) -> list[float]:
    """Drops the noise of Blender's 32-bit floats."""
    return [round(value, 4) for value in values]
