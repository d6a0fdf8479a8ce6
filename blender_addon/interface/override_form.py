"""Draws the file of a node material or a particle effect, and the rows that override its blocks."""

from typing import Any

import bpy

from ..authoring import documents, overrides
from ..schema import Field
from .forms import draw_expander, draw_fields, draw_row_buttons


def draw(layout: bpy.types.UILayout, group: Any, record: Field, component: int = -1) -> None:
    layout.prop(group, "file")
    buttons = layout.row(align=True)
    buttons.enabled = bool(group.file)
    buttons.operator("moonlet.scan_file", icon="FILE_REFRESH").component = component
    buttons.operator("moonlet.extract_textures", icon="UGLYPACKAGE").component = component
    for field in (it for it in overrides.lists_of(record) if getattr(group, it.name)):
        column = layout.column()
        column.context_pointer_set("moonlet_group", group)
        column.label(text=field.label)
        for index, row in enumerate(getattr(group, field.name)):
            if not row.scanned:
                # A script made it, so nothing is known of its block.
                draw_row_buttons((box := column.box()).row(align=True), field.name, index)
                draw_fields(box, row, field.fields)
                continue
            end = _draw_row(column, row, field)
            end.enabled = overrides.is_edited(row, field)
            button = end.operator("moonlet.reset_override", text="", icon="LOOP_BACK", emboss=False)
            button.component, button.rows, button.index = component, field.name, index


def _draw_row(layout: bpy.types.UILayout, row: Any, field: Field) -> bpy.types.UILayout:
    """Gives a place for a button at its end."""
    line, name = layout.row(align=True), row.blockName or f"Block {row.blockId}"
    if field.name == "inputs":
        line.column().prop(row, f"as_{row.type}", text=name, translate=False)
    elif field.name == "textures":
        line.column().prop(row, "file", text=name, translate=False, placeholder=row.address or "None")
        if not row.file and documents.is_web_address(row.address):
            layout.label(text="A web address is never fetched", icon="ERROR")
    else:
        line.use_property_split = False
        draw_expander(line, row)
        line.label(text=name, translate=False)
        if row.is_expanded:
            _draw_stops(layout.box(), row)
    return line.row()


def _draw_stops(layout: bpy.types.UILayout, gradient: Any) -> None:
    layout.use_property_split = False
    layout.context_pointer_set("moonlet_group", gradient)
    for index, stop in enumerate(gradient.colorSteps):
        line = layout.row(align=True)
        line.prop(stop, "step", text="")
        line.prop(stop, "swatch", text="")
        draw_row_buttons(line, "colorSteps", index)
    layout.operator("moonlet.add_row", text="Add Stop", icon="ADD").rows = "colorSteps"
