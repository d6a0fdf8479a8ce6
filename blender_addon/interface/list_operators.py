"""Operators on lists of rows. Those for any list work on the context's `moonlet_group`."""

import bpy
from bpy.props import IntProperty, StringProperty

from ..authoring import layers
from ..authoring.stored import SCENE
from ..authoring.values import from_json
from ..authoring.variables import Variable
from ..problems import MoonletError
from ..properties import touch, with_properties
from ..schema import BUILT_IN_INPUT
from .base import Operator, is_editable


class _RowOperator(Operator):
    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        group = getattr(context, "moonlet_group", None)
        return group is not None and is_editable(group.id_data)


@with_properties(rows=StringProperty())
class AddRow(_RowOperator):
    """Add a row to this list"""

    bl_idname = "moonlet.add_row"
    bl_label = "Add Row"

    def run(self, context: bpy.types.Context) -> None:
        group = context.moonlet_group
        if isinstance(group, Variable):
            group.add_entry()
        else:
            getattr(group, self.rows).add()
        touch(group)


@with_properties(rows=StringProperty(), index=IntProperty(min=0))
class RemoveRow(_RowOperator):
    """Remove this row"""

    bl_idname = "moonlet.remove_row"
    bl_label = "Remove Row"

    def run(self, context: bpy.types.Context) -> None:
        remove(context.moonlet_group, self.rows, self.index)


@with_properties(rows=StringProperty(), index=IntProperty(min=0), step=IntProperty())
class MoveRow(_RowOperator):
    """Move this row up or down"""

    bl_idname = "moonlet.move_row"
    bl_label = "Move Row"

    def run(self, context: bpy.types.Context) -> None:
        move(context.moonlet_group, self.rows, self.index, self.step)


def remove(group: bpy.types.PropertyGroup, rows: str, index: int) -> None:
    if index >= len(getattr(group, rows)):
        raise MoonletError("That row is not there")
    try:
        getattr(group, rows).remove(index)
    except TypeError as error:
        raise MoonletError("That row belongs to a linked file") from error
    touch(group)


def move(group: bpy.types.PropertyGroup, rows: str, index: int, step: int) -> None:
    try:
        if {index, index + step} <= set(range(len(getattr(group, rows)))):
            getattr(group, rows).move(index, index + step)
    except TypeError as error:
        raise MoonletError("That row belongs to a linked file") from error
    touch(group)


@with_properties(name=StringProperty(options={"SKIP_SAVE"}))
class AddLayer(Operator):
    """Add a collision layer"""

    bl_idname = "moonlet.add_layer"
    bl_label = "Add Layer"

    def run(self, context: bpy.types.Context) -> None:
        if len(context.scene.moonlet.layers) == layers.MAX_LAYERS:
            raise MoonletError(f"There can be at most {layers.MAX_LAYERS} layers")
        layers.add(context.scene.moonlet.layers, self.name)


@with_properties(index=IntProperty(min=0))
class RemoveLayer(Operator):
    """Remove this collision layer"""

    bl_idname = "moonlet.remove_layer"
    bl_label = "Remove Layer"

    def run(self, context: bpy.types.Context) -> None:
        if self.index >= len(context.scene.moonlet.layers):
            raise MoonletError("There is no such layer")
        layers.remove(context.scene.moonlet.layers, self.index)
        touch(context.scene.moonlet)


class CustomizeInput(Operator):
    """Give the level input maps of its own, beginning with a copy of the built-in one"""

    bl_idname = "moonlet.customize_input"
    bl_label = "Customize"

    def run(self, context: bpy.types.Context) -> None:
        settings = context.scene.moonlet.settings
        if not settings.inputActions.maps:
            from_json(settings, SCENE, {"inputActions": BUILT_IN_INPUT})
            for action in settings.inputActions.maps[0].actions:
                action.is_expanded = False
        settings.use_inputActions = True


CLASSES = [AddRow, RemoveRow, MoveRow, AddLayer, RemoveLayer, CustomizeInput]
