"""The clips that an object's animation exports as."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import bpy

from ..objects import ancestors_of, instanced_collection

_STASH = "[Action Stash]"
_UNNAMED_TRACKS = ("NlaTrack", _STASH)
_MAX_REPEATS = 1000


@dataclass(frozen=True)
class Take:
    """What an object, or its shape keys, do in one clip: play an NLA track, or else a whole action."""

    name: str
    obj: bpy.types.Object
    is_of_shape_keys: bool
    actions: tuple[bpy.types.Action, ...]
    slot: Any = None
    # Its place among the owner's tracks, and the strips that play.
    track: int | None = None
    strips: tuple[bpy.types.NlaStrip, ...] = ()

    @property
    def frames(self) -> tuple[float, float]:
        if self.strips:
            return self.strips[0].frame_start, self.strips[-1].frame_end
        start, end = self.actions[0].frame_range
        return start, end

    def curves(self) -> list[bpy.types.FCurve]:
        pairs = [(it.action, _slot_of(it)) for it in self.strips] or [(self.actions[0], self.slot)]
        return [curve for action, slot in pairs for curve in curves_of(action, slot)]

    def markers(self) -> Iterator[tuple[float, str]]:
        """The frames at which its actions' pose markers pass, with their names."""
        start, end = self.frames
        if not self.strips:
            yield from (
                (it.frame, it.name) for it in self.actions[0].pose_markers if start <= it.frame <= end
            )
        for strip in self.strips:
            first, last = strip.action_frame_start, strip.action_frame_end
            for marker in (it for it in strip.action.pose_markers if first <= it.frame <= last):
                offset = last - marker.frame if strip.use_reverse else marker.frame - first
                for turn in range(min(math.ceil(strip.repeat), _MAX_REPEATS)):
                    frame = strip.frame_start + (offset + turn * (last - first)) * strip.scale
                    if frame <= strip.frame_end + 1e-3:
                        yield frame, marker.name


def clip_names(obj: bpy.types.Object) -> list[str]:
    return sorted({take.name for take in takes_of(obj)})


def takes_of(obj: bpy.types.Object) -> list[Take]:
    """A clip is named after its action, or after its NLA track if that has been given a name."""
    takes = [Take(action.name, obj, False, (action,)) for action in _spare_actions(obj)]
    for is_of_shape_keys in (False, True):
        if not ((owner := owner_of(obj, is_of_shape_keys)) and (animation := owner.animation_data)):
            continue
        own, named = [], set()
        for place, track in enumerate(animation.nla_tracks):
            if not (strips := tuple(it for it in track.strips if it.action and not it.mute)):
                continue
            actions, is_named = tuple(it.action for it in strips), not track.name.startswith(_UNNAMED_TRACKS)
            name = track.name if is_named else actions[0].name
            named |= set(actions) if is_named and len(actions) == 1 else set()
            # A stashed strip keeps the length that its action once had.
            how = (_slot_of(strips[0]),) if track.name.startswith(_STASH) else (None, place, strips)
            own.append(Take(name, obj, is_of_shape_keys, actions, *how))
        if (action := animation.action) and action not in named and not animation.use_tweak_mode:
            own.append(Take(action.name, obj, is_of_shape_keys, (action,), _slot_of(animation)))
        takes += {take.name: take for take in own}.values()
    return takes


def takes_below(obj: bpy.types.Object) -> list[Take]:
    """Of its descendants, and of the collections that they or it are instances of."""
    found, pending = {obj: None}, [obj]
    while pending:
        holder = pending.pop()
        collection = instanced_collection(holder)
        inside = [
            *(collection.all_objects if collection else ()),
            *(obj.children_recursive if holder == obj else ()),
        ]
        fresh = [it for it in inside if it not in found]
        found |= dict.fromkeys(fresh)
        pending += fresh
    return [take for it in found if it != obj for take in takes_of(it)]


def shown_clip(takes: list[Take]) -> str:
    """What Blender plays for the first object that plays any: its action, or its top unmuted track."""
    for owner in dict.fromkeys(owner_of(take.obj, take.is_of_shape_keys) for take in takes):
        if not (animation := owner.animation_data):
            continue
        own = [it for it in takes if owner_of(it.obj, it.is_of_shape_keys) == owner]
        playing = [it for it in own if it.track is not None and not animation.nla_tracks[it.track].mute]
        if found := playing + [it for it in own if it.actions == (animation.action,)]:
            return found[-1].name
    return ""


def owner_of(obj: bpy.types.Object, is_of_shape_keys: bool) -> Any:
    return getattr(obj.data, "shape_keys", None) if is_of_shape_keys else obj


def families(takes: Iterable[Take]) -> list[list[Take]]:
    """Takes of one name are one clip if they are in one rig, or else one tree or instanced collection."""
    takes = list(takes)
    names = {(take.obj, take.name) for take in takes}
    instanced = {obj.instance_collection for obj in bpy.data.objects} - {None}
    homes = {obj: it for it in sorted(instanced, key=lambda it: it.name_full) for obj in it.all_objects}
    found: dict[object, list[Take]] = {}
    for take in takes:
        line = [take.obj, *ancestors_of(take.obj)]
        top = max(place for place, obj in enumerate(line) if (obj, take.name) in names)
        rig = next((obj for obj in line[top:] if obj.type == "ARMATURE"), None)
        found.setdefault((take.name, rig or homes.get(line[-1], line[-1])), []).append(take)
    return list(found.values())


def frames_of(family: list[Take]) -> tuple[float, float]:
    return min(take.frames[0] for take in family), max(take.frames[1] for take in family)


def curves_of(action: bpy.types.Action, slot: Any = None) -> list[bpy.types.FCurve]:
    if bpy.app.version < (4, 4):
        return list(action.fcurves)
    bags = (bag for layer in action.layers for strip in layer.strips for bag in strip.channelbags)
    return [curve for bag in bags if slot in (None, bag.slot) for curve in bag.fcurves]


def _slot_of(player: Any) -> Any:
    return getattr(player, "action_slot", None)


def _spare_actions(obj: bpy.types.Object) -> list[bpy.types.Action]:
    """Those that only a fake user keeps, and that pose this armature's bones."""
    if obj.type != "ARMATURE":
        return []
    own = tuple(f'pose.bones["{bpy.utils.escape_identifier(bone.name)}"]' for bone in obj.data.bones)

    def fits(action: bpy.types.Action) -> bool:
        paths = [it.data_path for it in curves_of(action) if it.data_path.startswith("pose.bones")]
        return 2 * sum(path.startswith(own) for path in paths) > len(paths)

    return [it for it in bpy.data.actions if it.use_fake_user and it.users == 1 and fits(it)]
