"""Keeps the game's level the same as the scene."""

import time
from pathlib import Path

import bpy

from ..changes import Dirty, changes
from ..export.level import Export, export
from ..export.meshes import Surface
from ..export.snapshot import Snapshot
from ..export.writing import replace_all
from ..project import glb_of
from . import difference
from .connection import Connection

# More would only queue up behind a slow game. With fewer, each would wait for the last one's answer.
_MAX_UNANSWERED = 2
# Work that takes longer is followed by as long a rest, so that Blender stays responsive under a drag.
_SLOW_SECONDS = 0.05
# How often the originals of side files are looked at.
_FILE_SECONDS = 0.5
# An export that an edit calls for waits for this long a pause in the editing.
_QUIET_SECONDS = 0.4


class Mirror:
    """Of one scene. The game holds the last export, and the edits that were sent since it read that."""

    def __init__(self, manifest: Path) -> None:
        self.manifest = manifest
        self.scene = _scene_key()
        self.last: Export | None = None
        self._stamps: object = None
        # What the game has, unless that is not known.
        self._sent: Snapshot | None = None
        self._surfaces: dict[int | None, Surface] = {}
        self._generation = self._serial = 0
        self._unanswered: set[int] = set()
        self._is_due = self._has_failed = False
        self._rest_until = self._next_look_at_files = 0.0
        # When to export, since the edits that were sent could not hold everything.
        self._export_time: float | None = None

    @property
    def is_of_current_scene(self) -> bool:
        return self.scene == _scene_key()

    @property
    def is_settled(self) -> bool:
        """Whether the game has applied every change so far."""
        return bool(self._sent) and not (
            self._unanswered or self._is_due or changes.dirty or self._export_time
        )

    @property
    def latest(self) -> Snapshot | None:
        return self._sent or (self.last.snapshot if self.last else None)

    def export(self) -> Export:
        """A running game reads it as it would any saved file, and then says so."""
        self.last = export(self.manifest)
        self._stamps, self._is_due, self._export_time = self._file_stamps(), True, None
        changes.take()
        return self.last

    def forget_game(self) -> None:
        self._sent = None
        self._unanswered.clear()

    def start_over(self, connection: Connection) -> None:
        self.forget_game()
        self.export()
        connection.send({"type": "reload"})

    def follow(self, connection: Connection, generation: int, *, is_edited: bool) -> None:
        """Takes in that the game has read this level, or is newly connected."""
        if is_edited or not self.last or self._stamps != self._file_stamps():
            self.start_over(connection)
            return
        self.forget_game()
        self._sent, self._surfaces = self.last.snapshot, dict(self.last.surfaces)
        self._generation, self._is_due = generation, True

    def take_answer(self, serial: int) -> bool:
        """Gives whether that edit was one that still matters."""
        matters = serial in self._unanswered
        self._unanswered.discard(serial)
        return matters

    def send_changes(self, connection: Connection) -> None:
        if self._sent and not self._unanswered and self._needs_export():
            # If it fails, the next edit tries again.
            self._export_time = None
            self.export()
            self.forget_game()
            connection.send({"type": "reload"})
        is_wanted = self._is_due or changes.dirty
        is_able = len(self._unanswered) < _MAX_UNANSWERED and time.monotonic() >= self._rest_until
        if not (self.last and self._sent and is_wanted and is_able):
            return
        started, dirty = time.monotonic(), changes.take() or Dirty()
        # A scan that broke off has left the scanner unsure of what it has seen.
        dirty.everything |= self._has_failed
        self._is_due, self._has_failed = False, True
        now = self.last.scanner.scan(dirty)
        edit = difference.between(self._sent, now, self._surfaces)
        if self._export_time or (edit and edit.lacks_rigs) or _changes_keys(dirty, now):
            self._export_time = time.monotonic() + _QUIET_SECONDS
        if edit:
            fresh = now.files.items() - self._sent.files.items()
            replace_all({self.manifest.parent / name: source for name, source in fresh})
            self._serial += 1
            message = {
                "type": "edit",
                "serial": self._serial,
                "generation": self._generation,
                "edit": edit.message,
            }
            if connection.send(message, edit.model):
                self._unanswered.add(self._serial)
                self._sent, self._surfaces = now, self._surfaces | edit.surfaces
            else:
                self.start_over(connection)
        else:
            self._sent = now
        self._has_failed = False
        if (took := time.monotonic() - started) > _SLOW_SECONDS:
            self._rest_until = time.monotonic() + min(took, 1)

    def _needs_export(self) -> bool:
        now = time.monotonic()
        if self.last and now >= self._next_look_at_files:
            self._next_look_at_files = now + _FILE_SECONDS
            if self.last.scanner.side_files.are_stale:
                return True
        return self._export_time is not None and now >= self._export_time and not changes.dirty

    def _file_stamps(self) -> object:
        files = (self.manifest, glb_of(self.manifest))
        return [(it.stat().st_mtime_ns, it.stat().st_size) for it in files if it.is_file()]


def _changes_keys(dirty: Dirty, now: Snapshot) -> bool:
    """An undo does not say what it changed."""
    if dirty.everything:
        return any(entity.takes for entity in now.entities.values())
    return any(action.session_uid in dirty.edited for action in bpy.data.actions)


def _scene_key() -> tuple[int, str]:
    return bpy.context.scene.session_uid, bpy.context.view_layer.name
