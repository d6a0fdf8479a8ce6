"""Reads what a clip can move of an evaluated object: itself, its bones and its shape keys."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import bpy
import numpy as np
from mathutils import Matrix

from . import poses
from .geometry import Array
from .snapshot import POSE_PARTS, Pose

# How far the game may stray from Blender between two keys, in metres, for each metre of a model.
_TOLERANCE = 2.5e-4
PROPERTIES = {
    "translation": ("location",),
    "rotation": ("rotation_quaternion", "rotation_euler", "rotation_axis_angle"),
    "scale": ("scale",),
}


@dataclass(frozen=True)
class Target:
    """One property of an entity, by glTF's name for it."""

    uid: int
    bone: str | None
    path: str
    width: int
    tolerance: float
    is_keyed: bool
    # The object whose clip moves it through a driver.
    driver: int | None = None


class Subject(Protocol):
    obj: bpy.types.Object
    targets: list[Target]

    def read(self, evaluated: bpy.types.Object, depsgraph: bpy.types.Depsgraph) -> Array:
        """The numbers of all its targets."""


class Body:
    """In the space that `placement` gives an object with clips."""

    def __init__(self, obj: bpy.types.Object, keyed: set[str]) -> None:
        self.obj, self._is_plain = obj, poses.is_plain(obj)
        self.targets = _pose_targets(obj, None, keyed, obj.parent)

    def read(self, evaluated: bpy.types.Object, _depsgraph: bpy.types.Depsgraph) -> Array:
        parent = evaluated.parent
        inward = poses.own_axes(parent).transposed()
        if self._is_plain:
            local = poses.local_matrix(evaluated)
        else:
            local = (parent.matrix_world.inverted_safe() if parent else poses.UNIT) @ evaluated.matrix_world
            if parent and parent.pose and evaluated.parent_type == "BONE":
                bone = parent.pose.bones.get(evaluated.parent_bone)
                inward = bone.matrix.inverted_safe() if bone else inward
        return np.array(_pose(inward @ local @ poses.own_axes(evaluated), poses.scale_of(evaluated)))


class Skeleton:
    def __init__(self, obj: bpy.types.Object, keyed: set[str]) -> None:
        self.obj = obj
        self.targets = [it for bone in obj.pose.bones for it in _pose_targets(obj, bone.name, keyed, obj)]
        self._parents = {bone.name: bone.parent and bone.parent.name for bone in obj.pose.bones}

    def read(self, evaluated: bpy.types.Object, _depsgraph: bpy.types.Depsgraph) -> Array:
        matrices = {bone.name: bone.matrix for bone in evaluated.pose.bones}
        inward = poses.own_axes(evaluated).transposed()
        return np.array(
            [
                _pose((matrices[parent].inverted_safe() if parent else inward) @ matrices[name])
                for name, parent in self._parents.items()
            ]
        ).ravel()


class Face:
    def __init__(self, obj: bpy.types.Object, names: list[str], driver: bpy.types.Object | None) -> None:
        self.obj, uid = obj, driver and driver.session_uid
        self.targets = [Target(obj.session_uid, None, "weights", len(names), _TOLERANCE, not driver, uid)]
        self._places = [obj.data.shape_keys.key_blocks.find(name) for name in names]

    def read(self, evaluated: bpy.types.Object, depsgraph: bpy.types.Depsgraph) -> Array:
        blocks = evaluated.original.data.shape_keys.evaluated_get(depsgraph).key_blocks
        return np.array([blocks[place].value for place in self._places])


def _pose_targets(
    obj: bpy.types.Object, bone: str | None, keyed: set[str], space: bpy.types.Object | None
) -> list[Target]:
    prefix = f'pose.bones["{bpy.utils.escape_identifier(bone)}"].' if bone else ""
    metres = max(1, *map(abs, space.matrix_world.to_scale())) if space else 1
    # A quaternion changes by half the angle.
    tolerances = {"translation": _TOLERANCE / metres, "rotation": _TOLERANCE / 2, "scale": _TOLERANCE}
    return [
        Target(
            obj.session_uid,
            bone,
            path,
            part.stop - part.start,
            tolerances[path],
            any(prefix + name in keyed for name in PROPERTIES[path]),
        )
        for path, part in POSE_PARTS.items()
    ]


def _pose(matrix: Matrix, signs: Sequence[float] = (1, 1, 1)) -> Pose:
    """The usual case takes a short cut, since there may be a million of them."""
    if not (min(signs) > 0 and matrix.determinant() > 1e-12):
        return poses.split(matrix, signs)[0]
    position, (w, x, y, z), scale = matrix.decompose()
    return (*position, x, y, z, w, *scale)
