"""What text fields offer as they are typed in, by their place in the schema."""

import string
from collections.abc import Callable, Iterable

import bpy

from ..properties import peek
from .clips import clip_names

Search = Callable[[bpy.types.PropertyGroup, bpy.types.Context, str], Iterable[str]]

_CONTROLS = {
    "KEYBOARD": "space enter tab escape shift control alt arrowup arrowdown arrowleft arrowright "
    + " ".join(string.ascii_lowercase + string.digits),
    "MOUSE": "left middle right back forward motion wheel",
    "GAMEPAD": "a b x y leftbumper rightbumper lefttrigger righttrigger back start leftclick rightclick "
    "up down left right leftstick rightstick leftx lefty rightx righty leftpull rightpull",
}


def _controls(binding: bpy.types.PropertyGroup, _context: object, _typed: str) -> list[str]:
    return _CONTROLS.get(binding.device, _CONTROLS["KEYBOARD"]).split()


def _layers(_group: object, context: bpy.types.Context, _typed: str) -> list[str]:
    return [layer.name for layer in context.scene.moonlet.layers]


def _maps(settings: bpy.types.PropertyGroup, _context: object, _typed: str) -> list[str]:
    return [input_map.name for input_map in settings.inputActions.maps]


def _tags(_group: object, _context: object, _typed: str) -> set[str]:
    components = (component for obj in bpy.data.objects for component in peek(obj, "moonlet").components)
    return {component.TAG.tag for component in components if component.type == "TAG"}


def _clips(group: bpy.types.PropertyGroup, _context: object, _typed: str) -> set[str]:
    owner = group.id_data
    return {name for obj in (owner, *owner.children_recursive) for name in clip_names(obj)}


_BINDING = "scene.inputActions.maps.actions.bindings"
_PARTS = ("positive", "negative", "up", "down", "left", "right")

SUGGESTIONS: dict[str, Search] = {
    "TAG.tag": _tags,
    "COLLIDER.eventMessages.filterTag": _tags,
    "COLLISION_LAYER.layer": _layers,
    "ANIMATOR.states.clip": _clips,
    "animation.clip": _clips,
    "scene.defaultInputMap": _maps,
    f"{_BINDING}.control": _controls,
    **{f"{_BINDING}.parts.{part}.control": _controls for part in _PARTS},
}
