"""Physics components. Their vectors are in the game's frame, where Y is up and -Z is forward."""

import bpy

from level import Component
from shapes import ORIGIN, Triple


def fitted(shape: str, **fields: object) -> Component:
    """A collider that takes its size from the object's mesh."""
    return {"type": "COLLIDER", "shape": shape, **fields}


def sized(shape: str, **fields: object) -> Component:
    return fitted(shape, autoFit=False, **fields)


def dynamic(mass: float, **fields: object) -> Component:
    return {"type": "RIGIDBODY", "bodyType": "DYNAMIC", "mass": mass, "restitution": 0, **fields}


def kinematic() -> Component:
    return {"type": "RIGIDBODY", "bodyType": "ANIMATED"}


def hinge(
    name: str, target: bpy.types.Object, axis: Triple, pivot: Triple = ORIGIN, **fields: object
) -> Component:
    joint = {"type": "CONSTRAINT", "constraintType": "HINGE", "name": name, "target": target}
    return {**joint, "axis": axis, "pivot": pivot, **fields}


def on_trigger(when: str, target: bpy.types.Object, message: str, filter_tag: str) -> dict[str, object]:
    """A row of a collider's `eventMessages`. `when` is ENTER or EXIT."""
    return {"when": f"TRIGGER_{when}", "target": target, "message": message, "filterTag": filter_tag}
