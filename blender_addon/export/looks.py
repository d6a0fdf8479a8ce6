"""What objects look like once Blender has evaluated them."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import bpy
from mathutils import Matrix

from ..authoring import components
from ..changes import Dirty, changes
from ..objects import HAS_GEOMETRY
from . import geometry, poses
from .geometry import Geometry
from .snapshot import Shape


@dataclass
class Look:
    """Its matrices are in Blender's axes."""

    shape: Shape | None = None
    # The instances that it makes, in its own space.
    copies: dict[Shape, list[Matrix]] = field(default_factory=dict)
    # Those of them that need entities: the object's `session_uid`, the instance's number, and its place.
    scattered: list[tuple[int, tuple[int, ...], Matrix]] = field(default_factory=list)
    # Each with its parent and its place in the armature, parents first.
    bones: dict[str, tuple[str | None, Matrix]] = field(default_factory=dict)
    # Only for an object that is not plain.
    world: Matrix | None = None
    # The `session_uid` of its mesh or curve.
    data: int | None = None


class Looks:
    """Reads each object once, until it is said to have changed."""

    def __init__(self) -> None:
        self._looks: dict[int, Look] = {}
        # By mesh, for objects that show theirs unchanged.
        self._geometries: dict[int, Geometry | None] = {}

    def __getitem__(self, obj: bpy.types.Object) -> Look:
        return self._looks[obj.session_uid]

    def forget(self, dirty: Dirty) -> dict[int, Look]:
        """Gives the looks that it drops. Many turn out to be the same when they are read again."""
        changed = dirty.edited | dirty.reshaped
        dropped = {
            uid: look
            for uid, look in self._looks.items()
            if uid in changed or look.data in changed or (look.world and uid in dirty.moved)
        }
        for uid in dirty.edited:
            self._geometries.pop(uid, None)
        for uid, look in dropped.items():
            del self._looks[uid]
            self._geometries.pop(look.data or 0, None)
        return dropped

    def read(self, objects: Iterable[bpy.types.Object], shown: set[int]) -> None:
        """`shown` are the objects that the viewport evaluates in full."""
        unread = {obj.session_uid: obj for obj in objects if not self._is_known(obj)}
        absent = [obj for uid, obj in unread.items() if uid not in shown and _needs_evaluation(obj)]
        with _stand_ins(absent) as stand_ins:
            depsgraph = bpy.context.evaluated_depsgraph_get()
            instancers = {}
            for uid, obj in unread.items():
                acting = stand_ins.get(uid, obj)
                is_evaluated = uid in shown or uid in stand_ins
                self._looks[uid] = self._look(obj, acting.evaluated_get(depsgraph) if is_evaluated else obj)
                if _may_instance(obj):
                    instancers[acting.session_uid] = (obj, self._looks[uid])
            if instancers:
                _read_instances(depsgraph, instancers)

    def _is_known(self, obj: bpy.types.Object) -> bool:
        # Adding a constraint is reported as a mere move.
        look = self._looks.get(obj.session_uid)
        return look is not None and (look.world is None) == poses.is_plain(obj)

    def _look(self, obj: bpy.types.Object, evaluated: bpy.types.Object) -> Look:
        look = Look(data=obj.data and obj.data.session_uid)
        if not poses.is_plain(obj):
            look.world = evaluated.matrix_world.copy()
        if obj.type == "ARMATURE" and evaluated.pose:
            for bone in sorted(evaluated.pose.bones, key=lambda bone: len(bone.parent_recursive)):
                look.bones[bone.name] = (bone.parent and bone.parent.name, bone.matrix.copy())
        if obj.type not in HAS_GEOMETRY or (obj.type != "MESH" and _may_instance(obj)):
            return look
        if obj.is_instancer and not (obj.show_instancer_for_render and obj.show_instancer_for_viewport):
            return look
        if obj.type == "MESH" and not _is_deformed(obj) and not obj.data.is_editmode:
            if obj.data.session_uid not in self._geometries:
                self._geometries[obj.data.session_uid] = geometry.read(obj.data)
            found = self._geometries[obj.data.session_uid]
        else:
            found = geometry.read(evaluated.to_mesh())
            evaluated.to_mesh_clear()
        look.shape = Shape(found, _materials(evaluated)) if found else None
        return look


