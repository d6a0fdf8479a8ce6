"""Where everything stands, and which components it has. Z is up, but Y is up in a component's vectors."""

import bpy

import craft
import relief
from craft import Paints
from level import Component, Level, lens, script, tag
from palette import linear
from shapes import ORIGIN, Pair, Triple

# Clockwise round the island.
BUOYS: list[Pair] = [
    (-22, -92),
    (-78, -98),
    (-108, -36),
    (-86, 58),
    (0, 108),
    (80, 62),
    (104, -28),
    (62, -82),
]

JETTY: Pair = (4, -50)
COTTAGES = [(-5, -38, 15), (13, -36, -20), (-17, -37, 40)]


def build_scene(level: Level) -> None:
    paint = Paints()
    _add_land(level)
    _add_sea(level)
    _add_sky(level, paint)
    _add_harbour(level, paint)
    _add_lighthouse(level, paint)
    _add_buoys(level, paint)
    boat = _add_boat(level, paint)

    bpy.context.scene.camera = level.add_aimed(
        "Camera", lens("Camera", 50, (0.3, 2000)), (36, -130, 5), boat.location
    )
    level.attach(bpy.context.scene.camera, script("ChaseCamera", target=boat))
    level.attach(level.add("Voyage", None), script("Voyage", boat=boat))


def _add_land(level: Level) -> None:
    file = level.project / "levels" / "island.png"
    relief.write_height_map(file)
    # A terrain's heights count from its entity, which lies on the sea bed.
    sea = -relief.SEA_BED
    layers = [
        {"name": "Sand", "color": linear(0xE2CB9C), "variation": 0.25},
        {"name": "Grass", "color": linear(0x6C9A3A), "minHeight": sea + 1.9, "blend": 0.6},
        {"name": "Heath", "color": linear(0x55803A), "minHeight": sea + 14, "blend": 6},
        {"name": "Rock", "color": linear(0x857D76), "minSlope": 43},
    ]
    foliage = [
        _plants("PALM", 0.03, minHeight=sea + 1, maxHeight=sea + 3, maxSlope=20),
        _plants("TREE", 0.02, layer="Grass", minHeight=sea + 5.5, maxHeight=sea + 8.5, maxSlope=38),
        _plants("PINE", 0.035, minHeight=sea + 10, maxHeight=sea + 32, maxSlope=45),
        _plants("BUSH", 0.03, layer="Grass", distance=180),
        _plants("ROCK", 0.006, minHeight=sea - 2, maxHeight=sea + 1, lean=1),
        _plants("GRASS", 1.5, layer="Grass", distance=45, castShadows=False),
    ]
    terrain = {"type": "TERRAIN", "file": str(file), "size": (relief.SIDE, relief.SPAN, relief.SIDE)}
    land = level.add("Land", None, (0, 0, relief.SEA_BED))
    level.attach(land, {**terrain, "layers": layers, "foliage": foliage})


def _plants(preset: str, density: float, **fields: object) -> Component:
    return {"name": preset.title(), "preset": preset, "density": density, "distance": 400, **fields}


def _add_sea(level: Level) -> None:
    waves = {"waveHeight": 0.45, "waveLength": 15, "ripples": 0.25, "crestFoam": 0.1, "shoreFoam": 0.3}
    level.attach(level.add("Sea", None), {"type": "WATER", "color": (0.004, 0.06, 0.12), **waves})


def _add_sky(level: Level, paint: Paints) -> None:
    sun = level.add_aimed("Sun", bpy.data.lights.new("Sun", "SUN"), (-6, -6, 8), ORIGIN)
    moon = level.add_aimed("Moon", bpy.data.lights.new("Moon", "SUN"), (6, 6, 8), ORIGIN)
    moon.data.color, moon.data.energy = (0.5, 0.68, 1), 0
    disc = level.add("MoonDisc", craft.moon(paint), (0, 0, 850), parent=moon)
    stars = level.add("Stars", craft.stars(paint))
    disc.visible_shadow = stars.visible_shadow = False
    level.attach(level.add("Day", None), script("Day", sun=sun, moon=moon, disc=disc, stars=stars))

    settings = bpy.context.scene.moonlet.settings
    settings.use_atmosphere = True
    settings.atmosphere.sunLightId = sun
    settings.atmosphere.multiScatteringIntensity = 2.5
    settings.atmosphere.minimumMultiScatteringIntensity = 1.1
    settings.atmosphere.groundAlbedo = (0.05, 0.12, 0.18)
    settings.use_postProcessing = True
    effects = settings.postProcessing
    effects.toneMappingType, effects.msaaSamples = "KHR_PBR_NEUTRAL", 2
    effects.use_bloom = True
    effects.bloom.threshold, effects.bloom.intensity = 1.5, 0.08


