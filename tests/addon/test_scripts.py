"""SCRIPT rows and their `@exposed` variables."""

import bpy
import pytest
from scenes import EVERY_TYPE
from support import add_cube, by_name, save_and_reopen, select, wait_until

from blender_addon.authoring import components
from blender_addon.authoring.scripts import catalog


def lua(*declarations):
    return "local T = {}\n" + "".join(f"---@exposed{it}\n" for it in declarations) + "return T\n"


def variables_in_game(project, name="Cube"):
    return by_name(project.run())[name]["scripts"][0]["vars"]


@pytest.fixture
def cube(project):
    project.adopt_scene()
    select(cube := add_cube("Cube"))
    return cube


def test_every_type_has_its_widget_and_reaches_the_script(project, cube):
    project.write("scripts/All.lua", EVERY_TYPE)
    variables = components.add(cube, "SCRIPT", script="All").variables
    assert project.rows()["Cube"]["components"][0]["vars"] == {}
    slider = variables["speed"].single.id_properties_ui("number").as_dict()
    assert (slider["min"], slider["max"], slider["description"]) == (0, 10, "How fast.")

    other = add_cube("Other")
    variables["speed"].single["number"] = 0.1
    variables["count"].single["number"] = 7
    variables["isOpen"].single.flag = False
    variables["word"].single.text = 'say "\\n" ]] é'
    variables["mode"].single.choice = "option1"
    variables["flat"].single.vector2 = (3, 4)
    variables["offset"].single.vector3 = (4, 5, 6)
    variables["tint"].single.color = (0, 0.25, 1)
    variables["target"].single.entity = other
    variables["picture"].single.file = str(project.write("art/sign.png", "paint"))
    variables["stops"].value = [other, None, cube]
    with bpy.context.temp_override(moonlet_group=variables["waits"]):
        bpy.ops.moonlet.remove_row(rows="entries", index=0)
        bpy.ops.moonlet.add_row(rows="entries")
    found = variables_in_game(project)
    # In Lua, a list has false where an entity is missing.
    assert [it or None for it in found.pop("stops")] == [other["bjs_id"], None, cube["bjs_id"]]
    assert found == {
        "speed": 0.1,
        "count": 7,
        "isOpen": False,
        "word": 'say "\\n" ]] é',
        "mode": "fast, é",
        "flat": [3, 4],
        "offset": [4, 5, 6],
        "tint": [0, 0.25, 1],
        "target": other["bjs_id"],
        "picture": "post/sign.png",
        "waits": [2, 0],
    }


def test_variables_follow_the_file_and_keep_what_the_author_set(project, cube):
    project.write(
        "scripts/Door.lua", lua("\nT.speed = 1.5", "\nT.wait = 1.5", "\nT.old = 1.5", "\nT.odd = 1.5")
    )
    row = components.add(cube, "SCRIPT", script="Door")
    for name in ("speed", "old", "odd"):
        row.variables[name].single["number"] = 4.0

    def edit(*declarations):
        before = catalog.scripts
        project.write("scripts/Door.lua", lua(*declarations))
        wait_until(lambda: catalog.scripts != before)
        return {it.name: it.value for it in row.variables}

    shown = edit('\nT.new = "a"', "\nT.wait = 9.5", "\nT.speed = 4.0", "\nT.odd = true")
    assert shown == {"new": "a", "wait": 9.5, "speed": 4, "odd": True, "old": 4}
    assert project.rows()["Cube"]["components"][0]["vars"] == {"speed": 4}
    assert edit("\nT.broken = (") == shown
    assert edit("\nT.speed = 7.5", "\nT.old = 0.5") == {"speed": 4, "old": 4}
    bpy.ops.moonlet.reset_variable(index=0, name="speed")
    assert variables_in_game(project) == {"speed": 7.5, "old": 4}


def test_variables_stay_editable_without_a_player(project, cube, monkeypatch):
    project.write("scripts/All.lua", EVERY_TYPE)
    components.add(cube, "SCRIPT", script="All")
    bpy.ops.wm.save_as_mainfile(filepath=str(project.root / "level.blend"))
    with monkeypatch.context() as patch:
        patch.setenv("PATH", "")
        bpy.ops.wm.open_mainfile(filepath=str(project.root / "level.blend"))
        bpy.ops.moonlet.refresh_scripts()
        assert "No player was found" in catalog.failure
        bpy.context.object.moonlet.components[0].variables["mode"].single.choice = "option1"
        second = components.add(bpy.context.object, "SCRIPT", script="All")
        bpy.ops.moonlet.add_variable(index=1, name="count", type="int")
        second.variables["count"].single["number"] = 9
        project.export()
    bpy.ops.moonlet.refresh_scripts()
    first, second = by_name(project.run())["Cube"]["scripts"]
    assert (first["vars"]["mode"], second["vars"]["count"]) == ("fast, é", 9)


def test_namesakes_keep_their_own_values_and_a_long_name_round_trips(project, cube):
    long_name = "a" * 69 + "z"
    project.write(
        "scripts/a/door.lua", lua("\nT.speed = 1.5", f"\nT.{long_name} = 1.5", f"\nT.{long_name[:-1]}y = 0.5")
    )
    project.write("scripts/b/door.lua", lua("\nT.speed = 2.5"))
    components.add(cube, "SCRIPT", script="a/door", vars={"speed": 3, long_name: 8})
    components.add(cube, "SCRIPT", script="b/door", vars={"speed": 5})
    save_and_reopen(project.root / "level.blend")
    found = [script["vars"] for script in by_name(project.run())["Cube"]["scripts"]]
    assert found == [{"speed": 3, long_name: 8, long_name[:-1] + "y": 0.5}, {"speed": 5}]


@pytest.mark.parametrize(
    ("language", "name"), [("LUA", "props/windmill"), ("LUA", "2nd door"), ("RHAI", "Fan")]
)
def test_a_new_script_is_written_opened_and_plays(project, cube, language, name):
    bpy.ops.moonlet.add_component(type="SCRIPT")
    bpy.ops.moonlet.new_script(index=0, name=name, language=language)
    file = project.root / "scripts" / f"{name}.{language.lower()}"
    assert [text.as_string() for text in bpy.data.texts] == [file.read_text()]
    cube.moonlet.components[0].variables["speed"].value = 180
    # Half a turn in a second.
    assert abs(project.run(60)[0]["rotation"][1]) == pytest.approx(1)
    for refused, words in ((name, "already"), ("../escape", "cannot name")):
        with pytest.raises(RuntimeError, match=words):
            bpy.ops.moonlet.new_script(index=0, name=refused, language=language)
