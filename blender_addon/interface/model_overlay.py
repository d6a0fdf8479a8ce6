"""Draws each MODEL in the 3D viewport."""

from contextlib import suppress
from typing import Any, ClassVar

import bpy
import numpy as np

from ..authoring.models import outline_of
from ..changes import changes
from ..previews.models import model_of, shades_of, triangles_of
from ..problems import MoonletError


class _Drawn:
    handle: object = None
    # By object, with what each was made from.
    batches: ClassVar[dict[int, tuple[object, Any]]] = {}


def _draw() -> None:
    # These cannot be imported without a window.
    import gpu
    from gpu_extras.batch import batch_for_shader

    shader, known, _Drawn.batches = gpu.shader.from_builtin("FLAT_COLOR"), _Drawn.batches, {}
    gpu.state.depth_test_set("LESS_EQUAL")
    gpu.state.depth_mask_set(True)
    for obj in bpy.context.visible_objects:
        with suppress(MoonletError):
            if not (fields := model_of(obj)) or (outline := outline_of(fields)).failure:
                continue
            state = (changes.edit_revision, outline)
            former, batch = known.get(obj.session_uid, (None, None))
            if former != state:
                points = triangles_of(obj)
                content = {"pos": points.astype(np.float32), "color": shades_of(points).astype(np.float32)}
                batch = batch_for_shader(shader, "TRIS", content) if len(points) else None
            _Drawn.batches[obj.session_uid] = state, batch
            if batch:
                with gpu.matrix.push_pop():
                    gpu.matrix.multiply_matrix(obj.matrix_world)
                    batch.draw(shader)
    gpu.state.depth_mask_set(False)
    gpu.state.depth_test_set("NONE")


def register() -> None:
    if not bpy.app.background:
        _Drawn.handle = bpy.types.SpaceView3D.draw_handler_add(_draw, (), "WINDOW", "POST_VIEW")


def unregister() -> None:
    if _Drawn.handle:
        bpy.types.SpaceView3D.draw_handler_remove(_Drawn.handle, "WINDOW")
    _Drawn.handle, _Drawn.batches = None, {}
