"""A body's shapes, by the rules of `docs/physics.md`."""

import math
from dataclasses import dataclass

import bmesh
import numpy as np
from mathutils import Quaternion, Vector

from ..export.geometry import Array
from ..schema import Json
from . import wireframes
from .subject import Subject, frame_of
from .wireframes import transformed

_FITTED_BOX: Json = {"shape": "BOX", "autoFit": True, "isTrigger": False, "applyObjectScale": True}
# The radius and the height of a character that has no mesh.
_PERSON = (0.4, 1.8)
_MIN_HALF = 0.001
# Axes that are nearer to square than this are taken as square.
_TOLERANCE = 0.01


@dataclass
class Solid:
    lines: Array
    center: Array
    volume: float
    is_trigger: bool = False


def of(subject: Subject) -> list[Solid]:
    colliders, bodies = subject.rows("COLLIDER"), subject.rows("RIGIDBODY")
    solids = [_character(subject, row) for row in subject.rows("CHARACTER")[:1]]
    is_dynamic = bool(bodies and bodies[0]["bodyType"] == "DYNAMIC")
    if solids:
        colliders = [row for row in colliders if row["isTrigger"]]
    elif bodies and not colliders:
        colliders = [_FITTED_BOX]
    for row in colliders:
        if solid := _collider(subject, row, needs_inside=is_dynamic or row["isTrigger"]):
            solid.is_trigger = row["isTrigger"]
            solids.append(solid)
    return solids


def _collider(subject: Subject, row: Json, *, needs_inside: bool) -> Solid | None:
    frame, shape = frame_of(subject.obj, row), row["shape"]
    if not row.get("autoFit", True):
        diameter = 2 * row.get("radius", 0)
        sides = np.abs(row.get("size", (diameter, row.get("height", diameter), diameter)))
        turn = np.array(Quaternion(np.roll(row["rotation"], 1)).to_matrix())
        return _simple(shape, transformed(frame, np.array(row["center"])), sides, frame[:3, :3] @ turn)
    if not (extent := subject.extent):
        return None
    if shape not in ("CONVEX", "MESH"):
        return _simple(shape, transformed(frame, extent[0]), extent[1], frame[:3, :3])
    triangles = transformed(frame, subject.triangles)
    if shape == "MESH" and not needs_inside:
        return Solid(wireframes.edges_of(triangles), triangles.mean(0), 0)
    return _hull(triangles)


def _simple(shape: str, center: Array, sides: Array, axes: Array) -> Solid:
    scale = np.linalg.norm(axes, axis=0)
    directions = axes / np.where(scale == 0, 1, scale)
    # A sheared shape is a hull that follows the shear, while any other keeps round.
    if np.abs(np.triu(directions.T @ directions, 1)).max() >= _TOLERANCE:
        directions, scale = axes, np.ones(3)
    radius = max(sides[[0, 2]].max() * scale[[0, 2]].max() / 2, _MIN_HALF)
    half_height = max(sides[1] * scale[1] / 2, _MIN_HALF)
    if shape == "SPHERE":
        radius = half_height = max(sides.max() * scale.max() / 2, _MIN_HALF)
    if shape == "BOX":
        half = np.maximum(sides * scale / 2, _MIN_HALF)
        lines, volume = wireframes.box(half), 8 * half.prod()
    elif shape == "CYLINDER":
        lines, volume = wireframes.cylinder(radius, half_height), 2 * math.pi * radius**2 * half_height
    else:
        shaft = max(half_height - radius, 0)
        lines, volume = wireframes.capsule(radius, shaft), math.pi * radius**2 * (2 * shaft + 4 / 3 * radius)
    return Solid(lines @ directions.T + center, center, volume * abs(np.linalg.det(directions)))


def _hull(points: Array) -> Solid:
    mesh = bmesh.new()
    for point in np.unique(points, axis=0):
        mesh.verts.new(point)
    bmesh.ops.convex_hull(mesh, input=mesh.verts)
    corners = np.array([loop.vert.co for triangle in mesh.calc_loop_triangles() for loop in triangle])
    creases = [it for it in mesh.edges if it.link_faces and it.calc_face_angle(math.pi) > _TOLERANCE]
    lines = np.array([vertex.co for edge in creases for vertex in edge.verts])
    mesh.free()
    inside = points.mean(0)
    # Points in one plane have no hull.
    if not len(lines):
        return Solid(wireframes.edges_of(points), inside, 0)
    cones = corners.reshape(-1, 3, 3) - inside
    volumes = np.abs(np.linalg.det(cones)) / 6
    center = inside + (volumes @ cones.sum(1) / 4 / volumes.sum() if volumes.sum() else 0)
    return Solid(lines, center, volumes.sum())


def _character(subject: Subject, row: Json) -> Solid:
    """It is upright however the object is turned, and stands where the meshes' lowest point is."""
    frame = frame_of(subject.obj)
    scale = np.linalg.norm(frame[:3, :3], axis=0)
    up = Vector(frame[1, :3] / np.where(scale == 0, 1, scale))
    upright = np.array(up.rotation_difference((0, 1, 0)).to_matrix()) * scale
    across, tall = np.abs(upright).sum(1)[[0, 2]].max(), np.abs(upright).sum(1)[1]
    radius, height, sole = _PERSON[0] * across, _PERSON[1] * tall, 0.0
    if extent := subject.extent:
        sides = np.abs(upright) @ extent[1]
        radius, height, sole = sides[[0, 2]].max() / 2, sides[1], (upright @ extent[0])[1] - sides[1] / 2
    height = row["height"] * tall or height
    radius = min(row["radius"] * across or radius, height / 2)
    center = frame[:3, 3] + (0, sole + height / 2, 0)
    return Solid(wireframes.capsule(radius, height / 2 - radius) + center, center, 0)
