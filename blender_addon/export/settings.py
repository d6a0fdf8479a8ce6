"""The manifest's settings for the whole level."""

from collections.abc import Callable
from pathlib import Path

import bpy

from ..authoring import layers, overrides
from ..authoring.stored import DETAIL_MAP, NODE_MATERIAL, SCENE, settings_of
from ..authoring.values import Writer, short, to_json
from ..axes import point
from ..problems import Problem
from ..properties import peek
from ..schema import Json
from .materials import is_missing
from .shaders import source_of, surface_of, upstream, uses_nodes

# Gives a writer that puts the files of this data-block into this folder.
Writers = Callable[[bpy.types.ID, str], Writer]

_EXPORTED_WORLD_NODES = ("BACKGROUND", "TEX_ENVIRONMENT", "MAPPING", "TEX_COORD", "RGB")
# Blender's view transforms that the game has. "Standard" is plain sRGB, unlike the game's curve of that name.
_TONE_MAPS = {"Standard": None, "AgX": "AGX", "Khronos PBR Neutral": "KHR_PBR_NEUTRAL"}


def of_scene(scene: bpy.types.Scene, writers: Writers, pack: Callable[[bytes, str], str]) -> Json:
    """`pack` gives a path for the bytes of a packed image."""
    own = settings_of(scene)
    block: Json = {}
    for field in SCENE.fields:
        folder = "env" if field.name == "environment" else "post"
        block |= to_json(peek(own, "settings"), [field], writers(scene, folder))
    block["gravity"] = [short(part) if scene.use_gravity else 0.0 for part in point(scene.gravity)]
    if own.layers:
        block["collisionLayers"] = layers.to_json(own.layers)
    if own.use_world and scene.world:
        block |= _of_world(scene.world, block.get("environment"), writers, pack)
    if "postProcessing" not in block:
        block |= _of_view(scene.view_settings, writers(scene, "post"))
    return {"debug": own.debug, "scene": block}


def of_material(material: bpy.types.Material, writers: Writers) -> Json:
    """Its row for each of the manifest's lists that it is in."""
    own, writer = settings_of(material), writers(material, "materials")
    rows = {}
    if own.use_materials:
        rows["materials"] = overrides.to_json(peek(own, "materials"), NODE_MATERIAL, writer)
    if own.file and (file := writer.shared_file(own.file)):
        rows["materialFiles"] = {"file": file}
    if own.use_detailMaps:
        rows["detailMaps"] = to_json(peek(own, "detailMaps"), DETAIL_MAP.fields, writer)
    return {key: {"name": material.name_full, **row} for key, row in rows.items()}


def _of_view(view: bpy.types.ColorManagedViewSettings, writer: Writer) -> Json:
    if view.view_transform not in _TONE_MAPS:
        message = f'the game lacks the view transform "{view.view_transform}", so it uses AgX'
        hint = "choose AgX, Standard or Khronos PBR Neutral, or turn on Post Processing"
        writer.report(Problem("unexported-view", message, hint))
    curve = _TONE_MAPS.get(view.view_transform, "AGX")
    if not (curve or view.exposure):
        return {}
    tones = {"toneMapping": True, "toneMappingType": curve} if curve else {"toneMapping": False}
    # Blender counts in stops.
    return {"postProcessing": tones | {"exposure": short(2**view.exposure)}}


def _of_world(
    world: bpy.types.World, environment: Json | None, writers: Writers, pack: Callable[[bytes, str], str]
) -> Json:
    writer = writers(world, "env")
    nodes = list(upstream(surface_of(world)))
    for node in (it for it in nodes if it.type not in _EXPORTED_WORLD_NODES):
        message = f'the world "{world.name}" has a node that cannot be exported: "{node.name}"'
        writer.report(Problem("unexported-node", message, "use a colour or an Environment Texture"))
    found = {node.type: node for node in reversed(nodes)}
    color, strength = world.color if not uses_nodes(world) else (0, 0, 0), 1.0
    if background := found.get("BACKGROUND"):
        swatch = source_of(background.inputs[0])
        color = (swatch.outputs[0] if swatch and swatch.type == "RGB" else background.inputs[0]).default_value
        strength = background.inputs[1].default_value
    light = [short(channel * strength) for channel in color[:3]]
    colors: Json = {"clearColor": light, "ambientColor": light}
    if "TEX_ENVIRONMENT" not in found:
        return colors

    image = found["TEX_ENVIRONMENT"].image
    if is_missing(image) or not (image.packed_file or image.source == "FILE"):
        writer.report(
            Problem("missing-file", f'the world "{world.name}" lacks its image', "save it, or pack it")
        )
        return colors
    if image.packed_file:
        name = bpy.path.basename(image.filepath) or f"{image.name}.{image.file_format.lower()}"
        file = pack(image.packed_file.data, f"env/{bpy.path.clean_name(Path(name).stem)}{Path(name).suffix}")
    else:
        file = writers(image, "env").file(image.filepath) or ""
    # A mapping turns the directions that look the image up, and so turns the sky the other way.
    turn = -found["MAPPING"].inputs["Rotation"].default_value.z if "MAPPING" in found else 0
    sky = {"file": file, "useDefault": False, "intensity": short(strength), "rotationY": short(turn)}
    # Faces would be used in place of the world's image.
    kept = {key: value for key, value in (environment or {}).items() if key != "faces"}
    return colors | {"ambientColor": [0, 0, 0], "environment": kept | sky}
