"""The sketch of a height map.

A way is a chain of steps and straight jumps from column to column. Any column that is not kept can
be given another height, at the price of one edit. Ways are searched from the targets backwards.
"""

import heapq
import math
from collections.abc import Collection, Iterator, Sequence
from itertools import count, product
from typing import NamedTuple

from surefoot import Box, Feel, Level, Ramp, Shape
from surefoot._search.surfaces.footprints import Cell
from surefoot.check._report import Area, Vector
from surefoot.check._sketch.sketch import (
    MOST_EDITS,
    Content,
    Crossing,
    Edits,
    Leap,
    Obstacle,
    is_in_a_room,
    kept_areas,
    middles_within,
    swept_bounds,
)

_WAYS = ((1, 0), (-1, 0), (0, 1), (0, -1))
_WIDEST = 12  # In cells. It bounds the work for a feel that flies.
_LARGEST_LID = 4
_HOLE = -math.inf
_SLACK = 1e-6


class _Column(NamedTuple):
    """A character gets on at `low`, and can leave from `high`, as on stairs or a lift."""

    low: float
    high: float
    is_hazard: bool = False


class _Stop(NamedTuple):
    """Standing on `cell` at `height`, with `edits` to make from here on, on the way to `then`."""

    edits: int
    strain: float
    cell: Cell
    height: float
    is_edited: bool = False
    then: "_Stop | None" = None


