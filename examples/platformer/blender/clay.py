"""Soft, toy-like meshes, whose colours are painted on their vertices. Colours are sRGB, as 0xRRGGBB."""

import itertools
import math
import random
from collections.abc import Callable, Sequence

import bpy
from mathutils import Matrix, Vector

from palette import linear
from shapes import ORIGIN, Pair, Triple, pose

# One colour, or several at even steps from a part's bottom to its top.
Paint = int | Sequence[int]
# Gives the factor on a ring's radius, from the ring's number and an angle.
Outline = Callable[[int, float], float]


def finish(
    name: str, *, roughness: float = 0.85, metallic: float = 0, glow: int = 0, strength: float = 1
) -> bpy.types.Material:
    """The material of that name, which shows the vertices' colours."""
    if name in bpy.data.materials:
        return bpy.data.materials[name]
    material = bpy.data.materials.new(name)
    material.use_nodes = material.use_backface_culling = True
    tree = material.node_tree
    inputs = tree.nodes["Principled BSDF"].inputs
    inputs["Roughness"].default_value, inputs["Metallic"].default_value = roughness, metallic
    inputs["Emission Color"].default_value = (*linear(glow), 1)
    inputs["Emission Strength"].default_value = strength
    tree.links.new(tree.nodes.new("ShaderNodeVertexColor").outputs["Color"], inputs["Base Color"])
    return material


def glowing(color: int, strength: float) -> bpy.types.Material:
    return finish(f"Glow {color:06X} {strength}", roughness=0.4, glow=color, strength=strength)


def blend(paint: Paint, share: float) -> Vector:
    """The linear colour that share of the way up."""
    stops = [Vector(linear(color)) for color in ([paint] if isinstance(paint, int) else paint)]
    place = min(max(share, 0), 1) * (len(stops) - 1)
    return stops[math.floor(place)].lerp(stops[math.ceil(place)], place % 1)


class Clay:
    """Collects parts, then makes one mesh of them. A part takes the `material` and `bone` set before it."""

    def __init__(self, name: str, material: bpy.types.Material | None = None) -> None:
        self.name = name
        self.material = material or finish("Matte")
        self.bone = ""
        self.dice = random.Random(name)
        # The bone of each vertex.
        self.bones: list[str] = []
        self._points: list[Vector] = []
        self._colors: list[Vector] = []
        self._faces: list[tuple[list[int], bpy.types.Material, bool]] = []

    def skin(self, paint: Paint, rings: Sequence[Sequence[Vector]], *, smooth: bool = True) -> None:
        """Spans faces between rings, each counter-clockwise seen from the next. A point closes an end."""
        sides, numbers = max(len(ring) for ring in rings), []
        for index, ring in enumerate(rings):
            numbers.append([len(self._points) + side % len(ring) for side in range(sides)])
            self._points += ring
            self._colors += [blend(paint, index / (len(rings) - 1))] * len(ring)
            self.bones += [self.bone] * len(ring)
        for (lower, upper), side in itertools.product(itertools.pairwise(numbers), range(sides)):
            corners = dict.fromkeys((lower[side - 1], lower[side], upper[side], upper[side - 1]))
            self._faces.append((list(corners), self.material, smooth))

    def lathe(
        self,
        paint: Paint,
        profile: Sequence[Pair],
        sides: int = 12,
        place: Matrix | None = None,
        *,
        outline: Outline = lambda ring, angle: 1,
        smooth: bool = True,
    ) -> None:
        """Turns (radius, height) points, listed from the bottom up, about Z."""
        rings = []
        for ring, (radius, z) in enumerate(profile):
            angles = [math.tau * side / sides for side in range(sides if radius else 1)]
            spokes = [(angle, radius * outline(ring, angle)) for angle in angles]
            points = [
                Vector((reach * math.cos(angle), reach * math.sin(angle), z)) for angle, reach in spokes
            ]
            rings.append([place @ point if place else point for point in points])
        self.skin(paint, rings, smooth=smooth)

    def ball(
        self, paint: Paint, size: float | Triple, at: Triple = ORIGIN, tilt: Triple = ORIGIN, sides: int = 12
    ) -> None:
        """`size` is its radius, or its three radii."""
        bands = sides * 2 // 3
        angles = [math.pi * band / bands for band in range(1, bands)]
        profile = [(0, -1), *((math.sin(angle), -math.cos(angle)) for angle in angles), (0, 1)]
        self.lathe(paint, profile, sides, pose(at, tilt, size if isinstance(size, tuple) else (size,) * 3))

    def tube(self, paint: Paint, radius: float, path: Sequence[Triple], sides: int = 8) -> None:
        """A sausage with round ends. Its path must not run along Y."""
        points, rings = [Vector(point) for point in path], []
        for index, point in enumerate(points):
            along = (points[min(index + 1, len(points) - 1)] - points[max(index - 1, 0)]).normalized()
            across = along.cross((0, 1, 0)).normalized()
            bends = {0: (-90, -60, -30, 0), len(points) - 1: (0, 30, 60, 90)}.get(index, (0,))
            for bend in map(math.radians, bends):
                middle, spoke = point + along * radius * math.sin(bend), across * radius * math.cos(bend)
                turns = range(sides if math.cos(bend) > 0.01 else 1)
                rings.append(
                    [middle + Matrix.Rotation(math.tau * it / sides, 3, along) @ spoke for it in turns]
                )
        self.skin(paint, rings)

    def stone(self, paint: Paint, profile: Sequence[Pair], sides: int, place: Matrix | None = None) -> None:
        """As `lathe`, but chipped."""
        self.lathe(
            paint, profile, sides, place, outline=lambda *_: self.dice.uniform(0.9, 1.06), smooth=False
        )

    def tint(self, paint: Paint, share_at: Callable[[Vector], float]) -> None:
        """Paints over all that it has so far."""
        self._colors = [blend(paint, share_at(point)) for point in self._points]

    def mesh(self) -> bpy.types.Mesh:
        mesh = bpy.data.meshes.new(self.name)
        corners, materials, smooth = zip(*self._faces, strict=True)
        mesh.from_pydata(self._points, [], corners)
        for material in (slots := list(dict.fromkeys(materials))):
            mesh.materials.append(material)
        mesh.polygons.foreach_set("material_index", [slots.index(material) for material in materials])
        mesh.polygons.foreach_set("use_smooth", smooth)
        layer = mesh.color_attributes.new("Color", "FLOAT_COLOR", "POINT")
        layer.data.foreach_set("color", [channel for color in self._colors for channel in (*color, 1)])
        return mesh
