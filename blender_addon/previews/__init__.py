"""Outlines of what the game builds from components, as their rows are exported, and from blocks."""

from collections.abc import Iterator

import bpy
import numpy as np

from ..authoring import components
from ..authoring.values import Writer
from ..axes import TO_BLENDER, keeps_own_axes
from ..export.geometry import Array
from ..palettes.blocks import Block
from . import cells, maps, markers, solids, wireframes
from .subject import Subject, frame_of
from .wireframes import transformed


def outlines_of(obj: bpy.types.Object, depsgraph: bpy.types.Depsgraph) -> list[tuple[str, Array]]:
    """Each kind of thing with its lines, as pairs of points in Blender's world."""
    writer = Writer(keeps_own_axes=keeps_own_axes(obj))
    rows = [(components.to_json(it, writer), it) for it in components.enabled(obj)]
    subject = Subject(obj, depsgraph, [row for row, _ in rows if row])

    def outlines() -> Iterator[tuple[str, Array]]:
        shapes = solids.of(subject)
        yield from (("trigger" if shape.is_trigger else "collider", shape.lines) for shape in shapes)
        if (center := markers.center_of_mass(subject, shapes)) is not None:
            yield "mass", markers.cross(center)
        for row, component in rows:
            if row and row["type"] == "CONSTRAINT":
                yield "joint", markers.joint(subject, row, component.fields.target)
            elif row and row["type"] == "REFLECTION_PROBE":
                yield "probe", markers.probe(subject, row)
            elif row and row["type"] == "WATER":
                yield "water", markers.water(subject, row)
            elif row and row["type"] == "AUDIO" and row["spatial"]:
                yield "sound", markers.earshot(subject, row)
            elif row and row["type"] == "BLOCK_MAP":
                yield from (("cell", lines) for lines in maps.outline(obj, component.fields.file))
            elif row and row["type"] == "TERRAIN":
                half = np.array(row["size"]) / 2
                yield "cell", transformed(frame_of(obj), wireframes.box(half) + half * (0, 1, 0))
            elif row and row["type"] == "SCATTER" and row["count"]:
                yield "cell", transformed(frame_of(obj), wireframes.box(np.array(row["area"]) / 2))

    return _in_blender(outlines())


def outlines_of_block(block: Block) -> list[tuple[str, Array]]:
    return _in_blender(cells.outlines(block))


def _in_blender(outlines: Iterator[tuple[str, Array]]) -> list[tuple[str, Array]]:
    return [(kind, transformed(np.array(TO_BLENDER.copy()), lines)) for kind, lines in outlines]
