"""Edits that only a picture shows."""

import math
import subprocess

import bpy
import numpy as np
import pytest
from mathutils import Matrix
from scenes import texture
from support import add_cube, add_material, add_object, settle, shader_of, wait_until

from blender_addon.link import session as session_module
from blender_addon.link.session import session
from blender_addon.link.viewport import view_of


@pytest.fixture(scope="module", autouse=True)
def display():
    with subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-screen", "0", "320x240x24"], stdout=subprocess.PIPE
    ) as server:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("DISPLAY", f":{int(server.stdout.readline())}")
            patch.delenv("WAYLAND_DISPLAY", raising=False)
            yield
        server.terminate()


def start(project):
    return project.play("--size=64x64", f"--screenshot={project.root.with_name('picture.png')}")


def last_picture(project, game):
    """Linear, with row 0 at the bottom."""
    game.quit()
    file = project.root.with_name("picture.png")
    pixels = np.array(bpy.data.images.load(str(file)).pixels).reshape(64, 64, 4)[..., :3]
    return np.where(pixels < 0.04045, pixels / 12.92, ((pixels + 0.055) / 1.055) ** 2.4)


def add_stage():
    """A white cube, 4 m below a camera, seen in plain sRGB."""
    bpy.context.scene.view_settings.view_transform = "Standard"
    bpy.context.scene.camera = add_object("Camera", bpy.data.cameras.new("Camera"), (0, 0, 4.5))
    bpy.context.scene.render.resolution_x = bpy.context.scene.render.resolution_y
    add_cube("Cube").data.materials.append(
        paint := add_material("Paint", Base_Color=(1, 1, 1, 1), Roughness=1)
    )
    bpy.data.objects["Cube"].data.uv_layers.new()
    return paint


def test_a_colour_a_lamp_and_the_background_change_while_the_game_is_paused(project):
    paint, lamp = add_stage(), add_object("Lamp", bpy.data.lights.new("Lamp", "POINT"), (0, 0, 2.5))
    game = start(project)
    bpy.ops.moonlet.pause()
    wait_until(lambda: session.is_paused)
    shader_of(paint).inputs["Base Color"].default_value = (0.8, 0.2, 0, 1)
    lamp.data.energy = 100
    bpy.context.scene.moonlet.settings.clearColor = (0, 0, 0.5)
    settle()
    picture = last_picture(project, game)
    # Cycles shows a matt surface under P watts at a distance d as its colour times P / (4 π² d²).
    assert picture[32, 32] == pytest.approx(np.array([0.8, 0.2, 0]) * 100 / (4 * math.pi**2 * 4), abs=0.03)
    assert picture[1, 1] == pytest.approx([0, 0, 0.5], abs=0.01)


def test_the_exposure_follows_blenders(project):
    add_stage()
    bpy.context.scene.moonlet.settings.clearColor = (0, 0, 0.2)
    game = start(project)
    bpy.context.scene.view_settings.exposure = 1
    settle()
    assert last_picture(project, game)[1, 1] == pytest.approx([0, 0, 0.4], abs=0.01)


def test_a_new_texture_arrives_and_stays_through_a_mesh_edit(project):
    paint, cube = add_stage(), bpy.data.objects["Cube"]
    bpy.context.scene.moonlet.settings.ambientColor = (1, 1, 1)
    game = start(project)
    texture(paint, (0, 1, 0, 1))
    settle()
    cube.data.transform(Matrix.Scale(3, 4))
    cube.data.update()
    settle()
    picture = last_picture(project, game)
    assert picture[[32, 8], [32, 8]] == pytest.approx(np.array([[0, 1, 0]] * 2), abs=0.1)


def test_the_picture_follows_the_viewport_and_the_games_camera_is_left_alone(project, monkeypatch):
    add_stage()
    add_cube("Far", (100, 0, 0.8)).data.materials.append(add_material("Red", Base_Color=(1, 0, 0, 1)))
    bpy.context.scene.moonlet.settings.ambientColor = (1, 1, 1)
    # With no window there is no viewport, so a camera gives the two matrices of one.
    eye = add_object("Eye", bpy.data.cameras.new("Eye"), (100, -5, 0), rotation_euler=(math.pi / 2, 0, 0))
    lens = eye.calc_matrix_camera(bpy.context.evaluated_depsgraph_get())
    monkeypatch.setattr(
        session_module, "current_view", lambda: view_of(eye.matrix_world.inverted(), lens, 0.1, 100)
    )
    game = start(project)
    bpy.ops.moonlet.follow_viewport()
    game.play_frames(5)
    assert game.ask("level.activeCamera.position") == [0, 4.5, 0]
    picture = last_picture(project, game)
    assert (picture[48, 32, 0] > 0.8, picture[16, 32, 0] < 0.1) == (True, True)
