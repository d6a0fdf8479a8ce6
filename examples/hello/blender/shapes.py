"""Low-poly meshes, put together from turned profiles and boxes."""

import itertools
import math
import random
from collections.abc import Sequence

import bpy
from mathutils import Euler, Matrix, Vector

Pair = tuple[float, float]
Triple = tuple[float, float, float]

ORIGIN: Triple = (0, 0, 0)


def pose(at: Triple = ORIGIN, tilt: Triple = ORIGIN, scale: Triple = (1, 1, 1)) -> Matrix:
    """`tilt` is in degrees about X, Y and Z."""
    return Matrix.LocRotScale(Vector(at), Euler([math.radians(angle) for angle in tilt]), Vector(scale))


class Shape:
    """Collects parts, then makes one flat-shaded mesh of them."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._random = random.Random(name)
        self._vertices: list[Vector] = []
        self._uvs: list[Pair] = []
        self._faces: list[list[int]] = []
        self._face_materials: list[bpy.types.Material] = []

    def lathe(
        self,
        material: bpy.types.Material,
        profile: Sequence[Pair],
        sides: int,
        place: Matrix | None = None,
        *,
        rough: Triple = ORIGIN,
        uv_from_above: bool = False,
    ) -> None:
        """Turns (radius, height) points, listed from the bottom up, about Z. A radius of 0 closes an end.

        `rough` is how far each vertex may stray along each axis. A texture's V follows the height, unless
        the texture is laid on from above.
        """
        bottom, top = min(z for _, z in profile), max(z for _, z in profile)
        width = 2 * max(radius for radius, _ in profile)
        rings = []
        for radius, z in profile:
            ring = []
            for side in range(sides if radius else 1):
                # Starting half a step round puts a flat face, not an edge, on each axis.
                angle = math.tau * (side + 0.5) / sides
                point = Vector((radius * math.cos(angle), radius * math.sin(angle), z))
                point += Vector([self._random.uniform(-limit, limit) for limit in rough])
                v = point.y / width + 0.5 if uv_from_above else (point.z - bottom) / (top - bottom)
                ring.append(len(self._vertices))
                self._vertices.append(place @ point if place else point)
                self._uvs.append((point.x / width + 0.5, v))
            rings.append(ring if radius else ring * sides)

        for lower, upper in itertools.pairwise(rings):
            for side in range(sides):
                a, b, c, d = lower[side - 1], lower[side], upper[side], upper[side - 1]
                # A roughened quad is not flat, and two facets catch the light better anyway.
                for corners in [(a, b, c), (a, c, d)] if any(rough) else [(a, b, c, d)]:
                    face = list(dict.fromkeys(corners))
                    if len(face) >= 3:
                        self._faces.append(face)
                        self._face_materials.append(material)

    def loft(self, material: bpy.types.Material, lines: Sequence[Sequence[Triple]]) -> None:
        """Spans faces between equally long lines. From outside, each runs right and lies above the last."""
        first, count = len(self._vertices), len(lines[0])
        self._vertices += [Vector(point) for line in lines for point in line]
        self._uvs += [(0, 0)] * count * len(lines)
        for row, column in itertools.product(range(len(lines) - 1), range(count - 1)):
            corner = first + row * count + column
            self._faces.append([corner, corner + 1, corner + count + 1, corner + count])
            self._face_materials.append(material)

    def drum(
        self, material: bpy.types.Material, radius: float, span: Pair, sides: int, place: Matrix | None = None
    ) -> None:
        bottom, top = span
        self.lathe(material, [(0, bottom), (radius, bottom), (radius, top), (0, top)], sides, place)

    def box(
        self, material: bpy.types.Material, size: Triple, at: Triple, place: Matrix | None = None
    ) -> None:
        local = pose(at, scale=size)
        self.drum(material, math.sqrt(0.5), (-0.5, 0.5), 4, place @ local if place else local)

    def ball(
        self, material: bpy.types.Material, size: Triple, at: Triple, sides: int = 8, rough: float = 0
    ) -> None:
        """`size` holds the three radii."""
        bands = sides // 2 + 1
        angles = [math.pi * band / bands for band in range(1, bands)]
        profile = [(0, -1), *((math.sin(angle), -math.cos(angle)) for angle in angles), (0, 1)]
        self.lathe(material, profile, sides, pose(at, scale=size), rough=(rough, rough, rough))

    def mesh(self) -> bpy.types.Mesh:
        mesh = bpy.data.meshes.new(self._name)
        mesh.from_pydata(self._vertices, [], self._faces, shade_flat=True)
        materials = list(dict.fromkeys(self._face_materials))
        for material in materials:
            mesh.materials.append(material)
        mesh.polygons.foreach_set("material_index", [materials.index(each) for each in self._face_materials])
        # UVs would be a quarter of the file, so only textured meshes get them.
        if any(node.type == "TEX_IMAGE" for material in materials for node in material.node_tree.nodes):
            uvs = [value for loop in mesh.loops for value in self._uvs[loop.vertex_index]]
            mesh.uv_layers.new().data.foreach_set("uv", uvs)
        return mesh
