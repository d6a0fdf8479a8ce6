"""Declaring Blender properties, which Blender reads from a class's annotations."""

from collections.abc import Callable
from typing import Any, TypeVar

import bpy
from bpy.props import CollectionProperty, PointerProperty

from .changes import changes

Class = TypeVar("Class", bound=type)


def with_properties(**properties: object) -> Callable[[Class], Class]:
    """Written in the class's body, they would not be valid type annotations."""

    def declare(owner: Class) -> Class:
        owner.__annotations__ = {**owner.__annotations__, **properties}
        return owner

    return declare


def touch(group: bpy.types.PropertyGroup, _context: object = None) -> None:
    """Tells the live link and the previews that the group's owner has changed."""
    changes.note(group.id_data)


def authored(kind: Callable[..., object], **options: Any) -> object:
    """A property of a level: the live link hears of it, a library override may change it, no key can."""
    return kind(**{"update": touch, "override": {"LIBRARY_OVERRIDABLE"}, "options": set(), **options})


def authored_group(group: type, **options: Any) -> object:
    return PointerProperty(type=group, override={"LIBRARY_OVERRIDABLE"}, **options)


def authored_rows(group: type, **options: Any) -> object:
    override = {"LIBRARY_OVERRIDABLE", "USE_INSERTION", "NO_PROPERTY_NAME"}
    return CollectionProperty(type=group, override=override, **options)


def peek(owner: bpy.types.bpy_struct, name: str) -> Any:
    """A group or a reference, to read. Plainly reading one that was never set would store it in the file."""
    if owner.is_property_set(name):
        return getattr(owner, name)
    blanks = bpy.data.window_managers[0].moonlet_blanks
    return getattr(blanks, owner.bl_rna.properties[name].fixed_type.identifier, None)


# From 4.5, a path property must say that it understands Blender's `//`.
PATH_OPTIONS = {"PATH_SUPPORTS_BLEND_RELATIVE"} if bpy.app.version >= (4, 5) else set()
