"""Times the live link: from a change in Blender to the game's word that it is applied.

`cargo xtask bench --link` runs this. Blender's event loop is stood in for by calling the add-on's timer as
often as it asks to be called.
"""

import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import bpy

import blender_addon
from blender_addon import handlers
from blender_addon.authoring import components
from blender_addon.link.session import session

SIZES = (100, 1000)
REPEATS = 50
FLAGS = " ".join(sys.argv[1:]) or "--headless"

Edit = Callable[[bpy.types.Object], object]
dice = random.Random(1)


def build(count: int, folder: Path) -> None:
    """Each object has 960 triangles, a collider and a behavior. Half of them share one mesh."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    (folder / "moonlet.toml").write_text('level = "Main.scene.json"')
    bpy.context.scene.moonlet.level = str(folder / "Main.scene.json")
    bpy.ops.mesh.primitive_uv_sphere_add()
    ball = bpy.context.object
    ball.data.materials.append(material := bpy.data.materials.new("Paint"))
    material.use_nodes = True
    components.add(ball, "COLLIDER", shape="SPHERE")
    components.add(ball, "SCRIPT", script="Rotator", vars={"speed": 1})
    for number in range(1, count):
        copy = duplicate(ball)
        copy.location = (number % 32 * 3, number // 32 * 3, 0)
        if number % 2:
            copy.data = ball.data
        else:
            reshape(copy)
    bpy.context.scene.collection.objects.link(bpy.data.objects.new("Sun", bpy.data.lights.new("Sun", "SUN")))


def duplicate(obj: bpy.types.Object) -> bpy.types.Object:
    copy = obj.copy()
    copy.data = obj.data.copy()
    bpy.context.scene.collection.objects.link(copy)
    return copy


def reshape(obj: bpy.types.Object) -> None:
    obj.data.vertices[0].co.z += dice.random() / 10
    obj.data.update()


def add_new(obj: bpy.types.Object) -> None:
    reshape(duplicate(obj))


def tint(_obj: bpy.types.Object) -> None:
    shader = bpy.data.materials["Paint"].node_tree.nodes["Principled BSDF"]
    shader.inputs["Base Color"].default_value = (dice.random(), 0, 0, 1)


EDITS: dict[str, Edit] = {
    "Transform": lambda obj: setattr(obj.location, "z", dice.random()),
    "`@exposed` value": lambda obj: setattr(
        obj.moonlet.components[1].variables["speed"], "value", dice.random()
    ),
    "Component field": lambda obj: setattr(
        fields := obj.moonlet.components[0].fields, "isTrigger", not fields.isTrigger
    ),
    "Light": lambda _: setattr(bpy.data.lights["Sun"], "energy", dice.random()),
    "Material colour": tint,
    "Scene setting": lambda _: setattr(
        bpy.context.scene.moonlet.settings, "clearColor", (dice.random(), 0, 0)
    ),
    "Mesh edit": reshape,
    "Reparent": lambda obj: setattr(obj, "parent", None if obj.parent else bpy.data.objects["Sun"]),
    "Duplicate": duplicate,
    "Delete": lambda obj: bpy.data.objects.remove(obj),
    "New mesh": add_new,
}


def settle() -> None:
    bpy.context.view_layer.update()
    # An edit comes at any point between two calls.
    time.sleep(dice.random() * 0.005)
    while (pause := handlers.tick()) and not session.is_settled:
        if session.trouble:
            sys.exit(session.trouble)
        time.sleep(pause)


def measure(edit: Edit) -> str:
    times = []
    for _ in range(REPEATS):
        obj = dice.choice([it for it in bpy.data.objects if it.type == "MESH"])
        # And at any point of the game's frame.
        time.sleep(0.05 + dice.random() / 60)
        started = time.perf_counter()
        edit(obj)
        settle()
        times.append((time.perf_counter() - started) * 1000)
    return f"{statistics.median(times):.0f} | {statistics.quantiles(times, n=20)[-1]:.0f}"


def main() -> None:
    blender_addon.register()
    columns = []
    for count in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            build(count, Path(folder))
            started = time.perf_counter()
            bpy.ops.moonlet.play(flags=FLAGS)
            settle()
            playing = f"{(time.perf_counter() - started) * 1000:.0f} |"
            columns.append([*map(measure, EDITS.values()), playing])
            game = session.process
            bpy.ops.moonlet.stop()
            if game:
                game.wait()
    print("| Edit |" + "".join(f" Median ms, {count:,} | 95% within |" for count in SIZES))
    print("|---|" + "--:|--:|" * len(SIZES))
    for name, *cells in zip([*EDITS, "Play, once"], *columns, strict=True):
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
