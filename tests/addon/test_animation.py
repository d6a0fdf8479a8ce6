"""A clip puts every mesh where Blender does, at whole frames and between them."""

import itertools
import json
import math
import shutil
from pathlib import Path

import bpy
import numpy as np
import pytest
from mathutils import Quaternion
from rigs import add_chain, add_face, add_skinned_cloud, key, push_down
from scenes import add_rigged_post, new_collection
from support import (
    SAMPLES,
    add_cube,
    add_instance,
    add_material,
    add_object,
    assert_as_in_blender,
    blenders_bounds,
    by_name,
    problems,
    settle,
    shader_of,
)

from blender_addon.authoring import components
from blender_addon.authoring.clips import clip_names, curves_of
from blender_addon.export.gltf import Document
from blender_addon.link.session import session

ANIMATED_MODELS = ("01_cs_morph", "01_cs_rotate", "01_morphed_cube", "03_all_animations")
ANIMATED_MODELS += ("03_skinned_cylinder", "05_metallic_sphere_light", "07_nla-anim")
needs_samples = pytest.mark.skipif(not SAMPLES.is_dir(), reason="the folder ../shared/samples is absent")


def bounds_at(frame):
    bpy.context.scene.frame_set(math.floor(frame), subframe=frame % 1)
    return blenders_bounds()


def assert_plays(project, start, end, steps=(1, 17, 30, 44, 83), *, speed=1, loops=True):
    """The game's clip must be what Blender shows from the frame `start` to `end`."""
    render = bpy.context.scene.render
    for step in steps:
        frames = round(step / 60 * speed * render.fps / render.fps_base, 4)
        expected = bounds_at(start + (frames % (end - start) if loops else min(frames, end - start)))
        assert_as_in_blender(project.run(step, exports=False), expected)


def manifest_that_plays(model, names, **settings):
    block = {"autoPlay": True, "loop": False, **settings}
    rows = [{"id": name, "name": name, "components": [], "animation": block} for name in names]
    return json.dumps({"version": 5, "glb": model, "entities": rows})


def assert_named_meshes(rows, expected):
    """For levels that the add-on did not export, whose ids Blender does not know."""
    assert expected
    for name, bounds in expected.items():
        found = [by_name(rows)[name]["bounds"][it] for it in ("min", "max")]
        np.testing.assert_allclose(found, bounds, atol=1e-3, rtol=0, err_msg=name)


def autoplay(project, *objects, **settings):
    for obj in objects:
        for name, value in {"autoPlay": True, **settings}.items():
            setattr(obj.moonlet.animation, name, value)
    project.export()


def add_tumbler(interpolation="BEZIER", name="Tumbler", **attributes):
    cube = add_cube(name, **attributes)
    key(cube, "location", {1: (0, 0, 0), 13: (4, 1, 2), 20.5: (-3, 2, 0), 32: (1, 1, 1)}, interpolation)
    key(cube, "rotation_euler", {1: (0, 0, 0), 9: (1, 2, 0.5), 32: (0, 7, -1)}, interpolation)
    key(cube, "scale", {1: (1, 1, 1), 19: (2, 0.5, 3), 32: (1, 2, 1)}, interpolation)
    return cube


@pytest.mark.parametrize("speed", [1, 0.37])
@pytest.mark.parametrize("interpolation", ["CONSTANT", "LINEAR", "BEZIER", "BOUNCE"])
def test_object_keys(project, interpolation, speed):
    autoplay(project, add_tumbler(interpolation), speed=speed)
    # At full speed, the steps 20, 30 and 45 fall on keys.
    assert_plays(project, 1, 32, (1, 19, 20, 29, 30, 45, 49, 83, 131), speed=speed)


def test_cubic_keys_from_blenders_own_exporter(project):
    cube = add_cube("Cube")
    key(cube, "location", {0: (0, 0, 0), 12: (4, 1, 2), 18: (5, 2, 0), 32: (9, 1, -1)})
    key(cube, "scale", {0: (1, 1, 1), 19: (2, 0.5, 3), 32: (4, 2, 1)})
    project.write("levels/Main.scene.json", manifest_that_plays("Main.glb", ["Cube"], clip="CubeAction"))
    bpy.ops.export_scene.gltf(filepath=str(project.level.with_name("Main.glb")), export_force_sampling=False)
    (clip,) = project.model().root["animations"]
    assert {it["interpolation"] for it in clip["samplers"]} == {"CUBICSPLINE"}
    for step in (7, 23, 38, 66):
        assert_named_meshes(project.run(step, exports=False), bounds_at(step * 0.4))


