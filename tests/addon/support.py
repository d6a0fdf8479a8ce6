"""Scenes to test with, and the player as their judge."""

import json
import queue
import subprocess
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import bmesh
import bpy
import numpy as np

from blender_addon import handlers
from blender_addon.export.gltf import Document
from blender_addon.link.session import session

REPOSITORY = Path(__file__).resolve().parents[2]
SAMPLES = REPOSITORY.parent / "shared" / "samples"
# Only a broken test ever waits this long.
PATIENCE_SECONDS = 60


def add_object(name: str, data: Any = None, at: Sequence[float] = (0, 0, 0), **attributes: Any) -> Any:
    obj = bpy.data.objects.new(name, data)
    attributes.pop("collection", bpy.context.scene.collection).objects.link(obj)
    obj.location = at
    for key, value in attributes.items():
        setattr(obj, key, value)
    return obj


def cube_mesh(size: float = 1) -> Any:
    mesh, shape = bpy.data.meshes.new("Cube"), bmesh.new()
    bmesh.ops.create_cube(shape, size=size)
    shape.to_mesh(mesh)
    return mesh


def add_cube(name: str, at: Sequence[float] = (0, 0, 0), **attributes: Any) -> Any:
    return add_object(name, cube_mesh(), at, **attributes)


def add_instance(name: str, source: Any, at: Sequence[float] = (0, 0, 0), **attributes: Any) -> Any:
    return add_object(name, None, at, instance_type="COLLECTION", instance_collection=source, **attributes)


def add_material(name: str, **inputs: Any) -> Any:
    material = bpy.data.materials.new(name)
    if bpy.app.version < (5, 0):
        material.use_nodes = True
    for key, value in inputs.items():
        shader_of(material).inputs[key.replace("_", " ")].default_value = value
    return material


def shader_of(material: Any) -> Any:
    return material.node_tree.nodes["Principled BSDF"]


def select(*objects: Any) -> None:
    """The last one is made active."""
    bpy.context.view_layer.update()
    for obj in bpy.context.view_layer.objects:
        obj.select_set(obj in objects)
    bpy.context.view_layer.objects.active = objects[-1]


def by_name(rows: list[dict[str, Any]]) -> dict[str, Any]:
    return {row["name"]: row for row in rows}


def problems() -> list[Any]:
    """The rows of the panel's list."""
    return list(bpy.context.window_manager.moonlet_problems)


def undo_step() -> None:
    """What Blender does after each of the user's actions."""
    bpy.ops.ed.undo_push()


def in_game(points: Any) -> Any:
    return np.asarray(points, float)[..., [0, 2, 1]] * (1, 1, -1)


def vector(point: Any) -> str:
    """As Lua."""
    return "vec3({:.6f}, {:.6f}, {:.6f})".format(*point)


def save_and_reopen(file: Path) -> None:
    bpy.ops.wm.save_as_mainfile(filepath=str(file))
    bpy.ops.wm.open_mainfile(filepath=str(file))


def blenders_bounds() -> dict[str, Any]:
    """Of each object as the viewport shows it, its instances included, in the game's axes."""
    points: dict[str, list[Any]] = {}
    for instance in bpy.context.evaluated_depsgraph_get().object_instances:
        if instance.object.type == "MESH" and instance.show_self and instance.object.data.polygons:
            mesh, matrix = instance.object.data, np.array(instance.matrix_world)
            local = np.array([mesh.vertices[loop.vertex_index].co for loop in mesh.loops])
            owner = instance.parent if instance.is_instance else instance.object
            points.setdefault(owner.name, []).append(in_game(local @ matrix[:3, :3].T + matrix[:3, 3]))
    return {name: np.array([np.vstack(it).min(0), np.vstack(it).max(0)]) for name, it in points.items()}


def games_bounds(rows: list[dict[str, Any]]) -> dict[str, Any]:
    """The same from a dump, where an object's instances are entities below it."""
    owners = {obj["bjs_id"]: obj.name for obj in bpy.context.scene.objects if "bjs_id" in obj}
    parents = {row["id"]: row["parent"] for row in rows}
    points: dict[str, list[Any]] = {}
    for row in (it for it in rows if it["bounds"] and it["visible"]):
        key = row["id"]
        while key not in owners:
            key = parents[key]
        points.setdefault(owners[key], []).extend([row["bounds"]["min"], row["bounds"]["max"]])
    return {name: np.array([np.min(it, 0), np.max(it, 0)]) for name, it in points.items()}


