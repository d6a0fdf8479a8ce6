"""The project's scripts, as `moonlet describe` tells of them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import bpy

from .. import player
from ..ids import all_uids
from ..problems import MoonletError
from ..project import project_of
from ..schema import Json
from .variables import follow_script

EXTENSIONS = (".lua", ".luau", ".rhai")
_TEMPLATES = Path(__file__).parent.parent / "templates"


@dataclass(frozen=True)
class Script:
    name: str
    # A standard behavior has none.
    file: Path | None
    # Nothing while the script is broken, or there is no player.
    variables: list[Json] | None


class Catalog:
    def __init__(self) -> None:
        self.scripts: list[Script] = []
        # Why the player could not be asked, if it could not.
        self.failure = ""
        # Whether every row in the file has been brought into line with these scripts.
        self.is_synced = False
        self._state: object = None
        self._newest = 0

    def refresh(self, scene: bpy.types.Scene) -> None:
        """Asks the player again if any script has changed."""
        project = project_of(scene)
        files = _script_files(project) if project else {}
        state = (project, files, _player_or_failure())
        if state == self._state:
            return
        self._state, self.failure, self.is_synced = state, "", False
        try:
            # Any folder without scripts gives the standard behaviors.
            root = project if project and project.is_dir() else _TEMPLATES
            listed = player.ask("describe", root, seconds=10)["scripts"]
            self.scripts = [
                Script(it["script"], it["file"] and root / it["file"], it["variables"]) for it in listed
            ]
        except MoonletError as error:
            self.failure = str(error)
            self.scripts = [Script(name, file, None) for file, (name, *_) in files.items()]

    def find(self, name: str) -> Script | None:
        """As the game does: the project's first, and a full name before a file's stem."""
        for is_own in (True, False):
            layer = [script for script in self.scripts if bool(script.file) == is_own]
            exact = [it for it in layer if name in (it.name, it.name + (it.file.suffix if it.file else ""))]
            if found := exact or [script for script in layer if script.name.rpartition("/")[2] == name]:
                return found[0] if len(found) == 1 else None
        return None

    def sync(self, component: Any) -> None:
        script = self.find(component.SCRIPT.script)
        if script and script.variables is not None:
            follow_script(component.variables, script.variables)

    def sync_file(self) -> None:
        # Objects that were appended may have rows from before a change. They have the highest numbers.
        after = self._newest if self.is_synced else 0
        self.is_synced, self._newest = True, max(all_uids(), default=0)
        if self._newest > after:
            self.sync_all(obj for obj in bpy.data.objects if obj.session_uid > after)

    def sync_all(self, objects: Iterable[bpy.types.Object]) -> None:
        for obj in objects:
            if obj.library is None and obj.override_library is None and obj.is_property_set("moonlet"):
                for component in obj.moonlet.components:
                    if component.type == "SCRIPT":
                        self.sync(component)


def _script_files(project: Path) -> dict[Path, tuple[str, int, int]]:
    """Each with its name in a SCRIPT row, its time and its size."""
    files, folder = {}, project / "scripts"
    for file in sorted(folder.rglob("*")):
        if file.suffix in EXTENSIONS and not file.stem.endswith(".d"):
            try:
                status = file.stat()
            except OSError:
                continue
            files[file] = (
                file.relative_to(folder).with_suffix("").as_posix(),
                status.st_mtime_ns,
                status.st_size,
            )
    return files


def _player_or_failure() -> Path | str:
    try:
        return player.find()
    except MoonletError as error:
        return str(error)


def create(project: Path, name: str, extension: str) -> Path:
    """Writes a new script from a template. `name` may lead into a folder."""
    parts = name.split("/")
    if not all(re.fullmatch(r"\w[\w -]*", part) for part in parts):
        raise MoonletError(
            f'"{name}" cannot name a script: use letters, digits and spaces, and / for a folder'
        )
    file = project.joinpath("scripts", *parts).with_suffix(extension)
    if taken := [file.with_suffix(it) for it in EXTENSIONS if file.with_suffix(it).exists()]:
        raise MoonletError(f"There is such a script already: {taken[0]}")
    # A capital keeps it clear of Lua's keywords and Moonlet's globals.
    table = parts[-1][0].upper() + parts[-1][1:]
    text = (_TEMPLATES / f"Behavior{extension}").read_text(encoding="utf-8")
    if table.isascii() and table.isidentifier():
        text = text.replace("Behavior", table)
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8", newline="\n")
    except OSError as error:
        raise MoonletError(f"The script cannot be written: {error}") from error
    return file


catalog = Catalog()
