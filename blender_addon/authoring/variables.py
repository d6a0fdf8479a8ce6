"""A SCRIPT row's `@exposed` variables. Each keeps its declaration, so none needs the player to be edited."""

import json
import math
from functools import cache
from typing import Any

import bpy
import numpy as np
from bpy import props

from ..properties import PATH_OPTIONS, authored, authored_group, authored_rows, peek, touch, with_properties
from ..schema import Json
from .values import Writer, short

# A custom property, since only those can each have a range and a tooltip of their own.
NUMBER = "number"
# The property that holds each type, where it is not named after it. Types that share one keep their value.
_SLOTS = {"float": NUMBER, "int": NUMBER, "string": "text", "enum": "text", "bool": "flag"}
_INT_LIMIT = 2**31 - 1

TYPES = ("float", "int", "bool", "string", "vector2", "vector3", "color", "entity", "file")


@cache
def _parsed(text: str) -> Any:
    return json.loads(text or "{}")


@cache
def _choices(options: str, text: str) -> list[tuple[str, str, str, int]]:
    """Cached, since Blender does not keep these strings alive. A choice that was withdrawn stays in view."""
    names = [*_parsed(options or "[]")]
    names += [text] * (text not in names)
    return [(f"option{index}", name, "", index) for index, name in enumerate(names)]


def _get_choice(value: Any) -> int:
    return next(index for _, name, _, index in _choices(value.options, value.text) if name == value.text)


def _set_choice(value: Any, index: int) -> None:
    value.text = _choices(value.options, value.text)[index][1]


@with_properties(
    flag=authored(props.BoolProperty, name="Value"),
    text=authored(props.StringProperty, name="Value"),
    options=authored(props.StringProperty),
    choice=props.EnumProperty(
        name="Value",
        items=lambda value, _context: _choices(value.options, value.text),
        get=_get_choice,
        set=_set_choice,
        options=set(),
    ),
    vector2=authored(props.FloatVectorProperty, name="Value", size=2, subtype="XYZ"),
    vector3=authored(
        props.FloatVectorProperty,
        name="Value",
        subtype="XYZ",
        description="In the game's axes, where Y is up",
    ),
    color=authored(props.FloatVectorProperty, name="Value", subtype="COLOR", min=0, soft_max=1),
    entity=authored(props.PointerProperty, name="Value", type=bpy.types.Object),
    file=authored(props.StringProperty, name="Value", subtype="FILE_PATH", options=PATH_OPTIONS),
)
class Value(bpy.types.PropertyGroup):
    """A variable's value, or one item of its list."""

    def read(self, kind: str) -> Any:
        slot = _SLOTS.get(kind, kind)
        if slot == NUMBER:
            number = self.get(NUMBER, 0)
            return 0 if not math.isfinite(number) else round(number) if kind == "int" else _plain(number)
        value = (peek if kind == "entity" else getattr)(self, slot)
        return [short(part) for part in value] if kind in ("vector2", "vector3", "color") else value

    def write(self, kind: str, value: Any, declaration: Json) -> None:
        slot = _SLOTS.get(kind, kind)
        if slot == NUMBER:
            self._write_number(kind, value or 0, declaration)
        elif value is None:
            self.property_unset(slot)
        else:
            setattr(self, slot, value[:3] if kind == "color" else value)
        if kind == "enum":
            self.options = json.dumps(declaration["options"])
        touch(self)

    def _write_number(self, kind: str, number: float, declaration: Json) -> None:
        # Blender's whole numbers have 32 bits, so a larger one is held as a float.
        is_whole = kind == "int" and abs(number) <= _INT_LIMIT
        fit = (lambda it: max(-_INT_LIMIT, min(round(it), _INT_LIMIT))) if is_whole else float
        self.pop(NUMBER, None)
        self[NUMBER] = fit(number)
        limits: Json = {key: fit(declaration[key]) for key in ("min", "max") if key in declaration}
        limits |= {f"soft_{key}": limit for key, limit in limits.items()}
        if step := declaration.get("step"):
            limits["step"] = max(1, fit(step)) if is_whole else step * 100
        default = fit(declaration["default"] or 0) if declaration["type"] == kind else fit(0)
        self.id_properties_ui(NUMBER).update(
            description=declaration.get("doc", ""), default=default, **limits
        )
        self.property_overridable_library_set(f'["{NUMBER}"]', True)


