"""Measures models with Blender's own glTF importer, as a reference for Moonlet's.

    python measure_models.py OUT.json MODEL...

OUT.json maps each path, as given, to {"triangles": N, "bounds": {"min": [...], "max": [...]}}. The figures
cover the default scene (the first if the file names none, or every node if it has no scenes) in glTF's axes,
with no animation applied. The bounds hold every vertex, those of points and lines too, and are null if there
is none.
"""

import argparse
import importlib
import json
import logging
from pathlib import Path
from typing import TypedDict
from unittest import mock

import bpy
import numpy as np
from numpy.typing import NDArray


class Bounds(TypedDict):
    min: list[float]
    max: list[float]


class Measurement(TypedDict):
    triangles: int
    bounds: Bounds | None


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure models with Blender's glTF importer.")
    parser.add_argument("out", type=Path, metavar="OUT.json")
    parser.add_argument("models", nargs="+", metavar="MODEL")
    arguments = parser.parse_args()

    bpy.ops.wm.read_factory_settings(use_empty=True)
    logging.disable(logging.INFO)
    results = {}
    for model in arguments.models:
        try:
            objects = import_unanimated(Path(model))
        except RuntimeError as error:
            raise SystemExit(f"{model}: {error}".strip()) from error
        results[model] = measure(objects)
    arguments.out.write_text(json.dumps(results, indent=2) + "\n", encoding="utf-8")


def import_unanimated(model: Path) -> list[bpy.types.Object]:
    """Replaces the open scene with the model's default scene, and gives the objects in it."""
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    # The importer always plays the first clip, which overwrites transforms, poses and morph weights for
    # good. It has no option to leave clips out, so that step is switched off.
    importer = importlib.import_module("io_scene_gltf2.blender.imp.scene").BlenderScene
    with mock.patch.object(importer, "create_animations") as create_animations:
        bpy.ops.import_scene.gltf(
            filepath=str(model.resolve()),
            import_pack_images=False,
            # Bones would be drawn with an icosphere, which is a mesh in the scene.
            disable_bone_shape=True,
            # Each glTF scene becomes a Blender scene, and the open one holds only the default.
            import_scene_as_collection=False,
        )
    # Nodes that belong to no scene arrive in a child collection.
    (document,) = create_animations.call_args.args
    collection = bpy.context.scene.collection
    return list(collection.objects if document.data.scenes else collection.all_objects)


def measure(objects: list[bpy.types.Object]) -> Measurement:
    depsgraph = bpy.context.evaluated_depsgraph_get()
    triangles = 0
    extremes = []
    # GPU instances arrive as ordinary objects.
    for original in objects:
        obj = original.evaluated_get(depsgraph)
        if obj.type == "MESH" and obj.data.vertices:
            # The importer makes no face but triangles.
            triangles += len(obj.data.polygons)
            points = world_vertices(obj)
            extremes += [points.min(axis=1), points.max(axis=1)]
    if not extremes:
        return {"triangles": 0, "bounds": None}
    low, high = np.min(extremes, axis=0), np.max(extremes, axis=0)
    return {"triangles": triangles, "bounds": {"min": low.tolist(), "max": high.tolist()}}


def world_vertices(obj: bpy.types.Object) -> NDArray[np.float64]:
    """The world positions of the vertices, as one row for each of glTF's axes."""
    mesh = obj.data
    positions = np.empty(len(mesh.vertices) * 3, dtype=np.float32)
    mesh.attributes["position"].data.foreach_get("vector", positions)
    matrix = np.array(obj.matrix_world, dtype=np.float64)
    x, y, z = np.einsum("ij,vj->iv", matrix[:3, :3], positions.reshape(-1, 3)) + matrix[:3, 3:]
    return np.stack([x, z, -y])


if __name__ == "__main__":
    main()
