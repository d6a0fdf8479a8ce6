"""One function for each mesh. Z is up, and buildings face -Y, where the camera is."""

import math
import random

import bpy

from palette import Palette
from shapes import Shape, pose

# Lays a turned part on its side, with its top towards -Y.
FACING = (90, 0, 0)


def island(paint: Palette) -> bpy.types.Mesh:
    shape = Shape("Island")
    oval = pose(scale=(1, 0.7, 1))
    turf = [(0, -0.4), (7.3, -0.42), (7.45, -0.16), (7.1, 0), (0, 0)]
    shape.lathe(paint.grass, turf, 26, oval, rough=(0.15, 0.15, 0), uv_from_above=True)
    cliff = [(0, -5.9), (1.8, -4.6), (3.4, -3.3), (5, -2.3), (6.4, -1.4), (6.9, -0.3)]
    shape.lathe(paint.cliff, cliff, 17, oval, rough=(0.32, 0.32, 0.2))
    for x, y, radius, depth in [(-4.2, -1.2, 1.9, 3.7), (3.6, -1.7, 2, 3.9), (-1.3, -2.7, 1.7, 3.5)]:
        spur = [(0, -depth), (radius * 0.55, -depth * 0.68), (radius, -depth * 0.35), (radius, -0.35)]
        shape.lathe(paint.cliff, spur, 6, pose((x, y, 0)), rough=(0.2, 0.2, 0.1))
    return shape.mesh()


def islet(paint: Palette) -> bpy.types.Mesh:
    shape = Shape("Islet")
    turf = [(0, -0.22), (1.25, -0.22), (1.3, -0.08), (1.15, 0), (0, 0)]
    shape.lathe(paint.grass, turf, 9, rough=(0.06, 0.06, 0), uv_from_above=True)
    shape.lathe(paint.cliff, [(0, -1.8), (0.55, -1.2), (1, -0.7), (1.1, -0.15)], 7, rough=(0.12, 0.12, 0.06))
    return shape.mesh()


def knoll(paint: Palette) -> bpy.types.Mesh:
    shape = Shape("Knoll")
    shape.lathe(paint.stone, [(1.85, 0), (1.7, 0.35), (1.45, 0.6), (0, 0.6)], 9, rough=(0.12, 0.12, 0))
    for step in range(3):
        height = 0.57 - 0.19 * step
        shape.box(paint.paving, (0.8, 0.5, height), (0, -1.45 - 0.27 * step, height / 2))
    return shape.mesh()


def pond(paint: Palette) -> bpy.types.Mesh:
    shape = Shape("Pond")
    oval = pose(scale=(1, 0.72, 1))
    shape.lathe(paint.stone, [(1.65, 0), (1.45, 0.17), (1.25, 0.02)], 13, oval, rough=(0.06, 0.06, 0.03))
    shape.drum(paint.water, 1.42, (0, 0.07), 13, oval)
    for x, y in [(-0.55, 0.1), (-0.15, -0.25), (0.6, 0.2)]:
        shape.drum(paint.leaf, 0.17, (0.07, 0.09), 6, pose((x, y, 0)))
    return shape.mesh()


def lighthouse(paint: Palette) -> bpy.types.Mesh:
    shape = Shape("Lighthouse")
    shape.drum(paint.cream, 1.12, (0, 0.25), 12)
    shape.lathe(paint.stripes, [(1, 0.25), (0.62, 3.7)], 12)
    shape.lathe(paint.slate, [(0.62, 3.6), (1, 3.85), (1, 3.95), (0, 3.95)], 12)
    shape.lathe(paint.cream, [(0.91, 4.25), (0.97, 4.25), (0.97, 4.3), (0.91, 4.3), (0.91, 4.25)], 12)
    for post in range(12):
        shape.box(paint.cream, (0.04, 0.04, 0.32), (0.94, 0, 4.1), pose(tilt=(0, 0, post * 30 + 15)))
    for post in range(4):
        shape.box(paint.slate, (0.06, 0.06, 1), (0.58, 0, 4.45), pose(tilt=(0, 0, post * 90 + 25)))
    shape.lathe(paint.coral, [(0, 4.95), (0.85, 4.95), (0.4, 5.4), (0, 5.65)], 12)
    shape.ball(paint.amber, (0.1, 0.1, 0.1), (0, 0, 5.7), 6)
    shape.box(paint.cream, (0.56, 0.3, 0.84), (0, -0.86, 0.62))
    shape.box(paint.slate, (0.4, 0.3, 0.7), (0, -0.89, 0.6))
    for y, z in [(-0.76, 1.95), (-0.62, 3.25)]:
        shape.box(paint.slate, (0.3, 0.14, 0.42), (0, y, z))
        shape.box(paint.lamplight, (0.2, 0.14, 0.32), (0, y - 0.02, z))
    return shape.mesh()


