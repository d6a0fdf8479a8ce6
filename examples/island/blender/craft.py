"""The meshes of all that is built: the boat, the buoys, the jetty, the lighthouse and the night sky."""

import math
import random

import bpy
from mathutils import Vector

from palette import CORAL, CREAM, plain
from shapes import Shape, Triple, pose

# From stern to bow: y, half the beam, and how far the deck's edge rises.
STATIONS = [
    (-2.3, 0.8, 0.06),
    (-1.3, 1, 0),
    (0, 1.05, 0.02),
    (1.1, 0.88, 0.12),
    (2, 0.48, 0.28),
    (2.6, 0.03, 0.42),
]

LANTERN: Triple = (0, -1.95, 2.15)
BUOY_LAMP: Triple = (0, 0, 2.25)
LIGHTHOUSE_LAMP: Triple = (0, 0, 14.3)


class Paints:
    def __init__(self) -> None:
        self.cream = _paint("Cream", CREAM)
        self.coral = _paint("Coral", CORAL)
        self.navy = _paint("Navy", 0x24466B)
        self.wood = _paint("Wood", 0x86543F)
        self.deck = _paint("Deck", 0xD2A06A)
        self.amber = _paint("Amber", 0xFFB53E)
        self.stone = _paint("Stone", 0x8F8B88)
        self.glass = _paint("Glass", 0x35566B)
        self.foam = _paint("Foam", 0xFFFFFF)
        self.black = _paint("Black", 0x000000)


def hull(paint: Paints) -> bpy.types.Mesh:
    shape = Shape("Hull")
    shape.loft(paint.navy, [_strake(0, -0.5), _strake(0.7, -0.32), _strake(0.9, 0.1)])
    shape.loft(paint.cream, [_strake(0.9, 0.1), _strake(0.93, 0.2)])
    shape.loft(paint.coral, [_strake(0.93, 0.2), _strake(1, 0.58)])
    rail = [(1, 0.58), (1.05, 0.58), (1.05, 0.68), (0.9, 0.68)]
    shape.loft(paint.wood, [_strake(*line) for line in rail])
    shape.loft(paint.cream, [_strake(0.9, 0.68), _strake(0.87, 0.35)])
    shape.loft(paint.deck, [_strake(0.87, 0.35), _strake(0, 0.37)])
    return shape.mesh()


def _strake(width: float, z: float) -> list[Triple]:
    """A line round the hull, at a share of its full width. The stem rakes, and the sheer grows upward."""
    length = 0.93 + 0.12 * z - 0.12 * max(1 - width, 0)
    side = [(beam * width, y * length, z + rise * (z + 0.9) / 1.4) for y, beam, rise in STATIONS]
    return [*side, *((-x, y, up) for x, y, up in reversed(side)), side[0]]


def cabin(paint: Paints) -> bpy.types.Mesh:
    shape = Shape("Cabin")
    shape.box(paint.cream, (1.2, 1.3, 1.4), (0, 0.35, 1.05))
    shape.box(paint.coral, (1.45, 1.65, 0.1), (0, 0.35, 1.8))
    shape.box(paint.wood, (0.45, 0.04, 1.1), (-0.25, -0.31, 0.95))
    shape.box(paint.cream, (0.8, 0.7, 0.35), (0, 1.3, 0.6))
    shape.drum(paint.amber, 0.19, (1.8, 2.4), 8, pose((0, 0.3, 0)))
    shape.drum(paint.cream, 0.21, (2.4, 2.55), 8, pose((0, 0.3, 0)))
    shape.box(paint.wood, (0.5, 0.5, 0.42), (0.42, -0.85, 0.58))
    shape.lathe(paint.amber, [(0.18, 0.36), (0.23, 0.62), (0.18, 0.88), (0, 0.88)], 8, pose((-0.5, -1.4, 0)))
    ring = [(0.17, 0), (0.22, -0.06), (0.3, 0), (0.22, 0.06), (0.17, 0)]
    for side in (-1, 1):
        shape.lathe(paint.coral, ring, 10, pose((0.64 * side, 0.35, 0.85), (0, 90, 0)))

    x, y, z = LANTERN
    shape.drum(paint.wood, 0.04, (0.35, z - 0.12), 6, pose((x, y, 0)))
    shape.lathe(paint.navy, [(0, 0.12), (0.17, 0.12), (0, 0.28)], 6, pose(LANTERN))
    return shape.mesh()


def windows(paint: Paints) -> bpy.types.Mesh:
    shape = Shape("Windows")
    for offset in (-0.29, 0.29):
        shape.box(paint.glass, (1.24, 0.44, 0.38), (0, 0.35 + offset, 1.43))
        shape.box(paint.glass, (0.42, 0.04, 0.38), (offset, 1, 1.43))
    shape.box(paint.glass, (0.38, 0.04, 0.38), (0.29, -0.3, 1.43))
    return shape.mesh()