def _materials(obj: bpy.types.Object) -> tuple[int | None, ...]:
    return tuple(slot.material and slot.material.original.session_uid for slot in obj.material_slots)


def _is_deformed(obj: bpy.types.Object) -> bool:
    return bool(obj.modifiers or obj.data.shape_keys or obj.parent_type in ("ARMATURE", "LATTICE"))


def _may_instance(obj: bpy.types.Object) -> bool:
    modifiers = (it.type in ("NODES", "PARTICLE_SYSTEM") for it in obj.modifiers)
    return obj.instance_type in ("VERTS", "FACES") or any(modifiers)


def _needs_evaluation(obj: bpy.types.Object) -> bool:
    if obj.type == "MESH":
        return _is_deformed(obj) or obj.data.is_editmode or not poses.is_plain(obj)
    return obj.type in (*HAS_GEOMETRY, "ARMATURE") or _may_instance(obj) or not poses.is_plain(obj)


@contextmanager
def _stand_ins(objects: list[bpy.types.Object]) -> Iterator[dict[int, bpy.types.Object]]:
    """Shown copies, for objects that Blender skips since they are hidden, excluded or in another scene."""
    copies: dict[int, bpy.types.Object] = {}
    if not objects:
        yield copies
        return
    with changes.muted():
        try:
            for obj in objects:
                copy = copies[obj.session_uid] = obj.copy()
                copy.hide_viewport = False
                bpy.context.scene.collection.objects.link(copy)
            yield copies
        finally:
            bpy.data.batch_remove(list(copies.values()))


def _read_instances(
    depsgraph: bpy.types.Depsgraph, instancers: dict[int, tuple[bpy.types.Object, Look]]
) -> None:
    """Blender lists nested instances flat, under the object that they all come from."""
    geometries: dict[int, Geometry | None] = {}
    shapes: dict[tuple[int, int], Shape | None] = {}
    inverses: dict[int, Matrix] = {}
    for instance in depsgraph.object_instances:
        if not instance.is_instance or (uid := instance.parent.original.session_uid) not in instancers:
            continue
        obj, look, source = instance.object, instancers[uid][1], instance.object.original
        if uid not in inverses:
            inverses[uid] = instance.parent.matrix_world.inverted_safe()
        matrix = inverses[uid] @ instance.matrix_world
        if source.session_uid != uid and source.type == obj.type and _needs_entity(source):
            look.scattered.append((source.session_uid, tuple(instance.persistent_id), matrix))
        elif obj.type == "MESH":
            mesh = obj.data.as_pointer()
            if (key := (mesh, source.session_uid)) not in shapes:
                found = geometries[mesh] = geometries.get(mesh) or geometry.read(obj.data)
                shapes[key] = Shape(found, _materials(obj)) if found else None
            if shape := shapes[key]:
                look.copies.setdefault(shape, []).append(matrix)
    # Blender lists the mesh of a curve or a text as an instance of it.
    for obj, look in instancers.values():
        for shape, matrices in list(look.copies.items()) if obj.type != "MESH" else ():
            if not look.shape and len(matrices) == 1 and _is_near_unit(matrices[0]):
                look.shape = shape
                del look.copies[shape]


def _needs_entity(obj: bpy.types.Object) -> bool:
    return obj.type == "LIGHT" or (obj.type in ("MESH", "EMPTY") and bool(components.enabled(obj)))


def _is_near_unit(matrix: Matrix) -> bool:
    return all(row.length < 1e-5 for row in matrix - poses.UNIT)
