"""The sketch of a side view.

A way is a chain of jumps from cell to cell. Any cell can be part of it, at the price of the edits
that let a character stand there: tiles to remove from where its body would be, or one to add under
its feet. A cell that costs nothing is a footing.
"""

import math
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, pairwise, zip_longest

from surefoot import Feel, Level
from surefoot._search.surfaces.footprints import Cell
from surefoot.check._report import Area, Vector
from surefoot.check._sketch.arcs import Arcs
from surefoot.check._sketch.bit_grid import BitGrid, CellSet, union
from surefoot.check._sketch.side_obstacles import obstacle_between
from surefoot.check._sketch.side_terrain import SideTerrain
from surefoot.check._sketch.sketch import (
    MOST_EDITS,
    Content,
    Crossing,
    Edits,
    Leap,
    Obstacle,
    bounds_of,
    distance_to,
    middles_within,
)

_MOST_CELLS = 160_000  # Of a larger level, only so many around the focus are sketched.
_MOST_SKY = 26
_MOST_FIRST_CELLS = 40
_EXTRA_EDITS = 2  # A way by digging may cost so much more than one by building, or the reverse.
_WIDEST_LID = 3
# A jump that is out by more tiles than this was hardly meant, and a wall is the likelier fault.
_NEAR_MISS = 2
_THICKEST_WALL = 12
# Of two breaks, the wider is chosen if it leads this many tiles nearer for each tile of width.
_WEIGHT_OF_PROGRESS = 0.9


