"""The operator that ships the game."""

import sys
from typing import ClassVar

import bpy
from bpy.props import StringProperty

from .. import player, project
from ..link.session import session
from ..problems import MoonletError
from ..properties import PATH_OPTIONS, with_properties
from .base import Operator


@with_properties(filepath=StringProperty(subtype="FILE_PATH", options={"SKIP_SAVE", *PATH_OPTIONS}))
class Pack(Operator):
    """Export the level, and write its project as one executable or as a .moonpak"""

    bl_idname = "moonlet.pack"
    bl_label = "Pack Game"
    bl_options: ClassVar[set[str]] = set()
    filepath: str

    def invoke(self, context: bpy.types.Context, _event: bpy.types.Event) -> set[str]:
        if self.filepath or not (folder := project.project_of(context.scene)):
            return self.execute(context)
        self.filepath = str(folder / (folder.name + (".exe" if sys.platform == "win32" else "")))
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def run(self, context: bpy.types.Context) -> None:
        level = session.level() or project.level_of(context.scene)
        if not (level and (folder := project.project_around(level))):
            raise MoonletError("This scene is in no project yet. Create one first")
        if not self.filepath:
            raise MoonletError("Say where to, with filepath='NAME'")
        session.export(level)
        result = player.run("pack", folder, "--output", project.absolute(self.filepath), seconds=600)
        lines = result.stderr.strip().splitlines()
        if result.returncode:
            errors = [line for line in lines if line.startswith("error")]
            raise MoonletError("\n".join(["The game was not packed.", *errors[:10]]))
        self.report({"INFO"}, lines[-1])


CLASSES = [Pack]
