"""Which objects are exported, and which of them are shown: of a scene, or of a collection."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

import bpy


@dataclass
class Members:
    """By `session_uid`."""

    objects: dict[int, bpy.types.Object] = field(default_factory=dict)
    shown: set[int] = field(default_factory=set)
    # Disabled parts of a disabled object that is exported all the same.
    inherits_hiding: set[int] = field(default_factory=set)
    # The objects and collections that were looked at, exported or not.
    candidates: dict[int, bpy.types.Object] = field(default_factory=dict)
    collections: set[int] = field(default_factory=set)

    def __contains__(self, obj: bpy.types.Object) -> bool:
        return obj.session_uid in self.objects

    def consider(self, objects: Iterable[bpy.types.Object], *, renders: bool, shows: bool) -> None:
        for obj in objects:
            uid = obj.session_uid
            self.candidates[uid] = obj
            if renders and not obj.hide_render:
                self.objects[uid] = obj
                if shows and not obj.hide_viewport:
                    self.shown.add(uid)

    def add_needed(
        self, needs_of: Callable[[bpy.types.Object], Iterable[int]], more: Iterable[int] = ()
    ) -> None:
        """Takes in what is referred to, though it is disabled. It comes whole, but hidden."""
        if len(self.objects) == len(self.candidates):
            return
        children: dict[int, list[int]] = {}
        for uid, obj in self.candidates.items():
            if obj.parent and uid not in self.objects:
                children.setdefault(obj.parent.session_uid, []).append(uid)
        pending = [*more, *(uid for obj in self.objects.values() for uid in needs_of(obj))]
        while pending:
            if (uid := pending.pop()) in self.candidates and uid not in self.objects:
                self.objects[uid] = self.candidates[uid]
                pending += [*needs_of(self.objects[uid]), *children.get(uid, ())]
        # Hiding the root hides them all, and showing it must show them again.
        for uid, obj in self.objects.items():
            parent = obj.parent and obj.parent.session_uid
            if uid in children.get(parent, ()) and parent in self.objects and parent not in self.shown:
                self.inherits_hiding.add(uid)

    def is_visible(self, obj: bpy.types.Object) -> bool:
        """Its own flag in the game, where it hides all below it too."""
        uid = obj.session_uid
        # People hide a rig to see the character.
        is_rig = obj.type == "ARMATURE" and any(child.session_uid in self.shown for child in obj.children)
        return uid in self.shown or uid in self.inherits_hiding or is_rig


def of_scene(view_layer: bpy.types.ViewLayer) -> Members:
    members = Members()

    def visit(layer: bpy.types.LayerCollection, *, renders: bool, shows: bool) -> None:
        collection = layer.collection
        renders &= not collection.hide_render
        shows &= not (collection.hide_viewport or layer.hide_viewport)
        members.consider(collection.objects, renders=renders and not layer.exclude, shows=shows)
        for child in layer.children:
            visit(child, renders=renders, shows=shows)

    visit(view_layer.layer_collection, renders=True, shows=True)
    members.shown = {uid for uid in members.shown if not members.objects[uid].hide_get(view_layer=view_layer)}
    background = view_layer.id_data
    while background := background.background_set:
        members.consider(background.objects, renders=True, shows=True)
    return members


def of_collection(root: bpy.types.Collection) -> Members:
    """Hiding a collection is how its source is kept out of the way, so that does not count."""
    members = Members()

    def visit(collection: bpy.types.Collection, *, renders: bool, shows: bool) -> None:
        members.collections.add(collection.session_uid)
        members.consider(collection.objects, renders=renders, shows=shows)
        for child in collection.children:
            visit(child, renders=renders and not child.hide_render, shows=shows and not child.hide_viewport)

    visit(root, renders=True, shows=True)
    return members
