"""Which data-blocks have changed since the live link last looked, by `session_uid`."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import bpy


@dataclass
class Dirty:
    edited: set[int] = field(default_factory=set)
    # Objects of which only the transform has changed.
    moved: set[int] = field(default_factory=set)
    everything: bool = False


class Changes:
    def __init__(self) -> None:
        self.dirty: Dirty | None = None
        # Goes up with each change, for whatever only needs to know that there was one.
        self.revision = 0
        self._is_muted = False

    def note(self, block: bpy.types.ID) -> None:
        self._touch().edited.add(block.session_uid)

    def note_everything(self) -> None:
        self._touch().everything = True

    def note_updates(self, depsgraph: bpy.types.Depsgraph) -> None:
        if self._is_muted:
            return
        dirty, updates = self._touch(), list(depsgraph.updates)
        has_material = any(isinstance(update.id, bpy.types.Material) for update in updates)
        for update in updates:
            uid = update.id.original.session_uid
            if isinstance(update.id, bpy.types.Object) and update.is_updated_geometry:
                dirty.edited.add(uid)
            elif isinstance(update.id, bpy.types.Object) and update.is_updated_transform:
                dirty.moved.add(uid)
            # A material marks all the meshes and objects that use it, which are none the different.
            elif not (has_material and update.is_updated_shading and _only_shows_materials(update)):
                dirty.edited.add(uid)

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


def _only_shows_materials(update: bpy.types.DepsgraphUpdate) -> bool:
    return isinstance(update.id, bpy.types.Object | bpy.types.Mesh) and not update.is_updated_geometry


changes = Changes()
