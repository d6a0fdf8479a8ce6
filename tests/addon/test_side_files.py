"""Node materials, particle effects and GUIs: their rows, and the files that they take along."""

import base64
import copy
import json
import random

import bpy
import pytest
from layouts import Layout, draw_everything
from support import SAMPLES, add_cube, add_material, add_object, problems, select, settle, wait_until

from blender_addon.authoring import components

PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="
)
EMBEDDED = "data:image/png;base64," + base64.b64encode(PNG).decode()
WEB = "https://textures.invalid/flare.png"


def block(kind, number, name, **fields):
    return {"customType": f"BABYLON.{kind}Block", "id": number, "name": name, "inputs": [], **fields}


def link(name, source):
    return {"name": name, "targetBlockId": source, "targetConnectionName": "output"}


def uniform(number, name, kind, value, **fields):
    return block("Input", number, name, **{"mode": 0, "type": kind, "value": value, **fields})


STOPS = [{"step": 0, "color": {"r": 1, "g": 0, "b": 0}}, {"step": 1, "color": {"r": 0, "g": 0, "b": 1}}]
GRAPH = {
    "customType": "BABYLON.NodeMaterial",
    "blocks": [
        block("Input", 1, "position", mode=1, type=8),
        uniform(2, "Time", 1, 0, animationType=1),
        uniform(3, "Speed", 1, 0.5),
        uniform(4, "Tint", 32, [0, 0.5, 1]),
        uniform(5, "Foam", 1, 1, isBoolean=True),
        uniform(6, "Drift", 4, [1, 2]),
        block("Texture", 7, "Waves", texture={"name": "waves.png", "base64String": EMBEDDED}),
        block("ImageSource", 8, "Sand", texture={"name": "maps/sand.png", "url": "maps/sand.png"}),
        block("Texture", 9, "Bed", inputs=[{"name": "source", "targetBlockId": 8}]),
        block("Gradient", 10, "Depth", colorSteps=STOPS),
        block("FragmentOutput", 20, "Output", inputs=[link("rgb", 4), link("a", 3)]),
    ],
    "outputNodes": [20],
}
EFFECT = {
    "customType": "BABYLON.NodeParticleSystemSet",
    "blocks": [
        block("ParticleTextureSource", 1, "Near", url="dot.png"),
        block("ParticleTextureSource", 2, "Far", url=WEB),
    ],
}
GUI = {
    "root": {
        "className": "Container",
        "fontFamily": "Title, Arial",
        "children": [
            {"className": "Image", "source": "icons/heart.png"},
            {"className": "Button", "children": [{"className": "Image", "source": "../shared/coin.png"}]},
            {"className": "TextBlock", "fontFamily": "../shared/Body.otf"},
        ],
    }
}


def write(project, name, value):
    return str(project.write(name, json.dumps(value)))


def exported(project, path):
    return json.loads((project.level.parent / path).read_bytes())


def beside(project, document, path):
    """What a path in an exported document leads to."""
    return ((project.level.parent / document).parent / path).read_text()


@pytest.fixture
def water(project):
    select(pond := add_cube("Pond"))
    pond.data.materials.append(material := add_material("Water"))
    project.write("art/maps/sand.png", "sand")
    material.moonlet.use_materials = True
    material.moonlet.materials.file = write(project, "art/water.json", GRAPH)
    bpy.ops.moonlet.scan_file()
    return material.moonlet.materials


def test_a_scan_lists_what_can_be_set_and_only_changes_are_exported(project, water):
    assert [(it.blockName, it.address) for it in water.textures] == [
        ("Waves", "Embedded"),
        ("Sand", "maps/sand.png"),
    ]
    speed, tint, foam, drift = water.inputs
    assert (speed.as_FLOAT, tint.as_COLOR3[:], foam.as_BOOL, drift.as_VECTOR2[:]) == (
        0.5,
        (0, 0.5, 1),
        True,
        (1, 2),
    )
    (row,) = project.export()["materials"]
    assert row == {
        "name": "Water",
        "file": "materials/water.json",
        "textures": [],
        "inputs": [],
        "gradients": [],
    }
    assert beside(project, row["file"], "maps/sand.png") == "sand"

    speed.as_FLOAT, tint.as_COLOR3, foam.as_BOOL = 0.1, (1, 0.2, 0), False
    water.gradients[0].colorSteps[1].swatch = (0, 1, 0)
    water.textures[0].file = str(project.write("art/swell.png", "swell"))
    (row,) = project.export()["materials"]
    assert [(it["blockId"], it["type"], it["value"]) for it in row["inputs"]] == [
        (3, "FLOAT", 0.1),
        (4, "COLOR3", [1, 0.2, 0]),
        (5, "BOOL", False),
    ]
    assert row["gradients"][0]["colorSteps"] == [STOPS[0], {"step": 1, "color": {"r": 0, "g": 1, "b": 0}}]
    assert row["textures"] == [{"blockId": 7, "blockName": "Waves", "file": "materials/swell.png"}]

    water.gradients[0].is_expanded = True
    draw_everything(layout := Layout())
    assert {"as_FLOAT", "as_COLOR3", "as_BOOL", "as_VECTOR2", "swatch"} <= {name for _, name in layout.shown}
    for rows, index in (("textures", 0), ("inputs", 0), ("inputs", 1), ("inputs", 2), ("gradients", 0)):
        bpy.ops.moonlet.reset_override(rows=rows, index=index)
    (row,) = project.export()["materials"]
    assert row["textures"] == row["inputs"] == row["gradients"] == []


