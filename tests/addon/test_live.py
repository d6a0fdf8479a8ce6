"""Edits reach the running game, and disturb nothing else."""

import math
import random

import bpy
import pytest
from scenes import add_rigged_post, new_collection, scatter
from support import (
    add_cube,
    add_instance,
    add_material,
    add_object,
    assert_as_in_blender,
    by_name,
    problems,
    save_and_reopen,
    select,
    settle,
    undo_step,
    wait_until,
)

from blender_addon.authoring import components
from blender_addon.link.connection import Connection
from blender_addon.link.session import session

COUNTER = """local Counter = {}
---@exposed
Counter.speed = 1.5
---@exposed(type = "entity")
Counter.friend = nil
function Counter:OnStart() self.state = "fresh" end
return Counter
"""


def add_counter(project, name, at=(0, 0, 0), **variables):
    project.write("scripts/Counter.lua", COUNTER)
    project.adopt_scene()
    components.add(obj := add_cube(name, at), "SCRIPT", script="Counter", vars=variables)
    return obj


def behavior(obj):
    return f'level:ById("{obj["bjs_id"]}"):GetBehavior("Counter")'


def add_floor():
    components.add(floor := add_cube("Floor", (0, 0, -0.5), scale=(40, 40, 1)), "COLLIDER")
    return floor


@pytest.fixture
def sent(monkeypatch):
    """Each edit, with the size of its model."""
    edits, send = [], Connection.send

    def note(connection, message, binary=b""):
        edits.extend([(message["edit"], len(binary))] if "edit" in message else [])
        return send(connection, message, binary)

    monkeypatch.setattr(Connection, "send", note)
    return edits


def test_values_arrive_with_no_export_and_state_stays(project):
    cube = add_counter(project, "Cube")
    body = components.add(cube, "RIGIDBODY", gravityScale=0)
    game, written = project.play(), project.level.stat().st_mtime_ns
    game.do(f'{behavior(cube)}.state = "played" E"Cube".body.velocity = vec3(0.01, 0, 0)')

    cube.moonlet.components[0].variables["speed"].value = 4
    body.fields.mass = 7
    cube["note"] = "hello"
    bpy.context.scene.gravity = (0, 1, -2)
    bpy.context.scene.moonlet.debug = False
    settle()
    assert [game.ask(f"{behavior(cube)}.{name}") for name in ("speed", "state")] == [4, "played"]
    assert [game.ask(f'E"Cube".{name}') for name in ("body.mass", "extras.note")] == [7, "hello"]
    assert game.ask('E"Cube".body.velocity') == pytest.approx([0.01, 0, 0])
    assert (game.ask("physics.gravity"), game.ask("level.debugEnabled")) == ([0, -2, -1], False)
    assert project.level.stat().st_mtime_ns == written


def test_only_what_changed_is_sent(project, sent):
    bpy.ops.mesh.primitive_uv_sphere_add(segments=128, ring_count=64)
    ball = bpy.context.object
    ball.data.materials.append(paint := add_material("Paint"))
    add_cube("Bystander").data.materials.append(paint)
    project.play()
    for change in (
        lambda: setattr(ball, "location", (1, 0, 0)),
        lambda: components.add(ball, "TAG"),
        lambda: bpy.ops.object.duplicate(),
        lambda: setattr(paint.node_tree.nodes["Principled BSDF"].inputs[0], "default_value", (1, 0, 0, 1)),
    ):
        change()
        settle()
    select(ball)
    settle()
    rows = [[row["name"] for row in edit["manifest"]["entities"]] for edit, _ in sent]
    assert rows == [["Sphere"], ["Sphere"], ["Sphere.001"], []]
    assert max(size for _, size in sent) < 1000
    assert sent[-1][0]["tints"]["Paint"]["color"] == [1, 0, 0]


def test_copies_start_afresh_and_the_original_keeps_its_id_and_state(project):
    cube = add_counter(project, "Cube")
    game, first = project.play(), cube["bjs_id"]
    game.do(f'{behavior(cube)}.state = "played"')
    for name, is_linked in (("A copy", False), ("A link", True)):
        select(cube)
        bpy.ops.object.duplicate(linked=is_linked)
        bpy.context.object.name = name
        settle()
    before = {obj.name: obj["bjs_id"] for obj in bpy.data.objects}
    save_and_reopen(project.root / "level.blend")
    settle()
    rows = game.quit()
    assert {row["name"]: row["id"] for row in rows} == before
    states = {row["name"]: row["scripts"][0]["vars"]["state"] for row in rows}
    assert (before["Cube"], states) == (first, {"Cube": "played", "A copy": "fresh", "A link": "fresh"})


