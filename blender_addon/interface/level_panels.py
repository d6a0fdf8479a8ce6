"""The panel for playing, exporting and validating."""

import bpy

from ..link.session import session
from ..project import chosen_level
from . import problem_list
from .base import ClosedPanel, Panel, paragraph


class LevelPanel(Panel):
    bl_idname = "MOONLET_PT_level"
    bl_label = "Level"

    def draw(self, context: bpy.types.Context) -> None:
        layout = self.layout
        _draw_transport(layout.row(align=True))
        if status := _status():
            paragraph(layout, *status)
        row = layout.row(align=True)
        row.operator("moonlet.export_level", text="Export", icon="EXPORT")
        row.operator("moonlet.validate", icon="CHECKMARK")
        row.operator("moonlet.pack", text="Pack", icon="PACKAGE")
        problem_list.draw(layout, context.window_manager)


def _draw_transport(row: bpy.types.UILayout) -> None:
    row.scale_y = 1.4
    if not (session.is_connected or session.process):
        row.operator("moonlet.play", icon="PLAY")
        return
    row.operator("moonlet.stop", icon="SNAP_FACE")
    row.scale_x = 1.3
    row.operator("moonlet.play", text="", icon="FILE_REFRESH")
    row.operator("moonlet.pause", text="", icon="PAUSE", depress=session.is_paused)
    row.operator("moonlet.step", text="", icon="FRAME_NEXT")
    row.operator("moonlet.follow_viewport", text="", icon="VIEW_CAMERA", depress=session.follows_viewport)


def _status() -> tuple[str, str] | None:
    if session.trouble:
        return session.trouble, "ERROR"
    if not session.is_connected:
        return ("Starting the game", "TIME") if session.process else None
    if not session.is_in_this_level:
        return "The game is in another level", "INFO"
    return f"Paused at frame {session.frame}" if session.is_paused else "Live", "LINKED"


class ExportPanel(ClosedPanel):
    bl_idname = "MOONLET_PT_export"
    bl_label = "Export Settings"
    bl_parent_id = LevelPanel.bl_idname

    def draw(self, context: bpy.types.Context) -> None:
        settings = context.scene.moonlet
        self.layout.prop(settings, "level", text="")
        if settings.level and not chosen_level(context.scene):
            paragraph(self.layout, "Not used: another scene has this path, or the file is not saved", "ERROR")
        self.layout.prop(settings, "exports_on_save")
        self.layout.prop(settings, "debug")
        self.layout.operator(
            "moonlet.export_prefab", text="Export Collection as Prefab", icon="OUTLINER_COLLECTION"
        )


CLASSES = [LevelPanel, ExportPanel]