def test_events_from_markers_reach_a_script_on_time(project):
    cube = add_tumbler()
    cube.animation_data.action.pose_markers.new("Thud").frame = 13
    hook = "function Ear:OnAnimationEvent(name, clip) self.heard = `{name} of {clip}` end"
    project.write("scripts/Ear.lua", f"local Ear = {{}}\n{hook}\nreturn Ear")
    project.adopt_scene()
    components.add(cube, "SCRIPT", script="Ear")
    autoplay(project, cube)
    heard = [project.run(step, exports=False)[0]["scripts"][0]["vars"].get("heard") for step in (29, 31)]
    assert heard == [None, "Thud of TumblerAction"]


def test_a_clip_that_does_not_loop_stays_at_its_end(project):
    bpy.context.scene.render.fps, bpy.context.scene.render.fps_base = 30, 1.001
    autoplay(project, add_tumbler(), loop=False)
    assert_plays(project, 1, 32, (40, 200), loops=False)


def test_objects_under_parents_lamps_and_instances_and_with_mirrors_and_constraints(project):
    lamp = add_object("Lamp", bpy.data.lights.new("Lamp", "SPOT"), (1, 2, 3), rotation_euler=(1, 0, 1))
    tumbler = add_tumbler(parent=lamp)
    tumbler.matrix_parent_inverse = add_object("Other", None, (3, 0, 1), scale=(2, 2, 2)).matrix_basis
    flipper = add_cube(
        "Flipper", (0, 5, 0), parent=add_object("Base", None, (0, 0, 1), rotation_euler=(0, 1, 0))
    )
    flipper.data.vertices[0].co = (-2, -1, -3)
    key(flipper, "scale", {1: (0, 0, 0), 12: (1, 1, 1), 32: (1, -2, 1)})
    watcher = add_cube("Watcher")
    key(watcher, "location", {1: (5, 5, 5), 32: (-5, 2, 1)})
    watcher.constraints.new("TRACK_TO").target = lamp
    source = new_collection("Source")
    source.instance_offset = (1, 2, 3)
    early, late = add_cube("Early", collection=source), add_cube("Late", collection=source)
    for part, frames in ((early, (1, 10)), (late, (15, 32))):
        key(part, "location", dict(zip(frames, [(0, 0, 0), (frames[0], 2, 9)], strict=True)))
        push_down(part, "Open")
    instance = add_instance("Instance", source, (9, 0, 0), rotation_euler=(0, 0, 1))
    autoplay(project, tumbler, flipper, watcher, instance)
    assert_plays(project, 1, 32)


def test_a_track_plays_as_its_strips_do_and_its_markers_are_events(project):
    cube = add_tumbler()
    action = cube.animation_data.action
    action.pose_markers.new("Thud").frame = 13
    assert project.rows()["Tumbler"]["animation"]["events"] == [
        {"clip": action.name, "time": 0.5, "name": "Thud"}
    ]
    track = push_down(cube, "Dance", start=-20)
    track.strips[0].scale, track.strips[0].repeat = 0.5, 2
    track.strips.new("Back", 14, action).use_reverse = True
    autoplay(project, cube)
    block = project.rows()["Tumbler"]["animation"]
    assert (block["clip"], block["clips"]) == ("Dance", ["Dance"])
    assert [it["time"] * 24 for it in block["events"]] == pytest.approx([6, 21.5, 53], abs=1e-4)
    assert_plays(project, -20, 45, (10, 50, 80, 120, 170))


def test_objects_and_instances_that_share_an_action_play_it_each_by_itself(project):
    source, house = new_collection("Source"), add_object("House")
    first = add_tumbler(parent=house)
    for collection in (source, bpy.context.scene.collection):
        collection.objects.link(first.copy())
    source.objects[0].parent = None
    instances = [add_instance(name, source, (9, 0, 0)) for name in ("Playing", "Still")]
    still = bounds_at(1)
    autoplay(project, first, instances[0])
    moved = {name: bounds for name, bounds in bounds_at(11).items() if name in ("Tumbler", "Playing")}
    assert_as_in_blender(project.run(25, exports=False), still | moved)


def test_two_armatures_whose_clips_have_one_name_and_two_lengths(project):
    world = add_object("World")
    rigs = [add_chain(name, 4, frames) for name, frames in (("Short", (1, 12)), ("Long", (30, 70)))]
    for place, rig in enumerate(rigs):
        rig.parent, rig.location.x = world, 3 * place
        add_skinned_cloud(rig, influences=2)
        push_down(rig, "Idle")
    autoplay(project, *rigs)
    for step in (10, 41, 107):
        short, long = bounds_at(1 + step * 0.4 % 11), bounds_at(30 + step * 0.4 % 40)
        expected = {"Short Skin": short["Short Skin"], "Long Skin": long["Long Skin"]}
        assert_as_in_blender(project.run(step, exports=False), expected)