def _plain(number: float) -> float:
    """A slider gives a 32-bit float, though the property could hold more."""
    return (
        short(number) if abs(number) < 1e7 and np.float32(short(number)).item() == number else float(number)
    )


@with_properties(
    declared=authored(props.StringProperty, description="What `moonlet describe` last said of it"),
    is_gone=authored(props.BoolProperty, description="The script no longer has it"),
    is_pinned=authored(
        props.BoolProperty, description="Its value is the author's, even if it is the default"
    ),
    single=authored_group(Value),
    entries=authored_rows(Value),
)
class Variable(bpy.types.PropertyGroup):
    declared: str
    is_gone: bool

    @property
    def declaration(self) -> Json:
        declaration: Json = _parsed(self.declared)
        return declaration

    @property
    def kind(self) -> str:
        """Its type, or that of its items."""
        return str(self.declaration.get("of", self.declaration["type"]))

    @property
    def is_list(self) -> bool:
        return bool(self.declaration["type"] == "list")

    @property
    def value(self) -> Any:
        """As the script gets it, but with objects for entities."""
        if self.is_list:
            return [entry.read(self.kind) for entry in self.entries]
        return self.single.read(self.kind)

    @value.setter
    def value(self, value: Any) -> None:
        if self.is_list:
            self.entries.clear()
            touch(self)
            for item in value or []:
                self.add_entry(item)
        else:
            self.single.write(self.kind, value, self.declaration)

    @property
    def is_set(self) -> bool:
        """Whether the author has chosen a value. If not, it follows the script's default."""
        return bool(self.is_pinned) or not _is_like(self.value, self.declaration["default"])

    def add_entry(self, value: Any = None) -> None:
        self.entries.add().write(self.kind, value, self.declaration)

    def reset(self) -> None:
        self.is_pinned = False
        self.value = self.declaration["default"]

    def declare(self, declaration: Json) -> None:
        """Takes a newer declaration, and keeps a value that the author set if it still fits."""
        text = json.dumps({key: value for key, value in declaration.items() if key != "line"})
        if self.is_gone:
            self.is_gone = False
        if text == self.declared:
            return
        former = (self._storage(), self.value) if self.declared and self.is_set else None
        self.declared = text
        if former and former[0] == self._storage():
            self.value, self.is_pinned = former[1], True
        else:
            self.reset()

    def _storage(self) -> tuple[bool, str]:
        return self.is_list, _SLOTS.get(self.kind, self.kind)


def _is_like(value: Any, default: Any) -> bool:
    if isinstance(value, list):
        default = default or []
        # A colour's alpha is not authored.
        is_color = (len(value), len(default)) == (3, 4) and isinstance(value[0], float)
        return (is_color or len(value) == len(default)) and all(map(_is_like, value, default))
    if isinstance(value, float):
        return math.isclose(value, default or 0, rel_tol=1e-6)
    return bool(value == default or (not value and not default))


def follow_script(variables: Any, declarations: list[Json]) -> None:
    """Brings a row's variables into line with its script. What the author set is never dropped."""
    for place, declaration in enumerate(declarations):
        names = [variable.name for variable in variables]
        if declaration["name"] not in names:
            variables.add().name = declaration["name"]
            names.append(declaration["name"])
        if (index := names.index(declaration["name"])) != place:
            variables.move(index, place)
        variables[place].declare(declaration)
    for index in reversed(range(len(declarations), len(variables))):
        if not variables[index].is_set:
            variables.remove(index)
        elif not variables[index].is_gone:
            variables[index].is_gone = True


def add_undeclared(variables: Any, name: str, kind: str, *, is_list: bool = False) -> Any:
    """For when there is no player to say what the script has."""
    variable = variables.add()
    variable.name = name
    variable.declare(
        {"name": name, "default": None, **({"type": "list", "of": kind} if is_list else {"type": kind})}
    )
    variable.is_pinned = True
    return variable


def to_json(variables: Any, writer: Writer) -> Json:
    def written(kind: str, value: Any) -> Any:
        if kind == "entity":
            return writer.reference(value) if value else None
        return (value and writer.file(value)) or "" if kind == "file" else value

    return {
        it.name: [written(it.kind, item) for item in it.value] if it.is_list else written(it.kind, it.value)
        for it in variables
        if it.is_set and not it.is_gone
    }
