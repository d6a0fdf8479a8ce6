"""Builds the Arena's blocks in Blender, and exports them through the add-on. `--help` has the options.

Z is up, and a model spans -0.5 to 0.5. Stairs rise toward +Y, and that is where a ladder's wall is.
"""

import argparse
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import bpy
from mathutils import Matrix

EXAMPLE = Path(__file__).resolve().parents[1]
# The add-on, and the Hello example's shapes.
sys.path += [str(EXAMPLE.parents[1]), str(EXAMPLE.parent / "hello" / "blender")]

import blender_addon  # noqa: E402
from palette import linear  # noqa: E402
from shapes import ORIGIN, Pair, Shape, Triple, pose  # noqa: E402

SAND, GROUT, STONE, MORTAR, CREAM = 0xE3CFAE, 0xC4AC8C, 0xA49CBC, 0x7D769C, 0xFFF1DC
SLATE, TEAL, CORAL, AMBER, WOOD, PLANK = 0x3A4270, 0x2F93A8, 0xE8504F, 0xFFB53E, 0x86543F, 0xC98F55
ROCK, LEAF, PINE, ICE, FROST, SPARK = 0x8A87A3, 0x63B56B, 0x3F9A6E, 0x7FD4F5, 0xD5F3FF, 0x4DF0D0
# The radius of a turned part with four sides that just fills the cell.
SQUARE = 0.5**0.5


