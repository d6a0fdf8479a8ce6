"""A model file, and an object that places it."""

from pathlib import Path
from typing import Any

import bpy
from support import Project, add_cube, add_material, add_object, select

from blender_addon.authoring import components


def export_cart(
    project: Project, wheel: str = "Wheel", path: str = "art/cart.glb", *, is_animated: bool = False
) -> Path:
    """Its nodes are Body, Door and the wheel."""
    body = add_cube("Body", (0, 0, 1))
    parts = [
        body,
        add_cube("Door", (1, 0, 0), parent=body),
        add_cube(wheel, (0, 3, 0), rotation_euler=(0, 0, 1)),
    ]
    for part in parts:
        part.data.materials.append(bpy.data.materials.get("Paint") or add_material("Paint", Roughness=0.25))
    for frame in (1, 9) if is_animated else ():
        parts[2].location.z = frame - 1
        parts[2].keyframe_insert("location", frame=frame)
    select(*parts)
    bpy.ops.export_scene.gltf(filepath=str(project.write(path, "")), use_selection=True)
    for part in parts:
        bpy.data.objects.remove(part)
    return project.root / path


def add_cart(project: Project, **options: Any) -> tuple[Any, Any]:
    file = export_cart(project, **options)
    select(cart := add_object("Cart", None, (10, 0, 0)))
    return cart, components.add(cart, "MODEL", file=str(file)).fields
