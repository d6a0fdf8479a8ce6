"""A mesh's triangles, copied out of Blender."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import bpy
import numpy as np

Array = np.ndarray[Any, np.dtype[Any]]


@dataclass(frozen=True)
class Geometry:
    """In Blender's axes. Two are equal when all their data is."""

    digest: bytes
    is_finite: bool = field(compare=False)
    positions: Array = field(compare=False)
    # For each corner of a face.
    vertices: Array = field(compare=False)
    normals: Array = field(compare=False)
    # For each corner too, by name; "" is the one that renders use.
    uv_maps: dict[str, Array] = field(compare=False)
    colors: dict[str, Array] = field(compare=False)
    # For each triangle: three corners, and a material slot.
    triangles: Array = field(compare=False)
    slots: Array = field(compare=False)

    @cached_property
    def used_slots(self) -> list[int]:
        return [max(int(slot), 0) for slot in np.unique(self.slots)]

    def triangle_points(self) -> Array:
        """Three for each."""
        points: Array = self.positions[self.vertices[self.triangles.ravel()]]
        return points


def read(mesh: bpy.types.Mesh | None) -> Geometry | None:
    """Nothing for a mesh without faces."""
    if mesh is None or not mesh.polygons:
        return None
    positions = copied(mesh.attributes["position"].data, "vector", 3)
    vertices = copied(mesh.attributes[".corner_vert"].data, "value", 1, np.int32)[:, 0]
    normals = copied(mesh.corner_normals, "vector", 3)
    triangles = copied(mesh.loop_triangles, "loops", 3, np.int32)
    slots = np.zeros(len(triangles), np.int32)
    if "material_index" in mesh.attributes:
        slots = copied(mesh.loop_triangles, "material_index", 1, np.int32)[:, 0]
    uv_maps, colors = _uv_maps(mesh), _colors(mesh, vertices)

    digest = hashlib.sha1(repr((list(uv_maps), list(colors))).encode(), usedforsecurity=False)
    floats = [positions, normals, *uv_maps.values(), *colors.values()]
    is_finite = all(np.isfinite(array).all() for array in floats)
    for array in floats if not is_finite else ():
        array[~np.isfinite(array)] = 0
    for array in (*floats, vertices, triangles, slots):
        digest.update(np.ascontiguousarray(array).data)
    return Geometry(
        digest.digest(), is_finite, positions, vertices, normals, uv_maps, colors, triangles, slots
    )


def copied(items: Any, name: str, width: int, kind: type = np.float32) -> Array:
    array: Array = np.empty((len(items), width), kind)
    items.foreach_get(name, array.ravel())
    return array


def _uv_maps(mesh: bpy.types.Mesh) -> dict[str, Array]:
    maps = {layer.name: copied(layer.uv, "vector", 2) for layer in mesh.uv_layers}
    default = next((layer.name for layer in mesh.uv_layers if layer.active_render), next(iter(maps), None))
    return {**maps, "": maps[default]} if default else {}


def _colors(mesh: bpy.types.Mesh, vertices: Array) -> dict[str, Array]:
    colors = {}
    for attribute in mesh.color_attributes:
        values = copied(attribute.data, "color", 4)
        colors[attribute.name] = values[vertices] if attribute.domain == "POINT" else values
    default = colors.get(mesh.color_attributes.default_color_name, next(iter(colors.values()), None))
    return colors if default is None else {**colors, "": default}
