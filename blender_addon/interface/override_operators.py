"""Operators on the file of a node material or a particle effect."""

from typing import Any

import bpy
from bpy.props import IntProperty, StringProperty

from ..authoring import overrides
from ..authoring.stored import NODE_MATERIAL
from ..problems import MoonletError
from ..properties import with_properties
from ..schema import COMPONENTS, Field
from .base import Operator, is_editable, material_of

_COMPONENT = IntProperty(
    default=-1,
    options={"SKIP_SAVE"},
    description="The index of the active object's Particle component, or -1 for its active material",
)


class _FileOperator(Operator):
    def subject(self, context: bpy.types.Context) -> tuple[Any, Field]:
        obj = context.object
        if self.component < 0:
            if not is_editable(material := material_of(context)):
                raise MoonletError("Select an object whose material belongs to this file")
            return material.moonlet.materials, NODE_MATERIAL
        rows = obj.moonlet.components[self.component :] if is_editable(obj) else []
        if not rows or rows[0].type != "PARTICLE":
            raise MoonletError(f"The active object has no Particle component at index {self.component}")
        return rows[0].fields, COMPONENTS["PARTICLE"]


@with_properties(component=_COMPONENT)
class ScanFile(_FileOperator):
    """List the textures, inputs and gradients of the file. What you have changed is kept"""

    bl_idname = "moonlet.scan_file"
    bl_label = "Scan"

    def run(self, context: bpy.types.Context) -> None:
        self.report({"INFO"}, f"Blocks to set: {overrides.scan(*self.subject(context)) or 'none'}")


@with_properties(component=_COMPONENT)
class ExtractTextures(_FileOperator):
    """Save the images that are embedded in the file beside it, and use those. No file is written over"""

    bl_idname = "moonlet.extract_textures"
    bl_label = "Extract Textures"

    def run(self, context: bpy.types.Context) -> None:
        self.report({"INFO"}, f"Images extracted: {overrides.extract(*self.subject(context)) or 'none'}")


@with_properties(component=_COMPONENT, rows=StringProperty(), index=IntProperty(min=0))
class ResetOverride(_FileOperator):
    """Go back to what the file has"""

    bl_idname = "moonlet.reset_override"
    bl_label = "Reset"

    def run(self, context: bpy.types.Context) -> None:
        group, record = self.subject(context)
        rows = getattr(group, self.rows, [])[self.index :] if self.rows in overrides.LISTS else []
        if not (rows and rows[0].scanned):
            raise MoonletError("That row is not there, or did not come from a scan")
        overrides.reset(rows[0], record[self.rows])


CLASSES = [ScanFile, ExtractTextures, ResetOverride]
