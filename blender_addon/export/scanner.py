"""Makes snapshots of a scene, and looks again only at what has changed."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

import bpy
from mathutils import Matrix

from ..authoring.stored import SCENE, settings_of
from ..authoring.values import Writer, to_json
from ..axes import TO_GAME
from ..changes import Dirty
from ..ids import Identities
from ..objects import ancestors_of, instanced_collection
from ..problems import Problem
from ..project import level_name
from ..properties import peek
from ..schema import Json
from . import materials, scopes, settings
from .looks import Looks
from .pieces import Piece, Workshop, needs_of
from .placement import Scope, place
from .side_files import SideFiles
from .snapshot import Files, Material, Snapshot


@dataclass
class _KnownMaterial:
    material: Material
    uses: set[int]
    rows: Json = field(default_factory=dict)
    files: Files = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)


class Scanner:
    """Of the context's scene, or of a collection alone. It keeps no Blender data between scans."""

    def __init__(self, manifest: Path, last_export: Path) -> None:
        self.manifest, self._last_export = manifest, last_export
        self._clear()

    def _clear(self) -> None:
        self.side_files = SideFiles(self.manifest)
        self._looks = Looks()
        self._pieces: dict[int, Piece] = {}
        self._needs: dict[int, frozenset[int]] = {}
        self._identities: Identities | None = None
        self._standings: dict[int, object] = {}
        self._materials: dict[int, _KnownMaterial] = {}

    def scan(self, dirty: Dirty, collection: bpy.types.Collection | None = None) -> Snapshot:
        if dirty.everything:
            self._clear()
        for uid in dirty.edited:
            self._needs.pop(uid, None)

        scene, identities = bpy.context.scene, self._identities
        if not (identities and identities.is_current(dirty.edited)):
            identities = Identities(level_name(self.manifest), self._exported_names)
        members = scopes.of_scene(bpy.context.view_layer)
        shown = members.shown
        if collection:
            origin = TO_GAME @ Matrix.Translation(-collection.instance_offset)
            scope = Scope(
                self._members_of(collection), identities, origin=origin, collection=collection.session_uid
            )
        else:
            members.add_needed(self._needs_of, _needs_of_scene(scene))
            scope = Scope(members, identities)
        camera = None if collection else scene.camera
        shop = Workshop(identities, self._looks, self.side_files, {}, cache(self._members_of), camera)
        self._renew_pieces(shop, scope, shown, dirty)

        snapshot = Snapshot()
        for piece in self._pieces.values():
            for entity in piece.entities:
                snapshot.entities[entity.id] = entity
            snapshot.files |= piece.files
            snapshot.problems += piece.problems
        if not collection:
            writers = self._writers(snapshot.files, snapshot.problems, scope.find)
            snapshot.settings = settings.of_scene(
                scene, writers, lambda data, name: self.side_files.claim(data, name, snapshot.files)
            )
        self._add_materials(snapshot, dirty)
        return snapshot

    def _renew_pieces(self, shop: Workshop, scope: Scope, shown: set[int], dirty: Dirty) -> None:
        objects, former_looks = scope.members.objects, self._looks.forget(dirty)
        restood = self._restood(shop, scope)
        touched, changed = dirty.edited | restood, dirty.edited | dirty.moved | former_looks.keys()
        pieces = self._pieces = {
            uid: it
            for uid, it in self._pieces.items()
            if uid in objects
            and uid not in touched
            and it.parts.isdisjoint(changed)
            and it.neighbours.isdisjoint(restood)
        }
        suspects = {uid: obj for uid, obj in objects.items() if uid not in pieces or uid in changed}
        self._read_looks(list(suspects.values()), shop, shown)
        for uid, obj in suspects.items():
            piece, look = pieces.get(uid), self._looks[obj]
            if piece and uid in dirty.moved and place(obj, scope, self._looks) != piece.placement:
                piece = None
            if piece and (former := former_looks.get(uid, look)) != look:
                piece = piece.reshaped(uid, former, look)
            pieces[uid] = piece or shop.make(obj, scope)

    def _restood(self, shop: Workshop, scope: Scope) -> set[int]:
        """The objects that have changed in ways that Blender does not report."""
        members, before, earlier = scope.members, self._standings, self._identities
        now: dict[int, object] = {
            uid: (
                obj.name,
                obj.visible_shadow,
                obj.instance_type != "NONE"
                and (obj.instance_type, obj.instance_collection and obj.instance_collection.session_uid),
                (uid not in members.shown or obj.type == "CAMERA") and _standing(obj, scope, shop),
            )
            for uid, obj in members.objects.items()
        }
        self._standings, self._identities = now, shop.identities
        renumbered = (
            shop.identities.differences(earlier) if earlier and earlier is not shop.identities else set()
        )
        return renumbered | {uid for uid, _ in now.items() ^ before.items()}

    def _read_looks(self, objects: list[bpy.types.Object], shop: Workshop, shown: set[int]) -> None:
        """Of these objects and all that their pieces draw on. Together, since evaluating has a fixed cost."""
        involved: dict[int, bpy.types.Object] = {}
        pending = list(objects)
        while pending:
            if (obj := pending.pop()).session_uid not in involved:
                involved[obj.session_uid] = obj
                pending += ancestors_of(obj)
                if collection := instanced_collection(obj):
                    pending += shop.members_of(collection).objects.values()
        self._looks.read(involved.values(), shown)
        if scattered := {uid for obj in involved.values() for uid, *_ in self._looks[obj].scattered}:
            shop.objects = {obj.session_uid: obj for obj in bpy.data.objects if obj.session_uid in scattered}
            self._looks.read(shop.objects.values(), shown)

    def _members_of(self, collection: bpy.types.Collection) -> scopes.Members:
        members = scopes.of_collection(collection)
        members.add_needed(self._needs_of)
        return members

    def _needs_of(self, obj: bpy.types.Object) -> frozenset[int]:
        own = self._own_needs(obj)
        if not (collection := instanced_collection(obj)):
            return own
        # What an instance refers to inside itself needs no copy in the scene.
        inside = {it.session_uid: it for it in collection.all_objects}
        return own | {uid for it in inside.values() for uid in self._own_needs(it) if uid not in inside}

    def _own_needs(self, obj: bpy.types.Object) -> frozenset[int]:
        if obj.session_uid not in self._needs:
            self._needs[obj.session_uid] = needs_of(obj)
        return self._needs[obj.session_uid]

    def _add_materials(self, snapshot: Snapshot, dirty: Dirty) -> None:
        users = {
            uid: it
            for it in reversed(snapshot.entities.values())
            if it.shape
            for uid in it.shape.materials
            if uid
        }
        known = self._materials
        stale = {
            uid for uid in users if uid not in known or uid in dirty.edited or known[uid].uses & dirty.edited
        }
        for material in (it for it in bpy.data.materials if it.session_uid in stale) if stale else ():
            fresh = known[material.session_uid] = _KnownMaterial(*materials.describe(material))
            fresh.rows = settings.of_material(
                material, self._writers(fresh.files, fresh.problems, lambda _: None)
            )
            fresh.problems += materials.problems_of(material)
        self._materials = {uid: known[uid] for uid in users if uid in known}
        for uid, each in sorted(self._materials.items(), key=lambda entry: entry[1].material.name):
            snapshot.materials[uid] = each.material
            snapshot.files |= each.files
            snapshot.problems += [replace(it, entity=users[uid].name) for it in each.problems]
            for key, row in each.rows.items():
                snapshot.settings.setdefault(key, []).append(row)

    def _writers(
        self, files: Files, problems: list[Problem], find: Callable[[bpy.types.Object], str | None]
    ) -> settings.Writers:
        def writer(owner: bpy.types.ID, folder: str) -> Writer:
            return replace(self.side_files.writer(owner, folder, files, problems.append), reference=find)

        return writer

    def _exported_names(self) -> dict[str, str]:
        with suppress(OSError, ValueError, LookupError, TypeError):
            return {row["id"]: row["name"] for row in json.loads(self._last_export.read_bytes())["entities"]}
        return {}


def _standing(obj: bpy.types.Object, scope: Scope, shop: Workshop) -> object:
    """A hidden object may not be evaluated, and then none of its changes is reported."""
    render = bpy.context.scene.render
    aspect = render.resolution_x * render.pixel_aspect_x / (render.resolution_y * render.pixel_aspect_y)
    view = (obj == shop.active_camera, aspect) if obj.type == "CAMERA" else None
    pose = None if obj.session_uid in scope.members.shown else obj.matrix_basis.copy().freeze()
    return scope.members.is_visible(obj), obj.parent and obj.parent.session_uid, view, pose


def _needs_of_scene(scene: bpy.types.Scene) -> Iterator[int]:
    needed = [scene.camera]
    to_json(peek(settings_of(scene), "settings"), SCENE.fields, Writer(reference=needed.append))
    yield from (obj.session_uid for obj in needed if obj)
