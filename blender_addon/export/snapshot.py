"""A level as plain data. It holds nothing of Blender's, so it outlives an undo and can be compared."""

from dataclasses import dataclass, field
from pathlib import Path

from ..problems import Problem
from ..schema import Json
from .geometry import Geometry

# In the game's axes: a position, a quaternion with w last, and a scale.
Pose = tuple[float, ...]
IDENTITY: Pose = (0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0)
POSE_PARTS = {"translation": slice(0, 3), "rotation": slice(3, 7), "scale": slice(7, 10)}

# By the path that the manifest has for each: the file to copy, or the bytes of a packed one.
Files = dict[str, Path | bytes]


@dataclass(frozen=True)
class Shape:
    geometry: Geometry
    # The `session_uid` of the material in each slot.
    materials: tuple[int | None, ...]
    # A 3 by 3 matrix to bake into the vertices: a shear, which no pose can hold.
    skew: tuple[float, ...] | None = None
    # Poses as 32-bit floats, if it is drawn in those places and not at the origin.
    instances: bytes | None = None
    casts_shadows: bool = True


@dataclass(frozen=True)
class Source:
    """What an entity was made from, which is how skins and clips find it."""

    # The id of the collection instance that it is in, if any.
    scope: str | None
    uid: int
    bone: str | None = None


@dataclass(frozen=True)
class Entity:
    id: str
    name: str
    parent: str | None
    pose: Pose
    visible: bool = True
    shape: Shape | None = None
    # Its components and blocks. What is no object, such as a bone, has no row.
    row: Json | None = None
    # Custom properties.
    extras: Json = field(default_factory=dict)
    # As glTF has them.
    lamp: Json | None = None
    lens: Json | None = None
    # Whether it has a skin or shape keys, and what its clips are made of. Only an export sends those.
    deforms: bool = False
    takes: tuple[object, ...] = ()
    source: Source | None = field(default=None, compare=False)
    # The `session_uid` of the scene's object that stands for it.
    owner: int = field(default=0, compare=False)


@dataclass(frozen=True)
class Material:
    name: str
    # Differs whenever anything but the tint does.
    structure: str
    # The plain numbers that the live link sends by themselves.
    tint: Json
    # The colour attribute that it reads; "" is the mesh's default one.
    color_attribute: str | None
    # The UV maps that it names.
    uv_maps: tuple[str, ...]


@dataclass
class Snapshot:
    entities: dict[str, Entity] = field(default_factory=dict)
    materials: dict[int, Material] = field(default_factory=dict)
    # The manifest's `debug`, `scene` and the lists for materials. A prefab has only the lists.
    settings: Json = field(default_factory=dict)
    files: Files = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
