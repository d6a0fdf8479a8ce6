"""This Blender draws no panels, so they are drawn on a layout that checks what they name."""

from types import SimpleNamespace
from typing import Any

import bpy

from blender_addon import interface

FUNCTIONS = bpy.types.UILayout.bl_rna.functions
ICONS = FUNCTIONS["label"].parameters["icon"].enum_items.keys()


class Button:
    known: Any

    def __init__(self, name: str) -> None:
        group, operator = name.split(".")
        self.__dict__["known"] = getattr(getattr(bpy.ops, group), operator).get_rna_type().properties

    def __setattr__(self, name: str, value: Any) -> None:
        assert isinstance(value, {"INT": int, "STRING": str}[self.known[name].type])


class Layout:
    def __init__(self) -> None:
        self.__dict__.update(shown=set(), operators=set())

    def __setattr__(self, name: str, value: Any) -> None:
        assert name in bpy.types.UILayout.bl_rna.properties

    def __getattr__(self, function: str) -> Any:
        def call(*arguments: Any, **options: Any) -> Any:
            assert set(options) <= set(FUNCTIONS[function].parameters.keys())
            assert options.get("icon", "NONE") in ICONS
            if function == "prop":
                arguments[0].path_resolve(arguments[1])
                self.shown.add((arguments[0].bl_rna.identifier, arguments[1]))
            elif function == "template_list":
                assert hasattr(bpy.types, arguments[0])
                arguments[2].path_resolve(arguments[3])
                arguments[4].path_resolve(arguments[5])
            elif function == "menu":
                assert hasattr(bpy.types, arguments[0])
            elif function.startswith("operator"):
                self.operators.add(arguments[0])
                button = Button(arguments[0])
                assert all(name in button.known for name in arguments[1:])
                return button
            return self

        return call


def draw_everything(layout: Layout) -> None:
    material = bpy.context.object and bpy.context.object.active_material
    with bpy.context.temp_override(material=material):
        for panel in (it for it in interface.CLASSES if issubclass(it, bpy.types.Panel)):
            if not hasattr(panel, "poll") or panel.poll(bpy.context):
                own = SimpleNamespace(
                    layout=layout, form=lambda: layout, record=getattr(panel, "record", None)
                )
                for name in ("draw_header", "draw_header_preset", "draw"):
                    getattr(panel, name, lambda *_: None)(own, bpy.context)
