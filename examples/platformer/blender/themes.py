"""The colours and the light of each place."""

from dataclasses import dataclass, replace

from clay import Paint
from shapes import Triple


@dataclass(frozen=True)
class Theme:
    name: str
    # At night, islands float and plants glow. By day they stand in the sea.
    is_night: bool
    # The sky's colour at each of some degrees above the horizon.
    sky: dict[float, int]
    sky_light: float
    sun: int
    sun_energy: float
    sun_from: Triple
    fog: float
    cloud: Paint
    turf: tuple[int, int, int]
    # By day, the bottom and top of two strata that take turns.
    cliff: tuple[int, ...]
    leaves: tuple[Paint, Paint]
    petals: tuple[int, int, int]


NOON = Theme(
    "noon",
    is_night=False,
    sky={-90: 0x9FD0C8, -8: 0xA5DDE8, 0: 0xDDF3F7, 5: 0xA3DDFA, 16: 0x55B0F5, 40: 0x3D8CE8, 90: 0x86A8E0},
    sky_light=1,
    sun=0xFFEBC8,
    sun_energy=3.1,
    sun_from=(-6, -4, 8),
    fog=0.0042,
    cloud=(0xB9CDF0, 0xFFFFFF, 0xFFFFFF),
    turf=(0x3C9440, 0x6DBE45, 0xA5D955),
    cliff=(0xB9703E, 0xE09A5C, 0xE0B070, 0xFAD9A0),
    leaves=((0x1F7A4D, 0x4DB04A, 0xB5E05A), (0xD9588F, 0xFF9DBB, 0xFFDDE3)),
    petals=(0xFFFFFF, 0xFFD23F, 0xFF7BA6),
)

SUNSET = replace(
    NOON,
    name="sunset",
    sky={
        -90: 0x8A78B0,
        -6: 0xE8A0A0,
        0: 0xFFD9A0,
        3: 0xFFB68C,
        8: 0xEE8AA0,
        16: 0x9468C0,
        30: 0x454A9E,
        90: 0x98B0E0,
    },
    sun=0xFFE2B8,
    sun_energy=3.4,
    sun_from=(-6, -7, 5),
    cloud=(0xC070B0, 0xFF9FA0, 0xFFD0A8),
)

NIGHT = Theme(
    "night",
    is_night=True,
    sky={
        -90: 0x6058B0,
        -50: 0x3C3488,
        -25: 0x352A78,
        -6: 0x63409C,
        0: 0x8A55AE,
        5: 0x4B3A94,
        15: 0x1F2266,
        35: 0x0E1340,
        90: 0x5A70B8,
    },
    sky_light=1.15,
    sun=0xCFDAFF,
    sun_energy=2.3,
    sun_from=(5, -4, 8),
    fog=0.007,
    cloud=(0x241C5C, 0x40388C, 0x7068B8),
    turf=(0x1D5A80, 0x25889A, 0x48BDB0),
    cliff=(0x5A48A8, 0x7A62C8, 0xA888E8, 0x8068D0, 0xC0A0F5, 0x7058B8),
    leaves=((0x4A2C9C, 0x9A4FD0, 0xF08AE0), (0x17508C, 0x2B96C4, 0x8AF0F0)),
    petals=(0x6CF5FF, 0xFFD66B, 0xFF7BE0),
)
