"""The hero: its skin, its bones and its clips. It faces +Y, which is the game's forward."""

import math
from collections.abc import Callable

import bpy

from clay import Clay, finish
from level import Level
from shapes import ORIGIN, Triple, pose

FUR = (0xE9D5CE, 0xFFF8EE, 0xFFFFFF)
PINK, SCARF, COAT, INK = 0xFF9FB0, 0xF2413D, (0x2467C9, 0x3E9BF5), 0x221A33
SIDES = {"L": -1, "R": 1}

# Each bone's parent and joint. All point up, so a turn about X leans back whatever is above the joint.
BONES: dict[str, tuple[str, Triple]] = {
    "Body": ("", (0, 0, 0.3)),
    "Head": ("Body", (0, 0, 0.7)),
    "Scarf": ("Body", (0.08, -0.2, 0.68)),
    **{f"Leg{side}": ("Body", (x * 0.13, 0, 0.3)) for side, x in SIDES.items()},
    **{f"Arm{side}": ("Body", (x * 0.22, 0, 0.6)) for side, x in SIDES.items()},
    # They move no skin, and are there to hold things.
    **{f"Paw{side}": (f"Arm{side}", (x * 0.31, 0, 0.39)) for side, x in SIDES.items()},
    **{f"Ear{side}": ("Head", (x * 0.13, -0.02, 1.15)) for side, x in SIDES.items()},
    **{f"Tip{side}": (f"Ear{side}", (x * 0.18, -0.02, 1.42)) for side, x in SIDES.items()},
}

# How far the body is lifted, and the degrees that each bone leans back and to its left.
Pose = tuple[float, dict[str, tuple[float, float]]]


def add_rabbit(level: Level, parent: bpy.types.Object, clip: str = "idle") -> bpy.types.Object:
    rig = level.add("Rig", bpy.data.armatures.new("Rig"), parent=parent)
    bpy.context.view_layer.objects.active = rig
    bpy.ops.object.mode_set(mode="EDIT")
    for name, (above, (x, y, z)) in BONES.items():
        bone = rig.data.edit_bones.new(name)
        bone.head, bone.tail, bone.parent = (x, y, z), (x, y, z + 0.2), rig.data.edit_bones.get(above)
    bpy.ops.object.mode_set(mode="OBJECT")

    clay = _model()
    skin = level.add("Skin", clay.mesh(), parent=rig)
    groups = {name: skin.vertex_groups.new(name=name) for name in BONES}
    for vertex, bone in zip(skin.data.vertices, clay.bones, strict=True):
        # An ear bends smoothly into its tip.
        bend = min(max((vertex.co.z - 1.3) / 0.25, 0), 1) if bone.startswith("Ear") else 0
        groups[bone].add([vertex.index], 1 - bend, "REPLACE")
        if bend:
            groups[bone.replace("Ear", "Tip")].add([vertex.index], bend, "REPLACE")
    skin.modifiers.new("Armature", "ARMATURE").object = rig

    for name, frames, pose_at in CLIPS:
        _add_clip(rig, name, frames, pose_at)
    for frame in (3, 9):
        bpy.data.actions["run"].pose_markers.new("step").frame = frame
    rig.moonlet.animation.autoPlay, rig.moonlet.animation.clip = True, clip
    return rig


def _model() -> Clay:
    clay = Clay("Rabbit")
    clay.bone = "Body"
    clay.lathe(COAT, [(0, 0.18), (0.17, 0.2), (0.26, 0.29), (0.27, 0.4), (0.23, 0.56), (0.16, 0.7)], 16)
    clay.ball(FUR, 0.12, (0, -0.3, 0.32))
    clay.ball(SCARF, (0.26, 0.25, 0.085), (0, 0, 0.67), sides=16)
    for z in (0.52, 0.4):
        clay.ball(0xFFD34D, 0.032, (0, 0.37 - z / 4, z), sides=6)
    clay.bone = "Scarf"
    clay.ball(SCARF, (0.085, 0.2, 0.03), (0.1, -0.38, 0.68), (0, 0, 10))
    clay.ball(SCARF, (0.07, 0.14, 0.03), (0.19, -0.3, 0.66), (0, 0, 40))

    clay.bone = "Head"
    clay.ball(FUR, (0.35, 0.3, 0.28), (0, 0.01, 0.94), sides=24)
    clay.ball(0xF26D86, (0.04, 0.03, 0.027), (0, 0.325, 0.915), sides=8)
    for side, x in SIDES.items():
        clay.bone = "Head"
        clay.ball(0xFFFFFF, (0.07, 0.05, 0.05), (x * 0.05, 0.28, 0.865))
        clay.ball(PINK, (0.06, 0.02, 0.04), (x * 0.225, 0.225, 0.875), (-12, 0, x * -38))
        clay.material = finish("Gloss", roughness=0.25)
        clay.ball(INK, (0.045, 0.03, 0.068), (x * 0.14, 0.27, 0.98), (8, 0, x * -20))
        clay.ball(0xFFFFFF, 0.016, (x * 0.14 - 0.012, 0.295, 1.008), sides=6)
        clay.material = finish("Matte")

        clay.bone = f"Ear{side}"
        clay.ball(FUR, (0.1, 0.06, 0.33), (x * 0.18, -0.02, 1.42), (0, x * 10, 0), sides=14)
        clay.ball(PINK, (0.058, 0.035, 0.24), (x * 0.182, 0.018, 1.43), (0, x * 10, 0))
        clay.bone = f"Arm{side}"
        clay.tube(COAT[1], 0.07, [(x * 0.21, 0, 0.58), (x * 0.28, 0, 0.46)])
        clay.ball(FUR, 0.078, (x * 0.31, 0, 0.39))
        clay.bone = f"Leg{side}"
        clay.lathe(FUR, [(0.07, 0.06), (0.09, 0.3)], 8, pose((x * 0.13, 0, 0)))
        clay.ball(FUR, (0.1, 0.17, 0.07), (x * 0.135, 0.06, 0.07))
    return clay


