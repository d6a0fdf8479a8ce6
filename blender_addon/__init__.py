"""Blender as Moonlet's level editor."""

import atexit

import bpy

from . import handlers, preferences
from .authoring import stored
from .interface import CLASSES, block_panels, model_overlay, overlay, problem_list
from .link.session import session

_CLASSES = [preferences.Preferences, *stored.CLASSES, *CLASSES]
_PARTS = [stored, problem_list, block_panels, model_overlay, overlay, handlers]


def register() -> None:
    for each in _CLASSES:
        bpy.utils.register_class(each)
    for part in _PARTS:
        part.register()
    # As a Python module, Blender hangs at exit while anything is registered.
    if not bpy.app.binary_path:
        atexit.register(unregister)


def unregister() -> None:
    if not preferences.Preferences.is_registered:
        return
    atexit.unregister(unregister)
    session.reset()
    for part in reversed(_PARTS):
        part.unregister()
    for each in reversed(_CLASSES):
        bpy.utils.unregister_class(each)
