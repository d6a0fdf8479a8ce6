"""Operators on the whole level: export it, validate it, play it and pack it."""

import sys
from pathlib import Path
from typing import ClassVar

import bpy
from bpy.props import BoolProperty, StringProperty

from .. import player, project
from ..export.level import Export, export
from ..export.validate import validate
from ..link.session import session
from ..preferences import preference
from ..problems import MoonletError
from ..properties import PATH_OPTIONS, with_properties
from . import problem_list
from .base import Operator

_FILE_PROPERTIES = {
    "filepath": StringProperty(subtype="FILE_PATH", options={"SKIP_SAVE", *PATH_OPTIONS}),
    "filter_glob": StringProperty(default="*.json", options={"HIDDEN"}),
    "is_chosen": BoolProperty(options={"HIDDEN", "SKIP_SAVE"}),
}


class _LevelOperator(Operator):
    bl_options: ClassVar[set[str]] = set()

    def browse(self, context: bpy.types.Context, suggestion: Path) -> set[str]:
        self.filepath, self.is_chosen = str(suggestion), True
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def tell(self, done: Export) -> None:
        problem_list.show_export(done.snapshot)
        for problem in list(dict.fromkeys(done.snapshot.problems))[:20]:
            self.report({"WARNING"}, str(problem))
        self.report({"INFO"}, f"Exported {done.scanner.manifest}")


def _level(context: bpy.types.Context) -> Path | None:
    return session.level() or project.level_of(context.scene)


def _suggested_project() -> Path:
    return Path(bpy.data.filepath).parent if bpy.data.filepath else Path.home() / "Moonlet Game"


@with_properties(**_FILE_PROPERTIES)
class ExportLevel(_LevelOperator):
    """Write the scene as a level: a manifest, a glb and side files"""

    bl_idname = "moonlet.export_level"
    bl_label = "Export Level"

    def invoke(self, context: bpy.types.Context, _event: bpy.types.Event) -> set[str]:
        if self.filepath or session.level():
            return self.execute(context)
        return self.browse(
            context, project.level_of(context.scene) or project.default_level(_suggested_project())
        )

    def run(self, context: bpy.types.Context) -> None:
        manifest = project.manifest_path(self.filepath) if self.filepath else _level(context)
        if not manifest:
            raise MoonletError("Say where to, with filepath='NAME.scene.json'")
        self.tell(session.export(manifest))
        if self.is_chosen:
            project.remember_level(context.scene, manifest)


@with_properties(
    **_FILE_PROPERTIES,
    collection=StringProperty(
        name="Collection", description="The active one, if this is blank", options={"SKIP_SAVE"}
    ),
)
class ExportPrefab(_LevelOperator):
    """Write the active collection as a prefab, which scripts and mods can spawn"""

    bl_idname = "moonlet.export_prefab"
    bl_label = "Export Prefab"
    collection: str

    def invoke(self, context: bpy.types.Context, _event: bpy.types.Event) -> set[str]:
        self.collection = self.collection or context.collection.name
        folder = (project.project_of(context.scene) or _suggested_project()) / "prefabs"
        return self.browse(context, folder / (bpy.path.clean_name(self.collection) + project.SUFFIX))

    def run(self, context: bpy.types.Context) -> None:
        is_active = self.collection in ("", context.collection.name)
        collection = context.collection if is_active else bpy.data.collections.get(self.collection)
        if not collection:
            raise MoonletError(f'There is no collection "{self.collection}"')
        if not self.filepath:
            raise MoonletError("Say where to, with filepath='NAME.scene.json'")
        self.tell(export(project.manifest_path(self.filepath), collection))


class Validate(_LevelOperator):
    """List every problem of the level. Click one to select its object"""

    bl_idname = "moonlet.validate"
    bl_label = "Validate"

    def run(self, context: bpy.types.Context) -> None:
        findings = validate(_level(context))
        problem_list.show_findings(findings)
        for problem, _ in findings if bpy.app.background else ():
            print(f"{problem.severity}[{problem.code}]: {problem}")
        self.report({"WARNING"} if findings else {"INFO"}, f"Problems: {len(findings) or 'none'}")


