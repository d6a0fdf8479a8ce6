"""Lays a course out from platform to platform. Z is up, and the way ahead is +Y."""

import math
from dataclasses import dataclass

import bpy
from mathutils import Vector

import scenery
import toys
from landscape import Landscape
from level import Component, script, tag
from palette import linear
from rabbit import add_rabbit
from shapes import ORIGIN, Triple

GRAVITY = 30
KINEMATIC: Component = {"type": "RIGIDBODY", "bodyType": "ANIMATED"}


@dataclass(frozen=True)
class Hop:
    """The way from one platform to the next."""

    # Metres from edge to edge.
    gap: float
    # Degrees to the right of straight ahead.
    bearing: float = 0
    rise: float = 0
    # How many arch over the gap.
    coins: int = 0

    @property
    def way(self) -> Vector:
        return Vector((math.sin(math.radians(self.bearing)), math.cos(math.radians(self.bearing)), 0))


class Course:
    """Each platform is added after the last. Whatever else is added goes on or by that one."""

    def __init__(self, land: Landscape, radius: float) -> None:
        self.land, self.level, self.theme = land, land.level, land.theme
        self.route = [Vector(ORIGIN)]
        self._radius = radius
        # Each island and its radius, with the directions in which it is entered and left.
        self._islands: list[tuple[bpy.types.Object, float, list[Vector]]] = []
        self._ways = [Vector((0, -1, 0))]
        self._add_island(self.here, radius)
        bpy.context.scene.gravity = (0, 0, -GRAVITY)

    @property
    def here(self) -> Vector:
        return self.route[-1]

    def island(self, radius: float, hop: Hop) -> None:
        self._add_island(self._advance(hop, radius), radius)

    def raft(self, hop: Hop, travel: Triple, speed: float = 2.6) -> None:
        """The next hop starts from the far end of its travel."""
        raft = self.level.add("Raft", toys.raft(self.theme), self._advance(hop, toys.RAFT_RADIUS))
        x, y, z = travel
        self._make_solid(raft, toys.RAFT_RADIUS, 0.5)
        self.level.attach(raft, KINEMATIC, script("PathMover", offset=[x, z, -y], speed=speed, pause=0.9))
        propeller = self.level.add("Propeller", toys.propeller(), (0, 0, -1), parent=raft)
        self.level.attach(propeller, script("Rotator", speed=700))
        for share in (0.3, 0.5, 0.7):
            self.coin(Vector(travel) * share + Vector((0, 0, 0.9)))
        self.route.append(self.here + Vector(travel))

    def slab(self, hop: Hop) -> None:
        slab = self.level.add("Slab", None, self._advance(hop, toys.SLAB_RADIUS))
        self._make_solid(slab, toys.SLAB_RADIUS, 0.5)
        model = self.level.add("Stones", toys.slab(self.theme), parent=slab)
        self.level.attach(slab, KINEMATIC, script("FallingPlatform", model=model))
        self.coin(Vector((0, 0, 0.9)))

    def toadstool(self, hop: Hop) -> None:
        spring = self.level.add("Spring", None, self._advance(hop, toys.TOADSTOOL_RADIUS))
        self._make_solid(spring, toys.TOADSTOOL_RADIUS, 0.7)
        model = self.level.add("Toadstool", toys.toadstool(self.theme), parent=spring)
        self.level.attach(spring, script("Spring", model=model))
        self.level.add("Islet", scenery.island(self.theme, 2.5), (0, 0, -2), scale=0.5, parent=spring)
        for height in (2.5, 3.7, 4.9):
            self.coin(Vector((0, 0, height)))

    def lookout(self, hop: Hop) -> None:
        """An island off the route, with coins for the curious."""
        at = self.here + hop.way * (self._radius + hop.gap + 2.5) + Vector((0, 0, hop.rise))
        island = self.land.add_island(at, 2.5)
        self.level.attach(island, _cylinder(2.5, self._depth_of(2.5)))
        self._islands.append((island, 2.5, [-hop.way]))
        self._ways.append(hop.way)
        self.ring(1.2, 6, at - self.here)

    def coin(self, offset: Vector) -> None:
        coin = self.level.add("Coin", toys.coin(), self.here + offset)
        self.level.attach(coin, tag("Coin"), _trigger(0.6), script("Coin"))

    def ring(self, radius: float, coins: int, middle: Triple = ORIGIN) -> None:
        for angle in (math.tau * index / coins for index in range(coins)):
            self.coin(Vector(middle) + Vector((radius * math.cos(angle), radius * math.sin(angle), 0.8)))

    def grump(self, x: float, y: float) -> None:
        grump = self.level.add("Grump", None, self.here + Vector((x, y, 0)), turn=160)
        model = self.level.add("Jelly", toys.grump(self.theme), parent=grump)
        roams = script("Grump", model=model, range=self._radius - math.hypot(x, y) - 1)
        self.level.attach(grump, tag("Enemy"), _trigger(0.52, 0.4), KINEMATIC, roams)

    def bee(self, radius: float, speed: float) -> None:
        """It circles the platform's middle."""
        bee = self.level.add("Bee", toys.bee(), self.here + Vector((0, 0, 0.95)))
        flies = script(
            "Bee",
            wings=self.level.add("Wings", toys.wings(), (0, 0, 0.3), parent=bee),
            radius=radius,
            speed=speed,
        )
        self.level.attach(bee, tag("Enemy"), _trigger(0.45), KINEMATIC, flies)

    def checkpoint(self) -> None:
        """Its trigger covers the island, so that nobody walks past it."""
        point = self.level.add("Checkpoint", None, self.here)
        pole = self.level.add("Flagpole", toys.flagpole(), (-1.5, 0.3, 0), parent=point)
        flag = self.level.add("Flag", toys.flag(), (0, 0, 0.75), parent=pole)
        self.level.attach(
            point, tag("Checkpoint"), _trigger(self._radius - 0.5), script("Checkpoint", flag=flag)
        )
        self._add_glow(pole, (0, -0.6, 2.6), 120)
        # No tree may grow where the flag flies.
        self._ways.append(Vector((-1, 0, 0)))

    def finish(self, title: str, music: str, next_level: str) -> bpy.types.Object:
        """Adds the goal, the hero and the scenery, and gives the camera."""
        level = self.level
        goal = level.add("Goal", toys.star(), self.here + Vector((0, 0, 1.5)))
        level.attach(goal, _trigger(1.1), script("Goal", nextLevel=next_level), script("Rotator", speed=80))
        level.attach(
            goal, {"type": "PARTICLE", "preset": "MAGIC", "rate": 25, "colors": [(4, 3, 1, 1), (2, 1, 0, 0)]}
        )
        self._add_glow(goal, (0, 0, 1.2), 200)
        level.add("Arch", toys.arch(), self.here + Vector((0, 1, 0)))
        self._ways += [Vector((x, 0.3, 0)).normalized() for x in (-1, 0, 1)]

        for island, radius, ways in self._islands:
            self.land.plant(island, radius, ways)
            for way in ways[: 1 if ways is self._ways else 2] if radius >= 4 else []:
                self.land.pave(island, radius, way)
        self.land.add_backdrop(self.route)

        hero = level.add("Hero", None, (0, -1, 0))
        rabbit, shadow = add_rabbit(level, hero), level.add("Shadow", toys.shadow())
        # The spot is the hero's only shadow. The sun's would fall far from where a jump lands.
        for part in (shadow, *rabbit.children):
            part.visible_shadow = False
        camera = self.land.add_camera((0, -9, 4), (0, 0, 1), 54)
        level.attach(shadow, script("DropShadow", target=hero))
        level.attach(camera, script("FollowCamera", target=hero))
        level.attach(
            hero,
            tag("Player"),
            {"type": "CHARACTER", "radius": 0.35, "height": 1.2},
            script("Hero"),
            script("Health", lowest=-4.6),
            script("HeroLooks", model=rabbit),
        )
        self._add_glow(hero, (0, 0, 2.6), 55)
        level.attach(
            level.add("Stage", None), script("Stage", title=title, music=music), script("Hud", hero=hero)
        )
        return camera

    def _advance(self, hop: Hop, radius: float) -> Vector:
        for index in range(hop.coins):
            share = (index + 1) / (hop.coins + 1)
            height = 0.9 + hop.rise * share + 1.5 * math.sin(math.pi * share)
            self.coin(hop.way * (self._radius - 1 + (hop.gap + 2) * share) + Vector((0, 0, height)))
        self._ways.insert(1, hop.way)
        self.route.append(self.here + hop.way * (self._radius + hop.gap + radius) + Vector((0, 0, hop.rise)))
        self._radius, self._ways = radius, [-hop.way]
        return self.here

    def _add_island(self, at: Vector, radius: float) -> None:
        island = self.land.add_island(at, radius)
        self._make_solid(island, radius, self._depth_of(radius))
        self._islands.append((island, radius, self._ways))

    def _depth_of(self, radius: float) -> float:
        return radius / 2 if self.theme.is_night else scenery.STACK_DEPTH

    def _make_solid(self, platform: bpy.types.Object, radius: float, depth: float) -> None:
        self.level.attach(platform, tag("Platform"), _cylinder(radius, depth))

    def _add_glow(self, parent: bpy.types.Object, at: Triple, watts: float) -> None:
        if self.theme.is_night:
            light = bpy.data.lights.new("Glow", "POINT")
            light.color, light.energy, light.use_shadow = linear(0xFFC880), watts, False
            light.use_custom_distance, light.cutoff_distance, light.shadow_soft_size = True, 9, 0.8
            self.level.add("Glow", light, at, parent=parent)


def _cylinder(radius: float, depth: float) -> Component:
    size = {"radius": radius, "height": depth, "center": (0, -depth / 2, 0)}
    return {"type": "COLLIDER", "shape": "CYLINDER", "autoFit": False, **size}


def _trigger(radius: float, height: float = 0) -> Component:
    size = {"radius": radius, "center": (0, height, 0)}
    return {"type": "COLLIDER", "shape": "SPHERE", "isTrigger": True, "autoFit": False, **size}
