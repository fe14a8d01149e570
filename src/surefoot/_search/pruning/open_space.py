# compiled by mypyc
"""Tell which surfaces are walled off: no connected free space leads the body to them.

The map is cut into bands, along y or on a height map along z. A band has spans of x where the feet
may be, and spans that overlap in neighbouring bands are connected. Only what blocks a band from
edge to edge counts, and slopes, polygons and what moves never do. So it may overlook a wall, but
never invents one.
"""

import math
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import groupby

from surefoot._search.surfaces.patch import Patch, region
from surefoot._search.surfaces.surface import Surface
from surefoot._simulation.probe import Tuning
from surefoot._world import tiles
from surefoot._world.level import Level
from surefoot._world.shapes import Box
from surefoot._world.units import FAR, UNIT, bounds_in_units, to_units

Span = tuple[int, int]
"""A band, and which of its spans, counted from the west."""

_BAND = UNIT // 4
_MARGIN = 4 * UNIT  # Of bands around the level. The outermost go on for ever, and are free.
_CEILING_STEP = UNIT // 2
_NOT_SQUARE = tiles.SLOPE_UP | tiles.SLOPE_DOWN | tiles.ONE_WAY
_IS_BLOCK = bytes(bool(bits & tiles.SOLID and not bits & _NOT_SQUARE) for bits in range(256))


