"""Fills `corpus/` from the repository's own levels, scripts and mods."""

import hashlib
import io
import json
import struct
import zipfile
from base64 import b64encode
from collections.abc import Iterator
from pathlib import Path
from typing import Any

FUZZ = Path(__file__).resolve().parent
# A fuzzer gets further with many small inputs than with a few whole levels.
LARGEST_SEED = 16_384
STORE = {"format": 1, "settings": {"a": 1}, "values": {"b": [{"$vec3": [1, 2, 3]}, {"$table": [1, "c"]}]}}

Json = dict[str, Any]


def main() -> None:
    for folder in ("examples", "scripts", "bindings/src", "xtask/bench"):
        for path in (FUZZ.parent / folder).rglob("*"):
            if path.suffix in (".lua", ".luau", ".rhai"):
                write("script", path.read_bytes())
    for path in FUZZ.parent.glob("examples/*/levels/*.scene.json"):
        for seed in level_seeds(path):
            write("level", seed)
    for path in FUZZ.parent.glob("examples/mods/*/mod.toml"):
        write("package", path.read_bytes())
        write("package", zip_of(path))
    write("package", json.dumps(STORE).encode())


def zip_of(path: Path) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(path, f"{path.parent.name}/{path.name}")
    return buffer.getvalue()


def write(target: str, seed: bytes) -> None:
    folder = FUZZ / "corpus" / target
    folder.mkdir(parents=True, exist_ok=True)
    if len(seed) <= LARGEST_SEED:
        (folder / hashlib.sha256(seed).hexdigest()[:16]).write_bytes(seed)


def level_seeds(path: Path) -> Iterator[bytes]:
    """Each object of a level on its own, in the three forms that the target takes."""
    manifest = json.loads(path.read_text())
    whole = path.with_name(manifest["glb"]).read_bytes()
    json_end = 20 + struct.unpack_from("<I", whole, 12)[0]
    source = json.loads(whole[20:json_end])
    for node in source["nodes"]:
        model, buffer = model_of(node, source, whole[json_end + 8 :])
        rows = [row | {"parent": None} for row in manifest["entities"] if row["name"] == node["name"]]
        glb = pack(model, buffer)
        yield glb
        yield json.dumps(manifest | {"glb": "Main.glb", "entities": rows}).encode() + b"\0" + glb
        model["buffers"][0]["uri"] = "data:application/octet-stream;base64," + b64encode(buffer).decode()
        yield json.dumps(model).encode()


def model_of(node: Json, source: Json, source_buffer: bytes) -> tuple[Json, bytes]:
    """A model with just this node, and its buffer."""
    node = {key: value for key, value in node.items() if key not in ("children", "skin")}
    model: Json = {key: source[key] for key in ("asset", "cameras", "extensions") if key in source}
    model |= {"scenes": [{"nodes": [0]}], "nodes": [node], "accessors": [], "bufferViews": []}
    buffer = bytearray()

    def take(index: int) -> int:
        accessor, number = source["accessors"][index], len(model["accessors"])
        view = source["bufferViews"][accessor["bufferView"]]
        model["accessors"].append(accessor | {"bufferView": number})
        model["bufferViews"].append(view | {"byteOffset": len(buffer)})
        buffer.extend(source_buffer[view.get("byteOffset", 0) :][: view["byteLength"]])
        buffer.extend(bytes(-len(buffer) % 4))
        return number

    if "mesh" in node:
        first = source["meshes"][node["mesh"]]["primitives"][0]
        attributes = {name: take(index) for name, index in first["attributes"].items()}
        primitive = {"attributes": attributes, "indices": take(first["indices"]), "material": 0}
        model["meshes"] = [{"primitives": [primitive]}]
        model["materials"] = [source["materials"][first.get("material", 0)]]
        node["mesh"] = 0
    model["buffers"] = [{"byteLength": len(buffer)}]
    return model, bytes(buffer)


def pack(model: Json, buffer: bytes) -> bytes:
    text = json.dumps(model).encode()
    text += b" " * (-len(text) % 4)
    chunks = (
        struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(buffer), b"BIN") + buffer
    )
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


if __name__ == "__main__":
    main()
