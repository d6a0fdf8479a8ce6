"""Makes the entities that one object of the scene stands for: itself, its bones and its instances."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix

from ..authoring import components
from ..authoring.clips import takes_of
from ..authoring.values import Writer
from ..axes import keeps_own_axes
from ..ids import Identities, derived
from ..problems import Problem
from ..schema import Json
from . import blocks, poses, scopes
from .looks import Look, Looks
from .placement import Placement, Scope, place
from .side_files import SideFiles, folder_for
from .snapshot import IDENTITY, Entity, Files, Shape, Source

_UNEXPORTED_TYPES = ("CURVES", "POINTCLOUD", "VOLUME", "GPENCIL", "GREASEPENCIL")


@dataclass
class Piece:
    placement: Placement
    entities: list[Entity] = field(default_factory=list)
    files: Files = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    # Any change to one of these makes it stale, while those others must come, go or be renamed.
    parts: set[int] = field(default_factory=set)
    neighbours: set[int] = field(default_factory=set)

    def reshaped(self, uid: int, former: Look, look: Look) -> "Piece | None":
        """A short cut for when only the object's own mesh differs, which a thousand objects may share."""
        old, new = former.shape, look.shape
        if not (
            old
            and new
            and old.geometry.is_finite
            and new.geometry.is_finite
            and replace(former, shape=new) == look
        ):
            return None
        entities = [
            replace(it, shape=replace(it.shape, geometry=new.geometry, materials=new.materials))
            if it.shape and it.source == Source(None, uid)
            else it
            for it in self.entities
        ]
        return replace(self, entities=entities)


@dataclass
class Workshop:
    """What all the pieces of one scan share."""

    identities: Identities
    looks: Looks
    side_files: SideFiles
    objects: dict[int, bpy.types.Object]
    members_of: Callable[[bpy.types.Collection], scopes.Members]
    active_camera: bpy.types.Object | None

    def make(self, obj: bpy.types.Object, scope: Scope) -> Piece:
        piece = Piece(place(obj, scope, self.looks))
        _Maker(self, piece, obj.session_uid).add(obj, scope, piece.placement)
        return piece


