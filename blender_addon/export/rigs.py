"""Skins, shape keys and clips. Blender's exporter makes them, and they are grafted onto our nodes."""

from collections.abc import Iterable

import bpy

from ..authoring.clips import clip_names, spare_actions
from ..problems import Problem
from ..schema import Json
from . import stock, unkeyed
from .gltf import Document
from .meshes import Surface
from .model import Model
from .pieces import armature_of
from .placement import ancestors_of
from .snapshot import Entity, Source

_OPTIONS = {
    "export_apply": True,
    "export_lights": True,
    "export_cameras": True,
    "export_current_frame": True,
    "export_all_influences": True,
    # Materials are only needed for their names.
    "export_image_format": "NONE",
    "export_merge_animation": "NLA_TRACK",
    # Or else a file's only armature would get every action in it.
    "export_anim_single_armature": False,
}


def add_rigs(model: Model) -> None:
    entities = {it.source: it for it in model.snapshot.entities.values() if it.source}
    uids = {source.uid for source in entities}
    movers = [
        obj for obj in bpy.data.objects if obj.session_uid in uids and (_deforms(obj) or clip_names(obj))
    ]
    if not movers:
        return
    try:
        document, originals = _export_copies(movers)
    except RuntimeError as error:
        cause = next((it for it in reversed(str(error).splitlines()) if "Error" in it), str(error))
        message = "Blender cannot convert the skins and clips, so objects are exported as they stand"
        model.snapshot.problems.append(Problem("unexported-rig", message, cause, movers[0].name))
        return
    _Graft(model, document, originals, entities).run()


def _deforms(obj: bpy.types.Object) -> bool:
    return obj.type == "MESH" and bool(armature_of(obj) or obj.data.shape_keys)


def _export_copies(movers: list[bpy.types.Object]) -> tuple[Document, dict[str, int]]:
    """Sampling clips poses objects and steps through frames, which must not happen to the user's own."""
    held = [*movers, *filter(None, map(armature_of, movers))]
    objects = list({it: None for obj in held for it in (obj, *ancestors_of(obj))})
    with stock.scratch() as made, unkeyed.kept():
        user_scene = bpy.context.scene
        made.append(scene := bpy.data.scenes.new("Rigs"))
        scene.render.fps, scene.render.fps_base = user_scene.render.fps, user_scene.render.fps_base
        scene.frame_current = user_scene.frame_current
        made.append(no_mesh := bpy.data.meshes.new("Nothing"))
        for obj in (it for it in objects if it.mode == "EDIT"):
            obj.update_from_editmode()
        spares = {obj: spare_actions(obj) for obj in objects}
        copies = {obj: obj.copy() for obj in objects}
        made += copies.values()
        for obj, copy in copies.items():
            copy.name, copy.hide_viewport, copy.instance_type = f"moonlet {obj.session_uid}", False, "NONE"
            if _deforms(obj) and obj.data.shape_keys:
                copy.data = obj.data.copy()
                made.append(copy.data)
            elif obj.type == "MESH" and not _deforms(obj):
                copy.modifiers.clear()
                copy.data = no_mesh
            for action in spares[obj]:
                track = (copy.animation_data or copy.animation_data_create()).nla_tracks.new()
                track.strips.new(action.name, 0, action)
                track.name, track.mute = action.name, True
            _retarget(copy, copies)
            scene.collection.objects.link(copy)
        originals = {copy.name: obj.session_uid for obj, copy in copies.items()}
        return stock.export(scene, **_OPTIONS), originals


