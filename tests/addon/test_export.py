"""The files of an export, and what carries over into them."""

import json
import math
import subprocess
import sys
import threading
from pathlib import Path

import bpy
import pytest
from bpy_extras.object_utils import world_to_camera_view
from mathutils import Vector
from scenes import add_rigged_post, add_world, new_collection, scatter, texture
from support import REPOSITORY, add_cube, add_material, add_object, by_name, problems, select

from blender_addon.authoring import components
from blender_addon.export.gltf import Document


def files_of(folder):
    return {
        file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*") if file.is_file()
    }


def test_it_works_from_the_command_line_with_no_set_up(tmp_path):
    level = tmp_path / "new folder" / "Start.scene.json"
    script = "import bpy, blender_addon; blender_addon.register(); "
    script += f"bpy.ops.moonlet.export_level(filepath={str(level)!r})"
    exports = []
    for _ in range(2):
        subprocess.run([sys.executable, "-B", "-c", script], cwd=REPOSITORY, check=True, timeout=60)
        exports.append(files_of(level.parent))
    assert exports[0] == exports[1]
    assert sorted(exports[0]) == ["Start.glb", "Start.scene.json"]
    manifest = json.loads(level.read_bytes())
    assert list(manifest.items())[:2] == [("version", 5), ("moonlet", 1)]
    checked = subprocess.run(["moonlet", "check", level], capture_output=True, text=True)
    assert checked.stderr.strip() == "0 errors, 0 warnings"


def test_the_blend_gains_nothing_but_ids(project):
    add_rigged_post()
    hidden = add_cube("Hidden", hide_viewport=True)
    scatter(hidden, add_cube("Leaf"))
    hidden.data.materials.append(material := add_material("Paint"))
    texture(material, (1, 0, 0, 1))
    components.add(hidden, "CAMERA")
    add_object("Lamp", bpy.data.lights.new("Lamp", "POINT"))
    select(bpy.data.objects["Leaf"])
    bpy.context.scene.frame_set(7)

    def plain(value):
        return value.to_dict() if hasattr(value, "to_dict") else value

    def state():
        blocks = {
            repr(it): {key: plain(value) for key, value in it.items() if key != "bjs_id"}
            for it in bpy.data.user_map()
        }
        blocks.pop(repr(bpy.context.window_manager), None)
        return blocks, bpy.context.scene.frame_current, bpy.context.selected_objects, bpy.context.scene.name

    before = state()
    project.export()
    assert state() == before


def test_a_failed_export_leaves_the_last_good_one(project, monkeypatch):
    add_cube("First")
    project.export()
    good = files_of(project.level.parent)
    components.add(add_cube("Second"), "AUDIO", file=str(project.write("art/hum.wav", "hum")))
    replace = Path.replace

    def fail_on_the_manifest(draft, target):
        if target == project.level:
            raise PermissionError(13, "Permission denied", str(target))
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", fail_on_the_manifest)
    with pytest.raises(RuntimeError, match=r"not exported.*Main\.scene\.json"):
        project.export()
    assert files_of(project.level.parent) == good


def test_a_reader_never_sees_half_a_level(project):
    cube, is_done, seen = add_cube("Cube"), threading.Event(), []
    project.export()

    def read():
        while not is_done.is_set():
            result = subprocess.run(["moonlet", "check", project.level, "--json"], capture_output=True)
            seen.append(
                [it["code"] for it in json.loads(result.stdout)["problems"] if it["code"] != "no-camera"]
            )

    (reader := threading.Thread(target=read)).start()
    while len(seen) < 30:
        # Neither file of one export then fits the other of the next.
        cube.name = cube["bjs_id"] = f"Cube {len(seen)}"
        project.export()
    is_done.set()
    reader.join()
    assert not any(seen)


def test_files_from_two_exports_are_refused_together(project):
    add_cube("First")
    project.export()
    old = project.level.read_bytes()
    add_cube("Second")
    project.export()
    project.level.write_bytes(old)
    with pytest.raises(AssertionError, match="from another export"):
        project.run(exports=False)