@dataclass
class _Maker:
    shop: Workshop
    piece: Piece
    owner: int

    def add(self, obj: bpy.types.Object, scope: Scope, placement: Placement) -> None:
        look, own_id = self.shop.looks[obj], scope.id_of(obj)
        # Other data has its say through the look.
        data = obj.data if keeps_own_axes(obj) else None
        self.piece.parts |= {it.session_uid for it in (data, obj.instance_collection) if it}
        self.piece.neighbours |= placement.ancestors
        parent = placement.parent
        if placement.anchor:
            parent = derived(own_id, "anchor")
            self._append(Entity(parent, f"{obj.name} Anchor", placement.parent, placement.anchor))
        takes = takes_of(obj)
        self.piece.parts |= {action.session_uid for take in takes for action in take.actions}
        entity = Entity(
            own_id,
            obj.name,
            parent,
            placement.pose,
            visible=scope.members.is_visible(obj),
            shape=look.shape and self._shape(obj, look.shape, placement.rest),
            deforms=deforms(obj),
            takes=tuple((it.name, it.frames, *(action.name for action in it.actions)) for it in takes),
            source=Source(scope.instance, obj.session_uid),
        )
        self._append(self._described(entity, obj, scope))
        self._advise(obj, scope)

        # What lies in the object's space in Blender is in the entity's after this.
        inward = (placement.rest or poses.UNIT) @ poses.own_axes(obj).transposed()
        self._add_bones(obj, scope, inward)
        if not scope.is_scattered:
            self._add_copies(obj, own_id, inward)
            self._add_scattered(obj, scope, inward)
            self._add_collection(obj, scope, inward)

    def _append(self, entity: Entity) -> None:
        self.piece.entities.append(replace(entity, owner=self.owner))

    def _warn(self, obj: bpy.types.Object, code: str, message: str, hint: str | None = None) -> None:
        self.piece.problems.append(Problem(code, message, hint, obj.name))

    def _shape(self, obj: bpy.types.Object, shape: Shape, rest: Matrix | None) -> Shape:
        if not shape.geometry.is_finite:
            self._warn(obj, "bad-model", "its mesh has numbers that are NaN or infinite, and are taken as 0")
        skew = rest and tuple(round(part, 6) for row in rest.to_3x3() for part in row)
        return replace(shape, skew=skew, casts_shadows=obj.visible_shadow)

    def _described(self, entity: Entity, obj: bpy.types.Object, scope: Scope) -> Entity:
        def writer(folder: str, owner: bpy.types.ID = obj) -> Writer:
            def report(problem: Problem) -> None:
                self.piece.problems.append(replace(problem, entity=obj.name))

            return replace(
                self.shop.side_files.writer(owner, folder, self.piece.files, report),
                reference=lambda target: self._reference(obj, target, scope),
                keeps_own_axes=keeps_own_axes(obj),
            )

        rows = (components.to_json(it, writer(folder_for(it.type))) for it in components.enabled(obj))
        row: Json = {"components": [it for it in rows if it]}
        general, lamp, lens = writer("post"), None, None
        if obj.type == "LIGHT":
            row["light"], lamp = blocks.light(obj.data, writer("lights", obj.data))
        elif obj.type == "CAMERA":
            is_active = obj == self.shop.active_camera and not scope.instance
            row["camera"], lens = blocks.camera(obj, bpy.context.scene, is_active=is_active)
        if animation := blocks.animation(obj, general):
            row["animation"] = animation
        return replace(entity, row=row, extras=blocks.custom_properties(obj, general), lamp=lamp, lens=lens)

    def _reference(self, obj: bpy.types.Object, target: bpy.types.Object, scope: Scope) -> str | None:
        self.piece.neighbours.add(target.session_uid)
        found = scope.find(target)
        if not found:
            hint = "it has been deleted, or is in another scene or outside the collection"
            self._warn(
                obj, "dangling-reference", f'it refers to "{target.name}", which is not exported', hint
            )
        elif twin := _own_twin(obj, target):
            message = f'it refers to "{target.name}", which seems to belong to another copy'
            self._warn(obj, "foreign-reference", message, f'did you mean "{twin.name}"?')
        return found

    def _advise(self, obj: bpy.types.Object, scope: Scope) -> None:
        members, parent = scope.members, obj.parent
        if (
            obj.session_uid in members.shown
            and parent
            and parent in members
            and not members.is_visible(parent)
        ):
            message = f'Blender shows it, but in the game its hidden parent "{parent.name}" hides it'
            self._warn(obj, "hidden-by-parent", message, "show the parent, or hide this too")
        for lost in (it for it in (obj, obj.data, instanced_collection(obj)) if it and it.is_missing):
            message = f'"{lost.name}" is missing from "{lost.library.filepath}", so it is exported empty'
            self._warn(obj, "missing-file", message, "relocate the library in the Outliner")
        if (
            obj.type == "MESH"
            and obj.data.shape_keys
            and any(it.type != "ARMATURE" and it.show_viewport for it in obj.modifiers)
        ):
            message = "its shape keys are baked as they stand, since it has modifiers"
            self._warn(
                obj, "unexported-rig", message, "apply the modifiers, or turn them off in the viewport"
            )
        if _shears_as_it_turns(obj):
            message = (
                f'its clips turn it under the uneven scale of "{parent.name}", which distorts it in the game'
            )
            self._warn(obj, "unexported-rig", message, "apply the parent's scale, and parent it again")
        if obj.type in _UNEXPORTED_TYPES:
            self._warn(obj, "not-supported", "it is no mesh, so it is exported empty", "convert it to a mesh")
        if not np.isfinite(obj.matrix_basis).all():
            self._warn(obj, "out-of-range", "its transform is NaN or infinite, so it is put at the origin")
        if (rig := armature_of(obj)) and (components.enabled(obj) or _autoplays(obj)):
            message = "components and autoplay do not follow a skinned mesh's bones"
            self._warn(obj, "skinned-mesh", message, f'put them on its armature, "{rig.name}"')

    def _add_bones(self, obj: bpy.types.Object, scope: Scope, inward: Matrix) -> None:
        bones, own_id = self.shop.looks[obj].bones, scope.id_of(obj)
        for name, (parent, matrix) in bones.items():
            pose, _ = poses.split((bones[parent][1].inverted_safe() if parent else inward) @ matrix)
            parent_id = scope.id_of(obj, parent) if parent else own_id
            source = Source(scope.instance, obj.session_uid, name)
            self._append(Entity(scope.id_of(obj, name), name, parent_id, pose, source=source))

    def _add_copies(self, obj: bpy.types.Object, own_id: str, inward: Matrix) -> None:
        """One entity draws all the instances of a mesh."""
        batches: dict[Shape, list[Any]] = {}
        for shape, matrices in self.shop.looks[obj].copies.items():
            for matrix in matrices:
                pose, rest = poses.split(inward @ matrix @ poses.own_axes(None))
                batches.setdefault(self._shape(obj, shape, rest), []).append(pose)
        for number, (shape, batch) in enumerate(batches.items()):
            batched = replace(shape, instances=np.array(batch, np.float32).tobytes())
            name = f"{obj.name} Instances" + (f".{number:03}" if number else "")
            self._append(Entity(derived(own_id, "instances", number), name, own_id, IDENTITY, shape=batched))

    def _add_scattered(self, obj: bpy.types.Object, scope: Scope, inward: Matrix) -> None:
        own_id = scope.id_of(obj)
        for uid, number, matrix in self.shop.looks[obj].scattered:
            source = self.shop.objects[uid]
            self.piece.parts.add(uid)
            members = scopes.Members({uid: source}, shown={uid})
            inner = Scope(
                members, self.shop.identities, derived(own_id, *number), outer=scope, is_scattered=True
            )
            pose, rest = poses.split(inward @ matrix @ poses.own_axes(source))
            self.add(source, inner, Placement(own_id, pose, rest))

    def _add_collection(self, obj: bpy.types.Object, scope: Scope, inward: Matrix) -> None:
        if not (collection := instanced_collection(obj)):
            return
        if scope.is_inside(collection):
            self._warn(
                obj, "bad-instance", f'"{collection.name}" holds an instance of itself, which is left empty'
            )
            return
        members = self.shop.members_of(collection)
        self.piece.parts |= members.collections | members.candidates.keys()
        origin = inward @ Matrix.Translation(-collection.instance_offset)
        inner = Scope(members, self.shop.identities, scope.id_of(obj), origin, scope, collection.session_uid)
        for member in members.objects.values():
            self.add(member, inner, place(member, inner, self.shop.looks))


