"""Operators on `.material` files."""

from typing import ClassVar

import bpy
from bpy.props import StringProperty

from ..export import material_files
from ..problems import MoonletError
from ..project import absolute, project_of, relative_to_blend
from ..properties import with_properties
from .base import Operator, is_editable, material_of


class _MaterialOperator(Operator):
    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return is_editable(material_of(context))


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
        material, project = material_of(context), project_of(context.scene)
        name = f"{bpy.path.clean_name(material.name)}.material"
        self.filepath = material.moonlet.file or (str(project / name) if project else name)
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def run(self, context: bpy.types.Context) -> None:
        material, file = material_of(context), absolute(self.filepath)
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
        material_of(context).moonlet.file = ""


CLASSES = [WriteMaterial, UnlinkMaterial]
