"""One function for each mesh. Z is up, and buildings face -Y, where the player starts."""

import math

import bpy

from palette import Palette
from shapes import Shape, pose

TERRACE_HEIGHT = 2
TOWER_HEIGHT = 5
WHEEL_RADIUS = 0.4
CRATE_SIZE = 0.7

# Lays a turned part on its side, along X.
SIDEWAYS = (0, 90, 0)


def meadow(paint: Palette) -> bpy.types.Mesh:
    shape = Shape("Meadow")
    turf = [(0, -0.8), (19.3, -0.8), (19.6, -0.3), (19, 0), (0, 0)]
    shape.lathe(paint.grass, turf, 36, rough=(0.3, 0.3, 0), uv_from_above=True)
    return shape.mesh()


def cliff(paint: Palette) -> bpy.types.Mesh:
    shape = Shape("Cliff")
    profile = [(0, -14), (5, -11), (9.5, -8), (14, -5.4), (17.3, -3), (18.6, -0.7)]
    shape.lathe(paint.cliff, profile, 23, rough=(0.6, 0.6, 0.35))
    for x, y, radius, depth in [(-11, -8, 4.5, 9), (10, -9, 4.8, 10), (-2, -13, 4, 8)]:
        spur = [(0, -depth), (radius * 0.55, -depth * 0.68), (radius, -depth * 0.35), (radius, -0.8)]
        shape.lathe(paint.cliff, spur, 6, pose((x, y, 0)), rough=(0.4, 0.4, 0.2))
    return shape.mesh()


def terrace(paint: Palette) -> bpy.types.Mesh:
    shape = Shape("Terrace")
    shape.box(paint.stone, (7.8, 4.8, TERRACE_HEIGHT - 0.2), (0, 0, TERRACE_HEIGHT / 2 - 0.1))
    shape.box(paint.paving, (8, 5, 0.2), (0, 0, TERRACE_HEIGHT - 0.1))
    shape.box(paint.coral, (8, 0.2, 0.12), (0, 2.4, TERRACE_HEIGHT + 0.8))
    for post in range(9):
        shape.box(paint.cream, (0.14, 0.14, 0.8), (post * 0.96 - 3.84, 2.4, TERRACE_HEIGHT + 0.4))
    return shape.mesh()


def stairs(paint: Palette) -> bpy.types.Mesh:
    """The origin is on the ground, under the top step's far edge."""
    shape = Shape("Stairs")
    steps, tread = 8, 0.5
    for step in range(steps):
        height = TERRACE_HEIGHT * (steps - step) / steps
        material = paint.cream if step % 2 else paint.coral
        shape.box(material, (2.4, tread, height), (0, -tread * (step + 0.5), height / 2))
    return shape.mesh()


def ramp(paint: Palette) -> bpy.types.Mesh:
    """The origin is on the ground, under the top edge. The low end is sunk into the turf."""
    shape = Shape("Ramp")
    slope = math.radians(18)
    planks = 10
    plank = TERRACE_HEIGHT / math.sin(slope) / planks
    deck = pose((0, 0, TERRACE_HEIGHT), (math.degrees(slope), 0, 0))
    for index in range(planks):
        material = paint.cream if index % 2 else paint.teal
        shape.box(material, (3.2, plank, 0.2), (0, -plank * (index + 0.5), -0.1), deck)
    for x in (-1.4, 1.4):
        for y in (-0.4, -2.6):
            height = TERRACE_HEIGHT + y * math.tan(slope) - 0.1
            shape.box(paint.wood, (0.2, 0.2, height), (x, y, height / 2))
    return shape.mesh()


