"""Operators on any list of rows, which is that of the context's `moonlet_group`."""

import bpy
from bpy.props import IntProperty, StringProperty

from ..authoring.variables import Variable
from ..problems import MoonletError
from ..properties import touch, with_properties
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


CLASSES = [AddRow, RemoveRow, MoveRow]
