"""Where a scene's level goes, and which project that is in."""

import os
from pathlib import Path

import bpy

from .properties import peek

SUFFIX = ".scene.json"


def absolute(path: str, library: bpy.types.Library | None = None) -> Path:
    # Not `resolve`: a link inside a project belongs to it, wherever it leads.
    return Path(os.path.normpath(Path(bpy.path.abspath(path, library=library)).expanduser().absolute()))


def manifest_path(path: str) -> Path:
    """What the user typed, with the ending that a manifest has."""
    full = absolute(path)
    if path.endswith(("/", "\\")) or not full.name:
        return full / f"Main{SUFFIX}"
    return full.with_name(level_name(full) + SUFFIX)


def level_name(manifest: Path) -> str:
    return manifest.name.removesuffix(".glb").removesuffix(".json").removesuffix(".scene") or "Main"


def glb_of(manifest: Path) -> Path:
    return manifest.with_name(f"{level_name(manifest)}.glb")


def project_around(path: Path) -> Path | None:
    return next((folder for folder in path.parents if (folder / "moonlet.toml").is_file()), None)


def package_around(path: Path) -> Path | None:
    """The nearest folder that is a mod or a project."""
    marks = ("mod.toml", "moonlet.toml")
    return next((folder for folder in path.parents if any((folder / it).is_file() for it in marks)), None)


def root_of(manifest: Path) -> Path:
    """The folder that the player takes for a level's project."""
    return project_around(manifest) or manifest.parent


def default_level(project: Path) -> Path:
    name, scene = Path(bpy.data.filepath).stem or "Main", bpy.context.scene
    others = {chosen_level(it) for it in bpy.data.scenes if it != scene}
    is_taken = project / "levels" / (name + SUFFIX) in others
    return project / "levels" / ((f"{name} {bpy.path.clean_name(scene.name)}" if is_taken else name) + SUFFIX)


def chosen_level(scene: bpy.types.Scene) -> Path | None:
    chosen = peek(scene, "moonlet").level
    # Until the file is saved, there is nothing for a path to be relative to.
    if not chosen or (chosen.startswith("//") and not bpy.data.filepath):
        return None
    # A copy of a scene has its path too, and must not write over the original's level.
    older = (it for it in bpy.data.scenes if it.session_uid < scene.session_uid and not it.library)
    return None if any(peek(it, "moonlet").level == chosen for it in older) else manifest_path(chosen)


def level_of(scene: bpy.types.Scene) -> Path | None:
    """The scene's own choice, or else a place in the project that its file is in."""
    if chosen := chosen_level(scene):
        return chosen
    project = project_around(Path(bpy.data.filepath)) if bpy.data.filepath else None
    return default_level(project) if project else None


def project_of(scene: bpy.types.Scene) -> Path | None:
    level = level_of(scene)
    return root_of(level) if level else None


def palette_path(path: str) -> Path:
    """What the user typed, with the ending that a palette has."""
    full = absolute(path)
    if path.endswith(("/", "\\")) or not full.name:
        return full / _palette_name()
    return full.with_name(full.name.removesuffix(".glb") + ".glb")


def palette_of(scene: bpy.types.Scene) -> Path | None:
    """In the mod or the project that its file is in, or else in its level's project."""
    level = chosen_level(scene)
    package = package_around(Path(bpy.data.filepath)) if bpy.data.filepath else None
    package = package or (package_around(level) if level else None)
    return package / "blocks" / _palette_name() if package else None


def _palette_name() -> str:
    return f"{Path(bpy.data.filepath).stem or 'Palette'}.glb"


def remember_level(scene: bpy.types.Scene, manifest: Path, blend: str = "") -> None:
    scene.moonlet.level = relative_to_blend(manifest, blend)


def relative_to_blend(file: Path, blend: str = "") -> str:
    """Where it can be, so that the two may be moved together."""
    blend = blend or bpy.data.filepath
    # Windows has no relative path to another drive.
    if blend and Path(blend).drive == file.drive:
        return "//" + Path(os.path.relpath(file, Path(blend).parent)).as_posix()
    return str(file)


def local_folder(project: Path) -> Path:
    """For what belongs to this machine alone."""
    folder = project / ".moonlet" / "local"
    folder.mkdir(parents=True, exist_ok=True)
    if not (folder / ".gitignore").exists():
        (folder / ".gitignore").write_text("*\n", encoding="utf-8")
    return folder
