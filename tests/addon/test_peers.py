"""The protocol's guards, on both sides. A bad peer stalls neither."""

import json
import socket
import stat
import struct
import subprocess
import threading
from contextlib import closing, suppress
from pathlib import Path

import bpy
import pytest
from support import PATIENCE_SECONDS, add_cube, settle, wait_until

from blender_addon import handlers
from blender_addon.export.gltf import Builder
from blender_addon.link.connection import Address
from blender_addon.link.session import session


def frame(message, binary=b""):
    text = message if isinstance(message, bytes) else json.dumps(message).encode()
    return struct.pack("<II", len(text), len(binary)) + text + binary


class Peer:
    """An editor that is written from `docs/live-link.md`."""

    def __init__(self, project, **hello):
        self.address = Address.of(project.root)
        self.socket = socket.create_connection(("127.0.0.1", self.address.port), PATIENCE_SECONDS)
        self.input = self.socket.makefile("rb")
        if hello:
            self.socket.sendall(frame({"type": "hello", "protocol": 1, "token": self.address.token} | hello))

    def hear(self, *kinds):
        """Nothing once the game has hung up."""
        with suppress(ConnectionError):
            while header := self.input.read(8):
                notice = json.loads(self.input.read(struct.unpack("<II", header)[0]))
                if notice["type"] in kinds:
                    return notice
        return None

    def close(self):
        self.input.close()
        self.socket.close()


def link_file(project):
    return project.root / ".moonlet/local/link.json"


@pytest.fixture
def game(project):
    add_cube("Cube")["bjs_id"] = "cube"
    project.export()
    session.reset()
    game = project.start()
    assert game.ask("level.name") == "Main"
    return game


def assert_playing_and_open_to_blender(project, game):
    game.play_frames(3)
    project.adopt_scene()
    bpy.data.objects["Cube"].location.x = 6
    wait_until(lambda: session.is_settled and game.ask('E"Cube".position.x') == 6)


