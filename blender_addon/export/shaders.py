"""Walking node trees."""

from collections.abc import Iterator

import bpy

_PLUMBING = ("REROUTE", "GROUP_INPUT", "GROUP_OUTPUT", "FRAME")


def uses_nodes(owner: bpy.types.Material | bpy.types.World) -> bool:
    return bool(owner.node_tree) and (bpy.app.version >= (5, 0) or owner.use_nodes)


def surface_of(owner: bpy.types.Material | bpy.types.World) -> bpy.types.NodeSocket | None:
    tree = owner.node_tree
    output = (tree.get_output_node("EEVEE") or tree.get_output_node("CYCLES")) if uses_nodes(owner) else None
    return output.inputs[0] if output else None


def source_of(socket: bpy.types.NodeSocket | None) -> bpy.types.Node | None:
    """The node that feeds a socket, past any reroutes."""
    seen = set()
    while socket and socket.is_linked and not (link := socket.links[0]).is_muted and link not in seen:
        if link.from_node.type != "REROUTE":
            return link.from_node
        seen.add(link)
        socket = link.from_node.inputs[0]
    return None


def upstream(socket: bpy.types.NodeSocket | None) -> Iterator[bpy.types.Node]:
    """Every node that has a say in a socket's value, those in groups too."""
    pending, seen = [source_of(socket)], set()
    while pending:
        node = pending.pop()
        if node is None or node in seen:
            continue
        seen.add(node)
        if node.type not in _PLUMBING and not node.mute:
            yield node
        pending += [source_of(each) for each in node.inputs if each.enabled]
        if node.type == "GROUP" and node.node_tree:
            pending += [inner for inner in node.node_tree.nodes if inner.type == "GROUP_OUTPUT"]
