"""Skins, shape keys and clips. Blender's exporter makes the first two, which are grafted onto our nodes."""

from collections.abc import Iterable

import bpy
import numpy as np

from ..authoring.clips import takes_of
from ..objects import ancestors_of, armature_of, deforms
from ..problems import Problem
from ..schema import Json
from . import stock, understudies, unkeyed
from .baking import Baker, Track
from .gltf import Document
from .meshes import Surface
from .model import Model
from .snapshot import POSE_PARTS, Entity, Source

_OPTIONS = {
    "export_apply": True,
    "export_animations": False,
    "export_current_frame": True,
    "export_all_influences": True,
    # The understudies have their vertex colours as custom attributes.
    "export_attributes": True,
    "export_vertex_color": "NONE",
    # Materials are only needed for their names.
    "export_image_format": "NONE",
}


def add_rigs(model: Model) -> None:
    cast = _Cast(model)
    objects = [obj for obj in bpy.data.objects if obj.session_uid in cast.scopes]
    takes = [take for obj in objects for take in takes_of(obj)]
    deformers = [obj for obj in objects if deforms(obj)]
    if not (takes or deformers):
        return
    with stock.scratch() as made, unkeyed.kept():
        copies = understudies.make([*deformers, *(take.obj for take in takes)], made)
        morphs = _add_meshes(cast, deformers, copies, _new_scene(made)) if deformers else {}
        # Clips need no vertices, which would be deformed for every sample.
        for obj in {*deformers, *(take.obj for take in takes)}:
            copies[obj].modifiers.clear()
        # Not the same scene: one that a window has shown writes each frame's pose back to its objects.
        for name, tracks in Baker(_new_scene(made), copies, morphs, model.snapshot.problems).bake(takes):
            _add_clip(cast, name, tracks)


def _new_scene(made: list[bpy.types.ID]) -> bpy.types.Scene:
    user_scene = bpy.context.scene
    made.append(scene := bpy.data.scenes.new("Rigs"))
    scene.render.fps, scene.render.fps_base = user_scene.render.fps, user_scene.render.fps_base
    scene.frame_current = user_scene.frame_current
    return scene


