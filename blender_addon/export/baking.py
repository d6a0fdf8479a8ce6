"""Plays clips on copies of the objects, and writes down what Blender makes of them.

Blender's own exporter samples whole frames only, which smears steps and cuts the corners of curves.
"""

import math
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from typing import Any

import bpy
import numpy as np

from ..authoring.clips import Take, families, frames_of, owner_of
from ..problems import Problem
from . import keys, motions
from .geometry import Array
from .motions import Target
from .understudies import Copies, leaders_of

_MAX_SECONDS = 1800


@dataclass
class Track:
    target: Target
    times: Array
    values: Array


@dataclass
class Baker:
    # Empty but for the objects whose clip is being played.
    scene: bpy.types.Scene
    copies: Copies
    # The names of each exported mesh's morphs.
    morphs: dict[bpy.types.Object, list[str]]
    problems: list[Problem]

    def bake(self, takes: list[Take]) -> Iterator[tuple[str, list[Track]]]:
        """Each clip's name and tracks. Its times begin at 0."""
        for take in takes:
            self._forget_pose(take)
        clips: dict[str, dict[tuple[float, float], list[Take]]] = {}
        for family in families(takes):
            clips.setdefault(family[0].name, {}).setdefault(frames_of(family), []).extend(family)
        for name, spans in sorted(clips.items()):
            # All of one name play together, since one may be the target of another's constraint.
            with ExitStack() as stack:
                for take in (it for span in spans.values() for it in span):
                    stack.enter_context(
                        _playing(take, owner_of(self.copies[take.obj], take.is_of_shape_keys))
                    )
                baked = [self._tracks(span, *frames) for frames, span in sorted(spans.items())]
            yield from ((name, tracks) for tracks in baked)

    def _forget_pose(self, take: Take) -> None:
        """Or else what one clip keys would stand, in the others, as the current frame happens to have it."""
        owner = owner_of(self.copies[take.obj], take.is_of_shape_keys)
        for curve in (it for it in take.curves() if it.data_path.startswith(("pose.bones", "key_blocks"))):
            path, _, name = curve.data_path.rpartition(".")
            with suppress(ValueError, IndexError):
                if any(name in names for names in motions.PROPERTIES.values()):
                    holder = owner.path_resolve(path)
                    rest = holder.bl_rna.properties[name].default_array
                    getattr(holder, name)[curve.array_index] = rest[curve.array_index]
                elif name == "value":
                    owner.path_resolve(path).value = 0

    def _tracks(self, takes: list[Take], start: float, end: float) -> list[Track]:
        rate = self.scene.render.fps / self.scene.render.fps_base
        if (seconds := (end - start) / rate) > _MAX_SECONDS:
            message = f'the clip "{takes[0].name}" is cut off after {_MAX_SECONDS // 60} minutes'
            self.problems.append(Problem("unexported-rig", message, None, takes[0].obj.name))
        if not (subjects := self._subjects(takes)):
            return []
        shown = {self.copies[it.obj] for it in subjects}
        for copy in shown:
            self.scene.collection.objects.link(copy)

        def sample(time: float) -> Array:
            frame = round(start + time * rate, 5)
            self.scene.frame_set(math.floor(frame), subframe=frame % 1)
            depsgraph = self.scene.view_layers[0].depsgraph
            numbers = [it.read(self.copies[it.obj].evaluated_get(depsgraph), depsgraph) for it in subjects]
            joined = np.concatenate(numbers, dtype=np.float32)
            return np.where(np.isfinite(joined), joined, 0)

        targets, channels, column = [it for subject in subjects for it in subject.targets], [], 0
        for target in targets:
            channels.append(
                keys.Channel(
                    slice(column, column + target.width), target.tolerance, target.path == "rotation"
                )
            )
            column += target.width
        found = keys.find(sample, min(seconds, _MAX_SECONDS), channels)
        for copy in shown:
            self.scene.collection.objects.unlink(copy)
        return [Track(target, *each) for target, each in zip(targets, found, strict=True)]

    def _subjects(self, takes: list[Take]) -> list[motions.Subject]:
        subjects: list[motions.Subject] = []
        for take in (it for it in takes if not it.is_of_shape_keys):
            keyed = {curve.data_path for curve in take.curves()}
            subjects.append(motions.Body(take.obj, keyed))
            subjects += [motions.Skeleton(take.obj, keyed)] if take.obj.pose and take.obj.pose.bones else []
        players, faces = {it.obj for it in takes}, {it.obj for it in takes if it.is_of_shape_keys}
        for obj, names in self.morphs.items():
            if obj in faces:
                subjects.append(motions.Face(obj, names, None))
            elif driver := next((it for it in leaders_of(obj.data.shape_keys) if it in players), None):
                subjects.append(motions.Face(obj, names, driver))
        return subjects


@contextmanager
def _playing(take: Take, owner: Any) -> Iterator[None]:
    """With nothing else of the owner's."""
    animation = owner.animation_data or owner.animation_data_create()
    animation.use_tweak_mode = False
    settings = {"action": None if take.strips else take.actions[0], "use_nla": bool(take.strips)}
    settings |= {"action_influence": 1, "action_blend_type": "REPLACE"}
    former = {name: getattr(animation, name) for name in settings}
    slot, mutes = getattr(animation, "action_slot", None), [it.mute for it in animation.nla_tracks]
    for name, value in settings.items():
        setattr(animation, name, value)
    if slots := list(getattr(animation, "action_suitable_slots", ())):
        animation.action_slot = take.slot or slots[0]
    for place, track in enumerate(animation.nla_tracks):
        track.is_solo, track.mute = False, place != take.track
    yield
    for name, value in former.items():
        setattr(animation, name, value)
    if slot:
        animation.action_slot = slot
    for track, mute in zip(animation.nla_tracks, mutes, strict=True):
        track.mute = mute
