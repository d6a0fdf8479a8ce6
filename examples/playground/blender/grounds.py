"""Where everything stands, and which components it has. Z is up, and the player starts out facing +Y."""

import math
import random

import bpy

import models
import props
from level import Level, lens, script, tag
from palette import Palette, linear
from physics import dynamic, fitted, hinge, kinematic, on_trigger, sized
from shapes import Triple

# x, y and scale of each copy.
PINES = [
    (-15.5, 6, 2.4),
    (-13.6, 10.6, 2),
    (-6, 13.5, 2.7),
    (-2.6, 15.4, 2),
    (4.5, 14.6, 2.5),
    (15.6, 6, 2.3),
]
CHERRIES = [(-9.6, 12.4, 2.2), (0.9, 12.6, 2.1), (16.4, 1.5, 1.7), (-15.8, -5.5, 1.6)]
ROCKS = [(-16.6, 1.5, 2.2), (14.5, -9.5, 2), (13.3, -10.6, 1.2), (-9.5, -14, 1.8), (13.6, 11, 2.4)]
BUSHES = [(-5, 4, 1.8), (-14.2, -0.4, 1.7), (5.9, 6, 1.8), (12.9, 5.6, 1.6), (-11, -12.6, 1.7), (9, -14, 1.6)]

CRYSTALS: list[Triple] = [
    (0, -4, 0.8),
    (-1.5, 7.5, props.TERRACE_HEIGHT + 0.8),
    (3, 7.5, props.TERRACE_HEIGHT + 0.8),
    (9, 7.2, props.TOWER_HEIGHT + 0.8),
    (-9, 6, 0.8),
    (-12, -2.6, 0.8),
    (-5.5, -0.5, 2.3),
]

UP: Triple = (0, 1, 0)


def build_scene(level: Level) -> None:
    paint = Palette()
    _add_sky(level, paint)
    _add_land(level, paint)
    _add_terrace(level, paint)
    _add_tower_and_lift(level, paint)
    _add_yard(level, paint)
    _add_vault_and_crate(level, paint)
    _add_toys(level, paint)
    robot = models.robot(paint)
    _add_car(level, paint, robot)
    _add_player(level, robot)


def _add_sky(level: Level, paint: Palette) -> None:
    level.set_colors(linear(0x8FCBF0), ambient=(0.36, 0.38, 0.5))
    sun = bpy.data.lights.new("Sun", "SUN")
    sun.color, sun.energy = (1, 0.88, 0.7), 2.4
    level.add_aimed("Sun", sun, (-12, -14, 18), (0, 0, 0))

    # Hello's clouds are coloured for the night.
    paint.cloud = paint.star
    cloud = models.cloud(paint)
    for index in range(11):
        angle = math.tau * index / 11
        distance, height = 42 + 9 * (index % 3), (-9, 7, -2, 12)[index % 4]
        at = (distance * math.cos(angle), distance * math.sin(angle), height)
        obj = level.add("Cloud", cloud, at, turn=math.degrees(angle) + 90, scale=3.2 + index % 2)
        obj.visible_shadow = False

    void = level.add("Void", None, (0, 0, -28))
    void.scale = (200, 200, 10)
    level.attach(void, script("RespawnZone"))


def _add_land(level: Level, paint: Palette) -> None:
    level.attach(level.add("Meadow", props.meadow(paint)), fitted("CONVEX"))
    level.add("Cliff", props.cliff(paint))

    trunk = sized("CAPSULE", radius=0.15, height=1.6, center=(0, 0.7, 0))
    scenery = [
        (models.pine(paint), PINES, [trunk]),
        (models.cherry(paint), CHERRIES, [trunk]),
        (models.rock(paint), ROCKS, [fitted("CONVEX")]),
        (models.bush(paint), BUSHES, []),
    ]
    for mesh, spots, components in scenery:
        for index, (x, y, scale) in enumerate(spots):
            level.attach(level.add(mesh.name, mesh, (x, y, 0), turn=index * 137, scale=scale), *components)

    scatter = random.Random(1)
    flowers = models.flowers(paint)
    for index in range(26):
        angle, distance = index * 2.4, scatter.uniform(13.5, 18)
        at: Triple = (distance * math.cos(angle), distance * math.sin(angle), 0)
        level.add("Flowers", flowers, at, turn=index * 137, scale=1.6)

    flagstone = models.flagstone(paint)
    for (x, y), (end_x, end_y) in [((0, -8), (-1.5, 0.8)), ((-9, -3.6), (-9, 2.8)), ((6.6, -2.6), (9, 2.8))]:
        count = round(math.dist((x, y), (end_x, end_y)) / 1.05)
        for share in (step / count for step in range(count)):
            at = (x + (end_x - x) * share + scatter.uniform(-0.15, 0.15), y + (end_y - y) * share, -0.04)
            level.add("Flagstone", flagstone, at, turn=scatter.uniform(0, 360), scale=1.5)


def _add_terrace(level: Level, paint: Palette) -> None:
    level.attach(level.add("Terrace", props.terrace(paint), (1, 7.5, 0)), fitted("MESH"))
    level.attach(level.add("Stairs", props.stairs(paint), (-1.5, 5, 0)), fitted("MESH"))
    level.attach(level.add("Ramp", props.ramp(paint), (3, 5, 0)), fitted("CONVEX"))