class SideSketch:
    def __init__(
        self, level: Level, feel: Feel, leap: Leap, absent: Collection[int], focus: Vector
    ) -> None:
        self._leap = leap
        self._grid = grid = _grid_around(focus, level, min(math.ceil(leap.ledge) + 2, _MOST_SKY))
        self._terrain = terrain = SideTerrain(level, feel, grid, absent)
        # By their number, the cells in which the body would overlap so many blocked ones.
        self._by_price = [grid.all]
        for shift in terrain.body:
            hit, old = terrain.blocked >> shift, [*self._by_price, 0]
            self._by_price = [old[n] & ~hit | old[n - 1] & hit for n in range(len(old))]
        self._free = self._by_price[0]
        fixed = union((terrain.blocked & ~terrain.removable) >> shift for shift in terrain.body)
        self._by_price = [cells & ~fixed for cells in self._by_price]
        # No way leads along the level's roof, though a jump may pass over it.
        under_roof = grid.block(grid.columns, range(level.size[1]))
        floors = (
            terrain.solid << grid.up & (under_roof | terrain.shapes << grid.up)
        ) | terrain.one_ways << grid.up
        self._floored = union(floors >> shift for shift in terrain.body if shift < grid.up)
        self._footings = self._by_price[0] = self._free & (self._floored | terrain.holds)
        self._by_price[1] |= self._free & ~self._footings & terrain.fillable << grid.up & under_roof
        self._arcs = Arcs(grid, leap, self._free)

    def edits_needed(self, sources: Sequence[Area], targets: Sequence[Area]) -> float:
        ahead = self._arcs.forward(self._cells_of(sources))
        layers = enumerate(self._layers(self._cells_of(targets), 0))
        return next((edits for edits, layer in layers if layer & ahead), math.inf)

    def break_in_way(self, sources: Sequence[Area], targets: Sequence[Area]) -> Crossing | None:
        reached = self._cells_of(sources)
        firsts, layers = self._plan(reached, self._cells_of(targets) & ~reached, 0)
        sides = self._sides(reached, firsts, layers, bounds_of(targets))
        if sides and self._is_far_beyond_a_jump(*sides):
            sides = self._sides_of_wall(reached, firsts, layers[0]) or sides
        return sides and Crossing(_feet(sides[0]), _feet(sides[1]), {})

    def crossings(self, sources: Sequence[Area], targets: Sequence[Area]) -> Iterator[Crossing]:
        """Of those with as many edits, digging and building take turns."""
        reached, aim = self._cells_of(sources), bounds_of(targets)
        firsts, layers = self._plan(reached, self._cells_of(targets) & ~reached, _EXTRA_EDITS)
        if sides := self._sides(reached, firsts, layers, aim):
            kinds = [
                self._ways(reached, firsts & kind, layers, sides, aim)
                for kind in (~self._free, self._free)
            ]
            in_turn = filter(None, chain(*zip_longest(*kinds)))
            yield from sorted(in_turn, key=lambda crossing: len(crossing.edits))

    def lids(self, pit: Sequence[Area]) -> Iterator[Edits]:
        x0, y0, _, x1, _, _ = bounds_of(pit)
        grid, terrain, columns = self._grid, self._terrain, middles_within(x0, x1)
        rows = []
        for y in range(round(y0), grid.rows.stop if len(columns) <= _WIDEST_LID else 0):
            walls = grid.cell(columns.start - 1, y) | grid.cell(columns.stop, y)
            if walls & ~terrain.solid or grid.block(columns, range(y, y + 1)) & ~terrain.fillable:
                break
            rows.append(y)
        return ({(x, y): "solid" for x in columns} for y in rows[-1:])

    def obstacle_between(self, takeoff: Vector, landing: Vector) -> Obstacle | None:
        return obstacle_between(self._grid, self._terrain, self._leap, takeoff, landing)

    def _cells_of(self, areas: Sequence[Area]) -> CellSet:
        """What lies outside the grid is drawn at its edge."""
        grid = self._grid

        def within(cells: range, limits: range) -> range:
            first, last = (min(max(n, limits.start), limits[-1]) for n in (cells[0], cells[-1]))
            return range(first, last + 1)

        cells = union(
            grid.block(
                within(middles_within(x0, x1), grid.columns),
                within(range(round(y0), round(y1) + 1), grid.rows),
            )
            for x0, y0, _, x1, y1, _ in areas
        )
        # A floor that is rounded into a solid cell is drawn on top of it.
        return (
            cells | (cells & ~self._free & self._terrain.shapes) << grid.up
        ) & self._free or cells

    # From the targets backwards.

    def _layers(self, targets: CellSet, avoided: CellSet) -> Iterator[CellSet]:
        """The cells from which it takes no edit to get to a target, then one, and so on."""
        seen, leading_to = avoided, list[CellSet]()
        for edits in range(MOST_EDITS + 1):
            priced = zip(self._by_price[1:], reversed(leading_to), strict=False)
            new = union(cells & before for cells, before in priced) if edits else targets
            layer = before = 0
            while new := new & ~seen:
                seen, layer = seen | new, layer | new
                before |= self._arcs.backward(new)
                new = before & self._footings
            leading_to.append(before)
            yield layer

    def _plan(
        self, reached: CellSet, targets: CellSet, extra: int
    ) -> tuple[CellSet, list[CellSet]]:
        """The cells that a way could begin with, and the layers up to `extra` past the best.

        No way begins with a footing: the real search has tried all of those.
        """
        firsts = self._arcs.forward(reached) & ~self._footings & ~targets
        layers: list[CellSet] = []
        for layer in self._layers(targets, reached):
            layers.append(layer)
            if len(layers) > extra and layers[-1 - extra] & firsts:
                break
        return firsts, layers

    # From the sources forwards.

    def _sides(
        self, reached: CellSet, firsts: CellSet, layers: list[CellSet], aim: Area
    ) -> tuple[Cell, Cell] | None:
        """Of the ways with fewest edits, the last cell reached and the first footing after it."""
        edits = next((n for n, layer in enumerate(layers) if layer & firsts), None)
        if edits is None:
            return None
        firsts &= layers[edits]
        cells, landings = firsts, 0
        while cells:
            cells = self._next(cells, layers)
            landings |= cells & (self._footings | layers[0])
            cells &= ~landings
        takeoffs = list(self._grid.listed(self._arcs.backward(firsts) & reached))
        return min(
            ((takeoff, landing) for landing in self._grid.listed(landings) for takeoff in takeoffs),
            key=lambda pair: math.dist(*pair) + _way_left(pair[1], aim),
            default=None,
        )

    def _is_far_beyond_a_jump(self, takeoff: Cell, landing: Cell) -> bool:
        across, up = abs(landing[0] - takeoff[0]) - 1, landing[1] - takeoff[1]
        return max(across - self._leap.gap, up - self._leap.ledge) > _NEAR_MISS

    def _sides_of_wall(
        self, reached: CellSet, firsts: CellSet, beyond: CellSet
    ) -> tuple[Cell, Cell] | None:
        """Of the thinnest wall that alone keeps a character from the cells `beyond`."""
        grid, diggable = self._grid, union(self._by_price) & ~self._free
        heads = {1: firsts & diggable, -1: firsts & diggable}
        for _ in range(_THICKEST_WALL):
            for way in heads:
                ahead = grid.moved(heads[way], way)
                for landing in grid.listed(ahead & beyond & self._free):
                    takeoffs = (c for c in grid.listed(reached) if (landing[0] - c[0]) * way > 0)
                    if takeoff := min(takeoffs, key=lambda c: _strain(c, landing), default=None):
                        return takeoff, landing
                heads[way] = ahead & diggable
        return None

    def _next(self, cells: CellSet, layers: list[CellSet]) -> CellSet:
        """Where a way with fewest edits goes after these cells, each of which takes an edit."""
        return union(
            self._arcs.forward(some) & layers[edits - price]
            for edits, layer in enumerate(layers)
            for price, priced in enumerate(self._by_price[1 : edits + 1], 1)
            if (some := cells & layer & priced)
        )

    def _ways(
        self,
        reached: CellSet,
        firsts: CellSet,
        layers: list[CellSet],
        sides: tuple[Cell, Cell],
        aim: Area,
    ) -> list[Crossing]:
        """Of those with fewest edits, the ways whose jumps are shortest and most even go first."""
        grid = self._grid
        cells = grid.listed(next((layer & firsts for layer in layers if layer & firsts), 0))
        ranked = []
        for first in sorted(cells, key=lambda cell: _strain(sides[0], cell, sides[1]))[
            :_MOST_FIRST_CELLS
        ]:
            way = self._way_on(first, layers, sides[1])
            edits = {cell: new for step in way[:-1] for cell, new in self._edits_at(step)}
            takeoffs = grid.listed(self._arcs.backward(grid.cell(*first)) & reached)
            takeoff = min(
                (each for each in takeoffs if each not in edits),
                key=lambda each: _strain(each, first),
                default=None,
            )
            if takeoff is not None:
                hanging = sum(not grid.cell(*each) & (self._floored | self._free) for each in way)
                rank = len(edits), hanging, _strain(takeoff, *way) + _way_left(way[-1], aim)
                ranked.append((rank, Crossing(_feet(takeoff), _feet(way[-1]), edits)))
        return [crossing for _, crossing in sorted(ranked, key=lambda each: each[0])]

    def _way_on(self, first: Cell, layers: list[CellSet], towards: Cell) -> list[Cell]:
        """As far as the first footing."""
        grid, way, ends = self._grid, [first], self._footings | layers[0]
        while not (here := grid.cell(*way[-1])) & ends:
            cells = self._next(here, layers)
            alike = cells & (self._free if here & self._free else ~self._free & self._floored)
            choices = grid.listed(cells & ends or alike or cells)
            way.append(min(choices, key=lambda cell: _strain(way[-1], cell, towards)))
        return way

    def _edits_at(self, cell: Cell) -> Iterator[tuple[Cell, Content]]:
        grid, feet = self._grid, self._grid.cell(*cell)
        if feet & self._free:
            yield (cell[0], cell[1] - 1), "solid"
        body = union(feet << shift for shift in self._terrain.body)
        yield from ((each, "empty") for each in grid.listed(body & self._terrain.blocked))


def _grid_around(focus: Vector, level: Level, sky: int) -> BitGrid:
    width, height = level.size[0], level.size[1] + sky
    rows = min(height, max(_MOST_CELLS // width, math.isqrt(_MOST_CELLS)))
    columns = min(width, _MOST_CELLS // rows)
    left = min(max(round(focus[0]) - columns // 2, 0), width - columns)
    bottom = min(max(round(focus[1]) - rows // 2, 0), height - rows)
    return BitGrid(range(left, left + columns), range(bottom, bottom + rows))


def _feet(cell: Cell) -> Vector:
    return cell[0] + 0.5, float(cell[1]), 0.0


def _strain(*way: Cell) -> float:
    """Least for short jumps of even length. A cell up or down counts as two across."""
    jumps = pairwise(way)
    return math.sqrt(sum((b[0] - a[0]) ** 2 + 4 * (b[1] - a[1]) ** 2 for a, b in jumps))


def _way_left(cell: Cell, aim: Area) -> float:
    return _WEIGHT_OF_PROGRESS * distance_to(aim, _feet(cell))
