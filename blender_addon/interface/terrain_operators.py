"""A terrain's surface as a mesh, to place things on."""

import bpy
import numpy as np

from ..authoring import components
from ..export.geometry import Array
from ..problems import MoonletError
from ..project import absolute
from .base import Operator, is_editable

# Along each side. A larger map is thinned out.
_MAX_SAMPLES = 513
_MARK = "moonlet_terrain_preview"


class PreviewTerrain(Operator):
    """Show the terrain as a mesh to snap objects to, or bring that up to date. It is never exported"""

    bl_idname = "moonlet.preview_terrain"
    bl_label = "Preview Surface"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return is_editable(context.object)

    def run(self, context: bpy.types.Context) -> None:
        obj = context.object
        fields = next((it.fields for it in components.enabled(obj) if it.type == "TERRAIN"), None)
        if not fields:
            raise MoonletError(f'"{obj.name}" has no Terrain')
        mesh = _mesh(_heights(fields.file, obj.library), np.array(fields.size))
        for old in [it for it in obj.children if _MARK in it]:
            data = old.data
            bpy.data.objects.remove(old)
            if not data.users:
                bpy.data.meshes.remove(data)
        preview = bpy.data.objects.new(f"{obj.name} Preview", mesh)
        preview.parent, preview.hide_render, preview.hide_select, preview[_MARK] = obj, True, True, True
        obj.users_collection[0].objects.link(preview)


def _heights(path: str, library: bpy.types.Library | None) -> Array:
    """From 0 to 1, with the bottom row first."""
    file = absolute(path, library)
    if not file.is_file():
        raise MoonletError(f'There is no height map "{path}"')
    if file.suffix.lower() in (".r16", ".raw"):
        side = int((file.stat().st_size / 2) ** 0.5)
        if side < 2 or side * side * 2 != file.stat().st_size:
            raise MoonletError(f"{file.name} is no square of 16-bit samples")
        return np.asarray(np.fromfile(file, "<u2").reshape(side, side)[::-1] / 65535)
    image = bpy.data.images.load(str(file))
    try:
        image.colorspace_settings.is_data = True
        width, height = image.size
        if min(width, height) < 2:
            raise MoonletError(f"{file.name} is no image of at least 2 by 2 pixels")
        pixels = np.empty(width * height * image.channels, np.float32)
        image.pixels.foreach_get(pixels)
        return pixels.reshape(height, width, -1)[:, :, 0].astype(float)
    finally:
        bpy.data.images.remove(image)


def _mesh(heights: Array, size: Array) -> bpy.types.Mesh:
    rows, columns = (
        np.linspace(0, it - 1, min(it, _MAX_SAMPLES)).round().astype(int) for it in heights.shape
    )
    x, y = np.meshgrid(columns / columns[-1] - 0.5, rows / rows[-1] - 0.5)
    points = np.stack([x, y, heights[np.ix_(rows, columns)]], axis=-1).reshape(-1, 3) * size
    width = len(columns)
    corners = np.arange(len(points)).reshape(-1, width)[:-1, :-1].reshape(-1, 1)
    # Split as the game's cells are.
    faces = (corners + np.array([0, 1, width + 1, 0, width + 1, width])).reshape(-1, 3)
    mesh = bpy.data.meshes.new("Terrain Preview")
    mesh.from_pydata(points.tolist(), [], faces.tolist(), shade_flat=False)
    return mesh


CLASSES = [PreviewTerrain]
