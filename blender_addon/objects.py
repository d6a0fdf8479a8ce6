"""What an object is part of, and what it draws on."""

import bpy

HAS_GEOMETRY = ("MESH", "CURVE", "SURFACE", "FONT", "META")


def ancestors_of(obj: bpy.types.Object) -> list[bpy.types.Object]:
    found = []
    while obj := obj.parent:
        found.append(obj)
    return found


def instanced_collection(obj: bpy.types.Object) -> bpy.types.Collection | None:
    return obj.instance_collection if obj.instance_type == "COLLECTION" else None


def armature_of(obj: bpy.types.Object) -> bpy.types.Object | None:
    return next((it.object for it in obj.modifiers if it.type == "ARMATURE" and it.show_viewport), None)


def deforms(obj: bpy.types.Object) -> bool:
    return obj.type == "MESH" and bool(armature_of(obj) or obj.data.shape_keys)