@with_properties(
    folder=StringProperty(
        name="Folder", description="For the settings, the levels and the scripts", subtype="DIR_PATH"
    ),
    plays=BoolProperty(options={"HIDDEN", "SKIP_SAVE"}),
)
class CreateProject(_LevelOperator):
    """Make a folder a Moonlet project, with this scene as its level"""

    bl_idname = "moonlet.create_project"
    bl_label = "Create a Moonlet Project"

    def invoke(self, context: bpy.types.Context, _event: bpy.types.Event) -> set[str]:
        level = session.level()
        beside_level = level and (level.parent.parent if level.parent.name == "levels" else level.parent)
        self.folder = str(beside_level or _suggested_project())
        confirm = "Create and Play" if self.plays else "Create"
        return set(context.window_manager.invoke_props_dialog(self, width=480, confirm_text=confirm))

    def run(self, context: bpy.types.Context) -> None:
        folder = project.absolute(self.folder) if self.folder else _suggested_project()
        level = session.level()
        if not (level and level.is_relative_to(folder)):
            level = project.default_level(folder)
        if not (folder / "moonlet.toml").is_file():
            result = player.run("new", folder, "--level", level.relative_to(folder).as_posix(), seconds=30)
            if result.returncode:
                raise MoonletError(result.stderr.strip())
        project.remember_level(context.scene, level)
        self.tell(session.play(level, preference("flags")) if self.plays else session.export(level))


@with_properties(
    flags=StringProperty(
        description="For `moonlet run`, besides those of the preferences", options={"SKIP_SAVE"}
    )
)
class Play(_LevelOperator):
    """Export the level and start the game, which then follows your edits"""

    bl_idname = "moonlet.play"
    bl_label = "Play"

    def invoke(self, context: bpy.types.Context, _event: bpy.types.Event) -> set[str]:
        level = _level(context)
        if level and project.project_around(level):
            return self.execute(context)
        bpy.ops.moonlet.create_project("INVOKE_DEFAULT", plays=True)
        return {"FINISHED"}

    def run(self, context: bpy.types.Context) -> None:
        if not (level := _level(context)):
            raise MoonletError("This scene has no level yet. Create a project, or export it first")
        player.find()
        if not project.chosen_level(context.scene):
            project.remember_level(context.scene, level)
        self.tell(session.play(level, f"{preference('flags')} {self.flags}"))


@with_properties(filepath=_FILE_PROPERTIES["filepath"])
class Pack(_LevelOperator):
    """Export the level, and write its project as one executable or as a .moonpak"""

    bl_idname = "moonlet.pack"
    bl_label = "Pack Game"

    def invoke(self, context: bpy.types.Context, _event: bpy.types.Event) -> set[str]:
        level = _level(context)
        if self.filepath or not (level and (folder := project.project_around(level))):
            return self.execute(context)
        self.filepath = str(folder / (folder.name + (".exe" if sys.platform == "win32" else "")))
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def run(self, context: bpy.types.Context) -> None:
        level = _level(context)
        if not (level and (folder := project.project_around(level))):
            raise MoonletError("This scene is in no project yet. Create one first")
        if not self.filepath:
            raise MoonletError("Say where to, with filepath='NAME'")
        self.tell(session.export(level))
        result = player.run("pack", folder, "--output", project.absolute(self.filepath), seconds=600)
        lines = result.stderr.strip().splitlines()
        if result.returncode:
            errors = [line for line in lines if line.startswith("error")]
            raise MoonletError("\n".join(["The game was not packed.", *errors[:10]]))
        self.report({"INFO"}, lines[-1])


class _GameOperator(_LevelOperator):
    @classmethod
    def poll(cls, _context: bpy.types.Context) -> bool:
        cls.poll_message_set("No game is connected")
        return session.is_connected


class Stop(_LevelOperator):
    """End the game"""

    bl_idname = "moonlet.stop"
    bl_label = "Stop"

    def run(self, _context: bpy.types.Context) -> None:
        session.stop()


class Pause(_GameOperator):
    """Pause the game, or let it go on. Edits still show while it is paused"""

    bl_idname = "moonlet.pause"
    bl_label = "Pause"

    def run(self, _context: bpy.types.Context) -> None:
        session.send("pause", paused=not session.is_paused)


class Step(_GameOperator):
    """Play one frame of 1/60 s, and pause"""

    bl_idname = "moonlet.step"
    bl_label = "Step"

    def run(self, _context: bpy.types.Context) -> None:
        session.send("step")


class FollowViewport(_LevelOperator):
    """Show the game from where the 3D viewport looks, or from its own camera again"""

    bl_idname = "moonlet.follow_viewport"
    bl_label = "Follow Viewport"

    def run(self, _context: bpy.types.Context) -> None:
        session.follows_viewport = not session.follows_viewport


CLASSES = [ExportLevel, ExportPrefab, Validate, CreateProject, Play, Pack, Stop, Pause, Step, FollowViewport]
