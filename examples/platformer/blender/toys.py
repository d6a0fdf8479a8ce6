"""The things that the player rides, collects and meets. Creatures face +Y."""

import math

from mathutils import Vector

from clay import Clay, finish, glowing
from scenery import shared
from shapes import Triple, pose
from themes import Theme

GOLD = (0xF59A12, 0xFFD23F)
INK = 0x221A33
# Stands a turned part on its edge.
UPRIGHT = (90, 0, 0)

RAFT_RADIUS, SLAB_RADIUS, TOADSTOOL_RADIUS = 1.7, 1.25, 1.4


@shared
def coin() -> Clay:
    clay = Clay("Coin", finish("Gold", roughness=0.3, metallic=0.35, glow=0xFFA31A, strength=0.45))
    half = [(0, -0.035), (0.22, -0.035), (0.25, -0.07), (0.31, -0.07), (0.34, -0.02)]
    paint = (GOLD[0], GOLD[0], GOLD[1], GOLD[1], GOLD[1])
    profile = half + [(radius, -z) for radius, z in reversed(half)]
    clay.lathe(paint + paint[::-1], profile, 18, pose(tilt=UPRIGHT))
    _star(clay, 0xFFF0A0, 0.19, 0.09)
    return clay


@shared
def star() -> Clay:
    clay = Clay("Star", finish("Starlight", roughness=0.3, glow=0xFFB92E, strength=1.3))
    _star(clay, GOLD[1], 0.9, 0.32)
    clay.material = finish("Gloss", roughness=0.25)
    for x, y in [(-0.14, -0.24), (0.14, -0.24), (-0.14, 0.24), (0.14, 0.24)]:
        clay.ball(INK, (0.07, 0.08, 0.13), (x, y, 0.05), sides=8)
    return clay


def _star(clay: Clay, paint: int, radius: float, depth: float) -> None:
    profile = [
        (0, -depth),
        (radius * 0.55, -depth * 0.7),
        (radius, 0),
        (radius * 0.55, depth * 0.7),
        (0, depth),
    ]
    place = pose(tilt=(90, -90, 0))
    clay.lathe(paint, profile, 10, place, outline=lambda _, a: 0.76 + 0.24 * math.cos(5 * a), smooth=False)


@shared
def arch() -> Clay:
    """A rainbow, which marks the goal from afar."""
    clay = Clay("Arch", finish("Rainbow", roughness=0.4, glow=0xFFFFFF, strength=0.06))
    for band, paint in enumerate([0x8A6BF0, 0x3EB5F5, 0x6DD65A, 0xFFD23F, 0xFF5C5C]):
        clay.tube(paint, 0.17, _arc(0, 0.3, 2.3 + band * 0.27, 0, 180, tall=1.15))
    for side in (-1, 1):
        for x, y, size in [(2.85, 0, 0.75), (2.25, -0.3, 0.5), (3.45, -0.2, 0.55)]:
            clay.ball((0xC8D0F0, 0xFFFFFF, 0xFFFFFF), size, (side * x, y, size * 0.45))
    return clay


@shared
def raft(theme: Theme) -> Clay:
    clay, radius = Clay("Raft"), RAFT_RADIUS
    clay.lathe(
        (0x6B4030, 0xA86B40),
        [(0, -0.75), (radius * 0.7, -0.55), (radius, -0.2), (radius, -0.06), (0, -0.06)],
        20,
    )
    for plank in range(-3, 4):
        # Its ends are cut to the curve, and lie under the rim.
        middle = plank * 0.45
        end = [(math.sqrt((radius - 0.03) ** 2 - y**2), y) for y in (middle - 0.21, middle, middle + 0.21)]
        outline = end + [(-x, y) for x, y in reversed(end)]
        rings = [[Vector((x, y, z)) for x, y in outline] for z in (-0.1, 0)]
        clay.skin(0xE8B574 if plank % 2 else 0xD9A060, [*rings, [Vector((0, middle, 0))]], smooth=False)
    clay.material = glowing(0xFFB84D, 2.5) if theme.is_night else clay.material
    rope = [(radius, -0.22), (radius + 0.11, -0.12), (radius + 0.04, 0.03), (radius - 0.1, 0.01)]
    clay.lathe(0xF2413D, rope, 24)
    return clay


@shared
def propeller() -> Clay:
    clay = Clay("Propeller")
    clay.ball(GOLD, (0.14, 0.14, 0.3), (0, 0, 0.1), sides=8)
    for turn in (0, 90):
        clay.ball(0xFFF6E6, (1.1, 0.16, 0.03), tilt=(15, 0, turn))
    return clay