def test_a_mirrored_ramp_collides_as_it_looks_and_faces_outward(project):
    mesh = bpy.data.meshes.new("Ramp")
    corners = [(2, -2, 0), (6, -2, 0), (6, -2, 2), (2, 2, 0), (6, 2, 0), (6, 2, 2)]
    mesh.from_pydata(corners, [], [(0, 1, 2), (5, 4, 3), (0, 2, 5, 3), (1, 4, 5, 2), (0, 3, 4, 1)])
    components.add(add_object("Ramp", mesh, scale=(-1, 1, 1)), "COLLIDER", shape="MESH")
    game = project.play()
    ray = "physics:Raycast(vec3({}, 5, 0), vec3(0, -1, 0), 10)".format
    assert (game.ask(ray(4)), game.ask(ray(-4) + ".point")) == (None, pytest.approx([-4, 1, 0]))
    assert game.ask(ray(-4) + ".normal") == pytest.approx([1 / math.sqrt(5), 2 / math.sqrt(5), 0], abs=1e-4)
    components.add(ball := add_cube("Ball", (-5, 0, 2.3)), "COLLIDER", shape="SPHERE")
    components.add(ball, "RIGIDBODY")
    settle()
    wait_until(lambda: game.ask('E"Ball".position.x > -4 or E"Ball".position.y < 0'))
    assert game.ask('E"Ball".body.velocity.x') > 1
    assert game.ask('E"Ramp".scale') == [-1, 1, 1]


def test_state_and_references_follow_the_id_through_a_rename(project):
    door = add_counter(project, "Door")
    lever = add_counter(project, "Lever", friend=door)
    game = project.play()
    game.do(f'{behavior(door)}.state = "open"')
    door.name = "Gate"
    newcomer = add_counter(project, "Door")
    settle()
    assert [game.ask(f"{behavior(it)}.state") for it in (door, newcomer)] == ["open", "fresh"]
    assert (game.ask(f"{behavior(lever)}.friend.name"), game.ask('E"Door".id')) == (
        "Gate",
        newcomer["bjs_id"],
    )

    # Only an instance can bring a second object of one name.
    (source := new_collection("Source")).objects.link(newcomer)
    add_instance("Copy", source)
    settle()
    game.ask('E"Door"')
    wait_until(lambda: any("ambiguous" in line and "Door" in line for line in game.said))


def test_a_linked_duplicate_shares_its_mesh_but_not_a_collider(project, sent):
    select(add_cube("Solid"))
    game = project.play()
    bpy.ops.object.duplicate(linked=True)
    bpy.context.object.location.x = 5
    components.add(bpy.data.objects["Solid"], "COLLIDER")
    settle()
    assert game.ask("#physics:OverlapSphere(vec3(0, 0, 0), 50)") == 1
    assert set(sent[-1][0]["shapes"].values()) == {bpy.data.objects["Solid"]["bjs_id"]}
    project.export()
    assert [node["mesh"] for node in project.model().root["nodes"]] == [0, 0]


def test_the_game_matches_after_undo_and_redo(project):
    cube = add_cube("Cube")
    add_counter(project, "Watcher", friend=cube)
    undo_step()
    game = project.play()
    watcher = behavior(bpy.data.objects["Watcher"])

    def after(action):
        action()
        settle()
        return game.ask(
            f"if {watcher}.friend and {watcher}.friend.valid then {watcher}.friend.position.x else nil"
        )

    def move():
        bpy.data.objects["Cube"].location.x = 3
        undo_step()

    def delete():
        select(bpy.data.objects["Cube"])
        bpy.ops.object.delete()
        undo_step()

    assert [after(it) for it in (move, bpy.ops.ed.undo, bpy.ops.ed.redo, delete, bpy.ops.ed.undo)] == [
        3,
        0,
        3,
        None,
        3,
    ]
    assert_as_in_blender(game.quit())


