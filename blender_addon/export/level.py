"""A whole export: the glb, the manifest and the side files."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import bpy

from ..changes import Dirty
from ..problems import MoonletError
from ..project import glb_of
from ..schema import Json
from .gltf import json_bytes
from .meshes import Surface
from .model import Model
from .rigs import add_rigs
from .scanner import Scanner
from .snapshot import Entity, Snapshot
from .writing import replace_all

_FORMAT = {"version": 5, "moonlet": 1}


@dataclass
class Export:
    scanner: Scanner
    snapshot: Snapshot
    # What each material was converted to.
    surfaces: dict[int | None, Surface]
    # The entities that have rows, in the manifest's order.
    rows: list[Entity]
    has_changed_files: bool


def export(
    manifest: Path, collection: bpy.types.Collection | None = None, *, instead: Path | None = None
) -> Export:
    """Exports the context's scene, or else a collection as a prefab.

    With `instead`, the glb and the manifest go there, and the level's own are left alone.
    """
    if unusable := set(manifest.name) & set(':*?"<>|\\'):
        raise MoonletError(
            f"A level's name cannot hold {' or '.join(sorted(unusable))}, which some systems refuse"
        )
    if blocker := next((it for it in manifest.parents if it.is_file()), None):
        raise MoonletError(f"The level was not exported: {blocker} is a file, and not a folder")
    try:
        bpy.context.view_layer.update()
        scanner = Scanner(instead or manifest, manifest)
        snapshot = scanner.scan(Dirty(), collection)
        # Blender's order depends on how the file was made and loaded.
        entities = sorted(snapshot.entities.values(), key=lambda entity: (entity.name, entity.id))
        model = _model(snapshot, entities)

        target = instead or manifest
        glb = glb_of(target)
        content = manifest_of(snapshot, entities, glb.name, snapshot.settings)
        stamp = hashlib.sha256(json_bytes(content)).hexdigest()[:16]
        text = json_bytes({**_FORMAT, "stamp": stamp} | content, indent=2) + b"\n"
        side_files = {target.parent / name: source for name, source in snapshot.files.items()}
        has_changed = replace_all(side_files | {glb: model.finish(stamp), target: text})
    except OSError as error:
        file = error.filename2 or error.filename or manifest
        raise MoonletError(f"The level was not exported: {file}: {error.strerror}") from error
    return Export(scanner, snapshot, model.surfaces, [it for it in entities if it.row], has_changed)


def _model(snapshot: Snapshot, entities: list[Entity]) -> Model:
    model = Model(snapshot)
    model.convert_materials(snapshot.materials)
    for entity in entities:
        model.add_node(entity)
    add_rigs(model)
    for entity in entities:
        if entity.parent:
            model.set_parent(entity.id, entity.parent)
        if entity.shape and "mesh" not in model.node(entity.id):
            model.add_shape(entity.id, entity.shape)
    return model


def manifest_of(snapshot: Snapshot, entities: Iterable[Entity], glb: str, settings: Json) -> Json:
    def row(entity: Entity) -> Json:
        parent = snapshot.entities.get(entity.parent or "")
        # Bones and anchors have no rows.
        while parent and not parent.row:
            parent = snapshot.entities.get(parent.parent or "")
        head = {"id": entity.id, "name": entity.name, "parent": parent and parent.id}
        return head | ({} if entity.visible else {"visible": False}) | (entity.row or {})

    return {**_FORMAT, "glb": glb, **settings, "entities": [row(it) for it in entities if it.row]}
