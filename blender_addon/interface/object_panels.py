"""Panels for the active object."""

from typing import Any

import bpy

from ..authoring.clips import shown_clip, takes_below, takes_of
from ..authoring.stored import ANIMATION, CAMERA, light_fields
from ..export.rows import OBLONG_SHAPES
from ..properties import peek
from ..schema import COMPONENTS
from . import model_form, particle_form, script_form
from .base import ClosedPanel, Panel, paragraph
from .forms import draw_expander, draw_fields

_ICONS = {"SCRIPT": "SCRIPT", "COLLIDER": "MESH_CUBE", "RIGIDBODY": "RIGID_BODY", "CONSTRAINT": "CONSTRAINT"}
_ICONS |= {"CHARACTER": "USER", "TAG": "BOOKMARKS", "CAMERA": "CAMERA_DATA", "AUDIO": "SPEAKER"}
_ICONS |= {"PARTICLE": "PARTICLES", "ANIMATOR": "ANIM", "GUI": "WINDOW", "MSDF_TEXT": "FONT_DATA"}
_ICONS |= {"BLOCK_MAP": "MESH_GRID", "TERRAIN": "RNDCURVE", "SCATTER": "OUTLINER_OB_POINTCLOUD"}
_ICONS |= {"MODEL": "MESH_MONKEY", "WATER": "MOD_OCEAN", "BUOYANCY": "MOD_FLUIDSIM", "MIRROR": "MOD_MIRROR"}


class ComponentsPanel(Panel):
    bl_idname = "MOONLET_PT_components"
    bl_label = "Components"

    def draw_header_preset(self, context: bpy.types.Context) -> None:
        self.layout.prop(context.window_manager, "moonlet_previews", text="", icon_only=True, emboss=False)

    def draw(self, context: bpy.types.Context) -> None:
        if not context.object:
            self.layout.label(text="Select an object")
            return
        self.layout.operator_menu_enum("moonlet.add_component", "type", icon="ADD")
        for index, component in enumerate(peek(context.object, "moonlet").components):
            _draw_component(self.layout.box(), component, index)


def _draw_component(box: bpy.types.UILayout, component: Any, index: int) -> None:
    record = COMPONENTS.get(component.type)
    script = component.SCRIPT.script if component.type == "SCRIPT" else ""
    header = box.row(align=True)
    draw_expander(header, component)
    title = component.name or script or (record.label if record else component.type)
    header.label(text=title, icon=_ICONS.get(component.type, "PROPERTIES"), translate=False)
    header.prop(component, "is_enabled", text="")
    header.context_pointer_set("moonlet_component", component)
    header.menu(ComponentMenu.bl_idname, text="", icon="DOWNARROW_HLT")
    header.operator("moonlet.remove_component", text="", icon="X", emboss=False).index = index
    if not component.is_expanded:
        return
    body = box.column()
    body.use_property_split, body.use_property_decorate, body.active = True, False, component.is_enabled
    body.prop(component, "name", placeholder="Optional")
    if not record:
        paragraph(body, "This type needs a newer add-on, or MOONLET_COMPONENTS", "ERROR")
    elif component.type == "SCRIPT":
        script_form.draw(body, component, index)
    elif component.type == "MODEL":
        model_form.draw(body, component.fields, index)
    elif component.type == "PARTICLE":
        particle_form.draw(body, component.fields, index)
    else:
        draw_fields(body, component.fields, record.fields)
    if component.type == "TERRAIN":
        body.operator("moonlet.preview_terrain", icon="MESH_GRID")


class ComponentMenu(bpy.types.Menu):
    bl_idname = "MOONLET_MT_component"
    bl_label = "Component"

    def draw(self, context: bpy.types.Context) -> None:
        component = context.moonlet_component
        index = list(context.object.moonlet.components).index(component)
        self.layout.operator("moonlet.copy_component", icon="COPYDOWN").index = index
        for text, icon, step in (("Move Up", "TRIA_UP", -1), ("Move Down", "TRIA_DOWN", 1)):
            button = self.layout.operator("moonlet.move_component", text=text, icon=icon)
            button.index, button.step = index, step


class LightPanel(Panel):
    bl_idname = "MOONLET_PT_light"
    bl_label = "Light"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return bool(context.object and context.object.type == "LIGHT")

    def draw(self, context: bpy.types.Context) -> None:
        layout, lamp = self.form(), context.object.data
        area = ["shape", "size", *["size_y"] * (lamp.type == "AREA" and lamp.shape in OBLONG_SHAPES)]
        sizes = {"SUN": ["angle"], "AREA": area}.get(lamp.type, ["shadow_soft_size"])
        names = ["type", "color", "energy", *sizes]
        if lamp.type == "SPOT":
            names += ["spot_size", "spot_blend"]
        if lamp.type != "SUN":
            names += ["use_custom_distance", *["cutoff_distance"] * lamp.use_custom_distance]
        for name in names:
            layout.prop(lamp, name)
        layout.prop(lamp, "use_shadow", text="Cast Shadow")
        own = light_fields(lamp)
        draw_fields(layout, lamp.moonlet, (own if lamp.use_shadow else own.without("shadow")).fields)


class CameraPanel(Panel):
    bl_idname = "MOONLET_PT_camera"
    bl_label = "Camera"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return bool(context.object and context.object.type == "CAMERA")

    def draw(self, context: bpy.types.Context) -> None:
        layout, lens = self.form(), context.object.data
        layout.prop(context.scene, "camera", text="Starts With")
        for name in ("type", "ortho_scale" if lens.type == "ORTHO" else "lens", "clip_start", "clip_end"):
            layout.prop(lens, name)
        draw_fields(layout, lens.moonlet, CAMERA.fields)


class AutoplayPanel(Panel):
    bl_idname = "MOONLET_PT_autoplay"
    bl_label = "Animation"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        obj = context.object
        is_on = obj and peek(peek(obj, "moonlet"), "animation").autoPlay
        return bool(is_on or (obj and (takes_of(obj) or takes_below(obj))))

    def draw(self, context: bpy.types.Context) -> None:
        layout, obj = self.form(), context.object
        settings, takes = obj.moonlet.animation, [*takes_of(obj), *takes_below(obj)]
        layout.prop(settings, "autoPlay")
        column = layout.column()
        column.active = settings.autoPlay
        column.prop(settings, "clip", placeholder=shown_clip(takes))
        draw_fields(column, settings, ANIMATION.without("autoPlay", "clip", "events").fields)
        draw_fields(layout, settings, [ANIMATION["events"]])
        marked = sorted({f"{take.name}: {name}" for take in takes for _, name in take.markers()})
        paragraph(layout, "\n".join(marked) or "An action's pose markers are events too.", "MARKER")


class SurfacePanel(ClosedPanel):
    bl_idname = "MOONLET_PT_surface"
    bl_label = "Surface"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return bool(context.object and hasattr(context.object.data, "materials"))

    def draw(self, context: bpy.types.Context) -> None:
        self.form().prop(context.object, "visible_shadow", text="Casts Shadows")
        paragraph(self.layout, "Node materials and detail maps are in the Material tab.")


CLASSES = [ComponentMenu, ComponentsPanel, LightPanel, CameraPanel, AutoplayPanel, SurfacePanel]