def _add_clip(rig: bpy.types.Object, name: str, frames: int, pose_at: Callable[[float], Pose]) -> None:
    for frame in range(frames + 1):
        lift, leans = pose_at(math.tau * frame / frames)
        for bone in rig.pose.bones:
            back, left = leans.get(bone.name, (0, 0))
            bone.rotation_mode, bone.rotation_euler = "XYZ", (math.radians(back), 0, -math.radians(left))
            bone.keyframe_insert("rotation_euler", frame=frame)
        rig.pose.bones["Body"].location = (0, lift, 0)
        rig.pose.bones["Body"].keyframe_insert("location", frame=frame)
    action = rig.animation_data.action
    action.name, action.use_fake_user = name, True
    rig.animation_data.action = None
    for bone in rig.pose.bones:
        bone.location = bone.rotation_euler = ORIGIN


def _both(limb: str, back: float, outward: float, stride: float = 0) -> dict[str, tuple[float, float]]:
    """A pair of limbs. One leads by `stride`, and the other trails."""
    away = 1 if limb in ("Ear", "Tip") else -1
    return {f"{limb}{side}": (back + x * stride, x * outward * away) for side, x in SIDES.items()}


def _idle(turn: float) -> Pose:
    breath = math.sin(2 * turn)
    ears = _both("Ear", 4 * breath, 4) | {"TipL": (6 * breath, 0), "TipR": (-42 + 8 * breath, 14)}
    body = {"Head": (2 * breath, 5 * math.sin(turn)), "Scarf": (50 + 5 * breath, 0)}
    return 0.012 * breath, ears | body | _both("Arm", 0, 6 + 4 * breath)


def _run(turn: float) -> Pose:
    stride, flap = math.sin(turn), math.sin(2 * turn)
    ears = _both("Ear", 28 + 9 * flap, 6) | _both("Tip", 22 - 20 * math.cos(2 * turn), 0)
    body = {"Body": (-14, 4 * stride), "Head": (9, -3 * stride), "Scarf": (8 + 18 * flap, 0)}
    return 0.09 * abs(stride), ears | body | _both("Leg", 8, 0, 62 * stride) | _both(
        "Arm", 0, 20, -60 * stride
    )


def _jump(turn: float) -> Pose:
    reach = math.sin(turn / 4)
    ears = _both("Ear", 42 * reach, 10) | _both("Tip", 30 * reach, 0)
    limbs = _both("Leg", -5, 5, 50 * reach) | _both("Arm", 10, 30 + 60 * reach, -30)
    return 0, ears | limbs | {"Body": (-6, 0), "Head": (12 * reach, 0), "Scarf": (45, 0)}


def _fall(turn: float) -> Pose:
    flail = math.sin(turn)
    ears = _both("Ear", -6, 14 + 5 * flail) | _both("Tip", 14 * flail, 0)
    limbs = _both("Leg", 12, 14, 22 * flail) | _both("Arm", 0, 85 + 18 * flail)
    return 0, ears | limbs | {"Head": (-10, 0), "Scarf": (-35 + 12 * flail, 0)}


def _cheer(turn: float) -> Pose:
    hop = math.sin(turn / 2)
    ears = _both("Ear", 0, 22 - 18 * hop) | _both("Tip", 0, 28 * math.sin(turn))
    limbs = _both("Leg", -15 * hop, 20 * hop) | _both("Arm", 15, 50 + 65 * hop)
    return 0.35 * hop, ears | limbs | {"Head": (10 * hop, 0), "Scarf": (40 - 50 * hop, 0)}


# The name, the length in frames of 1/24 s, and the pose at an angle that goes once round in that time.
CLIPS = [
    ("idle", 64, _idle),
    ("run", 12, _run),
    ("jump", 6, _jump),
    ("fall", 10, _fall),
    ("cheer", 16, _cheer),
]
