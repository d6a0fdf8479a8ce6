"""The component types of a Rust game. The add-on reads them once, so each test starts a Blender."""

import json
import os
import subprocess
import sys

from support import REPOSITORY

ADD_AND_EXPORT = """
import sys, bpy, blender_addon
blender_addon.register()
bpy.ops.moonlet.add_component(type="MAGNET")
bpy.context.object.moonlet.components[0].MAGNET.reach = 3
bpy.ops.moonlet.create_project(folder=sys.argv[1], plays=False)
"""


def start_blender(components, folder):
    environment = os.environ | {"MOONLET_COMPONENTS": str(components)}
    command = [sys.executable, "-c", ADD_AND_EXPORT, folder]
    return subprocess.run(
        command, env=environment, cwd=REPOSITORY, capture_output=True, text=True, timeout=120
    )


def test_an_added_type_can_be_edited_and_exported(tmp_path):
    outcome = start_blender(REPOSITORY / "tests/formats/fixtures/components.json", tmp_path / "game")
    assert outcome.returncode == 0, outcome.stderr
    (manifest,) = (tmp_path / "game").rglob("*.scene.json")
    rows = [row for entity in json.loads(manifest.read_bytes())["entities"] for row in entity["components"]]
    assert {"type": "MAGNET", "strength": 5, "reach": 3} in rows


def test_a_newer_file_is_refused_by_name(tmp_path):
    (tmp_path / "later.json").write_text('{"format": 2}')
    outcome = start_blender(tmp_path / "later.json", tmp_path / "game")
    assert "later.json, which cannot be used: it needs a newer add-on" in outcome.stderr