@pytest.mark.parametrize(("bones", "influences"), [(500, 2), (12, 8)])
def test_many_bones_and_many_weights(project, bones, influences):
    rig = add_chain("Rig", bones, (1, 20))
    add_skinned_cloud(rig, influences)
    autoplay(project, rig)
    assert_plays(project, 1, 20, (7, 31, 60))


def test_objects_on_bones_follow_them_and_play_their_own_keys(project):
    rig = add_chain("Rig", 3, (1, 32))
    key(rig, "location", {1: (0, 0, 0), 32: (2, 0, 1)})
    on_bone = {"parent": rig, "parent_type": "BONE", "parent_bone": "Bone 2"}
    add_cube("Sword", (0.2, 0.3, 0), rotation_euler=(0.3, 0, 1), **on_bone)
    for obj in (rig, add_tumbler(**on_bone)):
        push_down(obj, "Swing")
    autoplay(project, rig)
    assert_plays(project, 1, 32)


def test_inverse_kinematics_and_shape_keys_that_a_bone_drives(project):
    rig = add_chain("Rig", 4, (1, 32))
    skin, goal = add_skinned_cloud(rig, influences=3), add_object("Goal")
    key(goal, "location", {1: (0.5, 0, 1), 32: (0, 1, 0.5)})
    solver = rig.pose.bones["Bone 3"].constraints.new("IK")
    solver.target, solver.chain_count = goal, 2
    skin.shape_key_add(name="Basis")
    bulge = skin.shape_key_add(name="Bulge")
    bulge.data[0].co.x += 5
    driver = bulge.driver_add("value").driver
    driver.type = "SUM"
    target = driver.variables.new().targets[0]
    target.id, target.data_path = rig, 'pose.bones["Bone 0"].scale[0]'
    key(rig.pose.bones["Bone 0"], "scale", {1: (0.2,) * 3, 32: (1,) * 3})
    autoplay(project, rig)
    assert_plays(project, 1, 32)


@pytest.mark.parametrize("is_skinned", [False, True])
def test_sparse_shape_keys_on_a_mesh_with_two_materials(project, is_skinned):
    player = face = add_face()
    if is_skinned:
        player = face.parent = face.modifiers.new("Armature", "ARMATURE").object = add_chain(
            "Rig", 2, (1, 32)
        )
        face.vertex_groups.new(name="Bone 1").add(range(len(face.data.vertices)), 1, "ADD")
        for owner in (player, face.data.shape_keys):
            push_down(owner, "Talk")
    autoplay(project, player)
    (mesh,) = project.model().root["meshes"]
    assert mesh["extras"]["targetNames"] == ["Nose", "Ear", "Chin"]
    assert [len(primitive["targets"]) for primitive in mesh["primitives"]] == [3, 3]
    assert_plays(project, 1, 32)


def test_a_clip_is_the_same_whichever_pose_is_shown_and_has_no_track_for_what_it_leaves_alone(project):
    rig = add_chain("Rig", 3, (1, 32))
    add_skinned_cloud(rig, influences=2)
    whole = rig.animation_data.action
    sway = whole.copy()
    sway.name, sway.use_fake_user = "Sway", True
    for curve in [it for it in curves_of(sway) if "Bone 2" not in it.data_path]:
        curve.keyframe_points.clear()
        curve.data_path = curve.data_path.replace("rotation_euler", "unknown")
    bpy.context.scene.frame_set(1)
    project.export()
    model = project.model().root
    moved = [
        it["target"] for clip in model["animations"] if clip["name"] == "Sway" for it in clip["channels"]
    ]
    assert [(model["nodes"][it["node"]]["name"], it["path"]) for it in moved] == [("Bone 2", "rotation")]

    bpy.context.scene.frame_set(20)
    autoplay(project, rig, clip="Sway")
    show_alone(rig, "Sway")
    assert_plays(project, 1, 32)


def test_clips_of_shape_keys_do_not_leak_into_each_other_and_may_be_one_key(project):
    face = add_face()
    push_down(keys := face.data.shape_keys, "Babble").mute = True
    key(keys.key_blocks["Chin"], "value", {5: 0.9})
    bpy.context.scene.frame_set(9)
    autoplay(project, face)
    keys.key_blocks["Nose"].value = keys.key_blocks["Ear"].value = 0
    assert_as_in_blender(project.run(10, exports=False), bounds_at(5))


