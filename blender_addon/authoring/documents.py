"""What the JSON files of Babylon's editors hold: blocks that can be overridden, and names of other files."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from ..problems import MoonletError
from ..schema import Json

IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".tga", ".hdr", ".exr")
_FONT_SUFFIXES = (".ttf", ".otf")
_TEXTURE_BLOCKS = ("Texture", "ImageSource", "TriPlanar", "BiPlanar", "ParticleTextureSource")
# By Babylon's number for the type, with how many numbers a value has.
_INPUT_TYPES = {1: ("FLOAT", 1), 2: ("INT", 1), 4: ("VECTOR2", 2), 8: ("VECTOR3", 3), 16: ("VECTOR4", 4)}
_INPUT_TYPES |= {32: ("COLOR3", 3), 64: ("COLOR4", 4)}


@dataclass(frozen=True)
class Block:
    """A part of a document that a row can override."""

    id: int | None
    name: str
    # Its part of the document.
    raw: Json
    # What a row would hold to change nothing.
    settings: Json


@dataclass(frozen=True)
class Link:
    """A place where a document names a file."""

    # A path from the document's folder, a web address, or the file itself as a `data:` URI.
    address: str
    rewrite: Callable[[str], None]
    # A path of Blender's, for a file to use instead.
    replacement: str = ""


def read(file: Path) -> Json:
    """Callers share the result, so they must copy it before they change it."""
    try:
        status = file.stat()
        root = _parsed(file, status.st_mtime_ns, status.st_size)
    except OSError as error:
        raise MoonletError(f'"{file}" cannot be read: {error.strerror}') from error
    except (ValueError, RecursionError) as error:
        raise MoonletError(f'"{file.name}" is not valid JSON: {error}') from error
    if not isinstance(root, dict):
        raise MoonletError(f'"{file.name}" holds no JSON object')
    return root


@lru_cache(maxsize=8)
def _parsed(file: Path, *_stamp: int) -> Any:
    """A graph may be many megabytes, and is asked for at each step of a dragged value."""
    return json.loads(file.read_bytes())


def textures(root: Json) -> list[Block]:
    if "blocks" not in root:
        is_classic = not root.keys().isdisjoint(("textureName", "texture", "emitRate"))
        return [Block(None, "Texture", root, {})] if is_classic else []

    def has_own_image(raw: Json) -> bool:
        return not any(it.get("name") == "source" and "targetBlockId" in it for it in _records(raw, "inputs"))

    return [_block(raw, {}) for raw in _blocks(root, *_TEXTURE_BLOCKS) if has_own_image(raw)]


def inputs(root: Json) -> list[Block]:
    """Those that hold a value of their own, and are not fed by the mesh, the camera or the clock."""
    found = []
    for raw in _blocks(root, "Input"):
        kind, size = next((it for key, it in _INPUT_TYPES.items() if key == raw.get("type")), ("", 0))
        value = raw.get("value")
        parts = value if isinstance(value, list) and size > 1 else [value]
        is_fed = raw.get("mode") or raw.get("systemValue") or raw.get("animationType")
        if len(parts) == size and all(map(_is_number, parts)) and not is_fed:
            is_switch = size == 1 and raw.get("isBoolean")
            settings = {"type": "BOOL", "value": bool(value)} if is_switch else {"type": kind, "value": value}
            found.append(_block(raw, settings))
    return found


def gradients(root: Json) -> list[Block]:
    def stop(raw: Json) -> Json:
        color = raw["color"] if isinstance(raw.get("color"), dict) else {}
        return {"step": _number(raw, "step"), "color": {name: _number(color, name) for name in "rgb"}}

    return [
        _block(raw, {"colorSteps": [stop(it) for it in _records(raw, "colorSteps")]})
        for raw in _blocks(root, "Gradient")
    ]


def image_of(block: Block) -> Link:
    """For one of `textures`."""
    raw = block.raw
    if _kind(raw) == "ParticleTextureSource":
        return Link(_text(raw, "textureDataUrl") or _text(raw, "url"), partial(_point, raw, ["url"]))
    if not isinstance(texture := raw.get("texture"), dict):
        return Link(_text(raw, "textureName"), partial(_point, raw, ["textureName"]))
    # Either of the last two may be a mere label.
    texts = [_text(texture, key) for key in ("base64String", "name", "url")]
    ranked = [it for it in texts if it.startswith("data:") and "," in it]
    ranked += [it for it in texts if it.lower().endswith(IMAGE_SUFFIXES)]
    return Link(next(iter(ranked), texts[2] or texts[1]), partial(_point, texture, ["name", "url"]))


def links_of_gui(root: Json, folder: Path) -> Iterator[Link]:
    """A font is named only if `folder` has it, since most are the names of a browser's fonts."""
    pending = [root]
    while pending:
        control = pending.pop()
        for key, value in control.items():
            pending += [value] if isinstance(value, dict) else _records(control, key)
        if source := _text(control, "source"):
            yield Link(source, partial(_point, control, ["source"]))
        for index, family in enumerate(_text(control, "fontFamily").split(",")):
            name = family.strip(" \"'")
            paths = (
                name,
                *(f"{up}fonts/{name}{it}" for up in ("", "../", "../../") for it in _FONT_SUFFIXES),
            )
            if found := next((it for it in paths if is_asset(folder / it)), None):
                yield Link(found, partial(_point_font, control, index))


def is_asset(file: Path) -> bool:
    """Only images and fonts count, so that a stranger's document cannot get other files into a level."""
    try:
        return file.suffix.lower() in IMAGE_SUFFIXES + _FONT_SUFFIXES and file.is_file()
    except OSError:
        return False


def is_web_address(address: str) -> bool:
    return not address.startswith("data:") and ("://" in address or address.startswith("//"))


def _point(holder: Json, keys: list[str], path: str) -> None:
    for embedded in ("base64String", "textureDataUrl", "serializedCachedData"):
        holder.pop(embedded, None)
    holder |= dict.fromkeys(keys, path)


def _point_font(control: Json, index: int, path: str) -> None:
    families = control["fontFamily"].split(",")
    control["fontFamily"] = ",".join([*families[:index], path, *families[index + 1 :]])


def _blocks(root: Json, *kinds: str) -> list[Json]:
    return [raw for raw in _records(root, "blocks") if _kind(raw) in kinds]


def _block(raw: Json, settings: Json) -> Block:
    has_id = isinstance(raw.get("id"), int) and abs(raw["id"]) < 2**31
    name = _text(raw, "name").encode(errors="replace").decode().replace("\0", "")
    return Block(raw["id"] if has_id else None, name, raw, settings)


def _kind(raw: Json) -> str:
    return _text(raw, "customType").removeprefix("BABYLON.").removesuffix("Block")


def _records(raw: Json, key: str) -> list[Json]:
    return [it for it in raw[key] if isinstance(it, dict)] if isinstance(raw.get(key), list) else []


def _text(raw: Json, key: str) -> str:
    return value.strip() if isinstance(value := raw.get(key), str) else ""


def _number(raw: Json, key: str) -> float:
    return float(raw[key]) if _is_number(raw.get(key)) else 0.0


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and abs(value) < 1e30