def assert_as_in_blender(rows: list[dict[str, Any]], expected: dict[str, Any] | None = None) -> None:
    found, expected = games_bounds(rows), expected or blenders_bounds()
    assert found.keys() == expected.keys()
    for name, bounds in expected.items():
        np.testing.assert_allclose(found[name], bounds, atol=1e-3, rtol=0, err_msg=name)


def wait_until(condition: Callable[[], object]) -> None:
    """Stands in for Blender's event loop."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        bpy.context.view_layer.update()
        pause = handlers.tick()
        assert not session.trouble.startswith("The add-on failed"), session.trouble
        if condition():
            return
        assert time.monotonic() < deadline, session.trouble
        time.sleep(min(pause, 0.01))


def settle() -> None:
    wait_until(lambda: session.is_settled)


class Project:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.level = root / "levels" / "Main.scene.json"
        self.games: list[Game] = []
        self.write("moonlet.toml", 'level = "levels/Main.scene.json"\n')

    def write(self, name: str, text: str) -> Path:
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text, encoding="utf-8")
        return self.root / name

    def adopt_scene(self) -> None:
        bpy.context.scene.moonlet.level = str(self.level)

    def export(self) -> Any:
        assert bpy.ops.moonlet.export_level(filepath=str(self.level)) == {"FINISHED"}
        return json.loads(self.level.read_bytes())

    def rows(self) -> dict[str, Any]:
        return by_name(self.export()["entities"])

    def model(self) -> Document:
        return Document.read(self.level.with_name("Main.glb").read_bytes())

    def check(self) -> list[dict[str, Any]]:
        """The player's problems with the last export."""
        command = ["moonlet", "check", str(self.root), "--json"]
        result = subprocess.run(command, capture_output=True, timeout=PATIENCE_SECONDS)
        return list(json.loads(result.stdout)["problems"])

    def run(self, frames: int = 0, *flags: str, exports: bool = True) -> list[dict[str, Any]]:
        """The dump's rows."""
        if exports:
            self.export()
        dump = self.root.with_name("dump.json")
        command = ["moonlet", "run", str(self.root), "--headless", f"--frames={frames}", f"--dump={dump}"]
        result = subprocess.run([*command, *flags], capture_output=True, text=True, timeout=PATIENCE_SECONDS)
        assert result.returncode == 0, result.stderr
        return list(json.loads(dump.read_bytes())["entities"])

    def start(self, *flags: str) -> "Game":
        """A linked game, which is not yet connected."""
        self.games.append(Game(self, flags or ["--headless"]))
        return self.games[-1]

    def play(self, *flags: str) -> "Game":
        self.adopt_scene()
        self.export()
        game = self.start(*flags)
        settle()
        return game


class Game:
    """It is asked through its console, so that the link is not its own witness."""

    def __init__(self, project: Project, flags: Sequence[str]) -> None:
        self._dump = project.root.with_name("dump.json")
        command = ["moonlet", "run", str(project.root), "--link", "--console", f"--dump={self._dump}", *flags]
        command += [f"--data={project.root.with_name('data')}"]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT, text=True)
        self.said: list[str] = []
        self._answers: queue.Queue[str] = queue.Queue()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        for line in self.process.stdout or ():
            if line.startswith("answer\t"):
                self._answers.put(line.removeprefix("answer\t").strip())
            else:
                self.said.append(line)

    def ask(self, expression: str) -> Any:
        """Evaluates Lua, in which `E"Door"` is an entity. Vectors come back as lists."""
        prelude = "local function E(name) return level:ByName(name) end"
        show = 'if typeof(it) == "vector" or typeof(it) == "vec3" then `[{it.x}, {it.y}, {it.z}]` else it'
        assert self.process.stdin
        line = f"{prelude} local ok, it = pcall(function() return {expression} end)"
        line += f' print("answer", if ok then {show} else `failed: {{it}}`)'
        self.process.stdin.write(line + "\n")
        self.process.stdin.flush()
        answer = self._answers.get(timeout=PATIENCE_SECONDS)
        assert not answer.startswith("failed: "), answer
        try:
            return json.loads("null" if answer == "nil" else answer)
        except ValueError:
            return answer

    def do(self, statements: str) -> None:
        assert self.ask(f"(function() {statements} end)()") is None

    def play_frames(self, count: int) -> None:
        goal = self.ask("time.frame") + count
        wait_until(lambda: self.ask("time.frame") >= goal)

    def quit(self) -> list[dict[str, Any]]:
        """The dump's rows."""
        self.process.terminate()
        self.process.wait(PATIENCE_SECONDS)
        return list(json.loads(self._dump.read_bytes())["entities"])