class Model(Shape):
    """A block's model, and the meshes of its proxy."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.name = name
        self.proxies: list[Shape] = []

    def ring(
        self, color: bpy.types.Material, radii: Pair, z: float, sides: int, place: Matrix | None = None
    ) -> None:
        """It is flat, and faces up."""
        self.lathe(color, [(radius, z) for radius in radii], sides, place, uv_from_above=True)

    def proxy(self) -> Shape:
        self.proxies.append(Shape(f"{self.name.split('.')[1]} proxy"))
        return self.proxies[-1]

    def solid(self, size: Triple, at: Triple = ORIGIN) -> None:
        self.proxy().box(paint(CREAM), size, at)


def floor(model: Model) -> None:
    model.lathe(paint(GROUT), [(0, -0.5), (SQUARE, -0.5), (SQUARE, 0.5), (SQUARE - 0.03, 0.5)], 4)
    model.ring(paint(SAND), (SQUARE - 0.03, 0), 0.5, 4)


def wall(model: Model) -> None:
    model.lathe(paint(MORTAR), [(0, -0.5), (SQUARE, -0.5), (SQUARE, -0.45)], 4)
    model.lathe(paint(STONE), [(SQUARE, -0.45), (SQUARE, 0.5), (0, 0.5)], 4)


def trim(model: Model) -> None:
    model.lathe(paint(SLATE), [(0, -0.5), (SQUARE, -0.5), (SQUARE, 0.05)], 4)
    model.lathe(paint(AMBER), [(SQUARE, 0.05), (SQUARE, 0.2)], 4)
    model.lathe(paint(TEAL), [(SQUARE, 0.2), (SQUARE, 0.5), (0, 0.5)], 4)


def crate(model: Model) -> None:
    model.box(paint(PLANK), (0.92, 0.92, 0.98), ORIGIN)
    for tilt in ((0, 0, 0), (180, 0, 0)):
        band = [(0.65, 0.36), (SQUARE, 0.36), (SQUARE, 0.5), (0.52, 0.5), (0.52, 0.49)]
        model.lathe(paint(WOOD), band, 4, pose(tilt=tilt))
    for x, y in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
        model.lathe(paint(WOOD), [(0.1, -0.36), (0.1, 0.36)], 4, pose((x * 0.425, y * 0.425, 0)))
    model.box(paint(WOOD), (1.04, 0.96, 0.12), ORIGIN, pose(tilt=(0, 45, 0)))
    model.box(paint(WOOD), (0.96, 1.04, 0.12), ORIGIN, pose(tilt=(45, 0, 0)))


def steps(model: Model, colors: tuple[int, int], tilt: Triple) -> None:
    for step in range(4):
        at = (0, step / 8, step / 4 - 0.375)
        model.box(paint(colors[step % 2]), (1, 1 - step / 4, 0.25), at, pose(tilt=tilt))


def slab(model: Model) -> None:
    model.lathe(paint(GROUT), [(0, -0.5), (SQUARE, -0.5), (SQUARE, -0.04), (SQUARE - 0.05, 0)], 4)
    model.ring(paint(CREAM), (SQUARE - 0.05, 0), 0, 4)
    model.solid((1, 1, 0.5), (0, 0, -0.25))


def pillar(model: Model) -> None:
    model.lathe(paint(CREAM), [(0.25, -0.42), (0.25, 0.42)], 8)
    for z in (-0.46, 0.46):
        model.box(paint(GROUT), (0.56, 0.56, 0.08), (0, 0, z))
    model.solid((0.5, 0.5, 1))


def rock(model: Model) -> None:
    profile = [(0, -0.5), (0.42, -0.5), (0.46, -0.2), (0.28, 0.14), (0, 0.2)]
    model.lathe(paint(ROCK), profile, 6, rough=(0.04, 0.04, 0))
    model.ball(paint(STONE), (0.15, 0.13, 0.12), (0.33, -0.33, -0.42), 4)
    model.proxy().lathe(paint(ROCK), profile, 6)


def ladder(model: Model) -> None:
    for x in (-0.3, 0.3):
        model.box(paint(WOOD), (0.08, 0.1, 1), (x, 0.45, 0))
    for rung in range(4):
        model.lathe(
            paint(AMBER), [(0.04, -0.26), (0.04, 0.26)], 4, pose((0, 0.44, rung / 4 - 0.375), (0, 90, 0))
        )
    model.solid((0.68, 0.1, 1), (0, 0.45, 0))


def bush(model: Model) -> None:
    model.ball(paint(PINE), (0.52, 0.52, 0.46), (0, 0, -0.14), 6, 0.08)
    model.ball(paint(LEAF), (0.33, 0.33, 0.3), (0.12, -0.1, 0.2), 5, 0.08)
    model.ball(paint(LEAF), (0.26, 0.26, 0.24), (-0.24, 0.16, 0.08), 4, 0.08)


def fence(model: Model) -> None:
    for x in (-1 / 3, 0, 1 / 3):
        model.lathe(paint(CREAM), [(0.08, -0.5), (0.08, 0.18), (0, 0.3)], 4, pose((x, 0, 0)))
    for z in (-0.3, 0.02):
        model.box(paint(TEAL), (1, 0.05, 0.09), (0, 0, z))
    model.solid((1, 0.12, 0.8), (0, 0, -0.1))


def flag(model: Model) -> None:
    model.lathe(paint(SLATE), [(0.14, -0.5), (0.025, -0.42), (0.025, 0.44)], 4)
    model.lathe(paint(AMBER), [(0, 0.42), (0.05, 0.46), (0, 0.5)], 4)
    pennant = pose((0, 0, 0.24), (0, 90, 0), (1, 0.1, 1))
    model.lathe(paint(CORAL), [(0, 0), (0.24, 0), (0, 0.5)], 4, pennant)


def jump_pad(model: Model) -> None:
    model.lathe(paint(SLATE), [(0, -0.5), (SQUARE, -0.5), (SQUARE, 0.3)], 4)
    model.lathe(glow(SPARK), [(SQUARE, 0.3), (SQUARE, 0.38)], 4)
    model.lathe(paint(SLATE), [(SQUARE, 0.38), (SQUARE, 0.48), (0, 0.48)], 4)
    model.lathe(glow(SPARK), [(0.46, 0.48), (0.42, 0.5), (0.33, 0.5)], 8)
    model.ring(glow(SPARK), (0.22, 0), 0.5, 8)


def target(model: Model) -> None:
    """It has rings on both sides."""
    model.box(paint(WOOD), (0.08, 0.06, 0.3), (0, 0, -0.35))
    model.box(paint(WOOD), (0.4, 0.12, 0.05), (0, 0, -0.475))
    for tilt in (90, -90):
        face = pose((0, 0, 0.1), (tilt, 0, 0))
        model.lathe(paint(CORAL), [(0.4, 0), (0.4, 0.05), (0.27, 0.05)], 12, face)
        model.ring(paint(CREAM), (0.27, 0.13), 0.05, 12, face)
        model.ring(paint(CORAL), (0.13, 0), 0.05, 12, face)
    model.solid((0.8, 0.12, 1))


def crystal(model: Model) -> None:
    shards = [
        ((0, 0, -0.5), ORIGIN, 1),
        ((0.14, 0, -0.5), (10, 30, 0), 0.6),
        ((-0.12, 0.04, -0.5), (-14, -32, 0), 0.5),
    ]
    for at, tilt, size in shards:
        place = pose(at, tilt, (size, size, size))
        model.lathe(glow(ICE), [(0, 0), (0.16, 0), (0.22, 0.7)], 5, place)
        model.lathe(paint(FROST), [(0.22, 0.7), (0, 1)], 5, place)
        model.proxy().lathe(paint(ICE), [(0, 0), (0.16, 0), (0.22, 0.7), (0, 1)], 5, place)


PALETTES: dict[str, dict[str, Callable[[Model], None]]] = {
    "blocks/arena.glb": {
        "arena.floor.full": floor,
        "arena.wall.full": wall,
        "arena.trim.full": trim,
        "arena.crate.full": crate,
        "arena.stairs.wedge": partial(steps, colors=(GROUT, SAND), tilt=ORIGIN),
        "arena.arch.iwedge": partial(steps, colors=(STONE, MORTAR), tilt=(180, 0, 0)),
        "arena.slab.aabb": slab,
        "arena.pillar.aabb": pillar,
        "arena.rock.obb": rock,
        "arena.ladder.ladder": ladder,
        "arena.bush.full.verysoft": bush,
        "arena.fence.aabb.soft": fence,
        "arena.flag.none": flag,
        "game.jump-pad.full": jump_pad,
        "game.target.aabb": target,
    },
    "mods/ice/blocks/ice.glb": {"ice.crystal.obb": crystal},
}


def main() -> None:
    parser = argparse.ArgumentParser(description="Build the palettes. Needs `bpy`.")
    parser.add_argument("project", nargs="?", type=Path, default=EXAMPLE, help="where to export them to")
    parser.add_argument("--blend", action="store_true", help="also save each as a .blend, to edit by hand")
    arguments = parser.parse_args()

    blender_addon.register()
    for path, blocks in PALETTES.items():
        bpy.ops.wm.read_factory_settings(use_empty=True)
        for index, (name, make) in enumerate(blocks.items()):
            make(model := Model(name))
            add_block(model, (index % 5 * 2, index // 5 * 2, 0))
        glb = arguments.project.resolve() / path
        bpy.ops.moonlet.export_palette(filepath=str(glb))
        if arguments.blend:
            bpy.ops.wm.save_as_mainfile(filepath=str(glb.parents[1] / f"{glb.stem}.blend"))


def add_block(model: Model, at: Triple) -> None:
    block = bpy.data.objects.new(model.name, with_vertex_colors(model.mesh()))
    block.location = at
    bpy.context.scene.collection.objects.link(block)
    for mesh in (shape.mesh() for shape in model.proxies):
        proxy = bpy.data.objects.new(mesh.name, mesh)
        # Only the first child is the proxy, so further meshes go below that one.
        proxy.parent = next(iter(block.children), block)
        proxy.display_type, proxy.hide_render = "WIRE", True
        bpy.context.scene.collection.objects.link(proxy)


def with_vertex_colors(mesh: bpy.types.Mesh) -> bpy.types.Mesh:
    """Moves the paints into the vertices, so that all the blocks share one material, but for what glows."""
    colors = mesh.color_attributes.new("Color", "FLOAT_COLOR", "CORNER").data
    finishes = [it if it.name.startswith("Glow") else painted() for it in mesh.materials]
    kept = list(dict.fromkeys(finishes))
    slots = [kept.index(finishes[face.material_index]) for face in mesh.polygons]
    for face in mesh.polygons:
        for corner in face.loop_indices:
            colors[corner].color = mesh.materials[face.material_index].diffuse_color
    mesh.materials.clear()
    for each in kept:
        mesh.materials.append(each)
    mesh.polygons.foreach_set("material_index", slots)
    return mesh


def paint(color: int) -> bpy.types.Material:
    return material(f"Paint {color:06X}", color)


def glow(color: int) -> bpy.types.Material:
    return material(f"Glow {color:06X}", color, emission=0.7)


def painted() -> bpy.types.Material:
    tree = (found := material("Painted", 0xFFFFFF)).node_tree
    if not (base := tree.nodes["Principled BSDF"].inputs["Base Color"]).is_linked:
        tree.links.new(tree.nodes.new("ShaderNodeVertexColor").outputs["Color"], base)
    return found


def material(name: str, color: int, emission: float = 0) -> bpy.types.Material:
    found = bpy.data.materials.get(name) or bpy.data.materials.new(name)
    found.use_nodes = found.use_backface_culling = True
    inputs = found.node_tree.nodes["Principled BSDF"].inputs
    found.diffuse_color = inputs["Base Color"].default_value = (*linear(color), 1)
    inputs["Emission Color"].default_value = (*linear(color), 1)
    inputs["Emission Strength"].default_value, inputs["Roughness"].default_value = emission, 0.9
    return found


if __name__ == "__main__":
    main()
