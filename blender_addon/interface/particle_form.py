"""Draws a Particle component: what it starts from, and then what is changed of that."""

from typing import Any

import bpy

from ..authoring.groups import BLANK, ITEM
from ..schema import COMPONENTS, Field
from . import override_form
from .forms import draw_expander, draw_fields, draw_row_buttons

_RECORD = COMPONENTS["PARTICLE"]
_SECTIONS = {
    "Emission": ("rate", "burst", "duration", "lifetime", "shape", "extents"),
    "Motion": ("direction", "spread", "speed", "gravity", "drag", "spin", "local", "collision", "bounce"),
    "Look": ("size", "sizes", "colors", "blend", "texture", "mesh"),
}
# `gpu` is only read from other exporters' levels.
_GENERAL = _RECORD.without(
    "preset", "file", "textures", "gpu", *(it for names in _SECTIONS.values() for it in names)
)


def draw(layout: bpy.types.UILayout, group: Any, index: int) -> None:
    layout.prop(group, "preset")
    if group.preset == "NONE":
        override_form.draw(layout, group, _RECORD, index)
    draw_fields(layout, group, _GENERAL.fields)
    for title, names in _SECTIONS.items():
        header, switch = (body := layout.box().column()).row(align=True), f"shows_{title.lower()}"
        header.use_property_split = False
        draw_expander(header, group, switch)
        changed = sum(_is_set(group, _RECORD[name]) for name in names)
        header.label(text=f"{title} ({changed} set)" if changed else title)
        for field in (_RECORD[name] for name in names if getattr(group, switch)):
            if field.lists:
                _draw_steps(body, group, field)
            elif field.kind == "vector2":
                _draw_range(body, group, field)
            else:
                draw_fields(body, group, [field])


def _is_set(group: Any, field: Field) -> bool:
    value = getattr(group, field.switch or field.name)
    return bool(value) and value != BLANK


def _draw_range(layout: bpy.types.UILayout, group: Any, field: Field) -> None:
    row = layout.row(heading=field.label)
    row.prop(group, field.switch, text="")
    ends = row.column(align=True)
    ends.use_property_split, ends.active = False, _is_set(group, field)
    for index, text in enumerate(("Min", "Max")):
        ends.prop(group, field.name, index=index, text=text)


def _draw_steps(layout: bpy.types.UILayout, group: Any, field: Field) -> None:
    split = layout.split(factor=0.4)
    split.use_property_split = False
    title, column = split.row(), split.column(align=True)
    title.alignment = "RIGHT"
    title.label(text=f"{field.label} over Life")
    column.context_pointer_set("moonlet_group", group)
    for index, step in enumerate(getattr(group, field.name)):
        line = column.row(align=True)
        line.prop(step, ITEM, text="")
        draw_row_buttons(line, field.name, index)
    column.operator("moonlet.add_row", text="Add", icon="ADD").rows = field.name