class HeightSketch:
    def __init__(self, level: Level, feel: Feel, leap: Leap, absent: Collection[int]) -> None:
        assert level.heights is not None
        self._level, self._leap, self._tall = level, leap, feel.height
        # A designer would type a whole height, or failing that a quarter.
        self._stair = math.floor(leap.ledge) or math.floor(leap.ledge * 4) / 4
        self._columns = {
            (x, z): _Column(_HOLE, _HOLE) if top is None else _Column(top, top)
            for z, row in enumerate(level.heights)
            for x, top in enumerate(row)
        }
        self._kept = {cell for area in kept_areas(level) for cell in self._cells_in(area)}
        for index, shape in sorted(enumerate(level.shapes), key=lambda each: each[1].bounds[1]):
            if index not in absent and shape.role not in ("zone", "goal"):
                self._add(shape)
        # No jump from the ordinary ground gets higher than this.
        tops = (each.high for cell, each in self._columns.items() if cell not in self._kept)
        self._skyline = max(tops, default=0.0) + leap.ledge

    def edits_needed(self, sources: Sequence[Area], targets: Sequence[Area]) -> float:
        return next((stop.edits for stop in self._starts(sources, targets, False)), math.inf)

    def break_in_way(self, sources: Sequence[Area], targets: Sequence[Area]) -> Crossing | None:
        return next(self.crossings(sources, targets), None)

    def crossings(self, sources: Sequence[Area], targets: Sequence[Area]) -> Iterator[Crossing]:
        for start in self._starts(sources, targets, True):
            stop, height, edits = start.then, start.height, dict[Cell, Content]()
            while stop is not None and stop.is_edited:
                # The search took the least height that would do. Level ground is more natural.
                height = edits[stop.cell] = round(max(height, stop.height), 4) + 0.0
                stop = stop.then
            assert stop is not None
            if all(self._columns[cell].high != new for cell, new in edits.items()):
                yield Crossing(_feet(start), _feet(stop), edits)

    def lids(self, pit: Sequence[Area]) -> Iterator[Edits]:
        cells = self._stood_on(pit)
        around = {(x + dx, z + dz) for x, z in cells for dx, dz in _WAYS} - cells
        rims = [self._columns[cell].low for cell in around if cell in self._columns]
        if len(cells) <= _LARGEST_LID and cells.isdisjoint(self._kept):
            for rim in sorted({rim for rim in rims if rim > _HOLE})[:1]:
                yield dict.fromkeys(sorted(cells), rim)

    def obstacle_between(self, takeoff: Vector, landing: Vector) -> Obstacle | None:
        steps = max(1, round(2 * math.dist(takeoff[::2], landing[::2])))
        for step in range(1, steps):
            x, _, z = (a + (b - a) * step / steps for a, b in zip(takeoff, landing, strict=True))
            cell = math.floor(x), math.floor(z)
            column, position = self._columns[cell], (cell[0] + 0.5, takeoff[1], cell[1] + 0.5)
            if column.is_hazard:
                return Obstacle("hazard", position)
            if column.low > max(takeoff[1] + self._leap.ledge, landing[1]):
                return Obstacle("wall", (position[0], column.low, position[2]), column.low)
        return None

    def _cells_in(self, area: Area) -> Iterator[Cell]:
        width, depth = self._level.size
        columns = middles_within(max(area[0], -1), min(area[3], width + 1))
        rows = middles_within(max(area[2], -1), min(area[5], depth + 1))
        return filter(self._columns.__contains__, product(columns, rows))

    def _stood_on(self, areas: Sequence[Area]) -> set[Cell]:
        return {
            cell
            for area in areas
            for cell in self._cells_in(area)
            if self._columns[cell].low - 0.5 < area[4] and area[1] < self._columns[cell].high + 0.5
        }

    def _add(self, shape: Shape) -> None:
        is_mover = isinstance(shape, Box) and shape.route is not None
        for area in swept_bounds(shape):
            base, top = area[1], area[4] + (shape.throw_height if shape.role == "bumper" else 0)
            for cell in self._cells_in(area):
                self._kept.add(cell)
                low, high, _ = self._columns[cell]
                is_overhead = base >= high + self._tall
                if shape.role == "hazard":
                    if not (is_mover or (is_overhead and high > _HOLE) or top < high):
                        self._columns[cell] = _Column(_HOLE, _HOLE, True)
                elif isinstance(shape, Ramp) or shape.role in ("ladder", "bumper"):
                    self._columns[cell] = _Column(base if low == _HOLE else low, max(high, top))
                elif low > _HOLE and (is_mover or is_overhead):
                    self._columns[cell] = _Column(min(low, top), max(high, top))
                elif top > high:
                    self._columns[cell] = _Column(top, top)

    def _starts(
        self, sources: Sequence[Area], targets: Sequence[Area], must_edit: bool
    ) -> Iterator[_Stop]:
        """The first stops of ways, those with fewest edits first, and then the least strain."""
        reached, numbers = self._stood_on(sources), count()
        ends = (
            _Stop(0, 0.0, cell, max(area[1], self._columns[cell].low))
            for area in targets
            for cell in self._cells_in(area)
            if self._columns[cell].low <= area[4] + _SLACK
        )
        queue = [(0, 0.0, next(numbers), stop) for stop in ends]
        lowest: dict[tuple[Cell, bool], float] = {}
        while queue:
            stop = heapq.heappop(queue)[3]
            if stop.then and stop.cell in reached and not stop.is_edited:
                if stop.then.is_edited or not must_edit:
                    yield stop
            elif stop.height < lowest.get((stop.cell, stop.is_edited), math.inf):
                lowest[stop.cell, stop.is_edited] = stop.height
                only_climbs = stop.cell in reached or stop.height > self._skyline
                for before in self._stops_before(stop, only_climbs):
                    if before.height < lowest.get((before.cell, before.is_edited), math.inf):
                        heapq.heappush(queue, (before.edits, before.strain, next(numbers), before))

    def _stops_before(self, stop: _Stop, only_climbs: bool) -> Iterator[_Stop]:
        """Where a way `only_climbs`, edits make stairs, and not pillars to jump between."""
        ledge, gap = self._leap
        for dx, dz in _WAYS:
            for length in range(1, min(math.floor(gap), _WIDEST) + 2):
                cell = stop.cell[0] + dx * length, stop.cell[1] + dz * length
                if cell not in self._columns or (stop.then and cell == stop.then.cell):
                    break
                low, high, _ = self._columns[cell]
                strain = stop.strain + length * length
                if stop.height - high <= ledge and length - 1 <= self._gap(stop.height - high):
                    yield _Stop(stop.edits, strain, cell, low, False, stop)
                may_edit = stop.edits < MOST_EDITS and (length == 1 or not only_climbs)
                if may_edit and self._is_editable(cell):
                    can_climb = length - 1 <= self._gap(self._stair)
                    height = stop.height - (self._stair if can_climb else 0)
                    if height != high:
                        yield _Stop(stop.edits + 1, strain, cell, height, True, stop)
                if low >= stop.height:  # No need to jump over what can be stood on.
                    break

    def _gap(self, climb: float) -> float:
        """The widest that a jump clears, to land so much higher."""
        ledge, gap = self._leap
        return gap * (1 + math.sqrt(max(0.0, 1 - max(climb, 0.0) / max(ledge, 0.01)))) / 2

    def _is_editable(self, cell: Cell) -> bool:
        return cell not in self._kept and is_in_a_room(self._level, cell)


def _feet(stop: _Stop) -> Vector:
    return stop.cell[0] + 0.5, stop.height, stop.cell[1] + 0.5
