"""The shape of the land, and its height map. X is east, Y is north, and the sea is at 0."""

import math
import struct
import zlib
from pathlib import Path

from mathutils import noise

from shapes import Pair

SIDE = 384
SAMPLES = 257
SEA_BED = -18
SPAN = 72

HEADLAND: Pair = (-66, -62)
HEADLAND_HEIGHT = 9

# x, y and radius of the discs that make up the coast.
SHORES = [(0, 14, 66), (46, -26, 30), (-42, -24, 30), (*HEADLAND, 15), (-138, -34, 9), (112, 84, 13)]

# x, y, radius and height.
HILLS = [(-6, 26, 36, 37), (30, 18, 24, 15), (-38, -12, 22, 11), (-138, -34, 8, 5), (112, 84, 9, 8)]


def height(x: float, y: float) -> float:
    # A soft maximum, so that the discs flow into each other.
    inland = 7 * math.log(sum(math.exp((r - math.dist((x, y), (a, b))) / 7) for a, b, r in SHORES))
    inland += 7 * _noise(x, y, 34)
    if inland < 0:
        level = SEA_BED * _ramp(inland, 0, -62) * 0.85 + max(inland * 0.13, SEA_BED * 0.15)
    else:
        level = 4.5 * math.tanh(inland / 34)

    hills = sum(top * math.exp(-((math.dist((x, y), (a, b)) / r) ** 2)) for a, b, r, top in HILLS)
    ridges = 1.1 - 0.55 * abs(_noise(x, y, 30)) - 0.25 * abs(_noise(x, y, 12)) + 0.04 * _noise(x, y, 5)
    level += hills * ridges * _ramp(inland, -4, 14)

    cliff = _ramp(math.dist((x, y), HEADLAND) + 3 * _noise(x, y, 7), 16, 9)
    return level + (HEADLAND_HEIGHT - level) * cliff


def write_height_map(path: Path) -> None:
    """A 16-bit greyscale PNG, whose top row is the northern one."""
    steps = [SIDE * (sample / (SAMPLES - 1) - 0.5) for sample in range(SAMPLES)]
    rows = [[round(max(height(x, -y) - SEA_BED, 0) / SPAN * 0xFFFF) for x in steps] for y in steps]
    chunks = [
        b"IHDR" + struct.pack(">2I5B", SAMPLES, SAMPLES, 16, 0, 0, 0, 0),
        b"IDAT" + zlib.compress(b"".join(struct.pack(f">B{SAMPLES}H", 0, *row) for row in rows)),
        b"IEND",
    ]
    framed = (struct.pack(f">I{len(it)}sI", len(it) - 4, it, zlib.crc32(it)) for it in chunks)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(framed))


def _noise(x: float, y: float, size: float) -> float:
    return float(noise.noise((x / size, y / size, size + 0.37)))


def _ramp(value: float, zero: float, one: float) -> float:
    share = min(max((value - zero) / (one - zero), 0), 1)
    return share * share * (3 - 2 * share)