def instanced_collection(obj: bpy.types.Object) -> bpy.types.Collection | None:
    return obj.instance_collection if obj.instance_type == "COLLECTION" else None


def armature_of(obj: bpy.types.Object) -> bpy.types.Object | None:
    return next((it.object for it in obj.modifiers if it.type == "ARMATURE" and it.show_viewport), None)


def deforms(obj: bpy.types.Object) -> bool:
    return obj.type == "MESH" and bool(armature_of(obj) or obj.data.shape_keys)


def needs_of(obj: bpy.types.Object) -> frozenset[int]:
    """The objects that must be exported with it."""
    needed = [armature_of(obj)]
    writer = Writer(reference=needed.append)
    for component in components.enabled(obj):
        components.to_json(component, writer)
    blocks.custom_properties(obj, writer)
    return frozenset(it.session_uid for it in needed if it)


def _shears_as_it_turns(obj: bpy.types.Object) -> bool:
    """A parent inverse that undoes an uneven scale lies before the rotation, where no pose can hold it."""
    if not (obj.parent and obj.animation_data):
        return False
    sides = obj.matrix_parent_inverse.to_scale()
    curves = (curve for take in takes_of(obj) for curve in take.curves())
    is_uneven = max(map(abs, sides)) > 1.001 * min(map(abs, sides))
    return is_uneven and any(curve.data_path.startswith("rotation") for curve in curves)


def _autoplays(obj: bpy.types.Object) -> bool:
    return bool((blocks.animation(obj, Writer()) or {}).get("autoPlay"))


def _own_twin(obj: bpy.types.Object, target: bpy.types.Object) -> bpy.types.Object | None:
    """The target's counterpart in the object's own tree, if the two trees look like copies of one."""

    def root(it: bpy.types.Object) -> bpy.types.Object:
        return root(it.parent) if it.parent else it

    def stem(it: bpy.types.Object) -> str:
        return re.sub(r"\.\d+$", "", it.name)

    own, other = root(obj), root(target)
    if own == other or stem(own) != stem(other) or stem(obj) == stem(target):
        return None
    return next((it for it in (own, *own.children_recursive) if stem(it) == stem(target)), None)
