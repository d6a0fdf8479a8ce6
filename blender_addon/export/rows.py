"""A row's `light`, `camera` and `animation` blocks."""

import math

import bpy

from ..authoring.clips import Take, families, frames_of, shown_clip, takes_below, takes_of
from ..authoring.stored import ANIMATION, CAMERA, light_fields, settings_of
from ..authoring.values import Writer, short, to_json
from ..objects import ancestors_of
from ..properties import peek
from ..schema import Json

# The shapes of area lamp that have a second side.
OBLONG_SHAPES = ("RECTANGLE", "ELLIPSE")
# The rate at which Blender's own glTF exporter converts.
_LUMENS_PER_WATT = 683


def light(lamp: bpy.types.Light, writer: Writer) -> tuple[Json, Json | None]:
    """The block, and glTF's lamp."""
    tint = lamp.temperature_color if getattr(lamp, "use_temperature", False) else (1, 1, 1)
    color = [short(own * other) for own, other in zip(lamp.color, tint, strict=True)]
    energy = short(lamp.energy * 2 ** getattr(lamp, "exposure", 0))
    block = {"type": lamp.type, "color": color, "energy": energy, "castShadows": lamp.use_shadow}
    block |= to_json(settings_of(lamp), light_fields(lamp).fields, writer)
    if lamp.type == "SUN":
        return block | {"sunAngle": short(lamp.angle)}, _gltf_lamp("directional", color, energy)
    if lamp.use_custom_distance and lamp.cutoff_distance > 0:
        block["range"] = short(lamp.cutoff_distance)
    if lamp.type == "AREA":
        depth = lamp.size_y if lamp.shape in OBLONG_SHAPES else lamp.size
        return block | {"areaSize": [short(lamp.size), short(depth)]}, None
    block["radius"] = short(lamp.shadow_soft_size)
    gltf = _gltf_lamp(lamp.type.lower(), color, energy / (4 * math.pi))
    if lamp.type == "SPOT":
        block |= {"spotSize": short(lamp.spot_size), "spotBlend": short(lamp.spot_blend)}
        outer = min(lamp.spot_size, math.pi) / 2
        gltf["spot"] = {"innerConeAngle": outer * min(1 - lamp.spot_blend, 0.999), "outerConeAngle": outer}
    return block, gltf | ({"range": block["range"]} if "range" in block else {})


def _gltf_lamp(kind: str, color: list[float], strength: float) -> Json:
    intensity = max(strength, 0) * _LUMENS_PER_WATT
    return {"type": kind, "color": [min(channel, 1.0) for channel in color], "intensity": intensity}


def camera(obj: bpy.types.Object, scene: bpy.types.Scene, *, is_active: bool) -> tuple[Json, Json]:
    """The block, and glTF's camera. Its height is that of the scene's render."""
    lens = obj.data
    top_right, bottom_right, bottom_left, _ = lens.view_frame(scene=scene)
    half_width, half_height = (top_right.x - bottom_left.x) / 2, (top_right.y - bottom_right.y) / 2
    near, far = short(lens.clip_start), short(lens.clip_end)
    block = {"type": lens.type, "clipStart": near, "clipEnd": far, "active": is_active}
    block |= to_json(settings_of(lens), CAMERA.fields, Writer())
    depths = {"znear": near, "zfar": far}
    if lens.type == "ORTHO":
        sizes = {"xmag": half_width, "ymag": half_height, **depths}
        return block | {"orthoScale": short(lens.ortho_scale)}, {
            "type": "orthographic",
            "orthographic": sizes,
        }
    fov = short(2 * math.atan2(half_height, -top_right.z))
    block |= {"type": "PERSP" if lens.type == "PERSP" else "PANO", "fov": fov}
    return block, {"type": "perspective", "perspective": {"yfov": fov, **depths}}


def animation(obj: bpy.types.Object, writer: Writer) -> Json | None:
    settings, takes = peek(peek(obj, "moonlet"), "animation"), takes_of(obj)
    is_animator = any(it.type == "ANIMATOR" for it in peek(obj, "moonlet").components)
    if not (takes or settings.autoPlay or settings.events or is_animator):
        return None
    block = to_json(settings, ANIMATION.fields, writer)
    block["events"] += _marked_events(obj, takes)
    # Finding children takes a pass over the file, so it is done only where their clips can be asked for.
    below = takes_below(obj) if settings.autoPlay or is_animator else []
    if settings.autoPlay and not settings.clip:
        block["clip"] = shown_clip([*takes, *below])
    return block | {"clips": sorted({take.name for take in (*takes, *below)})}


def _marked_events(obj: bpy.types.Object, takes: list[Take]) -> list[Json]:
    if not any(action.pose_markers for take in takes for action in take.actions):
        return []
    root, render = [obj, *ancestors_of(obj)][-1], bpy.context.scene.render
    peers = {
        root,
        *(it for home in root.users_collection if home.users_dupli_group for it in home.all_objects),
    }
    relatives = {it for peer in peers for it in (peer, *peer.children_recursive)}
    events = {
        (take.name, short((frame - frames_of(family)[0]) * render.fps_base / render.fps), name)
        for family in families(take for it in relatives for take in takes_of(it))
        for take in family
        if take.obj == obj
        for frame, name in take.markers()
    }
    return [{"clip": clip, "time": time, "name": name} for clip, time, name in sorted(events)]
