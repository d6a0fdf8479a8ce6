"""Whatever Blender shows is where the game has it. Blender's own evaluation is the judge."""

import math
import random

import bpy
import numpy as np
import pytest
from palettes import floats
from scenes import add_rigged_post, new_collection, scatter, texture
from support import (
    SAMPLES,
    add_cube,
    add_instance,
    add_material,
    add_object,
    assert_as_in_blender,
    blenders_bounds,
    by_name,
    in_game,
    select,
)

from blender_addon.authoring import components


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="the folder ../shared/samples is absent")
@pytest.mark.parametrize("file", sorted(SAMPLES.glob("blend/*.blend")), ids=lambda file: file.stem)
def test_a_sample_exports_and_plays(project, file):
    bpy.ops.wm.open_mainfile(filepath=str(file))
    expected = blenders_bounds()
    rows = project.run(2)
    assert_as_in_blender(rows, expected)
    assert {obj.name for obj in bpy.context.scene.objects} <= by_name(rows).keys()
    first = project.level.read_bytes()
    bpy.ops.wm.open_mainfile(filepath=str(file))
    project.export()
    assert project.level.read_bytes() == first


@pytest.mark.parametrize("seed", range(4))
def test_any_hierarchy_with_shear_mirrors_lamps_and_disabled_parents(project, seed):
    dice, objects = random.Random(seed), []
    for number in range(40):
        data = dice.choice([None, bpy.data.lights.new("Lamp", "SPOT"), bpy.data.cameras.new("Camera")])
        obj = add_cube(f"Cube {number}") if dice.random() < 0.7 else add_object(f"Other {number}", data)
        obj.location, obj.rotation_euler = ([dice.uniform(-3, 3) for _ in "xyz"] for _ in range(2))
        obj.scale = [dice.choice([1, 1, 1, -1, 0.6, 1.5]) for _ in "xyz"]
        obj.parent = dice.choice([None, *objects[-6:]])
        obj.hide_render = obj.type != "MESH" and dice.random() < 0.3
        if obj.parent and dice.random() < 0.5:
            bpy.context.view_layer.update()
            obj.matrix_parent_inverse = obj.parent.matrix_world.inverted()
        if objects and dice.random() < 0.15:
            obj.constraints.new("DAMPED_TRACK").target = dice.choice(objects)
        objects.append(obj)
    assert_as_in_blender(project.run())


def test_a_pose_is_the_one_that_was_typed(project):
    add_cube("Mirrored", (1, 2, 3), scale=(-1, 2, 3))
    add_cube("Child", (0, 4, 0), parent=add_cube("Gone", scale=(0, 0, 0)))
    project.write(
        "main.lua", 'return { OnStart = function() level:ByName("Gone").scale = vec3(1, 1, 1) end }'
    )
    rows = by_name(project.run())
    assert [rows["Mirrored"][key] for key in ("position", "rotation", "scale")] == [
        [1, 3, -2],
        [0, 0, 0, 1],
        [-1, 3, 2],
    ]
    assert rows["Child"]["position"] == [0, 0, -4]


def test_modifiers_curves_text_and_shape_keys_are_as_seen(project):
    cube = add_cube("Array")
    cube.modifiers.new("Array", "ARRAY").count = 3
    cube.modifiers.new("Off", "ARRAY").show_viewport = False
    bpy.ops.object.text_add(location=(0, 5, 0))
    bpy.ops.curve.primitive_bezier_circle_add(location=(5, 0, 0))
    bpy.context.object.data.bevel_depth = 0.1
    bpy.ops.object.metaball_add(location=(-5, 0, 0))
    keyed = add_cube("Keyed", (0, -5, 0))
    keyed.shape_key_add(name="Basis")
    key = keyed.shape_key_add(name="Tall")
    key.data[1].co.z, key.value = 3, 0.5
    rows = project.run()
    assert_as_in_blender(rows)
    assert by_name(rows)["Array"]["triangles"] == 36
    assert [mesh["weights"] for mesh in project.model().root["meshes"] if "weights" in mesh] == [[0.5]]


def test_nested_geometry_nodes_instances_with_a_hidden_source(project):
    sources = new_collection("Sources", is_in_scene=True)
    leaf, twig = add_cube("Leaf", (9, 9, 9), collection=sources), add_cube("Twig", collection=sources)
    scatter(twig, leaf, 3)
    scatter(add_cube("Tree", (0, 0, 4), scale=(1, 2, 1)), twig, 2, (0, 3, 0))
    bpy.context.view_layer.layer_collection.children["Sources"].exclude = True
    rows = project.run()
    assert_as_in_blender(rows)
    assert sum(row["triangles"] for row in rows) == 2 * 3 * 12


