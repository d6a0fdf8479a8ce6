"""Puts files on disk, all or none."""

import os
import shutil
from contextlib import suppress
from pathlib import Path


def replace_all(files: dict[Path, Path | bytes]) -> bool:
    """Writes each file, in order, from bytes or from another file. Gives whether any was different."""
    drafts: dict[Path, Path] = {}
    try:
        for path, source in files.items():
            if not _holds(path, source):
                path.parent.mkdir(parents=True, exist_ok=True)
                drafts[path] = _beside(path, "new")
                _write(drafts[path], source)
        _swap_in(drafts)
    finally:
        for path in drafts:
            for leftover in (_beside(path, "new"), _beside(path, "old")):
                with suppress(OSError):
                    leftover.unlink()
    return bool(drafts)


def _beside(path: Path, role: str) -> Path:
    # The game's watcher passes over names that begin with a dot.
    return path.with_name(f".{path.name}.{os.getpid()}.{role}")


def _holds(path: Path, source: Path | bytes) -> bool:
    size = len(source) if isinstance(source, bytes) else source.stat().st_size
    if not path.is_file() or path.stat().st_size != size:
        return False
    return path.read_bytes() == (source if isinstance(source, bytes) else source.read_bytes())


def _write(path: Path, source: Path | bytes) -> None:
    with path.open("wb") as file:
        file.write(source if isinstance(source, bytes) else source.read_bytes())
        file.flush()
        os.fsync(file.fileno())


def _swap_in(drafts: dict[Path, Path]) -> None:
    for path in filter(Path.is_file, drafts):
        try:
            _beside(path, "old").hardlink_to(path)
        except OSError:
            shutil.copyfile(path, _beside(path, "old"))
    done = []
    try:
        for path, draft in drafts.items():
            draft.replace(path)
            done.append(path)
    except OSError:
        for path in done:
            if _beside(path, "old").exists():
                _beside(path, "old").replace(path)
            else:
                path.unlink()
        raise
