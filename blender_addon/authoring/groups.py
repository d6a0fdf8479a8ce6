"""Makes Blender property groups from the schema."""

import math
import zlib
from collections.abc import Iterable
from typing import Any

import bpy
from bpy import props

from .. import axes
from ..properties import PATH_OPTIONS, authored, authored_group, authored_rows
from ..schema import Field, label_of
from .extras import EXTRAS, STARTING_VALUES
from .suggestions import SUGGESTIONS

# Stands for the choice "", and for no choice at all.
BLANK = "_"
# The one property of a row in a list of plain values.
ITEM = "item"

_UNITS = {"metres": "LENGTH", "extents": "LENGTH", "kilograms": "MASS", "seconds": "TIME_ABSOLUTE"}
_UNITS |= {"degrees": "ROTATION", "radians": "ROTATION"}

# In the order that they must be registered in.
CLASSES: list[type] = []


def make_group(path: str, fields: Iterable[Field], **more: object) -> type:
    """`path` names the record, as in `COLLIDER.eventMessages`."""
    properties = {
        "is_expanded": props.BoolProperty(name="Expand", default=True),
        **EXTRAS.get(path, {}),
        **more,
    }
    for field in fields:
        properties[field.name] = _property(f"{path}.{field.name}", field)
        if field.switch:
            properties[field.switch] = authored(props.BoolProperty, **_texts(field))
    name = f"MOONLET_PG_{zlib.crc32(path.encode()):08x}"
    CLASSES.append(type(name, (bpy.types.PropertyGroup,), {"__annotations__": properties}))
    return CLASSES[-1]


def choices(names: Iterable[str]) -> list[tuple[str, str, str, int]]:
    """Blender stores a choice as its number, which therefore must not depend on the list's order."""
    return [(name or BLANK, label_of(name) or "None", "", zlib.crc32(name.encode()) >> 1) for name in names]


def stored_form(field: Field, value: Any) -> Any:
    """A manifest's value, as its property holds it."""
    match field.kind, field.unit:
        case "bool", _ if field.is_three_way:
            return "on" if value else "off"
        case "enum", "axes":
            return axes.letters(value) or BLANK
        case "enum", _:
            return value or BLANK
        case "float", "degrees":
            return math.radians(value)
        case "vector3", "extents":
            return axes.extents(value)
        case "vector3", "metres" | "direction":
            return axes.point_in_blender(value)
        case "color", _:
            return [*value, 1.0][: color_size(field)]
        case "int", _ if field.is_mask:
            return [bool(value >> bit & 1) for bit in range(32)]
    return value


def color_size(field: Field) -> int:
    return 4 if field.lists else len(field.default or "rgb")


def _texts(field: Field) -> dict[str, Any]:
    return {"name": field.label, "description": field.tooltip}


def _property(path: str, field: Field) -> object:
    if field.kind == "record":
        group = make_group(path, field.fields)
        return (authored_rows if field.lists else authored_group)(group, **_texts(field))
    if field.lists:
        # A list's colours have an alpha.
        blank = [1.0] * 4 if field.kind == "color" else None
        item = Field(ITEM, field.kind, field.doc, blank, field.lists - 1, field.min, choices=field.choices)
        return authored_rows(make_group(path, [item]), **_texts(field))
    kind, options = _widget(field)
    if (default := STARTING_VALUES.get(path, field.default)) is not None and field.kind != "rotation":
        options["default"] = stored_form(field, default)
    for key, limit in (("min", field.min), ("max", field.max)):
        if limit is not None and not field.is_mask:
            options[key] = int(limit) if field.kind == "int" else stored_form(field, limit)
    if path in SUGGESTIONS:
        options["search"] = SUGGESTIONS[path]
    return authored(kind, **_texts(field), **options)


def _widget(field: Field) -> tuple[Any, dict[str, Any]]:
    unit = _UNITS.get(field.unit or "", "NONE")
    match field.kind:
        case "bool" if field.is_three_way:
            return props.EnumProperty, {"items": [(BLANK, "Not Set", "", 0), *choices(["on", "off"])]}
        case "bool":
            return props.BoolProperty, {}
        case "int" if field.is_mask:
            return props.BoolVectorProperty, {"size": 32, "subtype": "LAYER"}
        case "int":
            return props.IntProperty, {}
        case "float":
            is_share = (field.min, field.max) == (0, 1)
            is_tiny = 0 < abs(field.default or 0) < 0.01
            subtype = "FACTOR" if is_share else "ANGLE" if unit == "ROTATION" else "NONE"
            return props.FloatProperty, {"unit": unit, "subtype": subtype, "precision": 6 if is_tiny else 3}
        case "enum":
            blank = [""] if field.default is None else []
            return props.EnumProperty, {"items": choices([*blank, *field.choices])}
        case "vector2" | "vector3":
            size = int(field.kind[-1])
            return props.FloatVectorProperty, {"size": size, "subtype": "XYZ", "unit": unit, "precision": 4}
        case "rotation":
            return props.FloatVectorProperty, {"subtype": "EULER"}
        case "color":
            options = {"size": color_size(field), "subtype": "COLOR", "min": 0, "soft_max": 1}
            return props.FloatVectorProperty, options
        case "entity":
            return props.PointerProperty, {"type": bpy.types.Object}
        case "file":
            return props.StringProperty, {"subtype": "FILE_PATH", "options": PATH_OPTIONS}
    # Text, and the JSON of a field that may hold anything.
    return props.StringProperty, {}
