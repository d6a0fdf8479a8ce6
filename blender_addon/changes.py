"""Which data-blocks have changed since the live link last looked, by `session_uid`."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import bpy

_SHADED = (bpy.types.Object, bpy.types.Mesh)


@dataclass
class Dirty:
    edited: set[int] = field(default_factory=set)
    # Objects of which only the transform, or only the evaluated geometry, may have changed.
    moved: set[int] = field(default_factory=set)
    reshaped: set[int] = field(default_factory=set)
    everything: bool = False


class Changes:
    def __init__(self) -> None:
        self.dirty: Dirty | None = None
        # These go up with each change, and with each that is more than a move, for the previews.
        self.revision = self.edit_revision = 0
        self._is_muted = False

    def note(self, block: bpy.types.ID) -> None:
        self._touch().edited.add(block.session_uid)
        self.edit_revision += 1

    def note_everything(self) -> None:
        self._touch().everything = True
        self.edit_revision += 1

    def note_updates(self, depsgraph: bpy.types.Depsgraph) -> None:
        if self._is_muted:
            return
        dirty, is_alone = self._touch(), len(depsgraph.updates) == 1
        for update in depsgraph.updates:
            block, reshaped, moved = update.id, update.is_updated_geometry, update.is_updated_transform
            # Any change to a material or to the hierarchy marks the shading of objects wholesale.
            if (
                not (reshaped or moved or is_alone)
                and isinstance(block, _SHADED)
                and update.is_updated_shading
            ):
                continue
            is_object = isinstance(block, bpy.types.Object)
            kind = (
                dirty.edited
                if reshaped == moved or not is_object
                else dirty.moved
                if moved
                else dirty.reshaped
            )
            kind.add(block.original.session_uid)
            self.edit_revision += is_object and reshaped

    def take(self) -> Dirty | None:
        dirty, self.dirty = self.dirty, None
        return dirty

    @contextmanager
    def muted(self) -> Iterator[None]:
        """For making and removing temporary data, which must not look like the user's edits."""
        view_layer, was_muted = bpy.context.view_layer, self._is_muted
        view_layer.update()
        self._is_muted = True
        try:
            yield
        finally:
            view_layer.update()
            self._is_muted = was_muted

    def _touch(self) -> Dirty:
        self.revision += 1
        self.dirty = self.dirty or Dirty()
        return self.dirty


changes = Changes()
