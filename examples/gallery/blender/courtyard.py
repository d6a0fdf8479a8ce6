"""The courtyard and its exhibits. Z is up, and the camera starts by looking along +Y."""

import math

import bpy

from finishes import glass, glowing, lattice, solid
from level import Level, lens, script
from palette import linear
from shapes import ORIGIN, Shape, Triple

COLUMNS = 48
RING_RADIUS = 17
COLUMN_HEIGHT = 4.6
ROUGHNESSES = (0.05, 0.25, 0.45, 0.65, 0.9)

AMBER = 0xFF9A3C
CYAN = 0x30C8FF
ROSE = 0xFF3C8C


def build_scene(level: Level) -> None:
    stone = solid("Stone", 0xD9C7AE, 0.8)
    _set_picture()
    _add_camera_and_sun(level)
    _add_floor(level, stone)
    _add_colonnade(level, stone)
    _add_mirror_ball(level, stone)
    _add_chart(level, stone)
    _add_glass(level, stone)
    _add_lattice(level)
    _add_bulbs(level)
    _add_projector(level)


def _set_picture() -> None:
    settings = bpy.context.scene.moonlet.settings
    settings.use_atmosphere = True
    settings.atmosphere.pbrSunIntensity = False
    settings.atmosphere.groundAlbedo = (0.1, 0.12, 0.16)

    settings.use_postProcessing = True
    effects = settings.postProcessing
    effects.toneMappingType, effects.exposure, effects.contrast = "AGX", 1.2, 1.25
    effects.msaaSamples = 2
    effects.ssao = True
    effects.use_ssaoSettings = True
    effects.ssaoSettings.radius = 0.7
    effects.use_reflections = True
    effects.reflections.maxDistance = 40
    effects.use_bloom = True
    effects.bloom.threshold, effects.bloom.intensity = 1.5, 0.35


def _add_camera_and_sun(level: Level) -> None:
    scene = bpy.context.scene
    scene.render.resolution_x, scene.render.resolution_y = 1920, 1080
    focus = level.add("Focus", None, (0, 0, 1.5))
    scene.camera = level.add_aimed("Camera", lens("Camera", 40, (0.5, 3000)), (0, -12.5, 2.7), focus.location)
    level.attach(scene.camera, script("Orbit", focus=focus))

    sun = bpy.data.lights.new("Sun", "SUN")
    sun.energy, sun.angle = 9, math.radians(1.5)
    level.add_aimed("Sun", sun, (-15.6, 40, 2.3), ORIGIN)


def _add_floor(level: Level, stone: bpy.types.Material) -> None:
    sea = Shape("Sea")
    sea.drum(solid("Sea", 0x1C5878, 0.08), 2000, (-2, -1), 24)
    level.add("Sea", sea.mesh()).visible_shadow = False

    floor = Shape("Floor")
    floor.drum(solid("Polished slate", 0x77727A, 0.14), RING_RADIUS - 1, (-1, 0), COLUMNS)
    _band(floor, stone, RING_RADIUS, 2.4, -1, 0.2)
    level.add("Floor", floor.mesh())


def _add_colonnade(level: Level, stone: bpy.types.Material) -> None:
    shape = Shape("Column")
    foot = [(0.44, 0.15), (0.47, 0.22), (0.44, 0.3), (0.35, 0.34), (0.32, 0.45)]
    head = [(0.31, 2), (0.26, 4.1), (0.31, 4.15), (0.28, 4.22), (0.42, 4.42)]
    shape.lathe(stone, foot + head, 24)
    shape.box(stone, (0.98, 0.98, 0.2), (0, 0, 0.06))
    shape.box(stone, (0.9, 0.9, 0.2), (0, 0, COLUMN_HEIGHT - 0.1))
    # One mesh for all, so that they are drawn together.
    mesh = _smooth(shape)
    for index in range(COLUMNS):
        angle = math.tau * (index + 0.5) / COLUMNS
        at = (RING_RADIUS * math.cos(angle), RING_RADIUS * math.sin(angle), 0.2)
        column = level.add("Column", mesh, at, turn=math.degrees(angle))
        level.attach(column, {"type": "LOD", "levels": [{"distance": 24, "autoLod": True, "quality": 0.5}]})

    beam = Shape("Beam")
    _band(beam, stone, RING_RADIUS, 0.8, 0, 0.5)
    _band(beam, stone, RING_RADIUS, 1.2, 0.5, 0.65)
    _band(beam, glowing("Amber strip", AMBER, 6), RING_RADIUS - 0.43, 0.06, 0.08, 0.15)
    level.add("Beam", beam.mesh(), (0, 0, COLUMN_HEIGHT + 0.2))


def _add_mirror_ball(level: Level, stone: bpy.types.Material) -> None:
    plinth = Shape("Plinth")
    plinth.lathe(stone, [(1.5, 0), (1.5, 0.2), (1.1, 0.2), (1.1, 0.5), (0.5, 0.5), (0.4, 0.8), (0, 0.8)], 48)
    _band(plinth, glowing("Cyan strip", CYAN, 12), 1.11, 0.04, 0.33, 0.39)
    level.add("Plinth", _smooth(plinth))

    ball = level.add("MirrorBall", _ball(solid("Mirror", 0xF4F4F4, 0.02, metallic=1), 1.25, 64), (0, 0, 2))
    # The volume holds the ball's centre alone, so that nothing else takes this probe.
    probe = {"cubeSize": 256, "boxProjection": False, "influenceShape": "SPHERE", "influenceSize": [1, 1, 1]}
    level.attach(ball, {"type": "REFLECTION_PROBE", **probe})


