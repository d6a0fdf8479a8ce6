"""Operators on the scene's collision layers and input maps."""

import bpy
from bpy.props import IntProperty, StringProperty

from ..authoring import layers
from ..authoring.stored import SCENE
from ..authoring.values import from_json
from ..problems import MoonletError
from ..properties import touch, with_properties
from ..schema import BUILT_IN_INPUT
from .base import Operator


@with_properties(name=StringProperty(options={"SKIP_SAVE"}))
class AddLayer(Operator):
    """Add a collision layer"""

    bl_idname = "moonlet.add_layer"
    bl_label = "Add Layer"

    def run(self, context: bpy.types.Context) -> None:
        if len(context.scene.moonlet.layers) == layers.MAX_LAYERS:
            raise MoonletError(f"There can be at most {layers.MAX_LAYERS} layers")
        layers.add(context.scene.moonlet.layers, self.name)


@with_properties(index=IntProperty(min=0))
class RemoveLayer(Operator):
    """Remove this collision layer"""

    bl_idname = "moonlet.remove_layer"
    bl_label = "Remove Layer"

    def run(self, context: bpy.types.Context) -> None:
        if self.index >= len(context.scene.moonlet.layers):
            raise MoonletError("There is no such layer")
        layers.remove(context.scene.moonlet.layers, self.index)
        touch(context.scene.moonlet)


class CustomizeInput(Operator):
    """Give the level input maps of its own, beginning with a copy of the built-in one"""

    bl_idname = "moonlet.customize_input"
    bl_label = "Customize"

    def run(self, context: bpy.types.Context) -> None:
        settings = context.scene.moonlet.settings
        if not settings.inputActions.maps:
            from_json(settings, SCENE, {"inputActions": BUILT_IN_INPUT})
            for action in settings.inputActions.maps[0].actions:
                action.is_expanded = False
        settings.use_inputActions = True


CLASSES = [AddLayer, RemoveLayer, CustomizeInput]
