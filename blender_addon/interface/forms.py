"""Draws any record of the schema."""

from collections.abc import Iterable
from typing import Any

import bpy

from ..authoring.groups import BLANK, ITEM
from ..authoring.values import is_relevant
from ..schema import Field

_COMPOSITE_PARTS = {"1DAXIS": ("positive", "negative"), "2DVECTOR": ("up", "down", "left", "right")}
# What a collapsed row is known by.
_TITLES = ("name", "id", "message", "control", "composite", "axis", "kind", "to", "block", "node", "material")


def draw_fields(layout: bpy.types.UILayout, group: Any, fields: Iterable[Field]) -> None:
    for field in fields:
        if is_relevant(group, field):
            _draw_field(layout, group, field)


def _draw_field(layout: bpy.types.UILayout, group: Any, field: Field) -> None:
    if field.lists:
        _draw_list(layout, group, field)
    elif field.kind == "record":
        _draw_record(layout, group, field)
    elif field.switch:
        row = layout.row(heading=field.label)
        row.prop(group, field.switch, text="")
        value = row.column()
        value.active = getattr(group, field.switch)
        value.prop(group, field.name, text="")
    else:
        layout.prop(group, field.name)


def _draw_record(layout: bpy.types.UILayout, group: Any, field: Field) -> None:
    box = layout.box()
    header = box.row()
    header.use_property_split = False
    if field.switch:
        header.prop(group, field.switch)
    else:
        header.label(text=field.label)
    if not field.switch or getattr(group, field.switch):
        # The switch above does the same.
        draw_fields(box, getattr(group, field.name), field.without("enabled").fields)


def _draw_list(layout: bpy.types.UILayout, group: Any, field: Field) -> None:
    column = layout.column()
    column.context_pointer_set("moonlet_group", group)
    header = column.row()
    header.label(text=field.label)
    header.operator("moonlet.add_row", text="", icon="ADD").rows = field.name
    for index, item in enumerate(getattr(group, field.name)):
        box = column.box()
        row = box.row(align=True)
        row.use_property_split = False
        if field.kind == "record":
            draw_expander(row, item)
            titles = (getattr(item, name) for name in _TITLES if name in item.bl_rna.properties)
            row.label(
                text=next((it for it in titles if it not in ("", BLANK)), f"{index + 1}"), translate=False
            )
        else:
            row.prop(item, ITEM, text="")
        draw_row_buttons(row, field.name, index)
        if field.kind == "record" and item.is_expanded:
            _ROW_FORMS.get(field.name, _draw_row)(box, item, field)


def _draw_row(layout: bpy.types.UILayout, item: Any, field: Field) -> None:
    draw_fields(layout, item, field.fields)


def _draw_binding(layout: bpy.types.UILayout, binding: Any, field: Field) -> None:
    """It is one control or a composite, which the schema's conditions cannot say."""
    layout.prop(binding, "composite")
    if binding.composite == BLANK:
        draw_fields(layout, binding, field.without("composite", "parts").fields)
    for name in _COMPOSITE_PARTS.get(binding.composite, ()):
        _draw_record(layout, binding.parts, field["parts"][name])


def _draw_parameter(layout: bpy.types.UILayout, parameter: Any, field: Field) -> None:
    draw_fields(layout, parameter, field.without("default").fields)
    if parameter.type != "trigger":
        layout.prop(parameter, f"as_{parameter.type}", text="Default")


_ROW_FORMS = {"bindings": _draw_binding, "parameters": _draw_parameter}


def draw_expander(layout: bpy.types.UILayout, group: Any, switch: str = "is_expanded") -> None:
    icon = "DOWNARROW_HLT" if getattr(group, switch) else "RIGHTARROW"
    layout.prop(group, switch, text="", icon=icon, emboss=False)


def draw_row_buttons(layout: bpy.types.UILayout, rows: str, index: int) -> None:
    """For a row of the group that the layout's context names."""
    for icon, step in (("TRIA_UP", -1), ("TRIA_DOWN", 1)):
        button = layout.operator("moonlet.move_row", text="", icon=icon, emboss=False)
        button.rows, button.index, button.step = rows, index, step
    button = layout.operator("moonlet.remove_row", text="", icon="X", emboss=False)
    button.rows, button.index = rows, index
