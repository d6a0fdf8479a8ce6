"""Blender has Z up, and the game Y."""

from collections.abc import Sequence

import bpy
from mathutils import Matrix

TO_GAME = Matrix(((1, 0, 0, 0), (0, 0, 1, 0), (0, -1, 0, 0), (0, 0, 0, 1))).freeze()
TO_BLENDER = TO_GAME.transposed().freeze()


def keeps_own_axes(obj: bpy.types.Object) -> bool:
    """Lamps and cameras face their own -Z in both, so their local axes are not turned."""
    return obj.type in ("LIGHT", "CAMERA")


def point(vector: Sequence[float]) -> list[float]:
    return [vector[0], vector[2], 0.0 - vector[1]]


def point_in_blender(vector: Sequence[float]) -> list[float]:
    return [vector[0], 0.0 - vector[2], vector[1]]


def extents(sides: Sequence[float]) -> list[float]:
    """The same in both directions."""
    return [sides[0], sides[2], sides[1]]


def letters(axes: str) -> str:
    """The same in both directions."""
    return "".join(sorted(axes.translate(str.maketrans("yz", "zy"))))
