"""Has Blender's exporter convert materials, each on a triangle of its own."""

from collections.abc import Sequence
from dataclasses import dataclass

import bpy

from ..problems import Problem
from ..schema import Json
from . import materials, stock
from .gltf import Builder, Document, texture_references
from .snapshot import Material

# Of the eight UV maps that a mesh can have, the first stands for the default one.
_MAX_NAMED_UV_MAPS = 7


@dataclass(frozen=True)
class Converted:
    index: int
    # The names of the UV maps that it reads, in the order of its sets.
    uv_maps: tuple[str, ...]


def convert(wanted: dict[int, Material], builder: Builder, problems: list[Problem]) -> dict[int, Converted]:
    """Adds the materials to a model. They are given, and returned, by `session_uid`."""
    sources = {it.session_uid: it for it in bpy.data.materials if it.session_uid in wanted}
    batches: dict[tuple[str, ...], list[bpy.types.Material]] = {}
    for uid, material in wanted.items():
        if materials.is_convertible(sources[uid]):
            batches.setdefault(("", *material.uv_maps[:_MAX_NAMED_UV_MAPS]), []).append(sources[uid])

    forms: dict[int, tuple[Json, tuple[str, ...]]] = {}
    pending = list(batches.items())
    while pending:
        uv_maps, batch = pending.pop()
        try:
            document = _export(batch, uv_maps)
        except RuntimeError as error:
            if len(batch) > 1:
                pending += [(uv_maps, batch[::2]), (uv_maps, batch[1::2])]
                continue
            message = f'Blender cannot convert the material "{batch[0].name}", so it is one plain colour'
            problems.append(Problem("unexported-node", message, stock.cause_of(error)))
            continue
        for source, primitive in zip(batch, document.root["meshes"][0]["primitives"], strict=True):
            form = document.copy_material(primitive["material"], builder)
            forms[source.session_uid] = form, _renumber_uv_sets(form, uv_maps)

    converted = {}
    for uid, material in wanted.items():
        form, used = forms.get(uid) or (materials.plain_form(sources[uid]), ())
        converted[uid] = Converted(builder.add("materials", form | {"name": material.name}), used)
    return converted


def _export(batch: Sequence[bpy.types.Material], uv_maps: tuple[str, ...]) -> Document:
    with stock.scratch() as made:
        made.append(mesh := bpy.data.meshes.new("Swatches"))
        mesh.from_pydata(
            [corner for z in range(len(batch)) for corner in ((0, 0, z), (1, 0, z), (0, 1, z))],
            [],
            [range(3 * index, 3 * index + 3) for index in range(len(batch))],
        )
        for material in batch:
            mesh.materials.append(material)
        mesh.polygons.foreach_set("material_index", range(len(batch)))
        for name in uv_maps:
            mesh.uv_layers.new(name=name or "Moonlet's default")
        made.append(obj := bpy.data.objects.new("Swatches", mesh))
        made.append(collection := bpy.data.collections.new("Swatches"))
        collection.objects.link(obj)
        bpy.context.scene.collection.children.link(collection)
        # With the collection's hierarchy, the exporter does not walk the scene. An older one loses it.
        return stock.export(
            bpy.context.scene,
            collection=collection.name,
            export_hierarchy_full_collections=bpy.app.version >= (4, 5),
            export_animations=False,
            export_current_frame=True,
        )


def _renumber_uv_sets(material: Json, uv_maps: tuple[str, ...]) -> tuple[str, ...]:
    """The game reads two sets, so those that are used come first. Gives their names."""
    references = list(texture_references(material))
    used = sorted({reference.get("texCoord", 0) for reference in references})
    for reference in references:
        reference["texCoord"] = used.index(reference.get("texCoord", 0))
        reference.get("extensions", {}).get("KHR_texture_transform", {}).pop("texCoord", None)
    return tuple(uv_maps[index] if 0 <= index < len(uv_maps) else "" for index in used)
