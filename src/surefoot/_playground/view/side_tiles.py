"""Paint the whole tiles of a side view."""

import math
from collections.abc import Callable
from functools import cache

from surefoot import Level
from surefoot._playground.view import colours, side_shapes
from surefoot._playground.view.colours import scatter
from surefoot._playground.view.materials import FLOWERS
from surefoot._playground.view.pen import Pen
from surefoot._world.outlines import slope_outline
from surefoot._world.tiles import SLOPE_RISES

_GROUND = frozenset({"solid", "slope_up", "slope_down"})
_EDGE = 0.07


def paint_tiles(pen: Pen, level: Level, is_built_on: Callable[[float, float], bool]) -> None:
    roles = cache(level.roles_at)

    def is_open(x: int, y: int, slope: str) -> bool:
        """Whether the ground beside this cell ends, given the slope that would carry it on."""
        filled = roles(x, y) & {"solid", slope} or is_built_on(x + 0.5, y + 0.5)
        return 0 <= x < level.size[0] and not filled

    left, low, right, high = map(math.floor, pen.area)
    filled = [
        (x, y)
        for y in range(max(0, low - 1), min(level.size[1], high + 2))
        for x in range(max(0, left - 1), min(level.size[0], right + 2))
        if roles(x, y)
    ]
    for x, y in filled:
        if "solid" in roles(x, y):
            open_left, open_right = is_open(x - 1, y, "slope_up"), is_open(x + 1, y, "slope_down")
            _earth(pen, x, y, open_left, open_right, y > 0 and "solid" not in roles(x, y - 1))
    for x, y in filled:
        here, above = roles(x, y), roles(x, y + 1)
        if "solid" in here and not above & _GROUND and not is_built_on(x + 0.5, y + 1.01):
            _turf(pen, x, y, is_bare=bool(above))
        for role in SLOPE_RISES:
            if role in here:
                side_shapes.earth_slope(pen, *slope_outline(x, y, role)[:2])
        for role, paint in side_shapes.TILE_PAINTERS.items():
            if role in here:
                hangs = role == "hazard" and "solid" in above - roles(x, y - 1)
                (side_shapes.hanging_spikes if hangs else paint)(pen, (x, y, x + 1, y + 1))


def _earth(pen: Pen, x: int, y: int, open_left: bool, open_right: bool, open_below: bool) -> None:
    pen.box((x, y, x + 1, y + 1), colours.EARTH)
    if scatter(x, y) < 0.45:
        centre = x + 0.3 + 0.4 * scatter(x, y, 1), y + 0.2 + 0.3 * scatter(x, y, 2)
        size = 0.1 + 0.1 * scatter(x, y, 3)
        pen.oval(centre, size, size * 0.65, colours.EARTH_DARK)
    rim = colours.darker(colours.EARTH, 0.55)
    if open_left:
        pen.box((x, y, x + _EDGE, y + 1), rim)
    if open_right:
        pen.box((x + 1 - _EDGE, y, x + 1, y + 1), rim)
    if open_below:
        pen.box((x, y, x + 1, y + _EDGE), rim)


def _turf(pen: Pen, x: int, y: int, is_bare: bool) -> None:
    side_shapes.grass(pen, (x, y + 1), (x + 1, y + 1))
    luck, root = scatter(x, y, 4), x + 0.2 + 0.6 * scatter(x, y, 5)
    if is_bare or luck > 0.4:
        return
    if luck < 0.13:
        pen.line([(root, y + 1), (root, y + 1.25)], colours.GRASS_DARK, 0.05)
        pen.dot((root, y + 1.3), 0.1, FLOWERS[x % len(FLOWERS)])
        pen.dot((root, y + 1.3), 0.04, colours.ORANGE)
        return
    for lean, height in ((-0.14, 0.16), (0, 0.26), (0.14, 0.18)):
        blade = [(root - 0.07, y + 1), (root + lean, y + 1 + height), (root + 0.07, y + 1)]
        pen.polygon(blade, colours.GRASS)