@shared
def slab(theme: Theme) -> Clay:
    """Cracked in five, to say that it will not hold."""
    clay = Clay("Slab", glowing(0xFF7A3D, 0.1) if theme.is_night else None)
    paint = (0x9C4A32, 0xD9703D, 0xFFB066)
    for piece in range(5):
        place = pose(tilt=(0, 0, piece * 72)) @ pose((0.72, 0, 0), (0, 0, 36))
        clay.stone(paint, [(0, -0.9), (0.5, -0.45), (0.6, -0.1), (0.52, 0), (0, 0)], 5, place)
    clay.stone(paint, [(0, -1.2), (0.4, -0.4), (0.36, 0), (0, 0)], 5)
    return clay


@shared
def toadstool(theme: Theme) -> Clay:
    clay, radius = Clay("Toadstool", finish("Gloss", roughness=0.25)), TOADSTOOL_RADIUS
    cap = [(0, -0.6), (0.85, -0.75), (1.05, -0.62), (1.03, -0.38), (0.85, -0.12), (0.5, 0.04), (0, 0.1)]
    red = (0xC82FA8, 0xFF5CC8) if theme.is_night else (0xD92B2B, 0xFF5040)
    clay.lathe((0xFFE8C8, 0xFFE8C8, red[0], *red, red[1], red[1]), [(radius * r, z) for r, z in cap], 24)
    clay.material = glowing(0xFFE0F5, 1.5) if theme.is_night else finish("Matte")
    clay.ball(0xFFFFFF, (0.33, 0.33, 0.06), (0, 0, 0.07))
    for spot in range(7):
        x, y = 1.08 * math.cos(spot * math.tau / 7), 1.08 * math.sin(spot * math.tau / 7)
        clay.ball(0xFFFFFF, (0.2, 0.24, 0.06), (x, y, -0.08), (0, 26, spot * 360 / 7), sides=9)
    clay.material = finish("Matte")
    clay.lathe((0xD9B890, 0xFFF3DC), [(0.65, -2.1), (0.5, -1.6), (0.42, -0.6)])
    return clay


@shared
def flagpole() -> Clay:
    clay = Clay("Flagpole")
    clay.stone((0x8A8CA8, 0xDAD8E0), [(0.5, 0), (0.4, 0.22), (0, 0.25)], 8)
    clay.tube(0xFFF6E6, 0.05, [(0, 0, 0), (0, 0, 2.8)])
    clay.material = glowing(0xFFC65C, 2)
    clay.ball(GOLD, 0.13, (0, 0, 2.9))
    return clay


@shared
def flag() -> Clay:
    """White, for a script to colour."""
    clay = Clay("Flag")
    clay.lathe(
        0xFFFFFF, [(0, 0), (0.4, 0.03), (0.27, 0.5), (0, 1.2)], 8, pose(tilt=(0, 90, 0), scale=(1, 0.12, 1))
    )
    return clay


@shared
def shadow() -> Clay:
    clay = Clay("Shadow", finish("Shade", roughness=1))
    clay.lathe(0xFFFFFF, [(0.42, 0), (0, 0)], 20)
    return clay


@shared
def grump(theme: Theme) -> Clay:
    clay = Clay("Grump", finish("Gloss", roughness=0.25))
    paint = (0xD93A1E, 0xFF8A2B, 0xFFC24D) if theme.is_night else (0x5A2AA8, 0x9A4FE0, 0xD08AFF)
    body = [(0, 0), (0.45, 0.02), (0.6, 0.15), (0.61, 0.35), (0.5, 0.6), (0.3, 0.78), (0.1, 0.87), (0, 0.95)]
    clay.lathe(paint, body, 20)
    _glare(clay, (0.2, 0.48, 0.48), 0.14)
    clay.tube(INK, 0.025, [(-0.13, 0.6, 0.22), (0, 0.615, 0.27), (0.13, 0.6, 0.22)], 5)
    return clay


@shared
def bee() -> Clay:
    clay = Clay("Bee", finish("Gloss", roughness=0.25))
    angles = [math.pi * band / 14 for band in range(1, 14)]
    profile = [
        (0, -0.75),
        *((0.42 * math.sin(angle), -0.52 * math.cos(angle)) for angle in angles),
        (0, 0.52),
    ]
    stripes = [INK if band in (0, 1, 4, 5, 8) else GOLD[1] for band in range(15)]
    clay.lathe(stripes, profile, 16, pose(tilt=(-90, 0, 0)))
    _glare(clay, (0.16, 0.41, 0.1), 0.12)
    return clay


