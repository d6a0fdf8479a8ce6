"""The room that a block map takes."""

import json
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import bpy
import numpy as np

from ..export.geometry import Array
from ..project import absolute
from . import wireframes
from .subject import frame_of
from .wireframes import transformed


def outline(obj: bpy.types.Object, path: str) -> Iterator[Array]:
    """Nothing for a file that states no size. Validating says what is wrong with it."""
    with suppress(OSError):
        file = absolute(path, obj.library)
        if file.is_file() and (size := _size(file, file.stat().st_mtime_ns)):
            half = np.array(size) / 2
            # A map's Z runs against the game's.
            yield transformed(frame_of(obj), wireframes.box(half) + half * (1, 1, -1))


@lru_cache(maxsize=32)
def _size(file: Path, _stamp: int) -> list[float] | None:
    with suppress(ValueError, TypeError, LookupError, OverflowError, RecursionError):
        # There may be a million cells, which are dropped as they are read.
        root = json.loads(file.read_bytes(), object_hook=lambda it: it if "width" in it else None)
        size = [float(root[side]) for side in ("width", "height", "depth")]
        return size if all(0 < side < 1e9 for side in size) else None
    return None