def test_the_link_is_off_unless_asked_for(project):
    project.write("main.lua", 'return { OnStart = function() print("started") end }')
    project.export()
    with subprocess.Popen(["moonlet", "run", project.root, "--headless"], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        open_files = [str(it.readlink()) for it in Path(f"/proc/{process.pid}/fd").iterdir()]
        process.kill()
    assert not link_file(project).exists()
    assert not [name for name in open_files if name.startswith("socket:")]


def test_it_listens_on_loopback_with_a_private_file_that_goes_with_the_game(project, game):
    assert stat.S_IMODE(link_file(project).stat().st_mode) == 0o600
    port = f":{Address.of(project.root).port:04X}"
    tables = Path("/proc/net").glob("tcp*")
    places = {line.split()[1] for table in tables for line in table.read_text().splitlines()}
    assert {place for place in places if place.endswith(port)} == {"0100007F" + port}
    game.quit()
    assert not link_file(project).exists()


@pytest.mark.parametrize(
    ("hello", "words"),
    [({"token": "0" * 32}, "token"), ({"token": ""}, "token"), ({"protocol": 2}, "protocol 1")],
)
def test_a_wrong_greeting_is_turned_away(project, game, hello, words):
    with closing(Peer(project, **hello)) as peer:
        with suppress(ConnectionError):
            peer.socket.sendall(frame({"type": "quit"}))
        goodbye = peer.hear("goodbye", "welcome")
        # The system may drop the reason, since the peer sent more than was read.
        assert goodbye is None or words in goodbye["reason"]
    assert_playing_and_open_to_blender(project, game)


GARBAGE = {
    "noise": bytes(range(255, 0, -1)) * 64,
    "web": b"POST / HTTP/1.1\r\nHost: localhost\r\n\r\n",
    "huge": struct.pack("<II", 2**32 - 1, 0),
    "huge binary": struct.pack("<II", 2, 2**30) + b"{}",
    "no json": frame(b"{{{"),
    "deep": frame(b"[" * 1000),
    "wrong field": frame({"type": "pause", "paused": "yes"}),
}


@pytest.mark.parametrize("has_token", [False, True])
@pytest.mark.parametrize("kind", GARBAGE)
def test_a_peer_that_sends_garbage_is_dropped(project, game, kind, has_token):
    with closing(Peer(project, **({"protocol": 1} if has_token else {}))) as peer:
        with suppress(ConnectionError):
            peer.socket.sendall(GARBAGE[kind])
        assert peer.hear() is None
    assert_playing_and_open_to_blender(project, game)


def test_silent_peers_and_half_a_message_hold_nothing_up(project, game):
    strangers = [Peer(project) for _ in range(80)]
    game.play_frames(3)
    assert [peer.hear() for peer in strangers] == [None] * 80
    with closing(Peer(project, protocol=1)) as editor:
        assert editor.hear("welcome")["answer"] == editor.address.answer
        editor.socket.sendall(frame({"type": "quit"})[:-3])
        game.play_frames(3)
        with closing(Peer(project, protocol=1)) as second:
            assert "another editor" in second.hear("goodbye")["reason"]
    for peer in strangers:
        peer.close()
    assert_playing_and_open_to_blender(project, game)


def test_an_editor_that_never_reads_is_dropped(project, game):
    # Each refusal quotes the id, so the notices soon fill the socket.
    edit = edit_of([{"name": "Cube", "extras": {"bjs_id": "cube"}}], shapes={"cube": "x" * 200_000})
    with closing(Peer(project, protocol=1)) as editor, pytest.raises(ConnectionError):
        for _ in range(5000):
            editor.socket.sendall(edit)
    assert_playing_and_open_to_blender(project, game)


def edit_of(nodes, generation=1, **edit):
    model = Builder()
    model.root |= {"nodes": nodes, "scenes": [{"nodes": list(range(len(nodes)))}]}
    manifest = {"version": 5, "glb": "edit.glb", "entities": []}
    message = {"type": "edit", "serial": 1, "generation": generation, "edit": {"manifest": manifest} | edit}
    return frame(message, model.finish())


def test_an_edit_that_does_not_fit_is_refused_whole(project, game):
    moved = [{"name": "Cube", "extras": {"bjs_id": "cube"}, "translation": [4, 0, 0]}]
    misfits = [
        edit_of(moved, generation=9),
        edit_of(moved, parents={"cube": "cube"}),
        edit_of(moved, parents={"cube": "nobody"}),
        edit_of(moved, shapes={"cube": "nobody"}),
        edit_of([{**moved[0], "mesh": 7}]),
        edit_of(moved, manifest={"version": 5, "glb": "../../../outside.glb", "entities": []}),
        edit_of(moved, manifest=None),
    ]
    with closing(Peer(project, protocol=1)) as editor:
        for misfit in misfits:
            editor.socket.sendall(misfit)
            assert editor.hear("applied", "refused")["type"] == "refused"
        assert game.ask('E"Cube".position.x') == 0
        editor.socket.sendall(frame({"type": "from the future"}) + edit_of(moved))
        assert editor.hear("applied", "refused")["type"] == "applied"
        assert game.ask('E"Cube".position.x') == 4


WELCOME = frame({"type": "welcome", "protocol": 1, "answer": "right"})
LEVEL = frame({"type": "level", "path": "levels/Main.scene.json", "generation": 1, "edited": False})


def pretend_to_be_a_game(project, says):
    """It reads nothing. Gives its end of the connection."""
    project.adopt_scene()
    project.export()
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = {"protocol": 1, "port": server.getsockname()[1], "token": "token", "answer": "right"}
        project.write(".moonlet/local/link.json", json.dumps(address))
        wait_until(lambda: session._connection)
        peer, _ = server.accept()

    def say():
        with suppress(OSError):
            peer.sendall(says)

    threading.Thread(target=say, daemon=True).start()
    return peer


@pytest.mark.parametrize(
    "says",
    [frame({"type": "welcome", "answer": "wrong"}) + LEVEL, b"\xff" * 99, WELCOME + frame(b"[" * 99_999)],
    ids=["impostor", "huge", "deep"],
)
def test_blender_drops_what_is_not_the_game_and_tells_it_nothing(project, says):
    add_cube("Secret")
    with pretend_to_be_a_game(project, says) as peer:
        wait_until(lambda: session.trouble.startswith("Not connected"))
        assert b"Secret" not in peer.recv(1 << 20)


def test_blender_takes_odd_notices_in_its_stride(project):
    odd = [{"type": "level"}, {"type": "applied", "serial": []}, {"type": "problems", "problems": 7}]
    real = {"code": "script-error", "message": "a\0b\ud800", "file": "x.lua", "line": 10**30, "entity": 5}
    odd.append({"type": "problems", "problems": [None, {"code": 1}, real]})
    with pretend_to_be_a_game(project, WELCOME + b"".join(map(frame, odd))):
        wait_until(lambda: len(bpy.context.window_manager.moonlet_problems) == 1)


def test_blender_goes_on_beside_a_game_that_has_hung(project):
    bpy.ops.mesh.primitive_grid_add(x_subdivisions=500, y_subdivisions=500)
    with pretend_to_be_a_game(project, WELCOME + LEVEL):
        settle()
        mesh = bpy.context.object.data
        # Far more than a socket holds. If sending waited, this would never end.
        for _ in range(10):
            mesh.vertices[0].co.z += 1
            mesh.update()
            bpy.context.view_layer.update()
            handlers.tick()
        assert session.is_connected
        assert not session._connection.is_idle
    wait_until(lambda: not session.is_connected)


@pytest.mark.parametrize("text", ["", "[]", '{"port": "x"}', '{"port": 1e99, "token": 1, "answer": 2}'])
def test_a_broken_address_file_is_passed_over(project, text):
    add_cube("Cube")
    project.adopt_scene()
    project.write(".moonlet/local/link.json", text)
    session._next_search = 0
    handlers.tick()
    assert not session.is_connected
    assert project.play().ask('E"Cube".name') == "Cube"
