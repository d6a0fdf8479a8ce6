"""Exporting a palette, and what is said of its blocks."""

import subprocess
import sys

import bpy
import numpy as np
import pytest
from palettes import CELL, add_block, bounds, export, floats, preview, tree, vertices
from scenes import new_collection, scatter, texture
from support import REPOSITORY, add_cube, add_instance, add_material, add_object, problems, select

from blender_addon.export.gltf import Document
from blender_addon.interface.overlay import lines_to_draw
from blender_addon.palettes import checks
from blender_addon.palettes.blocks import Palette

WHOLE = ((0, 0, 0), (1, 1, 1))


@pytest.fixture
def glb(project):
    return project.root / "blocks" / "town.glb"


def live_problems():
    bpy.context.view_layer.update()
    return [str(it) for it in checks.of_palette(Palette())]


def test_it_goes_to_the_blocks_folder_of_the_nearest_mod_or_project(project):
    add_block("town.wall.full")
    with pytest.raises(RuntimeError, match="Save this file in a project or a mod"):
        bpy.ops.moonlet.export_palette()
    project.write("mods/ice/mod.toml", "")
    for blend, expected in (("art/Town", "blocks/Town"), ("mods/ice/art/Ice", "mods/ice/blocks/Ice")):
        bpy.ops.wm.save_as_mainfile(filepath=str(project.write(f"{blend}.blend", "")))
        bpy.ops.moonlet.export_palette()
        glb = project.root / f"{expected}.glb"
        assert list(glb.parent.iterdir()) == [glb]
        written = glb.stat()
        bpy.ops.moonlet.export_palette()
        assert (glb.stat().st_ino, glb.stat().st_mtime_ns) == (written.st_ino, written.st_mtime_ns)
    assert not bpy.data.objects[0].keys()


def test_a_failed_export_says_why_and_leaves_the_last_one(project, glb):
    block = add_block("town.wall.full")
    export(glb)
    before = glb.read_bytes()
    with pytest.raises(RuntimeError, match="is a file, and not a folder"):
        export(glb / "inner.glb")
    block.name = "Wall"
    with pytest.raises(RuntimeError, match="no blocks"):
        export(glb)
    assert glb.read_bytes() == before


def test_blocks_come_with_their_hidden_proxies_in_order_and_nothing_else(glb):
    block = add_cube("town.table.aabb", parent=add_object("Shelf"))
    add_cube("Second", parent=block)
    first = add_cube("First", parent=block, hide_render=True, hide_viewport=True)
    add_cube("not.a.block", parent=first, collection=new_collection("Proxies", is_in_scene=True))
    bpy.context.view_layer.layer_collection.children["Proxies"].exclude = True
    add_object("An empty", parent=block)
    add_cube("town.hidden.full", parent=add_cube("Stray")).hide_set(True)
    add_cube("town.draft.full", hide_render=True)
    add_object("a.b.lamp", bpy.data.lights.new("Lamp", "SUN"))
    document = export(glb)
    assert tree(document) == [
        ("town.hidden.full", []),
        ("town.table.aabb", [("An empty", []), ("First", [("not.a.block", [])]), ("Second", [])]),
    ]
    assert vertices(document).keys() >= {"First", "not.a.block"}
    assert [row.name for row in problems()] == live_problems()
    assert [(row.code, row.owner) for row in problems()] == [
        ("bad-proxy", block.session_uid),
        ("bad-block-name", bpy.data.objects["Stray"].session_uid),
    ]


def test_a_block_keeps_its_rotation_and_scale_however_it_is_held(glb):
    shelf = add_object("Shelf", None, (5, 6, 7), scale=(1, 3, -1), rotation_euler=(0.2, 0, 0))
    block = add_block("town.odd.obb", ((1, 2, 3), (1, 2, 1)), ((0, 1, 0), (2, 1, 1)), at=(9, 0, 0))
    block.parent, block.rotation_euler = shelf, (0.3, 0.5, 0.9)
    found = vertices(export(glb))
    for obj in (block, *block.children_recursive):
        points = [obj.matrix_world @ it.co - block.matrix_world.translation for it in obj.data.vertices]
        expected = np.array([(x, z, -y) for x, y, z in points])
        np.testing.assert_allclose(bounds(found[obj.name]), bounds(expected), atol=1e-4)
    proxies = np.concatenate([found["Proxy"], found["Proxy.001"]])
    shown = preview(block, middle=block.matrix_world.translation)
    np.testing.assert_allclose(bounds(shown), bounds(proxies), atol=1e-4)


