"""Fill the space outside every room: with wall, or under an open floor with a pit."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from surefoot._formats.merge_cells import stacked
from surefoot._formats.rooms.bounds import Plot
from surefoot._world import tiles
from surefoot._world.level import Level
from surefoot._world.rooms import OUTSIDE
from surefoot._world.shapes import Box, Shape

_PIT_DEPTH = 4.0  # In tiles, for a pit that has a room between it and the level's bottom.
_LINING = 1 / 16  # The wall between a pit and a room beside it.
_WALL_HEIGHT = 1_000.0  # On a height map, above the highest ground.
_ADD_SOLID = bytes(bits | tiles.SOLID for bits in range(256))


def walled_side_view(level: Level, rooms: Sequence[Plot], alcoves: Sequence[Plot]) -> Level:
    """Walls are tiles where they fill whole ones. A lid closes the top of the level."""
    width, height = level.size
    pits, hazards = _pits(level, rooms, alcoves)
    cells = bytearray(level._cells or bytes(width * height))
    thin = [Plot(0, height, width, height + 1), *_linings(pits, rooms)]
    for wall in _uncovered(Plot(0, 0, width, height), [*rooms, *alcoves, *pits]):
        left, low = math.ceil(wall.x0), math.ceil(wall.v0)
        right, high = max(math.floor(wall.x1), left), max(math.floor(wall.v1), low)
        for row in range(low, high):
            span = slice(row * width + left, row * width + right)
            cells[span] = cells[span].translate(_ADD_SOLID)
        thin += _uncovered(wall, [Plot(left, low, right, high)])
    shapes = [_box(plot, "solid", "") for plot in thin]
    shapes += [_box(plot, "hazard", "pit") for plot in hazards]
    return level.replace(shapes=[*level.shapes, *shapes], _cells=bytes(cells))


def walled_height_map(
    level: Level, rooms: Sequence[Plot], alcoves: Sequence[tuple[Plot, float]]
) -> Level:
    """The walls are boxes over holes. As columns, they would hide the rooms north of them."""
    heights = [list(row) for row in level.heights or ()]
    for (x, z, *_), ground in alcoves:
        heights[int(z)][int(x)] = ground
    # On a painted map, raised tops in a room's last rows stand south of it.
    beyond = [
        Plot(x, z, x + 1, z + 1)
        for plot in _uncovered(Plot(0, 0, *level.size), rooms)
        for z in range(int(plot.v0), int(plot.v1))
        for x, top in enumerate(heights[z][int(plot.x0) : int(plot.x1)], int(plot.x0))
        if top is not None
    ]
    tops = [top for top in set().union(*heights) if top is not None] or [0.0]
    low, height = min(tops), max(tops) - min(tops) + _WALL_HEIGHT
    walls = [
        Box(x0, low, x1 - x0, height, z0, z1 - z0, name=OUTSIDE, auto_jump=False)
        for x0, z0, x1, z1 in _uncovered(Plot(0, 0, *level.size), [*rooms, *beyond])
    ]
    return level.replace(heights=heights, shapes=[*level.shapes, *walls])


def _pits(
    level: Level, rooms: Sequence[Plot], alcoves: Sequence[Plot]
) -> tuple[list[Plot], list[Plot]]:
    """The space of every pit, and a hazard at the bottom of each that has one."""
    pits, hazards = [], []
    floors = [shape for shape in level.shapes if _is_plain_ground(shape)]
    for room in rooms:
        under = Plot(room.x0, 0, room.x1, room.v0)
        closed = [Plot(x0, 0, x1, room.v0) for x0, x1 in _closed_floor(level, room, floors)]
        below = [plot for plot in (*rooms, *alcoves) if plot.overlaps(under)]
        for x0, v0, x1, v1 in _uncovered(under, closed + below):
            if v1 == room.v0:
                bottom = max(v0 + min(_LINING, (v1 - v0) / 2), v1 - _PIT_DEPTH) if v0 else 0
                pits.append(Plot(x0, bottom, x1, v1))
                if bottom:
                    hazards.append(Plot(x0, bottom, x1, bottom + (v1 - bottom) / 4))
    return pits, hazards


def _closed_floor(level: Level, room: Plot, floors: list[Shape]) -> Iterator[tuple[float, float]]:
    row = math.floor(room.v0)
    for column in range(math.floor(room.x0), math.ceil(room.x1)):
        if "solid" in level.roles_at(column, row):
            yield column, column + 1
    for x0, y0, _, x1, y1, _ in (shape.bounds for shape in floors):
        if y0 <= room.v0 + 1e-9 < y1:
            yield x0, x1


def _is_plain_ground(shape: Shape) -> bool:
    """A box with a name may be a trapdoor, so there is a pit under it."""
    return isinstance(shape, Box) and shape.role == "solid" and not (shape.name or shape.route)


def _linings(pits: Sequence[Plot], rooms: Sequence[Plot]) -> Iterator[Plot]:
    for pit in pits:
        for room in rooms:
            low, high = max(pit.v0, room.v0), min(pit.v1, room.v1)
            if low < high and room.x1 == pit.x0:
                yield Plot(pit.x0, low, pit.x0 + _LINING, high)
            elif low < high and room.x0 == pit.x1:
                yield Plot(pit.x1 - _LINING, low, pit.x1, high)


def _uncovered(whole: Plot, plots: Sequence[Plot]) -> Iterator[Plot]:
    """What the plots leave of `whole`, as rectangles that each are as tall as they can be."""
    waiting = [p for p in plots if p.x0 < p.x1 and p.v0 < p.v1 and p.overlaps(whole)]
    waiting.sort(reverse=True)
    xs = {x for plot in (whole, *waiting) for x in (plot.x0, plot.x1) if whole.x0 <= x <= whole.x1}
    strips = list(pairwise(sorted(xs)))
    gaps, across = [], list[Plot]()
    for index, (x, _) in enumerate(strips):
        while waiting and waiting[-1].x0 <= x:
            across.append(waiting.pop())
        across = sorted((plot for plot in across if plot.x1 > x), key=lambda plot: plot.v0)
        low = whole.v0
        for v0, v1 in (*((plot.v0, plot.v1) for plot in across), (whole.v1, whole.v1)):
            if low < v0:
                gaps.append((0, index, 1, (low, v0)))
            low = max(low, v1)
    for _, first, _, count, (v0, v1) in stacked(gaps):
        yield Plot(strips[first][0], v0, strips[first + count - 1][1], v1)


def _box(plot: Plot, role: str, name: str) -> Box:
    return Box(plot.x0, plot.v0, plot.x1 - plot.x0, plot.v1 - plot.v0, role=role, name=name)
