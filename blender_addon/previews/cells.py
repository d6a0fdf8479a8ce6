"""What a block collides as, about the middle of its cell and in the game's axes."""

from collections.abc import Iterator

import bpy
import numpy as np

from ..axes import TO_GAME
from ..export import geometry
from ..export.geometry import Array
from ..objects import HAS_GEOMETRY
from ..palettes.blocks import Block, world_of
from . import wireframes
from .wireframes import transformed

_CELL = np.array([(-0.5, -0.5, -0.5), (0.5, 0.5, 0.5)])
_MAX_REACH = 64
# The wedge's section, as y and z: solid where y <= -z.
_SECTION = np.array([(-0.5, 0.5), (-0.5, -0.5), (0.5, -0.5)])
# Up the wall that an unturned ladder hangs on.
_ARROW = np.array(
    [(x, y, -0.5) for x, y in ((0, -0.3), (0, 0.3), (-0.15, 0.1), (0, 0.3), (0.15, 0.1), (0, 0.3))]
)


def outlines(block: Block) -> Iterator[tuple[str, Array]]:
    """Each kind of thing with its lines, in the game's world."""
    middle = np.array(TO_GAME @ world_of(block.obj).translation)
    collider = block.name.collides_as
    if collider != "full":
        yield "cell", _box(_CELL) + middle
    if collider == "ladder":
        yield "climb", _ARROW + middle
    if shapes := _shapes(block):
        yield "ladder" if collider == "ladder" else "collider", np.concatenate(shapes) + middle


def model_bounds(block: Block) -> Array:
    """The lowest and the highest corner. With no model they are the cell's."""
    points = _triangles(block, block.obj)
    return _bounds(points) if len(points) else _CELL


def _shapes(block: Block) -> list[Array]:
    match block.name.collides_as:
        case "none":
            return []
        case "full":
            return [_box(_CELL)]
        case "wedge":
            return [wireframes.prism(_SECTION, 0.5)]
        case "iwedge":
            return [wireframes.prism(-_SECTION, 0.5)]
    if block.proxy_flaw:
        return [_box(model_bounds(block).clip(-_MAX_REACH, _MAX_REACH))]
    meshes = [_triangles(block, obj).clip(-_MAX_REACH, _MAX_REACH) for obj in block.proxy_meshes]
    if block.name.collider == "obb":
        return [wireframes.edges_of(points) for points in meshes]
    return [_box(_bounds(points)) for points in meshes if len(points)]


def _triangles(block: Block, obj: bpy.types.Object) -> Array:
    """Three points each."""
    evaluated = obj.evaluated_get(bpy.context.evaluated_depsgraph_get())
    mesh = geometry.read(evaluated.to_mesh()) if obj.type in HAS_GEOMETRY else None
    evaluated.to_mesh_clear()
    if not mesh:
        return np.zeros((0, 3))
    matrix = world_of(obj).copy()
    matrix.translation -= world_of(block.obj).translation
    return transformed(np.array(TO_GAME @ matrix), mesh.triangle_points())


def _bounds(points: Array) -> Array:
    return np.array([points.min(0), points.max(0)])


def _box(bounds: Array) -> Array:
    lines: Array = wireframes.box((bounds[1] - bounds[0]) / 2) + bounds.mean(0)
    return lines
