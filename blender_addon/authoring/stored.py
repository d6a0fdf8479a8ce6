"""The `moonlet` property of each kind of data-block. `docs/blender.md` has its layout."""

from typing import Any

import bpy
from bpy import props

from ..problems import MoonletError
from ..properties import PATH_OPTIONS, authored, authored_group, authored_rows, peek, touch, with_properties
from ..schema import COMPONENTS, LEVEL, ROW, Field
from . import groups
from .groups import make_group
from .layers import Layer
from .scripts import catalog
from .suggestions import SUGGESTIONS
from .variables import Value, Variable

# Data that says nothing of its format is of format 1.
FORMAT = 1

# These are the parts of the schema that Blender has no settings of its own for.
_BLENDERS_LIGHT = ("type", "color", "energy", "range", "spotSize", "spotBlend", "sunAngle", "castShadows")
LIGHT = ROW["light"].without(*_BLENDERS_LIGHT, "radius", "areaSize")
CAMERA = ROW["camera"].without("type", "active", "clipStart", "clipEnd", "fov", "orthoScale")
ANIMATION = ROW["animation"].without("clips")
SCENE = LEVEL["scene"].without("collisionLayers", "gravity")
NODE_MATERIAL = LEVEL["materials"].without("name")
DETAIL_MAP = LEVEL["detailMaps"].without("name")


def _format() -> object:
    return props.IntProperty(default=FORMAT, options={"HIDDEN"})


def _script_chosen(fields: Any, context: bpy.types.Context) -> None:
    touch(fields)
    catalog.refresh(context.scene)
    catalog.sync_all([fields.id_data])


def _script_names(_fields: object, context: bpy.types.Context, _typed: str) -> list[tuple[str, str]]:
    catalog.refresh(context.scene)
    return [(it.name, it.file.name if it.file else "Standard behavior") for it in catalog.scripts]


_SCRIPT_NAME = authored(
    props.StringProperty,
    name="Script",
    description="A file under the project's scripts folder, or a standard behavior",
    update=_script_chosen,
    search=_script_names,
)
# Not with the others, since the catalog of scripts depends on the module that reads them.
SUGGESTIONS["BLOCK_MAP.behaviors.script"] = _script_names
_TYPES = {
    name: make_group(name, (), script=_SCRIPT_NAME) if name == "SCRIPT" else make_group(name, it.fields)
    for name, it in COMPONENTS.items()
}


@with_properties(
    type=authored(props.StringProperty),
    name=authored(props.StringProperty, name="Name", description="A label that scripts can find it by"),
    is_enabled=authored(
        props.BoolProperty, name="Enabled", description="A disabled component is not exported", default=True
    ),
    is_expanded=props.BoolProperty(name="Expand", default=True),
    variables=authored_rows(Variable),
    # Blender stores only the one that is used.
    **{name: authored_group(group) for name, group in _TYPES.items()},
)
class Component(bpy.types.PropertyGroup):
    @property
    def fields(self) -> Any:
        return getattr(self, self.type)


@with_properties(
    format=_format(),
    override_id=authored(props.StringProperty),
    components=authored_rows(Component),
    animation=authored_group(make_group("animation", ANIMATION.fields)),
)
class ObjectSettings(bpy.types.PropertyGroup):
    pass


LightSettings = make_group("light", LIGHT.fields, format=_format())
CameraSettings = make_group("camera", CAMERA.fields, format=_format())


@with_properties(
    format=_format(),
    file=authored(
        props.StringProperty,
        name="File",
        description="A .material file that stands in for this material in the game",
        subtype="FILE_PATH",
        options=PATH_OPTIONS,
    ),
    use_materials=authored(props.BoolProperty, name="Node Material", description=NODE_MATERIAL.tooltip),
    materials=authored_group(make_group("materials", NODE_MATERIAL.fields)),
    use_detailMaps=authored(props.BoolProperty, name="Detail Map", description=DETAIL_MAP.tooltip),
    detailMaps=authored_group(make_group("detailMaps", DETAIL_MAP.fields)),
)
class MaterialSettings(bpy.types.PropertyGroup):
    pass


@with_properties(
    format=_format(),
    level=props.StringProperty(
        name="Level",
        description="The .scene.json that this scene is exported to",
        subtype="FILE_PATH",
        options=PATH_OPTIONS,
    ),
    exports_on_save=props.BoolProperty(
        name="Export on Save", description="Exports the level whenever this file is saved", default=True
    ),
    debug=authored(props.BoolProperty, name="Debug Build", description=LEVEL["debug"].tooltip, default=True),
    use_world=authored(
        props.BoolProperty,
        name="Use World",
        description="Takes the background, the ambient light and the sky image from the scene's world",
        default=True,
    ),
    settings=authored_group(make_group("scene", SCENE.fields)),
    layers=authored_rows(Layer),
)
class SceneSettings(bpy.types.PropertyGroup):
    pass


CLASSES = [
    *groups.CLASSES,
    Value,
    Variable,
    Layer,
    Component,
    ObjectSettings,
    MaterialSettings,
    SceneSettings,
]
_BLANKS = {each.__name__: props.PointerProperty(type=each) for each in CLASSES}
CLASSES.append(type("MOONLET_PG_blanks", (bpy.types.PropertyGroup,), {"__annotations__": _BLANKS}))
_OWNERS = {
    bpy.types.Object: ObjectSettings,
    bpy.types.Light: LightSettings,
    bpy.types.Camera: CameraSettings,
    bpy.types.Material: MaterialSettings,
    bpy.types.Scene: SceneSettings,
}


def settings_of(owner: bpy.types.ID) -> Any:
    """For reading. Refuses what a newer add-on wrote, since part of it would be left out unnoticed."""
    settings = peek(owner, "moonlet")
    if settings.format > FORMAT:
        raise MoonletError(f'"{owner.name}" was set up with a newer Moonlet add-on. Update this one')
    return settings


def light_fields(lamp: bpy.types.Light) -> Field:
    """Only a spot throws a mask, which the schema's conditions do not say."""
    return LIGHT if lamp.type == "SPOT" else LIGHT.without("mask")


def register() -> None:
    for owner, group in _OWNERS.items():
        owner.moonlet = authored_group(group)
    bpy.types.WindowManager.moonlet_blanks = props.PointerProperty(type=CLASSES[-1])


def unregister() -> None:
    del bpy.types.WindowManager.moonlet_blanks
    for owner in _OWNERS:
        del owner.moonlet
