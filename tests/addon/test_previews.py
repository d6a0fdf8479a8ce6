"""The previews match what the real player builds."""

import bpy
import numpy as np
import pytest
from scenes import new_collection, scatter
from support import add_cube, add_instance, add_object, in_game, select, settle, vector

from blender_addon.authoring import components
from blender_addon.interface.overlay import lines_to_draw

MANUAL = {"autoFit": False, "center": [0.5, 1, -0.3], "size": [1, 2, 3], "radius": 0.4, "height": 3}
MANUAL |= {"rotation": [0.5, 0.1, -0.7, 0.5]}


def preview(obj, kind):
    select(obj)
    return in_game(lines_to_draw(bpy.context)[kind])


def add_lumpy(name, **attributes):
    """It has parts of every kind, and one that has a body of its own."""
    obj = add_cube(name, (3, 2, 1), rotation_euler=(0.3, 0.5, 0.9), **attributes)
    obj.data.vertices[0].co.z -= 2
    scatter(add_cube("Bolts", (0, 1, 0), parent=obj), add_cube("Bolt", (90, 0, 0)), 2, (0.5, 0, 0))
    add_cube("Plate", (-1, 0, 0), collection=(source := new_collection("Source")))
    add_instance("Plates", source, parent=obj)
    components.add(add_cube("Separate", (0, 0, 40), parent=obj), "TAG")
    return obj


def assert_on_the_surface(game, points, tolerance=2e-3):
    """From outside, a ray towards the middle of a convex shape meets it at each point of its outline."""
    middle = points.mean(0)
    for point in np.unique(points.round(5), axis=0)[::3]:
        outward = (point - middle) / np.linalg.norm(point - middle)
        ray = f"{vector(point + outward)}, {vector(-outward)}, 5, {{ triggers = true }}"
        assert game.ask(f"physics:Raycast({ray}).distance") == pytest.approx(1, abs=tolerance)


@pytest.mark.parametrize("shape", ["BOX", "SPHERE", "CAPSULE", "CYLINDER", "CONVEX"])
def test_colliders(project, shape):
    obj = add_lumpy("Body")
    game = project.play()
    variants = [
        ({}, (1, 1, 1)),
        ({}, (-1, 2, 3)),
        (MANUAL, (2, 2, 2)),
        (MANUAL | {"applyObjectScale": False}, (1, 2, 3)),
    ]
    for fields, scale in variants:
        obj.scale = scale
        obj.moonlet.components.clear()
        component = components.add(obj, "COLLIDER", shape=shape, **fields)
        settle()
        assert_on_the_surface(game, preview(obj, "collider"))
    component.fields.isTrigger = True
    assert lines_to_draw(bpy.context).keys() == {"trigger"}


def test_a_sheared_box_a_lone_body_and_a_character(project):
    sheared = add_cube("Sheared", parent=add_object("Parent", scale=(1, 3, 1)), rotation_euler=(0, 0, 0.6))
    components.add(sheared, "COLLIDER", **MANUAL)
    components.add(lone := add_cube("Lone", (20, 0, 0), scale=(1, 2, 3)), "RIGIDBODY", bodyType="STATIC")
    walker = add_cube("Walker", (-20, 0, 0), rotation_euler=(np.pi / 2, 0, 0), scale=(1, 3, 1))
    components.add(walker, "CHARACTER", gravityScale=0)
    components.add(ghost := add_object("Ghost", None, (0, 30, 0)), "CHARACTER", gravityScale=0)
    game = project.play()
    for obj in (sheared, lone, walker, ghost):
        assert_on_the_surface(game, preview(obj, "collider"))


@pytest.mark.parametrize("fields", [{}, {"centerOfMassAutoFit": True}, {"centerOfMass": [1, 2, 3]}])
def test_the_centre_of_mass(project, fields):
    obj = add_lumpy("Body", scale=(2, 2, 2))
    components.add(obj, "RIGIDBODY", gravityScale=0, **fields)
    for shape in ("CONVEX", "CAPSULE", "CYLINDER"):
        components.add(obj, "COLLIDER", shape=shape, **MANUAL)
    center = project.play().ask('E"Body":LocalToWorld(E"Body".body.centerOfMass)')
    assert preview(obj, "mass").mean(0) == pytest.approx(center, abs=2e-3)


def test_a_hinge_turns_about_its_preview(project):
    components.add(post := add_object("Post"), "RIGIDBODY", bodyType="STATIC")
    door = add_cube("Door", (3, 2, 1), rotation_euler=(0.3, 0.5, 0.9), scale=(2, 1, 1))
    components.add(door, "RIGIDBODY", gravityScale=0)
    components.add(door, "CONSTRAINT", target=post, pivot=[0.5, 0.2, 0], axis=[0, 1, 1], motor=True)
    ends, game = preview(door, "joint")[6:8], project.play()
    game.do(f'ends = {{ E"Door":WorldToLocal({vector(ends[0])}), E"Door":WorldToLocal({vector(ends[1])}) }}')
    start = game.ask('E"Door".position')
    game.play_frames(30)
    assert game.ask('E"Door".position') != pytest.approx(start, abs=0.1)
    for index, end in enumerate(ends):
        assert game.ask(f'E"Door":LocalToWorld(ends[{index + 1}])') == pytest.approx(end, abs=0.01)


def test_a_probe_has_its_volume():
    probe = add_object("Probe", None, (1, 2, 3))
    components.add(probe, "REFLECTION_PROBE", influenceSize=[2, 4, 6], influenceOffset=[0, 1, 0])
    points = preview(probe, "probe")
    assert [points.min(0).tolist(), points.max(0).tolist()] == [[0, 2, -5], [2, 6, 1]]
    bpy.context.window_manager.moonlet_previews = "NONE"
    assert lines_to_draw(bpy.context) == {}


def test_a_lake_has_its_box_below_its_object():
    lake = add_object("Lake", None, (1, 2, 3))
    components.add(lake, "WATER", shape="LAKE", width=4, length=6, depth=2, waveLength=1)
    points = preview(lake, "water")
    assert [*points.min(0), *points.max(0)] == pytest.approx([-1, 1, -5, 3, 3, 1])


def test_a_sounds_reach_is_outlined_whatever_its_scale():
    select(bell := add_object("Bell", None, (1, 2, 3), scale=(2, 3, 4)))
    fields = components.add(bell, "AUDIO", maxDistance=7).fields
    bpy.context.view_layer.update()
    distances = ((lines_to_draw(bpy.context)["sound"] - (1, 2, 3)) ** 2).sum(1) ** 0.5
    assert distances == pytest.approx(7, abs=1e-4)
    fields.spatial = False
    assert lines_to_draw(bpy.context) == {}
