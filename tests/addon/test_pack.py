"""The Pack button."""

import json
import subprocess

import bpy
import pytest
from support import add_cube, add_material, shader_of


def test_the_packed_game_has_the_scene_as_it_is_now(project, tmp_path):
    bpy.ops.moonlet.create_project(folder=str(project.root / "own"))
    add_cube("Newest")
    bpy.ops.moonlet.pack(filepath=str(game := tmp_path / "shipped.exe"))
    flags = ["--headless", "--frames", "1", "--dump", tmp_path / "dump.json", "--data", tmp_path / "data"]
    subprocess.run([game, *flags], check=True, timeout=60)
    assert [row["name"] for row in json.loads((tmp_path / "dump.json").read_text())["entities"]] == ["Newest"]


def test_an_error_is_told_and_nothing_is_written(project, tmp_path):
    with pytest.raises(RuntimeError, match="no project"):
        bpy.ops.moonlet.pack(filepath=str(game := tmp_path / "shipped.moonpak"))
    bpy.ops.moonlet.create_project(folder=str(project.root / "own"))
    project.write("own/scripts/Broken.lua", "local = 1")
    with pytest.raises(RuntimeError, match=r"scripts/Broken\.lua:1"):
        bpy.ops.moonlet.pack(filepath=str(game))
    assert not game.exists()


def test_the_exports_warnings_are_listed(project, tmp_path):
    bpy.ops.moonlet.create_project(folder=str(project.root / "own"))
    add_cube("Odd").data.materials.append(material := add_material("Noisy"))
    noise = material.node_tree.nodes.new("ShaderNodeTexNoise")
    material.node_tree.links.new(noise.outputs["Color"], shader_of(material).inputs["Base Color"])
    bpy.ops.moonlet.pack(filepath=str(tmp_path / "shipped.moonpak"))
    assert "unexported-node" in [row.code for row in bpy.context.window_manager.moonlet_problems]
