"""Animated things to test with."""

import random
from typing import Any

import bmesh
import bpy
from support import add_material, add_object, select

from blender_addon.authoring.clips import curves_of


def key(holder: Any, name: str, values: dict[float, Any], interpolation: str = "BEZIER") -> None:
    for frame, value in values.items():
        setattr(holder, name, value)
        holder.keyframe_insert(name, frame=frame)
    for curve in curves_of(holder.id_data.animation_data.action):
        for point in curve.keyframe_points if curve.data_path == holder.path_from_id(name) else ():
            point.interpolation = interpolation


def push_down(owner: Any, name: str, start: int | None = None) -> Any:
    """Moves its action to an NLA track."""
    animation = owner.animation_data
    track, action = animation.nla_tracks.new(), animation.action
    track.name = name
    strip = track.strips.new(name, int(action.frame_range[0]) if start is None else start, action)
    if slot := getattr(animation, "action_slot", None):
        strip.action_slot = slot
    animation.action = None
    return track


def add_chain(name: str, count: int, frames: tuple[int, int]) -> Any:
    """An armature 2 m tall, in branches of up to 25 bones, which bends from straight between those frames."""
    dice, length = random.Random(count), min(count, 25)
    select(rig := add_object(name, bpy.data.armatures.new(name), rotation_euler=(0.2, 0, 0.7)))
    bpy.ops.object.mode_set(mode="EDIT")
    for number in range(count):
        bone, (branch, place) = rig.data.edit_bones.new(f"Bone {number}"), divmod(number, length)
        bone.head, bone.tail = ((branch / 10, 0, 2 * it / length) for it in (place, place + 1))
        bone.roll, bone.parent = dice.random(), rig.data.edit_bones[number - 1] if place else None
    bpy.ops.object.mode_set(mode="OBJECT")
    for bone in rig.pose.bones:
        bone.rotation_mode = "XYZ"
        for frame, reach in zip(frames, (0, 3 / length), strict=True):
            bone.rotation_euler = [dice.uniform(-reach, reach) for _ in range(3)]
            bone.keyframe_insert("rotation_euler", frame=frame)
    return rig


def add_skinned_cloud(rig: Any, influences: int) -> Any:
    """A triangle near each bone, whose corners have like weights for that many bones up to it."""
    dice, bones = random.Random(influences), list(rig.data.bones)
    points = [[it + dice.uniform(-0.3, 0.3) for it in bone.tail_local] for bone in bones for _ in range(3)]
    mesh = bpy.data.meshes.new("Cloud")
    mesh.from_pydata(points, [], [range(it, it + 3) for it in range(0, len(points), 3)])
    skin = add_object(f"{rig.name} Skin", mesh, parent=rig)
    groups = [skin.vertex_groups.new(name=bone.name) for bone in bones]
    for vertex in range(len(points)):
        for back in range(influences):
            groups[vertex // 3 - back].add([vertex], dice.uniform(0.5, 1), "REPLACE")
    skin.modifiers.new("Armature", "ARMATURE").object = rig
    return skin


def add_face() -> Any:
    """A ball of two materials, with three shape keys that each move one vertex. The last is masked."""
    mesh, shape = bpy.data.meshes.new("Face"), bmesh.new()
    bmesh.ops.create_uvsphere(shape, u_segments=16, v_segments=8, radius=1)
    shape.to_mesh(mesh)
    for name in ("Skin", "Hair"):
        mesh.materials.append(add_material(name))
    mesh.polygons.foreach_set("material_index", [it.center.z > 0.1 for it in mesh.polygons])
    face = add_object("Face", mesh, (1, 2, 0))
    face.shape_key_add(name="Basis")
    for axis, name in enumerate(("Nose", "Ear", "Chin")):
        block = face.shape_key_add(name=name, from_mix=False)
        min(block.data, key=lambda point: point.co[axis] * (-1) ** axis).co *= 3
    blocks = mesh.shape_keys.key_blocks
    key(blocks["Nose"], "value", {1: 0, 15: 1, 32: 0.2})
    key(blocks["Ear"], "value", {1: 1, 13: 0.3, 32: 0}, "CONSTANT")
    face.vertex_groups.new(name="Mask").add(range(len(mesh.vertices)), 0.7, "ADD")
    blocks["Chin"].value, blocks["Chin"].vertex_group = 0.5, "Mask"
    return face
