"""What each shape is drawn as: ice, a belt, a door and so on, from its role and settings."""

import re

from surefoot import Box, Ramp, Shape
from surefoot._playground.view import colours
from surefoot.engines._role_colours import ROLE_COLOURS

COLOURS = {
    **ROLE_COLOURS,
    "earth": colours.EARTH,
    "stone": colours.STONE,
    "ice": colours.ICE,
    "water": colours.WATER,
    "wall": colours.WALL,
    "belt": colours.DUSK,
    "lift": colours.ORANGE,
    "door": colours.VIOLET,
    "breakable": colours.WOOD,
    "checkpoint": colours.GREEN,
    "switch": colours.VIOLET,
}
MARKERS = ("goal", "checkpoint", "switch")
"""These are drawn as a flag or a lever, and not at their size."""
OPACITIES = {"zone": 60, "water": 150}
"""These are only a tint over what is behind them."""
_WATER = re.compile("water|liquid|river|lake|pond|pool|ocean|swim", re.IGNORECASE)


def material_of(shape: Shape) -> str:
    if shape.role == "zone":
        if shape.name in ("checkpoint", "switch"):
            return shape.name
        return "water" if is_water(shape.name) else "zone"
    if shape.role not in ("solid", "one_way"):
        return shape.role
    if shape.name in ("door", "breakable"):
        return shape.name
    if shape.conveyor != (0, 0):
        return "belt"
    if shape.grip < 0.5:
        return "ice"
    if moves(shape):
        return "lift"
    if shape.role == "one_way":
        return "one_way"
    return "earth" if isinstance(shape, Ramp) and not shape.steps else "stone"


def is_water(name: str) -> bool:
    return bool(_WATER.search(name))


def moves(shape: Shape) -> bool:
    return isinstance(shape, Box) and shape.route is not None


def is_animated(shape: Shape) -> bool:
    return moves(shape) or (isinstance(shape, Box) and material_of(shape) in ("belt", "bumper"))
