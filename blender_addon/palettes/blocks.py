"""Finds the scene's blocks and their proxies, by the rules that the game applies to a palette's nodes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import bpy
from mathutils import Matrix

from ..export import poses, scopes
from ..objects import HAS_GEOMETRY, ancestors_of
from .names import COLLIDERS, BlockName

CountTriangles = Callable[[bpy.types.Object], int]

_MAX_PROXY_MESHES, _MAX_PROXY_TRIANGLES = 256, 4096


class Palette:
    """Of the context's scene. It holds Blender's objects, so it must not be kept."""

    def __init__(self, count_triangles: CountTriangles | None = None) -> None:
        self.triangles_in = count_triangles or _triangles_in_viewport
        self.members = scopes.of_scene(bpy.context.view_layer)
        self._children: dict[bpy.types.Object, list[bpy.types.Object]] = {}
        objects = sorted(self.members.candidates.values(), key=lambda obj: obj.name_full)
        for obj in (it for it in objects if it.parent):
            self._children.setdefault(obj.parent, []).append(obj)
        exported = [obj for obj in objects if obj in self.members]
        self.blocks = [Block(obj, name, self) for obj in exported if (name := _name_as_block(obj))]
        # What is neither a block nor a part of one.
        self.others = [obj for obj in exported if not block_around(obj)]

    @property
    def is_intended(self) -> bool:
        """A level's objects have names with three parts too, such as `Arm.L.001`."""
        return any(block.name.collider in COLLIDERS for block in self.blocks)

    def block_of(self, obj: bpy.types.Object) -> "Block | None":
        """Also of a block that is left out of the export."""
        root = block_around(obj)
        return Block(root, name, self) if root and (name := BlockName.parse(root.name)) else None

    def children_of(self, obj: bpy.types.Object) -> list[bpy.types.Object]:
        """By name. A proxy is usually hidden or disabled, so that does not count."""
        return self._children.get(obj, [])

    def tree_of(self, obj: bpy.types.Object) -> Iterator[bpy.types.Object]:
        """It and its descendants, parents first."""
        pending = [obj]
        while pending:
            yield (each := pending.pop())
            pending += reversed(self.children_of(each))


@dataclass
class Block:
    obj: bpy.types.Object
    name: BlockName
    palette: Palette

    @cached_property
    def mesh_children(self) -> list[bpy.types.Object]:
        return [it for it in self.palette.children_of(self.obj) if self.palette.triangles_in(it)]

    @property
    def proxy(self) -> bpy.types.Object | None:
        return next(iter(self.mesh_children), None)

    @cached_property
    def proxy_meshes(self) -> list[bpy.types.Object]:
        tree = self.palette.tree_of(self.proxy) if self.proxy else ()
        return [it for it in tree if self.palette.triangles_in(it)]

    @property
    def proxy_flaw(self) -> tuple[str, str] | None:
        """Why the game cannot use the proxy that it needs, and what to do."""
        if not self.name.uses_proxy:
            return None
        if not self.proxy:
            return f'"{self.name.collider}" needs a proxy', "press Add Proxy, or make a mesh its child"
        if (count := len(self.proxy_meshes)) > _MAX_PROXY_MESHES:
            return f"its proxy has {count:,} meshes, and the most is {_MAX_PROXY_MESHES}", "use fewer"
        count = sum(map(self.palette.triangles_in, self.proxy_meshes))
        if self.name.collider == "obb" and count > _MAX_PROXY_TRIANGLES:
            flaw = f"its proxy has {count:,} triangles, and the most is {_MAX_PROXY_TRIANGLES:,}"
            return flaw, "simplify it, as with a Decimate modifier"
        return None


def block_around(obj: bpy.types.Object) -> bpy.types.Object | None:
    """The block that the object is, or is a part of."""
    return next((it for it in (*reversed(ancestors_of(obj)), obj) if _is_named_as_block(it)), None)


def world_of(obj: bpy.types.Object) -> Matrix:
    """Blender's own is stale for an object that is disabled in viewports."""
    world = poses.UNIT
    for each in (*reversed(ancestors_of(obj)), obj):
        world = world @ poses.local_matrix(each) if poses.is_plain(each) else each.matrix_world
    return world


def can_be_block(obj: bpy.types.Object) -> bool:
    return obj.type in (*HAS_GEOMETRY, "EMPTY")


def _is_named_as_block(obj: bpy.types.Object) -> bool:
    return obj.name.count(".") >= 2 and can_be_block(obj)


def _name_as_block(obj: bpy.types.Object) -> BlockName | None:
    return BlockName.parse(obj.name) if block_around(obj) == obj else None


def _triangles_in_viewport(obj: bpy.types.Object) -> int:
    """Cheap for a mesh, since a panel asks each time that it is drawn."""
    if obj.type not in HAS_GEOMETRY:
        return 0
    evaluated = obj.evaluated_get(bpy.context.evaluated_depsgraph_get())
    is_ready = obj.type == "MESH" and not obj.data.is_editmode
    mesh = evaluated.data if is_ready else evaluated.to_mesh()
    count = len(mesh.loops) - 2 * len(mesh.polygons) if mesh else 0
    evaluated.to_mesh_clear()
    return count
