"""Keeps changes that have no key yet. Blender drops them whenever a window is given another scene."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import bpy

from ..authoring.clips import curves_of

_ANIMATED = (
    "objects",
    "shape_keys",
    "materials",
    "lights",
    "cameras",
    "worlds",
    "node_groups",
    "curves",
    "scenes",
)


@contextmanager
def kept() -> Iterator[None]:
    values = [(block, path, _read(block, path)) for block in _animated() for path in _keyed_paths(block)]
    try:
        yield
    finally:
        bpy.context.view_layer.update()
        for block, path, value in values:
            if _read(block, path) != value:
                _write(block, path, value)


def _animated() -> Iterator[bpy.types.ID]:
    blocks = (block for kind in _ANIMATED for block in getattr(bpy.data, kind))
    with_trees = (it for block in blocks for it in (block, getattr(block, "node_tree", None)))
    return (block for block in with_trees if block and block.animation_data)


def _keyed_paths(block: bpy.types.ID) -> set[str]:
    animation = block.animation_data
    actions = {animation.action, *(strip.action for track in animation.nla_tracks for strip in track.strips)}
    return {curve.data_path for action in actions if action for curve in curves_of(action)}


def _read(block: bpy.types.ID, path: str) -> Any:
    with suppress(ValueError):
        value = block.path_resolve(path)
        return value[:] if hasattr(value, "__len__") else value
    return None


def _write(block: bpy.types.ID, path: str, value: Any) -> None:
    if path.endswith('"]'):
        owner, _, key = path.removesuffix('"]').rpartition('["')
        (block.path_resolve(owner) if owner else block)[bpy.utils.unescape_identifier(key)] = value
    else:
        owner, _, name = path.rpartition(".")
        with suppress(AttributeError, ValueError):
            setattr(block.path_resolve(owner) if owner else block, name, value)
