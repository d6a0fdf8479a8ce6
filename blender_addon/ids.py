"""Each object's permanent id, which is its custom property `bjs_id`."""

import itertools
import uuid
from collections.abc import Callable, Iterator
from pathlib import Path

import bpy

from .properties import peek

KEY = "bjs_id"

# Saves and scripts rely on derived ids, so this recipe must never change.
_NAMESPACE = uuid.uuid5(uuid.NAMESPACE_URL, "moonlet:blender")

# By `session_uid`, which outlives renaming and undo. An undo may take an id away, or bring a shared one back.
_remembered: dict[int, str] = {}


def derived(*parts: object) -> str:
    return uuid.uuid5(_NAMESPACE, "/".join(map(str, parts))).hex


def forget() -> None:
    """For when another file is opened."""
    _remembered.clear()


class Identities:
    """The ids of the file's objects. Making one parts any that share an id, as duplicates do."""

    def __init__(self, level_name: str = "", exported_names: Callable[[], dict[str, str]] = dict) -> None:
        """`exported_names` gives each id's name in the last export, and is asked only when in doubt."""
        self._level_name, self._uids = level_name, all_uids()
        self._ids: dict[int, str] = {}
        self._spent: set[str] | None = None
        claims: dict[str, list[bpy.types.Object]] = {}
        for obj in bpy.data.objects:
            if stored := _stored(obj):
                claims.setdefault(str(stored), []).append(obj)
        self._taken = set(claims)

        shared = {own: rivals for own, rivals in claims.items() if len(rivals) > 1}
        names = exported_names() if any(own not in _remembered.values() for own in shared) else {}
        for own, rivals in shared.items():
            rivals.sort(key=lambda obj: _rank(obj, own, names))
        for own, rivals in claims.items():
            self._ids[rivals[0].session_uid] = own
        _remembered.update(self._ids)
        for obj in (obj for rivals in shared.values() for obj in rivals[1:]):
            self.of(obj)

    def is_current(self, edited: set[int]) -> bool:
        """Whether no object has come or gone since, and no edited one has another id."""
        if (uids := all_uids()) != self._uids:
            return False
        objects = (bpy.data.objects[uids.index(uid)] for uid in edited & self._ids.keys())
        return all(_stored(obj) == self._ids[obj.session_uid] for obj in objects if _can_store(obj))

    def differences(self, earlier: "Identities") -> set[int]:
        return {uid for uid, own in self._ids.items() if earlier._ids.get(uid, own) != own}

    def of(self, obj: bpy.types.Object) -> str:
        """Gives the object an id if it has none."""
        uid = obj.session_uid
        if uid not in self._ids:
            former = _remembered.get(uid)
            fresh = former if former and former not in self._taken else self._unused(obj)
            self._ids[uid] = _remembered[uid] = fresh
            self._taken.add(fresh)
            if obj.override_library and _can_store(obj):
                obj.moonlet.override_id = fresh
            elif _can_store(obj):
                obj[KEY] = fresh
        return self._ids[uid]

    def _unused(self, obj: bpy.types.Object) -> str:
        # A deleted object's id is not handed on: an undo may bring it back.
        self._spent = self._spent or set(_remembered.values())
        return next(it for it in self._candidates(obj) if it not in self._taken and it not in self._spent)

    def _candidates(self, obj: bpy.types.Object) -> Iterator[str]:
        """Not random, since an id must be the same next time even if it is never saved."""
        file = bpy.path.basename(obj.library.filepath if obj.library else bpy.data.filepath)
        return (derived(Path(file).stem or self._level_name, obj.name, count) for count in itertools.count())


def all_uids() -> list[int]:
    uids = [0] * len(bpy.data.objects)
    bpy.data.objects.foreach_get("session_uid", uids)
    return uids


def _can_store(obj: bpy.types.Object) -> bool:
    return obj.library is None


def _stored(obj: bpy.types.Object) -> object:
    """An override's custom properties are the library's, and changes to them are not saved."""
    return peek(obj, "moonlet").override_id if obj.override_library else obj.get(KEY)


def _rank(obj: bpy.types.Object, own: str, names: dict[str, str]) -> tuple[bool, bool, bool, int]:
    """The original sorts first. Blender numbers objects as they are made, and as a file lists them."""
    uid = obj.session_uid
    return (_remembered.get(uid) != own, names.get(own) != obj.name, not _can_store(obj), uid)