def test_colours_materials_and_textures_carry_over(glb):
    colors = add_block("town.painted.full").data.color_attributes.new("Paint", "FLOAT_COLOR", "POINT")
    colors.data.foreach_set("color", [1, 0.5, 0, 1] * 8)
    textured, material = add_block("town.textured.full").data, add_material("Brick", Roughness=0.25)
    textured.uv_layers.new()
    textured.materials.append(material)
    texture(material, (1, 0, 0, 1))
    document = export(glb)
    painted, bricks = (mesh["primitives"][0] for mesh in document.root["meshes"])
    assert (floats(document, painted["attributes"]["COLOR_0"]) == (1, 0.5, 0, 1)).all()
    assert "TEXCOORD_0" in bricks["attributes"]
    form = document.root["materials"][bricks["material"]]["pbrMetallicRoughness"]
    assert (form["roughnessFactor"], form["baseColorTexture"]["index"]) == (0.25, 0)
    assert "bufferView" in document.root["images"][0]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("town.wall.full", None),
        ("town.bush.none.anything", None),
        ("town.ramp.wegde", 'collides as "full" (did you mean "wedge"?)'),
        ("town.wall.Full", 'did you mean "full"?'),
        ("town.wall.001", "use one of full, wedge, iwedge, aabb, obb, ladder, none"),
        ("town.wall.full.001", '".001", which Blender adds'),
        ("town.bush.full.soft.green", "more than four parts"),
        ("town.slab.aabb", "needs a proxy"),
        ("town.rock.obb", "needs a proxy"),
        ("town.rungs.ladder", "needs a proxy"),
        ("town.wall", "it is no block"),
    ],
)
def test_a_name_is_checked_as_soon_as_it_is_given(name, expected):
    add_cube("Cube").name = name
    assert [expected in it and it.startswith(name) for it in live_problems()] == [True] * bool(expected)


def test_a_proxy_has_limits():
    proxy = add_block("town.rock.obb", WHOLE).children[0]
    copies = proxy.modifiers.new("Copies", "ARRAY")
    # A cube has 12 triangles.
    copies.count = 341
    assert live_problems() == []
    assert preview(proxy)[:, 0].max() == 64
    copies.count = 342
    assert "4,104 triangles, and the most is 4,096" in live_problems()[0]
    np.testing.assert_allclose(bounds(preview(proxy)), CELL)
    proxy.parent.name = "town.rock.aabb"
    for _ in range(255):
        add_object("Box", proxy.data, parent=proxy)
    assert live_problems() == []
    add_object("Box", proxy.data, parent=proxy)
    assert "257 meshes, and the most is 256" in live_problems()[0]


def test_instances_are_reported_and_do_not_become_the_proxy(glb):
    add_cube("Leaf", collection=(source := new_collection("Source")))
    add_instance("town.tree.full", source)
    scatter(add_block("town.bush.full"), source.objects[0], 2, (0.5, 0, 0))
    assert tree(export(glb)) == [("town.bush.full", []), ("town.tree.full", [])]
    assert [row.code for row in problems()] == ["not-supported"] * 2


def test_the_panel_edits_a_name_in_parts():
    add_block("town.wall.full")
    select(block := add_cube("Cube.001"))
    bpy.ops.moonlet.make_block()
    assert block.name == "town.cube-001.full"
    select(add_cube("Proxy", parent=block))
    parts = bpy.context.scene.moonlet_block
    parts.theme, parts.title, parts.collider, parts.softness = "farm", "fence v1.2", "aabb", "soft"
    assert block.name == "farm.fence v1-2.aabb.soft"
    block.name = "farm.gate.wegde.soft.001"
    assert (parts.theme, parts.title, parts.collider, parts.softness) == ("farm", "gate", "full", "soft")
    parts.collider, parts.softness = "wedge", ""
    assert block.name == "farm.gate.wedge"
    bpy.ops.moonlet.select_block(name="town.wall.full")
    assert (parts.title, bpy.context.selected_objects) == ("wall", [bpy.data.objects["town.wall.full"]])


def test_add_proxy_fits_the_model_and_further_boxes_count_too(glb):
    select(block := add_block("town.slab.aabb", at=(3, 0, 0), scale=(1, 0.5, 0.2)))
    block.rotation_euler.z = np.pi / 2
    bpy.ops.moonlet.add_proxy()
    bpy.ops.moonlet.add_proxy()
    bpy.context.object.location.z += 0.3
    document = export(glb)
    assert tree(document) == [("town.slab.aabb", [("slab proxy", [("slab proxy.001", [])])])]
    assert problems() == []
    slab, found = np.array([[-0.25, -0.1, -0.5], [0.25, 0.1, 0.5]]), vertices(document)
    np.testing.assert_allclose(bounds(found["slab proxy"]), slab, atol=1e-5)
    np.testing.assert_allclose(bounds(found["slab proxy.001"]), np.add(slab, (0, 0.3, 0)), atol=1e-5)
    assert all(face.normal.dot(face.center) > 0 for face in bpy.context.object.data.polygons)


