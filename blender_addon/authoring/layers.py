"""The scene's collision layers, and which of them touch."""

from typing import Any

import bpy
from bpy import props

from ..properties import authored, with_properties
from ..schema import Json

MAX_LAYERS = 32


@with_properties(
    name=authored(
        props.StringProperty, name="Name", description="What components and scripts call the layer"
    ),
    # Of two layers, the later one holds the answer, so that the matrix cannot be lopsided.
    touches=authored(
        props.BoolVectorProperty,
        name="Collide",
        description="Whether shapes on these two layers touch each other",
        size=MAX_LAYERS,
        default=[True] * MAX_LAYERS,
    ),
)
class Layer(bpy.types.PropertyGroup):
    pass


def add(layers: Any, name: str = "") -> None:
    taken = {layer.name for layer in layers}
    unused = (it for it in ("Default", *(f"Layer {n}" for n in range(2, MAX_LAYERS + 2))) if it not in taken)
    layers.add().name = name or next(unused)


def remove(layers: Any, index: int) -> None:
    layers.remove(index)
    for layer in layers:
        layer.touches = [*layer.touches[:index], *layer.touches[index + 1 :], True]


def to_json(layers: Any) -> Json:
    places = range(len(layers))
    matrix = [[layers[max(row, column)].touches[min(row, column)] for column in places] for row in places]
    return {"layers": [layer.name for layer in layers], "matrix": matrix}
