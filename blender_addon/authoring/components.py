"""An object's component stack. The operators are made of these, and so are scripts that build levels."""

from dataclasses import replace
from typing import Any

import bpy

from ..problems import MoonletError, Problem
from ..properties import peek, touch
from ..schema import COMPONENTS, Json
from . import documents, models, overrides, values, variables
from .scripts import catalog
from .stored import FORMAT, settings_of


def add(obj: bpy.types.Object, type_name: str, /, **fields: Any) -> Any:
    """`fields` are as in a manifest, with the game's axes, but references are objects."""
    if type_name not in COMPONENTS:
        raise MoonletError(f'There is no component type "{type_name}"')
    settings_of(obj)
    obj.moonlet.format = FORMAT
    component = obj.moonlet.components.add()
    component.type, component.name = type_name, fields.pop("name", "")
    chosen = fields.pop("vars", {}) if type_name == "SCRIPT" else {}
    values.from_json(component.fields, COMPONENTS[type_name], fields)
    for name, value in chosen.items():
        if name not in component.variables:
            script = component.SCRIPT.script
            raise MoonletError(catalog.failure or f'The script "{script}" has no @exposed variable "{name}"')
        component.variables[name].value = value
        component.variables[name].is_pinned = True
    return component


def copy_to(component: Any, obj: bpy.types.Object) -> None:
    """Replaces the one that is its counterpart there, if there is one."""
    stack = obj.moonlet.components
    rank = [it for it in component.id_data.moonlet.components if _role(it) == _role(component)].index(
        component
    )
    counterparts = [index for index, other in enumerate(stack) if _role(other) == _role(component)]
    copied = add(obj, component.type)
    values.copy(component, copied)
    copied.variables.clear()
    for variable in component.variables:
        twin = copied.variables.add()
        twin.name, twin.declared = variable.name, variable.declared
        twin.value, twin.is_pinned, twin.is_gone = variable.value, variable.is_pinned, variable.is_gone
    if rank < len(counterparts):
        stack.remove(counterparts[rank])
        stack.move(len(stack) - 1, counterparts[rank])
    touch(obj.moonlet)


def _role(component: Any) -> tuple[str, str, str]:
    return component.type, component.name, component.SCRIPT.script if component.type == "SCRIPT" else ""


def enabled(obj: bpy.types.Object) -> list[Any]:
    if not obj.is_property_set("moonlet"):
        return []
    return [component for component in settings_of(obj).components if component.is_enabled]


def to_json(component: Any, writer: values.Writer) -> Json | None:
    if component.type not in COMPONENTS:
        message = f"this add-on has no component type {component.type}, so it is left out"
        writer.report(Problem("unknown-component", message, "update the add-on, or set MOONLET_COMPONENTS"))
        return None
    row: Json = {"type": component.type, **({"name": component.name} if component.name else {})}
    fields = peek(component, component.type)
    if component.type == "SCRIPT" and not fields.script:
        writer.report(Problem("empty-field", "a Script has no script, so it is left out", "pick one"))
        return None
    if component.type == "SCRIPT":
        return row | {"script": fields.script, "vars": variables.to_json(component.variables, writer)}
    record = COMPONENTS[component.type]
    if component.type == "PARTICLE":
        return row | overrides.to_json(fields, record, writer, rewrites=True)
    if component.type == "GUI":
        document = writer.document
        writer = replace(writer, file=lambda path: document(path, documents.links_of_gui))
    if component.type == "MODEL":
        row |= values.to_json(fields, record.fields, replace(writer, file=writer.shared_file))
        is_current = fields.madeFor and "file" in row and models.is_made_for_its_file(fields)
        return row | ({"madeFor": row["file"]} if is_current else {})
    if component.type in ("BLOCK_MAP", "TERRAIN", "SCATTER"):
        writer = replace(writer, file=writer.shared_file)
    return row | values.to_json(fields, record.fields, writer)
