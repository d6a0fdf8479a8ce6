"""Copies of objects to pose and to step through frames, which must not happen to the user's own."""

import zlib
from collections.abc import Iterator
from typing import Any

import bpy
import numpy as np

from ..objects import armature_of, deforms
from .geometry import copied
from .materials import is_convertible

# By the original.
Copies = dict[bpy.types.Object, bpy.types.Object]


def make(objects: list[bpy.types.Object], made: list[bpy.types.ID]) -> Copies:
    """Of these and of all that they follow. The copies follow each other, and are in no scene."""
    copies: Copies = {}
    pending = objects[::-1]
    while pending:
        if (obj := pending.pop()) is None or obj in copies:
            continue
        if obj.mode == "EDIT":
            obj.update_from_editmode()
        made.append(copy := obj.copy())
        copies[obj] = copy
        copy.name, copy.hide_viewport, copy.instance_type = stand_in_name(obj.session_uid), False, "NONE"
        if deforms(obj):
            copy.data = obj.data.copy()
            made.append(copy.data)
            _apply_masks(copy)
            _copy_paint(copy.data)
            _replace_broken_materials(copy, made)
        shape_keys = deforms(obj) and obj.data.shape_keys
        pending += [obj.parent, armature_of(obj), *leaders_of(obj), *leaders_of(shape_keys)]
    for copy in copies.values():
        _retarget(copy, copies)
    return copies


def leaders_of(owner: Any) -> list[bpy.types.Object]:
    """The objects that its constraints and drivers read."""
    return [target for _, _, target in _references(_followers(owner))]


def _apply_masks(copy: bpy.types.Object) -> None:
    """Blender's exporter ignores the vertex group that limits a shape key."""
    masked, blocks = {}, list(copy.data.shape_keys.key_blocks) if copy.data.shape_keys else []
    for block in blocks:
        if group := copy.vertex_groups.get(block.vertex_group):
            weights = [
                sum(it.weight for it in vertex.groups if it.group == group.index)
                for vertex in copy.data.vertices
            ]
            masked[block] = np.array(weights, np.float32)[:, None]
    if not masked:
        return
    points = {block: copied(block.data, "co", 3) for block in blocks}
    for block in blocks[1:]:
        offsets = (points[block] - points[block.relative_key]) * masked.get(block, 1)
        block.data.foreach_set("co", (points[blocks[0]] + offsets).ravel())
        block.relative_key, block.vertex_group = blocks[0], ""


def _copy_paint(mesh: bpy.types.Mesh) -> None:
    """Blender's exporter gives vertex colours to one material only, but custom attributes to all."""
    layers = {it.name: (it.domain, copied(it.data, "color", 4)) for it in mesh.color_attributes}
    if default := layers.get(mesh.color_attributes.default_color_name, next(iter(layers.values()), None)):
        layers[""] = default
    for name, (domain, colors) in layers.items():
        twin = mesh.attributes.new(paint_name(name), "FLOAT_COLOR", domain)
        twin.data.foreach_set("color", colors.clip(0, 1).ravel())


def paint_name(color_attribute: str) -> str:
    """The custom attribute that has its colours. A blank name means the default one."""
    return f"_PAINT_{zlib.crc32(color_attribute.encode())}"


def _replace_broken_materials(copy: bpy.types.Object, made: list[bpy.types.ID]) -> None:
    """Blender's exporter may raise on one, and the skin would be lost with it."""
    for slot in (it for it in copy.material_slots if it.material and not is_convertible(it.material)):
        made.append(plain := bpy.data.materials.new(stand_in_name(slot.material.session_uid)))
        slot.material = plain


def stand_in_name(uid: int) -> str:
    """Blender may add a number."""
    return f"moonlet {uid}"


def _retarget(copy: bpy.types.Object, copies: Copies) -> None:
    if copy.parent:
        # Setting a parent resets these.
        kept = {name: getattr(copy, name) for name in ("parent_type", "parent_bone")}
        kept["matrix_parent_inverse"] = copy.matrix_parent_inverse.copy()
        copy.parent = copies[copy.parent]
        for name, value in kept.items():
            setattr(copy, name, value)
    holders = [*copy.modifiers, *_followers(copy), *_followers(deforms(copy) and copy.data.shape_keys)]
    for holder, name, target in _references(holders):
        if target in copies:
            setattr(holder, name, copies[target])


def _followers(owner: Any) -> list[Any]:
    bones = owner.pose.bones if getattr(owner, "pose", None) else ()
    constraints = [*getattr(owner, "constraints", ()), *(it for bone in bones for it in bone.constraints)]
    curves = owner.animation_data.drivers if owner and owner.animation_data else ()
    groups = [*constraints, *(variable for curve in curves for variable in curve.driver.variables)]
    return [*constraints, *(target for group in groups for target in getattr(group, "targets", ()))]


def _references(holders: list[Any]) -> Iterator[tuple[Any, str, bpy.types.Object]]:
    for holder in holders:
        for name in ("object", "target", "pole_target", "id"):
            if isinstance(target := getattr(holder, name, None), bpy.types.Object):
                yield holder, name, target
