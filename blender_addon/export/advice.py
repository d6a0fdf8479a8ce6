"""Warnings of what an object will lose in the game, or do there that its author did not mean."""

import re
from collections.abc import Iterator

import bpy
import numpy as np

from ..authoring import components
from ..authoring.clips import takes_of
from ..objects import ancestors_of, armature_of, instanced_collection
from ..problems import Problem
from ..properties import peek
from .scopes import Members
from .snapshot import Shape

_UNEXPORTED_TYPES = ("CURVES", "POINTCLOUD", "VOLUME", "GPENCIL", "GREASEPENCIL")


def on_object(obj: bpy.types.Object, members: Members) -> Iterator[Problem]:
    return (Problem(code, message, hint, obj.name) for code, message, hint in _flaws(obj, members))


def on_shape(obj: bpy.types.Object, shape: Shape) -> Iterator[Problem]:
    if not shape.geometry.is_finite:
        message = "its mesh has numbers that are NaN or infinite, and are taken as 0"
        yield Problem("bad-model", message, entity=obj.name)


def on_reference(obj: bpy.types.Object, target: bpy.types.Object, *, is_exported: bool) -> Iterator[Problem]:
    if not is_exported:
        message = f'it refers to "{target.name}", which is not exported'
        hint = "it has been deleted, or is in another scene or outside the collection"
        yield Problem("dangling-reference", message, hint, obj.name)
    elif twin := _own_twin(obj, target):
        message = f'it refers to "{target.name}", which seems to belong to another copy'
        yield Problem("foreign-reference", message, f'did you mean "{twin.name}"?', obj.name)


def _flaws(obj: bpy.types.Object, members: Members) -> Iterator[tuple[str, str, str | None]]:
    parent = obj.parent
    if obj.session_uid in members.shown and parent and parent in members and not members.is_visible(parent):
        message = f'Blender shows it, but in the game its hidden parent "{parent.name}" hides it'
        yield "hidden-by-parent", message, "show the parent, or hide this too"
    for lost in (it for it in (obj, obj.data, instanced_collection(obj)) if it and it.is_missing):
        message = f'"{lost.name}" is missing from "{lost.library.filepath}", so it is exported empty'
        yield "missing-file", message, "relocate the library in the Outliner"
    has_shape_keys = obj.type == "MESH" and obj.data.shape_keys
    if has_shape_keys and any(it.type != "ARMATURE" and it.show_viewport for it in obj.modifiers):
        message = "its shape keys are baked as they stand, since it has modifiers"
        yield "unexported-rig", message, "apply the modifiers, or turn them off in the viewport"
    if _shears_as_it_turns(obj):
        message = (
            f'its clips turn it under the uneven scale of "{parent.name}", which distorts it in the game'
        )
        yield "unexported-rig", message, "apply the parent's scale, and parent it again"
    if obj.type in _UNEXPORTED_TYPES:
        yield "not-supported", "it is no mesh, so it is exported empty", "convert it to a mesh"
    if not np.isfinite(obj.matrix_basis).all():
        yield "out-of-range", "its transform is NaN or infinite, so it is put at the origin", None
    if (rig := armature_of(obj)) and (
        components.enabled(obj) or peek(peek(obj, "moonlet"), "animation").autoPlay
    ):
        message = "components and autoplay do not follow a skinned mesh's bones"
        yield "skinned-mesh", message, f'put them on its armature, "{rig.name}"'


def _shears_as_it_turns(obj: bpy.types.Object) -> bool:
    """A parent inverse that undoes an uneven scale lies before the rotation, where no pose can hold it."""
    if not (obj.parent and obj.animation_data):
        return False
    sides = obj.matrix_parent_inverse.to_scale()
    curves = (curve for take in takes_of(obj) for curve in take.curves())
    is_uneven = max(map(abs, sides)) > 1.001 * min(map(abs, sides))
    return is_uneven and any(curve.data_path.startswith("rotation") for curve in curves)


def _own_twin(obj: bpy.types.Object, target: bpy.types.Object) -> bpy.types.Object | None:
    """The target's counterpart in the object's own tree, if the two trees look like copies of one."""

    def stem(it: bpy.types.Object) -> str:
        return re.sub(r"\.\d+$", "", it.name)

    own, other = ([it, *ancestors_of(it)][-1] for it in (obj, target))
    if own == other or stem(own) != stem(other) or stem(obj) == stem(target):
        return None
    return next((it for it in (own, *own.children_recursive) if stem(it) == stem(target)), None)