def _add_tower_and_lift(level: Level, paint: Palette) -> None:
    level.attach(level.add("Tower", props.tower(paint), (9, 9, 0)), fitted("BOX"))
    lighthouse = level.add("Lighthouse", models.lighthouse(paint), (9, 10.2, props.TOWER_HEIGHT))
    level.attach(lighthouse, fitted("CYLINDER"))
    level.add("Lamp", models.lamp(paint), (9, 10.2, props.TOWER_HEIGHT + 4.45))

    lift = level.add("Lift", props.lift(paint), (9, 4.45, 0))
    level.attach(lift, script("PathMover", offset=[0, props.TOWER_HEIGHT - 0.2, 0], speed=1.6, pause=2))


def _add_yard(level: Level, paint: Palette) -> None:
    yard = level.add("Yard", props.yard(paint), (-9, 3, 0))
    level.attach(yard, fitted("MESH"))
    level.attach(
        level.add("Door", props.door(paint), (-9.82, 3, 0.08)),
        fitted("BOX"),
        dynamic(15),
        hinge("Hinge", yard, UP, useLimits=True, min=-100, max=100),
        script("DoorCloser"),
    )

    ball = level.add("Ball", props.ball(paint), (-9, 7, 1))
    level.attach(ball, fitted("SPHERE"), dynamic(0.5, restitution=0.8, angularDamping=1))
    spout = level.add("Spout", None, (-9, 8.7, 3.05))
    level.attach(spout, script("Spawner", template=ball, interval=2, limit=8, velocity=[0.4, 3, 1.2]))


def _add_vault_and_crate(level: Level, paint: Palette) -> None:
    level.attach(level.add("Vault", props.vault(paint), (-12, -4, 0)), fitted("MESH"))
    gate = level.add("Gate", props.gate(paint), (-12, -4, 0))
    level.attach(gate, script("Door", slide=[0, -2.45, 0], seconds=1, range=0))

    messages = [on_trigger("ENTER", gate, "open", "Crate"), on_trigger("EXIT", gate, "close", "Crate")]
    level.attach(
        level.add("Plate", props.plate(paint), (-7, -6, 0)),
        sized("BOX", isTrigger=True, size=(1.4, 0.2, 1.4), center=(0, 0.1, 0), eventMessages=messages),
    )
    crate = level.add("Crate", props.crate(paint), (-3, -6, props.CRATE_SIZE / 2), turn=15)
    level.attach(crate, tag("Crate"), fitted("BOX"), dynamic(10))


def _add_toys(level: Level, paint: Palette) -> None:
    roundabout = level.add("Roundabout", props.roundabout(paint), (-5.5, -0.5, 0))
    level.attach(roundabout, fitted("CYLINDER"), kinematic(), script("Rotator", speed=50))

    blocks = [props.block(material) for material in (paint.teal, paint.cream, paint.coral, paint.amber)]
    for row, mesh in enumerate(blocks):
        for column in range(len(blocks) - row):
            at = (11.5 + 0.66 * (column + row / 2), -1.5, 0.3 + 0.6 * row)
            level.attach(level.add("Block", mesh, at), fitted("BOX"), dynamic(2))

    crystal = models.crystal(paint)
    for at in CRYSTALS:
        level.attach(
            level.add("Crystal", crystal, at, scale=1.2),
            tag("Crystal"),
            script("Pickup", item="crystals"),
            script("Rotator", speed=90),
        )


def _add_car(level: Level, paint: Palette, robot: bpy.types.Mesh) -> None:
    car = level.add("Car", props.chassis(paint), (6, -9, props.WHEEL_RADIUS))
    level.attach(car, tag("Vehicle"), sized("BOX", size=(1.1, 0.5, 2.6), center=(0, 0.15, 0)), dynamic(160))

    mesh = props.wheel(paint)
    on_its_side = (0, 0, math.sqrt(0.5), math.sqrt(0.5))
    wheels, knuckles = [], []
    for x, y in [(-0.95, 0.9), (0.95, 0.9), (-0.95, -0.9), (0.95, -0.9)]:
        mount = car
        if y > 0:
            mount = level.add("Knuckle", None, (x, y, 0), parent=car)
            steering = hinge("Steering", car, UP, useLimits=True, min=-35, max=35)
            level.attach(mount, sized("SPHERE", radius=0.3), dynamic(20), steering)
            knuckles.append(mount)
        wheels.append(level.add("Wheel", mesh, (x, y, 0), parent=car))
        level.attach(
            wheels[-1],
            sized("CYLINDER", radius=props.WHEEL_RADIUS, height=0.3, rotation=on_its_side),
            dynamic(15, friction=1.5),
            # A wheel that turns counter-clockwise about -X rolls forward.
            hinge("Axle", mount, (-1, 0, 0), motor=True, motorSpeed=0, motorMaxForce=150),
        )

    dummy = level.add("Dummy", robot, (0, -0.25, -0.05), parent=car)
    dummy.hide_set(True)
    camera = level.add_aimed("CarCamera", _lens(), (6, -16, 3.6), car.location)
    follow = {"cameraType": "FOLLOW", "followMode": "ORBIT", "target": car, "useBlenderTransform": True}
    level.attach(camera, {"type": "CAMERA", "attachControl": False, **follow})
    parts = {"wheels": wheels, "knuckles": knuckles, "camera": camera, "dummy": dummy}
    level.attach(car, script("Car", wheelRadius=props.WHEEL_RADIUS, **parts))


def _add_player(level: Level, robot: bpy.types.Mesh) -> None:
    camera = level.add_aimed("Camera", _lens(), (0, -15, 3), (0, -9, 1))
    bpy.context.scene.camera = camera
    player = level.add("Player", robot, (0, -9, 0))
    level.attach(player, script("ThirdPersonPlayer", camera=camera), script("Hands"), script("Tally"))


def _lens() -> bpy.types.Camera:
    return lens("Lens", 55, (0.1, 150))
