"""The running game, as Blender knows it: finding it, steering it and hearing from it."""

import subprocess
import time
from contextlib import suppress
from pathlib import Path

import bpy

from .. import player
from ..export.level import Export, export
from ..problems import Problem
from ..project import chosen_level, root_of
from ..schema import Json
from .connection import Address, Connection, LinkError
from .mirror import Mirror
from .viewport import current_view

_SEARCH_SECONDS = 0.25
# After a connection has failed, the same game is left alone for this long.
_RETRY_SECONDS = 2


class Session:
    def __init__(self) -> None:
        self.mirror: Mirror | None = None
        self.process: subprocess.Popen[bytes] | None = None
        self.problems: list[Problem] = []
        self.is_paused = self.follows_viewport = False
        self.frame = 0
        # What last went wrong, for the panel.
        self.trouble = ""
        self._connection: Connection | None = None
        # What the game last said of its level.
        self._level: Json | None = None
        self._view: Json | None = None
        self._failed: tuple[Address | None, float] = (None, 0)
        self._next_search = 0.0

    def reset(self) -> None:
        """Lets go of the game, which plays on."""
        self._disconnect()
        self.mirror, self.problems, self.trouble = None, [], ""

    @property
    def is_connected(self) -> bool:
        return bool(self._connection and self._connection.is_welcome)

    @property
    def is_in_this_level(self) -> bool:
        if not (self.mirror and self._level):
            return False
        return root_of(self.mirror.manifest) / str(self._level["path"]) == self.mirror.manifest

    @property
    def is_settled(self) -> bool:
        """Whether the game is connected, and shows the scene as it is now."""
        return bool(self.is_in_this_level and self.mirror and self.mirror.is_settled)

    def level(self) -> Path | None:
        """The scene's own choice, or else where it was last exported to."""
        last = self.mirror.manifest if self.mirror and self.mirror.is_of_current_scene else None
        return chosen_level(bpy.context.scene) or last

    def export(self, manifest: Path) -> Export:
        if chosen_level(bpy.context.scene) not in (None, manifest):
            return export(manifest)
        return self._mirror_of(manifest).export()

    def play(self, manifest: Path, flags: str) -> Export:
        """Ends any game that is running, and starts one."""
        done = self.export(manifest)
        self.stop()
        self.process = player.start(root_of(manifest), manifest, flags)
        self.problems, self.trouble = [], ""
        return done

    def stop(self) -> None:
        self.send("quit")
        self._give_it_time()
        # It may be too busy to listen, or not listening yet.
        if self.process and not self.is_connected:
            self.process.terminate()
        self.process = None
        self._disconnect()

    def send(self, kind: str, **fields: object) -> None:
        if self._connection:
            self._connection.send({"type": kind, **fields})

    def tick(self) -> None:
        """Does what is due, without waiting for anything."""
        manifest = self.level()
        self._watch_process(manifest)
        if not manifest:
            self._disconnect()
            return
        mirror = self._mirror_of(manifest)
        try:
            self._connection = self._connection or self._search(root_of(manifest))
            if connection := self._connection:
                for notice in connection.poll():
                    self._hear(notice, connection, mirror)
                mirror.send_changes(connection)
                self._send_view(connection)
        except LinkError as error:
            self._give_it_time()
            self.trouble = f"Not connected: {error}" if str(error) else self.trouble
            self._disconnect()

    def _mirror_of(self, manifest: Path) -> Mirror:
        if not (self.mirror and self.mirror.manifest == manifest and self.mirror.is_of_current_scene):
            # A new connection is told which level the game is in.
            self._disconnect()
            self.mirror = Mirror(manifest)
        return self.mirror

    def _search(self, project: Path) -> Connection | None:
        now, (failed, retry_time) = time.monotonic(), self._failed
        if now < self._next_search and not self.process:
            return None
        self._next_search = now + _SEARCH_SECONDS
        address = Address.of(project)
        return Connection(address) if address and (address != failed or now >= retry_time) else None

    def _give_it_time(self) -> None:
        if self._connection:
            self._failed = (self._connection.address, time.monotonic() + _RETRY_SECONDS)

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
        if self.mirror:
            self.mirror.forget_game()
        self._connection, self._level, self._view, self.is_paused = None, None, None, False

    def _hear(self, notice: Json, connection: Connection, mirror: Mirror) -> None:
        match notice:
            case {"type": "level", "path": str(), "generation": int(generation), "edited": bool(is_edited)}:
                if not self._level:
                    self.problems = []
                self._level, self.trouble = notice, ""
                mirror.forget_game()
                if self.is_in_this_level:
                    mirror.follow(connection, generation, is_edited=is_edited)
            case {"type": "applied", "serial": int(serial)}:
                mirror.take_answer(serial)
            case {"type": "refused", "serial": int(serial)} if mirror.take_answer(serial):
                print(f"Moonlet: the game refused an edit, so the level is exported: {notice.get('reason')}")
                mirror.start_over(connection)
            case {"type": "paused", "paused": bool(is_paused), "frame": int(frame)}:
                self.is_paused, self.frame = is_paused, frame
            case {"type": "problems", "problems": list(problems)}:
                self.problems = [it for it in map(Problem.from_player, problems[:1000]) if it]

    def _send_view(self, connection: Connection) -> None:
        view = current_view() if self.follows_viewport else None
        if view != self._view and connection.is_welcome and connection.is_idle:
            self._view = view
            self.send("view", view=view)

    def _watch_process(self, manifest: Path | None) -> None:
        if not self.process or (status := self.process.poll()) is None:
            return
        self.process = None
        # 1 only means that a script had an error.
        if status not in (0, 1) and manifest:
            self.trouble = f"The game ended with status {status}"
            with suppress(OSError):
                said = player.log_file(root_of(manifest)).read_text(encoding="utf-8", errors="replace")
                self.problems = [Problem("no-game", said.strip()[-1000:] or self.trouble, severity="error")]


session = Session()
