"""Reading and writing glb files, and copying parts from one to another."""

import copy
import hashlib
import json
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ..schema import Json
from .geometry import Array

VERTICES, INDICES = 34962, 34963
_COMPONENT_TYPES = {np.dtype(np.uint16): 5123, np.dtype(np.uint32): 5125, np.dtype(np.float32): 5126}


def json_bytes(value: Any, indent: int | None = None) -> bytes:
    # Blender lets a name hold bytes that are not UTF-8.
    return json.dumps(value, ensure_ascii=False, allow_nan=False, indent=indent).encode(errors="replace")


def read_root(glb: Path) -> Any:
    """Its JSON, without reading the rest."""
    with glb.open("rb") as file:
        length = int.from_bytes(file.read(20)[12:16], "little")
        return json.loads(file.read(min(length, glb.stat().st_size)))


class Builder:
    def __init__(self) -> None:
        self.root: Json = {"asset": {"version": "2.0", "generator": "Moonlet"}, "scene": 0}
        self._binary = bytearray()
        self._views: dict[tuple[bytes, int | None, int | None], int] = {}
        self._shared: dict[str, int] = {}

    def add(self, kind: str, item: Json) -> int:
        items = self.root.setdefault(kind, [])
        items.append(item)
        return len(items) - 1

    def share(self, kind: str, item: Json) -> int:
        """Adds it, unless its like is there."""
        if (key := kind + json.dumps(item)) not in self._shared:
            self._shared[key] = self.add(kind, item)
        return self._shared[key]

    def use(self, extension: str) -> None:
        if extension not in self.root.setdefault("extensionsUsed", []):
            self.root["extensionsUsed"].append(extension)

    def view(self, data: bytes, target: int | None = None, stride: int | None = None) -> int:
        if (key := (hashlib.sha1(data, usedforsecurity=False).digest(), target, stride)) not in self._views:
            view = {"buffer": 0, "byteOffset": len(self._binary), "byteLength": len(data)}
            optional = {"target": target, "byteStride": stride}
            self._views[key] = self.add(
                "bufferViews", view | {name: it for name, it in optional.items() if it}
            )
            self._binary += data + bytes(-len(data) % 4)
        return self._views[key]

    def accessor(self, array: Array, target: int | None = None, *, has_bounds: bool = False) -> int:
        accessor = {
            "bufferView": self.view(array.tobytes(), target),
            "componentType": _COMPONENT_TYPES[array.dtype],
            "count": len(array),
            "type": "SCALAR" if array.ndim == 1 else f"VEC{array.shape[1]}",
        }
        rows = array.reshape(len(array), -1)
        bounds = {"min": rows.min(0).tolist(), "max": rows.max(0).tolist()} if has_bounds else {}
        return self.share("accessors", accessor | bounds)

    def finish(self) -> bytes:
        chunks = []
        if self._binary:
            self.root["buffers"] = [{"byteLength": len(self._binary)}]
            chunks = [struct.pack("<I4s", len(self._binary), b"BIN\0"), bytes(self._binary)]
        text = json_bytes(self.root)
        text += b" " * (-len(text) % 4)
        chunks = [struct.pack("<I4s", len(text), b"JSON"), text, *chunks]
        return b"".join([struct.pack("<4sII", b"glTF", 2, 12 + sum(map(len, chunks))), *chunks])


@dataclass
class Document:
    root: Json
    binary: bytes

    @staticmethod
    def read(glb: bytes) -> "Document":
        (length,) = struct.unpack_from("<I", glb, 12)
        return Document(json.loads(glb[20 : 20 + length]), glb[28 + length :])

    def bytes_of(self, view: int) -> bytes:
        entry = self.root["bufferViews"][view]
        start = entry.get("byteOffset", 0)
        return self.binary[start : start + entry["byteLength"]]

    def copy_accessor(self, index: int, builder: Builder) -> int:
        accessor = copy.deepcopy(self.root["accessors"][index])
        sparse = accessor.get("sparse", {})
        for holder in (accessor, sparse.get("indices", {}), sparse.get("values", {})):
            if "bufferView" in holder:
                holder["bufferView"] = self._copy_view(holder["bufferView"], builder)
        return builder.share("accessors", accessor)

    def copy_material(self, index: int, builder: Builder) -> Json:
        """Copies its textures, and gives the material for the caller to add."""
        material: Json = copy.deepcopy(self.root["materials"][index])
        for extension in material.get("extensions", ()):
            builder.use(extension)
        for reference in texture_references(material):
            reference["index"] = self._copy_texture(reference["index"], builder)
            for extension in reference.get("extensions", ()):
                builder.use(extension)
        return material

    def _copy_texture(self, index: int, builder: Builder) -> int:
        texture = copy.deepcopy(self.root["textures"][index])
        if "sampler" in texture:
            texture["sampler"] = builder.share("samplers", self.root["samplers"][texture["sampler"]])
        for extension in texture.get("extensions", ()):
            builder.use(extension)
        for holder in (it for it in (texture, *texture.get("extensions", {}).values()) if "source" in it):
            image = self.root["images"][holder["source"]]
            view = self._copy_view(image["bufferView"], builder)
            holder["source"] = builder.share("images", image | {"bufferView": view})
        return builder.share("textures", texture)

    def _copy_view(self, index: int, builder: Builder) -> int:
        view = self.root["bufferViews"][index]
        return builder.view(self.bytes_of(index), view.get("target"), view.get("byteStride"))


def texture_references(part: Json) -> Iterator[Json]:
    for key, value in part.items():
        if isinstance(value, dict):
            yield from [value] if key.endswith("Texture") else texture_references(value)
