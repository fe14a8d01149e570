"""Show a zone's wind as streaks that drift with it."""

import math
from itertools import product

from surefoot import Shape
from surefoot._playground.game import Game
from surefoot._playground.view import colours
from surefoot._playground.view.level_view import LevelView
from surefoot._playground.view.pen import Pen
from surefoot.engines._extents import Extent

_SPACING = 1.5  # Tiles of the screen between streaks.
_FASTEST = 14  # In tiles/s. Faster ones would flicker.
_LIFT = 0.5  # On a height map, how far over the zone's floor they blow.


def draw_wind(pen: Pen, game: Game, view: LevelView) -> None:
    for key, zone in view.draw_index.winds.within(pen.area):
        if key not in game.sim.world.shapes:
            continue
        x0, y0, z0, x1, y1, z1 = zone.bounds
        x, y, z = game.sim.world.draw_position_of(key)
        top = y + y1 - y0
        if game.level.is_height_map:
            y = top = min(top, y + _LIFT)
        left, low = view.project(x, y, z + z1 - z0)
        right, high = view.project(x + x1 - x0, top, z)
        dx, dy = view.project(*_wind_in_space(zone, game.level.is_height_map))
        if speed := math.hypot(dx, dy):
            way = dx / speed, dy / speed
            _streaks(pen, (left, low, right, high), way, min(speed, _FASTEST) * game.seconds)


def _wind_in_space(zone: Shape, has_depth: bool) -> tuple[float, float, float]:
    x, second, last = zone.wind[0], zone.wind[1], zone.wind[-1]
    if not has_depth:
        return x, second, 0.0
    return x, second if len(zone.wind) == 3 else 0.0, last


def _streaks(pen: Pen, area: Extent, way: tuple[float, float], travelled: float) -> None:
    """A scattered grid of them, which has moved `travelled` tiles, cut to the area."""
    (left, low, right, high), (dx, dy) = area, way
    spacing = max(_SPACING, 24 / pen.scale)
    shift = dx * travelled, dy * travelled
    columns = pen.columns(left + shift[0] % spacing - spacing, right, spacing)
    for x, y in product(columns, pen.rows(low + shift[1] % spacing - spacing, high, spacing)):
        cell = round((x - left - shift[0]) / spacing), round((y - low - shift[1]) / spacing)
        across, up = x + spacing * colours.scatter(*cell), y + spacing * colours.scatter(*cell, 1)
        if left <= across <= right and low <= up <= high:
            tail = min(max(across - 0.7 * dx, left), right), min(max(up - 0.7 * dy, low), high)
            pen.line([tail, (across, up)], colours.WHITE, 0.05)
            pen.dot((across, up), 0.05, colours.WHITE)
