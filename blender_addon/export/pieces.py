"""Makes the entities that one object of the scene stands for: itself, its bones and its instances."""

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
from ..objects import armature_of, deforms, instanced_collection
from ..problems import Problem
from ..schema import Json
from . import advice, custom_properties, poses, rows, scopes
from .looks import Look, Looks
from .placement import Placement, Scope, place
from .side_files import SideFiles, folder_for
from .snapshot import IDENTITY, Entity, Files, Shape, Source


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
        self.piece.problems += advice.on_object(obj, scope.members)

        # What lies in the object's space in Blender is in the entity's after this.
        inward = (placement.rest or poses.UNIT) @ poses.own_axes(obj).transposed()
        self._add_bones(obj, scope, inward)
        if not scope.is_scattered:
            self._add_copies(obj, own_id, inward)
            self._add_scattered(obj, scope, inward)
            self._add_collection(obj, scope, inward)

    def _append(self, entity: Entity) -> None:
        self.piece.entities.append(replace(entity, owner=self.owner))

    def _shape(self, obj: bpy.types.Object, shape: Shape, rest: Matrix | None) -> Shape:
        self.piece.problems += advice.on_shape(obj, shape)
        return replace(shape, skew=poses.skew_of(rest), casts_shadows=obj.visible_shadow)

    def _described(self, entity: Entity, obj: bpy.types.Object, scope: Scope) -> Entity:
        def writer(folder: str, owner: bpy.types.ID = obj) -> Writer:
            def report(problem: Problem) -> None:
                self.piece.problems.append(replace(problem, entity=obj.name))

            return replace(
                self.shop.side_files.writer(owner, folder, self.piece.files, report),
                reference=lambda target: self._reference(obj, target, scope),
                keeps_own_axes=keeps_own_axes(obj),
            )

        written = (components.to_json(it, writer(folder_for(it.type))) for it in components.enabled(obj))
        row: Json = {"components": [it for it in written if it]}
        general, lamp, lens = writer("post"), None, None
        if obj.type == "LIGHT":
            row["light"], lamp = rows.light(obj.data, writer("lights", obj.data))
        elif obj.type == "CAMERA":
            is_active = obj == self.shop.active_camera and not scope.instance
            row["camera"], lens = rows.camera(obj, bpy.context.scene, is_active=is_active)
        if animation := rows.animation(obj, general):
            row["animation"] = animation
        extras = custom_properties.to_json(obj, general)
        return replace(entity, row=row, extras=extras, lamp=lamp, lens=lens)

    def _reference(self, obj: bpy.types.Object, target: bpy.types.Object, scope: Scope) -> str | None:
        self.piece.neighbours.add(target.session_uid)
        found = scope.find(target)
        self.piece.problems += advice.on_reference(obj, target, is_exported=bool(found))
        return found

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
            message = f'"{collection.name}" holds an instance of itself, which is left empty'
            self.piece.problems.append(Problem("bad-instance", message, entity=obj.name))
            return
        members = self.shop.members_of(collection)
        self.piece.parts |= members.collections | members.candidates.keys()
        origin = inward @ Matrix.Translation(-collection.instance_offset)
        inner = Scope(members, self.shop.identities, scope.id_of(obj), origin, scope, collection.session_uid)
        for member in members.objects.values():
            self.add(member, inner, place(member, inner, self.shop.looks))


def needs_of(obj: bpy.types.Object) -> frozenset[int]:
    """The objects that must be exported with it."""
    needed = [armature_of(obj)]
    writer = Writer(reference=needed.append)
    for component in components.enabled(obj):
        components.to_json(component, writer)
    custom_properties.to_json(obj, writer)
    return frozenset(it.session_uid for it in needed if it)
