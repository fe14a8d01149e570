"""A side view's tiles and shapes, rounded to whole cells."""

import math
from collections.abc import Collection, Iterator
from itertools import pairwise

from surefoot import Box, Feel, Level, Polyline, Shape
from surefoot._search.variety import least_body
from surefoot._world import tiles
from surefoot._world.outlines import side_outline
from surefoot.check._report import Area
from surefoot.check._sketch.bit_grid import BitGrid, CellSet, union
from surefoot.check._sketch.sketch import kept_areas, middles_within, swept_bounds

_HARD = tiles.SOLID | tiles.SLOPE_UP | tiles.SLOPE_DOWN
_TILE_THROW = 5  # How high a bumper tile throws.


class SideTerrain:
    """The shapes that are `absent`, by index, are left out.

    `holds` are where a character can stay or rise with no floor: ladders, water, and the like.
    """

    def __init__(self, level: Level, feel: Feel, grid: BitGrid, absent: Collection[int]) -> None:
        self._grid, self.height = grid, level.size[1]
        self.solid = grid.tiles(level, _HARD)
        self.hazards = grid.tiles(level, tiles.HAZARD)
        self.one_ways = grid.tiles(level, tiles.ONE_WAY)
        self.holds = grid.tiles(level, tiles.LADDER)
        self.holds |= self.holds << grid.up
        bumpers = grid.tiles(level, tiles.BUMPER)
        self.holds |= self._thrown(bumpers, _TILE_THROW - feel.jump_height)
        self.shapes = 0  # What is solid or a hazard, and no tile.
        for index, shape in enumerate(level.shapes):
            if index not in absent:
                self._add(shape, feel)
        if feel.wall_jump:
            self.holds |= self.solid << 1 | self.solid >> 1

        kept = union(map(self.cells_in, kept_areas(level)))
        special = grid.tiles(level, tiles.GOAL | tiles.LADDER) | bumpers
        editable = grid.block(range(level.size[0]), range(level.size[1]))
        if level.rooms:
            editable &= union(self.cells_in(room.bounds) for room in level.rooms)
        editable &= ~(kept | special | self.shapes)
        self.blocked = self.solid | self.hazards
        self.removable = self.blocked & editable & ~(kept >> grid.up)
        self.fillable = editable & ~self.solid & ~self.one_ways
        self.body = [
            dx + dy * grid.up
            for dx in range(math.ceil(feel.width))
            for dy in range(math.ceil(least_body(feel)[1]))
        ]
        """From the cell of the feet, the shifts to every cell that the body takes up."""

    def cells_in(self, area: Area) -> CellSet:
        x0, y0, _, x1, y1, _ = area
        return self._grid.block(middles_within(x0, x1), middles_within(y0, y1))

    def _add(self, shape: Shape, feel: Feel) -> None:
        if isinstance(shape, Box) and shape.route:
            if shape.role in ("solid", "one_way"):
                tops = (self._row_under(each) for each in swept_bounds(shape))
                self.holds |= union(tops) << self._grid.up
        elif shape.role in ("solid", "hazard") and not isinstance(shape, Polyline):
            cells = self.cells_in(shape.bounds) if isinstance(shape, Box) else self._inside(shape)
            self.shapes |= cells
            if shape.role == "solid":
                self.solid |= cells
            else:
                self.hazards |= cells
        elif shape.role in ("solid", "one_way"):
            for x, levels in self._crossings(shape):
                self.one_ways |= self._grid.cell(x, round(levels[-1]) - 1)
        elif shape.role == "bumper":
            throw = shape.throw_height - feel.jump_height
            self.holds |= self._thrown(self.cells_in(shape.bounds), throw)
        elif shape.role == "ladder" or shape.feel.get("swim_speed") or shape.wind[1] > 0:
            cells = self.cells_in(shape.bounds)
            self.holds |= cells | cells << self._grid.up

    def _row_under(self, area: Area) -> CellSet:
        top = round(area[4])
        return self._grid.block(middles_within(area[0], area[3]), range(top - 1, top))

    def _thrown(self, bumpers: CellSet, height: float) -> CellSet:
        """A jump from the top of these goes as high as the throw."""
        cells = bumpers
        for _ in range(min(max(round(height), 0) + 1, len(self._grid.rows))):
            cells |= self._grid.moved(cells, self._grid.up) & ~self.solid
        return cells

    def _inside(self, shape: Shape) -> CellSet:
        return union(
            self._grid.block(range(x, x + 1), middles_within(low, high))
            for x, levels in self._crossings(shape)
            for low, high in zip(levels[::2], levels[1::2], strict=False)
        )

    def _crossings(self, shape: Shape) -> Iterator[tuple[int, list[float]]]:
        """For each column, the heights at which the outline crosses its middle, lowest first."""
        corners = side_outline(shape)
        levels: dict[int, list[float]] = {}
        for edge in pairwise(corners if isinstance(shape, Polyline) else [*corners, corners[0]]):
            (x0, y0), (x1, y1) = sorted(edge)
            first = max(math.ceil(x0 - 0.5), self._grid.columns.start)
            for x in range(first, min(math.ceil(x1 - 0.5), self._grid.columns.stop)):
                levels.setdefault(x, []).append(y0 + (y1 - y0) * (x + 0.5 - x0) / (x1 - x0))
        return ((x, sorted(each)) for x, each in levels.items())