def _add_harbour(level: Level, paint: Paints) -> None:
    jetty = level.add("Jetty", craft.jetty(paint), (*JETTY, 0))
    level.attach(jetty, {"type": "COLLIDER", "shape": "BOX"})
    _add_lamp(level, paint, "JettyLamp", jetty, (1.3, -23, 3.8), size=0.22, energy=250)

    walls, windows = craft.cottage(paint), craft.windows(paint)
    for x, y, turn in COTTAGES:
        cottage = level.add("Cottage", walls, (x, y, relief.height(x, y)), turn=turn)
        panes = level.add("Windows", windows, (0, -1.05, -2.5), scale=3, parent=cottage)
        level.attach(panes, script("NightLight", glow=0.4))


def _add_lighthouse(level: Level, paint: Paints) -> None:
    tower = level.add("Lighthouse", craft.lighthouse(paint), (*relief.HEADLAND, relief.HEADLAND_HEIGHT))
    _add_lamp(level, paint, "LighthouseLamp", tower, craft.LIGHTHOUSE_LAMP, size=1, energy=1500)
    beams = level.add("Beams", craft.beams(paint), craft.LIGHTHOUSE_LAMP, parent=tower)
    beams.visible_shadow = False
    level.attach(beams, script("Beams"))


def _add_buoys(level: Level, paint: Paints) -> None:
    mesh = craft.buoy(paint)
    for index, (x, y) in enumerate(BUOYS):
        buoy = level.add(f"Buoy{index + 1}", mesh, (x, y, 0))
        lamp = level.add("BuoyLamp", craft.lamp(paint), craft.BUOY_LAMP, scale=0.25, parent=buoy)
        level.attach(
            buoy,
            tag("Buoy"),
            {"type": "COLLIDER", "shape": "CYLINDER", "autoFit": False, "radius": 0.9, "height": 0.9},
            _body(120, center_of_mass=(0, -0.8, 0)),
            {"type": "BUOYANCY", "density": 450},
            script("Buoy", lamp=lamp),
        )


def _add_boat(level: Level, paint: Paints) -> bpy.types.Object:
    boat = level.add("Boat", craft.hull(paint), (4, -124, 0), turn=38)
    # With a component of its own, the cabin is no part of the hull's collider.
    level.attach(level.add("Cabin", craft.cabin(paint), parent=boat), tag("Cabin"))
    level.attach(level.add("Windows", craft.windows(paint), parent=boat), script("NightLight", glow=0.25))
    _add_lamp(level, paint, "Lantern", boat, craft.LANTERN, size=0.12, energy=25)

    foam = level.add("Foam", craft.foam(paint), (0, 0, -40))
    spray = {"type": "PARTICLE", "mesh": foam, "rate": 0, "capacity": 1000, "spread": 25}
    spray |= {"size": (0.06, 0.2), "sizes": [0.6, 1, 0.7, 0], "colors": [(1, 1, 1, 1)]}
    wakes = []
    for side in (-1, 1):
        wakes.append(level.add("BowWave", None, (0.55 * side, 1.5, 0), parent=boat))
        thrown = {"direction": (side, 0.8, -0.6), "speed": (2, 3.5), "gravity": (0, -7, 0)}
        level.attach(wakes[-1], {**spray, **thrown, "lifetime": (0.5, 0.8)})
    wakes.append(level.add("Wake", None, (0, -2.2, -0.05), parent=boat))
    churned = {"shape": "BOX", "extents": (1.4, 0.1, 0.4), "direction": (0, 0, 1), "spread": 60, "drag": 2}
    level.attach(wakes[-1], {**spray, **churned, "speed": (0.2, 1), "lifetime": (0.8, 1.8)})

    level.attach(
        boat,
        tag("Player"),
        {"type": "COLLIDER", "shape": "CONVEX"},
        _body(600, center_of_mass=(0, -0.35, 0.1)),
        {"type": "BUOYANCY", "density": 300, "drag": 2, "forwardDrag": 0.4, "angularDrag": 2.5},
        script("Boat", wakes=wakes),
    )
    return boat


def _body(mass: float, center_of_mass: Triple) -> Component:
    balance = {"centerOfMassAutoFit": False, "centerOfMass": center_of_mass}
    return {"type": "RIGIDBODY", "mass": mass, "restitution": 0, **balance}


def _add_lamp(
    level: Level, paint: Paints, name: str, parent: bpy.types.Object, at: Triple, size: float, energy: float
) -> None:
    glass = level.add(name, craft.lamp(paint), at, scale=size, parent=parent)
    level.attach(glass, script("NightLight", energy=energy))
