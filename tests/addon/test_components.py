"""The component stack, and that every field of the runtime can be authored."""

import math
import re

import bpy
import numpy as np
import pytest
from support import REPOSITORY, add_cube, add_object, save_and_reopen, select

from blender_addon.authoring import components, layers, stored
from blender_addon.authoring.groups import color_size
from blender_addon.authoring.values import from_json
from blender_addon.schema import COMPONENTS


def types_of(obj):
    return [component.type for component in obj.moonlet.components]


def unusual(field, target, file, lists=None):
    """A value that is not the default, as `components.add` takes it and as the manifest should have it."""
    if lists := field.lists if lists is None else lists:
        given, written = unusual(field, target, file, lists - 1)
        return [given], [written]
    if field.kind == "record":
        pairs = {inner.name: unusual(inner, target, file) for inner in field.fields}
        return tuple({name: pair[side] for name, pair in pairs.items()} for side in (0, 1))
    special = {"entity": (target, "target-id"), "file": (str(file), file.name)}
    low, high = field.min or 0, field.max or 100
    plain = {
        "bool": not field.default,
        "int": int(high) - 1,
        "float": low + (high - low) / 8,
        "string": 'a "text", é',
        "enum": field.choices and field.choices[-2],
        "vector2": [1.0, 2.0],
        "vector3": [1.0, 2.0, 3.0],
        "color": [0.25, 0.5, 0.75, 0.5][: color_size(field) if field.kind == "color" else 0],
        "rotation": [0.5, 0.1, -0.7, 0.5],
        "any": {"speed": [1, True]},
    }
    return special.get(field.kind) or (plain[field.kind],) * 2


def each_field(record, target, file):
    """For each field, values under which it has an effect, and what the manifest should then hold of it."""
    for field in record.fields:
        modes = {key: values[0] for key, values in field.when}
        if field.kind != "record":
            given, written = unusual(field, target, file)
            yield {**modes, field.name: given}, [field.name], written
            continue
        for given, path, written in each_field(field, target, file):
            modes |= {"composite": "2DVECTOR"} if field.name == "parts" and not field.lists else {}
            yield (
                {**modes, field.name: [given] if field.lists else given},
                [field.name, *[0] * field.lists, *path],
                written,
            )


def assert_written(block, path, expected):
    for step in path:
        block = block[step]
    if np.asarray(expected).dtype == float:
        np.testing.assert_allclose(block, expected, rtol=1e-6, atol=1e-5, err_msg=str(path))
    else:
        assert block == expected, path


@pytest.fixture
def target_and_file(project):
    target = add_object("Target")
    target["bjs_id"] = "target-id"
    return target, project.write("levels/side.png", "")


def test_the_schema_has_every_type_and_field_of_the_runtimes_reference():
    def names(record, prefix=""):
        for field in record.fields:
            yield prefix + field.name
            yield from names(field, f"{prefix}{field.name}{'[]' * field.lists}.")

    sections = (REPOSITORY / "docs/components.md").read_text().split("\n## ")[1:]
    documented = {text.split()[0]: re.findall(r"^\| `(.+?)`", text, re.MULTILINE) for text in sections}
    assert {name: list(names(record)) for name, record in COMPONENTS.items()} == documented


@pytest.mark.parametrize("type_name", sorted(COMPONENTS.keys() - {"SCRIPT"}))
def test_every_field_reaches_the_manifest_and_survives_saving(project, target_and_file, type_name):
    cases = list(each_field(COMPONENTS[type_name], *target_and_file))
    for number, (given, _, _) in enumerate(cases):
        components.add(add_cube(f"Case {number}"), type_name, **given)
    save_and_reopen(project.root / "saved.blend")
    rows = project.rows()
    for number, (_, path, expected) in enumerate(cases):
        assert_written(rows[f"Case {number}"]["components"][0], path, expected)
    codes = {problem["code"] for problem in project.check()}
    assert codes.isdisjoint(
        {"unknown-field", "wrong-type", "unknown-choice", "out-of-range", "unknown-component"}
    )


def test_every_setting_of_scenes_lamps_materials_and_autoplay_reaches_the_manifest(project, target_and_file):
    cube, lamp = add_cube("Cube"), add_object("Lamp", bpy.data.lights.new("Lamp", "SPOT")).data
    cube.data.materials.append(material := bpy.data.materials.new("Paint"))
    material.moonlet.use_materials = material.moonlet.use_detailMaps = cube.moonlet.animation.autoPlay = True
    places = [
        (bpy.context.scene.moonlet.settings, stored.SCENE, ["scene"]),
        (cube.moonlet.animation, stored.ANIMATION.without("autoPlay"), ["entities", 0, "animation"]),
        (lamp.moonlet, stored.LIGHT, ["entities", 1, "light"]),
        (material.moonlet.materials, stored.NODE_MATERIAL, ["materials", 0]),
        (material.moonlet.detailMaps, stored.DETAIL_MAP, ["detailMaps", 0]),
    ]
    for group, record, place in places:
        for given, path, expected in each_field(record, *target_and_file):
            given.pop("castShadows", None)
            from_json(group, record, given)
            assert_written(project.export(), place + path, expected)


def test_fields_have_tooltips_and_units():
    fields = components.add(add_cube("Cube"), "CHARACTER").fields
    units = {name: fields.bl_rna.properties[name].unit for name in ("radius", "maxSlope", "mass")}
    assert units == {"radius": "LENGTH", "maxSlope": "ROTATION", "mass": "MASS"}
    assert fields.maxSlope == pytest.approx(math.radians(50))

    def check(group, record):
        for field in record.fields:
            prop = group.properties[field.name]
            assert prop.description
            if re.search(r", in (metres|degrees|radians|kilograms|seconds)[.;]", field.doc):
                assert prop.unit != "NONE", field.name
            if field.kind == "record":
                check(prop.fixed_type, field)

    for name, record in COMPONENTS.items():
        if name != "SCRIPT":
            check(stored.Component.bl_rna.properties[name].fixed_type, record)