def test_an_export_while_a_strip_is_tweaked_has_its_clip_and_stays_in_tweak_mode(project):
    animation = (cube := add_tumbler()).animation_data
    animation.nla_tracks.active = track = push_down(cube, "Dance", start=40)
    track.strips[0].select = animation.use_tweak_mode = True
    autoplay(project, cube)
    assert (animation.use_tweak_mode, animation.action) == (True, track.strips[0].action)
    assert_plays(project, 40, 71)


def test_a_turn_that_no_pose_can_hold_is_reported(project):
    wall = add_cube("Wall", scale=(5, 1, 1))
    add_tumbler(parent=wall).matrix_parent_inverse = wall.matrix_basis.inverted()
    project.export()
    assert [row.code for row in problems()] == ["unexported-rig"]


def test_edits_to_a_rig_and_its_keys_reach_the_game_with_skin_and_clips(project):
    rig, post = add_rigged_post()
    rig.moonlet.animation.autoPlay, rig.moonlet.animation.loop = True, False
    game = project.play()
    export = session.mirror.last
    add_cube("Bystander")
    rig.location.x += 1
    settle()
    assert session.mirror.last is export
    post.data.vertices[1].co.z = 3
    post.data.update()
    settle()
    key(rig.pose.bones["Upper"], "rotation_quaternion", {25: (1, 0, 0.8, 0)})
    settle()
    game.play_frames(70)
    assert_as_in_blender(game.quit(), bounds_at(25))


def give_keys():
    """For the samples that have a skin or shape keys, but nothing that moves them."""
    for number, bone in enumerate(it for obj in bpy.data.objects if obj.pose for it in obj.pose.bones):
        key(bone, "location", {1: (0, 0, 0), 20: (number, 1, -number / 2)})
    for block in (it for keys in bpy.data.shape_keys for it in keys.key_blocks[1:]):
        key(block, "value", {1: 0, 20: 1})


def show_alone(obj, clip):
    """Sets Blender up to play one clip from the rest pose. Gives its first and last frame."""
    spans = []
    for each in (obj, *obj.children_recursive):
        for bone in each.pose.bones if each.pose else ():
            bone.matrix_basis = bone.matrix_basis.Identity(4)
        for owner in (each, getattr(each.data, "shape_keys", None)):
            if not (animation := owner and owner.animation_data):
                continue
            track = animation.nla_tracks.get(clip)
            holds = clip in [it.action.name for each in animation.nla_tracks for it in each.strips]
            is_own = holds or (animation.action and animation.action.name == clip) or each.pose
            animation.action = bpy.data.actions.get(clip) if is_own and not track else None
            for other in animation.nla_tracks:
                other.mute = other != track
            if track:
                spans += [track.strips[0].frame_start, track.strips[-1].frame_end]
            spans += animation.action.frame_range[:] if animation.action else []
    return min(spans), max(spans)


@needs_samples
@pytest.mark.parametrize(
    "name",
    ["RobotExpressive", "03_skinned_cylinder", "07_nla-anim", "28_sparse_sk", "32_weights_influence_6"],
)
def test_every_clip_of_a_sample(project, name):
    bpy.ops.wm.open_mainfile(filepath=str(SAMPLES / f"blend/{name}.blend"))
    if not bpy.data.actions:
        give_keys()
    assert_as_in_blender(project.run(1), blenders_bounds())
    assert project.model().root["animations"]
    assert "unexported-rig" not in [row.code for row in problems()]
    bpy.ops.wm.save_as_mainfile(filepath=(saved := str(project.root / "saved.blend")))
    manifest = json.loads(project.level.read_bytes())
    for row in [it for it in manifest["entities"] if it["name"] in bpy.data.objects]:
        for clip in clip_names(bpy.data.objects[row["name"]]):
            row["animation"] |= {"autoPlay": True, "clip": clip}
            project.level.write_text(json.dumps(manifest))
            bpy.ops.wm.open_mainfile(filepath=saved)
            for other in (it for it in bpy.data.objects if it.name != row["name"]):
                other.animation_data_clear()
            start, end = show_alone(bpy.data.objects[row["name"]], clip)
            assert_plays(project, start, max(end, start + 1), (11, 37))
            row["animation"]["autoPlay"] = False


def flatten_handles():
    """The importer drops the slopes of cubic keys, and guesses its own. Those of the samples are 0."""
    for curve in (it for action in bpy.data.actions for it in curves_of(action)):
        for before, after in itertools.pairwise(curve.keyframe_points):
            third = (after.co.x - before.co.x) / 3
            before.handle_left_type = before.handle_right_type = "FREE"
            after.handle_left_type = after.handle_right_type = "FREE"
            before.handle_right = (before.co.x + third, before.co.y)
            after.handle_left = (after.co.x - third, after.co.y)


