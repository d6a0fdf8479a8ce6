"""Simple shapes about the origin, as pairs of points. Round ones stand along Y."""

import itertools

import numpy as np

from ..export.geometry import Array

_STEPS = 32
_SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1))


def transformed(matrix: Array, points: Array) -> Array:
    result: Array = points @ matrix[:3, :3].T + matrix[:3, 3]
    return result


def box(half: Array) -> Array:
    corners = list(itertools.product((-1, 1), repeat=3))
    edges = [pair for pair in itertools.combinations(corners, 2) if np.count_nonzero(np.subtract(*pair)) == 1]
    lines: Array = np.array(edges).reshape(-1, 3) * half
    return lines


def arc(radius: float, axes: tuple[int, int], turns: float = 1, height: float = 0) -> Array:
    """It starts on the first axis and heads for the second, or away from it if `turns` is negative."""
    angles = np.linspace(0, 2 * np.pi * turns, int(_STEPS * abs(turns)) + 1).repeat(2)[1:-1]
    points = np.zeros((len(angles), 3))
    points[:, axes[0]], points[:, axes[1]] = radius * np.cos(angles), radius * np.sin(angles)
    points[:, 1] += height
    return points


def cylinder(radius: float, half_height: float) -> Array:
    rings = [arc(radius, (0, 2), height=height) for height in (-half_height, half_height)]
    sides = [(x * radius, y, z * radius) for x, z in _SIDES for y in (-half_height, half_height)]
    return np.concatenate([*rings, sides])


def capsule(radius: float, half_shaft: float) -> Array:
    """With no shaft it is a sphere."""
    caps = [arc(radius, (axis, 1), sign / 2, sign * half_shaft) for axis in (0, 2) for sign in (-1, 1)]
    return np.concatenate([cylinder(radius, half_shaft), *caps])


def prism(section: Array, half_width: float) -> Array:
    """It lies along X, and `section` is a loop of y and z."""
    left, right = (np.insert(section, 0, x, axis=1) for x in (-half_width, half_width))
    ends = [np.roll(loop.repeat(2, axis=0), -1, axis=0) for loop in (left, right)]
    return np.concatenate([*ends, np.stack([left, right], axis=1).reshape(-1, 3)])


def edges_of(triangles: Array) -> Array:
    return triangles.reshape(-1, 3, 3)[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 3)