def test_component_geometry_is_typed_in_blenders_axes(project):
    cube, camera = add_cube("Cube"), add_object("Camera", bpy.data.cameras.new("Camera"))
    for obj in (cube, camera):
        fields = components.add(obj, "COLLIDER", autoFit=False).fields
        fields.center, fields.size, fields.rotation = (1, 2, 3), (4, 5, 6), (0, 0, math.pi / 2)
    components.add(cube, "RIGIDBODY").fields.lockedRotation = "xy"
    rows, half = project.rows(), pytest.approx(math.sqrt(0.5))
    geometry = [[rows[name]["components"][0][key] for key in ("center", "size", "rotation")] for name in rows]
    # A camera has the same axes in both.
    assert geometry == [
        [[1, 2, 3], [4, 5, 6], [0, 0, half, half]],
        [[1, 3, -2], [4, 6, 5], [0, half, 0, half]],
    ]
    assert rows["Cube"]["components"][1]["lockedRotation"] == "xz"


def test_add_reorder_disable_and_remove(project):
    select(cube := add_cube("Cube"))
    for type_name in ("TAG", "COLLIDER", "RIGIDBODY", "AUDIO"):
        bpy.ops.moonlet.add_component(type=type_name)
    bpy.ops.moonlet.move_component(index=0, step=1)
    bpy.ops.moonlet.move_component(index=0, step=-1)
    bpy.ops.moonlet.remove_component(index=3)
    cube.moonlet.components[2].is_enabled = False
    assert types_of(cube) == ["COLLIDER", "TAG", "RIGIDBODY"]
    assert [it["type"] for it in project.rows()["Cube"]["components"]] == ["COLLIDER", "TAG"]
    with pytest.raises(RuntimeError, match="not there"):
        bpy.ops.moonlet.remove_component(index=7)


def test_copy_to_selected_replaces_a_counterpart_or_adds(project):
    source, bare, other = add_cube("Source"), add_cube("Bare"), add_cube("Other")
    components.add(source, "COLLIDER", shape="SPHERE", eventMessages=[{"target": bare, "message": "hit"}])
    components.add(source, "SCRIPT", script="Door", vars={"seconds": 3})
    components.add(other, "COLLIDER", isTrigger=True)
    components.add(other, "SCRIPT", script="Rotator")
    select(bare, other, source)
    bpy.ops.moonlet.copy_component(index=0)
    bpy.ops.moonlet.copy_component(index=1)
    rows = {name: row["components"] for name, row in project.rows().items()}
    assert rows["Bare"] == rows["Source"] == [rows["Other"][0], rows["Other"][2]]
    assert (rows["Other"][1]["script"], rows["Bare"][1]["vars"]) == ("Rotator", {"seconds": 3})


def test_rows_of_any_list_are_added_moved_and_removed():
    fields = components.add(add_cube("Cube"), "COLLIDER").fields
    with bpy.context.temp_override(moonlet_group=fields):
        for message in "abc":
            bpy.ops.moonlet.add_row(rows="eventMessages")
            fields.eventMessages[-1].message = message
        bpy.ops.moonlet.move_row(rows="eventMessages", index=2, step=-1)
        bpy.ops.moonlet.remove_row(rows="eventMessages", index=0)
    assert [row.message for row in fields.eventMessages] == ["c", "b"]


def test_the_layer_matrix_is_symmetric_and_follows_a_removal(project):
    for name in ("", "Ghost", "Wall", "Ray"):
        bpy.ops.moonlet.add_layer(name=name)
    bpy.context.scene.moonlet.layers[3].touches[2] = False
    bpy.ops.moonlet.remove_layer(index=1)
    matrix = [[True, True, True], [True, True, False], [True, False, True]]
    assert project.export()["scene"]["collisionLayers"] == {
        "layers": ["Default", "Wall", "Ray"],
        "matrix": matrix,
    }
    while len(bpy.context.scene.moonlet.layers) < layers.MAX_LAYERS:
        bpy.ops.moonlet.add_layer()
    with pytest.raises(RuntimeError, match="at most 32"):
        bpy.ops.moonlet.add_layer()


def test_a_copy_of_the_built_in_input_map_plays_as_the_original_does(project):
    components.add(add_cube("Floor", (0, 0, -0.5), scale=(50, 50, 1)), "COLLIDER")
    components.add(add_object("Player"), "SCRIPT", script="FirstPersonPlayer")
    keys = project.write("keys.json", '[{"frame": 2, "down": "w"}, {"frame": 9, "down": "space"}]')
    built_in = project.run(30, f"--input={keys}")
    bpy.ops.moonlet.customize_input()
    assert project.run(30, f"--input={keys}") == built_in != project.run(30)
    assert project.export()["scene"]["inputActions"]["maps"][0]["name"] == "Player"


def test_what_a_newer_add_on_stored_is_kept_and_never_half_exported(project):
    cube = add_cube("Cube")
    cube.moonlet.components.add().type = "TELEPORTER"
    assert project.rows()["Cube"]["components"] == []
    assert [row.code for row in bpy.context.window_manager.moonlet_problems] == ["unknown-component"]
    cube.moonlet.format = stored.FORMAT + 1
    with pytest.raises(RuntimeError, match="newer Moonlet add-on"):
        project.export()
    assert types_of(cube) == ["TELEPORTER"]
