"""What surrounds a course: the light, the sky, the sea or the clouds, and what grows on the islands."""

import math
import random
from collections.abc import Sequence

import bpy
from mathutils import Vector

import models
import pictures
import scenery
from level import Level, lens, script
from palette import Palette, linear
from shapes import ORIGIN, Triple
from themes import Theme

SEA_LEVEL = -4.0
# Few sizes make few meshes.
FAR_RADII = (2.5, 4, 6)
ACTIONS = ("Move", "Look", "Jump")


def _trim_input() -> None:
    """The options list every action, so a level keeps only those of the built-in map that the game reads."""
    bpy.ops.moonlet.customize_input()
    actions = bpy.context.scene.moonlet.settings.inputActions.maps[0].actions
    for index in reversed(range(len(actions))):
        if actions[index].name not in ACTIONS:
            actions.remove(index)


class Landscape:
    def __init__(self, level: Level, theme: Theme) -> None:
        self.level, self.theme = level, theme
        self.dice = random.Random(theme.name)
        self._add_light()
        _trim_input()
        if not theme.is_night:
            colors = {"color": (0.0, 0.2, 0.36), "shallowColor": (0.15, 0.85, 0.8), "clarity": 7}
            waves = {"waveHeight": 0.25, "waveLength": 9, "ripples": 0.12, "crestFoam": 0, "shoreFoam": 0.8}
            level.attach(level.add("Sea", None, (0, 0, SEA_LEVEL)), {"type": "WATER", **colors, **waves})

    def _add_light(self) -> None:
        theme, scene = self.theme, bpy.context.scene
        sun = bpy.data.lights.new("Sun", "SUN")
        sun.color, sun.energy, sun.angle = linear(theme.sun), theme.sun_energy, math.radians(2)
        sun.moonlet.shadow.maxZ = 90
        self.level.add_aimed("Sun", sun, theme.sun_from, ORIGIN)

        sky = self.level.project / "levels" / "skies" / f"{theme.name}.png"
        pictures.paint_sky(theme, sky)
        settings = scene.moonlet.settings
        settings.use_environment = settings.use_fog = settings.use_postProcessing = True
        settings.environment.file, settings.environment.intensity = str(sky), theme.sky_light
        settings.fog.color, settings.fog.density = linear(theme.sky[0]), theme.fog
        effects = settings.postProcessing
        effects.toneMappingType, effects.msaaSamples = "KHR_PBR_NEUTRAL", 2
        effects.use_bloom = effects.use_vignette = True
        effects.bloom.threshold, effects.bloom.intensity = (0.9, 0.4) if theme.is_night else (1.2, 0.2)
        effects.vignette.weight = 0.5

    def add_camera(self, at: Triple, target: Triple, degrees: float) -> bpy.types.Object:
        camera = lens("Camera", degrees, (0.3, 900))
        bpy.context.scene.camera = self.level.add_aimed("Camera", camera, at, target)
        return bpy.context.scene.camera

    def add_island(self, at: Vector, radius: float) -> bpy.types.Object:
        return self.level.add("Island", scenery.island(self.theme, radius), at)

    def plant(
        self, island: bpy.types.Object, radius: float, ways: Sequence[Vector], *, is_near: bool = True
    ) -> None:
        """Dresses an island's rim, but for the `ways`: the directions in which the player comes and goes."""
        theme, dice, count = self.theme, self.dice, round(radius * 3.2)
        for index in range(count):
            angle = math.tau * (index + dice.uniform(-0.2, 0.2)) / count
            outward = Vector((math.cos(angle), math.sin(angle), 0))
            rim = outward * (radius - 0.75)
            room = min(((rim - way * rim.length).length for way in ways), default=radius)
            # What is tall stays off the near side, where it would hide the hero.
            if room > 4.2 and index % 3 == 0 and outward.y > -0.35 and radius >= 4:
                tree = self.put(
                    scenery.tree(theme, int(dice.random() < 0.4)), island, rim, dice.uniform(0.85, 1.15)
                )
                if is_near:
                    trunk = {
                        "shape": "CYLINDER",
                        "autoFit": False,
                        "radius": 0.22,
                        "height": 2,
                        "center": (0, 1, 0),
                    }
                    self.level.attach(tree, {"type": "COLLIDER", **trunk})
            elif room > 2.2 and index % 3 == 1:
                self.put(
                    dice.choice([scenery.bush, scenery.boulder])(theme), island, rim, dice.uniform(0.7, 1.1)
                )
            elif room > 3 and radius >= 6 and is_near and not theme.is_night:
                self.level.add(
                    "Fence", scenery.fence(), rim * 1.07, turn=math.degrees(angle) + 90, parent=island
                )
            if is_near:
                spot = outward * (radius - 0.9) * dice.uniform(0.5, 1)
                self.put(scenery.tufts(theme, index % 3), island, spot, dice.uniform(0.8, 1.2))

    def pave(self, island: bpy.types.Object, radius: float, way: Vector) -> None:
        for step in range(1, round(radius)):
            spot = way * (step - 0.45) + way.cross((0, 0, 0.18 * (-1) ** step))
            self.put(scenery.flagstone(self.theme), island, spot, self.dice.uniform(0.85, 1.15))

    def put(
        self, mesh: bpy.types.Mesh, parent: bpy.types.Object, at: Vector, scale: float
    ) -> bpy.types.Object:
        return self.level.add(mesh.name, mesh, at, turn=self.dice.uniform(0, 360), scale=scale, parent=parent)

    def add_far_island(self, at: Triple, radius: float) -> bpy.types.Object:
        island = self.add_island(Vector(at), radius)
        self.plant(island, radius, [], is_near=False)
        return island

    def add_windmill(self, at: Triple) -> None:
        """It is the Hello example's."""
        paint = Palette()
        mill = self.level.add("Windmill", models.windmill(paint), at, turn=-20, scale=2)
        sails = self.level.add("Sails", models.sails(paint), (0, -1.2, 2.7), parent=mill)
        self.level.attach(sails, script("Rotator", speed=30, axis=[0, 0, 1]))

    def add_cloud(self, at: Triple, scale: float) -> None:
        cloud = self.level.add(
            "Cloud", scenery.cloud(self.theme), at, turn=self.dice.uniform(-25, 25), scale=scale
        )
        self.level.attach(cloud, {"type": "MESH_SHADOWS", "mode": "NONE"})

    def add_backdrop(self, route: Sequence[Vector]) -> None:
        """Fills the distance on both sides of a route."""
        dice, end = self.dice, route[-1]
        for index, y in enumerate(range(12, round(end.y) + 70, 11)):
            beside, side = min(route, key=lambda point: abs(point.y - y)), (-1) ** index
            x, z = beside.x + side * dice.uniform(22, 48), beside.z * 0.6 + dice.uniform(-2, 6)
            self.add_far_island((x, y, z), FAR_RADII[index % 3])
            if not self.theme.is_night:
                x, z = beside.x - side * dice.uniform(45, 150), dice.uniform(16, 40)
                self.add_cloud((x, y + 110, z), dice.uniform(4, 8))
            for _ in range(5 if self.theme.is_night else 0):
                at = (beside.x + dice.uniform(-60, 60), y + dice.uniform(-20, 5), dice.uniform(-30, -22))
                self.add_cloud(at, dice.uniform(3, 6))

    def add_heavens(self, camera: bpy.types.Object, moon_at: Triple | None) -> None:
        """The stars and the moon, which keep their distance from the camera."""
        heavens = self.level.add("Heavens", scenery.stars())
        self.level.attach(heavens, script("Heavens", camera=camera))
        heavens.visible_shadow = False
        if moon_at:
            moon = self.level.add("Moon", scenery.moon(1.25), moon_at, scale=5.5, parent=heavens)
            moon.visible_shadow = False
