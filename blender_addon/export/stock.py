"""Runs Blender's own glTF exporter on temporary data."""

import logging
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import addon_utils
import bpy

from ..changes import changes
from .gltf import Document


@contextmanager
def scratch() -> Iterator[list[bpy.types.ID]]:
    """Whatever is put into the list is removed again."""
    made: list[bpy.types.ID] = []
    with changes.muted():
        try:
            yield made
        finally:
            bpy.data.batch_remove(made)


def export(scene: bpy.types.Scene, **options: Any) -> Document:
    """Raises RuntimeError if the exporter does."""
    if not addon_utils.check("io_scene_gltf2")[1]:
        addon_utils.enable("io_scene_gltf2")
    # It knows other options from version to version.
    known = bpy.ops.export_scene.gltf.get_rna_type().properties
    options = {name: value for name, value in options.items() if name in known}

    window = bpy.context.window or bpy.context.window_manager.windows[0]
    shown, silenced = (window.scene, window.view_layer), logging.root.manager.disable
    # It logs a line for every mesh.
    logging.disable(logging.WARNING)
    try:
        # Overriding the context's scene instead can crash Blender.
        if window.scene != scene:
            window.scene = scene
        # It would leave Edit Mode if it saw an active object.
        with (
            tempfile.TemporaryDirectory() as folder,
            bpy.context.temp_override(window=window, active_object=None),
        ):
            file = Path(folder) / "parts.glb"
            bpy.ops.export_scene.gltf(filepath=str(file), use_active_scene=True, **options)
            return Document.read(file.read_bytes())
    finally:
        logging.disable(silenced)
        if window.scene != shown[0]:
            window.scene, window.view_layer = shown


def cause_of(error: RuntimeError) -> str:
    """The exporter's error holds a whole traceback."""
    return next((it for it in reversed(str(error).splitlines()) if "Error" in it), str(error))
