"""What is in view of a running level, as outlines in tiles."""

import math
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from surefoot import Box, Polyline, Simulation
from surefoot._world.outlines import Corner, side_outline, slope_outline
from surefoot._world.tiles import SLOPE_RISES

View = tuple[float, float, float, float]


class VisibleShape(NamedTuple):
    """With no `corners` it fills its `bounds`."""

    role: str
    bounds: View
    corners: list[Corner] | None = None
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
            corners = None if isinstance(shape, Box) else side_outline(shape)
            filled = not isinstance(shape, Polyline)
            yield VisibleShape(shape.role, bounds, corners, filled, shape.name)


def _tile_shapes(roles: frozenset[str], bounds: View) -> Iterator[VisibleShape]:
    for slope in roles & SLOPE_RISES.keys():
        role = "one_way" if "one_way" in roles else "solid"
        yield VisibleShape(role, bounds, slope_outline(bounds[0], bounds[1], slope))
        roles -= {slope, "solid", "one_way"}
    for role in sorted(roles, reverse=True):
        yield VisibleShape(role, bounds)
