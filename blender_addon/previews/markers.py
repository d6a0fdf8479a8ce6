"""Centres of mass, joints, probe volumes, sounds' reach and water."""

import bpy
import numpy as np

from ..export.geometry import Array
from ..schema import Json
from . import wireframes
from .solids import Solid
from .subject import Subject, frame_of
from .wireframes import transformed

# In metres.
_CROSS, _AXIS = 0.12, 0.6


def cross(center: Array) -> Array:
    lines: Array = center + np.repeat(np.eye(3), 2, axis=0) * np.tile((-_CROSS, _CROSS), 3)[:, None]
    return lines


def center_of_mass(subject: Subject, solids: list[Solid]) -> Array | None:
    bodies = subject.rows("RIGIDBODY")
    if not bodies or bodies[0]["bodyType"] != "DYNAMIC" or subject.rows("CHARACTER"):
        return None
    row, frame = bodies[0], frame_of(subject.obj)
    if row.get("centerOfMassAutoFit"):
        if subject.extent:
            return transformed(frame, subject.extent[0])
    elif "centerOfMassAutoFit" in row or "centerOfMass" in row:
        return transformed(frame, np.array(row.get("centerOfMass", (0, 0, 0))))
    weighty = [it for it in solids if not it.is_trigger] or solids
    if not (total := sum(it.volume for it in weighty)):
        return frame[:3, 3]
    return np.array(sum(it.center * it.volume for it in weighty) / total)


def joint(subject: Subject, row: Json, target: bpy.types.Object | None) -> Array:
    """A cross on the pivot, the axis through it, and a line to the other end."""
    frame, kind = frame_of(subject.obj, row), row["constraintType"]
    pivot, axis = transformed(frame, np.array(row["pivot"])), frame[:3, :3] @ row["axis"]
    lines = [cross(pivot)]
    if kind in ("HINGE", "SLIDER", "SPRING", "CUSTOM") and (length := np.linalg.norm(axis)):
        lines.append(pivot + np.outer((-_AXIS, _AXIS), axis / length))
    if target:
        end = transformed(frame_of(target, row), np.array(row.get("targetPivot", (0, 0, 0))))
        lines.append(np.array([pivot, end]))
    return np.concatenate(lines)


def earshot(subject: Subject, row: Json) -> Array:
    lines: Array = wireframes.capsule(row["maxDistance"], 0) + frame_of(subject.obj)[:3, 3]
    return lines


def probe(subject: Subject, row: Json) -> Array:
    """It moves with its entity, but does not turn or scale."""
    size = np.abs(row["influenceSize"])
    shape = wireframes.box(size / 2) if row["influenceShape"] == "BOX" else wireframes.capsule(size[0] / 2, 0)
    lines: Array = shape + frame_of(subject.obj)[:3, 3] + row["influenceOffset"]
    return lines


def water(subject: Subject, row: Json) -> Array:
    """One wave's length in its direction, and a lake's box. They stay level, and do not scale."""
    frame, heading = frame_of(subject.obj), np.radians(row["waveDirection"])
    yaw = np.arctan2(-frame[2, 0], frame[0, 0])
    lines = np.outer((0, row["waveLength"]), (-np.sin(heading), 0, -np.cos(heading)))
    if row["shape"] == "LAKE":
        half = np.array([row["width"], row["depth"], row["length"]]) / 2
        lines = np.concatenate([lines, wireframes.box(half) - (0, half[1], 0)])
    turn = np.array([[np.cos(yaw), 0, -np.sin(yaw)], [0, 1, 0], [np.sin(yaw), 0, np.cos(yaw)]])
    placed: Array = lines @ turn + frame[:3, 3]
    return placed
