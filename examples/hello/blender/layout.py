"""Where everything stands, and which behaviors it has. Z is up, and the camera looks along +Y."""

import math
import random
from collections.abc import Sequence

import bpy
from mathutils import Vector

import models
from level import Level, lens, script, tag
from palette import Palette, linear
from shapes import Pair, Triple

# The corners of the path, in walking order. A crystal hovers over each.
STOPS: list[Pair] = [(-3, -2.3), (-0.3, -3.7), (3, -2.7), (2.7, -0.1), (0.6, 0.9), (-1.5, 0.2)]

# x, y and scale of each copy.
PINES = [(-6.1, 0.6, 1), (-5.7, -1, 0.7), (-1.7, 3.4, 1.15), (-0.6, 3.9, 0.8), (5.9, 1.7, 1), (6.5, 0.2, 0.7)]
CHERRIES = [(0.9, 3, 1.25), (5.5, -1.5, 0.85)]
BUSHES = [(-4.9, -2.3, 1.1), (-1, 2.2, 1), (2.1, 2.4, 0.9), (4.4, -3, 0.9), (-3.2, -3.7, 0.7)]
ROCKS = [(-5.6, -2.1, 0.8), (-4.3, -3.1, 0.6), (6.3, -1.1, 0.9), (2.6, -4, 0.7), (3.1, -3.9, 0.4)]
FLOWERS = [(-3.9, -2.3, 1), (-1.9, -3.9, 1), (-1, -4.5, 1), (1.6, -4.3, 1), (4.2, -1.9, 1), (-4.6, -1.3, 1)]


def build_scene(level: Level) -> None:
    paint = Palette()
    _add_camera_and_sun(level)
    _add_sky(level, paint)
    _add_land(level, paint)
    _add_path(level, paint)
    sails = _add_windmill(level, paint)
    lighthouse = _add_lighthouse(level, paint, sails)
    _add_robot_and_crystals(level, paint, lighthouse)


def _add_camera_and_sun(level: Level) -> None:
    level.set_colors(linear(0x2B2A5E), ambient=(0.27, 0.25, 0.4))

    scene = bpy.context.scene
    scene.render.resolution_x, scene.render.resolution_y = 1920, 1080
    scene.camera = level.add_aimed("Camera", lens("Camera", 30, (1, 100)), (0, -23.5, 8.2), (0, 0, 1.05))

    sun = bpy.data.lights.new("Sun", "SUN")
    sun.color, sun.energy = (1, 0.74, 0.52), 2.9
    level.add_aimed("Sun", sun, (-12, -9, 9), (0, 0, 0))


def _add_sky(level: Level, paint: Palette) -> None:
    stars = level.add("Stars", models.stars(paint), (0, 28, -8))
    moon = level.add("Moon", models.moon(paint), (11.5, 20, 2.2), turn=-12, scale=2.7)
    sky = [stars, moon]

    cloud = models.cloud(paint)
    spots = [((-9, 2, -4.6), 1.15), ((7.6, 0, -4), 1), ((12.6, 16, 0.2), 1.25), ((-12, 12, 3.2), 1)]
    for index, (at, scale) in enumerate(spots):
        sky.append(level.add("Cloud", cloud, at, turn=180 * index, scale=scale))
        level.attach(sky[-1], script("Bob", sway=[0.6, 0, 0], period=14 + 3 * index))

    for obj in sky:
        obj.visible_shadow = False


