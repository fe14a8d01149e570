"""Where a level's tiles and shapes are, and where the feet are when the body touches one."""

import math
import re
from collections.abc import Iterator
from itertools import pairwise

from surefoot._search.surfaces.patch import Patch
from surefoot._simulation.probe import Tuning
from surefoot._world.level import Level, box_of
from surefoot._world.shapes import Box, Route, Shape
from surefoot._world.things import NamedThing
from surefoot._world.units import to_units

Cell = tuple[int, int]

_MOST_PATCHES_A_SEGMENT = 64


def bounding_box(shape: Shape) -> Box:
    """With the shape's route, if it has one."""
    x, y, z, right, top, front = shape.bounds
    route = shape.route if isinstance(shape, Box) else None
    return Box(x, y, right - x, top - y, z, front - z, route=route)


def shapes_of(level: Level, thing: NamedThing) -> list[Shape]:
    """An object that is no terrain gets a zone."""
    if thing.object is not None and not thing.shapes:
        return [box_of(thing.object, role="zone")]
    return [level.shapes[owner] for owner in thing.shapes]


def patches_touching(box: Box, surface: int, tuning: Tuning, has_depth: bool) -> Iterator[Patch]:
    """Where the feet are when the body touches `box`, all along its route."""
    half, height = tuning.half_width, tuning.height
    x0, y0, z0, x1, y1, z1 = map(to_units, box.bounds)
    for offset in offsets_along(box.route):
        dx, dy, dz = map(to_units, offset)
        near, far = (z0 + dz - half, z1 + dz + half) if has_depth else (0, 0)
        left, right = x0 + dx - half, x1 + dx + half
        yield Patch(surface, left, y0 + dy - height, near, right, y1 + dy, far)


def tile_groups(level: Level, role: int) -> Iterator[list[Cell]]:
    """The tiles that have a role's bit, in groups that share sides, lowest first."""
    marked = level._cells.translate(bytes(bool(bits & role) for bits in range(256)))
    rows_first = [divmod(found.start(), level.size[0]) for found in re.finditer(b"\x01", marked)]
    left = {(column, row) for row, column in rows_first}
    for row, column in rows_first:
        if (column, row) in left:
            left.remove((column, row))
            group = [(column, row)]
            for x, y in group:
                beside = sorted(left & {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)})
                left.difference_update(beside)
                group += beside
            yield group


def middle_of_first(group: list[Cell]) -> tuple[float, float, float]:
    column, row = group[0]
    return column + 0.5, float(row), 0.0


def offsets_along(route: Route | None) -> Iterator[tuple[float, ...]]:
    """Points along a route, about half a tile apart."""
    origin = (0.0, 0.0, 0.0)
    yield origin
    if route is not None:
        stops = [origin, *((*stop, 0.0)[:3] for stop in route.offsets), *[origin][: route.loop]]
        for here, there in pairwise(stops):
            longest = max(abs(b - a) for a, b in zip(here, there, strict=True))
            count = min(math.ceil(2 * longest), _MOST_PATCHES_A_SEGMENT)
            for step in range(1, count + 1):
                yield tuple(a + (b - a) * step / count for a, b in zip(here, there, strict=True))
