"""A level's block maps, and an exported palette as the real player reads it."""

import json

import bpy
import numpy as np
import pytest
from palettes import add_block, bounds, export, preview
from support import add_cube, add_object, by_name, problems, vector, wait_until

from blender_addon.authoring import components


def write_map(project, names, path="maps/yard.json"):
    """A row along X, with two free cells between blocks."""
    data = {name: [{"x": 3 * index, "y": 1, "z": 2}] for index, name in enumerate(names)}
    return project.write(path, json.dumps({"width": 3 * len(names), "height": "2", "depth": 4, "data": data}))


def add_map(file, at=(0, 0, 0), **fields):
    components.add(obj := add_object("Map", None, at), "BLOCK_MAP", file=str(file), **fields)
    return obj


def test_a_map_and_its_palettes_are_used_where_they_lie(project):
    block, palette = add_block("town.wall.full"), project.root / "art" / "town.glb"
    export(palette)
    bpy.data.objects.remove(block)
    project.write("scripts/Pad.lua", "return {}")
    behaviors = [{"block": "town.*", "script": "Pad"}]
    add_map(write_map(project, ["town.wall.full"]), palettes=[str(palette)], behaviors=behaviors)
    expected = {"file": "../maps/yard.json", "palettes": ["../art/town.glb"], "behaviors": behaviors}
    assert project.rows()["Map"]["components"] == [{"type": "BLOCK_MAP", **expected}]
    assert {it.name for it in project.level.parent.iterdir()} == {"Main.glb", "Main.scene.json"}
    project.adopt_scene()
    bpy.ops.moonlet.validate()
    assert [row.code for row in problems()] == ["no-camera"]


def test_a_mods_level_uses_its_own_map_or_the_games_and_copies_any_other(project):
    project.write("mods/ice/mod.toml", "")
    level = project.root / "mods/ice/levels/Rink.scene.json"
    cases = {
        "mods/ice/maps/rink.json": ("../maps/rink.json", []),
        "maps/yard.json": ("../maps/yard.json", []),
        "../far.json": ("maps/far.json", ["copied-file"]),
    }
    fields = add_map("").moonlet.components[0].fields
    for path, (written, codes) in cases.items():
        fields.file = str(write_map(project, [], path))
        bpy.ops.moonlet.export_level(filepath=str(level))
        assert by_name(json.loads(level.read_bytes())["entities"])["Map"]["components"][0]["file"] == written
        assert [row.code for row in problems()] == codes
    assert [it.name for it in (level.parent / "maps").iterdir()] == ["far.json"]


def test_a_map_is_outlined_by_its_size(project):
    obj = add_map(write_map(project, ["town.wall.full"]), (10, 0, 0))
    assert bounds(preview(obj, "cell")).tolist() == [[10, 0, -4], [13, 2, 0]]
    for number, text in enumerate(["{", "[]", '{"width": 1}', '{"width": "nan", "height": 1, "depth": 1}']):
        obj.moonlet.components[0].fields.file = str(project.write(f"{number}.json", text))
        with pytest.raises(KeyError, match="cell"):
            preview(obj, "cell")


def test_a_palette_collides_in_the_game_as_its_preview_shows(project):
    turned = {"rotation_euler": (0.3, 0.5, 0.9), "scale": (0.5, 0.8, -0.6)}
    proxy = ((0.2, 0.1, -0.1), (0.5, 0.7, 0.4))
    blocks = [
        add_block(f"town.a.{collider}", proxy, at=(index, 7, 0), **turned)
        for index, collider in enumerate(["full", "wedge", "iwedge", "aabb", "obb", "misspelt"])
    ]
    blocks.append(add_block("town.bare.obb", **turned))
    blocks[3].children[0].hide_viewport = blocks[4].children[0].hide_render = True
    add_cube("Second", parent=blocks[3])
    outlines = {it.name: preview(it, middle=it.location) for it in blocks}
    export(project.root / "blocks" / "town.glb")
    bpy.data.batch_remove(list(bpy.data.objects))
    add_map(write_map(project, list(outlines)))
    game = project.play()

    for index, (name, lines) in enumerate(outlines.items()):
        points = lines + np.array((3 * index + 0.5, 1.5, -2.5))
        middle = points.mean(0)
        # Each shape is convex, so a ray towards its middle meets it at its outline.
        for point in (*points[::2], *points.reshape(-1, 2, 3).mean(1)):
            outward = (point - middle) / np.linalg.norm(point - middle)
            hit = f"physics:Raycast({vector(point + outward / 2)}, {vector(-outward)}, 1)"
            assert game.ask(f"{hit}.distance") == pytest.approx(0.5, abs=2e-3), name
        assert game.ask(f"{hit}.block") == name


def test_a_running_game_follows_the_palette_and_the_choice_of_map(project):
    def has_top_at(height):
        distance = game.ask("(physics:Raycast(vec3(0.5, 5, -2.5), vec3(0, -1, 0), 9) or {}).distance")
        return distance == pytest.approx(5 - height, abs=2e-3)

    palette = project.root / "blocks" / "town.glb"
    block = add_block("town.slab.aabb", ((0, 0, 0), (1, 1, 0.5)), at=(9, 9, 9))
    export(palette)
    fields = add_map(write_map(project, [block.name])).moonlet.components[0].fields
    # Before the game starts, so that only the edit can bring it in, and no saved file.
    other = write_map(project, ["town.wall.full"], "maps/other.json")
    game = project.play()
    assert has_top_at(1.75)
    block.children[0].scale.z = 0.2
    export(palette)
    wait_until(lambda: has_top_at(1.6))
    fields.file = str(other)
    wait_until(lambda: has_top_at(2))


def test_the_player_finds_the_problems_that_the_panel_does(project):
    for name in ("a.a.wegde", "a.b.Aabb", "a.c.box", "a.d.full.001", "a.e.full.soft.x", "a.f.ladder"):
        add_block(name)
    add_cube("Second", parent=add_block("a.g.obb", ((0, 0, 0), (1, 1, 1))))
    export(project.root / "blocks" / "town.glb")
    ours = [(row.code, row.name) for row in problems()]
    bpy.data.batch_remove(list(bpy.data.objects))
    add_map(write_map(project, ["a.g.obb"]))
    project.export()
    found = (it for it in project.check() if it["code"] != "no-camera")
    theirs = sorted(found, key=lambda it: it["message"])
    assert len(ours) == len(theirs) == 7
    for (code, text), problem in zip(ours, theirs, strict=True):
        assert (code, text.partition(":")[0]) == (problem["code"], problem["message"].split('"')[1])
        assert code == "bad-proxy" or problem["hint"] in text