def _add_land(level: Level, paint: Palette) -> None:
    island = level.add("Island", models.island(paint))
    level.add("Pond", models.pond(paint), (0.35, -1.35, 0), parent=island)

    pine, cherry, rock = models.pine(paint), models.cherry(paint), models.rock(paint)
    scenery: list[tuple[bpy.types.Mesh, Sequence[Triple]]] = [
        (pine, PINES),
        (cherry, CHERRIES),
        (rock, ROCKS),
        (models.bush(paint), BUSHES),
        (models.flowers(paint), FLOWERS),
    ]
    for mesh, spots in scenery:
        for index, (x, y, scale) in enumerate(spots):
            level.add(mesh.name, mesh, (x, y, 0), turn=index * 137, scale=scale, parent=island)

    islet = models.islet(paint)
    for at, scale, tree, period in [((-9.8, 2, -0.2), 0.85, cherry, 6), ((9.7, 1.5, -0.7), 0.75, pine, 7)]:
        obj = level.add("Islet", islet, at, scale=scale)
        level.add(tree.name, tree, (-0.15, 0.1, 0), scale=0.9, parent=obj)
        level.add("Rock", rock, (0.6, -0.4, 0), scale=0.7, parent=obj)
        level.attach(obj, script("Bob", period=period))


def _add_path(level: Level, paint: Palette) -> None:
    path = level.add("Path", None)
    flagstone = models.flagstone(paint)
    scatter = random.Random(1)
    for start, end in zip(STOPS, STOPS[1:] + STOPS[:1], strict=True):
        count = round(math.dist(start, end) / 0.62)
        for step in range(count):
            x, y = Vector(start).lerp(Vector(end), step / count)
            scale = scatter.uniform(0.8, 1.05) if step else 1.3
            level.add(
                "Flagstone", flagstone, (x, y, 0), turn=scatter.uniform(0, 360), scale=scale, parent=path
            )

    lantern = level.add("Lantern", models.lantern(paint), (3.9, -1.1, 0), parent=path)
    level.add("LanternLight", _point_light("LanternLight", 63, 5), (0, 0, 1.38), parent=lantern)


def _add_windmill(level: Level, paint: Palette) -> bpy.types.Object:
    windmill = level.add("Windmill", models.windmill(paint), (3.9, 1.9, 0), turn=-28)
    sails = level.add("Sails", models.sails(paint), (0, -1.2, 2.7), parent=windmill)
    level.attach(sails, script("Spin", speed=40, axis=[0, 0, 1]))
    return sails


def _add_lighthouse(level: Level, paint: Palette, sails: bpy.types.Object) -> bpy.types.Object:
    knoll = level.add("Knoll", models.knoll(paint), (-3.9, 1.6, 0), turn=25)
    lighthouse = level.add("Lighthouse", models.lighthouse(paint), (0, 0, 0.6), parent=knoll)
    lamp = level.add("Lamp", models.lamp(paint), (0, 0, 4.45), parent=lighthouse)
    level.add("LampLight", _point_light("LampLight", 75, 7), (0, 0, 4.5), parent=lighthouse)
    level.attach(lighthouse, script("Lighthouse", lamp=lamp, sails=sails, capacity=len(STOPS)))
    return lighthouse


def _add_robot_and_crystals(level: Level, paint: Palette, lighthouse: bpy.types.Object) -> None:
    mesh = models.crystal(paint)
    crystals = []
    for index, (x, y) in enumerate(STOPS):
        crystals.append(level.add(f"Crystal{index + 1}", mesh, (x, y, 0.7)))
        level.attach(
            crystals[-1],
            tag("Crystal"),
            script("Crystal", lighthouse=lighthouse),
            script("Spin", speed=90),
            script("Bob", sway=[0, 0.08, 0], period=2 + index / 4),
        )

    # It starts on the leg that leads towards the camera, so that its face is the first thing seen.
    robot = level.add("Robot", models.robot(paint), (-2.1, -0.8, 0.04), turn=149)
    level.attach(robot, tag("Player"), script("Robot", crystals=crystals))


def _point_light(name: str, energy: float, reach: float) -> bpy.types.Light:
    light = bpy.data.lights.new(name, "POINT")
    light.color, light.energy = (1, 0.66, 0.3), energy
    light.use_custom_distance, light.cutoff_distance = True, reach
    # Each sits inside its own glass, which would block all of its light.
    light.use_shadow = False
    return light
