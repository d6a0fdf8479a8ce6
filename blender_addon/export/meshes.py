"""Writes a shape as a glTF mesh."""

from dataclasses import dataclass

import numpy as np

from ..axes import TO_GAME
from ..schema import Json
from .geometry import Array, Geometry
from .gltf import INDICES, VERTICES, Builder
from .snapshot import Shape

_TO_GAME: Array = np.array(TO_GAME.to_3x3(), np.float32)
# How many the player reads.
_UV_SETS = 2


@dataclass(frozen=True)
class Surface:
    """A material in a model, and what it reads of a mesh."""

    index: int | None = None
    uv_maps: tuple[str, ...] = ()
    color_attribute: str | None = None

    def uv_sets(self, geometry: Geometry) -> list[str]:
        """Its own, then the mesh's others, which a GUI, a node material or a detail map may read."""
        names, known = list(self.uv_maps), geometry.uv_maps
        for name in ("", *known) if known else ():
            if len(names) < _UV_SETS and all(known.get(it, known[""]) is not known[name] for it in names):
                names.append(name)
        return names


def write(shape: Shape, surfaces: list[Surface], builder: Builder) -> Json:
    """`surfaces` has one for each slot, and at least one."""
    geometry, turn = shape.geometry, _TO_GAME
    if shape.skew:
        turn = np.array(shape.skew, np.float32).reshape(3, 3) @ turn
    positions = geometry.positions @ turn.T
    normals = geometry.normals @ (np.linalg.pinv(turn) if shape.skew else turn.T)
    lengths = np.linalg.norm(normals, axis=1, keepdims=True)
    normals = np.where(lengths > 1e-6, normals / np.maximum(lengths, 1e-6), np.array([0, 1, 0], np.float32))

    # As in Blender, a slot that is out of range is the last one.
    slots = geometry.slots.clip(0, len(surfaces) - 1)
    primitives = []
    for slot in np.unique(slots):
        corners = geometry.triangles[slots == slot].ravel()
        attributes = {"NORMAL": normals[corners], **_painted(geometry, surfaces[slot], corners)}
        vertices = geometry.vertices[corners]
        firsts, indices = _distinct(vertices, list(attributes.values()))
        written = {"POSITION": builder.accessor(positions[vertices[firsts]], VERTICES, has_bounds=True)}
        written |= {name: builder.accessor(array[firsts], VERTICES) for name, array in attributes.items()}
        indices = indices.astype(np.uint16 if len(firsts) < 0xFFFF else np.uint32)
        primitive = {"attributes": written, "indices": builder.accessor(indices, INDICES)}
        primitives.append(
            primitive | ({} if surfaces[slot].index is None else {"material": surfaces[slot].index})
        )
    return {"primitives": primitives}


def _painted(geometry: Geometry, surface: Surface, corners: Array) -> dict[str, Array]:
    attributes = {}
    for number, name in enumerate(surface.uv_sets(geometry)):
        known = geometry.uv_maps.get(name, geometry.uv_maps.get(""))
        uvs = np.zeros((len(corners), 2), np.float32) if known is None else known[corners]
        # glTF's images start at the top.
        uvs[:, 1] = 1 - uvs[:, 1]
        attributes[f"TEXCOORD_{number}"] = uvs
    if surface.color_attribute is not None and surface.color_attribute in geometry.colors:
        attributes["COLOR_0"] = geometry.colors[surface.color_attribute][corners].clip(0, 1)
    return attributes


def _distinct(vertices: Array, attributes: list[Array]) -> tuple[Array, Array]:
    """The first corner of each kind, and which kind every corner is of."""
    # Rounding joins normals that differ by noise alone, and adding zero joins 0 and -0.
    columns = [attributes[0].round(4) + 0.0, *attributes[1:], vertices[:, None].view(np.float32)]
    rows = np.ascontiguousarray(np.hstack([column.view(np.int32) for column in columns[::-1]]).byteswap())
    keys = rows.view(np.dtype((np.void, rows.shape[1] * 4))).ravel()
    _, firsts, kinds = np.unique(keys, return_index=True, return_inverse=True)
    return firsts, kinds.ravel()