def _retarget(copy: bpy.types.Object, copies: dict[bpy.types.Object, bpy.types.Object]) -> None:
    if copy.parent:
        # Setting a parent resets these.
        kept = {name: getattr(copy, name) for name in ("parent_type", "parent_bone")}
        kept["matrix_parent_inverse"] = copy.matrix_parent_inverse.copy()
        copy.parent = copies[copy.parent]
        for name, value in kept.items():
            setattr(copy, name, value)
    bones = copy.pose.bones if copy.pose else ()
    constraints = [*copy.constraints, *(it for bone in bones for it in bone.constraints)]
    animations = (it and it.animation_data for it in (copy, getattr(copy.data, "shape_keys", None)))
    drivers = (curve.driver for animation in animations if animation for curve in animation.drivers)
    holders = [
        *copy.modifiers,
        *constraints,
        *(it for each in constraints for it in getattr(each, "targets", ())),
    ]
    holders += [target for driver in drivers for variable in driver.variables for target in variable.targets]
    for holder in holders:
        for name in ("object", "target", "pole_target", "id"):
            if isinstance(target := getattr(holder, name, None), bpy.types.Object) and target in copies:
                setattr(holder, name, copies[target])


class _Graft:
    def __init__(
        self, model: Model, document: Document, originals: dict[str, int], entities: dict[Source, Entity]
    ) -> None:
        self._model, self._document, self._entities = model, document, entities
        self._scopes: dict[int, list[str | None]] = {}
        for source in (it for it in entities if not it.bone):
            self._scopes.setdefault(source.uid, []).append(source.scope)
        # For each of the document's nodes, its object's `session_uid` and its bone.
        self._origins: dict[int, tuple[int, str | None]] = {}
        pending = [(index, 0) for index in document.root["scenes"][0].get("nodes", ())]
        while pending:
            index, uid = pending.pop()
            node = document.root["nodes"][index]
            is_object = node["name"] in originals
            self._origins[index] = (originals[node["name"]], None) if is_object else (uid, node["name"])
            pending += [(child, self._origins[index][0]) for child in node.get("children", ())]

    def run(self) -> None:
        for index, node in enumerate(self._document.root["nodes"]):
            for entity in self._entities_of(index) if "mesh" in node else ():
                self._add_mesh(entity, node)
        for animation in self._document.root.get("animations", ()):
            self._add_clip(animation)

    def _entities_of(self, index: int) -> Iterable[Entity]:
        uid, bone = self._origins[index]
        return filter(
            None, (self._entities.get(Source(scope, uid, bone)) for scope in self._scopes.get(uid, ()))
        )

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
        name = "material" in primitive and self._document.root["materials"][primitive["material"]]["name"]
        known = {uid: self._model.snapshot.materials[uid].name for uid in entity.shape.materials if uid}
        # A linked material's full name ends with its library's.
        uid = next((uid for uid, own in known.items() if name in (own, own.rpartition(" [")[0])), None)
        surface, attributes = self._model.surfaces.get(uid, Surface()), primitive["attributes"]

        uv_maps, kept = entity.shape.geometry.uv_maps, {}
        for number, wanted in enumerate(surface.uv_maps if uv_maps else ()):
            place = [it is uv_maps.get(wanted, uv_maps[""]) for it in uv_maps.values()].index(True)
            kept[f"TEXCOORD_{number}"] = attributes.get(f"TEXCOORD_{place}")
        kept |= {key: it for key, it in attributes.items() if not key.startswith(("TEXCOORD", "COLOR"))}
        kept["COLOR_0"] = None if surface.color_attribute is None else attributes.get("COLOR_0")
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

    def _add_clip(self, animation: Json) -> None:
        samplers: list[Json] = []
        channels = []
        for channel in animation["channels"]:
            path, sampler = channel["target"]["path"], animation["samplers"][channel["sampler"]]
            targets = [it for it in self._entities_of(channel["target"]["node"]) if self._can_play(it, path)]
            for entity in targets:
                target = {"node": self._model.places[entity.id], "path": path}
                channels.append({"sampler": len(samplers), "target": target})
            if targets:
                samplers.append(sampler | {key: self._copy(sampler[key]) for key in ("input", "output")})
        if channels:
            self._model.builder.add(
                "animations", {"name": animation["name"], "channels": channels, "samplers": samplers}
            )

    def _can_play(self, entity: Entity, path: str) -> bool:
        # So far, only grafted meshes have been written.
        return path != "weights" or "mesh" in self._model.node(entity.id)
