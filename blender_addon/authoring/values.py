"""Moves values between property groups and the manifest's JSON."""

import json
import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import bpy
from mathutils import Quaternion

from .. import axes
from ..problems import Problem
from ..properties import peek
from ..schema import Field, Json
from .documents import Link
from .groups import BLANK, ITEM, stored_form

# Lists the files that a JSON document in a folder names.
Links = Callable[[Json, Path], Iterable[Link]]


@dataclass
class Writer:
    """What writing a value needs from the export that it is part of."""

    # These give nothing for what cannot be exported, and say why.
    reference: Callable[[bpy.types.Object], str | None] = lambda _target: None
    file: Callable[[str], str | None] = lambda _path: None
    # For one that is used where it lies, if that is anywhere in the project.
    shared_file: Callable[[str], str | None] = lambda _path: None
    document: Callable[[str, Links], str | None] = lambda _path, _links: None
    report: Callable[[Problem], None] = lambda _problem: None
    keeps_own_axes: bool = False


def short(number: float) -> float:
    """Without the noise of Blender's 32-bit floats. JSON has no infinity or NaN."""
    return float(f"{number:.7g}") + 0.0 if math.isfinite(number) else 0.0


def is_relevant(group: bpy.types.PropertyGroup, field: Field) -> bool:
    if field.name == "parts" and not field.lists:
        return bool(group.composite != BLANK)
    # A condition on what Blender itself holds, such as a lamp's shadows, is left to the caller.
    return all(getattr(group, key, values[0]) in values for key, values in field.when)


def to_json(group: bpy.types.PropertyGroup, fields: Iterable[Field], writer: Writer) -> Json:
    """Leaves out what has no effect, so that a stale reference or file is not exported."""
    result = {}
    for field in fields:
        if is_relevant(group, field) and (not field.switch or getattr(group, field.switch)):
            read = peek if field.kind in ("record", "entity") and not field.lists else getattr
            value = _written(field, read(group, field.name), field.lists, writer)
            if value is not None and (value != [] or field.default is not None or not field.lists):
                result[field.name] = value
    return result


def _written(field: Field, value: Any, lists: int, writer: Writer) -> Any:
    if lists:
        items = (
            value
            if field.kind == "record"
            else ((peek if field.kind == "entity" else getattr)(row, ITEM) for row in value)
        )
        return [_written(field, item, lists - 1, writer) for item in items]
    # Gravity is in the world's axes.
    turns = not writer.keeps_own_axes or field.name == "gravity"
    match field.kind:
        case "record":
            return to_json(value, field.fields, writer)
        case "entity":
            return writer.reference(value) if value else None
        case "file":
            return writer.file(value) if value else None
        case "any":
            return _parsed(field, value, writer) if value.strip() else None
        case "bool" if field.is_three_way:
            return {"on": True, "off": False}.get(value)
        case "string":
            return value or (None if field.default is None else "")
        case "enum" if value in (BLANK, ""):
            return "" if "" in field.choices else None
        case "enum" if field.unit == "axes":
            return axes.letters(value)
        case "int" if field.is_mask:
            return sum(is_set << bit for bit, is_set in enumerate(value))
        case "float" if field.unit == "degrees":
            return round(short(math.degrees(value)), 4)
        case "float":
            return short(value)
        case "rotation":
            w, *vector = value.to_quaternion()
            return [short(part) for part in (*(axes.point(vector) if turns else vector), w)]
        case "vector3" if field.unit and turns:
            return [short(part) for part in (axes.extents if field.unit == "extents" else axes.point)(value)]
        case "vector2" | "vector3" | "color":
            return [short(part) for part in value]
    return value


def _parsed(field: Field, text: str, writer: Writer) -> Any:
    try:
        value = json.loads(text)
        json.dumps(value, allow_nan=False)
    except (ValueError, RecursionError) as error:
        hint = 'write it as JSON, such as 1.5, true, [1, 0, 0] or {"speed": 2}'
        writer.report(Problem("bad-json", f"{field.label} cannot be read: {error}", hint))
        return None
    return value


def from_json(group: bpy.types.PropertyGroup, record: Field, values: Json) -> None:
    """Sets fields as a manifest would give them, but with objects for references and paths for files."""
    for name, value in values.items():
        field = record[name]
        if field.switch:
            setattr(group, field.switch, value is not None)
        if value is not None or field.kind == "entity":
            _store(group, name, field, value, field.lists)


def _store(group: bpy.types.PropertyGroup, name: str, field: Field, value: Any, lists: int) -> None:
    if lists:
        rows = getattr(group, name)
        rows.clear()
        for item in value:
            if field.kind == "record":
                from_json(rows.add(), field, item)
            else:
                _store(rows.add(), ITEM, field, item, lists - 1)
    elif field.kind == "record":
        from_json(getattr(group, name), field, value)
    elif field.kind == "any":
        setattr(group, name, json.dumps(value))
    elif field.kind == "rotation":
        setattr(group, name, Quaternion((value[3], *axes.point_in_blender(value))).to_euler())
    else:
        setattr(group, name, stored_form(field, value))


def copy(source: bpy.types.PropertyGroup, target: bpy.types.PropertyGroup) -> None:
    for prop in source.bl_rna.properties:
        name = prop.identifier
        if name == "rna_type" or not source.is_property_set(name):
            continue
        value = getattr(source, name)
        if prop.type == "COLLECTION":
            getattr(target, name).clear()
            for row in value:
                copy(row, getattr(target, name).add())
        elif isinstance(value, bpy.types.PropertyGroup):
            copy(value, getattr(target, name))
        elif value != "" or prop.type != "ENUM":
            setattr(target, name, value)
