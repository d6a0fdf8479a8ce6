"""Materials for each way that the renderer draws a surface. Colours are sRGB, as 0xRRGGBB."""

import math

import bpy

from palette import linear, plain

LATTICE_PIXELS = 256
LATTICE_CELLS = 5


def solid(name: str, color: int, roughness: float, *, metallic: float = 0) -> bpy.types.Material:
    return plain(name, color, roughness=roughness, metallic=metallic)


def glowing(name: str, color: int, strength: float) -> bpy.types.Material:
    material = solid(name, 0x000000, 0.5)
    _inputs(material)["Emission Color"].default_value = (*linear(color), 1)
    _inputs(material)["Emission Strength"].default_value = strength
    return material


def glass(name: str, color: int) -> bpy.types.Material:
    material = solid(name, color, 0.05)
    # Any less than a half would cast no shadow.
    _inputs(material)["Alpha"].default_value = 0.5
    return material


def lattice(name: str, color: int) -> bpy.types.Material:
    """Interlocking metal rings, with the gaps cut out."""
    image = bpy.data.images.new(name, LATTICE_PIXELS, LATTICE_PIXELS, alpha=True)
    steps = [(pixel + 0.5) / LATTICE_PIXELS * LATTICE_CELLS % 1 for pixel in range(LATTICE_PIXELS)]
    channels = [byte / 255 for byte in color.to_bytes(3)]
    image.pixels = [value for v in steps for u in steps for value in (*channels, _ring_coverage(u, v))]
    image.pack()

    material = solid(name, color, 0.5)
    material.use_backface_culling = False
    tree = material.node_tree
    texture = tree.nodes.new("ShaderNodeTexImage")
    texture.image = image
    # A rounded alpha is what Blender's glTF exporter takes for MASK.
    cut = tree.nodes.new("ShaderNodeMath")
    cut.operation = "ROUND"
    tree.links.new(texture.outputs["Color"], _inputs(material)["Base Color"])
    tree.links.new(texture.outputs["Alpha"], cut.inputs[0])
    tree.links.new(cut.outputs[0], _inputs(material)["Alpha"])
    return material


def _ring_coverage(u: float, v: float) -> float:
    centers = [(0.5, 0.5), (0, 0), (0, 1), (1, 0), (1, 1)]
    gap = min(abs(math.dist((u, v), center) - 0.5) for center in centers)
    return min(max(0.5 + (0.045 - gap) * 30, 0), 1)


def _inputs(material: bpy.types.Material) -> bpy.types.NodeInputs:
    return material.node_tree.nodes["Principled BSDF"].inputs
