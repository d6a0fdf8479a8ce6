"""The game's picture beside that of Cycles. MOONLET_PAIRS may name a folder to keep larger pairs in."""

import os
import subprocess
from pathlib import Path

import bpy
import numpy as np
import pytest
import references

PAIRS = os.environ.get("MOONLET_PAIRS")
WIDTH, HEIGHT, SAMPLES = (400, 300, 64) if PAIRS else (240, 180, 16)


def read(file):
    return np.array(bpy.data.images.load(str(file)).pixels).reshape(HEIGHT, WIDTH, 4)


def cycles(file, *, samples, has_background):
    scene = bpy.context.scene
    scene.render.engine, scene.render.filepath = "CYCLES", str(file)
    scene.render.film_transparent, scene.render.dither_intensity = not has_background, 0
    scene.cycles.samples, scene.cycles.use_denoising, scene.cycles.max_bounces = samples, False, 0
    # As wide as a pixel, which is what the game averages over.
    scene.cycles.pixel_filter_type = "BOX"
    bpy.ops.render.render(write_still=True)
    return read(file)


def keep(name, *pictures):
    image = bpy.data.images.new(name, 2 * WIDTH, HEIGHT)
    image.pixels = np.hstack(pictures).ravel()
    image.filepath_raw, image.file_format = str(Path(PAIRS) / f"{name}.png"), "PNG"
    image.save()


@pytest.mark.parametrize("build", [*references.LAMP_LIT, references.sky], ids=lambda build: build.__name__)
def test_the_picture_is_that_of_cycles(build, project, tmp_path):
    render = bpy.context.scene.render
    render.resolution_x, render.resolution_y, render.resolution_percentage = WIDTH, HEIGHT, 100
    references.add_stage()
    build(tmp_path)
    project.export()
    shot = tmp_path / "game.png"
    flags = ["--frames=0", f"--size={WIDTH}x{HEIGHT}", f"--screenshot={shot}"]
    subprocess.run(["xvfb-run", "-a", "moonlet", "run", project.root, *flags], check=True)

    ours, theirs = read(shot), cycles(tmp_path / "cycles.png", samples=SAMPLES, has_background=True)
    shows_geometry = cycles(tmp_path / "cover.png", samples=1, has_background=False)[..., 3] > 0.5
    errors = np.abs(ours - theirs)[shows_geometry][:, :3].mean(axis=0) * 255
    print(f"\n{build.__name__}: {errors.max():.1f}/255 in the worst channel")
    if PAIRS:
        keep(build.__name__, theirs, ours)
    assert theirs[shows_geometry][:, :3].mean() > 0.1
    assert errors.max() <= (3 if build in references.LAMP_LIT else 6)
