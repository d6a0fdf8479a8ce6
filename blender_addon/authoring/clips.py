"""The clips that an object's animation exports as."""

import bpy

_UNNAMED_TRACKS = ("NlaTrack", "[Action Stash]")


def clip_names(obj: bpy.types.Object) -> list[str]:
    """A clip is named after its action, or after its NLA track if that has been given a name."""
    names = {action.name: action.name for action in spare_actions(obj)}
    for owner in (obj, getattr(obj.data, "shape_keys", None)):
        if not (animation := owner and owner.animation_data):
            continue
        if animation.action:
            names[animation.action.name] = animation.action.name
        for track in animation.nla_tracks:
            actions = [strip.action for strip in track.strips if strip.action and not strip.mute]
            if len(actions) == 1:
                names[actions[0].name] = (
                    actions[0].name if track.name.startswith(_UNNAMED_TRACKS) else track.name
                )
    return sorted(set(names.values()))


def spare_actions(obj: bpy.types.Object) -> list[bpy.types.Action]:
    """Those that only a fake user keeps, and that pose this armature's bones."""
    if obj.type != "ARMATURE":
        return []
    own = tuple(f'pose.bones["{bpy.utils.escape_identifier(bone.name)}"]' for bone in obj.data.bones)

    def fits(action: bpy.types.Action) -> bool:
        paths = [it.data_path for it in curves_of(action) if it.data_path.startswith("pose.bones")]
        return 2 * sum(path.startswith(own) for path in paths) > len(paths)

    return [it for it in bpy.data.actions if it.use_fake_user and it.users == 1 and fits(it)]


def curves_of(action: bpy.types.Action) -> list[bpy.types.FCurve]:
    if bpy.app.version < (4, 4):
        return list(action.fcurves)
    bags = (bag for layer in action.layers for strip in layer.strips for bag in strip.channelbags)
    return [curve for bag in bags for curve in bag.fcurves]
