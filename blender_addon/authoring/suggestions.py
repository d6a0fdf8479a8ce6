"""What text fields offer as they are typed in, by their place in the schema."""

import string
from collections.abc import Callable, Iterable
from typing import Any

import bpy

from ..properties import peek
from ..schema import BUILT_IN_INPUT
from . import models
from .clips import takes_below, takes_of

Search = Callable[[bpy.types.PropertyGroup, bpy.types.Context, str], Iterable[str | tuple[str, str]]]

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
    return {take.name for take in (*takes_of(group.id_data), *takes_below(group.id_data))}


def _animators(group: bpy.types.PropertyGroup) -> list[Any]:
    return [it.ANIMATOR for it in group.id_data.moonlet.components if it.type == "ANIMATOR"]


def _states(group: bpy.types.PropertyGroup, _context: object, _typed: str) -> set[str]:
    return {state.id for animator in _animators(group) for state in animator.states if state.id}


def _parameters(group: bpy.types.PropertyGroup, _context: object, _typed: str) -> set[str]:
    return {it.name for animator in _animators(group) for it in animator.parameters if it.name}


def _actions(_group: object, context: bpy.types.Context, _typed: str) -> set[str]:
    settings = peek(peek(context.scene, "moonlet"), "settings")
    if settings.use_inputActions:
        return {action.name for input_map in settings.inputActions.maps for action in input_map.actions}
    return {action["name"] for action in BUILT_IN_INPUT["maps"][0]["actions"]}


_BINDING = "scene.inputActions.maps.actions.bindings"
_PARTS = ("positive", "negative", "up", "down", "left", "right")

SUGGESTIONS: dict[str, Search] = {
    "TAG.tag": _tags,
    **{
        f"MODEL.{it}": models.node_names
        for it in ("parts.node", "parts.parent", "attachments.node", "overrides.node")
    },
    "MODEL.overrides.material": models.material_names,
    "COLLIDER.eventMessages.filterTag": _tags,
    "COLLISION_LAYER.layer": _layers,
    "ANIMATOR.states.clip": _clips,
    "ANIMATOR.states.id": _clips,
    **{f"ANIMATOR.{place}": _states for place in ("defaultState", "transitions.from", "transitions.to")},
    "ANIMATOR.transitions.conditions.param": _parameters,
    "ANIMATOR.transitions.conditions.action": _actions,
    "animation.clip": _clips,
    "animation.events.clip": _clips,
    "scene.defaultInputMap": _maps,
    f"{_BINDING}.control": _controls,
    **{f"{_BINDING}.parts.{part}.control": _controls for part in _PARTS},
}
