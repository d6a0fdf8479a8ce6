"""Writes the scene's blocks as a glb. Unlike a level, it has no manifest and gives out no ids."""

from dataclasses import replace
from pathlib import Path

import bpy

from ..axes import TO_BLENDER, TO_GAME
from ..export import advice, materials, poses
from ..export.looks import Looks
from ..export.meshes import Surface
from ..export.model import Model
from ..export.snapshot import Entity, Snapshot
from ..export.writing import replace_all
from ..ids import derived
from ..problems import MoonletError, Problem
from . import checks
from .blocks import Block, Palette, world_of
from .names import PATTERN


def export(glb: Path) -> list[Problem]:
    if blocker := next((it for it in glb.parents if it.is_file()), None):
        raise MoonletError(f"The palette was not exported: {blocker} is a file, and not a folder")
    bpy.context.view_layer.update()
    snapshot = _scan()
    model = Model(snapshot)
    model.convert_materials(snapshot.materials)
    # Blocks are often painted and given no material.
    model.surfaces[None] = Surface(color_attribute="")
    for entity in snapshot.entities.values():
        model.add_node(entity)
        if entity.parent:
            model.set_parent(entity.id, entity.parent)
        if entity.shape:
            model.add_shape(entity.id, entity.shape)
    try:
        replace_all({glb: model.finish()})
    except OSError as error:
        raise MoonletError(f"The palette was not exported: {glb}: {error.strerror}") from error
    return snapshot.problems


def _scan() -> Snapshot:
    looks = Looks()
    palette = Palette(lambda obj: len(shape.geometry.triangles) if (shape := looks[obj].shape) else 0)
    if not palette.blocks:
        raise MoonletError(f"This scene has no blocks. Name a mesh {PATTERN}, such as town.wall.full")
    parts = [obj for block in palette.blocks for obj in palette.tree_of(block.obj)]
    looks.read([*parts, *palette.others], palette.members.shown)

    snapshot = Snapshot(problems=list(checks.of_palette(palette)))
    for block in palette.blocks:
        _add_block(snapshot, block, looks)
    return snapshot


def _add_block(snapshot: Snapshot, block: Block, looks: Looks) -> None:
    # From Blender's world to each entity's space.
    inward = {block.obj.parent: TO_GAME}
    for obj in block.palette.tree_of(block.obj):
        look, is_model = looks[obj], obj == block.obj
        pose, rest = poses.split(inward[obj.parent] @ (look.world or world_of(obj)) @ TO_BLENDER)
        inward[obj] = poses.to_matrix(pose).inverted_safe() @ inward[obj.parent]
        shape = look.shape and replace(look.shape, skew=poses.skew_of(rest), casts_shadows=obj.visible_shadow)
        if shape and not is_model:
            shape = replace(shape, materials=(), casts_shadows=True)
        parent = None if is_model else derived(obj.parent.name_full)
        entity = Entity(derived(obj.name_full), obj.name, parent, pose, shape=shape)
        snapshot.entities[entity.id] = entity
        if shape:
            snapshot.problems += advice.on_shape(obj, shape)
        if (look.copies or look.scattered) and obj.instance_type == "NONE":
            message, hint = "the instances of its modifiers are left out", "add a Realize Instances node"
            snapshot.problems.append(Problem("not-supported", message, hint, obj.name))
    if shape := looks[block.obj].shape:
        _add_materials(snapshot, set(shape.materials) - snapshot.materials.keys(), block.obj.name)


def _add_materials(snapshot: Snapshot, uids: set[int | None], user: str) -> None:
    for material in (it for it in bpy.data.materials if it.session_uid in uids):
        snapshot.materials[material.session_uid], _ = materials.describe(material)
        snapshot.problems += [replace(it, entity=user) for it in materials.problems_of(material)]
