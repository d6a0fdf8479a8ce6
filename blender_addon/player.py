"""Finding and running the `moonlet` executable."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import bpy

from .preferences import preference
from .problems import MoonletError
from .project import local_folder
from .schema import Json

_BUNDLED = Path(__file__).parent / "player" / ("moonlet.exe" if sys.platform == "win32" else "moonlet")
_NO_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)


def find() -> Path:
    if chosen := preference("player"):
        path = Path(bpy.path.abspath(chosen)).expanduser()
        if not path.is_file():
            raise MoonletError(f"The player that Moonlet's preferences name does not exist: {path}")
        return path
    if _BUNDLED.is_file():
        # Unzipping an extension drops the permission to run it.
        if not os.access(_BUNDLED, os.X_OK):
            with suppress(OSError):
                _BUNDLED.chmod(0o755)
        return _BUNDLED
    if on_path := shutil.which("moonlet"):
        return Path(on_path)
    raise MoonletError("No player was found. Put `moonlet` on the PATH, or name it in Moonlet's preferences")


def run(*arguments: str | Path, seconds: float) -> subprocess.CompletedProcess[str]:
    player = find()
    try:
        return subprocess.run(
            [player, *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=seconds,
            creationflags=_NO_CONSOLE,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise MoonletError(f"{player} could not be run: {error}") from error


def ask(*arguments: str | Path, seconds: float) -> Json:
    """Runs a command that prints JSON."""
    result = run(*arguments, seconds=seconds)
    with suppress(ValueError):
        if isinstance(answer := json.loads(result.stdout), dict) and answer.get("format") == 1:
            return answer
    raise MoonletError(
        f"`moonlet {arguments[0]}` gave no answer that the add-on reads. {result.stderr[-500:]}"
    )


def log_file(project: Path) -> Path:
    return local_folder(project) / "player.log"


def start(project: Path, level: Path, flags: str) -> subprocess.Popen[bytes]:
    """Starts a game that outlives Blender, and so writes to a file and not to a pipe."""
    player = find()
    try:
        with log_file(project).open("wb") as log:
            return subprocess.Popen(
                [player, "run", level, "--link", *split_command(flags)],
                cwd=project,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                creationflags=_NO_CONSOLE,
            )
    except (OSError, ValueError) as error:
        raise MoonletError(f"{player} could not be started: {error}") from error


def split_command(text: str) -> list[str]:
    # A backslash is part of a path on Windows, and no escape.
    return shlex.split(text.replace("\\", "\\\\") if sys.platform == "win32" else text)
