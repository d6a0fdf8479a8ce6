"""What can be told of a material without exporting it."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import bpy

from ..problems import Problem
from ..project import absolute
from ..schema import Json
from .shaders import source_of, surface_of, upstream, uses_nodes
from .snapshot import Material

_TINTED = {"Base Color": "color", "Alpha": "alpha", "Metallic": "metallic", "Roughness": "roughness"}
_EMISSION = ("Emission Color", "Emission Strength")
_SHADERS = ("BSDF_PRINCIPLED", "EMISSION", "BACKGROUND")
_COLORS = ("TEX_IMAGE", "RGB", "VERTEX_COLOR", "ATTRIBUTE")
# The nodes that glTF has a meaning for.
_EXPORTED = {*_SHADERS, *_COLORS, "BSDF_TRANSPARENT", "MIX_SHADER", "ADD_SHADER", "LIGHT_PATH", "VALUE"}
_EXPORTED |= {"UVMAP", "MAPPING", "NORMAL_MAP", "SEPARATE_COLOR", "SEPRGB", "GROUP", "VECT_MATH", "CLAMP"}
# Blender's importer wraps textures with these.
_EXPORTED |= {"SEPXYZ", "COMBXYZ"}
_EXPORTED_MATH = ("MULTIPLY", "ROUND", "LESS_THAN", "GREATER_THAN", "SUBTRACT", "WRAP", "PINGPONG")
_UNDRAWN = ("Transmission", "Subsurface", "Coat", "Sheen")
_BAKE = "bake it to an image"
# Such as where a node sits in the editor.
_COMMON_PROPERTIES = set(bpy.types.Node.bl_rna.properties.keys())


def describe(material: bpy.types.Material) -> tuple[Material, set[int]]:
    """Also gives the images and node groups that it uses."""
    nodes, uses = list(upstream(surface_of(material))), set[int]()
    tint, tinted = _tint(material)
    facts = [material.name_full, material.use_backface_culling, tint.get("alpha", 1) < 1]
    facts += _facts(material.node_tree, tinted, uses) if uses_nodes(material) else []
    painted = (it.layer_name for it in nodes if it.type == "VERTEX_COLOR")
    attributes = (it.attribute_name for it in nodes if it.type == "ATTRIBUTE" and it.attribute_name)
    uv_maps = sorted({it.uv_map for it in nodes if it.type in ("UVMAP", "NORMAL_MAP") and it.uv_map})
    structure = hashlib.sha1(repr(facts).encode(), usedforsecurity=False).hexdigest()
    color_attribute = next(painted, next(attributes, None))
    return Material(material.name_full, structure, tint, color_attribute, tuple(uv_maps)), uses


def is_convertible(material: bpy.types.Material) -> bool:
    """Blender's exporter makes a white metal of any other, or raises."""
    nodes = list(upstream(surface_of(material)))
    is_lit_or_not = any(it.type in _SHADERS for it in nodes) or (nodes and nodes[0].type in _COLORS)
    return bool(is_lit_or_not) and not any(map(_is_broken_group, nodes))


def plain_form(material: bpy.types.Material) -> Json:
    """As glTF, for one that cannot be converted."""
    tint, _ = _tint(material)
    factors = {"metallicFactor": tint.get("metallic", 0), "roughnessFactor": tint.get("roughness", 0.5)}
    color = [*tint.get("color", (0.8, 0.8, 0.8)), tint.get("alpha", 1)]
    return {
        "pbrMetallicRoughness": {"baseColorFactor": [min(channel, 1) for channel in color], **factors},
        "alphaMode": "BLEND" if color[3] < 1 else "OPAQUE",
        "doubleSided": not material.use_backface_culling,
    }