def turn_evenly(frames):
    """glTF turns at an even rate between linear keys, and Blender does not. These frames get keys that do."""
    for action in bpy.data.actions:
        curves = [it for it in curves_of(action) if it.data_path.endswith("rotation_quaternion")]
        for parts in (curves[it : it + 4] for it in range(0, len(curves), 4)):
            times = [it.co.x for it in parts[0].keyframe_points if it.interpolation == "LINEAR"]
            for (start, end), frame in itertools.product(itertools.pairwise(times), frames):
                if start < frame < end:
                    first, last = (Quaternion([it.evaluate(time) for it in parts]) for time in (start, end))
                    turn = first.slerp(last, (frame - start) / (end - start))
                    for curve, value in zip(parts, turn, strict=True):
                        curve.keyframe_points.insert(frame, value)


def show_imported(root, clip):
    """Gives whether it has that clip. The importer's strips start late, and so are not used."""
    has_clip = False
    for obj in (root, *root.children_recursive):
        for owner in (obj, getattr(obj.data, "shape_keys", None)):
            if animation := owner and owner.animation_data:
                track = animation.nla_tracks.get(clip)
                animation.use_nla, animation.action = False, track and track.strips[0].action
                if track and hasattr(animation, "action_slot"):
                    animation.action_slot = track.strips[0].action_slot
                has_clip |= bool(track)
    return has_clip


@needs_samples
@pytest.mark.parametrize(
    "file",
    [*(f"gltf/{it}/{it}.gltf" for it in ANIMATED_MODELS), "platformer/models/character.glb"],
)
def test_every_clip_of_a_model(project, file):
    """The game plays the file itself, and Blender what its importer makes of it."""
    file = shutil.copytree((SAMPLES / file).parent, project.level.with_name("model")) / Path(file).name
    model = Document.read(file.read_bytes()).root if file.suffix == ".glb" else json.loads(file.read_bytes())
    names = [node["name"] for node in model["nodes"]]
    roots = [names[it] for it in model["scenes"][0]["nodes"]]
    for clip in (it["name"] for it in model["animations"]):
        bpy.ops.wm.read_factory_settings(use_empty=True)
        # A frame is then one of the game's.
        bpy.context.scene.render.fps, bpy.context.scene.frame_current = 60, 0
        bpy.ops.import_scene.gltf(filepath=str(file), disable_bone_shape=True)
        players = [it for it in roots if show_imported(bpy.data.objects[it], clip)]
        flatten_handles()
        turn_evenly(steps := (3, 14, 37, 500))
        assert players
        project.level.write_text(manifest_that_plays(f"model/{file.name}", players, clip=clip))
        for step in steps:
            # The importer splits a skinned node in two, and numbers the mesh.
            expected = {it if it in names else it[:-4]: bounds for it, bounds in bounds_at(step).items()}
            assert_named_meshes(project.run(step, exports=False), expected)


@pytest.mark.parametrize("domain", ["POINT", "CORNER"])
def test_a_skin_keeps_the_vertex_colours_that_each_material_reads(project, domain):
    mesh = add_skinned_cloud(add_chain("Rig", 3, (1, 10)), 1).data
    paints = {"First": (1, 0.5, 0.25, 1), "Second": (0, 0.75, 1, 1)}
    for name, color in paints.items():
        for value in mesh.color_attributes.new(name, "FLOAT_COLOR", domain).data:
            value.color = color
    for name in ("", "First", "Second"):
        mesh.materials.append(material := add_material(f"Reads {name}"))
        node = material.node_tree.nodes.new("ShaderNodeVertexColor")
        node.layer_name = name
        material.node_tree.links.new(node.outputs["Color"], shader_of(material).inputs["Base Color"])
    mesh.polygons.foreach_set("material_index", [0, 1, 2])
    project.export()

    model = project.model()
    (skinned,) = (node for node in model.root["nodes"] if "skin" in node)
    primitives = model.root["meshes"][skinned["mesh"]]["primitives"]
    for primitive, name in zip(primitives, ("First", "First", "Second"), strict=True):
        accessor = model.root["accessors"][primitive["attributes"]["COLOR_0"]]
        start = model.root["bufferViews"][accessor["bufferView"]].get("byteOffset", 0)
        assert np.frombuffer(model.binary, np.float32, 12, start).tolist() == [*paints[name]] * 3
