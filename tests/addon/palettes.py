"""Palettes to test with, and a reading of a glb that owes nothing to the add-on."""

from pathlib import Path
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix, Quaternion
from support import add_cube, in_game, select

from blender_addon.export.gltf import Document
from blender_addon.interface.overlay import lines_to_draw

CELL = [[-0.5, -0.5, -0.5], [0.5, 0.5, 0.5]]


def add_block(name: str, *boxes: Any, at: Any = (0, 0, 0), **attributes: Any) -> Any:
    """Each box of its proxy is a place and a size, in the space of the one before."""
    block = parent = add_cube(name, at, **attributes)
    for place, size in boxes:
        parent = add_cube("Proxy", place, scale=size, parent=parent)
    return block


def preview(obj: Any, kind: str = "collider", middle: Any = (0, 0, 0)) -> Any:
    """In the game's axes, about a point of Blender's."""
    select(obj)
    return in_game(lines_to_draw(bpy.context)[kind] - middle)


def bounds(points: Any) -> Any:
    return np.array([points.min(0), points.max(0)])


def export(glb: Path) -> Document:
    assert bpy.ops.moonlet.export_palette(filepath=str(glb)) == {"FINISHED"}
    return Document.read(glb.read_bytes())


def tree(document: Document, indices: Any = None) -> list[tuple[str, Any]]:
    """Each node's name and children, in the file's order."""
    indices = document.root["scenes"][0]["nodes"] if indices is None else indices
    nodes = (document.root["nodes"][index] for index in indices)
    return [(node["name"], tree(document, node.get("children", []))) for node in nodes]


def floats(document: Document, accessor: int) -> Any:
    entry = document.root["accessors"][accessor]
    start, width = document.root["bufferViews"][entry["bufferView"]]["byteOffset"], int(entry["type"][-1])
    return np.frombuffer(document.binary, np.float32, entry["count"] * width, start).reshape(-1, width)


def vertices(document: Document) -> dict[str, Any]:
    """Of each mesh node, about the middle of its block's cell."""
    found = {}

    def visit(index: int, above: Any) -> None:
        node = document.root["nodes"][index]
        turn = Quaternion(np.roll(node.get("rotation", (0, 0, 0, 1)), 1))
        local = Matrix.LocRotScale(node.get("translation") if above else None, turn, node.get("scale"))
        matrix = above @ local if above else local
        if "mesh" in node:
            primitives = document.root["meshes"][node["mesh"]]["primitives"]
            points = np.concatenate([floats(document, it["attributes"]["POSITION"]) for it in primitives])
            found[node["name"]] = points @ np.array(matrix)[:3, :3].T + matrix.translation
        for child in node.get("children", ()):
            visit(child, matrix)

    for root in document.root["scenes"][0]["nodes"]:
        visit(root, None)
    return found