@pytest.mark.parametrize("collider", ["full", "misspelt"])
def test_a_full_block_previews_its_cell_whatever_its_model(collider):
    add_block("town.b.none")
    block = add_block(f"town.a.{collider}", WHOLE, at=(4, 5, 6), scale=(3, 1, 1), rotation_euler=(1, 0, 0))
    np.testing.assert_allclose(bounds(preview(block, middle=(4, 5, 6))), CELL)


@pytest.mark.parametrize(("collider", "sign"), [("wedge", 1), ("iwedge", -1)])
def test_a_wedge_rises_toward_blenders_y(collider, sign):
    points = preview(add_block(f"town.a.{collider}", rotation_euler=(0, 0, 1)))
    corners = (np.array(it) - 0.5 for it in np.ndindex(2, 2, 2))
    assert set(map(tuple, points)) == {(x, y, z) for x, y, z in corners if sign * y <= sign * -z}
    assert len({frozenset(map(tuple, edge)) for edge in points.reshape(-1, 2, 3)}) == 9


def test_the_previews_of_proxies():
    block = add_block("town.a.aabb", ((0, 0.25, 0), (0.2, 0.2, 1)), ((0, 0, 1), (1, 1, 1)))
    add_cube("Second", (9, 9, 9), parent=block)
    proxy = block.children[0]
    proxy.rotation_euler.z, proxy.children[0].hide_viewport = np.pi / 4, True
    reach = 0.1 * 2**0.5
    box = np.array([[-reach, -0.5, -0.25 - reach], [reach, 0.5, -0.25 + reach]])
    lower, upper = preview(proxy).reshape(2, 24, 3)
    np.testing.assert_allclose([bounds(lower), bounds(upper)], [box, np.add(box, (0, 1, 0))], atol=1e-5)
    np.testing.assert_allclose(np.abs(lower[:, 0]), reach, atol=1e-5)

    block.name = "town.a.obb"
    points = preview(block)
    np.testing.assert_allclose(np.hypot(points[:, 0], points[:, 2] + 0.25), reach, atol=1e-5)
    block.name = "town.a.ladder"
    np.testing.assert_allclose(preview(block, "ladder")[:24], lower)
    assert set(preview(block, "climb")[:, 2]) == {-0.5}
    block.name = "town.a.none"
    assert lines_to_draw(bpy.context).keys() == {"cell"}


def test_a_levels_dotted_names_are_not_previewed_as_blocks():
    select(add_cube("Arm.L.001"))
    assert lines_to_draw(bpy.context) == {}


def test_with_no_proxy_the_preview_is_the_box_of_the_model():
    points = preview(add_block("town.a.obb", scale=(1, 0.5, 0.25)))
    np.testing.assert_allclose(bounds(points), [[-0.5, -0.125, -0.25], [0.5, 0.125, 0.25]])


def test_the_arenas_palettes_are_what_their_script_exports(tmp_path):
    example = REPOSITORY / "examples" / "arena"
    command = [sys.executable, "-B", example / "blender" / "build_palette.py", tmp_path]
    assert "Warning" not in subprocess.run(command, check=True, capture_output=True, text=True).stdout
    for path in ("blocks/arena.glb", "mods/ice/blocks/ice.glb"):
        committed, rebuilt = (Document.read((root / path).read_bytes()) for root in (example, tmp_path))
        assert tree(committed) == tree(rebuilt)
        assert [it["name"] for it in committed.root["materials"]] == [
            it["name"] for it in rebuilt.root["materials"]
        ]
        # Another Blender may order the vertices otherwise.
        for name, points in vertices(rebuilt).items():
            gaps = np.linalg.norm(points[:, None] - vertices(committed)[name], axis=2)
            assert max(gaps.min(0).max(), gaps.min(1).max()) < 1e-4, name
        np.testing.assert_allclose(colors_in(committed), colors_in(rebuilt), atol=1e-4)


def colors_in(document):
    attributes = (it["attributes"] for mesh in document.root["meshes"] for it in mesh["primitives"])
    return np.unique(
        np.vstack([floats(document, it["COLOR_0"]) for it in attributes if "COLOR_0" in it]), axis=0
    )
