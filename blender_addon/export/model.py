"""Writes entities as the nodes of a glb."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from ..schema import Json
from . import meshes, swatches
from .gltf import Builder
from .meshes import Surface
from .snapshot import IDENTITY, POSE_PARTS, Entity, Shape, Snapshot


class Model:
    def __init__(self, snapshot: Snapshot) -> None:
        self.builder = Builder()
        self.snapshot = snapshot
        # By the material's `session_uid`.
        self.surfaces: dict[int | None, Surface] = {}
        # Each entity's place in the list of nodes, by id.
        self.places: dict[str, int] = {}
        self._meshes: dict[Shape, int] = {}

    def convert_materials(self, uids: Iterable[int]) -> None:
        wanted = set(uids)
        materials = {uid: it for uid, it in self.snapshot.materials.items() if uid in wanted}
        for uid, converted in swatches.convert(materials, self.builder, self.snapshot.problems).items():
            self.surfaces[uid] = Surface(converted.index, converted.uv_maps, materials[uid].color_attribute)

    def name_material(self, uid: int, surface: Surface) -> None:
        """For one that the reader has already, and that was converted to `surface`."""
        index = self.builder.add("materials", {"name": self.snapshot.materials[uid].name})
        self.surfaces[uid] = replace(surface, index=index)

    def node(self, entity_id: str) -> Json:
        node: Json = self.builder.root["nodes"][self.places[entity_id]]
        return node

    def add_node(self, entity: Entity) -> None:
        """Without its shape or its children."""
        extras = {"bjs_id": entity.id, **entity.extras}
        if not entity.visible:
            extras["bjs_visible"] = 0
        if entity.shape and not entity.shape.casts_shadows:
            extras["bjs_cast_shadows"] = 0
        node: Json = {"name": entity.name, "extras": extras}
        node |= {
            key: entity.pose[part] for key, part in POSE_PARTS.items() if entity.pose[part] != IDENTITY[part]
        }
        if entity.lens:
            node["camera"] = self.builder.share("cameras", entity.lens)
        if entity.lamp:
            extension = self.builder.root.setdefault("extensions", {}).setdefault("KHR_lights_punctual", {})
            extension.setdefault("lights", []).append(entity.lamp)
            self._extend(node, "KHR_lights_punctual", {"light": len(extension["lights"]) - 1})
        self.places[entity.id] = self.builder.add("nodes", node)

    def add_shape(self, entity_id: str, shape: Shape) -> None:
        node, key = self.node(entity_id), replace(shape, instances=None, casts_shadows=True)
        if key not in self._meshes:
            surfaces = [self.surfaces.get(uid, Surface()) for uid in shape.materials or (None,)]
            self._meshes[key] = self.builder.add("meshes", meshes.write(key, surfaces, self.builder))
        node["mesh"] = self._meshes[key]
        if shape.instances:
            poses = np.frombuffer(shape.instances, np.float32).reshape(-1, len(IDENTITY))
            attributes = {
                key.upper(): self.builder.accessor(poses[:, part]) for key, part in POSE_PARTS.items()
            }
            self._extend(node, "EXT_mesh_gpu_instancing", {"attributes": attributes})

    def set_parent(self, entity_id: str, parent: str) -> None:
        self.node(parent).setdefault("children", []).append(self.places[entity_id])

    def finish(self, stamp: str | None = None) -> bytes:
        nodes = self.builder.root.get("nodes", [])
        roots = sorted(
            set(range(len(nodes))) - {child for node in nodes for child in node.get("children", ())}
        )
        self.builder.add("scenes", {"nodes": roots} if roots else {})
        if stamp:
            # The next export may write over the files that this one copied, and no others.
            copies = {"copies": sorted(self.snapshot.files)} if self.snapshot.files else {}
            self.builder.root["asset"]["extras"] = {"stamp": stamp, **copies}
        return self.builder.finish()

    def _extend(self, node: Json, extension: str, value: Json) -> None:
        self.builder.use(extension)
        node.setdefault("extensions", {})[extension] = value
