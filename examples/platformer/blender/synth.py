"""Synthesises the effects and the music. A note is a MIDI number: 60 is middle C, and 12 more an octave."""

from collections.abc import Callable, Sequence
from pathlib import Path

import aud
import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float64]
Instrument = Callable[[float, float], Samples]

RATE = 44100

# A tune has eight steps to the bar, in which 0 is a rest. Each bar has a chord: its root and its third.
DAY_TUNE = [
    [76,  0, 79,  0, 84,  0, 79, 76], [74,  0, 79,  0, 83, 81, 79,  0],
    [72,  0, 76,  0, 81,  0, 79, 76], [77,  0, 81,  0, 79,  0,  0,  0],
    [76,  0, 79,  0, 84,  0, 86, 88], [86,  0, 83,  0, 79,  0, 81, 83],
    [84,  0, 81, 77, 79,  0, 74,  0], [72,  0, 76,  0, 72,  0,  0,  0],
    [81,  0,  0, 79, 77,  0, 81,  0], [79,  0,  0, 76, 72,  0, 76,  0],
    [77,  0, 76, 74,  0, 77, 81,  0], [79,  0,  0,  0, 74, 76, 77, 79],
    [81,  0,  0, 84, 81,  0, 77,  0], [79,  0,  0, 84, 88,  0, 84,  0],
    [86,  0, 84,  0, 81,  0, 84,  0], [83,  0, 79,  0, 74,  0,  0,  0],
]  # fmt: skip
C, D_MINOR, E_MINOR, F, G, A_MINOR = (48, 4), (50, 3), (52, 3), (41, 4), (43, 4), (45, 3)
DAY_CHORDS = [C, G, A_MINOR, F, C, G, F, C, F, C, D_MINOR, G, F, C, D_MINOR, G]
NIGHT_TUNE = [
    [81,  0,  0, 76,  0,  0, 84,  0], [81,  0,  0,  0, 77,  0, 79, 81],
    [79,  0,  0, 76,  0,  0, 72,  0], [74,  0,  0,  0,  0,  0, 79,  0],
    [81,  0,  0, 84,  0,  0, 88,  0], [89,  0, 88,  0, 84,  0, 81,  0],
    [86,  0,  0, 81,  0,  0, 77,  0], [83,  0,  0, 79, 76,  0,  0,  0],
]  # fmt: skip
NIGHT_CHORDS = [A_MINOR, F, C, G, A_MINOR, F, D_MINOR, E_MINOR]


def write_sounds(folder: Path) -> None:
    sounds = {
        "jump": _slide(280, 720, 0.16),
        "spring": _slide(140, 760, 0.45, wobble=0.12),
        "stomp": _slide(520, 90, 0.2) + _hiss(0.2, 12) / 2,
        "hurt": _slide(520, 160, 0.35, wobble=0.2),
        "fall": _slide(900, 140, 0.7),
        "step": _hiss(0.06, 30),
        "land": _slide(150, 60, 0.12) + _hiss(0.12, 40) / 2,
        "crumble": _hiss(0.7, 90),
        "coin": _phrase(_bell, [83, 88], 0.07, 0.4),
        "select": _marimba(79, 0.15),
        "checkpoint": _phrase(_bell, [72, 76, 79, 84], 0.09, 0.8),
        "star": _phrase(_bell, [67, 72, 76, 79, 84, 0, 79, 84, 88], 0.12, 1.4),
        "day": _music(DAY_TUNE, DAY_CHORDS, _marimba, 0.23),
        "night": _music(NIGHT_TUNE, NIGHT_CHORDS, _bell, 0.34),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, samples in sounds.items():
        loud = (0.6 * samples / np.abs(samples).max()).astype(np.float32)
        file, vorbis = str(folder / f"{name}.ogg"), (aud.CONTAINER_OGG, aud.CODEC_VORBIS, 56_000)
        aud.Sound.buffer(loud[:, None], RATE).write(
            file, RATE, aud.CHANNELS_MONO, aud.FORMAT_FLOAT32, *vorbis
        )


def _music(tune: list[list[int]], chords: list[tuple[int, int]], lead: Instrument, step: float) -> Samples:
    bass, harp = [], []
    for root, third in chords:
        bass += [root, 0, 0, root, root + 7, 0, root, 0]
        harp += [root + 12 + above for above in (0, 7, 12, 12 + third, 12, 7, 12 + third, 7)]
    melody = _phrase(lead, [note for bar in tune for note in bar], step, 1.2)
    mix = melody + 0.8 * _phrase(_marimba, bass, step, 1.2) + 0.25 * _phrase(_marimba, harp, step, 1.2)
    # What rings past the end is heard over the start, so that the loop has no seam.
    length = round(len(bass) * step * RATE)
    loop: Samples = mix[:length]
    loop[: len(mix) - length] += mix[length:]
    loop += 0.25 * np.roll(loop, round(3 * step * RATE))
    return loop


def _phrase(instrument: Instrument, notes: Sequence[int], step: float, ring: float) -> Samples:
    track = np.zeros(round((len(notes) * step + ring) * RATE))
    for index, note in enumerate(notes):
        if note:
            sound, start = instrument(note, ring), round(index * step * RATE)
            track[start : start + len(sound)] += sound
    return track


def _marimba(note: float, seconds: float) -> Samples:
    return _struck(note, seconds, [(1, 1, 5), (2, 0.25, 8), (4, 0.3, 22)])


def _bell(note: float, seconds: float) -> Samples:
    return _struck(note, seconds, [(1, 1, 2.5), (2, 0.3, 4), (3.01, 0.15, 7), (5.4, 0.06, 14)])


def _struck(note: float, seconds: float, partials: list[tuple[float, float, float]]) -> Samples:
    """Each partial has its multiple of the pitch, its loudness, and how fast it dies away."""
    time = np.arange(round(seconds * RATE)) / RATE
    phase = 2 * np.pi * 440 * 2 ** ((note - 69) / 12) * time
    return _faded(
        np.sum(
            [loud * np.sin(phase * times) * np.exp(-time * decay) for times, loud, decay in partials], axis=0
        )
    )


def _slide(start: float, end: float, seconds: float, wobble: float = 0) -> Samples:
    """From one frequency to another."""
    time = np.arange(round(seconds * RATE)) / RATE
    pitch = np.geomspace(start, end, len(time)) * (1 + wobble * np.sin(time * 130))
    phase = 2 * np.pi * np.cumsum(pitch) / RATE
    return _faded(np.sin(phase) + 0.2 * np.sin(3 * phase))


def _hiss(seconds: float, dullness: int) -> Samples:
    noise = np.random.default_rng(dullness).uniform(-1, 1, round(seconds * RATE))
    return _faded(np.convolve(noise, np.hanning(dullness) / dullness**0.5, "same"))


def _faded(samples: Samples) -> Samples:
    """With no click at either end."""
    samples *= np.minimum(np.arange(len(samples)) / 150, 1) * np.linspace(1, 0, len(samples))
    return samples
