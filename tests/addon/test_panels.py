"""Every field, operator and preference is on a panel."""

import ast
from types import SimpleNamespace

import bpy
from carts import add_cart
from layouts import ICONS, Layout, draw_everything
from scenes import EVERY_TYPE, add_rigged_post
from support import REPOSITORY, add_cube, add_material, add_object, select, wait_until

from blender_addon import interface, preferences
from blender_addon.authoring import components, stored
from blender_addon.authoring.groups import BLANK
from blender_addon.authoring.suggestions import SUGGESTIONS
from blender_addon.link.session import session
from blender_addon.schema import COMPONENTS


def unfold(group, record, draw):
    """Draws with every list filled, every switch on, and each choice in turn."""
    for field in record.fields:
        if field.switch:
            setattr(group, field.switch, True)
        modes = {key: values[0] for key, values in field.when if hasattr(group, key)}
        for key, value in modes.items():
            setattr(group, key, value)
        value = getattr(group, field.name)
        inner = value.add() if field.lists else value
        for kind in ("1DAXIS", "2DVECTOR") if field.name == "parts" and not field.lists else (None,):
            if kind:
                group.composite = kind
            if field.kind == "record":
                unfold(inner, field, draw)
            if modes or kind:
                draw()
        if field.name == "parts" and not field.lists:
            group.composite = BLANK
    draw()


def every_property(group, record):
    for field in record.fields:
        if field.kind == "record":
            yield from every_property(group.properties[field.name].fixed_type, field)
        # An effect's switch stands in for the first, and the second has no effect.
        elif not field.lists and field.name not in ("enabled", "gpu"):
            yield group.identifier, "as_float" if field.name == "default" else field.name


def test_every_field_is_on_a_panel(project):
    layout, scene = Layout(), bpy.context.scene.moonlet
    lamp = add_object("Lamp", bpy.data.lights.new("Lamp", "SPOT"))
    camera = add_object("Camera", bpy.data.cameras.new("Camera"))
    rig, post = add_rigged_post()
    post.data.materials.append(material := add_material("Paint"))
    material.moonlet.use_materials = material.moonlet.use_detailMaps = True
    cases = [
        (lamp, scene.settings, stored.SCENE),
        (lamp, lamp.data.moonlet, stored.LIGHT),
        (camera, camera.data.moonlet, stored.CAMERA),
        (rig, rig.moonlet.animation, stored.ANIMATION),
        (post, material.moonlet.materials, stored.NODE_MATERIAL),
        (post, material.moonlet.detailMaps, stored.DETAIL_MAP),
    ]
    for name in COMPONENTS.keys() - {"SCRIPT"}:
        cases.append((obj := add_cube(name), components.add(obj, name).fields, COMPONENTS[name]))
    for obj, group, record in cases:
        select(obj)
        for name in (it for it in dir(group) if it.startswith("shows_")):
            setattr(group, name, True)
        unfold(group, record, lambda: draw_everything(layout))
        assert set(every_property(group.bl_rna, record)) - layout.shown == set()


def test_every_operator_is_on_a_panel_in_some_state(project, monkeypatch):
    layout = Layout()
    draw_everything(layout)
    project.write(
        "scripts/All.lua", EVERY_TYPE.replace("return T", "function T:OnStart() error('boom') end return T")
    )
    project.adopt_scene()
    select(camera := add_object("Camera", bpy.data.cameras.new("Camera")))
    component = components.add(camera, "SCRIPT", script="All", vars={"speed": 1, "stops": [camera]})
    bpy.ops.moonlet.add_layer()
    components.add(camera, "PARTICLE", file=str(project.write("art/puff.json", '{"emitRate": 1}')))
    bpy.ops.moonlet.scan_file(component=1)
    project.play()
    wait_until(lambda: session.problems)
    bpy.context.window_manager.moonlet_problem_index = 0
    components.add(camera, "TERRAIN")
    draw_everything(layout)
    _, model = add_cart(project)
    model.shows_parts = model.shows_submeshes = True
    for model.mergeStatic in (False, True):
        draw_everything(layout)
    select(cube := add_cube("Linked"))
    cube.data.materials.append(add_material("Linked"))
    cube.active_material.moonlet.file = "//gold.material"
    draw_everything(layout)
    select(camera)
    monkeypatch.setenv("PATH", "")
    bpy.ops.moonlet.refresh_scripts()
    component.variables["speed"].is_gone = True
    draw_everything(layout)
    add_cube("town.wall.ful")
    select(add_cube("town.slab.aabb"))
    draw_everything(layout)
    bpy.ops.moonlet.add_proxy()
    draw_everything(layout)
    select(camera)
    with bpy.context.temp_override(moonlet_component=component):
        bpy.types.MOONLET_MT_component.draw(SimpleNamespace(layout=layout), bpy.context)

    operators = {it.bl_idname for it in interface.CLASSES if issubclass(it, bpy.types.Operator)}
    # Play opens the first, and the second is in the search menu.
    assert operators - layout.operators == {"moonlet.create_project", "moonlet.refresh_scripts"}
    assert all(it.__doc__ for it in interface.CLASSES if issubclass(it, bpy.types.Operator))


def test_every_icon_in_the_source_exists():
    trees = (ast.parse(file.read_text()) for file in (REPOSITORY / "blender_addon/interface").glob("*.py"))
    keywords = (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.keyword))
    icons = {it.value.value for it in keywords if it.arg == "icon" and isinstance(it.value, ast.Constant)}
    assert set() < icons | set(interface.object_panels._ICONS.values()) <= set(ICONS)


def test_every_preference_is_drawn():
    drawn = []
    layout = SimpleNamespace(prop=lambda _owner, name: drawn.append(name))
    preferences.Preferences.draw(SimpleNamespace(layout=layout), bpy.context)
    assert set(drawn) == set(preferences.Preferences.bl_rna.properties.keys()) - {"rna_type", "bl_idname"}


def test_text_fields_suggest_what_the_scene_has():
    rig, _ = add_rigged_post()
    components.add(rig, "TAG", tag="Knight")
    bpy.ops.moonlet.add_layer(name="Ghosts")
    bpy.ops.moonlet.customize_input()
    settings = bpy.context.scene.moonlet.settings
    animator = components.add(rig, "ANIMATOR", states=[{"id": "Greet"}], parameters=[{"name": "mood"}]).fields
    cases = [
        ("ANIMATOR.states.clip", animator.states[0], "Bow"),
        ("ANIMATOR.transitions.to", animator.transitions.add(), "Greet"),
        ("ANIMATOR.transitions.conditions.param", animator, "mood"),
        ("ANIMATOR.transitions.conditions.action", animator, "Jump"),
        ("BLOCK_MAP.behaviors.script", None, ("Rotator", "Standard behavior")),
        ("TAG.tag", None, "Knight"),
        ("COLLISION_LAYER.layer", None, "Ghosts"),
        ("animation.clip", rig.moonlet.animation, "Bow"),
        ("scene.defaultInputMap", settings, "Player"),
        (
            "scene.inputActions.maps.actions.bindings.control",
            settings.inputActions.maps[0].actions[1].bindings[0],
            "rightstick",
        ),
    ]
    for path, group, expected in cases:
        assert expected in SUGGESTIONS[path](group, bpy.context, "")