def test_the_eye_renders_and_shadows_carry_over(project):
    add_cube("Shut").hide_set(True)
    add_cube("Guide", hide_render=True)
    add_cube("Shadowless", visible_shadow=False)
    for name in ("Excluded", "Disabled", "Folded"):
        add_cube(f"In {name}", collection=new_collection(name, is_in_scene=True))
    layers = bpy.context.view_layer.layer_collection.children
    layers["Excluded"].exclude = layers["Folded"].hide_viewport = True
    layers["Disabled"].collection.hide_render = True
    assert {row["name"]: row["visible"] for row in project.run()} == {
        "Shut": False,
        "Shadowless": True,
        "In Folded": False,
    }
    shadowless = [
        node["name"] for node in project.model().root["nodes"] if node["extras"].get("bjs_cast_shadows") == 0
    ]
    assert shadowless == ["Shadowless"]


def test_a_disabled_template_is_exported_hidden_and_its_copies_are_whole(project):
    templates = new_collection("Templates", is_in_scene=True)
    add_cube("Lid", parent=(crate := add_cube("Crate", collection=templates)), collection=templates)
    add_cube("Unused", collection=templates)
    bpy.context.view_layer.layer_collection.children["Templates"].exclude = True
    add_object("Maker")["template"] = crate
    project.write(
        "main.lua",
        'return { OnStart = function() level:Spawn(level:ById(level:ByName("Maker").extras.template)) end }',
    )
    found = sorted((row["name"], row["visible"]) for row in project.run())
    assert found == [("Crate", False), ("Crate", True), ("Lid", False), ("Lid", True), ("Maker", True)]


def test_custom_properties_reach_scripts(project):
    cube = add_cube("Cube")
    expected = {"speed": 0.1, "name": 'é "x"', "flags": [1, 2], "more": {"on": True}}
    for key, value in expected.items():
        cube[key] = value
    components.add(cube, "SCRIPT", script="Reader")
    project.write(
        "scripts/Reader.lua", "return { OnStart = function(self) self.found = self.entity.extras end }"
    )
    assert project.run()[0]["scripts"][0]["vars"]["found"] == expected


def test_side_files_are_copied_and_no_others_are_written_over(project):
    project.write("levels/audio/hit.wav", "another level's")
    for name in ("a", "b"):
        components.add(add_cube(name), "AUDIO", file=str(project.write(f"art/{name}/hit.wav", name)))
    components.add(add_cube("c"), "PARTICLE", file=str(spark := project.write("art/spark.json", "old")))
    for content in ("old", "new"):
        spark.write_text(content)
        paths = [row["components"][0]["file"] for row in project.rows().values()]
        assert [(project.level.parent / path).read_text() for path in paths] == ["a", "b", content]
        assert paths[2] == "particles/spark.json"
    assert (project.level.parent / "audio/hit.wav").read_text() == "another level's"


@pytest.mark.parametrize("kind", ["PERSP", "ORTHO"])
@pytest.mark.parametrize("size", [(1600, 900), (600, 800)])
def test_a_camera_frames_what_blenders_does(project, kind, size):
    scene = bpy.context.scene
    scene.render.resolution_x, scene.render.resolution_y = size
    scene.camera = add_object(
        "Camera", bpy.data.cameras.new("Camera"), (1, -8, 3), rotation_euler=(1.3, 0.1, 0.2)
    )
    scene.camera.data.type = kind
    components.add(add_object("Spot", None, (1, 0, 1)), "SCRIPT", script="Spot")
    see = "self.pixel = level.activeCamera.camera:WorldToScreen(self.entity.position)"
    project.write("scripts/Spot.lua", f"return {{ OnUpdate = function(self) {see} end }}")
    pixel = by_name(project.run(1, f"--size={size[0]}x{size[1]}"))["Spot"]["scripts"][0]["vars"]["pixel"]
    x, y, _ = world_to_camera_view(scene, scene.camera, Vector((1, 0, 1)))
    assert pixel == pytest.approx([x * size[0], (1 - y) * size[1]], abs=0.1)