def tower(paint: Palette) -> bpy.types.Mesh:
    shape = Shape("Tower")
    shape.box(paint.stone, (4.8, 5.8, TOWER_HEIGHT - 0.3), (0, 0, TOWER_HEIGHT / 2 - 0.15))
    shape.box(paint.paving, (5, 6, 0.3), (0, 0, TOWER_HEIGHT - 0.15))
    for x in (-1, 1):
        shape.box(paint.slate, (0.2, 0.1, TOWER_HEIGHT - 0.3), (x, -2.95, TOWER_HEIGHT / 2 - 0.15))
        for y in (-1.3, 1.3):
            shape.box(paint.slate, (0.1, 0.8, 1.2), (x * 2.4, y, 3.2))
            shape.box(paint.lamplight, (0.1, 0.56, 0.96), (x * 2.43, y, 3.2))
    return shape.mesh()


def lift(paint: Palette) -> bpy.types.Mesh:
    shape = Shape("Lift")
    shape.box(paint.amber, (3, 3, 0.19), (0, 0, 0.095))
    shape.box(paint.slate, (2.4, 2.4, 0.1), (0, 0, 0.15))
    return shape.mesh()


def yard(paint: Palette) -> bpy.types.Mesh:
    """Walls round a square of 6 m. The origin is in the doorway, which is 1.8 m wide."""
    shape = Shape("Yard")
    walls = [(-2.1, 0, 1.8, 0.3), (2.1, 0, 1.8, 0.3), (-3, 3, 0.3, 6), (3, 3, 0.3, 6), (0, 6, 6, 0.3)]
    for x, y, width, depth in walls:
        shape.box(paint.cream, (width, depth, 1.5), (x, y, 0.75))
        shape.box(paint.coral, (width + 0.1, depth + 0.1, 0.14), (x, y, 1.57))
    for x, y, height in [(-3, 0, 1.9), (3, 0, 1.9), (-3, 6, 1.9), (3, 6, 1.9), (-1.1, 0, 2.5), (1.1, 0, 2.5)]:
        width = 0.4 if abs(x) < 3 else 0.56
        shape.box(paint.stone, (width, 0.56, height), (x, y, height / 2))
        shape.ball(paint.amber, (0.18, 0.18, 0.18), (x, y, height + 0.15), 6)
    shape.drum(paint.teal, 0.4, (1.9, 2.7), 8, pose((0, 5.7, 0)))
    shape.drum(paint.stone, 0.25, (0, 1.9), 8, pose((0, 5.7, 0)))
    return shape.mesh()


def door(paint: Palette) -> bpy.types.Mesh:
    """The origin is at the foot of the hinge, and the leaf reaches along +X."""
    shape = Shape("Door")
    for plank in range(5):
        height = 2 - 0.08 * abs(plank - 2) ** 1.5
        shape.box(paint.teal, (0.31, 0.08, height), (0.16 + plank * 0.33, 0, height / 2))
    for z in (0.4, 1.4):
        shape.box(paint.slate, (1.63, 0.12, 0.14), (0.82, 0, z))
    shape.ball(paint.amber, (0.07, 0.12, 0.07), (1.42, 0, 0.95), 6)
    return shape.mesh()


def vault(paint: Palette) -> bpy.types.Mesh:
    """The origin is in the doorway."""
    shape = Shape("Vault")
    for x in (-1.3, 1.3):
        shape.box(paint.cream, (0.4, 3, 2.4), (x, 1.3, 1.2))
    shape.box(paint.cream, (2.2, 0.3, 2.4), (0, 2.65, 1.2))
    shape.box(paint.stone, (3.2, 3.2, 0.3), (0, 1.3, 2.55))
    shape.lathe(paint.teal, [(0, 2.7), (2.55, 2.7), (0, 4.1)], 4, pose((0, 1.3, 0)))
    return shape.mesh()


def gate(paint: Palette) -> bpy.types.Mesh:
    shape = Shape("Gate")
    for bar in range(7):
        shape.box(paint.slate, (0.07, 0.07, 2.4), (bar * 0.33 - 0.99, 0, 1.2))
    for z in (0.3, 2.1):
        shape.box(paint.amber, (2.2, 0.1, 0.12), (0, 0, z))
    return shape.mesh()


