"""The panel for a palette: the active block's name in parts, and every problem as it arises."""

from dataclasses import replace
from typing import Any

import bpy
from bpy.props import EnumProperty, PointerProperty, StringProperty

from ..palettes import checks
from ..palettes.blocks import Block, Palette, block_around
from ..palettes.names import COLLIDERS, PATTERN, BlockName
from ..project import palette_of
from ..properties import with_properties
from .base import ClosedPanel, Operator, is_editable, paragraph, select_only
from .block_operators import rename

_MAX_LISTED = 8


def _active_name() -> BlockName | None:
    block = bpy.context.object and block_around(bpy.context.object)
    return BlockName.parse(block.name) if block else None


def _set_part(**parts: Any) -> None:
    if (name := _active_name()) and is_editable(block := block_around(bpy.context.object)):
        rename(block, replace(name, **parts))


def _text_part(part: str, label: str, description: str, **options: Any) -> object:
    return StringProperty(
        name=label,
        description=description,
        get=lambda _self: getattr(_active_name(), part, ""),
        # A dot would shift the parts after it.
        set=lambda _self, text: _set_part(**{part: text.strip().replace(".", "-")}),
        **options,
    )


def _collider_number(_self: object) -> int:
    name = _active_name()
    return list(COLLIDERS).index(name.collides_as if name else "full")


def _themes(_self: object, _context: object, _typed: str) -> set[str]:
    return {block.name.theme for block in Palette().blocks}


@with_properties(
    theme=_text_part("theme", "Theme", "It only groups blocks", search=_themes),
    title=_text_part("name", "Name", "What the block is"),
    collider=EnumProperty(
        name="Collider",
        items=[(name, name, meaning) for name, meaning in COLLIDERS.items()],
        get=_collider_number,
        set=lambda _self, number: _set_part(collider=list(COLLIDERS)[number]),
    ),
    softness=_text_part(
        "softness",
        "Softness",
        "With any, particles pass through and decals do not stick. With verysoft, rays pass too",
        search=lambda _self, _context, _typed: ["soft", "verysoft"],
    ),
)
class NameParts(bpy.types.PropertyGroup):
    """A view of the active block's name, which stores nothing."""


@with_properties(name=StringProperty())
class SelectBlock(Operator):
    """Select the object that has this problem"""

    bl_idname = "moonlet.select_block"
    bl_label = "Select"

    def run(self, context: bpy.types.Context) -> None:
        if obj := context.view_layer.objects.get(self.name):
            select_only(obj, context)


class BlocksPanel(ClosedPanel):
    bl_idname = "MOONLET_PT_blocks"
    bl_label = "Blocks"

    def draw(self, context: bpy.types.Context) -> None:
        layout, palette = self.form(), Palette()
        if block := context.object and palette.block_of(context.object):
            _draw_block(layout.box(), block, context.scene.moonlet_block)
        else:
            paragraph(layout, f"A mesh that is named {PATTERN} is a block.")
            layout.operator("moonlet.make_block", icon="MESH_CUBE")
        if not palette.blocks:
            return
        layout.operator("moonlet.export_palette", icon="EXPORT")
        glb, count = palette_of(context.scene), len(palette.blocks)
        where = f", for {'/'.join(glb.parts[-3:])}" if glb else ""
        paragraph(layout, f"{count} block{'s' * (count > 1)}{where}")
        _draw_other_problems(layout, palette, block.obj.name if block else None)


def _draw_block(box: bpy.types.UILayout, block: Block, parts: NameParts) -> None:
    box.prop(block.obj, "name", text="Block")
    column = box.column()
    column.enabled = is_editable(block.obj)
    for name in ("theme", "title", "collider", "softness"):
        column.prop(parts, name)
    paragraph(box, COLLIDERS[block.name.collides_as])
    if block.proxy:
        paragraph(
            box, f"Proxy, never drawn: {', '.join(it.name for it in block.proxy_meshes)}", "SHADING_WIRE"
        )
    if block.name.uses_proxy:
        box.operator("moonlet.add_proxy", text="Add Box" if block.proxy else "Add Proxy", icon="ADD")
    if block.name.theme == "SPECIAL":
        paragraph(box, "The game does not draw a block of this theme", "INFO")
    if block.obj not in block.palette.members:
        paragraph(box, "It is left out, since it is disabled in renders or excluded", "INFO")
    for problem in checks.of_block(block):
        paragraph(box, str(replace(problem, entity=None)), "ERROR")


def _draw_other_problems(layout: bpy.types.UILayout, palette: Palette, active: str | None) -> None:
    problems = [it for it in checks.of_palette(palette) if it.entity != active]
    for problem in problems[:_MAX_LISTED]:
        box = layout.box()
        button = box.operator("moonlet.select_block", text=problem.entity, icon="ERROR", translate=False)
        button.name = problem.entity
        paragraph(box, str(replace(problem, entity=None)))
    if len(problems) > _MAX_LISTED:
        layout.label(text=f"And {len(problems) - _MAX_LISTED} more")


CLASSES = [NameParts, SelectBlock, BlocksPanel]


def register() -> None:
    # On the scene, since Blender records no undo step for an edit to the window manager.
    bpy.types.Scene.moonlet_block = PointerProperty(type=NameParts)


def unregister() -> None:
    del bpy.types.Scene.moonlet_block