def _add_chart(level: Level, stone: bpy.types.Material) -> None:
    """Roughness rises to the right. The upper row is metal."""
    steps = Shape("Steps")
    steps.box(stone, (4.6, 0.9, 0.3), (0, -0.45, 0.15))
    steps.box(stone, (4.6, 0.9, 1.1), (0, 0.45, 0.55))
    chart = level.add("Chart", steps.mesh(), (-4.8, 0, 0), turn=22)
    for name, color, metallic, y, z in [("Paint", 0xC81E28, 0, -0.45, 0.3), ("Gold", 0xFFCE78, 1, 0.45, 1.1)]:
        for index, roughness in enumerate(ROUGHNESSES):
            mesh = _ball(solid(f"{name} {roughness}", color, roughness, metallic=metallic), 0.37, 28)
            level.add(mesh.name, mesh, (0.88 * (index - 2), y, z + 0.37), parent=chart)

    softbox = _lamp("Softbox", "AREA", 0xFFE6CC, 110)
    softbox.shape, softbox.size, softbox.size_y = "RECTANGLE", 3, 1
    level.add_aimed("Softbox", softbox, (-4.4, -3.2, 4), (-4.6, 0, 0.8))


def _add_glass(level: Level, stone: bpy.types.Material) -> None:
    foot = Shape("PaneFoot")
    foot.box(stone, (1.1, 0.3, 0.14), (0, 0, 0.07))
    mesh = foot.mesh()
    for index, color in enumerate((CYAN, AMBER, ROSE)):
        stand = level.add("PaneFoot", mesh, (2.3 + 0.4 * index, -0.4 - 0.8 * index, 0), turn=-12)
        height = 2.3 - 0.4 * index
        pane = Shape("Pane")
        pane.box(glass("Glass", color), (0.95, 0.05, height), (0, 0, height / 2))
        level.add("Pane", pane.mesh(), (0, 0, 0.14), parent=stand)

    # The sun is behind the panes and the lattice, which would leave their colours unseen.
    softbox = _lamp("GlassSoftbox", "AREA", 0xFFF2E4, 260)
    softbox.size = 2
    level.add_aimed("GlassSoftbox", softbox, (4.2, -5.5, 3.6), (4.2, 0, 1.6))


def _add_lattice(level: Level) -> None:
    size = 3.2
    mesh = bpy.data.meshes.new("Lattice")
    corners = [(0, 0), (1, 0), (1, 1), (0, 1)]
    mesh.from_pydata([((u - 0.5) * size, 0, v * size) for u, v in corners], [], [range(4)])
    mesh.uv_layers.new().data.foreach_set("uv", [value for corner in corners for value in corner])
    mesh.materials.append(lattice("Lattice", 0xE8C890))
    screen = level.add("Lattice", mesh, (6.4, 1.6, 0.06), turn=-30)

    frame, strip = Shape("Frame"), glowing("Rose strip", ROSE, 10)
    for side in (-1, 1):
        frame.box(strip, (0.05, 0.05, size), (side * size / 2, 0, size / 2))
    frame.box(strip, (size + 0.05, 0.05, 0.05), (0, 0, size))
    level.add("Frame", frame.mesh(), parent=screen)

    _add_bulb(level, ROSE, 160, (7, 2.9, 2.3), casts_shadows=True)


def _add_bulbs(level: Level) -> None:
    for x, y, color in [(-6, 13, AMBER), (6, 13, CYAN), (-8, -12, CYAN), (8, -12, AMBER)]:
        _add_bulb(level, color, 260, (x, y, 0.6))


def _add_projector(level: Level) -> None:
    spot = _lamp("Projector", "SPOT", 0xFFC880, 2800)
    spot.spot_size, spot.use_shadow = math.radians(27), True
    level.attach(level.add_aimed("Projector", spot, (0, -5.2, 7), (0, -3.9, 0)), script("RoseWindow"))


def _add_bulb(level: Level, color: int, energy: float, at: Triple, *, casts_shadows: bool = False) -> None:
    bulb = level.add("Bulb", _ball(glowing("Bulb", color, 25), 0.08, 12), at)
    # It would block the lamp inside it.
    bulb.visible_shadow = False
    lamp = _lamp("BulbLight", "POINT", color, energy)
    lamp.shadow_soft_size, lamp.use_shadow = 0.08, casts_shadows
    level.add("BulbLight", lamp, parent=bulb)


def _lamp(name: str, kind: str, color: int, energy: float) -> bpy.types.Light:
    lamp = bpy.data.lights.new(name, kind)
    lamp.color, lamp.energy, lamp.use_shadow = linear(color), energy, False
    lamp.use_custom_distance, lamp.cutoff_distance = True, 14
    return lamp


def _band(
    shape: Shape, material: bpy.types.Material, radius: float, width: float, bottom: float, top: float
) -> None:
    inner, outer = radius - width / 2, radius + width / 2
    profile = [(inner, bottom), (outer, bottom), (outer, top), (inner, top), (inner, bottom)]
    shape.lathe(material, profile, COLUMNS)


def _ball(material: bpy.types.Material, radius: float, sides: int) -> bpy.types.Mesh:
    shape = Shape(material.name)
    shape.ball(material, (radius, radius, radius), ORIGIN, sides)
    return _smooth(shape)


def _smooth(shape: Shape) -> bpy.types.Mesh:
    mesh = shape.mesh()
    mesh.shade_smooth()
    mesh.set_sharp_from_angle(angle=math.radians(50))
    return mesh
