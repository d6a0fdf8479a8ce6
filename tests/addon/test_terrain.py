"""Terrains: their rows, and the preview of their surface."""

import struct
import zlib

import bpy
import numpy as np
import pytest
from support import add_object

from blender_addon.authoring import components

# The top row is toward Blender's +Y.
HEIGHTS = np.array([[0, 1000, 65535], [300, 20000, 0], [0, 0, 40000]])


def png():
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = zlib.compress(b"".join(b"\0" + row.astype(">u2").tobytes() for row in HEIGHTS))
    header = struct.pack(">IIBBBBB", 3, 3, 16, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", rows) + chunk(b"IEND", b"")


def add_terrain(project, name, contents):
    (file := project.root / name).write_bytes(contents)
    components.add(obj := add_object("Land", None, (0, 0, 0)), "TERRAIN", file=str(file), size=[8, 10, 4])
    bpy.context.view_layer.objects.active = obj
    return obj


@pytest.mark.parametrize(("name", "contents"), [("a.png", png()), ("a.r16", HEIGHTS.astype("<u2").tobytes())])
def test_the_preview_has_the_maps_heights_and_is_not_exported(project, name, contents):
    obj = add_terrain(project, name, contents)
    bpy.ops.moonlet.preview_terrain()
    bpy.ops.moonlet.preview_terrain()
    (preview,) = obj.children
    found = {(it.co.x, it.co.y): it.co.z for it in preview.data.vertices}
    for (row, column), height in np.ndenumerate(HEIGHTS):
        assert found[4 * column - 4, 2 - 2 * row] == pytest.approx(height / 6553.5, abs=1e-4)
    rows = project.rows()
    assert "Land Preview" not in rows
    assert rows["Land"]["components"][0]["file"] == f"../{name}"
    assert rows["Land"]["components"][0]["size"] == [8, 10, 4]


@pytest.mark.parametrize(("name", "cause"), [("a.r16", "no square"), ("a.png", "no image")])
def test_a_broken_map_is_refused(project, name, cause):
    add_terrain(project, name, b"12345")
    with pytest.raises(RuntimeError, match=cause):
        bpy.ops.moonlet.preview_terrain()