def test_lamps_and_materials_are_what_blenders_own_exporter_writes(project, tmp_path):
    for kind in ("POINT", "SUN", "SPOT"):
        add_object(kind, bpy.data.lights.new(kind, kind), rotation_euler=(1, 0, 0)).data.energy = 30
    glowing = add_material(
        "Glowing", Base_Color=(1, 0, 0, 1), Emission_Color=(0, 1, 0, 1), Emission_Strength=4
    )
    texture(painted := add_material("Painted", Alpha=0.5, Metallic=0.25), (0, 0, 1, 1))
    for material in (glowing, painted):
        add_cube(material.name).data.materials.append(material)
        bpy.data.objects[material.name].data.uv_layers.new()
    project.export()
    bpy.ops.export_scene.gltf(filepath=str(tmp_path / "stock.glb"), export_lights=True)
    ours, stock = project.model().root, Document.read((tmp_path / "stock.glb").read_bytes()).root
    ours["materials"][1]["pbrMetallicRoughness"]["baseColorTexture"].pop("texCoord")
    assert ours["materials"] == stock["materials"]
    lamps = [
        {it["type"]: it["intensity"] for it in root["extensions"]["KHR_lights_punctual"]["lights"]}
        for root in (ours, stock)
    ]
    assert lamps[0] == pytest.approx(lamps[1])
    assert by_name(ours["nodes"])["SUN"]["rotation"] == pytest.approx(
        by_name(stock["nodes"])["SUN"]["rotation"], abs=1e-6
    )


def test_lamps_have_their_sizes_and_a_spot_its_mask(project):
    lamps = {kind: bpy.data.lights.new(kind, kind) for kind in ("POINT", "SPOT")}
    for lamp in lamps.values():
        lamp.shadow_soft_size, lamp.moonlet.mask = 0.25, str(project.write("art/leaves.png", "leaves"))
    for shape in ("SQUARE", "DISK", "RECTANGLE", "ELLIPSE"):
        lamp = lamps[shape] = bpy.data.lights.new(shape, "AREA")
        lamp.shape, lamp.size, lamp.size_y = shape, 2, 3
    for name, lamp in lamps.items():
        add_object(name, lamp)
    blocks = {name: row["light"] for name, row in project.rows().items()}
    assert blocks["POINT"]["radius"] == blocks["SPOT"]["radius"] == 0.25
    assert blocks["SQUARE"]["areaSize"] == blocks["DISK"]["areaSize"] == [2, 2]
    assert blocks["RECTANGLE"]["areaSize"] == blocks["ELLIPSE"]["areaSize"] == [2, 3]
    assert (blocks["POINT"].get("mask"), blocks["SPOT"]["mask"]) == (None, "lights/leaves.png")
    assert (project.level.parent / "lights/leaves.png").read_text() == "leaves"


def test_a_camera_has_all_32_layers_and_may_be_an_overlay(project):
    lens = add_object("Camera", bpy.data.cameras.new("Camera")).data
    block = project.rows()["Camera"]["camera"]
    assert (block["layerMask"], block["overlay"]) == (0x0FFFFFFF, False)
    lens.moonlet.layerMask, lens.moonlet.overlay = [bit in (0, 31) for bit in range(32)], True
    block = project.rows()["Camera"]["camera"]
    assert (block["layerMask"], block["overlay"]) == (0x80000001, True)


@pytest.mark.parametrize(
    ("transform", "stops", "expected"),
    [
        ("AgX", 0, {"toneMapping": True, "toneMappingType": "AGX", "exposure": 1}),
        ("Standard", 0, None),
        ("Standard", -1, {"toneMapping": False, "exposure": 0.5}),
        (
            "Khronos PBR Neutral",
            2,
            {"toneMapping": True, "toneMappingType": "KHR_PBR_NEUTRAL", "exposure": 4},
        ),
        ("Filmic", 0, {"toneMapping": True, "toneMappingType": "AGX", "exposure": 1}),
    ],
)
def test_the_view_transform_is_the_tone_map_unless_the_author_has_their_own(
    project, transform, stops, expected
):
    scene = bpy.context.scene
    scene.view_settings.view_transform, scene.view_settings.exposure = transform, stops
    assert project.export()["scene"].get("postProcessing") == expected
    assert [it.code for it in problems()] == ["unexported-view"] * (transform == "Filmic")
    scene.moonlet.settings.use_postProcessing = True
    own = project.export()["scene"]["postProcessing"]
    assert (own["toneMappingType"], own["exposure"], problems()) == ("ACES", 1, [])