def test_edit_mode_changes_a_wall_and_leaves_a_fallen_crate_alone(project):
    add_floor()
    components.add(crate := add_counter(project, "Crate", (0, 0, 1)), "RIGIDBODY", restitution=0)
    components.add(wall := add_cube("Wall", (5, 0, 0.5)), "COLLIDER", shape="MESH")
    wall.data.materials.append(add_material("Brick"))
    game = project.play()
    game.do(f'{behavior(crate)}.state = "fallen"')
    wait_until(lambda: game.ask('E"Crate".position.y < 0.51 and E"Crate".body.sleeping') is True)
    resting = game.ask('E"Crate".position')

    select(wall)
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.select_all(action="SELECT")
    bpy.ops.transform.resize(value=(1, 1, 5))
    wall.data.materials[0] = add_material("Stone")
    settle()
    assert bpy.context.mode == "EDIT_MESH"
    assert game.ask("physics:Raycast(vec3(5, 9, 0), vec3(0, -1, 0), 20).point.y") == pytest.approx(3)
    assert (game.ask('E"Crate".position'), game.ask(f"{behavior(crate)}.state")) == (resting, "fallen")
    assert by_name(game.quit())["Wall"]["bounds"]["max"][1] == pytest.approx(3)


def test_the_player_stays_where_they_stand_through_edits_and_saving(project):
    floor = add_floor()
    components.add(
        add_object("Player", parent=(group := add_object("Group"))), "SCRIPT", script="FirstPersonPlayer"
    )
    game = project.play()
    game.do('E"Player".position = vec3(7, 0, 3)')
    floor.scale.x, group.name = 60, "Renamed"
    settle()
    generation = session.mirror._generation
    bpy.ops.wm.save_as_mainfile(filepath=str(project.root / "level.blend"))
    wait_until(lambda: session.mirror._generation > generation and session.is_settled)
    assert game.ask('E"Player".position') == pytest.approx([7, 0, 3], abs=0.05)
    assert "Renamed" in project.level.read_text()


def test_edits_come_back_after_the_game_restarts_its_level(project):
    cube, game = add_cube("Cube"), project.play()
    cube.location.z = 4
    settle()
    game.do('before = E"Cube" level:Restart()')
    wait_until(lambda: game.ask('not before.valid and E"Cube".position.y == 4'))


def test_an_edit_to_a_source_reaches_its_instances_and_a_pose_its_skin(project):
    source = new_collection("Source")
    part, leaf = add_cube("Part", collection=source), add_cube("Leaf", (0, 9, 0))
    add_instance("First", source, (5, 0, 0))
    scatter(add_cube("Tree"), leaf)
    rig, _ = add_rigged_post()
    game = project.play()
    part.location.z, source.instance_offset, leaf.data.vertices[0].co.z = 2, (0, 1, 0), -3
    leaf.data.update()
    add_cube("Newcomer", (0, 0, -4), collection=source).modifiers.new("Array", "ARRAY")
    rig.pose.bones["Upper"].rotation_quaternion = (1, 0, 0.5, 0)
    settle()
    assert_as_in_blender(game.quit())


@pytest.mark.parametrize("seed", range(3))
def test_any_run_of_edits_ends_as_a_fresh_export_would(project, sent, seed):
    dice, source = random.Random(seed), new_collection("Source", is_in_scene=True)
    materials = [add_material(name) for name in "ABC"]
    for number in range(6):
        add_cube("Cube", (number, 0, 0), **({"collection": source} if number < 2 else {}))
    game = project.play()

    def reparent(obj, other):
        obj.parent = None if other == obj or other in obj.children_recursive else other

    def duplicate(obj, _):
        obj.users_collection[0].objects.link(obj.copy())

    def reshape(obj, _):
        if obj.data:
            obj.data.vertices[dice.randrange(8)].co.x += 0.5
            obj.data.update()

    edits = [
        lambda obj, _: setattr(obj, "location", [dice.uniform(-5, 5) for _ in "xyz"]),
        lambda obj, _: setattr(obj, "rotation_euler", [dice.uniform(-3, 3) for _ in "xyz"]),
        lambda obj, _: setattr(obj, "scale", [dice.choice([1, 2, -1]) for _ in "xyz"]),
        lambda obj, _: setattr(obj, "name", f"Name {dice.random():.3f}"),
        lambda obj, _: setattr(obj, "hide_render", not obj.hide_render),
        lambda obj, _: obj.hide_set(not obj.hide_get()),
        lambda obj, _: components.add(obj, "TAG", tag=f"Tag {dice.random():.3f}"),
        lambda obj, _: obj.data and obj.data.materials.append(dice.choice(materials)),
        lambda obj, _: obj.data and obj.modifiers.new("Array", "ARRAY"),
        lambda obj, _: len(bpy.data.objects) > 4 and bpy.data.objects.remove(obj),
        lambda _obj, _: add_instance("Instance", source, (0, dice.uniform(-9, 9), 0)),
        reparent,
        reparent,
        duplicate,
        reshape,
    ]
    written = project.level.stat().st_mtime_ns
    for _ in range(40):
        for _ in range(dice.randint(1, 3)):
            bpy.context.view_layer.update()
            dice.choice(edits)(*(dice.choice(bpy.context.scene.objects[:]) for _ in range(2)))
        settle()
    assert project.level.stat().st_mtime_ns == written

    live, fresh = ({row["id"]: row for row in rows} for rows in (game.quit(), project.run()))
    assert live == fresh


