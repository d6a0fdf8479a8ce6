"""The level's materials, and the textures painted for them."""

import math
from collections.abc import Callable

import bpy

from shapes import Triple

# Gives the sRGB colour, as 0xRRGGBB, at a texture coordinate.
Painter = Callable[[float, float], int]

CREAM = 0xFFF1DC
CORAL = 0xE8504F


class Palette:
    def __init__(self) -> None:
        self.grass = _painted("Grass", _meadow, 256, 256)
        self.cliff = _painted("Cliff", _strata, 64, 128)
        self.stripes = _painted("Stripes", _stripes, 4, 160)
        self.cream = plain("Cream", CREAM)
        self.coral = plain("Coral", CORAL)
        self.slate = plain("Slate", 0x3A4270)
        self.teal = plain("Teal", 0x2F93A8)
        self.wood = plain("Wood", 0x86543F)
        self.stone = plain("Stone", 0xA49CBC)
        self.paving = plain("Paving", 0xEBD5BA)
        self.pine = plain("Pine", 0x2A8A78)
        self.leaf = plain("Leaf", 0x63B56B)
        self.blossom = plain("Blossom", 0xFF9DB5)
        self.amber = plain("Amber", 0xFFB53E, roughness=0.5)
        self.water = plain("Water", 0x2E9FD0, glow=0.35, roughness=0.3)
        self.cloud = plain("Cloud", 0xB4A0DC, glow=0.22)
        self.crystal = plain("Crystal", 0x4DE3F0, glow=0.45, roughness=0.3)
        self.lamplight = plain("Lamplight", 0xFFD56E, glow=1)
        self.moon = plain("Moon", 0xD9CDB8, glow=0.55)
        self.crater = plain("Crater", 0xBFB0AE, glow=0.55)
        self.star = plain("Star", 0xFFF3D6, glow=1)


def linear(color: int) -> Triple:
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels(color))
    return red, green, blue


def channels(color: int) -> list[float]:
    return [byte / 255 for byte in color.to_bytes(3)]


def _meadow(u: float, v: float) -> int:
    patch = math.sin(u * 17 + 2 * math.sin(v * 11)) + math.sin(v * 15 + 2 * math.sin(u * 9 + 1))
    return 0x8CCB74 if patch > 0.9 else 0x76BF70 if patch > -0.7 else 0x65B36F


def _strata(u: float, v: float) -> int:
    layers = [0x5B4C94, 0x6B559E, 0x7F5FA3, 0x74589C, 0x9A6CA2, 0xB57C9C, 0xA8739B, 0xD0937F]
    height = v + 0.02 * math.sin(u * math.tau * 3)
    return layers[min(max(int(height * len(layers)), 0), len(layers) - 1)]


def _stripes(_u: float, v: float) -> int:
    return CREAM if int(v * 5) % 2 else CORAL


def plain(
    name: str, color: int, *, glow: float = 0, roughness: float = 0.9, metallic: float = 0
) -> bpy.types.Material:
    material = bpy.data.materials.new(name)
    material.use_nodes = True
    material.use_backface_culling = True
    inputs = material.node_tree.nodes["Principled BSDF"].inputs
    inputs["Base Color"].default_value = (*linear(color), 1)
    inputs["Roughness"].default_value = roughness
    inputs["Metallic"].default_value = metallic
    inputs["Emission Color"].default_value = (*linear(color), 1)
    inputs["Emission Strength"].default_value = glow
    return material


def _painted(name: str, painter: Painter, width: int, height: int) -> bpy.types.Material:
    image = bpy.data.images.new(name, width, height)
    colors = (painter((x + 0.5) / width, (y + 0.5) / height) for y in range(height) for x in range(width))
    image.pixels = [channel for color in colors for channel in (*channels(color), 1)]
    image.pack()

    material = plain(name, 0xFFFFFF)
    tree = material.node_tree
    texture = tree.nodes.new("ShaderNodeTexImage")
    texture.image = image
    texture.extension = "EXTEND"
    tree.links.new(texture.outputs["Color"], tree.nodes["Principled BSDF"].inputs["Base Color"])
    return material