def lamp(paint: Palette) -> bpy.types.Mesh:
    shape = Shape("Lamp")
    shape.lathe(paint.lamplight, [(0, -0.5), (0.3, -0.5), (0.44, 0), (0.3, 0.5), (0, 0.5)], 8)
    return shape.mesh()


def windmill(paint: Palette) -> bpy.types.Mesh:
    shape = Shape("Windmill")
    shape.lathe(paint.stone, [(1.15, 0), (1.08, 0.45), (0, 0.45)], 8)
    shape.lathe(paint.cream, [(1.02, 0.45), (0.72, 2.5)], 8)
    shape.lathe(paint.teal, [(0, 2.45), (0.98, 2.45), (0.72, 3.05), (0, 3.6)], 8)
    shape.drum(paint.wood, 0.09, (0, 1.2), 6, pose((0, 0, 2.7), FACING))
    shape.box(paint.wood, (0.5, 0.3, 0.9), (0, -0.95, 0.45))
    for turn in (0, -90, 90):
        shape.box(paint.wood, (0.36, 0.14, 0.46), (0, -0.76, 1.6), pose(tilt=(0, 0, turn)))
        shape.box(paint.lamplight, (0.24, 0.14, 0.34), (0, -0.78, 1.6), pose(tilt=(0, 0, turn)))
    return shape.mesh()


def sails(paint: Palette) -> bpy.types.Mesh:
    shape = Shape("Sails")
    shape.ball(paint.coral, (0.18, 0.16, 0.18), (0, -0.04, 0), 6)
    for blade in range(4):
        arm = pose(tilt=(0, blade * 90 + 20, 0))
        shape.box(paint.wood, (0.08, 0.08, 1.95), (0, 0, 0.97), arm)
        shape.box(paint.cream, (0.5, 0.02, 1.4), (0.28, 0.02, 1.2), arm)
        for rib in range(4):
            shape.box(paint.wood, (0.56, 0.05, 0.035), (0.28, 0, 0.5 + rib * 0.466), arm)
    return shape.mesh()


def robot(paint: Palette) -> bpy.types.Mesh:
    """Faces +Y, which is forward (-Z) once exported."""
    shape = Shape("Robot")
    shape.lathe(paint.amber, [(0, 0.2), (0.22, 0.2), (0.33, 0.4), (0.27, 0.72), (0, 0.72)], 8)
    shape.box(paint.cream, (0.66, 0.5, 0.44), (0, 0, 0.98))
    shape.box(paint.slate, (0.54, 0.06, 0.3), (0, 0.24, 0.98))
    shape.box(paint.teal, (0.36, 0.2, 0.34), (0, -0.32, 0.52))
    shape.drum(paint.slate, 0.02, (1.2, 1.42), 4)
    shape.ball(paint.coral, (0.07, 0.07, 0.07), (0, 0, 1.45), 6)
    for side in (-1, 1):
        shape.box(paint.crystal, (0.1, 0.04, 0.15), (side * 0.13, 0.27, 0.99))
        shape.drum(paint.amber, 0.11, (-0.04, 0.04), 6, pose((side * 0.36, 0, 0.98), (0, 90, 0)))
        shape.drum(paint.cream, 0.06, (0, 0.34), 6, pose((side * 0.33, 0, 0.62), (-115, 0, -side * 15)))
        shape.drum(paint.slate, 0.18, (-0.06, 0.06), 10, pose((side * 0.28, 0, 0.18), (0, 90, 0)))
    return shape.mesh()


def crystal(paint: Palette) -> bpy.types.Mesh:
    shape = Shape("Crystal")
    shape.lathe(paint.crystal, [(0, -0.38), (0.23, -0.05), (0.19, 0.18), (0, 0.42)], 5)
    return shape.mesh()


def lantern(paint: Palette) -> bpy.types.Mesh:
    shape = Shape("Lantern")
    shape.lathe(paint.slate, [(0.12, 0), (0.045, 0.2), (0.04, 1.15), (0.13, 1.22), (0, 1.22)], 6)
    shape.lathe(paint.lamplight, [(0.11, 1.22), (0.17, 1.52)], 6)
    shape.lathe(paint.slate, [(0, 1.52), (0.24, 1.52), (0, 1.72)], 6)
    return shape.mesh()


