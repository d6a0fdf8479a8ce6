"""Paints the skies and the HUD's icons."""

from pathlib import Path

import bpy
import numpy as np
from numpy.typing import NDArray

from palette import channels
from themes import Theme

Pixels = NDArray[np.float64]

ICON_SIDE = 128


def paint_sky(theme: Theme, file: Path) -> None:
    """A panorama, with an aurora at night."""
    around, up = np.meshgrid(np.linspace(0, 2 * np.pi, 1024, endpoint=False), np.linspace(-90, 90, 512))
    stops = np.array([channels(color) for color in theme.sky.values()])
    sky = np.dstack([np.interp(up, list(theme.sky), stops[:, channel]) for channel in range(3)])
    if theme.is_night:
        for base, waves, color in [(7, 4, 0x2BE8B0), (13, 3, 0x5A70F0)]:
            above = up - base - 3 * np.sin(waves * around + base) - 1.2 * np.sin(11 * around)
            rays = 0.8 + 0.1 * np.sin(61 * around + 3 * np.sin(17 * around)) + 0.2 * np.sin(7 * around)
            curtain = np.exp(-np.maximum(above, 0) / 5) / (1 + np.exp(-1.8 * above)) * rays
            sky += 0.6 * curtain[..., None] * channels(color)
    _save(np.dstack([sky, np.ones_like(up)]), file)


def paint_icons(folder: Path) -> None:
    x, y = np.meshgrid(*[np.linspace(-1, 1, ICON_SIDE)] * 2)
    # Each shape is the distance to its edge, which is negative inside.
    # A heart is two sausages that lean apart.
    along, across = (np.abs(x) + y + 0.05) / 2**0.5, (y + 0.05 - np.abs(x)) / 2**0.5
    heart = np.hypot(along - along.clip(-0.1, 0.42), across + 0.06) - 0.4
    shine = np.hypot(x + 0.42, y - 0.36) - 0.12
    _icon(folder / "heart.png", (heart - 0.12, 0xFFFFFF), (heart, 0xFF4560), (shine, 0xFFC4CC))
    _icon(folder / "heart-lost.png", (heart - 0.12, 0xFFFFFF), (heart, 0x4A4270))

    disc = np.hypot(x, y)
    _icon(folder / "puff.png", (disc - 0.9, 0xFFFFFF))
    _icon(folder / "twinkle.png", (np.abs(x) ** 0.6 + np.abs(y) ** 0.6 - 0.95, 0xFFFFFF))
    spoke = np.abs((np.arctan2(x, y) + np.pi / 5) % (2 * np.pi / 5) - np.pi / 5)
    star = disc * np.cos(spoke - 1.1) - 0.21
    _icon(
        folder / "coin.png",
        (disc - 0.92, 0xFFFFFF),
        (disc - 0.8, 0xFFC92E),
        (disc - 0.6, 0xF59A12),
        (star, 0xFFF0A0),
    )


def _icon(file: Path, *layers: tuple[Pixels, int]) -> None:
    picture = np.ones((ICON_SIDE, ICON_SIDE, 4)) * (1, 1, 1, 0)
    for distance, color in layers:
        cover = np.clip(0.5 - distance * ICON_SIDE / 3, 0, 1)[..., None]
        picture += cover * ((*channels(color), 1) - picture)
    _save(picture, file)


def _save(pixels: Pixels, file: Path) -> None:
    image = bpy.data.images.new(file.stem, pixels.shape[1], pixels.shape[0], alpha=True)
    image.pixels.foreach_set(pixels.clip(0, 1).astype(np.float32).ravel())
    file.parent.mkdir(parents=True, exist_ok=True)
    image.file_format = "PNG"
    image.save(filepath=str(file))
    bpy.data.images.remove(image)
