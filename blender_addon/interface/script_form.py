"""Draws a SCRIPT row."""

from typing import Any

import bpy

from ..authoring.scripts import catalog
from ..authoring.variables import NUMBER
from ..schema import label_of
from .base import paragraph
from .forms import draw_row_buttons

_WIDGETS = {
    "bool": "flag",
    "string": "text",
    "enum": "choice",
    "float": f'["{NUMBER}"]',
    "int": f'["{NUMBER}"]',
}


def draw(layout: bpy.types.UILayout, component: Any, index: int) -> None:
    name = component.SCRIPT.script
    script = catalog.find(name)
    row = layout.row(align=True)
    row.prop(component.SCRIPT, "script")
    if script and script.file:
        row.operator("moonlet.open_script", text="", icon="TEXT").file = str(script.file)
    row.operator("moonlet.new_script", text="", icon="ADD").index = index

    if name and catalog.failure:
        paragraph(layout, catalog.failure, "INFO")
    elif name and catalog.scripts and not script:
        paragraph(layout, "No script has this name, or several do", "ERROR")
    elif script and script.variables is None:
        paragraph(layout, "The script has an error. Validate tells which", "ERROR")
    for variable in component.variables:
        _draw_variable(layout, variable, index)
    if name and catalog.failure:
        layout.operator("moonlet.add_variable", icon="ADD").index = index


def _draw_variable(layout: bpy.types.UILayout, variable: Any, index: int) -> None:
    label = variable.declaration.get("label") or label_of(variable.name)
    row = layout.row(align=True)
    if variable.is_gone:
        row.label(text=f"{variable.name} is not in the script", icon="GHOST_DISABLED", translate=False)
    elif variable.is_list:
        row.label(text=label, translate=False)
        row.context_pointer_set("moonlet_group", variable)
        row.operator("moonlet.add_row", text="", icon="ADD").rows = "entries"
    else:
        _draw_value(row.column(), variable, variable.single, label)
    if variable.is_set:
        button = row.operator("moonlet.reset_variable", text="", icon="LOOP_BACK", emboss=False)
        button.index, button.name = index, variable.name
    else:
        row.label(text="", icon="BLANK1")

    if variable.entries and variable.is_list and not variable.is_gone:
        box = layout.box()
        box.use_property_split = False
        box.context_pointer_set("moonlet_group", variable)
        for place, entry in enumerate(variable.entries):
            row = box.row(align=True)
            _draw_value(row, variable, entry, "")
            draw_row_buttons(row, "entries", place)


def _draw_value(layout: bpy.types.UILayout, variable: Any, value: Any, label: str) -> None:
    has_range = {"min", "max"} <= variable.declaration.keys()
    layout.prop(
        value, _WIDGETS.get(variable.kind, variable.kind), text=label, slider=has_range, translate=False
    )
