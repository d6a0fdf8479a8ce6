"""Turns Blender's matrices into the game's poses."""

import math
from collections.abc import Sequence

import bpy
from mathutils import Matrix, Quaternion, Vector

from ..axes import TO_BLENDER, extents, keeps_own_axes
from .snapshot import IDENTITY, Pose

UNIT = Matrix.Identity(4).freeze()
# A shear that moves a point 100 m from the origin by under 1 mm is rounding.
_MAX_SHEAR = 5e-6


def own_axes(obj: bpy.types.Object | None) -> Matrix:
    """Leads from an entity's space in the game to its object's in Blender. No object means the world."""
    return UNIT if obj and keeps_own_axes(obj) else TO_BLENDER


def is_plain(obj: bpy.types.Object) -> bool:
    """Whether its place follows from its own properties and its parent's place, with nothing evaluated."""
    parent = obj.parent
    is_simply_held = not parent or (obj.parent_type in ("OBJECT", "ARMATURE") and parent.type != "CURVE")
    return is_simply_held and not obj.constraints and not obj.rigid_body


def local_matrix(obj: bpy.types.Object) -> Matrix:
    """Of a plain object. Worked out from world matrices, it would jitter whenever its parent moves."""
    return obj.matrix_parent_inverse @ obj.matrix_basis if obj.parent else obj.matrix_basis


def scale_of(obj: bpy.types.Object) -> Sequence[float]:
    """Its scale in its entity's axes, which says which of them are mirrored."""
    return tuple(obj.scale) if keeps_own_axes(obj) else extents(obj.scale)


def split(matrix: Matrix, signs: Sequence[float] = (1, 1, 1)) -> tuple[Pose, Matrix | None]:
    """A pose, and the shear that is left over, if any. Its scale has these signs if it can."""
    if not math.isfinite(sum(map(sum, matrix))):
        return IDENTITY, None
    linear = matrix.to_3x3()
    scale = [math.copysign(axis.length, sign + 0.0) for axis, sign in zip(linear.col, signs, strict=True)]
    if linear.determinant() * math.prod(scale) < 0:
        scale = [-abs(side) if linear.is_negative else abs(side) for side in scale]
    rotation = _rotation(
        [axis / side if abs(side) > 1e-20 else None for axis, side in zip(linear.col, scale, strict=True)]
    )
    pose = (*matrix.translation, *rotation[1:], rotation.w, *scale)
    if min(map(abs, scale)) <= 1e-20:
        return pose, None
    rest = Matrix.Diagonal([1 / side for side in scale]) @ rotation.to_matrix().transposed() @ linear
    longest = max(map(abs, scale))
    errors = (abs((rest[i][j] - (i == j)) * scale[i]) for i in range(3) for j in range(3))
    return pose, rest.to_4x4() if max(errors) > _MAX_SHEAR * longest else None


def skew_of(rest: Matrix | None) -> tuple[float, ...] | None:
    """What `split` left over, as a shape holds it."""
    return tuple(round(part, 6) for row in rest.to_3x3() for part in row) if rest else None


def _rotation(axes: list[Vector | None]) -> Quaternion:
    """The one nearest to these axes. Any that is missing was scaled to nothing."""
    known = [(index, axis) for index, axis in enumerate(axes) if axis is not None]
    if len(known) < 2:
        return UNIT.col[known[0][0]].xyz.rotation_difference(known[0][1]) if known else Quaternion()
    if len(known) == 2:
        columns = dict(known)
        missing = 3 - sum(columns)
        columns[missing] = columns[(missing + 1) % 3].cross(columns[(missing + 2) % 3])
        known = sorted(columns.items())
    return Matrix([axis for _, axis in known]).transposed().to_quaternion().normalized()


def to_matrix(pose: Pose) -> Matrix:
    return Matrix.LocRotScale(pose[:3], Quaternion((pose[6], *pose[3:6])), pose[7:])