def test_scattered_objects_with_components_are_entities_and_others_are_not(project):
    source = new_collection("Source")
    components.add(add_cube("Coin", collection=source), "TAG", tag="Coin")
    add_cube("Pebble", (0, 2, 0), collection=source)
    scatter(add_cube("Field"), source, 5)
    rows = project.run()
    assert_as_in_blender(rows)
    assert [row["tag"] for row in rows].count("Coin") == 5
    assert sorted(row["triangles"] for row in rows if row["tag"] != "Coin") == [0, 60]


@pytest.mark.parametrize("hiding", ["exclude", "eye", "viewport", "render", "other scene", "no scene"])
def test_an_instance_whose_source_is_out_of_sight_exports_whole(project, hiding):
    source = new_collection("Source", is_in_scene=True)
    source.instance_offset = (10, 0, 0)
    frame = add_cube("Frame", (10, 0, 1), collection=source)
    frame.modifiers.new("Array", "ARRAY").count = 2
    knob = add_cube("Knob", (0, 1, 0), parent=frame, collection=source)
    knob.constraints.new("COPY_ROTATION").target = add_object(
        "Dial", rotation_euler=(0, 0, 1), collection=source
    )
    scatter(add_cube("Bolts", (10, 3, 0), collection=source), knob)
    add_instance("Door", source, (0, 5, 0), rotation_euler=(0, 0, 1))
    expected = {"Door": blenders_bounds()["Door"]}

    layer = bpy.context.view_layer.layer_collection.children["Source"]
    layer.exclude, layer.hide_viewport = hiding == "exclude", hiding == "eye"
    source.hide_viewport, source.hide_render = hiding == "viewport", hiding == "render"
    if hiding.endswith("scene"):
        bpy.context.scene.collection.children.unlink(source)
    if hiding == "other scene":
        bpy.data.scenes.new("Parts").collection.children.link(source)
    assert_as_in_blender(project.run(), expected)


def test_a_hidden_object_has_its_modifiers_when_it_is_shown(project):
    cube = add_cube("Secret")
    cube.modifiers.new("Array", "ARRAY").count = 4
    cube.hide_viewport = True
    assert [(row["visible"], row["triangles"]) for row in project.run()] == [(False, 48)]


def test_a_rig_keeps_its_pose_skin_and_clip_in_each_instance(project):
    rig, post = add_rigged_post()
    sword = add_cube("Sword", (0, 0.3, 0), parent=rig, parent_type="BONE", parent_bone="Upper")
    source = new_collection("Knight")
    source.instance_offset = (1, 2, 0)
    for obj in (rig, post, sword):
        source.objects.link(obj)
    add_instance("Second", source, (5, 0, 0), scale=(2, 2, 2))
    # Not keyed, and so lost if anything stepped through frames.
    rig.pose.bones["Upper"].rotation_quaternion = (1, 0, 0, 0.3)
    rig.hide_set(True)
    expected = blenders_bounds()

    rows = project.run()
    assert_as_in_blender(rows, expected)
    assert_as_in_blender(rows)
    names = {row["id"]: row["name"] for row in rows}
    assert [names[row["parent"]] for row in rows if row["name"] == "Sword"] == ["Upper", "Upper"]
    model = project.model().root
    assert len(model["skins"]) == 2
    assert [clip["name"] for clip in model["animations"]] == ["Bow"] * 2
    turned = {it["target"]["node"] for clip in model["animations"] for it in clip["channels"]}
    assert [model["nodes"][it]["name"] for it in turned] == ["Upper"] * 2


def test_a_clip_starts_where_its_object_stands(project):
    source = new_collection("Lift")
    source.instance_offset = (0, 0, 7)
    lamp = add_object("Lamp", bpy.data.lights.new("Lamp", "SPOT"), (1, 2, 3), collection=source)
    for frame in (1, 10):
        lamp.keyframe_insert("location", frame=frame)
        lamp.keyframe_insert("rotation_euler", frame=frame)
        lamp.location.x += 1
        lamp.rotation_euler.x += 1
    lamp.animation_data.nla_tracks.new().strips.new("Up", 1, lamp.animation_data.action)
    lamp.animation_data.nla_tracks[0].name = "Rise"
    add_instance("Shaft", source)
    bpy.context.scene.frame_set(1)

    assert by_name(project.run())["Lamp"]["position"] == pytest.approx([1, -4, -2])
    model = project.model()
    (clip,) = model.root["animations"]
    assert [clip["name"]] == project.rows()["Lamp"]["animation"]["clips"] == ["Rise"]
    for channel in clip["channels"]:
        view = model.root["accessors"][clip["samplers"][channel["sampler"]]["output"]]["bufferView"]
        stands = model.root["nodes"][channel["target"]["node"]][channel["target"]["path"]]
        first = np.frombuffer(
            model.binary, np.float32, len(stands), model.root["bufferViews"][view]["byteOffset"]
        )
        assert first == pytest.approx(stands, abs=1e-5)