def test_errors_come_back_with_file_line_and_object_until_they_are_mended(project):
    script = project.write(
        "scripts/Bad.lua", "local Bad = {}\nfunction Bad:OnStart()\n  error('boom')\nend\nreturn Bad"
    )
    project.adopt_scene()
    components.add(add_cube("Bomb"), "SCRIPT", script="Bad")
    select(add_cube("Other"))
    project.play()
    wait_until(problems)
    (row,) = problems()
    assert (row.file, row.line, row.is_error, "boom" in row.name) == (str(script), 3, True, True)
    bpy.context.window_manager.moonlet_problem_index = 0
    assert bpy.context.object.name == "Bomb"
    script.write_text("return {}")
    wait_until(lambda: not problems())


def test_a_problem_of_a_row_goes_when_the_row_is_mended(project):
    rows = [components.add(add_cube(name), "SCRIPT", script="Nowhere") for name in "AB"]
    project.play()
    wait_until(lambda: len(session.problems) == 2)
    rows[0].SCRIPT.script = "Rotator"
    wait_until(lambda: [it.entity for it in session.problems] == ["B"])
    rows[0].SCRIPT.script = "Elsewhere"
    bpy.data.objects.remove(bpy.data.objects["B"])
    wait_until(lambda: [it.entity for it in session.problems] == ["A"])


def test_a_new_constraint_and_another_collection_arrive(project):
    leader, follower = add_cube("Leader", (0, 0, 3)), add_cube("Follower", (4, 0, 0))
    add_cube("Tree", collection=(trees := new_collection("Trees")))
    add_cube("Rock", (0, 5, 0), collection=(rocks := new_collection("Rocks")))
    instance, game = add_instance("Instance", trees), project.play()
    follower.constraints.new("COPY_LOCATION").target = leader
    instance.instance_collection = rocks
    settle()
    assert_as_in_blender(game.quit())


def test_pause_and_step(project):
    cube, game = add_cube("Cube"), project.play()
    bpy.ops.moonlet.pause()
    wait_until(lambda: session.is_paused)
    frame, cube.location.x = session.frame, 2
    settle()
    assert (game.ask("time.frame"), game.ask('E"Cube".position.x')) == (frame, 2)
    for _ in range(3):
        bpy.ops.moonlet.step()
    wait_until(lambda: session.frame >= frame + 3)
    assert game.ask("time.frame") == frame + 3
    # A game is never left paused by an editor that has gone.
    session.reset()
    while game.ask("time.frame") < frame + 6:
        pass


def test_play_creates_a_project_and_either_side_can_restart(project, tmp_path):
    add_cube("Cube")
    file = tmp_path / "new" / "Garden.blend"
    file.parent.mkdir()
    bpy.ops.wm.save_as_mainfile(filepath=str(file))
    with pytest.raises(RuntimeError, match="Create a project"):
        bpy.ops.moonlet.play()
    bpy.ops.moonlet.create_project()
    assert 'level = "levels/Garden.scene.json"' in (file.parent / "moonlet.toml").read_text()
    bpy.ops.moonlet.play(flags=f"--headless --dump={tmp_path / 'dump.json'}")
    settle()
    first = session.process

    bpy.ops.wm.save_mainfile()
    bpy.data.objects["Cube"].location.x = 9
    settle()
    bpy.ops.wm.open_mainfile(filepath=str(file))
    settle()
    bpy.ops.moonlet.stop()
    assert first.wait(60) == 0
    assert '"position":[0.0,0.0,0.0]' in (tmp_path / "dump.json").read_text().replace("-0.0", "0.0")

    project.root, bpy.data.objects["Cube"].location.x = file.parent, 5
    for _ in range(2):
        game = project.start()
        wait_until(lambda: session.is_settled and game.ask('E"Cube".position.x') == 5)  # noqa: B023
        game.process.kill()
        wait_until(lambda: not session.is_connected)


def test_a_game_that_cannot_start_says_why(project):
    project.adopt_scene()
    bpy.ops.moonlet.play(flags="--no-such-flag")
    wait_until(problems)
    assert "--no-such-flag" in problems()[0].name
