"""The 3D viewport's camera, as the game takes it."""

import math

import bpy
from mathutils import Matrix, Vector

from ..axes import TO_GAME
from ..schema import Json


def current_view() -> Json | None:
    """Of the largest viewport."""
    windows = bpy.context.window_manager.windows
    areas = [area for window in windows for area in window.screen.areas if area.type == "VIEW_3D"]
    if not areas:
        return None
    space = max(areas, key=lambda area: area.width * area.height).spaces.active
    return view_of(
        space.region_3d.view_matrix, space.region_3d.window_matrix, space.clip_start, space.clip_end
    )


def view_of(view_matrix: Matrix, projection: Matrix, near: float, far: float) -> Json | None:
    if not projection[1][1]:
        return None
    position, rotation, _ = (TO_GAME @ view_matrix.inverted_safe()).decompose()
    lens = {"fov": 2 * math.atan(1 / projection[1][1])}
    if projection[3][3] == 1:
        # An orthographic viewport also shows what is behind it.
        position += rotation @ Vector((0, 0, far / 2))
        lens = {"halfHeight": 1 / projection[1][1]}
    view = {"position": [*position], "rotation": [*rotation[1:], rotation.w], "near": near, "far": far}
    return view | lens
