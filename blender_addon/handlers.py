"""What Blender calls by itself. Each is thin, since `bpy` as a module runs no timers to test them with."""

import time
import traceback
from pathlib import Path

import bpy
from bpy.app import handlers

from . import ids
from .authoring.scripts import catalog
from .authoring.stored import settings_of
from .changes import changes
from .interface import problem_list
from .link.session import session
from .problems import MoonletError
from .project import chosen_level, level_name, project_of, remember_level, root_of

_LINKED_SECONDS, _IDLE_SECONDS, _SCRIPT_SECONDS = 0.005, 0.1, 0.5


class _Clock:
    next_look_at_scripts = 0.0
    shown: object = None


def tick() -> float:
    """Gives the seconds until it should be called again."""
    # Data must not change under a render.
    if not bpy.app.is_job_running("RENDER"):
        try:
            session.tick()
            _follow_scripts()
        except (MoonletError, OSError) as error:
            session.trouble = str(error)
        except Exception as error:
            # Blender would drop the timer, and the link with it.
            traceback.print_exc()
            session.trouble = f"The add-on failed: {error!r}"
        _show_news()
    return _LINKED_SECONDS if session.is_connected or session.process else _IDLE_SECONDS


def _follow_scripts() -> None:
    if time.monotonic() >= _Clock.next_look_at_scripts:
        _Clock.next_look_at_scripts = time.monotonic() + _SCRIPT_SECONDS
        if project_of(bpy.context.scene):
            catalog.refresh(bpy.context.scene)
            catalog.sync_file()


def _show_news() -> None:
    problem_list.follow_session()
    game = (session.is_connected, session.is_in_this_level, session.is_paused, session.frame, session.process)
    if (state := (game, session.trouble, session.problems, catalog.scripts)) != _Clock.shown:
        _Clock.shown = state
        for area in (area for window in bpy.context.window_manager.windows for area in window.screen.areas):
            if area.type == "VIEW_3D":
                area.tag_redraw()


def _on_update(_scene: bpy.types.Scene, depsgraph: bpy.types.Depsgraph) -> None:
    changes.note_updates(depsgraph)


def _on_undo(*_: object) -> None:
    changes.note_everything()
    catalog.is_synced = False


def _before_load(*_: object) -> None:
    session.reset()
    problem_list.show_findings([])
    ids.forget()
    _on_undo()


def _before_save(file: str, *_: object) -> None:
    """Ids that were handed out only after the save would be lost with Blender."""
    level = session.level()
    # Before the first save there was nothing for the level's path to be relative to.
    if (
        not bpy.data.filepath
        and (chosen := chosen_level(bpy.context.scene))
        and Path(file).is_relative_to(root_of(chosen))
    ):
        remember_level(bpy.context.scene, chosen, file)
    identities = ids.Identities(level_name(level) if level else "")
    for obj in bpy.context.scene.objects:
        if obj.library is None and (level or (obj.is_property_set("moonlet") and obj.moonlet.components)):
            identities.of(obj)


def _after_save(*_: object) -> None:
    try:
        if (level := session.level()) and settings_of(bpy.context.scene).exports_on_save:
            problem_list.show_export(session.export(level).snapshot)
    except MoonletError as error:
        session.trouble = str(error)
        print(f"Moonlet: {error}")


_HANDLERS = [
    (handlers.depsgraph_update_post, handlers.persistent(_on_update)),
    (handlers.undo_post, handlers.persistent(_on_undo)),
    (handlers.redo_post, _on_undo),
    (handlers.load_pre, handlers.persistent(_before_load)),
    (handlers.save_pre, handlers.persistent(_before_save)),
    (handlers.save_post, handlers.persistent(_after_save)),
]


def register() -> None:
    for callbacks, callback in _HANDLERS:
        callbacks.append(callback)
    bpy.app.timers.register(tick, first_interval=_IDLE_SECONDS, persistent=True)


def unregister() -> None:
    if bpy.app.timers.is_registered(tick):
        bpy.app.timers.unregister(tick)
    for callbacks, callback in _HANDLERS:
        if callback in callbacks:
            callbacks.remove(callback)
