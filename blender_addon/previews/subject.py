"""An object as the game's physics sees it. Everything is in the game's axes."""

from dataclasses import dataclass
from functools import cached_property

import bpy
import numpy as np
from mathutils import Matrix

from ..authoring import components
from ..axes import TO_GAME
from ..export import geometry
from ..export.geometry import Array
from ..export.poses import own_axes, scale_of
from ..objects import HAS_GEOMETRY
from ..schema import Json
from .models import triangles_of
from .wireframes import transformed


def frame_of(obj: bpy.types.Object, row: Json | None = None) -> Array:
    """From the entity's space to the world, without its own scale if the row says so."""
    frame = np.array(TO_GAME @ obj.matrix_world @ own_axes(obj))
    if row and not row["applyObjectScale"]:
        scale = np.array(scale_of(obj))
        frame[:3, :3] /= np.where(scale == 0, 1, scale)
    return frame


@dataclass
class Subject:
    obj: bpy.types.Object
    depsgraph: bpy.types.Depsgraph
    components: list[Json]

    def rows(self, type_name: str) -> list[Json]:
        return [row for row in self.components if row["type"] == type_name]

    @cached_property
    def triangles(self) -> Array:
        """Three points each, in the entity's space: its own, and those of its parts without components."""
        inward = own_axes(self.obj).transposed() @ self.obj.matrix_world.inverted_safe()
        found = [transformed(np.array(TO_GAME.copy()), triangles_of(self.obj))]

        def add(obj: bpy.types.Object, world: Matrix) -> None:
            if mesh := geometry.read(obj.to_mesh()):
                found.append(transformed(np.array(inward @ world), mesh.triangle_points()))
            obj.to_mesh_clear()

        parts = {
            self.obj,
            *(it for it in self.obj.children_recursive if not it.hide_render and _is_part(it, self.obj)),
        }
        for part in (it for it in parts if it.type in HAS_GEOMETRY):
            add(part.evaluated_get(self.depsgraph), part.matrix_world)
        if any(part.instance_type != "NONE" or part.modifiers for part in parts):
            for instance in self.depsgraph.object_instances:
                if (
                    instance.is_instance
                    and instance.object.type == "MESH"
                    and instance.parent.original in parts
                ):
                    source = instance.object.original
                    if source in parts or _is_part(source, None):
                        add(instance.object, instance.matrix_world)
        return np.concatenate(found)

    @property
    def extent(self) -> tuple[Array, Array] | None:
        """The middle and the sides of the box around its meshes."""
        points = self.triangles
        return ((points.min(0) + points.max(0)) / 2, np.ptp(points, axis=0)) if len(points) else None


def _is_part(obj: bpy.types.Object | None, root: bpy.types.Object | None) -> bool:
    while obj and obj != root:
        if components.enabled(obj) or "collider" in obj:
            return False
        obj = obj.parent
    return True
