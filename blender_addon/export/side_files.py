"""Names for the sounds, images and other files that go beside a level."""

import copy
import hashlib
import json
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import bpy

from ..authoring import documents
from ..authoring.values import Links, Writer
from ..problems import MoonletError, Problem
from ..project import absolute, glb_of, package_around
from .gltf import read_root
from .snapshot import Files

_FOLDERS = {"MSDF_TEXT": "fonts", "PARTICLE": "particles", "SCRIPT": "post", "BLOCK_MAP": "maps"}
_FOLDERS |= {"MODEL": "models"}


def folder_for(component_type: str) -> str:
    return "gui" if component_type.startswith("GUI") else _FOLDERS.get(component_type, component_type.lower())


class SideFiles:
    def __init__(self, manifest: Path) -> None:
        self.folder = manifest.parent
        self._sources: dict[str, Path | bytes] = {}
        self._stamps: dict[Path, object] = {}
        self._last_copies: set[str] = set()
        with suppress(OSError, ValueError, LookupError, TypeError):
            root = read_root(glb_of(manifest))
            self._last_copies = set(root["asset"]["extras"]["copies"])

    def writer(
        self, owner: bpy.types.ID, folder: str, files: Files, report: Callable[[Problem], None]
    ) -> Writer:
        """It puts the owner's files into a folder, by adding those that must be copied to `files`."""
        claims = _Claims(self, owner.library, folder, files, report)
        return Writer(
            file=claims.file, shared_file=claims.shared_file, document=claims.document, report=report
        )

    def claim(self, source: Path | bytes, name: str, files: Files) -> str:
        """Gives the manifest's path for a copy, which is `name` if that is free."""
        if isinstance(source, Path):
            self.watch(source)
        if not self._is_free(name, source):
            digest = hashlib.sha1(_contents(source), usedforsecurity=False).hexdigest()[:8]
            name = Path(name).with_stem(f"{Path(name).stem}-{digest}").as_posix()
        # Some disks ignore case.
        self._sources[name.lower()] = files[name] = source
        return name

    def watch(self, source: Path) -> None:
        self._stamps.setdefault(source, _stamp(source))

    @property
    def are_stale(self) -> bool:
        """Whether an original has been saved since it was copied."""
        return any(_stamp(source) != stamp for source, stamp in self._stamps.items())

    def _is_free(self, name: str, source: Path | bytes) -> bool:
        """A file of another level, or of the user, is never written over."""
        if name.lower() in self._sources:
            return self._sources[name.lower()] == source
        there = self.folder / name
        return not there.is_file() or name in self._last_copies or there.read_bytes() == _contents(source)


@dataclass
class _Claims:
    side_files: SideFiles
    library: bpy.types.Library | None
    folder: str
    files: Files
    report: Callable[[Problem], None]

    def file(self, path: str) -> str | None:
        source = absolute(path, self.library)
        if not source.is_file():
            self.report(Problem("missing-file", f'there is no file "{path}"'))
            return None
        return self._placed(source, source.name)

    def shared_file(self, path: str) -> str | None:
        """A map or a palette, which the game edits and mods build on, so a copy would go astray."""
        source, level = absolute(path, self.library), self.side_files.folder
        if not source.is_file() or source.is_relative_to(level):
            return self.file(path)
        own, home = package_around(level / "_"), package_around(source)
        if own and source.is_relative_to(own):
            return Path(os.path.relpath(source, level)).as_posix()
        # A mod's files are laid over the game's.
        if own and home and own.is_relative_to(home):
            return Path(os.path.relpath(own / source.relative_to(home), level)).as_posix()
        message = f'"{path}" is outside the project, so the game has a copy, which each export replaces'
        self.report(Problem("copied-file", message, "move it into the project"))
        return self.file(path)

    def document(self, path: str, links: Links) -> str | None:
        """Takes along the files that it names. Any path that must change does so in a copy."""
        source, level = absolute(path, self.library), self.side_files.folder
        try:
            root = copy.deepcopy(documents.read(source))
        except (MoonletError, RecursionError):
            # The player says what is wrong with it, and where.
            return self.file(path)
        found = [(link, self._linked(link, source)) for link in links(root, source.parent)]
        targets = [(link, level / name) for link, name in found if name]

        def astray(home: Path) -> list[tuple[documents.Link, Path]]:
            return [(link, target) for link, target in targets if _joined(home, link.address) != target]

        if source.is_relative_to(level) and not astray(source.parent):
            return self.file(path)
        for link, target in (moved := astray(level / self.folder)):
            link.rewrite(Path(os.path.relpath(target, level / self.folder)).as_posix())
        self.side_files.watch(source)
        contents = json.dumps(root).encode() if moved else source
        return self.side_files.claim(contents, f"{self.folder}/{source.name}", self.files)

    def _linked(self, link: documents.Link, document: Path) -> str | None:
        """The manifest's path for the file that a link means."""
        if link.replacement:
            return self.file(link.replacement)
        if not link.address or link.address.startswith("data:"):
            return None
        source, subject = (
            _joined(document.parent, link.address),
            f"{document.name} names {link.address[:200]!r}",
        )
        if documents.is_web_address(link.address):
            hint = "download the image, and name that file instead"
            self.report(Problem("web-address", f"{subject}, and a web address is never fetched", hint))
        elif not documents.is_asset(source):
            self.report(Problem("missing-file", f"{subject}, and there is no such image"))
        else:
            is_below = source.is_relative_to(document.parent)
            return self._placed(
                source, source.relative_to(document.parent).as_posix() if is_below else source.name
            )
        return None

    def _placed(self, source: Path, name: str) -> str:
        if source.is_relative_to(self.side_files.folder):
            return source.relative_to(self.side_files.folder).as_posix()
        return self.side_files.claim(source, f"{self.folder}/{name}", self.files)


def _joined(folder: Path, address: str) -> Path:
    return Path(os.path.normpath(folder / address.replace("\\", "/")))


def _stamp(file: Path) -> object:
    with suppress(OSError):
        status = file.stat()
        return status.st_mtime_ns, status.st_size
    return None


def _contents(source: Path | bytes) -> bytes:
    return source if isinstance(source, bytes) else source.read_bytes()
