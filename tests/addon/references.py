"""Scenes that are rendered both by Cycles and by the game."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import bmesh
import bpy
import numpy as np
from scenes import add_world
from support import add_cube, add_material, add_object, shader_of


def add_stage() -> None:
    """A camera that looks down on the origin from the south, and a black world."""
    scene = bpy.context.scene
    scene.camera = add_object("Camera", bpy.data.cameras.new("Camera"), (0, -8, 6))
    scene.camera.rotation_euler = (math.atan2(8, 5.6), 0, 0)
    add_world().node_tree.nodes["Background"].inputs[0].default_value = (0, 0, 0, 1)
    scene.view_settings.view_transform = "AgX"


def _add_shape(name: str, at: Sequence[float], material: Any, build: Callable[[Any], None]) -> Any:
    mesh, shape = bpy.data.meshes.new(name), bmesh.new()
    shape.loops.layers.uv.new()
    build(shape)
    shape.to_mesh(mesh)
    mesh.shade_smooth()
    mesh.materials.append(material)
    return add_object(name, mesh, at)


def _add_ball(at: Sequence[float], radius: float = 0.5, **inputs: Any) -> Any:
    def build(shape: Any) -> None:
        bmesh.ops.create_uvsphere(shape, u_segments=64, v_segments=32, radius=radius, calc_uvs=True)

    return _add_shape("Ball", at, add_material("Ball", **inputs), build)


def _add_sheet(at: Sequence[float] = (0, 0, 0), size: float = 3.0, **inputs: Any) -> Any:
    def build(shape: Any) -> None:
        bmesh.ops.create_grid(shape, size=size, calc_uvs=True)

    material = add_material("Sheet", **{"Base_Color": (0.6, 0.6, 0.6, 1), "Roughness": 0.7, **inputs})
    _add_shape("Sheet", at, material, build)
    return material


def _add_lamp(kind: str, energy: float, **settings: Any) -> None:
    lamp = bpy.data.lights.new(kind, kind)
    lamp.energy = energy
    for key, value in settings.items():
        setattr(lamp, key, value)
    add_object(kind, lamp, (-1.5, -1, 3.5), rotation_euler=(0.3, -0.45, 0))


def _add_props() -> None:
    _add_sheet()
    _add_ball((-1, 0, 0.7), 0.7, Base_Color=(0.8, 0.15, 0.1, 1), Roughness=0.4)
    box = add_cube("Box", (1, 0.3, 0.5), rotation_euler=(0, 0, 0.5))
    box.data.materials.append(add_material("Box", Base_Color=(0.1, 0.3, 0.8, 1)))


def _add_chart() -> None:
    for column in range(5):
        for row, metallic in enumerate((0, 0.5, 1)):
            at = (1.2 * column - 2.4, 1.5 * row - 1.5, 0.5)
            _add_ball(at, Base_Color=(0.9, 0.55, 0.25, 1), Metallic=metallic, Roughness=0.15 + 0.2 * column)


def _image_node(tree: Any, kind: str, file: Path, pixels: Any, *, is_data: bool = False) -> Any:
    image = bpy.data.images.new(
        file.name, *pixels.shape[1::-1], alpha=True, float_buffer=file.suffix == ".hdr"
    )
    if is_data:
        image.colorspace_settings.name = "Non-Color"
    image.pixels = pixels.ravel()
    image.filepath_raw, image.file_format = str(file), file.suffix[1:].upper()
    image.save()
    node = tree.nodes.new(kind)
    # From the file, so that Cycles has the very pixels that the game has.
    node.image = bpy.data.images.load(str(file))
    if is_data:
        node.image.colorspace_settings.name = "Non-Color"
    return node


def _grid(width: int, height: int) -> Any:
    return np.meshgrid((np.arange(width) + 0.5) / width, (np.arange(height) + 0.5) / height)


def chart(_folder: Path) -> None:
    _add_chart()
    _add_lamp("SUN", 3)


def sun(_folder: Path) -> None:
    _add_props()
    _add_lamp("SUN", 3, angle=0.1)


def point(_folder: Path) -> None:
    _add_props()
    _add_lamp("POINT", 400, shadow_soft_size=0.1)


def spot(_folder: Path) -> None:
    _add_props()
    _add_lamp("SPOT", 500, spot_size=1.2, spot_blend=0.4, shadow_soft_size=0.05)


def area(_folder: Path) -> None:
    _add_props()
    _add_lamp("AREA", 120, size=0.8)


def emission(_folder: Path) -> None:
    for index, color in enumerate([(1, 0.3, 0.05, 1), (0.1, 1, 0.3, 1), (0.2, 0.3, 1, 1)]):
        ball = _add_ball((2 * index - 2, 0, 0.5), 0.9, Emission_Color=color, Emission_Strength=4**index / 2)
        # Light that one surface gives another is not direct.
        ball.visible_diffuse = ball.visible_glossy = False
    _add_lamp("SUN", 1)


def alpha(folder: Path) -> None:
    _add_sheet()
    _add_sheet((-1.3, 0, 0.8), 1, Base_Color=(0.1, 0.4, 0.9, 1), Alpha=0.6)
    bpy.data.objects["Sheet.001"].visible_shadow = False
    cut = _add_sheet((1.3, 0, 0.8), 1, Base_Color=(0.9, 0.5, 0.1, 1))
    across, up = _grid(256, 256)
    pixels = np.ones((256, 256, 4))
    pixels[..., 3] = np.hypot(across * 2 % 1 - 0.5, up * 2 % 1 - 0.5) > 0.35
    tree = cut.node_tree
    rounding = tree.nodes.new("ShaderNodeMath")
    rounding.operation = "ROUND"
    holes = _image_node(tree, "ShaderNodeTexImage", folder / "holes.png", pixels)
    tree.links.new(holes.outputs["Alpha"], rounding.inputs[0])
    tree.links.new(rounding.outputs[0], shader_of(cut).inputs["Alpha"])
    _add_lamp("SUN", 3)


def normal_map(folder: Path) -> None:
    material = _add_sheet(Roughness=0.5)
    across, up = _grid(256, 256)
    normals = np.dstack(
        [0.5 * np.sin(across * 8 * math.pi), 0.5 * np.sin(up * 6 * math.pi), np.ones_like(up)]
    )
    normals /= np.linalg.norm(normals, axis=2, keepdims=True)
    pixels, tree = np.dstack([normals / 2 + 0.5, np.ones_like(up)]), material.node_tree
    bending = tree.nodes.new("ShaderNodeNormalMap")
    waves = _image_node(tree, "ShaderNodeTexImage", folder / "waves.png", pixels, is_data=True)
    tree.links.new(waves.outputs[0], bending.inputs["Color"])
    tree.links.new(bending.outputs[0], shader_of(material).inputs["Normal"])
    _add_lamp("SUN", 3)


def sky(folder: Path) -> None:
    # Well apart, since in the game one surface does not hide the sky from another.
    for column, roughness in enumerate((0.15, 0.5, 0.9)):
        for metallic in (0, 1):
            at = (2.3 * column - 2.3, 3.4 * metallic - 1.5, 0.5)
            _add_ball(at, 0.6, Base_Color=(0.9, 0.55, 0.25, 1), Metallic=metallic, Roughness=roughness)
    across, up = _grid(256, 128)
    glare = 12 * np.exp(-((across - 0.7) ** 2 * 4 + (up - 0.75) ** 2) / 0.01)
    light = np.where(up[..., None] > 0.5, (0.3, 0.5, 0.9), (0.15, 0.12, 0.08))
    light += glare[..., None] * (1, 0.8, 0.5)
    tree = bpy.context.scene.world.node_tree
    node = _image_node(
        tree, "ShaderNodeTexEnvironment", folder / "sky.hdr", np.dstack([light, up * 0 + 1]), is_data=True
    )
    tree.links.new(node.outputs[0], tree.nodes["Background"].inputs[0])


LAMP_LIT = (chart, sun, point, spot, area, emission, alpha, normal_map)
