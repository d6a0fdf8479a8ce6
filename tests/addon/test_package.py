"""The zip that `cargo xtask addon` builds, and what it stores in a .blend."""

import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import bpy
from support import REPOSITORY, add_cube

INSTALL_AND_PLAY = """
import shutil, sys, time, bpy
zip_file, folder = sys.argv[1:]
assert not shutil.which("moonlet")
bpy.ops.extensions.package_install_files(filepath=zip_file, repo="user_default", enable_on_install=True)
addon = sys.modules["bl_ext.user_default.moonlet"]
bpy.ops.moonlet.add_component(type="SCRIPT")
bpy.context.object.moonlet.components[0].SCRIPT.script = "Rotator"
bpy.context.object.moonlet.components[0].variables["speed"].value = 12
preferences = bpy.context.preferences.addons[addon.__name__].preferences
preferences.flags = f"--headless --dump={folder}/dump.json"
bpy.ops.moonlet.create_project(folder=folder, plays=True)
game = addon.session.process
while not addon.session.is_settled and game.poll() is None:
    time.sleep(addon.handlers.tick())
bpy.ops.moonlet.stop()
assert game.wait() == 0

preferences.player = folder + "/nothing"
bpy.ops.moonlet.validate()
assert "does not exist" in bpy.context.window_manager.moonlet_problems[0].name
bpy.ops.preferences.addon_disable(module=addon.__name__)
assert not hasattr(bpy.types.Object, "moonlet")
bpy.ops.preferences.addon_enable(module=addon.__name__)
assert bpy.context.object.moonlet.components[0].variables["speed"].value == 12
"""


def test_the_zip_installs_enables_and_plays_with_its_own_player(tmp_path):
    zip_file = os.environ["MOONLET_ADDON_ZIP"]
    tool = Path(bpy.utils.system_resource("SCRIPTS")) / "addons_core/bl_pkg/cli/blender_ext.py"
    subprocess.run([sys.executable, tool, "validate", zip_file], check=True)
    environment = os.environ | {
        "BLENDER_USER_RESOURCES": str(tmp_path),
        "PATH": "",
        "XDG_DATA_HOME": str(tmp_path),
    }
    command = [sys.executable, "-c", INSTALL_AND_PLAY, zip_file, tmp_path / "game"]
    subprocess.run(command, env=environment, cwd=tmp_path, check=True, timeout=120)
    rows = json.loads((tmp_path / "game/dump.json").read_bytes())["entities"]
    assert [row["scripts"][0]["vars"]["speed"] for row in rows if row["scripts"]] == [12]


def test_the_add_on_has_the_players_version():
    manifest = tomllib.loads((REPOSITORY / "blender_addon/blender_manifest.toml").read_text())
    assert subprocess.check_output(["moonlet", "--version"], text=True).split()[1] == manifest["version"]


def test_format_1_of_the_stored_data_is_read(project):
    """These are the properties as a .blend holds them. They must never have to change."""
    cube = add_cube("Cube")
    speed = {
        "name": "speed",
        "declared": '{"name": "speed", "type": "float", "default": 1}',
        "single": {"number": 2.5},
    }
    stack = [
        {"type": "COLLIDER", "name": "Hull", "COLLIDER": {"autoFit": False, "center": [1.0, 2.0, 3.0]}},
        {"type": "TAG", "is_enabled": False},
        {"type": "SCRIPT", "SCRIPT": {"script": "Rotator"}, "variables": [speed]},
    ]
    # A choice is the CRC-32 of its name, halved. This is SPHERE.
    stack[0]["COLLIDER"]["shape"] = 1384173696
    holder = cube.bl_system_properties_get(do_create=True) if bpy.app.version >= (5, 0) else cube
    holder["moonlet"] = {"format": 1, "components": stack}
    collider, script = project.rows()["Cube"]["components"]
    assert [collider[key] for key in ("name", "shape", "radius", "center")] == [
        "Hull",
        "SPHERE",
        0.5,
        [1, 3, -2],
    ]
    assert script == {"type": "SCRIPT", "script": "Rotator", "vars": {"speed": 2.5}}