def pine(paint: Palette) -> bpy.types.Mesh:
    shape = Shape("Pine")
    shape.drum(paint.wood, 0.11, (0, 0.5), 5)
    for radius, z in [(0.75, 0.4), (0.58, 0.95), (0.4, 1.5)]:
        shape.lathe(paint.pine, [(0, z + 0.1), (radius, z), (0, z + 1)], 7, rough=(0.04, 0.04, 0.04))
    return shape.mesh()


def cherry(paint: Palette) -> bpy.types.Mesh:
    shape = Shape("Cherry")
    shape.lathe(paint.wood, [(0.18, 0), (0.1, 0.35), (0.08, 1.3)], 5, rough=(0.03, 0.03, 0))
    for radius, at in [(0.72, (0, 0, 1.65)), (0.48, (0.58, -0.15, 1.3)), (0.45, (-0.55, -0.1, 1.35))]:
        shape.ball(paint.blossom, (radius, radius, radius * 0.85), at, 7, rough=0.1)
    return shape.mesh()


def bush(paint: Palette) -> bpy.types.Mesh:
    shape = Shape("Bush")
    shape.ball(paint.leaf, (0.38, 0.38, 0.34), (0, 0, 0.18), 6, rough=0.12)
    shape.ball(paint.leaf, (0.26, 0.26, 0.24), (0.38, -0.08, 0.12), 6, rough=0.12)
    return shape.mesh()


def flowers(paint: Palette) -> bpy.types.Mesh:
    shape = Shape("Flowers")
    for petals, x, y in [(paint.cream, 0, 0), (paint.amber, 0.22, 0.1), (paint.blossom, -0.1, 0.22)]:
        shape.lathe(paint.pine, [(0.025, 0), (0, 0.2)], 3, pose((x, y, 0)))
        shape.ball(petals, (0.07, 0.07, 0.05), (x, y, 0.19), 5)
    return shape.mesh()


def rock(paint: Palette) -> bpy.types.Mesh:
    shape = Shape("Rock")
    shape.ball(paint.stone, (0.45, 0.38, 0.34), (0, 0, 0.12), 6, rough=0.17)
    return shape.mesh()


def flagstone(paint: Palette) -> bpy.types.Mesh:
    shape = Shape("Flagstone")
    shape.lathe(paint.paving, [(0.3, 0), (0.27, 0.04), (0, 0.04)], 6, rough=(0.035, 0.035, 0))
    return shape.mesh()


def cloud(paint: Palette) -> bpy.types.Mesh:
    shape = Shape("Cloud")
    for x, y, radius in [(0, 0, 0.9), (-1.05, -0.1, 0.62), (1, -0.15, 0.7), (1.8, 0, 0.42), (-1.7, 0, 0.36)]:
        dome = [(0, -0.25), (0.85, -0.2), (1, 0.15), (0.8, 0.6), (0.4, 0.88), (0, 0.95)]
        place = pose((x, y, 0), scale=(radius, radius, radius * 0.9))
        shape.lathe(paint.cloud, dome, 8, place, rough=(0.05, 0.05, 0.04))
    return shape.mesh()


def moon(paint: Palette) -> bpy.types.Mesh:
    shape = Shape("Moon")
    shape.ball(paint.moon, (1, 1, 1), (0, 0, 0), 20, rough=0.008)
    for pitch, yaw, radius in [(62, -28, 0.22), (100, 14, 0.27), (58, 20, 0.12), (112, -34, 0.13)]:
        height = math.sqrt(1 - radius**2)
        cap = [(radius, height - 0.03), (radius, height + 0.012), (0, 1.012)]
        shape.lathe(paint.crater, cap, 9, pose(tilt=(pitch, 0, yaw)))
    return shape.mesh()


def stars(paint: Palette) -> bpy.types.Mesh:
    """A wall of stars in the XZ plane, one to a grid cell so that they neither clump nor leave gaps."""
    shape = Shape("Stars")
    scatter = random.Random(7)
    for column in range(-8, 8):
        for row in range(-4, 4):
            at = ((column + scatter.random()) * 4, 0, (row + scatter.random()) * 4)
            size = 0.04 + 0.1 * scatter.random() ** 4
            shape.lathe(paint.star, [(size, 0), (0, 0.01)], 4, pose(at, (90, 45, 0)))
    return shape.mesh()