def problems_of(material: bpy.types.Material) -> Iterator[Problem]:
    def problem(code: str, message: str, hint: str | None) -> Problem:
        return Problem(code, f'the material "{material.name}" {message}', hint)

    nodes = list(upstream(surface_of(material)))
    if uses_nodes(material) and not is_convertible(material):
        cause = "has a missing node group" if any(map(_is_broken_group, nodes)) else "has no Principled BSDF"
        yield problem("unexported-node", f"{cause}, so it is one plain colour", "use a Principled BSDF")
        return
    if sum(node.type == "BSDF_PRINCIPLED" for node in nodes) > 1:
        yield problem("unexported-node", "mixes several Principled BSDFs, and only one is exported", _BAKE)
    for node in nodes:
        if not _is_exported(node):
            yield problem("unexported-node", f'has a node that cannot be exported: "{node.name}"', _BAKE)
        elif node.type == "BSDF_PRINCIPLED":
            weights = {name: node.inputs[f"{name} Weight"] for name in _UNDRAWN}
            for name in (name for name, it in weights.items() if it.is_linked or it.default_value):
                hint = "for glass, lower its Alpha" if name == "Transmission" else None
                yield problem("not-supported", f"has {name}, which the game does not draw", hint)
        elif node.type == "TEX_IMAGE" and is_missing(node.image):
            where = f': "{node.image.filepath}"' if node.image else ""
            yield problem("missing-file", f'lacks the image of "{node.name}"{where}', None)


def is_missing(image: bpy.types.Image | None) -> bool:
    if image is None:
        return True
    is_on_disk = image.source == "FILE" and not image.packed_file
    return is_on_disk and not absolute(image.filepath, image.library).is_file()


def _is_broken_group(node: bpy.types.Node) -> bool:
    inner = node.node_tree.nodes if node.type == "GROUP" and node.node_tree else ()
    return node.type == "GROUP" and not any(it.type == "GROUP_OUTPUT" for it in inner)


def _is_exported(node: bpy.types.Node) -> bool:
    match node.type:
        case "MATH":
            return node.operation in _EXPORTED_MATH
        case "MIX" | "MIX_RGB":
            return bool(node.blend_type == "MULTIPLY")
        case "TEX_COORD":
            return all(output.name == "UV" for output in node.outputs if output.is_linked)
    return node.type in _EXPORTED


def _tint(material: bpy.types.Material) -> tuple[Json, set[bpy.types.NodeSocket]]:
    """The numbers that go into glTF as they are, and the sockets that hold them."""
    shader = source_of(surface_of(material))
    if not is_convertible(material):
        own = shader and shader.inputs.get("Color")
        *color, alpha = own.default_value if own and own.type == "RGBA" else material.diffuse_color
        tint = {
            "color": color,
            "alpha": alpha,
            "metallic": material.metallic,
            "roughness": material.roughness,
        }
        return tint, {own} if own else set()
    if shader is None or shader.type != "BSDF_PRINCIPLED":
        return {}, set()
    free = {name: shader.inputs[name] for name in (*_TINTED, *_EMISSION) if not shader.inputs[name].is_linked}
    tint = {key: free[name].default_value for name, key in _TINTED.items() if name in free}
    if "color" in tint:
        tint["color"] = [min(channel, 1.0) for channel in tint["color"][:3]]
    if all(name in free for name in _EMISSION):
        color, strength = (free[name].default_value for name in _EMISSION)
        return tint | {"emission": [channel * strength for channel in color[:3]]}, set(free.values())
    return tint, {socket for name, socket in free.items() if name in _TINTED}


def _facts(tree: bpy.types.NodeTree, tinted: set[bpy.types.NodeSocket], uses: set[int]) -> list[Any]:
    facts: list[Any] = [
        (
            link.from_node.name,
            link.from_socket.identifier,
            link.to_node.name,
            link.to_socket.identifier,
            link.is_muted,
        )
        for link in tree.links
    ]
    for node in tree.nodes:
        sockets = [it for it in (*node.inputs, *node.outputs) if it not in tinted]
        values = (socket.default_value for socket in sockets if hasattr(socket, "default_value"))
        facts += [node.name, node.mute, *(it[:] if hasattr(it, "__len__") else it for it in values)]
        own = set(node.bl_rna.properties.keys()) - _COMMON_PROPERTIES
        for value in (getattr(node, name) for name in sorted(own)):
            if isinstance(value, bpy.types.NodeTree) and value.session_uid not in uses:
                uses.add(value.session_uid)
                facts += _facts(value, tinted, uses)
            elif isinstance(value, bpy.types.Image):
                uses.add(value.session_uid)
                facts += [value.session_uid, value.filepath, value.is_dirty, value.generated_color[:]]
                with suppress(OSError):
                    facts.append(
                        absolute(value.filepath, value.library).stat().st_mtime_ns if value.filepath else 0
                    )
            elif isinstance(value, str | int | float):
                facts.append(value)
    return facts