def plate(paint: Palette) -> bpy.types.Mesh:
    shape = Shape("Plate")
    shape.box(paint.slate, (1.9, 1.9, 0.02), (0, 0, 0.01))
    shape.box(paint.amber, (1.6, 1.6, 0.02), (0, 0, 0.02))
    shape.box(paint.wood, (CRATE_SIZE, CRATE_SIZE, 0.02), (0, 0, 0.03))
    return shape.mesh()


def crate(paint: Palette) -> bpy.types.Mesh:
    shape = Shape("Crate")
    beam = 0.1
    inner, reach = CRATE_SIZE - 0.05, (CRATE_SIZE - beam) / 2
    shape.box(paint.amber, (inner, inner, inner), (0, 0, 0))
    for a in (-reach, reach):
        for b in (-reach, reach):
            shape.box(paint.wood, (CRATE_SIZE, beam, beam), (0, a, b))
            shape.box(paint.wood, (beam, CRATE_SIZE - 2 * beam, beam), (a, 0, b))
            shape.box(paint.wood, (beam, beam, CRATE_SIZE - 2 * beam), (a, b, 0))
    return shape.mesh()


def block(material: bpy.types.Material) -> bpy.types.Mesh:
    shape = Shape("Block")
    shape.box(material, (0.6, 0.6, 0.6), (0, 0, 0))
    return shape.mesh()


def ball(paint: Palette) -> bpy.types.Mesh:
    shape = Shape("Ball")
    shape.ball(paint.stripes, (0.3, 0.3, 0.3), (0, 0, 0), 12)
    return shape.mesh()


def roundabout(paint: Palette) -> bpy.types.Mesh:
    shape = Shape("Roundabout")
    shape.drum(paint.blossom, 1.8, (0, 0.19), 16)
    shape.drum(paint.amber, 0.35, (0.1, 0.2), 8)
    for spoke in range(6):
        shape.box(paint.cream, (1.2, 0.3, 0.1), (1.05, 0, 0.15), pose(tilt=(0, 0, spoke * 60)))
    return shape.mesh()


def chassis(paint: Palette) -> bpy.types.Mesh:
    """Faces +Y. The origin is level with the axles."""
    shape = Shape("Chassis")
    shape.box(paint.coral, (1.1, 2.6, 0.36), (0, 0, 0.08))
    shape.box(paint.coral, (1, 0.9, 0.24), (0, 0.75, 0.36))
    shape.box(paint.cream, (0.3, 0.92, 0.24), (0, 0.75, 0.37))
    shape.box(paint.slate, (0.9, 0.16, 0.6), (0, -0.8, 0.54))
    shape.box(paint.cream, (1.4, 0.34, 0.06), (0, -1.2, 0.72))
    shape.drum(paint.slate, 0.18, (0, 0.04), 8, pose((0, 0.24, 0.6), (60, 0, 0)))
    for side in (-1, 1):
        shape.box(paint.slate, (0.06, 0.16, 0.45), (side * 0.4, -1.2, 0.48))
        shape.box(paint.lamplight, (0.22, 0.06, 0.16), (side * 0.34, 1.3, 0.12))
        shape.drum(paint.slate, 0.06, (-0.9, 0.9), 6, pose((0, side * 0.9, 0), SIDEWAYS))
    return shape.mesh()


def wheel(paint: Palette) -> bpy.types.Mesh:
    shape = Shape("Wheel")
    edge = WHEEL_RADIUS - 0.06
    tyre = [(0, -0.15), (edge, -0.15), (WHEEL_RADIUS, -0.09), (WHEEL_RADIUS, 0.09), (edge, 0.15), (0, 0.15)]
    shape.lathe(paint.slate, tyre, 14, pose(tilt=SIDEWAYS))
    shape.drum(paint.cream, 0.22, (-0.16, 0.16), 7, pose(tilt=SIDEWAYS))
    shape.box(paint.amber, (0.34, 0.3, 0.08), (0, 0, 0))
    return shape.mesh()