def test_edits_outlive_a_graph_that_is_saved_with_other_ids_and_values(project, water):
    water.inputs[1].as_COLOR3 = (1, 0, 0)
    water.gradients[0].colorSteps.remove(0)
    graph = copy.deepcopy(GRAPH)
    graph["blocks"][2]["value"] = 8
    graph["blocks"][5] = uniform(6, "Steps", 2, 3)
    for each in graph["blocks"]:
        each["id"] += 1
    write(project, "art/water.json", graph)
    assert [it["blockId"] for it in project.export()["materials"][0]["inputs"]] == [5]
    bpy.ops.moonlet.scan_file()
    assert [(it.blockId, it.blockName, json.loads(it.value)) for it in water.inputs] == [
        (4, "Speed", 8),
        (5, "Tint", [1, 0, 0]),
        (6, "Foam", True),
        (7, "Steps", 3),
    ]
    assert [len(it.colorSteps) for it in water.gradients] == [1]


def test_an_edit_stays_with_its_block_among_namesakes_and_never_lands_on_another(project, water):
    def save(*numbers):
        write(project, "art/water.json", {"blocks": [uniform(it, "Color3", 32, [0, 0, 0]) for it in numbers]})

    def exported_ids():
        return [it.get("blockId") for it in project.export()["materials"][0]["inputs"]]

    save(1, 2, 3)
    bpy.ops.moonlet.scan_file()
    water.inputs[1].as_COLOR3 = (1, 1, 1)
    save(11, 12, 13)
    assert exported_ids() == [12]
    bpy.ops.moonlet.scan_file()
    assert [it.value for it in water.inputs] == ["[0, 0, 0]", "[1.0, 1.0, 1.0]", "[0, 0, 0]"]
    write(project, "art/water.json", {"blocks": [uniform(12, "Speed", 1, 0)]})
    assert exported_ids() == [None]


def test_embedded_images_are_extracted_beside_the_users_files(project, water):
    theirs = project.write("art/water-Waves.png", "the user's")
    for _ in range(2):
        water.textures[0].file = ""
        bpy.ops.moonlet.extract_textures()
        assert water.textures[0].file == str(project.root / "art/water-Waves-2.png")
    assert theirs.read_text() == "the user's"
    (row,) = project.export()["materials"][0]["textures"]
    assert exported(project, "../art/water.json") == GRAPH
    assert (project.level.parent / row["file"]).read_bytes() == PNG


def test_a_running_game_gets_changed_inputs_and_saved_files(project, water):
    game, speed = project.play(), 'E"Pond".material:GetInput("Speed")'
    assert game.ask(speed) == 0.5
    water.inputs[0].as_FLOAT = 4
    settle()
    assert game.ask(speed) == 4
    bpy.ops.moonlet.reset_override(rows="inputs", index=0)
    settle()
    assert game.ask(speed) == 0.5
    graph = copy.deepcopy(GRAPH)
    graph["blocks"][2]["value"] = 8
    write(project, "art/water.json", graph)
    wait_until(lambda: game.ask(speed) == 8)
    project.write("art/maps/sand.png", "finer sand")
    wait_until(lambda: beside(project, "materials/water.json", "maps/sand.png") == "finer sand")
    settle()


def test_a_particle_graphs_images_are_copied_and_a_web_address_is_reported(project):
    select(puff := add_object("Puff"))
    project.write("art/dot.png", "dot")
    fields = components.add(puff, "PARTICLE", file=write(project, "art/puff.json", EFFECT)).fields
    project.adopt_scene()
    bpy.ops.moonlet.validate()
    assert not any(".moonlet" in row.name for row in problems())
    assert [WEB in row.name for row in problems() if row.code == "web-address"] == [True]

    bpy.ops.moonlet.scan_file(component=0)
    assert [it.address for it in fields.textures] == ["dot.png", WEB]
    fields.textures[1].file = str(project.write("elsewhere/dot.png", "another dot"))
    file = project.rows()["Puff"]["components"][0]["file"]
    assert [beside(project, file, it["url"]) for it in exported(project, file)["blocks"]] == [
        "dot",
        "another dot",
    ]
    assert (problems(), exported(project, "../art/puff.json")) == ([], EFFECT)


