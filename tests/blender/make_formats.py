"""Makes the FBX fixture of tests/formats, and measures it and the samples, all with Blender.

python make_formats.py FIXTURES SAMPLES
"""

import json
import math
import sys
from pathlib import Path

import bpy


def main(fixtures: Path, samples: Path) -> None:
    figures = {"rig.fbx": make_rig(fixtures / "rig.fbx")}
    for path in sorted([*samples.glob("obj/*.obj"), *samples.glob("fbx/*.fbx")]):
        bpy.ops.wm.read_factory_settings(use_empty=True)
        (bpy.ops.wm.obj_import if path.suffix == ".obj" else bpy.ops.wm.fbx_import)(filepath=str(path))
        figures[f"{path.parent.name}/{path.name}"] = {"rest": measure()}
    lines = [f"  {json.dumps(name)}: {json.dumps(figure)}" for name, figure in figures.items()]
    (fixtures / "blender.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


def make_rig(path: Path) -> dict[str, dict[str, object]]:
    """A lamp, a camera, and a column that a bone bends and a shape key swells in one second."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.render.fps, scene.frame_start, scene.frame_end = 30, 1, 31
    bpy.ops.object.armature_add(location=(1, 2, 0))
    rig = bpy.context.object
    rig.name = "Rig"
    bpy.ops.mesh.primitive_cube_add(size=1, location=(0, 0, 0))
    column = bpy.context.object
    column.name, column.parent = "Column", rig
    for vertex in column.data.vertices:
        vertex.co.z = 2 if vertex.co.z > 0 else 0
    column.vertex_groups.new(name="Bone").add(
        [it.index for it in column.data.vertices if it.co.z], 1, "REPLACE"
    )
    column.modifiers.new("Skin", "ARMATURE").object = rig
    column.shape_key_add(name="Basis")
    swell = column.shape_key_add(name="Swell")
    for point in swell.data:
        point.co.x *= 3
    material = bpy.data.materials.new("Red paint")
    material.use_nodes = True
    inputs = material.node_tree.nodes["Principled BSDF"].inputs
    for name, value in {
        "Base Color": (1, 0, 0, 1),
        "Metallic": 0.75,
        "Roughness": 0.25,
        "Alpha": 0.5,
    }.items():
        inputs[name].default_value = value
    column.data.materials.append(material)
    bone = rig.pose.bones["Bone"]
    bone.rotation_mode = "XYZ"
    for frame, share in [(1, 0), (31, 1)]:
        bone.rotation_euler.x, swell.value = share * math.pi / 2, share
        bone.keyframe_insert("rotation_euler", frame=frame)
        swell.keyframe_insert("value", frame=frame)
    bpy.ops.object.light_add(type="SUN", location=(0, 0, 5))
    bpy.ops.object.camera_add(location=(1, -8, 1), rotation=(math.pi / 2, 0, 0))
    scene.frame_set(1)
    bpy.ops.export_scene.fbx(
        filepath=str(path),
        add_leaf_bones=False,
        bake_anim_use_all_actions=False,
        bake_anim_use_nla_strips=False,
    )
    figures = {}
    for name, frame in {"rest": 1, "half": 16}.items():
        scene.frame_set(frame)
        figures[name] = measure()
    return figures


def measure() -> dict[str, object]:
    """The triangles and the bounds of all meshes, with +Y up."""
    graph = bpy.context.evaluated_depsgraph_get()
    points, triangles = [], 0
    for source in bpy.context.scene.objects:
        if source.type == "MESH":
            evaluated = source.evaluated_get(graph)
            mesh = evaluated.to_mesh()
            triangles += len(mesh.loop_triangles)
            points += [(it.x, it.z, -it.y) for it in (evaluated.matrix_world @ it.co for it in mesh.vertices)]
    axes = list(zip(*points, strict=True))
    return {
        "triangles": triangles,
        "min": [round(min(axis), 5) for axis in axes],
        "max": [round(max(axis), 5) for axis in axes],
    }


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
