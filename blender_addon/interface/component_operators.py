"""Operators on the active object's component stack."""

from typing import Any, ClassVar

import bpy
from bpy.props import EnumProperty, IntProperty

from ..authoring import components
from ..problems import MoonletError
from ..properties import with_properties
from ..schema import COMPONENTS
from . import list_operators
from .base import Operator, is_editable

_TYPES = [(name, it.label, it.tooltip) for name, it in COMPONENTS.items()]


class ComponentOperator(Operator):
    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return is_editable(context.object)

    def component(self, context: bpy.types.Context) -> Any:
        """The one at the operator's `index`."""
        if self.index >= len(context.object.moonlet.components):
            raise MoonletError(f'"{context.object.name}" has no component at index {self.index}')
        return context.object.moonlet.components[self.index]


@with_properties(type=EnumProperty(name="Type", items=_TYPES))
class AddComponent(ComponentOperator):
    """Add a component to the active object"""

    bl_idname = "moonlet.add_component"
    bl_label = "Add Component"
    bl_options: ClassVar[set[str]] = {"UNDO"}

    def run(self, context: bpy.types.Context) -> None:
        components.add(context.object, self.type)


@with_properties(index=IntProperty(min=0))
class RemoveComponent(ComponentOperator):
    """Remove this component"""

    bl_idname = "moonlet.remove_component"
    bl_label = "Remove Component"

    def run(self, context: bpy.types.Context) -> None:
        list_operators.remove(context.object.moonlet, "components", self.index)


@with_properties(index=IntProperty(min=0), step=IntProperty(default=1))
class MoveComponent(ComponentOperator):
    """Move this component up or down the stack"""

    bl_idname = "moonlet.move_component"
    bl_label = "Move Component"

    def run(self, context: bpy.types.Context) -> None:
        list_operators.move(context.object.moonlet, "components", self.index, self.step)


@with_properties(index=IntProperty(min=0))
class CopyComponent(ComponentOperator):
    """Copy this component to the other selected objects, in place of their own of its type and name"""

    bl_idname = "moonlet.copy_component"
    bl_label = "Copy to Selected"

    def run(self, context: bpy.types.Context) -> None:
        component = self.component(context)
        others = [obj for obj in context.selected_objects if obj != context.object and is_editable(obj)]
        if not others:
            raise MoonletError("Select the objects to copy to, and this one last")
        for obj in others:
            components.copy_to(component, obj)
        self.report({"INFO"}, f"Copied to {len(others)} of the selected objects")


CLASSES = [AddComponent, RemoveComponent, MoveComponent, CopyComponent]
