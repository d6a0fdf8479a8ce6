"""Validate joins the exporter's problems with the player's."""

import bpy
from scenes import add_rigged_post, add_world, new_collection, texture
from support import add_cube, add_instance, add_material, add_object, problems, select

from blender_addon.authoring import components


def validate():
    """Each problem's code, with the object that a click on it selects."""
    bpy.ops.moonlet.validate()
    found = []
    for index, row in enumerate(problems()):
        bpy.context.view_layer.objects.active = None
        bpy.context.window_manager.moonlet_problem_index = index
        found.append((row.code, bpy.context.object and bpy.context.object.name))
        assert not bpy.context.object or bpy.context.selected_objects == [bpy.context.object]
    return sorted(found, key=str)


def add_camera():
    bpy.context.scene.camera = add_object("Camera", bpy.data.cameras.new("Camera"))


def test_a_sound_scene_has_none_and_nothing_is_exported(project):
    project.adopt_scene()
    add_camera()
    components.add(cube := add_cube("Cube"), "SCRIPT", script="Rotator")
    texture(material := add_material("Paint"), (1, 0, 0, 1))
    cube.data.materials.append(material)
    assert validate() == []
    assert not project.level.parent.exists()


def test_the_players_problems_select_their_objects(project):
    project.adopt_scene()
    project.write("scripts/Broken.lua", "local T = {}\nfunction T:OnStart(\n")
    project.write("scripts/Car.lua", '---@inputMap("Car")\nreturn {}')
    components.add(add_cube("Lost"), "SCRIPT", script="Nowhere")
    components.add(add_cube("Buggy"), "SCRIPT", script="Broken")
    components.add(add_cube("Driver"), "SCRIPT", script="Car")
    source = new_collection("Source")
    components.add(rock := add_cube("Rock", collection=source), "COLLIDER", shape="MESH")
    components.add(rock, "RIGIDBODY")
    add_instance("Boulder", source)
    expected = [("bad-collider", "Boulder"), ("missing-script", "Lost"), ("no-camera", None)]
    assert validate() == [*expected, ("syntax-error", None), ("unknown-action", "Driver")]
    (broken,) = (row for row in problems() if row.file)
    assert (broken.file, broken.line > 1) == (str(project.root / "scripts/Broken.lua"), True)


def test_what_only_blender_can_judge(project):
    add_camera()
    noisy = add_material("Noisy")
    noise = noisy.node_tree.nodes.new("ShaderNodeTexNoise")
    noisy.node_tree.links.new(noise.outputs[0], noisy.node_tree.nodes["Principled BSDF"].inputs["Roughness"])
    add_cube("Noisy").data.materials.append(noisy)
    image = texture(bare := add_material("Bare"), (1, 1, 1, 1)).image
    image.source, image.filepath = "FILE", "/nowhere/wall.png"
    add_cube("Bare").data.materials.append(bare)
    world = add_world()
    sky = world.node_tree.nodes.new("ShaderNodeTexSky")
    world.node_tree.links.new(sky.outputs[0], world.node_tree.nodes["Background"].inputs[0])

    add_cube("Orphan")["friend"] = bpy.data.objects.new("Deleted", None)
    add_cube("Shown", parent=add_cube("Hidden", hide_viewport=True))
    components.add(add_rigged_post()[1], "TAG")
    wheel = add_cube("Wheel", parent=add_object("Car"))
    add_cube("Wheel", parent=(copy := add_object("Car")))
    copy["wheel"] = wheel
    assert validate() == [
        ("dangling-reference", "Orphan"),
        ("foreign-reference", "Car.001"),
        ("hidden-by-parent", "Shown"),
        ("missing-file", "Bare"),
        ("skinned-mesh", "Post"),
        ("unexported-node", "Noisy"),
        ("unexported-node", None),
    ]


def test_a_missing_file_is_told_once(project):
    add_camera()
    components.add(add_cube("Radio"), "AUDIO", file="/nowhere/tune.ogg")
    assert [it for it in validate() if it[0] != "not-supported"] == [("missing-file", "Radio")]


def test_without_a_player_it_says_that_it_is_incomplete(monkeypatch):
    monkeypatch.setenv("PATH", "")
    select(add_cube("Cube"))
    assert validate() == [("no-player", None)]


def test_what_would_be_lost_without_a_word(project):
    add_cube("Leaf", collection=(door := new_collection("Door")))
    bpy.data.libraries.write(str(library := project.root / "door.blend"), {door})
    bpy.ops.wm.read_factory_settings(use_empty=True)
    with bpy.data.libraries.load(str(library), link=True) as (_, linked):
        linked.collections = ["Door"]
    add_instance("Gate", linked.collections[0])
    add_camera()
    add_cube("Pane").data.materials.append(add_material("Glass", Transmission_Weight=1))
    (face := add_cube("Face")).shape_key_add()
    face.modifiers.new("Smooth", "SUBSURF")
    bpy.ops.wm.save_as_mainfile(filepath=str(project.root / "level.blend"))
    library.unlink()
    bpy.ops.wm.revert_mainfile()
    assert validate() == [("missing-file", "Gate"), ("not-supported", "Pane"), ("unexported-rig", "Face")]
