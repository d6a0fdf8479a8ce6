"""The land and what grows on it. Each function makes its mesh once for a level."""

import math
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

import bpy
from mathutils import Vector, noise

from clay import Clay, finish, glowing
from shapes import pose
from themes import Theme

Arguments = ParamSpec("Arguments")

# How far a sea stack reaches below its turf.
STACK_DEPTH = 24


def shared(sculpt: Callable[Arguments, Clay]) -> Callable[Arguments, bpy.types.Mesh]:
    """Has equal calls give one mesh, so that their objects are linked duplicates."""

    @wraps(sculpt)
    def mesh(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> bpy.types.Mesh:
        clay = sculpt(*arguments, **keywords)
        return bpy.data.meshes.get(clay.name) or clay.mesh()

    return mesh


@shared
def island(theme: Theme, radius: float) -> Clay:
    """Its turf is level with its origin."""
    clay, lobes = Clay(f"Island {radius}"), round(radius * 2 + 4)
    lip = [(radius - 0.5, -0.62), (radius + 0.02, -0.55), (radius + 0.16, -0.3), (radius + 0.06, -0.07)]
    lawn = [(radius - 0.2, 0), *((radius * step / 6, 0) for step in (5, 4, 3, 2, 0))]
    scallop = [0.1, 0.17, 0.12, 0.06, 0.03, *[0] * 5]
    clay.lathe(
        0, lip + lawn, lobes * 5, outline=lambda ring, a: 1 + scallop[ring] * math.sin(a * lobes) / radius
    )
    clay.tint(theme.turf, lambda point: 0.62 + point.z * 1.1 + 0.5 * noise.noise(point * 0.45))

    if theme.is_night:
        steps = [(0, -1.75), (0.22, -1.35), (0.4, -1), (0.62, -0.8), (0.7, -0.52), (0.9, -0.36)]
        profile = [(radius * share, radius * depth - 0.5) for share, depth in steps]
        clay.stone(theme.cliff, [*profile, (radius * 0.92, -0.4)], lobes)
        return clay
    # Each stratum has its own colour, and a ledge.
    depths = [-STACK_DEPTH, -17, -13, -10, -7.6, -5.6, -3.9, -2.6, -1.5, -0.4]
    for index in range(len(depths) - 1):
        bottom, top = depths[index : index + 2]
        reach = radius * (0.86 + 0.05 * (index % 2) - 0.012 * bottom)
        paint = theme.cliff[2 * (index % 2) :][:2]
        profile = [
            (reach * 0.9, bottom - 0.1),
            (reach, bottom + 0.3),
            (reach * 0.98, top - 0.2),
            (reach * 0.8, top),
        ]
        clay.stone(paint, profile, lobes)
    return clay


@shared
def tree(theme: Theme, kind: int) -> Clay:
    clay = Clay(f"Tree {kind}")
    for x, y, z, size in [
        (0, 0, 3.2, 1.15),
        (0.9, 0.2, 2.55, 0.85),
        (-0.85, 0.3, 2.6, 0.9),
        (0, -0.75, 2.5, 0.8),
    ]:
        clay.ball(0, (size, size, size * 0.88), (x, y, z), sides=16)
    clay.tint(theme.leaves[kind], lambda point: (point.z - 1.8) / 2.4)
    clay.lathe((0x5E3B33, 0x94603F), [(0.38, -0.1), (0.24, 0.25), (0.17, 1), (0.2, 2.4)], 8)
    if theme.is_night:
        for x, y, z in [(1.2, -0.2, 1.6), (-1.1, -0.1, 1.55), (0.1, -1.1, 1.5), (-0.2, 0.8, 1.8)]:
            clay.material = glowing(0xC89858, 0.4)
            clay.lathe(0xC89858, [(0.014, z), (0.014, z + 1)], 4, pose((x, y, 0)))
            clay.material = glowing(0xFFC65C, 5)
            clay.ball(0xFFE9B0, (0.08, 0.08, 0.11), (x, y, z), sides=6)
    return clay


@shared
def bush(theme: Theme) -> Clay:
    clay = Clay("Bush")
    for x, y, size in [(0, 0, 0.55), (0.5, 0.1, 0.38), (-0.45, -0.1, 0.42)]:
        clay.ball(0, size, (x, y, size * 0.5))
    clay.tint(theme.leaves[theme.is_night], lambda point: point.z / 0.95)
    for x, y, z in [(0.2, -0.4, 0.6), (-0.5, -0.38, 0.5), (0.62, -0.15, 0.45), (-0.15, 0.3, 0.72)]:
        clay.ball(theme.petals[2], 0.07, (x, y, z), sides=6)
    return clay


@shared
def boulder(theme: Theme) -> Clay:
    """By night, a cluster of crystals."""
    clay = Clay("Boulder")
    if not theme.is_night:
        for at, size in [((0, 0, 0), 1), ((0.6, -0.25, 0), 0.5)]:
            profile = [(0.5, -0.1), (0.56, 0.22), (0.36, 0.55), (0, 0.62)]
            clay.stone((0x8A8CA8, 0xDAD8E0), profile, 7, pose(at, scale=(size, size, size)))
        return clay
    clay.material = glowing(0x2FC4FF, 0.9)
    for lean, turn, size in [(5, 0, 1.1), (32, 20, 0.7), (38, 150, 0.55), (28, 260, 0.8)]:
        place = pose(tilt=(lean, 0, turn), scale=(size, size, size))
        clay.lathe((0x2030A0, 0xE0FFFF), [(0.12, -0.1), (0.22, 1), (0, 1.4)], 5, place, smooth=False)
    return clay


@shared
def tufts(theme: Theme, kind: int) -> Clay:
    """A patch of grass and flowers, 1.5 m across."""
    clay = Clay(f"Tufts {kind}")
    spots = [Vector((clay.dice.uniform(-0.6, 0.6), clay.dice.uniform(-0.6, 0.6), 0)) for _ in range(8)]
    for spot in spots:
        for blade in range(3):
            place = pose(spot, (clay.dice.uniform(8, 30), 0, blade * 120 + clay.dice.uniform(0, 90)))
            clay.lathe(theme.turf[1:], [(0.045, 0), (0, clay.dice.uniform(0.2, 0.36))], 3, place)
    for x, y, _ in spots[:3]:
        clay.material = glowing(theme.petals[kind], 2.5) if theme.is_night else finish("Matte")
        clay.ball(0xFFB52E, 0.04, (x, y, 0.3), sides=5)
        petals = [(0, 0.24), (0.1, 0.3), (0, 0.29)]
        clay.lathe(
            theme.petals[kind], petals, 15, pose((x, y, 0)), outline=lambda _, a: 1 - 0.35 * math.cos(5 * a)
        )
    return clay


@shared
def flagstone(theme: Theme) -> Clay:
    clay = Clay("Flagstone")
    paint = (0x5C62B0, 0x9CA4E8) if theme.is_night else (0xC9A070, 0xF7E2B5)
    clay.stone(paint, [(0.42, -0.02), (0.37, 0.035), (0, 0.035)], 7)
    return clay


@shared
def fence() -> Clay:
    clay = Clay("Fence")
    for x in (-0.8, 0, 0.8):
        clay.tube((0xD9C2A8, 0xFFF6E6), 0.075, [(x, 0, 0), (x, 0, 0.72)], 6)
    for z in (0.28, 0.56):
        clay.tube(0xF5E6D0, 0.045, [(-1, 0, z), (1, 0, z)], 6)
    return clay


@shared
def cloud(theme: Theme) -> Clay:
    clay = Clay(
        "Cloud",
        finish(
            "Cloud",
            roughness=1,
            glow=0x4A3C98 if theme.is_night else 0xFFE8E8,
            strength=0.25 if theme.is_night else 0.45,
        ),
    )
    puffs = [(0, 0, 1.5), (1.5, 0.3, 1.1), (-1.6, 0, 1.15), (2.7, 0, 0.7), (-2.8, 0.2, 0.65), (0.6, -1, 0.9)]
    for x, y, size in [*puffs, (-0.7, 1, 1), (-0.8, -0.9, 0.75)]:
        clay.ball(0, (size, size, size * 0.8), (x, y, size * 0.5), sides=16)
    clay.tint(theme.cloud, lambda point: (point.z + 0.4) / 2.2)
    return clay


@shared
def moon(glow: float) -> Clay:
    clay = Clay("Moon", finish("Moon", glow=0xFFD488, strength=glow))
    clay.ball((0xD8B0B0, 0xFFE0A0, 0xFFF0C0), 1, sides=42)
    for pitch, turn, size in [
        (62, 25, 0.2),
        (100, -22, 0.26),
        (55, -38, 0.12),
        (118, 30, 0.14),
        (88, 58, 0.13),
    ]:
        place = pose(tilt=(pitch, 0, turn)) @ pose((0, 0, math.sqrt(1 - size**2)), scale=(size, size, size))
        rim = [(1.2, -0.1), (1.03, 0.16), (0.88, 0.2), (0.74, 0.12), (0, 0.15)]
        clay.lathe((0xEAD6BC, 0xFFF3D6, 0xF5E2C4, 0x9C84A8, 0xB8A0B8), rim, 18, place)
    return clay


@shared
def stars() -> Clay:
    clay = Clay("Stars", glowing(0xFFF2D8, 9))
    for _ in range(450):
        place = pose(tilt=(clay.dice.uniform(58, 88), 0, clay.dice.uniform(0, 360))) @ pose((0, 0, 210))
        size = 0.12 + 0.3 * clay.dice.random() ** 3
        clay.lathe(0xFFFFFF, [(0, -size), (size, 0)], 4, place)
    return clay
