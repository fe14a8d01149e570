"""What each shape is drawn as: ice, a belt, a door and so on, from its role and settings."""

import re

from surefoot import Box, Level, Ramp, Shape
from surefoot._playground.rule_looks import RuleLooks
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
    "locked": colours.darker(colours.GOLD, 0.12),
    "crumbling": colours.SAND,
}
MARKERS = ("goal", "prop")
"""These are drawn as a small picture, such as a flag or a lever, and not at their size."""
OPACITIES = {"zone": 60, "water": 150}
"""These are only a tint over what is behind them."""
FLOWERS = (colours.WHITE, colours.GOLD, colours.PINK)
_WIDEST_PROP = 2
_WATER = re.compile("water|liquid|river|lake|pond|pool|ocean|swim", re.IGNORECASE)


def materials_of(level: Level, looks: RuleLooks) -> list[str]:
    """For each of a level's shapes. What its rules make of one comes before its own settings."""
    materials = [material_of(shape) for shape in level.shapes]
    for owner, material in looks.materials.items():
        materials[owner] = material
    for each in looks.things.values():
        for owner in each.thing.shapes if each.prop else ():
            if materials[owner] == "zone" and not _is_area(level.shapes[owner], each.prop):
                materials[owner] = "prop"
    return materials


def _is_area(zone: Shape, prop: str) -> bool:
    """Whether its prop alone would not show where it acts."""
    return prop != "flag" and zone.bounds[3] - zone.bounds[0] > _WIDEST_PROP


def material_of(shape: Shape) -> str:
    if shape.role == "zone":
        return "water" if is_water(shape.name) or shape.feel.get("swim_speed") else "zone"
    if shape.role not in ("solid", "one_way"):
        return shape.role
    if shape.name.casefold() in ("door", "breakable"):
        return shape.name.casefold()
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


def is_animated(shape: Shape, material: str) -> bool:
    return moves(shape) or (isinstance(shape, Box) and material in ("belt", "bumper"))