def lamp(paint: Paints) -> bpy.types.Mesh:
    """A glass that is 2 m each way."""
    shape = Shape("Lamp")
    shape.lathe(paint.glass, [(0, -1), (0.7, -1), (1, 1), (0, 1)], 8)
    return shape.mesh()


def foam(paint: Paints) -> bpy.types.Mesh:
    shape = Shape("Foam")
    shape.ball(paint.foam, (0.5, 0.5, 0.5), (0, 0, 0), 6)
    return shape.mesh()


def buoy(paint: Paints) -> bpy.types.Mesh:
    shape = Shape("Buoy")
    shape.lathe(paint.coral, [(0, -0.5), (0.7, -0.4), (0.9, 0.25), (0.5, 0.45), (0.38, 1)], 8)
    shape.lathe(paint.cream, [(0.38, 1), (0.27, 1.5)], 8)
    shape.lathe(paint.coral, [(0.27, 1.5), (0.18, 1.9), (0.34, 2), (0, 2)], 8)
    shape.lathe(paint.navy, [(0, 2.5), (0.36, 2.5), (0, 2.8)], 8)
    return shape.mesh()


def jetty(paint: Paints) -> bpy.types.Mesh:
    """It runs 24 m along -Y."""
    shape = Shape("Jetty")
    for plank in range(30):
        shape.box(paint.deck, (2.6 + 0.15 * math.sin(plank * 2.4), 0.72, 0.12), (0, -0.8 * plank, 1.2))
    for post in range(12):
        shape.drum(paint.wood, 0.16, (-6, 1.8), 6, pose((1.3 if post % 2 else -1.3, post // 2 * -4.6, 0)))
    shape.drum(paint.wood, 0.08, (1.8, 3.6), 6, pose((1.3, -23, 0)))
    return shape.mesh()


def cottage(paint: Paints) -> bpy.types.Mesh:
    """Its walls fit `windows` at three times the size."""
    shape = Shape("Cottage")
    shape.box(paint.cream, (3.6, 3.9, 5), (0, 0, 0.6))
    shape.drum(paint.coral, 1, (-1, 1), 3, pose((0, 0, 3.8), (0, 90, 0), (1.5, 2.8, 2.2)))
    shape.box(paint.wood, (1, 0.1, 2.2), (-0.8, -1.96, 1.1))
    shape.box(paint.stone, (0.6, 0.6, 2), (1, 0.8, 4.6))
    return shape.mesh()


def lighthouse(paint: Paints) -> bpy.types.Mesh:
    shape = Shape("Lighthouse")
    shape.drum(paint.stone, 3.1, (-1, 0.8), 12)
    for band in range(5):
        profile = [(2.5 - 0.2 * step, 0.8 + 2.4 * step) for step in (band, band + 1)]
        shape.lathe(paint.coral if band % 2 else paint.cream, profile, 12)
    shape.lathe(paint.navy, [(1.5, 12.4), (2.3, 13), (2.3, 13.3), (0, 13.3)], 12)
    shape.lathe(paint.coral, [(0, 15.3), (1.8, 15.3), (0.2, 16.8), (0, 17.8)], 12)
    for index in range(6):
        shape.box(paint.navy, (0.12, 0.12, 2), (1.3, 0, 14.3), pose(tilt=(0, 0, 60 * index)))
    shape.box(paint.wood, (1.1, 0.4, 2), (0, -2.25, 1.8))
    return shape.mesh()


def beams(paint: Paints) -> bpy.types.Mesh:
    """Cones within cones, which make a see-through beam fade toward its rim and its end."""
    shape = Shape("Beams")
    for tilt in (93, 267):
        for step in range(1, 17):
            length, spread = 7 * step, 0.09 - 0.003 * step
            profile = [(0.4, 0), (0.4 + spread * length * 0.6, length * 0.6), (0, length)]
            shape.lathe(paint.black, profile, 8, pose(tilt=(tilt, 0, 0)))
    return shape.mesh()


def stars(paint: Paints) -> bpy.types.Mesh:
    shape, chance = Shape("Stars"), random.Random(1)
    for _ in range(900):
        toward = Vector([chance.gauss(0, 1) for _ in range(3)]).normalized()
        place = toward.to_track_quat("-Z", "Y").to_matrix().to_4x4() @ pose((0, 0, -900))
        shape.lathe(paint.black, [(0.8 + 1.2 * chance.random() ** 3, 0), (0, 0.01)], 3, place)
    return shape.mesh()


def moon(paint: Paints) -> bpy.types.Mesh:
    shape = Shape("Moon")
    shape.drum(paint.black, 22, (0, 1), 24)
    return shape.mesh()


def _paint(name: str, color: int) -> bpy.types.Material:
    return plain(name, color, roughness=0.7)