@pytest.mark.parametrize("texture", [{"textureName": WEB}, {"texture": {"base64String": EMBEDDED}}, {}])
def test_a_classic_system_beside_the_level_is_rewritten_in_a_copy_only(project, texture):
    select(puff := add_object("Puff"))
    system = {"emitRate": 5, **texture}
    fields = components.add(
        puff, "PARTICLE", file=write(project, "levels/particles/puff.json", system)
    ).fields
    bpy.ops.moonlet.scan_file(component=0)
    assert project.rows()["Puff"]["components"][0]["file"] == "particles/puff.json"
    fields.textures[0].file = str(project.write("art/flare.png", "flare"))
    file = project.rows()["Puff"]["components"][0]["file"]
    copied = exported(project, file)
    assert beside(project, file, copied.get("textureName") or copied["texture"]["url"]) == "flare"
    assert "base64" not in str(copied)
    assert exported(project, "particles/puff.json") == system


def test_a_preset_exports_only_the_overrides_that_are_on(project):
    fields = components.add(
        add_object("Torch", bpy.data.lights.new("Torch", "POINT")), "PARTICLE", preset="FIRE"
    ).fields
    general = project.rows()["Torch"]["components"][0]
    assert general.keys() == {"type", "preset", "gpu", "autoStart", "attachToEntity", "capacity"}
    fields.use_gravity = True
    fields.colors.add().item = (1, 0.5, 0, 0.25)
    fields.sizes.add()
    overrides = {"gravity": [0, -9.81, 0], "colors": [[1, 0.5, 0, 0.25]], "sizes": [1]}
    assert project.rows()["Torch"]["components"][0] == general | overrides


def test_a_guis_images_and_fonts_resolve_from_its_copy(project):
    for name in ("hud/icons/heart.png", "hud/fonts/Title.ttf", "shared/coin.png", "shared/Body.otf"):
        project.write(f"art/{name}", name)
    components.add(add_object("Hud"), "GUI", file=write(project, "art/hud/hud.json", GUI))
    file = project.rows()["Hud"]["components"][0]["file"]
    root = exported(project, file)["root"]
    heart, button, label = root["children"]
    assert beside(project, file, heart["source"]) == "hud/icons/heart.png"
    assert beside(project, file, button["children"][0]["source"]) == "shared/coin.png"
    assert beside(project, file, label["fontFamily"]) == "shared/Body.otf"
    assert (root["fontFamily"], beside(project, file, "fonts/Title.ttf")) == (
        "Title, Arial",
        "hud/fonts/Title.ttf",
    )
    assert problems() == []

    project.write("art/hud/icons/heart.png", "redrawn")
    assert project.rows()["Hud"]["components"][0]["file"] == file
    assert beside(project, file, "icons/heart.png") == "redrawn"


def test_a_document_takes_along_nothing_but_images_and_fonts(project):
    project.write("art/notes.txt", "private")
    layout = {"root": {"children": [{"source": "notes.txt"}, {"source": "lost.png"}]}}
    components.add(add_object("Hud"), "GUI", file=write(project, "art/hud.json", layout))
    project.export()
    assert [row.code for row in problems()] == ["missing-file"] * 2
    assert [it.name for it in (project.level.parent / "gui").iterdir()] == ["hud.json"]


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="the folder ../shared/samples is absent")
def test_the_level_kits_files_export_whole(project):
    select(obj := add_object("Bubbles"))
    fields = components.add(
        obj, "PARTICLE", file=str(SAMPLES / "levelkit/particles/bubbleparticles.json")
    ).fields
    components.add(obj, "GUI", file=str(SAMPLES / "levelkit/gui/guiTexture.json"))
    bpy.ops.moonlet.scan_file(component=0)
    assert [it.address for it in fields.textures] == ["bubble.png"]
    project.export()
    # The sample comes without its image.
    assert [row.code for row in problems()] == ["missing-file"]
    fields.textures[0].file = str(project.write("art/soap.png", "soap"))
    effect, hud = project.rows()["Bubbles"]["components"]
    urls = [it["url"] for it in exported(project, effect["file"])["blocks"] if "url" in it]
    assert (urls, hud["file"], problems()) == (["soap.png"], "gui/guiTexture.json", [])


def test_mangled_documents_give_messages_at_worst(project, water):
    dice = random.Random(7)
    junk = [None, 1e999, -(2**70), "", "\0\ud800", "x" * 5000 + ".png", "data:,%", [], [[]], [None], {}, True]

    def mangled(value):
        if dice.random() < 0.08:
            return dice.choice(junk)
        if isinstance(value, dict):
            return {key: mangled(item) for key, item in value.items()}
        return list(map(mangled, value)) if isinstance(value, list) else value

    for type_name in ("PARTICLE", "GUI"):
        components.add(bpy.context.object, type_name, file=str(project.root / f"art/{type_name}.json"))
    for _ in range(60):
        for name, document in (("water", GRAPH), ("PARTICLE", EFFECT), ("GUI", GUI)):
            write(project, f"art/{name}.json", mangled(document))
        for component in (-1, 0):
            try:
                bpy.ops.moonlet.extract_textures(component=component)
            except RuntimeError as error:
                assert "Traceback" not in str(error)
        assert project.export()["materials"]
