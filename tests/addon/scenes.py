"""Larger pieces of scenes, which several tests use."""

from typing import Any

import bpy
from support import add_cube, add_object, select, shader_of

EVERY_TYPE = """local T = {}
---How fast.
---@exposed(min = 0, max = 10, step = 0.5, label = "Opening speed")
T.speed = 2.5
---@exposed(type = "int", min = 1)
T.count = 3
---@exposed
T.isOpen = true
---@exposed
T.word = "hi"
---@exposed(type = "enum", options = { "slow", "fast, é" })
T.mode = "slow"
---@exposed
T.flat = vec2(1, 2)
---@exposed
T.offset = vec3(1, 2, 3)
---@exposed
T.tint = color(1, 0.5, 0)
---@exposed(type = "entity")
T.target = nil
---@exposed(type = "file")
T.picture = ""
---@exposed(type = "list", of = "entity")
T.stops = {}
---@exposed(type = "list", of = "float")
T.waits = { 1, 2 }
return T
"""


def scatter(obj: Any, source: Any, count: int = 3, step: tuple[float, ...] = (2, 0, 0)) -> None:
    """Geometry Nodes that put an object or a collection at points on a line."""
    tree = bpy.data.node_groups.new("Scatter", "GeometryNodeTree")
    tree.interface.new_socket("Geometry", in_out="OUTPUT", socket_type="NodeSocketGeometry")
    is_object = isinstance(source, bpy.types.Object)
    info = tree.nodes.new("GeometryNodeObjectInfo" if is_object else "GeometryNodeCollectionInfo")
    info.inputs[0].default_value = source
    if is_object:
        info.inputs["As Instance"].default_value = True
    line, place = tree.nodes.new("GeometryNodeMeshLine"), tree.nodes.new("GeometryNodeInstanceOnPoints")
    line.inputs["Count"].default_value, line.inputs["Offset"].default_value = count, step
    place.inputs["Rotation"].default_value, place.inputs["Scale"].default_value = (0.2, 0, 0.5), (1, 0.5, 2)
    tree.links.new(line.outputs[0], place.inputs["Points"])
    tree.links.new(info.outputs["Geometry" if is_object else 0], place.inputs["Instance"])
    tree.links.new(place.outputs[0], tree.nodes.new("NodeGroupOutput").inputs[0])
    obj.modifiers.new("Scatter", "NODES").node_group = tree


def add_rigged_post() -> tuple[Any, Any]:
    """An armature of two bones with a clip, and a cube whose top follows the upper bone."""
    rig = add_object("Rig", bpy.data.armatures.new("Rig"), (1, 2, 0), rotation_euler=(0, 0, 0.7))
    select(rig)
    bpy.ops.object.mode_set(mode="EDIT")
    lower, upper = rig.data.edit_bones.new("Lower"), rig.data.edit_bones.new("Upper")
    lower.head, lower.tail, upper.head, upper.tail = (0, 0, -0.5), (0, 0, 0), (0, 0, 0), (0, 0, 0.5)
    upper.parent = lower
    bpy.ops.object.mode_set(mode="OBJECT")
    post = add_cube("Post", parent=rig)
    # The lower vertices have no weights at all.
    post.vertex_groups.new(name="Upper").add([it.index for it in post.data.vertices if it.co.z > 0], 1, "ADD")
    post.modifiers.new("Armature", "ARMATURE").object = rig
    bone = rig.pose.bones["Upper"]
    for frame, angle in ((25, 0.0), (1, 0.4)):
        bone.rotation_quaternion = (1, angle, 0, 0)
        bone.keyframe_insert("rotation_quaternion", frame=frame)
    rig.animation_data.action.name = "Bow"
    return rig, post


def new_collection(name: str, *, is_in_scene: bool = False) -> Any:
    collection = bpy.data.collections.new(name)
    if is_in_scene:
        bpy.context.scene.collection.children.link(collection)
    return collection


def add_world() -> Any:
    world = bpy.context.scene.world = bpy.data.worlds.new("World")
    if bpy.app.version < (5, 0):
        world.use_nodes = True
    return world


def texture(material: Any, color: tuple[float, ...], socket: str = "Base Color") -> Any:
    node = material.node_tree.nodes.new("ShaderNodeTexImage")
    node.image = bpy.data.images.new("Paint", 4, 4)
    node.image.generated_color = color
    material.node_tree.links.new(node.outputs[0], shader_of(material).inputs[socket])
    return node
