"""Where an object goes in the game's hierarchy."""

from dataclasses import dataclass, field

import bpy
from mathutils import Matrix

from ..authoring.clips import clip_names
from ..axes import TO_GAME
from ..ids import Identities, derived
from ..objects import ancestors_of
from . import poses
from .looks import Looks
from .scopes import Members
from .snapshot import Pose


@dataclass(frozen=True)
class Placement:
    parent: str | None
    pose: Pose
    # The shear that the pose cannot hold, which its mesh and its children take on.
    rest: Matrix | None = None
    # The pose of an entity to put in between, so that clips have the space that they were keyed in.
    anchor: Pose | None = None
    ancestors: frozenset[int] = frozenset()


@dataclass
class Scope:
    """The scene, or one instance of a collection. Each has its own ids for the same objects."""

    members: Members
    identities: Identities
    instance: str | None = None
    # Leads from Blender's world to the space of the scope's roots.
    origin: Matrix = field(default_factory=lambda: TO_GAME)
    outer: "Scope | None" = None
    collection: int | None = None
    # Whether it is a single object that a modifier has placed.
    is_scattered: bool = False
    placed: dict[int, Placement] = field(default_factory=dict)

    def id_of(self, obj: bpy.types.Object, bone: str | None = None) -> str:
        own = self.identities.of(obj)
        own = derived(self.instance, own) if self.instance else own
        return derived(own, "bone", bone) if bone else own

    def find(self, obj: bpy.types.Object) -> str | None:
        """The id that a reference from inside this scope means."""
        return self.id_of(obj) if obj in self.members else self.outer.find(obj) if self.outer else None

    def is_inside(self, collection: bpy.types.Collection) -> bool:
        return self.collection == collection.session_uid or bool(
            self.outer and self.outer.is_inside(collection)
        )


def place(obj: bpy.types.Object, scope: Scope, looks: Looks) -> Placement:
    lineage = [obj, *ancestors_of(obj)]
    # From the top down, since a hierarchy may be deeper than Python recurses.
    for depth in reversed(range(len(lineage))):
        if lineage[depth] in scope.members and lineage[depth].session_uid not in scope.placed:
            scope.placed[lineage[depth].session_uid] = _place(lineage[depth:], scope, looks)
    return scope.placed[obj.session_uid]


def _place(lineage: list[bpy.types.Object], scope: Scope, looks: Looks) -> Placement:
    obj, above = lineage[0], lineage[1:]
    holder = next((it for it in above if it in scope.members), None)
    ancestors = frozenset(it.session_uid for it in above)
    parent, inward = scope.instance, scope.origin
    if holder:
        parent = scope.id_of(holder)
        inward = (scope.placed[holder.session_uid].rest or poses.UNIT) @ poses.own_axes(holder).transposed()

    # `local` is relative to the parent in Blender, and `between` leads on from there to the entity's.
    local = _local(obj, looks)
    between = inward
    for skipped in reversed(above[: above.index(holder)] if holder else above):
        between = between @ _local(skipped, looks)
    if (
        holder
        and holder == obj.parent
        and obj.parent_type == "BONE"
        and obj.parent_bone in looks[holder].bones
    ):
        parent, between = scope.id_of(holder, obj.parent_bone), poses.UNIT
        local = looks[holder].bones[obj.parent_bone][1].inverted_safe() @ local
    elif (obj.animation_data or obj.pose) and clip_names(obj):
        keyed_space = poses.own_axes(obj.parent)
        if any(row.length > 1e-6 for row in between @ keyed_space - poses.UNIT):
            pose, rest = poses.split(
                keyed_space.transposed() @ local @ poses.own_axes(obj), poses.scale_of(obj)
            )
            return Placement(parent, pose, rest, poses.split(between @ keyed_space)[0], ancestors)

    pose, rest = poses.split(between @ local @ poses.own_axes(obj), poses.scale_of(obj))
    return Placement(parent, pose, rest, None, ancestors)


def _local(obj: bpy.types.Object, looks: Looks) -> Matrix:
    if (world := looks[obj].world) is None:
        return poses.local_matrix(obj)
    parent_world = poses.UNIT
    for ancestor in reversed(ancestors_of(obj)):
        known = looks[ancestor].world
        parent_world = parent_world @ poses.local_matrix(ancestor) if known is None else known
    return parent_world.inverted_safe() @ world
