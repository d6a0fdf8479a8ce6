"""What would keep a block from being what its author meant."""

from collections.abc import Iterator

import bpy

from ..objects import instanced_collection
from ..problems import Problem
from .blocks import Block, Palette
from .names import PATTERN, flaw_of


def of_palette(palette: Palette) -> Iterator[Problem]:
    for block in palette.blocks:
        yield from of_block(block)
    for obj in palette.others:
        if palette.triangles_in(obj) or instanced_collection(obj):
            hint = f"name it {PATTERN}, or disable it in renders"
            yield Problem(
                "bad-block-name", "it is no block, so it is left out of the palette", hint, obj.name
            )


def of_block(block: Block) -> Iterator[Problem]:
    return (Problem(code, message, hint, block.obj.name) for code, message, hint in _flaws(block))


def _flaws(block: Block) -> Iterator[tuple[str, str, str]]:
    if flaw := flaw_of(block.obj.name):
        yield "bad-block-name", *flaw
    if flaw := block.proxy_flaw:
        yield "bad-proxy", f"{flaw[0]}, so it collides as the box of its model", flaw[1]
    for other in block.mesh_children[1:]:
        first = block.mesh_children[0].name
        message = f'only its first child, "{first}", is its proxy, so "{other.name}" is ignored'
        yield "bad-proxy", message, f'make it a child of "{first}", or join it to the model'
    for obj in filter(_instances_objects, block.palette.tree_of(block.obj)):
        yield "not-supported", f'the instances of "{obj.name}" are left out', "make them real, and join them"


def _instances_objects(obj: bpy.types.Object) -> bool:
    return obj.instance_type in ("VERTS", "FACES") or bool(instanced_collection(obj))