def test_the_world_gives_the_background_or_the_sky(project):
    world = add_world()
    background = world.node_tree.nodes["Background"]
    background.inputs[0].default_value, background.inputs[1].default_value = (0.1, 0.2, 0.4, 1), 2
    scene = project.export()["scene"]
    assert scene["clearColor"] == scene["ambientColor"] == pytest.approx([0.2, 0.4, 0.8])

    sky = world.node_tree.nodes.new("ShaderNodeTexEnvironment")
    sky.image = bpy.data.images.new("Sky", 4, 2)
    sky.image.pixels[0] = 0.5
    sky.image.pack()
    world.node_tree.links.new(sky.outputs[0], background.inputs[0])
    environment = project.export()["scene"]["environment"]
    assert (environment["file"], environment["intensity"], problems()) == ("env/Sky.png", 2, [])
    assert (project.level.parent / "env/Sky.png").read_bytes() == sky.image.packed_file.data


def test_a_mod_spawns_a_collection_that_was_exported_as_a_prefab(project):
    turret = new_collection("Turret")
    turret.instance_offset = (5, 0, 0)
    barrel = add_cube("Barrel", (5, 0, 2), collection=turret)
    components.add(
        add_cube("Base", (5, 0, 0), collection=turret), "CONSTRAINT", target=barrel, constraintType="FIXED"
    )
    for name in ("Base", "Barrel"):
        components.add(bpy.data.objects[name], "RIGIDBODY", gravityScale=0)
    file = project.root / "mods/guns/Turret.scene.json"
    bpy.ops.moonlet.export_prefab(filepath=str(file), collection="Turret")
    assert "scene" not in json.loads(file.read_bytes())
    project.write("mods/guns/mod.toml", 'name = "guns"\nversion = "1.0.0"\n')
    spawn = 'level:Spawn("Turret.scene.json", { position = vec3(0, 0, 7) })'
    project.write("mods/guns/main.lua", f"return {{ OnStart = function() {spawn} end }}")
    rows = by_name(project.run(10))
    assert math.dist(rows["Barrel"]["position"], (0, 2, 7)) < 1e-3


def test_saving_exports_a_level_but_not_any_file_in_the_project(project):
    add_cube("Cube")
    bpy.ops.wm.save_as_mainfile(filepath=str(project.root / "props.blend"))
    assert not project.level.parent.exists()
    bpy.context.scene.moonlet.level = "//levels/Main.scene.json"
    bpy.ops.wm.save_mainfile()
    saved = project.run(exports=False)[0]["id"]
    bpy.ops.wm.revert_mainfile()
    assert bpy.data.objects["Cube"]["bjs_id"] == saved


def test_a_copy_of_a_scene_has_a_level_of_its_own(project):
    add_cube("Original")
    project.adopt_scene()
    bpy.ops.wm.save_as_mainfile(filepath=str(project.root / "Main.blend"))
    before = project.level.read_bytes()
    bpy.ops.scene.new(type="FULL_COPY")
    bpy.ops.wm.save_mainfile()
    bpy.ops.moonlet.export_level()
    assert project.level.read_bytes() == before
    assert "Original.001" in project.level.with_name("Main Scene_001.scene.json").read_text()


def test_a_background_scene_and_spare_actions_are_exported(project):
    rig, _ = add_rigged_post()
    spare = rig.animation_data.action.copy()
    spare.name, spare.use_fake_user = "Wave", True
    background = bpy.context.scene.background_set = bpy.data.scenes.new("Hills")
    add_cube("Hill", collection=background.collection).modifiers.new("Array", "ARRAY")
    assert by_name(project.run())["Hill"]["triangles"] == 24
    clips = sorted(it["name"] for it in project.model().root["animations"])
    assert clips == project.rows()["Rig"]["animation"]["clips"] == ["Bow", "Wave"]
