"""Works out the edit that leads from one snapshot to another."""

from dataclasses import dataclass

from ..export.level import manifest_of
from ..export.meshes import Surface
from ..export.model import Model
from ..export.snapshot import Entity, Shape, Snapshot
from ..schema import Json


@dataclass
class Edit:
    message: Json
    model: bytes
    # What the materials that it holds were converted to.
    surfaces: dict[int | None, Surface]
    # Whether it lacks clips, or has a still mesh for one with a skin or shape keys.
    lacks_rigs: bool


def between(before: Snapshot, now: Snapshot, surfaces: dict[int | None, Surface]) -> Edit | None:
    """`surfaces` is for the materials of `before`, which the game has."""
    rebuilt = {
        uid
        for uid, it in now.materials.items()
        if uid not in before.materials or before.materials[uid].structure != it.structure
    }
    tints = {
        it.name: it.tint
        for uid, it in now.materials.items()
        if uid not in rebuilt and before.materials[uid] != it
    }

    def has_rebuilt_material(entity: Entity) -> bool:
        return bool(rebuilt and entity.shape and rebuilt.intersection(entity.shape.materials))

    changed = [
        it
        for key, it in now.entities.items()
        if (before.entities.get(key) is not it and before.entities.get(key) != it) or has_rebuilt_material(it)
    ]
    removed = sorted(before.entities.keys() - now.entities.keys())
    settings = now.settings if now.settings != before.settings else {}
    if not (changed or removed or tints or settings):
        return None

    lenders = _lenders(before, [it for it in changed if not has_rebuilt_material(it)])
    reshaped = {it.id: it.shape for it in changed if it.shape and it.id not in lenders}
    used = {uid for shape in reshaped.values() for uid in shape.materials if uid in now.materials and uid}
    kept = sorted((used - rebuilt) & _drawn(before)) if used else []
    model = Model(now)
    model.convert_materials(used.difference(kept))
    for uid in kept:
        model.name_material(uid, surfaces[uid])
    for entity in changed:
        model.add_node(entity)
    for key, shape in reshaped.items():
        model.add_shape(key, shape)
    message = {
        "manifest": manifest_of(now, changed, "edit.glb", settings),
        "parents": {it.id: it.parent for it in changed if it.parent},
        "shapes": lenders,
        "removed": removed,
        "kept": [now.materials[uid].name for uid in kept],
        "tints": tints,
    }
    lacks_rigs = any(_lacks_rig(it, before.entities.get(it.id), lenders.get(it.id)) for it in changed)
    return Edit(message, model.finish(), model.surfaces, lacks_rigs)


def _lacks_rig(entity: Entity, former: Entity | None, lender: str | None) -> bool:
    if not former:
        return entity.deforms or bool(entity.takes)
    if (entity.deforms, entity.takes) != (former.deforms, former.takes):
        return True
    # Clips are in the parent's space.
    return (entity.deforms and lender != entity.id) or bool(entity.takes and entity.parent != former.parent)


def _lenders(before: Snapshot, changed: list[Entity]) -> dict[str, str]:
    """For each entity whose shape the game has already, an entity that has it there."""
    lenders: dict[str, str] = {}
    holders: dict[Shape | None, str] = {}
    for entity in (it for it in changed if it.shape):
        if (former := before.entities.get(entity.id)) and former.shape == entity.shape:
            lenders[entity.id] = entity.id
            continue
        holders = holders or {it.shape: it.id for it in before.entities.values()}
        if entity.shape in holders:
            lenders[entity.id] = holders[entity.shape]
    return lenders


def _drawn(snapshot: Snapshot) -> set[int]:
    """The game knows nothing of a material in a slot that no face uses."""
    shapes = (it.shape for it in snapshot.entities.values() if it.shape and it.shape.materials)
    slots = (
        shape.materials[min(slot, len(shape.materials) - 1)]
        for shape in shapes
        for slot in shape.geometry.used_slots
    )
    return {uid for uid in slots if uid}
