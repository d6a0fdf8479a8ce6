"""The rows that override blocks of a node material's or a particle effect's file."""

import base64
import itertools
import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import bpy

from ..problems import MoonletError
from ..project import absolute, relative_to_blend
from ..properties import touch
from ..schema import Field, Json
from . import documents, values
from .documents import Block, Link

# Each list of rows, and what finds its blocks.
LISTS = {"textures": documents.textures, "inputs": documents.inputs, "gradients": documents.gradients}
_SIGNATURES = {b"\x89PNG": ".png", b"\xff\xd8": ".jpg", b"RIFF": ".webp", b"GIF8": ".gif", b"BM": ".bmp"}


def lists_of(record: Field) -> list[Field]:
    return [field for field in record.fields if field.name in LISTS]


def scan(group: Any, record: Field) -> int:
    """Gives each of the file's blocks a row, and counts them. An edited row keeps its settings."""
    root, count = documents.read(_file_of(group)), 0
    for field in lists_of(record):
        rows, blocks = getattr(group, field.name), LISTS[field.name](root)
        owners = _blocks_of(list(rows), blocks)
        try:
            for index in reversed([index for index, row in enumerate(rows) if not is_edited(row, field)]):
                rows.remove(index)
                del owners[index]
        except TypeError as error:
            raise MoonletError("Its rows belong to a linked file") from error
        for block in blocks:
            is_new = not any(it is block for it in owners)
            if is_new:
                owners.append(block)
                rows.add().is_expanded = False
            row = rows[[it is block for it in owners].index(True)]
            edits = None if is_new else json.loads(_state(row, field))
            values.from_json(row, field, {"blockId": block.id, "blockName": block.name, **block.settings})
            row.scanned = _state(row, field)
            row.address = _shown(documents.image_of(block).address) if field.name == "textures" else ""
            values.from_json(row, field, edits or {})
        order = {id(block): place for place, block in enumerate(blocks)}
        _sort(rows, [order.get(id(it), len(blocks)) for it in owners])
        count += len(blocks)
    touch(group)
    return count


def is_edited(row: Any, field: Field) -> bool:
    """One that is not is left out of the export, so that its block follows the file."""
    return bool(row.scanned != _state(row, field))


def reset(row: Any, field: Field) -> None:
    values.from_json(row, field, ({"file": ""} if field.name == "textures" else {}) | json.loads(row.scanned))
    touch(row)


def extract(group: Any, record: Field) -> int:
    """Saves the file's embedded images beside it for the rows that have none, and counts them."""
    scan(group, record)
    file, count = _file_of(group), 0
    rows = list(group.textures)
    for row, block in zip(rows, _blocks_of(rows, documents.textures(documents.read(file))), strict=True):
        if block and not row.file and (address := documents.image_of(block).address).startswith("data:"):
            data, suffix = _decoded(address, block)
            name = f"{file.stem}-{bpy.path.clean_name(block.name[:60]) or 'texture'}"
            row.file = relative_to_blend(_saved(data, file.with_name(name + suffix)))
            count += 1
    return count


def to_json(group: Any, record: Field, writer: values.Writer, *, rewrites: bool = False) -> Json:
    """With `rewrites`, the exported copy of the file names the rows' images in place of its own."""
    result = values.to_json(group, record.without("file", *LISTS).fields, writer)
    if not values.is_relevant(group, record["file"]):
        return result
    rows = {field.name: list(getattr(group, field.name)) for field in lists_of(record)}
    owners: dict[str, list[Block | None]] = {name: [None] * len(each) for name, each in rows.items()}

    def links(root: Json, _folder: Path) -> Iterator[Link]:
        owners.update({name: _blocks_of(each, LISTS[name](root)) for name, each in rows.items()})
        pairs = zip(rows["textures"], owners["textures"], strict=True)
        chosen = {id(block.raw): row.file for row, block in pairs if block}
        for block in documents.textures(root):
            if not (replacement := chosen.get(id(block.raw), "")) or rewrites:
                yield replace(documents.image_of(block), replacement=replacement)

    if file := group.file and writer.document(group.file, links):
        result["file"] = file
    for field in lists_of(record):
        result[field.name] = [
            _row_to_json(row, block, field, writer)
            for row, block in zip(rows[field.name], owners[field.name], strict=True)
            # A classic particle system has no blocks for a row to name.
            if is_edited(row, field) and not (block and block.id is None)
        ]
    return result


def _row_to_json(row: Any, block: Block | None, field: Field, writer: values.Writer) -> Json:
    written = values.to_json(row, field.fields, writer)
    if block:
        written["blockId"] = block.id
    elif row.scanned:
        # Its block has gone, and another may have its id by now.
        written.pop("blockId", None)
    return written


def _blocks_of(rows: list[Any], blocks: list[Block]) -> list[Block | None]:
    """Babylon's editors renumber blocks as they save, so a row may have to go by its name and its order."""
    found: list[Block | None] = [None] * len(rows)
    free = list(blocks)
    for by_name, by_id in ((True, True), (True, False), (False, True)):
        for index, row in ((index, row) for index, row in enumerate(rows) if not found[index]):
            for place, block in enumerate(free):
                has_id = row.use_blockId and row.blockId == block.id
                is_alike = block.settings.get("type") == getattr(row, "type", None) or not row.scanned
                if is_alike and (has_id or not by_id) and (row.blockName == block.name or not by_name):
                    found[index] = free.pop(place)
                    break
    return found


def _state(row: Any, field: Field) -> str:
    settings = field.without("blockId", "blockName").fields
    return json.dumps(values.to_json(row, settings, values.Writer(file=str)))


def _sort(rows: Any, keys: list[int]) -> None:
    for place in range(len(keys)):
        if (least := keys.index(min(keys[place:]), place)) != place:
            rows.move(least, place)
            keys.insert(place, keys.pop(least))


def _file_of(group: Any) -> Path:
    if not group.file:
        raise MoonletError("Choose a file first")
    return absolute(group.file, group.id_data.library)


def _shown(address: str) -> str:
    return "Embedded" if address.startswith("data:") else ascii(address[:200])[1:-1]


def _decoded(address: str, block: Block) -> tuple[bytes, str]:
    try:
        data = base64.b64decode(address.partition(",")[2])
        return data, next(suffix for start, suffix in _SIGNATURES.items() if data.startswith(start))
    except (ValueError, StopIteration) as error:
        raise MoonletError(f'What "{block.name}" has embedded is no image that can be saved') from error


def _saved(data: bytes, wanted: Path) -> Path:
    """Under another name if a different file has that one."""
    names = (wanted.with_stem(f"{wanted.stem}-{it}") if it > 1 else wanted for it in itertools.count(1))
    try:
        file = next(it for it in names if not it.exists() or (it.is_file() and it.read_bytes() == data))
        if not file.exists():
            with file.open("xb") as output:
                output.write(data)
    except OSError as error:
        raise MoonletError(f'"{wanted}" cannot be written: {error.strerror}') from error
    return file
