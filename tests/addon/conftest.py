"""These tests run in real Blender, against the real player, which `cargo xtask test` puts on the PATH."""

import shutil

import bpy
import pytest
from support import Project

import blender_addon
from blender_addon.interface import problem_list
from blender_addon.link.session import session


@pytest.fixture(scope="session", autouse=True)
def addon():
    assert shutil.which("moonlet"), "run these tests with `cargo xtask test`"
    blender_addon.register()
    yield
    blender_addon.unregister()


@pytest.fixture(autouse=True)
def empty_scene():
    bpy.ops.wm.read_factory_settings(use_empty=True)
    problem_list.follow_session()


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path / "game")
    yield project
    if session.process:
        session.process.kill()
    session.reset()
    session.follows_viewport = False
    for game in project.games:
        game.process.kill()
        game.process.wait()
