"""The MODEL component and `.material` files, with the real player as their judge."""

import json

import bpy
import numpy as np
import pytest
from carts import add_cart, export_cart
from layouts import Layout, draw_everything
from scenes import texture
from support import add_cube, add_material, by_name, in_game, select, settle

from blender_addon.authoring import models
from blender_addon.previews.models import shades_of, triangles_of


def index_of(fields, name):
    return models.outline_of(fields).names.index(name)


def test_the_preview_is_what_the_game_shows_and_is_not_exported(project):
    cart, fields = add_cart(project)
    bpy.ops.moonlet.edit_part(item=index_of(fields, "Door"))
    door = fields.parts[0]
    door.parent, door.use_position, door.position = "Wheel", True, (4, 1, 2)
    door.use_rotation, door.rotation = True, (0.3, 0.2, 0.1)
    rows = by_name(project.run())
    assert rows["Door"]["parent"] == rows["Wheel"]["id"]
    corners = [corner for row in rows.values() if row["bounds"] for corner in row["bounds"].values()]
    preview = in_game(triangles_of(cart) + cart.location)
    np.testing.assert_allclose(
        [preview.min(0), preview.max(0)], [np.min(corners, 0), np.max(corners, 0)], atol=1e-4
    )
    assert shades_of(preview).shape == (3 * 36, 4)
    assert "meshes" not in project.model().root
    assert project.rows()["Cart"]["components"][0]["file"] == "../art/cart.glb"


def test_an_attached_object_stays_where_it_stood_and_follows_a_renamed_node(project):
    cart, fields = add_cart(project)
    select(add_cube("Flag", (10, 3, 2)), cart)
    bpy.ops.moonlet.attach_to_part(item=index_of(fields, "Wheel"))
    fields.overrides.add().node = "Wheel"
    fields.overrides[0].material = next(
        it["material"] for it in models.outline_of(fields).root["submeshes"] if it["node"] == "Wheel"
    )
    for wheel in ("Wheel", "Whirl"):
        export_cart(project, wheel)
        rows = by_name(project.run())
        assert rows["Wheel Socket"]["parent"] == rows[wheel]["id"]
        np.testing.assert_allclose(rows["Flag"]["position"], in_game((10, 3, 2)), atol=1e-4)
    select(cart)
    bpy.ops.moonlet.refresh_model()
    assert fields.attachments[0].node == fields.overrides[0].node == "Whirl"


def test_a_different_file_starts_fresh(project):
    cart, fields = add_cart(project)
    bpy.ops.moonlet.edit_part(item=index_of(fields, "Door"))
    fields.parts[0].visible = "off"
    assert not by_name(project.run())["Door"]["visible"]
    fields.file = str(export_cart(project, path="art/wagon.glb"))
    assert by_name(project.run())["Door"]["visible"]
    select(cart)
    bpy.ops.moonlet.refresh_model()
    assert not fields.parts


def test_edits_reach_a_linked_game(project):
    cart, fields = add_cart(project)
    game = project.play()
    game.do("door = E'Door'")
    bpy.ops.moonlet.override_submesh(item=1)
    pins = fields.overrides[0]
    assert (pins.node, pins.roughness) == ("Door", 0.25)
    pins.use_metallic, pins.metallic = True, 1
    settle()
    assert project.rows()["Cart"]["components"][0]["overrides"] == [
        {"node": "Door", "material": "Paint", "metallic": 1}
    ]
    assert [game.ask(f"door.material.{key}") for key in ("metallic", "roughness")] == [1, 0.25]
    select(flag := add_cube("Flag", (10, 3, 2)), cart)
    bpy.ops.moonlet.attach_to_part(item=index_of(fields, "Wheel"))
    settle()
    flag.location.z, cart.location.x = 5, 20
    settle()
    assert game.ask("E'Flag'.parent.parent.name") == "Wheel"
    assert game.ask("E'Flag'.worldPosition") == pytest.approx([20, 5, -3], abs=1e-4)
    for operator, is_merged in ((bpy.ops.moonlet.merge_model, True), (bpy.ops.moonlet.unmerge_model, False)):
        operator()
        settle()
        assert game.ask("E'Cart'.isMerged") is is_merged


def test_merging_is_refused_with_the_reason(project):
    _, fields = add_cart(project, is_animated=True)
    with pytest.raises(RuntimeError, match='"Wheel" is animated'):
        bpy.ops.moonlet.merge_model()
    assert not fields.mergeStatic


def test_the_panel_lists_parts_and_submeshes(project):
    _, fields = add_cart(project)
    fields.shows_parts = fields.shows_submeshes = True
    bpy.ops.moonlet.override_submesh()
    bpy.ops.moonlet.edit_part()
    draw_everything(layout := Layout())
    assert {f"moonlet.{it}" for it in ("attach_to_part", "edit_part", "override_submesh")} <= layout.operators


def test_a_material_is_written_linked_and_unlinked(project):
    texture(material := add_material("Gold", Metallic=1, Roughness=0.25), (0, 1, 0, 1))
    select(cube := add_cube("Cube"))
    cube.data.materials.append(material)
    file = project.root / "looks" / "gold.material"
    bpy.ops.moonlet.write_material(filepath=str(file.with_suffix("")))
    written = json.loads(file.read_bytes())
    assert (written["material"], written["metallic"], written["roughness"]) == (1, 1, 0.25)
    assert file.with_name(written["colorTexture"]).read_bytes().startswith(b"\x89PNG")
    file.write_text(json.dumps(written | {"roughness": 0.75}))
    assert project.export()["materialFiles"] == [{"name": "Gold", "file": "../looks/gold.material"}]
    assert project.play().ask("E'Cube'.material.roughness") == 0.75
    bpy.ops.moonlet.unlink_material()
    assert "materialFiles" not in project.export()
