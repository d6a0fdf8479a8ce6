"""The runtime's own description of components and settings, which everything here is made from."""

import json
import os
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

Json = dict[str, Any]

_WORDS = {"gui": "GUI", "gui3d": "3D GUI", "lod": "LOD", "msdf": "MSDF", "gpu": "GPU", "uv": "UV", "id": "ID"}
_WORDS |= {word: word.upper() for word in ("fxaa", "msaa", "ssao", "pbr", "pcf", "pcss", "esm", "aces")}
_WORDS |= {"xy": "X, Y", "xz": "X, Z", "yz": "Y, Z", "xyz": "X, Y, Z", "of": "of"}
_WORDS |= {"1daxis": "Axis", "2dvector": "Vector", "rigidbody": "Rigid Body", "agx": "AgX"}


@dataclass(frozen=True, eq=False)
class Field:
    name: str
    kind: str
    doc: str
    default: Any = None
    # How many lists deep a value of that kind lies.
    lists: int = 0
    min: float | None = None
    max: float | None = None
    unit: str | None = None
    choices: tuple[str, ...] = ()
    # Other fields, each with the values under which this one has any effect.
    when: tuple[tuple[str, list[Any]], ...] = ()
    fields: tuple["Field", ...] = ()

    def __getitem__(self, name: str) -> "Field":
        return {field.name: field for field in self.fields}[name]

    def without(self, *names: str) -> "Field":
        return replace(self, fields=tuple(field for field in self.fields if field.name not in names))

    @property
    def label(self) -> str:
        return label_of(self.name)

    @property
    def tooltip(self) -> str:
        """Blender adds the full stop itself."""
        return self.doc.replace("`", "").removesuffix(".")

    @property
    def switch(self) -> str | None:
        """The property that says whether to write it, if no value of its own can mean "left out"."""
        # A binding has its parts exactly while it is a composite.
        has_blank = self.kind in ("bool", "string", "enum", "entity", "file", "any") or self.name == "parts"
        has_blank |= self.lists > 0
        return None if self.default is not None or has_blank else f"use_{self.name}"

    @property
    def is_three_way(self) -> bool:
        """A switch that may also be left out."""
        return self.kind == "bool" and self.default is None

    @property
    def is_mask(self) -> bool:
        return self.kind == "int" and self.max == 0xFFFFFFFF


def label_of(name: str) -> str:
    """`autoFit` and `AUTO_FIT` both give "Auto Fit"."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower().split("_")
    return " ".join(_WORDS.get(word, word.capitalize()) for word in words)


def _read(raw: Json) -> Field:
    parts: Json = {
        "choices": tuple(raw.get("choices", ())),
        "when": tuple(map(tuple, raw.get("when", ()))),
        "fields": tuple(map(_read, raw.get("fields", ()))),
    }
    return Field(**(raw | parts))


def _added_components() -> list[Field]:
    """Those of a game written in Rust. Blender needs every property before it opens a file."""
    path = os.environ.get("MOONLET_COMPONENTS")
    if not path:
        return []
    try:
        raw = json.loads(Path(path).read_text(encoding="utf-8"))
        if raw["format"] != 1:
            raise ValueError("it needs a newer add-on")
        return [_read(component) for component in raw["components"]]
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise ImportError(f"MOONLET_COMPONENTS names {path}, which cannot be used: {error}") from None


_RAW = json.loads(Path(__file__).with_name("schema.json").read_text(encoding="utf-8"))

COMPONENTS = {it.name: it for it in [*map(_read, _RAW["components"]), *_added_components()]}
ROW = _read({"name": "row", "kind": "record", "doc": "", "fields": _RAW["row"]})
LEVEL = _read({"name": "level", "kind": "record", "doc": "", "fields": _RAW["level"]})
BUILT_IN_INPUT: Json = _RAW["builtInInput"]
