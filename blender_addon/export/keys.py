"""Finds linear keys that follow any motion closely, by sampling it."""

import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from .geometry import Array

# Every channel has a key at each of the game's steps, so that those are exact.
_KEYS_A_SECOND = 60
# How often a gap is halved at most, which places a jump to within 0.1 ms.
_MAX_HALVINGS = 8
# Halving stops at this many samples for each of those keys, since noise never gets smooth.
_MAX_SAMPLES_A_KEY = 20


@dataclass(frozen=True)
class Channel:
    """Some neighbouring numbers of a sample."""

    columns: slice
    tolerance: float
    is_rotation: bool = False


def find(
    sample: Callable[[float], Array], seconds: float, channels: Sequence[Channel]
) -> list[tuple[Array, Array]]:
    """Each channel's times and values. `sample` gives all the numbers at a time, channel after channel."""
    times = [2 * step / _KEYS_A_SECOND for step in range(math.ceil(seconds * _KEYS_A_SECOND / 2 - 0.01))]
    times.append(seconds)
    values = {time: sample(time) for time in times}
    # For each time in between those, the channels that need it.
    needed: dict[float, Array] = {}
    gaps = list(itertools.pairwise(times))
    budget = 2 * _MAX_SAMPLES_A_KEY * (len(times) + 10)
    for depth in range(_MAX_HALVINGS + 1):
        if not gaps or len(values) + len(gaps) > budget:
            break
        halved, gaps = [(start, (start + end) / 2, end) for start, end in gaps], []
        for _, middle, end in halved:
            # What is still not straight is a jump. It is made early, so that no rounding can miss it.
            values[middle] = values[end] if depth == _MAX_HALVINGS else sample(middle)
        errors = _errors(np.array([[values[time] for time in gap] for gap in halved]), channels)
        # Halving a curve leaves a quarter of the error.
        for (start, middle, end), needs, is_rough in zip(halved, errors > 1, errors > 4, strict=True):
            needed[middle] = needs | (depth == 0)
            if is_rough.any():
                gaps += [(start, middle), (middle, end)]
                needed |= {edge: needed[edge] | is_rough for edge in (start, end) if edge in needed}

    order = sorted(values)
    table, everywhere = np.array([values[time] for time in order]), np.ones(len(channels), bool)
    masks, stamps = np.array([needed.get(time, everywhere) for time in order]), np.array(order, np.float32)
    return [
        _tidied(stamps[mask], table[mask, channel.columns], channel)
        for channel, mask in zip(channels, masks.T, strict=True)
    ]


def _errors(gaps: Array, channels: Sequence[Channel]) -> Array:
    """For each gap and channel, how many tolerances its middle lies from where the game would put it."""
    start, middle, end = gaps.transpose(1, 0, 2)
    guess = (start + end) / 2
    turns = np.array([it.columns.start for it in channels if it.is_rotation], int)[:, None] + range(4)
    halfway = start[:, turns] + _signs(end[:, turns], start[:, turns]) * end[:, turns]
    lengths = np.linalg.norm(halfway, axis=-1, keepdims=True).clip(1e-9)
    guess[:, turns] = _signs(halfway, middle[:, turns]) * halfway / lengths
    # Large numbers are not held to more digits than they have.
    misses = np.abs(guess - middle) - 1e-6 * np.abs(middle)
    worst: Array = np.maximum.reduceat(misses, [it.columns.start for it in channels], axis=1)
    return worst / np.array([it.tolerance for it in channels], np.float32)


def _signs(rotations: Array, others: Array) -> Array:
    """A quaternion and its negative are the same rotation. These bring each near to the other."""
    return np.where((rotations * others).sum(-1, keepdims=True) < 0, -1, 1)


def _tidied(times: Array, values: Array, channel: Channel) -> tuple[Array, Array]:
    """Without the keys in the midst of a rest."""
    if channel.is_rotation:
        values[1:] *= _signs(values[1:], values[:-1]).cumprod(0)
    kept = np.append(times[:-1] < times[1:], True)
    if np.ptp(values, axis=0).max() < channel.tolerance / 20:
        values[:] = values[0]
    kept[1:-1] &= ((values[1:-1] != values[:-2]) | (values[1:-1] != values[2:])).any(1)
    return times[kept], values[kept].astype(np.float32)
