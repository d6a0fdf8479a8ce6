"""What property groups have beyond the schema's fields, by their place in it."""

import json
from contextlib import suppress
from typing import Any

from bpy import props

from ..properties import touch


def _view(kind: Any, blank: Any, key: str, **options: Any) -> object:
    """A widget for the JSON text in the property `key`, which stays all that is stored."""

    def get(group: Any) -> Any:
        with suppress(ValueError, TypeError, OverflowError):
            value = json.loads(getattr(group, key))
            if not isinstance(blank, list):
                return type(blank)(value)
            return [*map(float, value), *blank[len(value) :]][: len(blank)]
        return blank

    def put(group: Any, value: Any) -> None:
        # The first step drops the noise of 32-bit floats.
        setattr(group, key, json.dumps(json.loads(json.dumps(value), parse_float=_rounded)))

    size = {"size": len(blank)} if isinstance(blank, list) else {}
    return kind(name="Value", get=get, set=put, options=set(), **size, **options)


def _rounded(text: str) -> float:
    return float(f"{float(text):.7g}")


def _get_color(stop: Any) -> tuple[float, ...]:
    return stop.color.r, stop.color.g, stop.color.b


def _set_color(stop: Any, color: tuple[float, ...]) -> None:
    stop.color.r, stop.color.g, stop.color.b = color
    touch(stop)


# Babylon's editor shows a colour's numbers as they are, and so do these.
_COLOR: dict[str, Any] = {"subtype": "COLOR_GAMMA", "min": 0, "soft_max": 1}
_INPUT = {
    "as_FLOAT": _view(props.FloatProperty, 0.0, "value", precision=3),
    "as_INT": _view(props.IntProperty, 0, "value"),
    "as_BOOL": _view(props.BoolProperty, False, "value"),
    **{f"as_VECTOR{size}": _view(props.FloatVectorProperty, [0.0] * size, "value") for size in (2, 3, 4)},
    **{
        f"as_COLOR{size}": _view(props.FloatVectorProperty, [1.0] * size, "value", **_COLOR)
        for size in (3, 4)
    },
}
_PARAMETER = {
    "as_float": _view(props.FloatProperty, 0.0, "default", precision=3),
    "as_int": _view(props.IntProperty, 0, "default"),
    "as_bool": _view(props.BoolProperty, False, "default"),
}
_STOP = {"swatch": props.FloatVectorProperty(name="Color", get=_get_color, set=_set_color, **_COLOR)}
# What the last scan found: the row's settings as JSON, and what its block has for an image.
_SCANNED = {name: props.StringProperty(override={"LIBRARY_OVERRIDABLE"}) for name in ("scanned", "address")}

EXTRAS: dict[str, dict[str, object]] = {
    "materials.textures": _SCANNED,
    "materials.inputs": _SCANNED | _INPUT,
    "materials.gradients": _SCANNED,
    "materials.gradients.colorSteps": _STOP,
    "PARTICLE": {f"shows_{it}": props.BoolProperty(name="Expand") for it in ("emission", "motion", "look")},
    "PARTICLE.textures": _SCANNED,
    "MODEL": {f"shows_{it}": props.BoolProperty(name="Expand") for it in ("parts", "submeshes")},
    "ANIMATOR.parameters": _PARAMETER,
}

# What optional fields hold when they are first switched on, as a manifest would give it.
STARTING_VALUES: dict[str, Any] = {
    **{f"MODEL.{it}.scale": [1, 1, 1] for it in ("parts", "attachments")},
    "MODEL.overrides.uvScale": [1, 1],
    "PARTICLE.rate": 30,
    "PARTICLE.burst": 50,
    "PARTICLE.duration": 1,
    "PARTICLE.lifetime": [1, 2],
    "PARTICLE.extents": [1, 1, 1],
    "PARTICLE.direction": [0, 1, 0],
    "PARTICLE.spread": 30,
    "PARTICLE.speed": [1, 2],
    "PARTICLE.gravity": [0, -9.81, 0],
    "PARTICLE.drag": 1,
    "PARTICLE.spin": [-1, 1],
    "PARTICLE.size": [0.1, 0.2],
    "PARTICLE.sizes.item": 1,
    "PARTICLE.bounce": 0.5,
}
