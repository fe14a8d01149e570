"""The playground's colours."""

from surefoot.engines._role_colours import ROLE_COLOURS
from surefoot.engines._role_colours import Colour as Colour

INK = (48, 40, 66)
WHITE = (255, 255, 255)
CREAM = (255, 248, 232)
NIGHT = (34, 32, 52)
DUSK = (62, 60, 88)
MIST = (176, 178, 204)

SKY_HIGH, SKY_LOW = (112, 186, 236), (226, 240, 238)
EARTH, EARTH_DARK = (142, 100, 80), (120, 82, 72)
GRASS, GRASS_LIGHT, GRASS_DARK = (104, 190, 88), (168, 222, 104), (66, 148, 92)
STONE = ROLE_COLOURS["solid"]
WOOD, WOOD_DARK = ROLE_COLOURS["one_way"], ROLE_COLOURS["ladder"]
WATER = (40, 130, 236)
WALL, OUTSIDE = (150, 146, 172), DUSK
SAND = (224, 180, 140)
ICE = (176, 228, 250)

RED = ROLE_COLOURS["hazard"]
ORANGE = (250, 156, 64)
GOLD = ROLE_COLOURS["goal"]
GREEN = (84, 214, 128)
TEAL = (64, 208, 214)
BLUE = ROLE_COLOURS["zone"]
VIOLET = (164, 120, 236)
PINK = ROLE_COLOURS["bumper"]


def mix(a: Colour, b: Colour, share: float) -> Colour:
    red, green, blue = (round(x + (y - x) * share) for x, y in zip(a, b, strict=True))
    return red, green, blue


def lighter(colour: Colour, share: float = 0.3) -> Colour:
    return mix(colour, WHITE, share)


def darker(colour: Colour, share: float = 0.3) -> Colour:
    return mix(colour, INK, share)


def scatter(a: int, b: int, salt: int = 0) -> float:
    """From 0 to 1, with no pattern, and always the same for one place."""
    bits = (a * 374_761_393 + b * 668_265_263 + salt * 2_246_822_519) & 0xFFFFFFFF
    bits = (bits ^ bits >> 13) * 1_274_126_177 & 0xFFFFFFFF
    return (bits ^ bits >> 16) / 2**32
