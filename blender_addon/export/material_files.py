"""Writes a material as a `.material` file, with its images beside it."""

import json
from pathlib import Path

import bpy

from ..authoring.values import short
from ..changes import changes
from ..problems import MoonletError
from ..schema import Json
from . import materials, swatches
from .gltf import Builder, Document
from .writing import replace_all

_VERSION = 1
_SUFFIXES = {"image/jpeg": ".jpg", "image/webp": ".webp"}


def write(material: bpy.types.Material, file: Path) -> None:
    builder = Builder()
    with changes.muted():
        converted = swatches.convert({material.session_uid: materials.describe(material)[0]}, builder, [])
    document = Document.read(builder.finish())
    form = document.root["materials"][converted[material.session_uid].index]
    fields, images = _values(form), dict[Path, Path | bytes]()
    for key, reference in _textures(form).items():
        image = document.root["images"][document.root["textures"][reference["index"]]["source"]]
        fields[key] = (
            f"{file.stem}.{key.removesuffix('Texture')}{_SUFFIXES.get(image.get('mimeType'), '.png')}"
        )
        images[file.with_name(fields[key])] = document.bytes_of(image["bufferView"])
        mapping = reference.get("extensions", {}).get("KHR_texture_transform", {})
        for own, theirs in (("uvScale", "scale"), ("uvOffset", "offset")):
            if theirs in mapping:
                fields.setdefault(own, [*map(short, mapping[theirs])])
    lines = ",\n".join(
        f"  {json.dumps(key)}: {json.dumps(it, ensure_ascii=False)}" for key, it in fields.items()
    )
    try:
        replace_all(images | {file: f"{{\n{lines}\n}}\n".encode()})
    except OSError as error:
        raise MoonletError(f"{file} cannot be written: {error}") from error


def _values(form: Json) -> Json:
    surface, extensions = form.get("pbrMetallicRoughness", {}), form.get("extensions", {})
    *color, alpha = map(short, surface.get("baseColorFactor", [1] * 4))
    strength = extensions.get("KHR_materials_emissive_strength", {}).get("emissiveStrength", 1)
    fields = {
        "material": _VERSION,
        "color": color,
        "alpha": alpha,
        "alphaMode": form.get("alphaMode", "OPAQUE"),
        "metallic": short(surface.get("metallicFactor", 1)),
        "roughness": short(surface.get("roughnessFactor", 1)),
        "emission": [short(channel * strength) for channel in form.get("emissiveFactor", [0] * 3)],
        "culling": "NONE" if form.get("doubleSided") else "BACK",
    }
    rarer = {
        "alphaCutoff": form.get("alphaCutoff"),
        "normalScale": form.get("normalTexture", {}).get("scale"),
        "occlusionStrength": form.get("occlusionTexture", {}).get("strength"),
    }
    fields |= {key: short(value) for key, value in rarer.items() if value is not None}
    return fields | ({"unlit": True} if "KHR_materials_unlit" in extensions else {})


def _textures(form: Json) -> dict[str, Json]:
    names = {"baseColorTexture": "colorTexture", "emissiveTexture": "emissionTexture"}
    entries = (*form.get("pbrMetallicRoughness", {}).items(), *form.items())
    return {names.get(key, key): value for key, value in entries if key.endswith("Texture")}
