"""Draws the previews in the 3D viewport."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import Any, ClassVar

import bpy
import numpy as np
from bpy.props import EnumProperty

from ..authoring import components
from ..changes import changes
from ..export.geometry import Array
from ..palettes.blocks import Block, Palette, block_around, world_of
from ..previews import outlines_of, outlines_of_block
from ..problems import MoonletError

_COLORS = {
    "collider": (0.3, 1.0, 0.4, 0.9),
    "trigger": (1.0, 0.8, 0.15, 0.9),
    "mass": (1.0, 0.25, 0.3, 1.0),
    "joint": (0.3, 0.7, 1.0, 1.0),
    "water": (0.2, 0.6, 1.0, 0.9),
    "probe": (0.8, 0.45, 1.0, 0.9),
    "sound": (1.0, 0.55, 0.2, 0.6),
    "cell": (1.0, 1.0, 1.0, 0.3),
    "ladder": (0.2, 0.95, 0.95, 0.9),
    "climb": (0.2, 0.95, 0.95, 0.9),
}
_MODES = [
    ("NONE", "No Previews", "", "HIDE_ON", 0),
    ("SELECTED", "Preview Selected", "", "RESTRICT_SELECT_OFF", 1),
    ("ALL", "Preview All", "", "HIDE_OFF", 2),
]


class _Drawn:
    handle: object = None
    state: object = None
    outlines: ClassVar[dict[object, list[tuple[str, Array]]]] = {}
    batches: tuple[tuple[str, Any], ...] = ()


def lines_to_draw(context: bpy.types.Context) -> dict[str, Array]:
    mode = context.window_manager.moonlet_previews
    objects = {"SELECTED": context.selected_objects, "ALL": context.visible_objects}.get(mode, ())
    parents = {obj.parent for obj in context.scene.objects}
    known, _Drawn.outlines = _Drawn.outlines, {}
    for obj in objects:
        with suppress(MoonletError):
            if not (types := [component.type for component in components.enabled(obj)]):
                continue
            # A move of one object should not outline all the others again.
            depends_on_others = obj in parents or "CONSTRAINT" in types or obj.instance_type != "NONE"
            revision = changes.revision if depends_on_others else changes.edit_revision
            key = (obj.session_uid, revision, context.scene.frame_current, obj.matrix_world.copy().freeze())
            _Drawn.outlines[key] = known.get(key) or outlines_of(obj, context.evaluated_depsgraph_get())
    for block in _blocks_among(objects):
        tree = block.palette.tree_of(block.obj)
        parts = tuple((it.session_uid, it.name, world_of(it).copy().freeze()) for it in tree)
        own = (parts, changes.edit_revision, context.scene.frame_current)
        _Drawn.outlines[own] = known.get(own) or outlines_of_block(block)
    kinds: dict[str, list[Array]] = {}
    for kind, lines in chain.from_iterable(_Drawn.outlines.values()):
        kinds.setdefault(kind, []).append(lines)
    return {kind: np.concatenate(lines).astype(np.float32) for kind, lines in kinds.items()}


def _blocks_among(objects: Iterable[bpy.types.Object]) -> Iterator[Block]:
    """A proxy stands for its block."""
    roots = set(filter(None, map(block_around, objects)))
    if roots and (palette := Palette()).is_intended:
        yield from filter(None, map(palette.block_of, roots))


def _draw() -> None:
    # These cannot be imported without a window.
    import gpu
    from gpu_extras.batch import batch_for_shader

    context, shader = bpy.context, gpu.shader.from_builtin("POLYLINE_UNIFORM_COLOR")
    if not context.space_data.overlay.show_overlays:
        return
    # Blender reports no renaming, and a name is what makes a block.
    selection = [(it.session_uid, it.name) for it in context.selected_objects]
    state = (
        changes.revision,
        context.scene.frame_current,
        context.window_manager.moonlet_previews,
        selection,
    )
    if state != _Drawn.state:
        _Drawn.state, lines = state, lines_to_draw(context)
        _Drawn.batches = tuple(
            (kind, batch_for_shader(shader, "LINES", {"pos": lines[kind]})) for kind in lines
        )
    gpu.state.blend_set("ALPHA")
    shader.uniform_float("viewportSize", gpu.state.viewport_get()[2:])
    shader.uniform_float("lineWidth", 1.5 * context.preferences.system.ui_scale)
    for kind, batch in _Drawn.batches:
        shader.uniform_float("color", _COLORS[kind])
        batch.draw(shader)
    gpu.state.blend_set("NONE")


def register() -> None:
    bpy.types.WindowManager.moonlet_previews = EnumProperty(
        name="Previews",
        description="Outlines colliders, blocks, centres of mass, joints, probes and the reach of sounds",
        items=_MODES,
        default="SELECTED",
    )
    if not bpy.app.background:
        _Drawn.handle = bpy.types.SpaceView3D.draw_handler_add(_draw, (), "WINDOW", "POST_VIEW")


def unregister() -> None:
    if _Drawn.handle:
        bpy.types.SpaceView3D.draw_handler_remove(_Drawn.handle, "WINDOW")
    _Drawn.handle, _Drawn.state, _Drawn.batches = None, None, ()
    del bpy.types.WindowManager.moonlet_previews
