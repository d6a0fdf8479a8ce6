"""Names for the sounds, images and other files that go beside a level."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import bpy

from ..problems import Problem
from ..project import absolute
from .snapshot import Files

_FOLDERS = {"MSDF_TEXT": "fonts", "PARTICLE": "particles", "SCRIPT": "post"}


def folder_for(component_type: str) -> str:
    return "gui" if component_type.startswith("GUI") else _FOLDERS.get(component_type, component_type.lower())


class SideFiles:
    def __init__(self, manifest: Path) -> None:
        self._folder = manifest.parent
        self._sources: dict[str, Path | bytes] = {}
        self._last_export = ""
        with suppress(OSError, ValueError):
            self._last_export = manifest.read_text(encoding="utf-8")

    def claim(
        self, path: str, owner: bpy.types.ID, folder: str, files: Files, report: Callable[[Problem], None]
    ) -> str | None:
        """Gives the manifest's path for a file, and adds it to `files` if it must be copied there."""
        source = absolute(path, owner.library)
        if not source.is_file():
            report(Problem("missing-file", f'there is no file "{path}"'))
            return None
        if source.is_relative_to(self._folder):
            return source.relative_to(self._folder).as_posix()
        return self.claim_contents(source, f"{folder}/{source.name}", files)

    def claim_contents(self, source: Path | bytes, name: str, files: Files) -> str:
        if not self._is_free(name, source):
            digest = hashlib.sha1(_contents(source), usedforsecurity=False).hexdigest()[:8]
            name = Path(name).with_stem(f"{Path(name).stem}-{digest}").as_posix()
        # Some disks ignore case.
        self._sources[name.lower()] = files[name] = source
        return name

    def _is_free(self, name: str, source: Path | bytes) -> bool:
        """A file of another level, or of the user, is never written over."""
        if name.lower() in self._sources:
            return self._sources[name.lower()] == source
        there = self._folder / name
        return (
            not there.is_file() or f'"{name}"' in self._last_export or there.read_bytes() == _contents(source)
        )


def _contents(source: Path | bytes) -> bytes:
    return source if isinstance(source, bytes) else source.read_bytes()
