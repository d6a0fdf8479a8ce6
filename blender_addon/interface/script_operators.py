"""Operators on SCRIPT rows and their files."""

import subprocess
from pathlib import Path
from typing import ClassVar

import bpy
from bpy.props import BoolProperty, EnumProperty, IntProperty, StringProperty

from ..authoring import scripts, variables
from ..authoring.scripts import catalog
from ..player import split_command
from ..preferences import preference
from ..problems import MoonletError
from ..project import absolute, project_of
from ..properties import with_properties
from .base import Operator
from .component_operators import ComponentOperator


@with_properties(
    index=IntProperty(min=0, options={"HIDDEN"}),
    name=StringProperty(
        name="Name", description="Its path under the project's scripts folder", default="Behavior"
    ),
    language=EnumProperty(name="Language", items=[("LUA", "Lua", ""), ("RHAI", "Rhai", "")]),
)
class NewScript(ComponentOperator):
    """Write a new script from a template, use it here and open it"""

    bl_idname = "moonlet.new_script"
    bl_label = "New Script"

    def invoke(self, context: bpy.types.Context, _event: bpy.types.Event) -> set[str]:
        if not project_of(context.scene):
            return set(bpy.ops.moonlet.create_project("INVOKE_DEFAULT"))
        self.name = bpy.path.clean_name(context.object.name)
        return set(context.window_manager.invoke_props_dialog(self))

    def run(self, context: bpy.types.Context) -> None:
        component, project = self.component(context), project_of(context.scene)
        if not project:
            raise MoonletError("There is no project to put it in. Create one first")
        file = scripts.create(project, self.name, f".{self.language.lower()}")
        component.SCRIPT.script = self.name
        open_script(file, 1)


@with_properties(file=StringProperty(), line=IntProperty(default=1, options={"SKIP_SAVE"}))
class OpenScript(Operator):
    """Open the script in your editor"""

    bl_idname = "moonlet.open_script"
    bl_label = "Open Script"
    bl_options: ClassVar[set[str]] = {"INTERNAL"}

    def run(self, _context: bpy.types.Context) -> None:
        open_script(Path(self.file), self.line)


def open_script(file: Path, line: int) -> None:
    if not file.is_file():
        raise MoonletError(f"There is no file {file}")
    if command := preference("editor"):
        try:
            words = split_command(command if "{file}" in command else command + " {file}")
            words = [word.replace("{line}", str(line)).replace("{file}", str(file)) for word in words]
            subprocess.Popen(words, stdin=subprocess.DEVNULL, start_new_session=True)
        except (OSError, ValueError) as error:
            raise MoonletError(
                f"The script editor of Moonlet's preferences cannot be started: {error}"
            ) from error
        return
    opened = (text for text in bpy.data.texts if text.filepath and absolute(text.filepath) == file)
    text = next(opened, None) or bpy.data.texts.load(str(file))
    text.cursor_set(max(line - 1, 0))
    if not _text_editors() and not bpy.app.background:
        bpy.ops.wm.window_new()
        bpy.context.window_manager.windows[-1].screen.areas[0].type = "TEXT_EDITOR"
    for area in _text_editors()[:1]:
        area.spaces.active.text, area.spaces.active.top = text, max(line - 10, 0)


def _text_editors() -> list[bpy.types.Area]:
    windows = bpy.context.window_manager.windows
    return [area for window in windows for area in window.screen.areas if area.type == "TEXT_EDITOR"]


class RefreshScripts(Operator):
    """Read the scripts' variables again. This also happens whenever a script is saved"""

    bl_idname = "moonlet.refresh_scripts"
    bl_label = "Refresh Scripts"
    bl_options: ClassVar[set[str]] = {"UNDO"}

    def run(self, context: bpy.types.Context) -> None:
        catalog.refresh(context.scene)
        catalog.sync_all(bpy.data.objects)
        if catalog.failure:
            self.report({"WARNING"}, catalog.failure)


@with_properties(index=IntProperty(min=0), name=StringProperty())
class ResetVariable(ComponentOperator):
    """Drop the value that is set here, and follow the script's default"""

    bl_idname = "moonlet.reset_variable"
    bl_label = "Reset Variable"

    def run(self, context: bpy.types.Context) -> None:
        rows = self.component(context).variables
        if (place := rows.find(self.name)) < 0:
            raise MoonletError(f'There is no variable "{self.name}"')
        rows[place].reset()
        if rows[place].is_gone:
            rows.remove(place)


@with_properties(
    index=IntProperty(min=0, options={"HIDDEN"}),
    name=StringProperty(name="Name", description="As the script spells it"),
    type=EnumProperty(name="Type", items=[(kind, kind, "") for kind in variables.TYPES]),
    is_list=BoolProperty(name="List"),
)
class AddVariable(ComponentOperator):
    """Set a variable by name, since there is no player to list them"""

    bl_idname = "moonlet.add_variable"
    bl_label = "Add Variable"

    def invoke(self, context: bpy.types.Context, _event: bpy.types.Event) -> set[str]:
        return set(context.window_manager.invoke_props_dialog(self))

    def run(self, context: bpy.types.Context) -> None:
        rows = self.component(context).variables
        if not self.name or self.name in rows:
            raise MoonletError("Give it a name that no other variable here has")
        variables.add_undeclared(rows, self.name, self.type, is_list=self.is_list)


CLASSES = [NewScript, OpenScript, RefreshScripts, ResetVariable, AddVariable]