def test_blender_reads_back_the_normals_and_uvs_of_the_glb(project):
    bpy.ops.mesh.primitive_monkey_add()
    monkey = bpy.context.object
    monkey.data.polygons.foreach_set("use_smooth", [index % 3 > 0 for index in range(500)])
    monkey.data.uv_layers.new(name="Other").uv.foreach_set(
        "vector", np.random.default_rng(1).random(2 * len(monkey.data.loops))
    )
    material = add_material("Fur")
    chooser = material.node_tree.nodes.new("ShaderNodeUVMap")
    chooser.uv_map = "Other"
    material.node_tree.links.new(chooser.outputs[0], texture(material, (1, 0, 0, 1)).inputs[0])
    monkey.data.materials.append(material)

    def corners(mesh, layer):
        rows = [
            (*mesh.vertices[it.vertex_index].co, *it.normal, *layer.uv[it.index].vector) for it in mesh.loops
        ]
        return np.array(rows)

    before = corners(monkey.data, monkey.data.uv_layers["Other"])
    project.export()
    bpy.ops.import_scene.gltf(filepath=str(project.level.with_name("Main.glb")))
    mesh = bpy.context.selected_objects[0].data
    assert mesh != monkey.data
    after = corners(mesh, mesh.uv_layers[0])
    assert len(after) == 3 * len(monkey.data.loop_triangles)
    assert max(np.abs(before - corner).max(1).min() for corner in after) < 0.02


@pytest.mark.parametrize("has_shape_keys", [False, True])
@pytest.mark.parametrize(
    ("look", "count", "expected"),
    [("bare", 0, []), ("bare", 1, [1]), ("plain", 1, [1]), ("plain", 3, [3, 1]), ("textured", 3, [2, 3])],
)
def test_two_uv_sets_are_exported_with_or_without_a_texture(project, has_shape_keys, look, count, expected):
    """Map N is all at N tenths, renders use the last, and the texture names the second."""
    cube = add_cube("Screen")
    while cube.data.uv_layers:
        cube.data.uv_layers.remove(cube.data.uv_layers[0])
    for number in range(1, count + 1):
        layer = cube.data.uv_layers.new(name=f"Map {number}")
        layer.uv.foreach_set("vector", [number / 10] * 2 * len(cube.data.loops))
        layer.active_render = True
    if look != "bare":
        cube.data.materials.append(material := add_material("Glass"))
    if look == "textured":
        chooser = material.node_tree.nodes.new("ShaderNodeUVMap")
        chooser.uv_map = "Map 2"
        material.node_tree.links.new(chooser.outputs[0], texture(material, (1, 0, 0, 1)).inputs[0])
    if has_shape_keys:
        cube.shape_key_add(name="Basis")
        cube.shape_key_add(name="Dent").data[0].co *= 0.5
    project.export()
    model = project.model()
    [primitive] = model.root["meshes"][0]["primitives"]
    assert ("targets" in primitive) == has_shape_keys
    sets = [floats(model, it) for name, it in sorted(primitive["attributes"].items()) if "TEXCOORD" in name]
    assert [round(10 * float(uvs[0, 0])) for uvs in sets] == expected


def test_an_export_in_edit_mode_has_the_edit_and_stays_there(project):
    cube = add_cube("Wall")
    cube.data.materials.append(add_material("Brick"))
    add_rigged_post()
    select(cube)
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.select_all(action="SELECT")
    bpy.ops.transform.translate(value=(0, 0, 2))
    assert by_name(project.run())["Wall"]["bounds"]["max"] == pytest.approx(in_game((0.5, -0.5, 2.5)))
    assert bpy.context.mode == "EDIT_MESH"


def test_numbers_that_are_not_finite_give_warnings_and_a_level(project):
    add_cube("Torn").data.vertices[0].co.x = math.nan
    add_cube("Lost").location.x = math.nan
    add_cube("Odd")["weight"] = math.inf
    assert len(project.run()) == 3
    assert {row.name.split(":")[0] for row in bpy.context.window_manager.moonlet_problems} == {
        "Torn",
        "Lost",
        "Odd",
    }
