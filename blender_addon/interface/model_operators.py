"""Operators on a MODEL, and on `.material` files."""

from typing import Any, ClassVar

import bpy
from bpy.props import IntProperty, StringProperty

from ..authoring import models
from ..export import material_files
from ..problems import MoonletError
from ..project import absolute, project_of, relative_to_blend
from ..properties import touch, with_properties
from .base import Operator, is_editable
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


def _material_of(context: bpy.types.Context) -> Any:
    return getattr(context, "material", None) or (context.object and context.object.active_material)


class _MaterialOperator(Operator):
    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return is_editable(_material_of(context))


@with_properties(
    filepath=StringProperty(subtype="FILE_PATH", options={"SKIP_SAVE"}),
    filter_glob=StringProperty(default="*.material", options={"HIDDEN"}),
)
class WriteMaterial(_MaterialOperator):
    """Write this material and its images to a .material file, and link it"""

    bl_idname = "moonlet.write_material"
    bl_label = "Write Material File"
    bl_options: ClassVar[set[str]] = {"UNDO"}

    def invoke(self, context: bpy.types.Context, _event: bpy.types.Event) -> set[str]:
        material, project = _material_of(context), project_of(context.scene)
        name = f"{bpy.path.clean_name(material.name)}.material"
        self.filepath = material.moonlet.file or (str(project / name) if project else name)
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def run(self, context: bpy.types.Context) -> None:
        material, file = _material_of(context), absolute(self.filepath)
        if not self.filepath or file.is_dir():
            raise MoonletError("Name the file to write")
        file = file.with_name(file.name.removesuffix(".material") + ".material")
        material_files.write(material, file)
        material.moonlet.file = relative_to_blend(file)


class UnlinkMaterial(_MaterialOperator):
    """Export this material itself again. The file stays"""

    bl_idname = "moonlet.unlink_material"
    bl_label = "Unlink"

    def run(self, context: bpy.types.Context) -> None:
        _material_of(context).moonlet.file = ""


CLASSES: list[type] = [RefreshModel, EditPart, AttachToPart, OverrideSubmesh, MergeModel, UnmergeModel]
CLASSES += [WriteMaterial, UnlinkMaterial]