@shared
def wings() -> Clay:
    clay = Clay("Wings", glowing(0xCFEFFF, 0.5))
    for side in (-1, 1):
        clay.ball(0xFFFFFF, (0.36, 0.18, 0.03), (side * 0.34, 0, 0.18), (0, side * -30, 0))
    return clay


def _glare(clay: Clay, eye: Triple, size: float) -> None:
    x, y, z = eye
    for side in (-1, 1):
        clay.ball(0xFFFFFF, (size, size * 0.7, size), (side * x, y, z))
        clay.ball(INK, size * 0.5, (side * x * 0.9, y + size * 0.4, z), sides=8)
        brow = [
            (side * x * 0.3, y + size * 0.6, z + size * 0.55),
            (side * x * 1.6, y + size * 0.1, z + size * 1.2),
        ]
        clay.tube(INK, size * 0.26, brow, 5)


@shared
def parasol() -> Clay:
    """It is held at its origin, and leans back to clear the ears."""
    clay, lean = Clay("Parasol"), pose(tilt=(12, 0, 0))
    clay.lathe(0x94603F, [(0.025, -0.15), (0.025, 1.62), (0, 1.7)], 6, lean)
    clay.ball(GOLD, 0.05, lean @ Vector((0, 0, -0.16)), sides=8)
    # Each panel is a part of its own, so that the colours meet at an edge.
    section = [(0.924, -0.383, 0), (0.88, 0, 0.04), (0.924, 0.383, 0), (0.88, 0, 0.02)]
    ribs = [(0.95, 1.15), (0.8, 1.33), (0.6, 1.45), (0.35, 1.53), (0.01, 1.57)]
    for panel in range(8):
        place = lean @ pose(tilt=(0, 0, panel * 45))
        rings = [[place @ Vector((x * r, y * r, z + lift)) for x, y, lift in section] for r, z in ribs]
        clay.skin(0xF2413D if panel % 2 else 0xFFF6E6, rings, smooth=False)
    return clay


@shared
def logo() -> Clay:
    """MOONHOP, in letters 1 m high, about its middle."""
    clay, ring = Clay("Logo"), _arc(0.42, 0.5, 0.42, 0, 360, 1.2)
    stem: list[Triple] = [(0, 0, 0), (0, 0, 1)]
    letters: dict[str, tuple[float, list[list[Triple]]]] = {
        "M": (0.95, _strokes((0, 0), (0.05, 1), (0.475, 0.35), (0.9, 1), (0.95, 0))),
        "O": (0.78, [[(x - 0.03, y, z) for x, y, z in ring]]),
        "N": (0.7, _strokes((0, 0), (0, 1), (0.7, 0), (0.7, 1))),
        "H": (0.68, [stem, *_strokes((0, 0.5), (0.68, 0.5)), *_strokes((0.68, 0), (0.68, 1))]),
        "P": (0.6, [stem, [(0, 0, 0.38), *_arc(0.3, 0.69, 0.31, -90, 90), (0, 0, 1)]]),
    }
    left = -4.1
    for index, letter in enumerate("MOONHOP"):
        width, strokes = letters[letter]
        lift = 0.22 * math.sin(index * math.pi / 6) + 0.05 * (-1) ** index
        for stroke in strokes:
            points = [(left + x, y, z + lift) for x, y, z in stroke]
            clay.material = glowing(0xFFF0D8 if index < 4 else 0xFFB81E, 0.4)
            clay.tube(0xFFF8EE if index < 4 else 0xFFD83E, 0.17, points, 10)
            # A fatter stroke behind it is its outline.
            clay.material = finish("Matte")
            clay.tube(0x2B2150, 0.25, [(x + 0.04, 0.25, z - 0.02) for x, _, z in points], 8)
        left += width + 0.48
    return clay


def _strokes(*corners: tuple[float, float]) -> list[list[Triple]]:
    points: list[Triple] = [(x, 0, z) for x, z in corners]
    return [points[index : index + 2] for index in range(len(points) - 1)]


def _arc(x: float, z: float, radius: float, start: int, end: int, tall: float = 1) -> list[Triple]:
    angles = [math.radians(degrees) for degrees in range(start, end + 1, 12)]
    return [(x + radius * math.cos(angle), 0, z + tall * radius * math.sin(angle)) for angle in angles]
