"""Operators on a palette and its blocks."""

from pathlib import Path
from typing import ClassVar

import bpy
import numpy as np
from bpy.props import StringProperty
from mathutils import Matrix

from .. import project
from ..axes import point_in_blender
from ..palettes.blocks import Palette, block_around, can_be_block, world_of
from ..palettes.export import export
from ..palettes.names import BlockName
from ..previews import cells
from ..problems import MoonletError
from ..properties import PATH_OPTIONS, with_properties
from . import problem_list
from .base import Operator, is_editable, select_only

# Of a box whose corner 4x + 2y + z is at the high end of those axes, seen from outside.
_BOX_FACES = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]


@with_properties(
    filepath=StringProperty(subtype="FILE_PATH", options={"SKIP_SAVE", *PATH_OPTIONS}),
    filter_glob=StringProperty(default="*.glb", options={"HIDDEN"}),
)
class ExportPalette(Operator):
    """Write the scene's blocks to the blocks folder of the project or the mod that this file is in"""

    bl_idname = "moonlet.export_palette"
    bl_label = "Export Palette"
    bl_options: ClassVar[set[str]] = set()
    filepath: str

    def invoke(self, context: bpy.types.Context, _event: bpy.types.Event) -> set[str]:
        if self.filepath or project.palette_of(context.scene):
            return self.execute(context)
        self.filepath = str(Path(bpy.data.filepath or Path.home() / "Palette").with_suffix(".glb"))
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def run(self, context: bpy.types.Context) -> None:
        glb = project.palette_path(self.filepath) if self.filepath else project.palette_of(context.scene)
        if not glb:
            raise MoonletError("Save this file in a project or a mod, or give filepath='blocks/NAME.glb'")
        problems = export(glb)
        owners = {obj.name: obj.session_uid for obj in context.scene.objects}
        problem_list.show_findings([(it, owners.get(it.entity, 0)) for it in problems])
        for problem in problems[:20]:
            self.report({"WARNING"}, str(problem))
        self.report({"INFO"}, f"Exported {glb}")


class MakeBlock(Operator):
    """Name the active object as a block, in the theme that the scene's other blocks have"""

    bl_idname = "moonlet.make_block"
    bl_label = "Make Block"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        obj = context.object
        return bool(is_editable(obj) and can_be_block(obj) and not block_around(obj))

    def run(self, context: bpy.types.Context) -> None:
        themes = [block.name.theme for block in Palette().blocks]
        theme = max(themes, key=themes.count, default="generic")
        rename(context.object, BlockName(theme, context.object.name.lower().replace(".", "-"), "full"))


class AddProxy(Operator):
    """Give the active block a box to collide as, fitted to its model. Further boxes go below the first"""

    bl_idname = "moonlet.add_proxy"
    bl_label = "Add Proxy"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        cls.poll_message_set("Select a block, in Object Mode")
        return bool(context.mode == "OBJECT" and context.object and is_editable(block_around(context.object)))

    def run(self, context: bpy.types.Context) -> None:
        if not (block := Palette().block_of(context.object)):
            return
        low, high = np.sort([point_in_blender(it) for it in cells.model_bounds(block)], axis=0)
        corners = [np.where(ends, high, low) for ends in np.ndindex(2, 2, 2)]
        mesh = bpy.data.meshes.new(f"{block.name.name} proxy")
        mesh.from_pydata(corners, [], _BOX_FACES)
        proxy = bpy.data.objects.new(mesh.name, mesh)
        proxy.parent, proxy.display_type, proxy.hide_render = block.proxy or block.obj, "WIRE", True
        # So that it is edited along the cell's axes, however its parent is turned and scaled.
        cell = Matrix.Translation(world_of(block.obj).translation)
        proxy.matrix_parent_inverse = world_of(proxy.parent).inverted_safe() @ cell
        homes = (it for it in block.obj.users_collection if is_editable(it) and not it.override_library)
        next(homes, context.scene.collection).objects.link(proxy)
        context.view_layer.update()
        if proxy.visible_get():
            select_only(proxy, context)


def rename(obj: bpy.types.Object, name: BlockName) -> None:
    obj.name = str(name)
    obj.update_tag()


CLASSES = [ExportPalette, MakeBlock, AddProxy]
