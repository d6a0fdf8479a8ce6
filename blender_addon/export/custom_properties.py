"""An object's custom properties, which scripts get as `entity.extras`."""

import math
from typing import Any

import bpy

from ..authoring.values import Writer
from ..problems import Problem
from ..schema import Json

# What Blender and its add-ons keep among custom properties.
_NOT_CUSTOM = ("cycles", "cycles_visibility", "_RNA_UI")


def to_json(obj: bpy.types.Object, writer: Writer) -> Json:
    def is_custom(key: str) -> bool:
        registered = obj.bl_rna.properties.get(key)
        return not (key.startswith("bjs_") or key in _NOT_CUSTOM or (registered and registered.is_runtime))

    return {key: _plain(key, value, writer) for key, value in sorted(obj.items()) if is_custom(key)}


def _plain(key: str, value: Any, writer: Writer) -> Any:
    if isinstance(value, float):
        if not math.isfinite(value):
            writer.report(
                Problem("out-of-range", f'the custom property "{key}" is {value}, so it is left out')
            )
            return None
        return value
    if isinstance(value, bpy.types.Object):
        return writer.reference(value)
    if isinstance(value, bpy.types.ID):
        return value.name
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if hasattr(value, "to_dict"):
        return {name: _plain(key, item, writer) for name, item in value.items()}
    if hasattr(value, "to_list") or isinstance(value, list):
        return [_plain(key, item, writer) for item in value]
    return value