class OpenSpace:
    """All the room that is connected to the places given to `spread`, under the highest ceiling.

    The shapes in `passable`, by index, are taken not to be there, as open doors are not.
    """

    def __init__(self, level: Level, tuning: Tuning, passable: Collection[int] = ()) -> None:
        self._has_depth = level.is_height_map
        self._first_band = -_MARGIN // _BAND
        self._last_band = (level.size[1] * UNIT + _MARGIN) // _BAND
        self._west, self._east = (0, level.size[0] * UNIT) if level.side_walls else (-FAR, FAR)
        self._walls = list(_feet_in_walls(level, tuning, passable))
        self._ceiling = -FAR
        self._sources: list[tuple[int, int]] = []  # Each is an x and a band.
        self._is_everywhere = False
        self._spans: dict[int, tuple[list[int], list[int]]] = {}  # By band: starts, and ends.
        self._open: set[Span] = set()
        self._too_high: list[Span] = []  # Connected, but for now above the ceiling.
        self._cut_spans()

    def spread(self, x: int, y: int, z: int, ceiling: int) -> bool:
        """Add a place where the feet have been, and how high they may get. True if it grew."""
        if self._is_everywhere:
            return False
        is_higher = ceiling > self._ceiling
        if is_higher:
            self._raise_ceiling(-(-ceiling // _CEILING_STEP) * _CEILING_STEP)
        band = self._band_at(z if self._has_depth else y)
        spans = list(self._spans_in(band, x, x))
        # A body that starts inside a wall may be pushed out on either side.
        self._is_everywhere = not spans
        if spans and spans[0] not in self._open:
            self._sources.append((x, band))
            self._flood(spans)
            return True
        return is_higher or self._is_everywhere

    def touches(self, surface: Surface) -> bool:
        patches = [surface.bounds] if surface.moves else surface.patches
        return self._is_everywhere or any(map(self._touches, patches))

    def _touches(self, patch: Patch) -> bool:
        low, high = (patch.z0, patch.z1) if self._has_depth else (patch.y0, patch.y1)
        bands = range(self._band_at(low), self._band_at(high) + 1)
        spans = (span for band in bands for span in self._spans_in(band, patch.x0, patch.x1))
        return not self._open.isdisjoint(spans)

    def _raise_ceiling(self, ceiling: int) -> None:
        self._ceiling = ceiling
        if not self._has_depth:
            waiting, self._too_high = self._too_high, []
            self._flood(waiting)
        elif any(wall.y1 < ceiling for wall in self._walls):
            self._walls = [wall for wall in self._walls if wall.y1 >= ceiling]
            self._cut_spans()
            self._flood([span for x, band in self._sources for span in self._spans_in(band, x, x)])

    def _flood(self, waiting: list[Span]) -> None:
        top = self._last_band if self._has_depth else self._band_at(self._ceiling)
        while waiting:
            band, index = span = waiting.pop()
            if band > top:
                self._too_high.append(span)
            elif span not in self._open:
                self._open.add(span)
                starts, ends = self._spans[band]
                for beside in (band - 1, band + 1):
                    if self._first_band <= beside <= self._last_band:
                        waiting += self._spans_in(beside, starts[index], ends[index])

    def _cut_spans(self) -> None:
        blocked: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
        for wall in self._walls:
            low, high = (wall.z0, wall.z1) if self._has_depth else (wall.y0, wall.y1)
            first = max(-(-low // _BAND), self._first_band + 1)
            across = wall.x0, wall.x1
            for band in range(first, min((high + 1) // _BAND, self._last_band)):
                blocked[band].append(across)
        bands = range(self._first_band, self._last_band + 1)
        self._spans = {band: _between(blocked[band], self._west, self._east) for band in bands}
        self._open.clear()

    def _spans_in(self, band: int, x0: int, x1: int) -> Iterator[Span]:
        starts, ends = self._spans[band]
        index = bisect_left(ends, x0)
        while index < len(starts) and starts[index] <= x1:
            yield band, index
            index += 1

    def _band_at(self, position: int) -> int:
        return max(self._first_band, min(position // _BAND, self._last_band))


def _between(blocked: list[tuple[int, int]], west: int, east: int) -> tuple[list[int], list[int]]:
    """The starts and the ends of the spans that are left free. All ends are included."""
    starts, ends = [], []
    for low, high in sorted([*blocked, (east + 1, east + 1)]):
        if west < low and west <= east:
            starts.append(west)
            ends.append(low - 1)
        west = max(west, high + 1)
    return starts, ends


def _feet_in_walls(level: Level, tuning: Tuning, passable: Collection[int]) -> Iterator[Patch]:
    """Where the feet would be if the body, at its smallest, overlapped something solid."""
    half = tuning.half_width - 1
    height = (tuning.crouch_height if tuning.can_crouch else tuning.height) - 1
    solids = list(_solid_tiles(level))
    for index, shape in enumerate(level.shapes):
        is_wall = isinstance(shape, Box) and shape.role == "solid" and not shape.route
        if is_wall and index not in passable:
            solid = region(*bounds_in_units(shape.bounds))
            if not level.is_height_map or not _has_room_under(solid, level, half, height):
                solids.append(solid)
    for at in solids:
        x0, x1, z0, z1 = at.x0 - half, at.x1 + half, at.z0 - half, at.z1 + half
        yield region(x0, at.y0 - height, z0, x1, at.y1 - 1, z1)
    if level.is_height_map and level.side_walls:
        yield region(-FAR, -FAR, -FAR, FAR, FAR, half)
        yield region(-FAR, -FAR, level.size[1] * UNIT - half, FAR, FAR, FAR)


def _solid_tiles(level: Level) -> Iterator[Patch]:
    """Tiles or columns, joined along their rows."""
    width = level.size[0]
    for row, tops in enumerate(level.heights or ()):
        end = 0
        for top, columns in groupby(tops):
            first, end = end, end + len(list(columns))
            if top is not None:
                z = row * UNIT
                yield region(first * UNIT, -FAR, z, end * UNIT, to_units(top), z + UNIT)
    blocks = level._cells.translate(_IS_BLOCK)
    for row in range(level.size[1] if blocks else 0):
        for run in re.finditer(b"\x01+", blocks[row * width : (row + 1) * width]):
            yield region(run.start() * UNIT, row * UNIT, 0, run.end() * UNIT, (row + 1) * UNIT, 0)


def _has_room_under(solid: Patch, level: Level, half: int, height: int) -> bool:
    """Whether a body may fit between a solid and a height map's ground, or a hole in it."""
    assert level.heights is not None
    rows = slice(max(0, solid.z0 - half) // UNIT, max(0, solid.z1 + half) // UNIT + 1)
    columns = slice(max(0, solid.x0 - half) // UNIT, max(0, solid.x1 + half) // UNIT + 1)
    tops = [
        -math.inf if top is None else top for row in level.heights[rows] for top in row[columns]
    ]
    return not level.side_walls or min(tops, default=-math.inf) * UNIT + height <= int(solid.y0)
