"""What is in view of a running level, as outlines in tiles."""

import math
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from surefoot import Polygon, Polyline, Ramp, Shape, Simulation
from surefoot._world.tiles import SLOPE_RISES

Corners = list[tuple[float, float]]
View = tuple[float, float, float, float]


class VisibleShape(NamedTuple):
    """With no `corners` it fills its `bounds`."""

    role: str
    bounds: View
    corners: Corners | None = None
    filled: bool = True
    name: str = ""


def shapes_in_view(simulation: Simulation, view: View) -> Iterator[VisibleShape]:
    """The tiles, then the shapes, that reach into `view`: the lowest x and y, then the highest."""
    world, (width, height) = simulation.world, simulation.level.size
    left, bottom, right, top = view
    columns = range(max(0, math.floor(left)), min(width, math.ceil(right)))
    rows = range(max(0, math.floor(bottom)), min(height, math.ceil(top)))
    for row, column in product(rows, columns):
        if roles := world.roles_at(column, row):
            yield from _tile_shapes(roles, (column, row, column + 1, row + 1))

    for number in world.shapes_in((left, bottom), (right, top)):
        shape = world.shapes[number]
        x0, y0, _, x1, y1, _ = shape.bounds
        x, y, _ = world.draw_position_of(number)
        bounds = x, y, x + x1 - x0, y + y1 - y0
        if x < right and bounds[2] > left and y < top and bounds[3] > bottom:
            filled = not isinstance(shape, Polyline)
            yield VisibleShape(shape.role, bounds, _corners(shape, bounds), filled, shape.name)


def _tile_shapes(roles: frozenset[str], bounds: View) -> Iterator[VisibleShape]:
    for slope in roles & SLOPE_RISES.keys():
        role = "one_way" if "one_way" in roles else "solid"
        yield VisibleShape(role, bounds, _wedge(*bounds, SLOPE_RISES[slope]))
        roles -= {slope, "solid", "one_way"}
    for role in sorted(roles, reverse=True):
        yield VisibleShape(role, bounds)


def _corners(shape: Shape, bounds: View) -> Corners | None:
    if isinstance(shape, Polygon | Polyline):
        return [(x, y) for x, y in shape.points]
    return _wedge(*bounds, shape.rises, shape.steps) if isinstance(shape, Ramp) else None


def _wedge(x0: float, y0: float, x1: float, y1: float, rises: str, steps: int = 0) -> Corners:
    foot, crest = (x0, x1) if rises == "+x" else (x1, x0)
    stairs = [
        (foot + (crest - foot) * step / steps, y0 + (y1 - y0) * (step + up) / steps)
        for step, up in product(range(steps), (0, 1))
    ]
    return [(foot, y0), *stairs, (crest, y1), (crest, y0)]