class _Cast:
    """Finds the entities that an object or a bone has become, one in each instance."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.entities = {it.source: it for it in model.snapshot.entities.values() if it.source}
        self.scopes: dict[int, list[str | None]] = {}
        for source in (it for it in self.entities if not it.bone):
            self.scopes.setdefault(source.uid, []).append(source.scope)

    def of(self, uid: int, bone: str | None = None) -> Iterable[Entity]:
        return filter(
            None, (self.entities.get(Source(scope, uid, bone)) for scope in self.scopes.get(uid, ()))
        )


def _add_meshes(
    cast: _Cast, deformers: list[bpy.types.Object], copies: understudies.Copies, scene: bpy.types.Scene
) -> dict[bpy.types.Object, list[str]]:
    """Gives the names of the morphs of each mesh that has some."""
    held = [*deformers, *filter(None, map(armature_of, deformers))]
    shown = {copies[it]: None for obj in held for it in (obj, *ancestors_of(obj))}
    for copy in shown:
        scene.collection.objects.link(copy)
    try:
        document = stock.export(scene, **_OPTIONS)
    except RuntimeError as error:
        cause = stock.cause_of(error)
        message = "Blender cannot convert the skins and shape keys, so meshes are exported as they stand"
        cast.model.snapshot.problems.append(Problem("unexported-rig", message, cause, deformers[0].name))
        return {}
    names = _Graft(cast, document, {copy.name: obj.session_uid for obj, copy in copies.items()}).run()
    return {obj: names[obj.session_uid] for obj in deformers if names.get(obj.session_uid)}


def _add_clip(cast: _Cast, name: str, tracks: list[Track]) -> None:
    """One glTF animation for each entity that plays it, or else playing it on one would move them all."""
    builder, animations = cast.model.builder, dict[Source, Json]()
    for track in tracks:
        target, sampler = track.target, None
        for entity in (it for it in cast.of(target.uid, target.bone) if _changes(track, it, cast.model)):
            assert entity.source
            sampler = sampler or {
                "input": builder.accessor(track.times, has_bounds=True),
                "output": builder.accessor(
                    track.values.ravel() if target.path == "weights" else track.values
                ),
            }
            player = Source(entity.source.scope, target.driver or target.uid)
            animation = animations.setdefault(player, {"name": name, "channels": [], "samplers": []})
            node = {"node": cast.model.places[entity.id], "path": target.path}
            animation["channels"].append({"sampler": len(animation["samplers"]), "target": node})
            animation["samplers"].append(sampler)
    for animation in animations.values():
        builder.add("animations", animation)


def _changes(track: Track, entity: Entity, model: Model) -> bool:
    """What a clip leaves alone has no track, so that another layer can move it."""
    target, first = track.target, track.values[0]
    # So far, only grafted meshes have been written.
    if target.path == "weights" and "mesh" not in model.node(entity.id):
        return False
    if target.is_keyed or (track.values != first).any():
        return True
    if not target.bone:
        return False
    rest = np.array(entity.pose[POSE_PARTS[target.path]])
    sign = -1 if target.path == "rotation" and rest @ first < 0 else 1
    return bool(np.abs(sign * rest - first).max() > target.tolerance / 4)


class _Graft:
    def __init__(self, cast: _Cast, document: Document, originals: dict[str, int]) -> None:
        self._cast, self._model, self._entities, self._document = cast, cast.model, cast.entities, document
        # For each of the document's nodes, its object's `session_uid` and its bone.
        self._origins: dict[int, tuple[int, str | None]] = {}
        pending = [(index, 0) for index in document.root["scenes"][0].get("nodes", ())]
        while pending:
            index, uid = pending.pop()
            node = document.root["nodes"][index]
            is_object = node["name"] in originals
            self._origins[index] = (originals[node["name"]], None) if is_object else (uid, node["name"])
            pending += [(child, self._origins[index][0]) for child in node.get("children", ())]

    def run(self) -> dict[int, list[str]]:
        """Gives the names of each object's morphs."""
        morphs = {}
        for index, node in enumerate(self._document.root["nodes"]):
            for entity in self._cast.of(*self._origins[index]) if "mesh" in node else ():
                self._add_mesh(entity, node)
                extras = self._document.root["meshes"][node["mesh"]].get("extras", {})
                morphs[self._origins[index][0]] = extras.get("targetNames", [])
        return morphs

    def _copy(self, accessor: int) -> int:
        return self._document.copy_accessor(accessor, self._model.builder)

    def _add_mesh(self, entity: Entity, node: Json) -> None:
        mesh = self._document.root["meshes"][node["mesh"]]
        has_keys = any("targets" in primitive for primitive in mesh["primitives"])
        skin = self._skin(entity, node["skin"]) if "skin" in node else None
        if entity.shape and (skin is not None or (has_keys and "skin" not in node)):
            primitives = [self._primitive(entity, primitive) for primitive in mesh["primitives"]]
            grafted = {key: value for key, value in mesh.items() if key != "name"} | {
                "primitives": primitives
            }
            own = self._model.node(entity.id)
            own |= {"mesh": self._model.builder.share("meshes", grafted)} | (
                {} if skin is None else {"skin": skin}
            )

    def _primitive(self, entity: Entity, primitive: Json) -> Json:
        assert entity.shape
        name = (
            self._document.root["materials"][primitive["material"]]["name"] if "material" in primitive else ""
        )
        known = {uid: self._model.snapshot.materials[uid].name for uid in entity.shape.materials if uid}
        # A linked material's full name ends with its library's.
        uid = next((uid for uid, own in known.items() if name in (own, own.rpartition(" [")[0])), None)
        uid = uid or next(
            (it for it in known if understudies.stand_in_name(it) == name.partition(".")[0]), None
        )
        surface, attributes = self._model.surfaces.get(uid, Surface()), primitive["attributes"]

        uv_maps, kept = entity.shape.geometry.uv_maps, {}
        for number, wanted in enumerate(surface.uv_sets(entity.shape.geometry) if uv_maps else ()):
            place = [it is uv_maps.get(wanted, uv_maps[""]) for it in uv_maps.values()].index(True)
            kept[f"TEXCOORD_{number}"] = attributes.get(f"TEXCOORD_{place}")
        kept |= {key: it for key, it in attributes.items() if not key.startswith(("TEXCOORD", "COLOR", "_"))}
        if surface.color_attribute is not None:
            kept["COLOR_0"] = attributes.get(understudies.paint_name(surface.color_attribute))
        grafted = {
            "attributes": {key: self._copy(it) for key, it in kept.items() if it is not None},
            "indices": self._copy(primitive["indices"]),
            "material": surface.index,
            "targets": [
                {key: self._copy(it) for key, it in each.items()} for each in primitive.get("targets", ())
            ],
        }
        return {key: value for key, value in grafted.items() if value not in (None, [])}

    def _skin(self, entity: Entity, index: int) -> int | None:
        """Nothing if the armature is not in the mesh's own instance."""
        assert entity.source
        skin, joints = self._document.root["skins"][index], []
        for joint in skin["joints"]:
            uid, bone = self._origins[joint]
            if not (armature := self._entities.get(Source(entity.source.scope, uid))):
                return None
            if found := self._entities.get(Source(entity.source.scope, uid, bone)):
                joints.append(self._model.places[found.id])
            else:
                # The exporter adds a bone of its own for vertices that have no weights.
                joints.append(self._model.builder.add("nodes", dict(self._document.root["nodes"][joint])))
                self._model.node(armature.id).setdefault("children", []).append(joints[-1])
        matrices = self._copy(skin["inverseBindMatrices"])
        return self._model.builder.share("skins", {"joints": joints, "inverseBindMatrices": matrices})
