"""Panels in the Material tab of the Properties editor."""

from typing import Any, ClassVar

import bpy

from ..authoring.stored import DETAIL_MAP, NODE_MATERIAL
from ..properties import peek
from . import override_form
from .base import ClosedPanel
from .forms import draw_fields


class _MaterialPanel(ClosedPanel):
    bl_space_type = "PROPERTIES"
    bl_region_type = "WINDOW"
    bl_context = "material"
    bl_category = ""
    record: ClassVar[str]

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return bool(getattr(context, "material", None))

    def draw_header(self, context: bpy.types.Context) -> None:
        self.layout.prop(context.material.moonlet, f"use_{self.record}", text="")


class NodeMaterialPanel(_MaterialPanel):
    bl_idname = "MOONLET_PT_node_material"
    bl_label = "Moonlet Node Material"
    record = NODE_MATERIAL.name

    def draw(self, context: bpy.types.Context) -> None:
        override_form.draw(*_body(self, context), NODE_MATERIAL)


class DetailMapPanel(_MaterialPanel):
    bl_idname = "MOONLET_PT_detail_map"
    bl_label = "Moonlet Detail Map"
    record = DETAIL_MAP.name

    def draw(self, context: bpy.types.Context) -> None:
        draw_fields(*_body(self, context), DETAIL_MAP.fields)


class MaterialFilePanel(_MaterialPanel):
    bl_idname = "MOONLET_PT_material_file"
    bl_label = "Moonlet Material File"

    def draw_header(self, context: bpy.types.Context) -> None:
        """It has no switch: it is on while it names a file."""

    def draw(self, context: bpy.types.Context) -> None:
        layout = self.form()
        layout.prop(context.material.moonlet, "file")
        row = layout.row(align=True)
        row.operator("moonlet.write_material", icon="FILE_TICK")
        if context.material.moonlet.file:
            row.operator("moonlet.unlink_material", icon="UNLINKED")


def _body(panel: _MaterialPanel, context: bpy.types.Context) -> tuple[bpy.types.UILayout, Any]:
    layout = panel.form()
    layout.active = getattr(peek(context.material, "moonlet"), f"use_{panel.record}")
    return layout, getattr(context.material.moonlet, panel.record)


CLASSES = [NodeMaterialPanel, DetailMapPanel, MaterialFilePanel]
