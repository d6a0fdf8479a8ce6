"""A block's name, which is `theme.name.colliderType[.softness]`."""

import string
from dataclasses import dataclass
from itertools import product

COLLIDERS = {
    "full": "The whole cell, whatever the model looks like",
    "wedge": "A ramp that rises toward +Y",
    "iwedge": "The other half of the cell: an overhang",
    "aabb": "The box of each proxy mesh, along the cell's axes",
    "obb": "The proxy's triangles",
    "ladder": "The box of each proxy mesh, which only characters touch, and climb toward +Y",
    "none": "Nothing",
}
PATTERN = "theme.name.colliderType"


@dataclass(frozen=True)
class BlockName:
    """The first four parts, as they are written."""

    theme: str
    name: str
    collider: str
    softness: str = ""

    @staticmethod
    def parse(text: str) -> "BlockName | None":
        """Nothing for a name that does not make a block."""
        if len(parts := text.split(".")) < 3:
            return None
        return BlockName(parts[0], parts[1], parts[2], "".join(parts[3:4]))

    def __str__(self) -> str:
        tail = [self.softness] if self.softness else []
        return ".".join((self.theme, self.name, self.collider, *tail))

    @property
    def collides_as(self) -> str:
        return self.collider if self.collider in COLLIDERS else "full"

    @property
    def uses_proxy(self) -> bool:
        return self.collider in ("aabb", "obb", "ladder")


def flaw_of(name: str) -> tuple[str, str] | None:
    """What is wrong with a block's name, and what to do."""
    match name.split("."):
        case [_, _, collider, *_] if collider not in COLLIDERS:
            distance, nearest = min(
                ((_distance(collider.lower(), it), it) for it in COLLIDERS), key=lambda pair: pair[0]
            )
            is_slip = distance <= max(len(collider) // 3, 1)
            hint = f'did you mean "{nearest}"?' if is_slip else f"use one of {', '.join(COLLIDERS)}"
            return f'"{collider}" is no collider type, so it collides as "full"', hint
        case [_, _, _, *_, last] if not last.strip(string.digits):
            flaw = f'it ends in ".{last}", which Blender adds to a copy, and which is no softness'
            return flaw, "take the number off, and give the block a name of its own"
        case [_, _, _, _, _, *_]:
            return "its name has more than four parts", f"name it {PATTERN}, with an optional .softness"
    return None


def _distance(typed: str, known: str) -> int:
    """How many letters must be added, dropped, changed or swapped, which is how the game suggests too."""
    costs = [[i + j for j in range(len(known) + 1)] for i in range(len(typed) + 1)]
    for (i, a), (j, b) in product(enumerate(typed), enumerate(known)):
        options = [costs[i][j] + (a != b), costs[i][j + 1] + 1, costs[i + 1][j] + 1]
        if i and j and (a, typed[i - 1]) == (known[j - 1], b):
            options.append(costs[i - 1][j - 1] + 1)
        costs[i + 1][j + 1] = min(options)
    return costs[-1][-1]
