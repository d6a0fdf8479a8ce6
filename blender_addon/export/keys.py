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
    gauge = _Gauge(channels)
    times = [2 * step / _KEYS_A_SECOND for step in range(math.ceil(seconds * _KEYS_A_SECOND / 2 - 0.01))]
    times.append(seconds)
    values = {time: sample(time) for time in times}
    # For each time in between those, the channels that need it.
    needed: dict[float, Array] = {}
    gaps = list(itertools.pairwise(times))
    budget = 2 * _MAX_SAMPLES_A_KEY * (len(times) + 10)
    for depth in range(_MAX_HALVINGS + 1):
        gaps, halved = [], gaps
        for start, end in halved if len(values) + len(halved) <= budget else ():
            middle = (start + end) / 2
            # What is still not straight is a jump. It is made early, so that no rounding can miss it.
            values[middle] = values[end] if depth == _MAX_HALVINGS else sample(middle)
            errors = gauge.errors(values[start], values[middle], values[end])
            needed[middle] = errors > (1 if depth else -1)
            # Halving a curve leaves a quarter of the error.
            if errors.max() > 4:
                gaps += [(start, middle), (middle, end)]
                for edge in (it for it in (start, end) if it in needed):
                    needed[edge] = needed[edge] | (errors > 4)

    order = sorted(values)
    table, everywhere = np.array([values[time] for time in order]), np.ones(len(channels), bool)
    masks, stamps = np.array([needed.get(time, everywhere) for time in order]), np.array(order, np.float32)
    return [
        _tidied(stamps[mask], table[mask, channel.columns], channel)
        for channel, mask in zip(channels, masks.T, strict=True)
    ]


class _Gauge:
    def __init__(self, channels: Sequence[Channel]) -> None:
        self._starts = [channel.columns.start for channel in channels]
        self._tolerances = np.array([channel.tolerance for channel in channels])
        self._turns = np.array([it.columns.start for it in channels if it.is_rotation], int)[:, None] + range(
            4
        )

    def errors(self, start: Array, middle: Array, end: Array) -> Array:
        """How many tolerances each channel's middle lies from where the game would put it."""
        guess, turns = (start + end) / 2, middle[self._turns]
        halfway = sum(_signs(it[self._turns], turns) * it[self._turns] for it in (start, end))
        guess[self._turns] = halfway / np.maximum(np.linalg.norm(halfway, axis=1, keepdims=True), 1e-9)
        # Large numbers are not held to more digits than they have.
        misses = np.abs(guess - middle) - 1e-6 * np.abs(middle)
        errors: Array = np.maximum.reduceat(misses.clip(0), self._starts) / self._tolerances
        return errors


def _signs(rotations: Array, others: Array) -> Array:
    """A quaternion and its negative are the same rotation. These bring each near to the other."""
    return np.where((rotations * others).sum(1, keepdims=True) < 0, -1, 1)


def _tidied(times: Array, values: Array, channel: Channel) -> tuple[Array, Array]:
    """Without the keys in the midst of a rest."""
    if channel.is_rotation:
        values[1:] *= _signs(values[1:], values[:-1]).cumprod(0)
    kept = np.append(times[:-1] < times[1:], True)
    if np.ptp(values, axis=0).max() < channel.tolerance / 20:
        values[:] = values[0]
    kept[1:-1] &= ((values[1:-1] != values[:-2]) | (values[1:-1] != values[2:])).any(1)
    return times[kept], values[kept].astype(np.float32)
