"""A MODEL's edits, against what the player says that its file holds."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import bpy
from mathutils import Matrix, Quaternion, Vector

from .. import player
from ..axes import TO_BLENDER, TO_GAME
from ..problems import MoonletError
from ..project import absolute
from ..schema import Json

# The first reading of an FBX converts it.
_PATIENCE_SECONDS = 120


@dataclass(frozen=True, eq=False)
class Outline:
    """What `moonlet model` prints, or why it does not."""

    root: Json
    failure: str = ""

    @property
    def nodes(self) -> list[Json]:
        nodes: list[Json] = self.root.get("nodes", [])
        return nodes

    @property
    def names(self) -> list[str]:
        return [node["name"] for node in self.nodes]

    @property
    def submeshes(self) -> list[Json]:
        return list(self.root.get("submeshes", ()))


def outline_of(fields: Any) -> Outline:
    file = absolute(fields.file, fields.id_data.library)
    if not (fields.file and file.is_file()):
        return Outline({}, "There is no such file" if fields.file else "Choose a glTF, OBJ or FBX file")
    return _ask(file, file.stat().st_mtime_ns)


@lru_cache(maxsize=64)
def _ask(file: Path, _stamp: int) -> Outline:
    try:
        return Outline(player.ask("model", file, "--geometry", seconds=_PATIENCE_SECONDS))
    except MoonletError as error:
        return Outline({}, str(error))


def forget_outlines() -> None:
    _ask.cache_clear()


def is_made_for_its_file(fields: Any) -> bool:
    library = fields.id_data.library
    return not fields.madeFor or absolute(fields.madeFor, library) == absolute(fields.file, library)


class Finder:
    """Finds nodes as the player does: by name first, and by index second."""

    def __init__(self, fields: Any, outline: Outline) -> None:
        self._now, self._former = outline.names, [row.item for row in fields.nodes]
        self._known = {*self._former, *(it.node for it in (*fields.parts, *fields.attachments))}

    def find(self, row: Any, name: str = "node", index: str = "index") -> int | None:
        wanted = getattr(row, name)
        at = getattr(row, index) if getattr(row, f"use_{index}") else None
        if wanted in self._former and (at is None or self._former[at : at + 1] != [wanted]):
            at = self._former.index(wanted)
        if namesakes := [place for place, it in enumerate(self._now) if it == wanted]:
            rank = self._former[:at].count(wanted) if wanted in self._former else None
            if rank is None:
                return at if at in namesakes else namesakes[0]
            return namesakes[rank] if rank < len(namesakes) else None
        return at if at is not None and self._is_renamed(at) else None

    def name_of(self, name: str) -> str:
        """What the node of that name is called now."""
        if name in self._now or name not in self._former:
            return name
        at = self._former.index(name)
        return self._now[at] if self._is_renamed(at) else name

    def _is_renamed(self, at: int) -> bool:
        """Whether the name at an index is new, and the nearest nodes that kept their names have not moved."""
        if at >= len(self._now) or self._now[at] in self._known:
            return False
        now = set(self._now)
        kept = [place for place, name in enumerate(self._former) if name in now]
        nearest = [it for it in kept if it < at][-1:] + [it for it in kept if it > at][:1]
        return all(self._now[it : it + 1] == [self._former[it]] for it in nearest)


def is_fixed(node: Json) -> bool:
    return bool(node["isJoint"] or node["isAnimated"])


def pose_of(node: Json) -> Matrix:
    """Relative to its parent, in Blender's axes."""
    *vector, w = node["rotation"]
    own = Matrix.LocRotScale(Vector(node["position"]), Quaternion((w, *vector)), Vector(node["scale"]))
    return TO_BLENDER @ own @ TO_GAME


def _edited(row: Any, pose: Matrix) -> Matrix:
    position, rotation, scale = pose.decompose()
    if not (row.use_position or row.use_rotation or row.use_scale):
        return pose
    return Matrix.LocRotScale(
        row.position if row.use_position else position,
        row.rotation if row.use_rotation else rotation,
        row.scale if row.use_scale else scale,
    )


def arrangement(fields: Any, outline: Outline) -> list[tuple[Matrix, bool]]:
    """Where each node is in the object's space once the edits are made, and whether it is shown."""
    nodes, finder = outline.nodes, Finder(fields, outline)
    parents, poses = [node["parent"] for node in nodes], [pose_of(node) for node in nodes]
    shown = [node["visible"] for node in nodes]

    def lineage(index: int | None) -> list[int]:
        found = []
        while index is not None:
            found.append(index)
            index = parents[index]
        return found

    edits = [(finder.find(row), row) for row in fields.parts] if is_made_for_its_file(fields) else []
    moves = []
    for index, row in edits:
        if index is None:
            continue
        shown[index] = {"on": True, "off": False}.get(row.visible, shown[index])
        if not is_fixed(nodes[index]):
            poses[index] = _edited(row, poses[index])
            parents[index] = None if row.atRoot or row.parent else parents[index]
            moves += [(index, row)] if row.parent and not row.atRoot else []
    for index, row in moves:
        parent = finder.find(row, "parent", "parentIndex")
        parents[index] = None if index in lineage(parent) else parent

    def place(index: int) -> tuple[Matrix, bool]:
        matrix, above = Matrix(), lineage(index)
        for each in above:
            matrix = poses[each] @ matrix
        return matrix, all(shown[each] for each in above)

    return [place(index) for index in range(len(nodes))]


