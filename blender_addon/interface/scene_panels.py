"""Panels for the settings of the whole level."""

from typing import ClassVar

import bpy

from ..authoring.stored import SCENE
from .base import ClosedPanel, paragraph
from .forms import draw_fields

_SWITCHED = ("fog", "atmosphere", "postProcessing")
_FROM_WORLD = ("clearColor", "ambientColor")


class ScenePanel(ClosedPanel):
    bl_idname = "MOONLET_PT_scene"
    bl_label = "Scene"

    def draw(self, context: bpy.types.Context) -> None:
        layout = self.form()
        layout.prop(context.scene.moonlet, "debug")
        layout.prop(context.scene, "gravity")


class _Part(ClosedPanel):
    bl_parent_id = ScenePanel.bl_idname


class InputPanel(_Part):
    bl_idname = "MOONLET_PT_input"
    bl_label = "Input Maps"

    def draw(self, context: bpy.types.Context) -> None:
        layout, settings = self.form(), context.scene.moonlet.settings
        if settings.use_inputActions:
            layout.prop(settings, "use_inputActions", text="Own Maps")
            layout.prop(settings, "defaultInputMap", text="Default Map")
            draw_fields(layout, settings.inputActions, SCENE["inputActions"].fields)
        else:
            paragraph(layout, "The built-in map has Move, Look, Jump, Interact, Sprint and Crouch.")
            layout.operator("moonlet.customize_input")


class LayersPanel(_Part):
    bl_idname = "MOONLET_PT_layers"
    bl_label = "Collision Layers"

    def draw(self, context: bpy.types.Context) -> None:
        layers, column = context.scene.moonlet.layers, self.layout.column(align=True)
        # Half of the matrix: each layer against itself and those above it, which the numbers name.
        for index, layer in enumerate([*layers, None] if layers else []):
            split = column.split(factor=0.55 if len(layers) < 6 else 0.35, align=True)
            left, cells = (
                split.row(align=True),
                split.grid_flow(columns=max(len(layers), 4), even_columns=True, align=True, row_major=True),
            )
            if layer:
                left.operator("moonlet.remove_layer", text="", icon="X", emboss=False).index = index
                left.prop(layer, "name", text=f"{index + 1}")
            for other in range(max(len(layers), 4)):
                if layer and other <= index:
                    cells.prop(layer, "touches", index=other, text="")
                else:
                    cells.label(text="" if layer or other >= len(layers) else f"{other + 1}")
        self.layout.operator("moonlet.add_layer", icon="ADD")


class NavigationPanel(_Part):
    bl_idname = "MOONLET_PT_navigation"
    bl_label = "Navigation"

    def draw(self, context: bpy.types.Context) -> None:
        draw_fields(self.form(), context.scene.moonlet.settings.navigation, SCENE["navigation"].fields)


class EnvironmentPanel(_Part):
    bl_idname = "MOONLET_PT_environment"
    bl_label = "Environment"

    def draw(self, context: bpy.types.Context) -> None:
        layout, own = self.form(), context.scene.moonlet
        layout.prop(own, "use_world")
        names = ("environment",) if own.use_world and context.scene.world else (*_FROM_WORLD, "environment")
        draw_fields(layout, own.settings, [SCENE[name] for name in names])


class _SwitchedPart(_Part):
    record: ClassVar[str]

    def draw_header(self, context: bpy.types.Context) -> None:
        self.layout.prop(context.scene.moonlet.settings, f"use_{self.record}", text="")

    def draw(self, context: bpy.types.Context) -> None:
        layout, settings = self.form(), context.scene.moonlet.settings
        layout.active = getattr(settings, f"use_{self.record}")
        draw_fields(layout, getattr(settings, self.record), SCENE[self.record].fields)


def _switched_part(name: str) -> type:
    attributes = {"record": name, "bl_label": SCENE[name].label}
    return type(f"MOONLET_PT_{name.lower()}", (_SwitchedPart,), attributes)


class OtherSettingsPanel(_Part):
    """Whatever the schema has that no other panel shows."""

    bl_idname = "MOONLET_PT_other_settings"
    bl_label = "Performance"

    def draw(self, context: bpy.types.Context) -> None:
        shown = ("inputActions", "defaultInputMap", "navigation", "environment", *_FROM_WORLD, *_SWITCHED)
        draw_fields(self.form(), context.scene.moonlet.settings, SCENE.without(*shown).fields)


CLASSES = [
    ScenePanel,
    InputPanel,
    LayersPanel,
    NavigationPanel,
    EnvironmentPanel,
    *map(_switched_part, _SWITCHED),
    OtherSettingsPanel,
]
