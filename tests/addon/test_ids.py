"""Permanent ids."""

import bpy
import pytest
from scenes import new_collection
from support import (
    add_cube,
    add_instance,
    add_object,
    assert_as_in_blender,
    save_and_reopen,
    select,
    undo_step,
)

from blender_addon.authoring import components

DOOR = """local Door = {}
---@exposed(type = "entity")
Door.handle = nil
---@exposed(type = "entity")
Door.alarm = nil
function Door:OnStart() self.x = self.handle.worldPosition.x end
return Door
"""


def ids(project):
    return {name: row["id"] for name, row in project.rows().items()}


def test_an_id_survives_renaming_undo_saving_and_appending(project):
    add_cube("Door")
    undo_step()
    undo_step()
    first = ids(project)["Door"]
    bpy.data.objects["Door"].name = "Gate"
    undo_step()
    assert ids(project) == {"Gate": first}
    bpy.ops.ed.undo()
    bpy.data.objects["Door"].name = "Hatch"
    assert ids(project) == {"Hatch": first}
    save_and_reopen(project.root / "parts.blend")
    assert bpy.data.objects["Hatch"]["bjs_id"] == first

    bpy.ops.wm.read_factory_settings(use_empty=True)
    for _ in range(2):
        with bpy.data.libraries.load(str(project.root / "parts.blend")) as (_, appended):
            appended.objects = ["Hatch"]
        bpy.context.scene.collection.objects.link(appended.objects[0])
    found = ids(project)
    assert found["Hatch"] == first != found["Hatch.001"]


@pytest.mark.parametrize("is_exported_before_saving", [False, True])
def test_duplicates_get_ids_of_their_own_that_survive_saving(project, is_exported_before_saving):
    select(cube := add_cube("Cube"))
    first = ids(project)["Cube"]
    bpy.context.scene.moonlet.exports_on_save = False
    for name, is_linked in (("A copy", False), ("A link", True)):
        select(cube)
        bpy.ops.object.duplicate(linked=is_linked)
        bpy.context.object.name = name
    before = ids(project) if is_exported_before_saving else None
    save_and_reopen(project.root / "level.blend")
    stored = {obj.name: obj["bjs_id"] for obj in bpy.data.objects}
    assert ids(project) == stored == (before or stored)
    assert (stored["Cube"], len(set(stored.values()))) == (first, 3)


def test_the_last_export_tells_the_original_among_copies_made_without_the_add_on(project):
    add_cube("Cube")
    first = ids(project)["Cube"]
    bpy.context.scene.collection.objects.link(copy := bpy.data.objects["Cube"].copy())
    copy.name = "A copy"
    bpy.data.libraries.write(str(project.root / "level.blend"), {bpy.context.scene})
    bpy.ops.wm.open_mainfile(filepath=str(project.root / "level.blend"))
    found = ids(project)
    assert found["Cube"] == first != found["A copy"]


def test_a_deleted_objects_id_is_not_handed_to_a_namesake(project):
    add_cube("Door")
    first = ids(project)["Door"]
    bpy.data.objects.remove(bpy.data.objects["Door"])
    add_cube("Door")
    assert ids(project)["Door"] != first


def test_linked_doors_have_their_own_ids_state_and_references(project):
    project.write("scripts/Door.lua", DOOR)
    project.adopt_scene()
    door = new_collection("Door")
    door.instance_offset = (1, 0, 0)
    leaf = add_cube("Leaf", (1, 0, 1), collection=door)
    components.add(
        leaf,
        "SCRIPT",
        script="Door",
        vars={"handle": add_cube("Handle", (0.5, 0, 0), parent=leaf, collection=door)},
    )
    bpy.data.libraries.write(str(project.root / "door.blend"), {door})

    bpy.ops.wm.read_factory_settings(use_empty=True)
    with bpy.data.libraries.load(str(project.root / "door.blend"), link=True) as (_, linked):
        linked.collections = ["Door"]
    house = new_collection("House")
    house.instance_offset = (0, 0, 3)
    add_instance("Front door", linked.collections[0], (2, 0, 3), collection=house)
    add_instance("House", house, (100, 0, 0))
    add_instance("Gate", linked.collections[0], (10, 0, 0))
    rows = project.run()
    assert_as_in_blender(rows)
    parents = {row["id"]: row["parent"] for row in rows}
    leaves = {row["id"]: row["scripts"][0]["vars"] for row in rows if row["name"] == "Leaf"}
    assert sorted(it["x"] for it in leaves.values()) == [10.5, 102.5]
    assert all(parents[it["handle"]] == key for key, it in leaves.items())

    # Neither a new session nor a new neighbour changes them.
    save_and_reopen(project.root / "level.blend")
    add_object("Annex", collection=bpy.data.collections["House"])
    assert parents.keys() < {row["id"] for row in project.run()}


def test_an_instance_may_refer_to_an_object_of_the_scene(project):
    project.write("scripts/Door.lua", DOOR)
    project.adopt_scene()
    door, alarm = new_collection("Door"), add_cube("Alarm", hide_render=True)
    leaf = add_cube("Leaf", collection=door)
    components.add(leaf, "SCRIPT", script="Door", vars={"handle": leaf, "alarm": alarm})
    add_instance("Gate", door)
    rows = project.rows()
    assert rows["Leaf"]["components"][0]["vars"] == {"handle": rows["Leaf"]["id"], "alarm": alarm["bjs_id"]}


def test_library_overrides_keep_ids_of_their_own(project):
    door = new_collection("Door")
    add_cube("Leaf", collection=door)["bjs_id"] = "leaf"
    bpy.data.libraries.write(str(project.root / "door.blend"), {door})
    bpy.ops.wm.read_factory_settings(use_empty=True)
    with bpy.data.libraries.load(str(project.root / "door.blend"), link=True) as (_, linked):
        linked.collections = ["Door"]
    for _ in range(3):
        linked.collections[0].override_hierarchy_create(bpy.context.scene, bpy.context.view_layer)
    first = ids(project)
    save_and_reopen(project.root / "level.blend")
    assert ids(project) == first
    bpy.data.objects["Leaf.001"].name = "Gate"
    bpy.data.collections.remove(bpy.data.collections["Door", None])
    save_and_reopen(project.root / "level.blend")
    assert ids(project) == {"Gate": first["Leaf.001"], "Leaf.002": first["Leaf.002"]}
    assert len(set(first.values())) == 3