def refresh(fields: Any) -> Outline:
    """Ties the edits to the file as it is now, and puts the sockets on their parts."""
    outline = outline_of(fields)
    if outline.failure:
        raise MoonletError(outline.failure)
    if not is_made_for_its_file(fields):
        for rows in (fields.parts, fields.attachments, fields.overrides, fields.nodes):
            rows.clear()
    finder, names = Finder(fields, outline), outline.names
    places = [(row, "node", "index") for row in (*fields.parts, *fields.attachments)]
    places += [(row, "parent", "parentIndex") for row in fields.parts if row.parent]
    for row, name, index in places:
        if (found := finder.find(row, name, index)) is not None:
            setattr(row, name, names[found])
            setattr(row, index, found)
        setattr(row, f"use_{index}", found is not None)
    for row in fields.overrides:
        row.node = finder.name_of(row.node)
    fields.madeFor = fields.file
    fields.nodes.clear()
    for name in names:
        fields.nodes.add().item = name
    placed = arrangement(fields, outline)
    for row in fields.attachments:
        if row.use_index and row.entity and row.entity.parent == fields.id_data:
            row.entity.matrix_local = placed[row.index][0] @ _edited(row, Matrix())
    return outline


def _node_at(outline: Outline, index: int) -> Json:
    if index >= len(outline.nodes):
        raise MoonletError("The model has no such part")
    return outline.nodes[index]


def edit_part(fields: Any, index: int) -> Any:
    """The row for a node. A new one holds the file's pose, and pins none of it."""
    node = _node_at(refresh(fields), index)
    row = next((it for it in fields.parts if it.use_index and it.index == index), None)
    if row is None:
        row = fields.parts.add()
        row.node, row.index, row.use_index = node["name"], index, True
        row.position, rotation, row.scale = pose_of(node).decompose()
        row.rotation = rotation.to_euler()
    return row


def attach(fields: Any, index: int, objects: list[bpy.types.Object]) -> bpy.types.Object:
    """Parents objects, where they stand, to a node's socket: an empty that the game puts on that node."""
    holder, node = fields.id_data, _node_at(refresh(fields), index)
    if any(holder == it or holder in it.children_recursive for it in objects):
        raise MoonletError("A model cannot carry itself, or what it is parented to")
    own = (it.entity for it in fields.attachments if it.use_index and it.index == index)
    socket = next((it for it in own if it and it.type == "EMPTY" and it.parent == holder), None)
    if socket is None:
        socket = bpy.data.objects.new(f"{node['name']} Socket", None)
        holder.users_collection[0].objects.link(socket)
        socket.parent, socket.empty_display_size = holder, 0.1
        socket.lock_location = socket.lock_rotation = socket.lock_scale = (True,) * 3
        row = fields.attachments.add()
        row.entity, row.node, row.index, row.use_index, row.is_expanded = (
            socket,
            node["name"],
            index,
            True,
            False,
        )
        refresh(fields)
    bpy.context.view_layer.update()
    for obj in (it for it in objects if it != socket):
        world = obj.matrix_world.copy()
        obj.parent, obj.parent_type, obj.matrix_parent_inverse = socket, "OBJECT", Matrix()
        obj.matrix_basis = socket.matrix_world.inverted_safe() @ world
    return socket


def override(fields: Any, index: int) -> Any:
    """The row for a submesh. A new one holds the file's values, and pins none of them."""
    outline = refresh(fields)
    if index >= len(outline.submeshes):
        raise MoonletError("The model has no such submesh")
    names = outline.submeshes[index]["node"], outline.submeshes[index]["material"]
    row = next((it for it in fields.overrides if (it.node, it.material) == names), None)
    if row is None:
        row = fields.overrides.add()
        row.node, row.material = names
        row.alphaCutoff = 0.5
        for key, value in outline.root["materials"][row.material].items():
            setattr(row, key, value)
    return row


def merge_refusal(fields: Any, outline: Outline) -> str | None:
    rows = fields.parts if is_made_for_its_file(fields) else ()
    moved = (
        it.node for it in rows if it.parent or it.atRoot or it.use_position or it.use_rotation or it.use_scale
    )
    return outline.root.get("mergeRefusal") or next((f'"{name}" is rearranged' for name in moved), None)


def _outlines_around(row: Any) -> list[Outline]:
    return [outline_of(it.MODEL) for it in row.id_data.moonlet.components if it.type == "MODEL"]


def node_names(row: Any, _context: object, _typed: str) -> list[str]:
    return [name for outline in _outlines_around(row) for name in outline.names]


def material_names(row: Any, _context: object, _typed: str) -> list[str]:
    submeshes = (it for outline in _outlines_around(row) for it in outline.submeshes)
    return sorted({it["material"] for it in submeshes if it["node"] in ("", row.node)})
