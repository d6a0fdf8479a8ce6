"""The four levels. The hero clears a gap of 4 m, and a rise of 2 m."""

from dataclasses import replace

from mathutils import Vector

import scenery
import toys
from course import Course, Hop
from landscape import Landscape
from level import Level, script
from rabbit import add_rabbit
from themes import NIGHT, NOON, SUNSET


def title(level: Level) -> None:
    land = Landscape(level, SUNSET)
    camera = land.add_camera((0, -9, 1.7), (0, 0, 1.75), 36)
    level.attach(camera, script("Title"), script("KeepWidth"))
    level.attach(level.add("Logo", toys.logo(), (-2.05, 0, 2.95), scale=0.6), script("Float", height=0.05))

    home = land.add_island(Vector((3.7, 0.6, 0)), 4)
    add_rabbit(level, level.add("Hero", None, (1.9, -1.7, 0), turn=158, scale=1.15))
    land.put(scenery.tree(SUNSET, 1), home, Vector((1.1, 1.2, 0)), 1.05)
    land.put(scenery.bush(SUNSET), home, Vector((0.2, -0.6, 0)), 1)
    land.put(scenery.boulder(SUNSET), home, Vector((-2.4, 1.2, 0)), 0.9)
    for x, y in [(-0.9, 2.9), (0.95, 3.4)]:
        level.add("Fence", scenery.fence(), (x, y, 0), turn=15, parent=home)
    for index, (x, y) in enumerate(
        [(-2.7, -1), (-0.7, -2.9), (-0.5, -1.6), (-1.4, 0), (0.6, -2), (-2.9, 0.3)]
    ):
        land.put(scenery.tufts(SUNSET, index % 3), home, Vector((x, y, 0)), 0.9)

    for at, radius in [((3, 92, -0.5), 6), ((-8, 130, 0.5), 4), ((-31, 55, -1), 2.5), ((-58, 110, 2), 4)]:
        land.add_far_island(at, radius)
    land.add_windmill((3, 89, -0.5))
    for at, scale in [((-70, 150, 16), 7), ((8, 170, 12), 6), ((60, 140, 30), 7), ((-30, 220, 8), 7)]:
        land.add_cloud(at, scale)
    land.add_heavens(camera, None)


def clover_cliffs(level: Level) -> None:
    land = Landscape(level, NOON)
    course = Course(land, 6)
    course.island(2.5, Hop(1.5, 12, 0.4, coins=3))
    course.island(2.5, Hop(2, -35, 0.8, coins=3))
    course.island(6, Hop(2, 20, 0.5, coins=3))
    course.grump(0, 0)
    course.ring(3, 8)
    course.lookout(Hop(2.5, 85, 1))
    course.raft(Hop(1, -15), (0, 8, 0))
    course.island(4, Hop(1, -10))
    course.checkpoint()
    course.slab(Hop(1.6, 25))
    course.slab(Hop(1.8, 35, 0.4))
    course.slab(Hop(1.8, 0, 0.4))
    course.island(4, Hop(1.8, -20))
    course.bee(2.2, 2.6)
    course.ring(1.1, 5)
    course.toadstool(Hop(1.5, -20, -0.5))
    course.island(6, Hop(1.8, -5, 4))
    course.grump(-1.2, 0)
    course.grump(1.2, 1)
    course.ring(3.4, 8)
    course.lookout(Hop(3, -80, 0.5))
    course.island(2.5, Hop(2.4, 25, 0.5, coins=3))
    course.checkpoint()
    course.raft(Hop(1.2, 20), (6, 4, 1.5))
    course.slab(Hop(1.6))
    course.island(6, Hop(2, -10, 0.5, coins=3))
    course.finish("Clover Cliffs", "sounds/day.ogg", "Night")

    land.add_far_island((-19, 40, 2.5), 6)
    land.add_windmill((-19, 39, 2.5))


def starlight_steps(level: Level) -> None:
    land = Landscape(level, NIGHT)
    course = Course(land, 6)
    course.slab(Hop(1.6, -15, 0.3))
    course.slab(Hop(2, 20, 0.5))
    course.island(4, Hop(2, 20, 0.5, coins=3))
    course.grump(0, 0)
    course.ring(2.2, 6)
    course.raft(Hop(1.2, -20), (0, 1, 4.5), speed=2.2)
    course.island(4, Hop(1.4, -20))
    course.checkpoint()
    course.lookout(Hop(3.2, -85, 0.5))
    course.toadstool(Hop(1.8, 20, -0.5))
    course.toadstool(Hop(2.6, 30, 1.5))
    course.island(6, Hop(2.2, 0, 2.5))
    course.bee(2, 2.8)
    course.bee(3.8, -4)
    course.ring(2.9, 8)
    course.raft(Hop(1.2, -20), (-5, 6, 0), speed=3.2)
    course.slab(Hop(1.8, -10))
    course.slab(Hop(2.2, 25, 0.6))
    course.island(2.5, Hop(2.2, 25, 0.6, coins=3))
    course.checkpoint()
    course.island(6, Hop(2.6, 0, 0.4, coins=3))
    course.grump(-1.5, 0)
    course.grump(1.5, 0)
    course.bee(3.6, 3.5)
    course.ring(1.4, 6)
    course.lookout(Hop(3.2, 85, 1))
    course.slab(Hop(2.2, -25, 0.5))
    course.slab(Hop(2.4, -25, 0.5))
    course.slab(Hop(2.4, 20, 0.5))
    course.toadstool(Hop(2.2, 15))
    course.island(6, Hop(2, 0, 3.5))
    camera = course.finish("Starlight Steps", "sounds/night.ogg", "Ending")
    land.add_heavens(camera, (-19, 62, 5.5))


def ending(level: Level) -> None:
    land = Landscape(level, replace(NIGHT, sun=0xFFEFD8, sun_energy=3, sun_from=(-3, -8, 5)))
    camera = land.add_camera((0, -10, 1.2), (0, 0, 1.2), 36)
    level.attach(camera, script("Ending"), script("KeepWidth"))
    level.add("Moon", scenery.moon(0.3), (2.6, 0, -1.9), turn=-15, scale=2.3)
    add_rabbit(level, level.add("Hero", None, (2.6, 0, 0.38), turn=160, scale=1.2), "cheer")
    for x, z, period in [(1, 2.3, 3), (4.2, 2.7, 3.7)]:
        star = level.add("Star", toys.star(), (x, 0, z), turn=-15, scale=0.6)
        level.attach(star, script("Float", height=0.15, period=period))
    for x in range(-60, 61, 12):
        land.add_cloud((x, land.dice.uniform(50, 80), land.dice.uniform(-22, -15)), land.dice.uniform(3.5, 5))
    land.add_heavens(camera, None)


def parasol(level: Level) -> None:
    """The glider mod's prefab."""
    level.add("Parasol", toys.parasol()).visible_shadow = False
