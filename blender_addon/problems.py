"""Problems, in the same form whether the add-on or the player found them."""

from dataclasses import dataclass, fields

from .schema import Json


@dataclass(frozen=True)
class Problem:
    code: str
    message: str
    hint: str | None = None
    # The name of the object concerned.
    entity: str | None = None
    severity: str = "warning"
    file: str | None = None
    line: int | None = None
    path: str | None = None
    hook: str | None = None

    @staticmethod
    def from_player(raw: object) -> "Problem | None":
        """Nothing for what is not one."""
        given = raw.items() if isinstance(raw, dict) else ()
        known = {field.name: int if field.name == "line" else str for field in fields(Problem)}
        parts: Json = {key: value for key, value in given if key in known and isinstance(value, known[key])}
        return Problem(**parts) if {"code", "message"} <= parts.keys() else None

    @property
    def script_place(self) -> str:
        """A line of the manifest is of no use to someone who edits the scene."""
        is_exported = (self.file or "").endswith((".scene.json", ".glb"))
        return "" if is_exported else ":".join(str(part) for part in (self.file, self.line) if part)

    def __str__(self) -> str:
        text = ": ".join(part for part in (self.script_place, self.entity, self.message) if part)
        return f"{text} ({self.hint})" if self.hint else text


class MoonletError(Exception):
    """Something asked for cannot be done. Its text is for the user."""
