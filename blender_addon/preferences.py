"""The add-on's preferences."""

import bpy
from bpy.props import StringProperty

from .properties import with_properties


@with_properties(
    player=StringProperty(
        name="Player",
        description="The moonlet executable. If this is blank: the add-on's own, or else one on the PATH",
        subtype="FILE_PATH",
    ),
    flags=StringProperty(
        name="Flags", description="More flags for `moonlet run` when you press Play, such as --size 1920x1080"
    ),
    editor=StringProperty(
        name="Script Editor",
        description="The command that opens a script, such as: code -g {file}:{line}\n"
        "If this is blank, scripts open in Blender's text editor",
    ),
)
class Preferences(bpy.types.AddonPreferences):
    bl_idname = __package__

    def draw(self, _context: bpy.types.Context) -> None:
        for name in ("player", "flags", "editor"):
            self.layout.prop(self, name)


def preference(name: str) -> str:
    """Blank when the package was only imported and registered, as a build script may do."""
    addon = bpy.context.preferences.addons.get(__package__)
    return str(getattr(addon.preferences, name)) if addon else ""
