"""The tiles and shapes of a running side view that are in view, and where each is drawn."""

import math
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import pygame

from surefoot import Box, Polyline, Simulation
from surefoot._world.outlines import Corner, side_outline, slope_outline
from surefoot._world.tiles import SLOPE_RISES
from surefoot.engines._extents import Extent
from surefoot.engines.pygame._pixels import Area, Pixels
from surefoot.engines.pygame._rect_sync import Placer
from surefoot.engines.pygame._rect_tracker import LONGEST_MOVE


class VisibleShape(NamedTuple):
    """`rect` is in pixels, and `corners` are in tiles. With no corners it fills its rect."""

    role: str
    rect: pygame.Rect
    corners: list[Corner] | None = None
    filled: bool = True
    name: str = ""


def tiles_in_view(
    simulation: Simulation, pixels: Pixels, view: Area | None
) -> Iterator[VisibleShape]:
    """The tiles that reach into `view`. With no view, all of them."""
    world, (width, height) = simulation.world, simulation.level.size
    left, low, right, high = _in_tiles(view, pixels)
    columns = range(max(0, math.floor(left)), min(width, math.ceil(right)))
    rows = range(max(0, math.floor(low)), min(height, math.ceil(high)))
    for y, x in product(rows, columns):
        if roles := world.roles_at(x, y):
            yield from _tile_shapes(roles, x, y, pixels.rect(x, y, x + 1, y + 1))


def shapes_in_view(
    simulation: Simulation, pixels: Pixels, placer: Placer, view: Area | None
) -> Iterator[tuple[int, VisibleShape]]:
    """The shapes that reach into `view`, each with its id."""
    world, (left, low, right, high) = simulation.world, _in_tiles(view, pixels)
    margin = LONGEST_MOVE  # A platform that the game moves is drawn ahead of its shape.
    for number in world.shapes_in((left - margin, low - margin), (right + margin, high + margin)):
        shape, collider = world.shapes[number], simulation._level_state.surface_of(number)
        x0, y0, _, x1, y1, _ = shape.bounds
        rect = pixels.rect(x0, y0, x1, y1)
        if collider is not None and placer.moves(collider):
            # Its size is rounded only once, so that it does not flicker as it moves.
            column, row = placer.corner_of(collider, True)
            rect.topleft = int(column), int(row)
            (x0, y0), (x1, y1) = pixels.tiles(*rect.bottomleft), pixels.tiles(*rect.topright)
        if x0 < right and x1 > left and y0 < high and y1 > low:
            corners = None if isinstance(shape, Box) else side_outline(shape)
            filled = not isinstance(shape, Polyline)
            yield number, VisibleShape(shape.role, rect, corners, filled, shape.name)


def _in_tiles(view: Area | None, pixels: Pixels) -> Extent:
    if view is None:
        return -1e8, -1e8, 1e8, 1e8
    left, low, _, right, high, _ = pixels.box(view).bounds
    return left, low, right, high


def _tile_shapes(
    roles: frozenset[str], x: int, y: int, rect: pygame.Rect
) -> Iterator[VisibleShape]:
    for slope in roles & SLOPE_RISES.keys():
        role = "one_way" if "one_way" in roles else "solid"
        yield VisibleShape(role, rect, slope_outline(x, y, slope))
        roles -= {slope, "solid", "one_way"}
    for role in sorted(roles, reverse=True):
        yield VisibleShape(role, rect)
