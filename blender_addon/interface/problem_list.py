"""The list of problems: the game's, and those of the last export or validation. It is not saved."""

from typing import Any, ClassVar

import bpy
from bpy.props import BoolProperty, CollectionProperty, IntProperty, StringProperty

from ..export.snapshot import Snapshot
from ..export.validate import Findings, with_owners
from ..link.session import session
from ..problems import Problem
from ..project import project_of
from ..properties import with_properties
from .base import paragraph, select_only


@with_properties(
    name=StringProperty(name="Problem"),
    code=StringProperty(),
    is_error=BoolProperty(),
    is_from_game=BoolProperty(),
    # The `session_uid` of its object.
    owner=IntProperty(),
    file=StringProperty(),
    line=IntProperty(),
)
class ProblemRow(bpy.types.PropertyGroup):
    @property
    def icon(self) -> str:
        return "CANCEL" if self.is_error else "ERROR"


class ProblemList(bpy.types.UIList):
    bl_idname = "MOONLET_UL_problems"

    def draw_item(
        self, _context: object, layout: Any, _data: Any, item: Any, _icon: int, _active: Any, _name: str
    ) -> None:
        layout.label(text=item.name.partition("\n")[0], icon=item.icon, translate=False)


class _Shown:
    of_game: list[Problem] | None = None
    of_exporter: list[Problem] | None = None
    of_scene: ClassVar[Findings] = []


def show_findings(findings: Findings) -> None:
    _Shown.of_scene = findings
    _fill()


def show_export(snapshot: Snapshot) -> None:
    _Shown.of_exporter = snapshot.problems
    show_findings(with_owners(snapshot.problems, snapshot))


def follow_session() -> None:
    latest = session.mirror.latest if session.mirror and session.is_connected else None
    if latest and latest.problems != (_Shown.of_exporter or []):
        show_export(latest)
    if session.problems != (_Shown.of_game or []):
        _Shown.of_game = session.problems
        _fill()


def _fill() -> None:
    rows, project = bpy.context.window_manager.moonlet_problems, project_of(bpy.context.scene)
    seen = session.mirror.latest if session.mirror else None
    of_game = with_owners(_Shown.of_game or [], seen or Snapshot())
    rows.clear()
    for findings in (of_game, _Shown.of_scene):
        for problem, owner in sorted(findings, key=lambda finding: finding[0].severity != "error"):
            row = rows.add()
            # Blender's strings end at a NUL, and must be valid UTF-8.
            row.name = str(problem).replace("\0", " ").encode(errors="replace").decode()
            row.code, row.is_error, row.owner = problem.code, problem.severity == "error", owner
            row.is_from_game = findings is of_game
            if project and problem.file and problem.script_place:
                row.file, row.line = str(project / problem.file), min(problem.line or 1, 2**30)


def select_owner(manager: bpy.types.WindowManager, context: bpy.types.Context) -> None:
    row = _active(manager)
    if obj := next((it for it in context.view_layer.objects if row and it.session_uid == row.owner), None):
        select_only(obj, context)


def _active(manager: bpy.types.WindowManager) -> Any:
    rows, index = manager.moonlet_problems, manager.moonlet_problem_index
    return rows[index] if 0 <= index < len(rows) else None


def draw(layout: bpy.types.UILayout, manager: bpy.types.WindowManager) -> None:
    if not manager.moonlet_problems:
        return
    layout.template_list(
        ProblemList.bl_idname, "", manager, "moonlet_problems", manager, "moonlet_problem_index", rows=3
    )
    if row := _active(manager):
        box = layout.box()
        paragraph(box, row.name, row.icon)
        if row.file:
            button = box.operator("moonlet.open_script", text=f"Open at Line {row.line}", icon="TEXT")
            button.file, button.line = row.file, row.line


CLASSES = [ProblemRow, ProblemList]


def register() -> None:
    manager = bpy.types.WindowManager
    manager.moonlet_problems = CollectionProperty(type=ProblemRow)
    manager.moonlet_problem_index = IntProperty(name="Problem", update=select_owner)


def unregister() -> None:
    del bpy.types.WindowManager.moonlet_problems, bpy.types.WindowManager.moonlet_problem_index
