"""The triangles of an object's MODEL, which are drawn in the viewport and never exported."""

from typing import Any

import bpy
import numpy as np

from ..authoring import components, models
from ..axes import TO_BLENDER
from ..export.geometry import Array
from .wireframes import transformed


def model_of(obj: bpy.types.Object) -> Any:
    return next((it.MODEL for it in components.enabled(obj) if it.type == "MODEL"), None)


def triangles_of(obj: bpy.types.Object) -> Array:
    """Three points each, in the object's space."""
    found = [np.zeros((0, 3))]
    if fields := model_of(obj):
        outline = models.outline_of(fields)
        for node, (place, is_shown) in zip(outline.nodes, models.arrangement(fields, outline), strict=True):
            if is_shown and node["corners"]:
                corners = np.array(node["corners"], float).reshape(-1, 3)
                found.append(transformed(np.array(place @ TO_BLENDER), corners))
    return np.concatenate(found)


def shades_of(triangles: Array) -> Array:
    """A colour for each point, as of clay that is lit from above."""
    corners = triangles.reshape(-1, 3, 3)
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    normals /= np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-20)
    light = (0.5 + 0.3 * normals @ (0.33, -0.45, 0.83)).repeat(3)
    return np.column_stack([light * 0.9, light * 0.95, light, np.ones_like(light)])
