"""Operators on a MODEL."""

from typing import Any

import bpy
from bpy.props import IntProperty

from ..authoring import models
from ..problems import MoonletError
from ..properties import touch, with_properties
from .base import is_editable
from .component_operators import ComponentOperator

_PLACE = {"index": IntProperty(min=0), "item": IntProperty(min=0)}


class _ModelOperator(ComponentOperator):
    """`item` is a node or a submesh, in the order that the player lists them."""

    def edit(self, fields: Any, context: bpy.types.Context) -> None:
        raise NotImplementedError

    def run(self, context: bpy.types.Context) -> None:
        component = self.component(context)
        if component.type != "MODEL":
            raise MoonletError("That component is no Model")
        self.edit(component.MODEL, context)
        touch(component)


@with_properties(**_PLACE)
class RefreshModel(_ModelOperator):
    """Read the file again, follow renamed nodes, and put the sockets on their parts"""

    bl_idname = "moonlet.refresh_model"
    bl_label = "Refresh"

    def edit(self, fields: Any, context: bpy.types.Context) -> None:
        models.forget_outlines()
        models.refresh(fields)


@with_properties(**_PLACE)
class EditPart(_ModelOperator):
    """Move this part, put it on another part or a bone, or hide it"""

    bl_idname = "moonlet.edit_part"
    bl_label = "Edit Part"

    def edit(self, fields: Any, context: bpy.types.Context) -> None:
        models.edit_part(fields, self.item).is_expanded = True
        if models.is_fixed(models.outline_of(fields).nodes[self.item]):
            self.report({"INFO"}, "A joint or an animated part stays where the file has it")


@with_properties(**_PLACE)
class AttachToPart(_ModelOperator):
    """Attach the other selected objects to this part or bone, where they stand"""

    bl_idname = "moonlet.attach_to_part"
    bl_label = "Attach Selected"

    def edit(self, fields: Any, context: bpy.types.Context) -> None:
        others = [obj for obj in context.selected_objects if obj != context.object and is_editable(obj)]
        if not others:
            raise MoonletError("Select the objects to attach, and the model last")
        models.attach(fields, self.item, [obj for obj in others if obj.parent not in others])


@with_properties(**_PLACE)
class OverrideSubmesh(_ModelOperator):
    """Pin fields of this submesh's material, or link a .material file"""

    bl_idname = "moonlet.override_submesh"
    bl_label = "Override"

    def edit(self, fields: Any, context: bpy.types.Context) -> None:
        models.override(fields, self.item).is_expanded = True


@with_properties(**_PLACE)
class MergeModel(_ModelOperator):
    """Have the game flatten the parts into one mesh for each material"""

    bl_idname = "moonlet.merge_model"
    bl_label = "Merge Static"

    def edit(self, fields: Any, context: bpy.types.Context) -> None:
        if refusal := models.merge_refusal(fields, models.refresh(fields)):
            raise MoonletError(f"It cannot be merged: {refusal}")
        fields.mergeStatic = True


@with_properties(**_PLACE)
class UnmergeModel(_ModelOperator):
    """Keep the parts apart again"""

    bl_idname = "moonlet.unmerge_model"
    bl_label = "Unmerge"

    def edit(self, fields: Any, context: bpy.types.Context) -> None:
        fields.mergeStatic = False


CLASSES = [RefreshModel, EditPart, AttachToPart, OverrideSubmesh, MergeModel, UnmergeModel]
