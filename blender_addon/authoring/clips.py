"""The clips that an object's animation exports as."""

import bpy

_UNNAMED_TRACKS = ("NlaTrack", "[Action Stash]")


def clip_names(obj: bpy.types.Object) -> list[str]:
    """A clip is named after its action, or after its NLA track if that has been given a name."""
    names = {}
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
