"""What all our operators and panels share."""

import textwrap
from typing import Any, ClassVar

import bpy

from ..problems import MoonletError


class Operator(bpy.types.Operator):
    """Shows a MoonletError as a message, and not as a traceback."""

    bl_options: ClassVar[set[str]] = {"UNDO", "INTERNAL"}

    def run(self, context: bpy.types.Context) -> None:
        raise NotImplementedError

    def execute(self, context: bpy.types.Context) -> set[str]:
        try:
            self.run(context)
        except MoonletError as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        return {"FINISHED"}


class Panel(bpy.types.Panel):
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Moonlet"

    def form(self) -> bpy.types.UILayout:
        """Its layout, with labels to the left of their fields."""
        self.layout.use_property_split, self.layout.use_property_decorate = True, False
        return self.layout


class ClosedPanel(Panel):
    bl_options: ClassVar[set[str]] = {"DEFAULT_CLOSED"}


def is_editable(block: bpy.types.ID | None) -> bool:
    return block is not None and block.library is None


def material_of(context: bpy.types.Context) -> Any:
    """The Properties editor may be pinned to another than the active one."""
    return getattr(context, "material", None) or (context.object and context.object.active_material)


def select_only(obj: bpy.types.Object, context: bpy.types.Context) -> None:
    if context.mode != "OBJECT" and obj != context.object:
        bpy.ops.object.mode_set(mode="OBJECT")
    for other in list(context.view_layer.objects.selected):
        other.select_set(False)
    obj.select_set(True)
    context.view_layer.objects.active = obj


def paragraph(layout: bpy.types.UILayout, text: str, icon: str = "NONE") -> None:
    """Blender cuts a label short, and does not wrap it."""
    region, scale = bpy.context.region, bpy.context.preferences.system.ui_scale or 1
    width = int(((region.width if region else 300) / scale - 85) / 6.2)
    lines = [part for line in text.splitlines() for part in textwrap.wrap(line, max(width, 15))]
    column = layout.column(align=True)
    column.scale_y = 0.85
    for number, line in enumerate(lines[:20]):
        column.label(text=line, icon="BLANK1" if number and icon != "NONE" else icon, translate=False)
