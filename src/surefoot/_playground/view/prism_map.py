"""The prisms of a height map's columns and still shapes, cell by cell."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache

from surefoot import Level, World
from surefoot._playground.view.materials import MARKERS, is_animated
from surefoot._playground.view.prisms import Prism, in_drawing_order, slices_of
from surefoot._playground.view.projection import DEPTH, RISE
from surefoot._world.level import drawn_shapes
from surefoot.engines._extents import Extent, ExtentIndex

_BASE_DEPTH = 2.0  # How far the columns reach below the lowest top.
_FURTHEST_OCCLUDER = 64
_MOST_ROWS = 400
_WALL_THICKNESS, _WALL_HEIGHT = 0.3, 0.6


class PrismMap:
    def __init__(self, level: Level, materials: Sequence[str], world: World) -> None:
        assert level.heights is not None
        self._heights, self._size = level.heights, level.size
        self._has_walls, self._materials = level.side_walls, materials
        shapes = drawn_shapes(level)
        self._shapes = ExtentIndex(
            ((each.bounds[0], each.bounds[2], each.bounds[3], each.bounds[5]), (key, each))
            for key, each in shapes
            if not is_animated(each, materials[key]) and materials[key] not in MARKERS
        )
        tops = [top for top in set().union(*level.heights) if top is not None] or [0.0]
        self.lowest, self.highest = min(tops), max(tops)
        self._floor = min([self.lowest - _BASE_DEPTH, *(each.bounds[1] for _, each in shapes)])
        self._ceiling = max([self.highest + _WALL_HEIGHT, *(each.bounds[4] for _, each in shapes)])
        self.show(world)

    def show(self, world: World) -> None:
        self._world = world
        self.cell = lru_cache(8_192)(self._cut_cell)

    def height(self, x: int, z: int) -> float | None:
        inside = 0 <= x < self._size[0] and 0 <= z < self._size[1]
        return self._heights[z][x] if inside else None

    def cells_within(self, area: Extent) -> Iterator[tuple[int, int]]:
        """Those that may show in an area of the screen, furthest first."""
        left, low, right, high = area
        first = math.floor((self._floor * RISE - high) / DEPTH) - 1
        last = math.ceil((self._ceiling * RISE - low) / DEPTH)
        if last - first > _MOST_ROWS:
            first, last = max(first, -1), min(last, self._size[1])
        for z in range(first, last + 1):
            yield from ((x, z) for x in range(math.floor(left), math.floor(right) + 1))

    def hiding(self, thing: Prism) -> Iterator[Prism]:
        """The prisms that are in front of a thing, or over it."""
        reach = min((self._ceiling - thing.y0) * RISE / DEPTH, _FURTHEST_OCCLUDER)
        for z in range(math.floor(thing.z0), math.floor(thing.z1 + reach) + 1):
            for x in range(math.floor(thing.x0), math.ceil(thing.x1)):
                yield from (e for e in self.cell(x, z) if e.hides(thing) and e.is_opaque)

    def _cut_cell(self, x: int, z: int) -> list[Prism]:
        ground, present = self.height(x, z), self._world.shapes
        prisms = in_drawing_order(
            [
                prism
                for key, shape in self._shapes.within((x, z, x + 1, z + 1))
                if key in present
                for prism in slices_of(shape, self._materials[key], x, z, ground)
            ]
        )
        if ground is None:
            return [*self._wall_in(x, z), *prisms]
        sides = [self.height(x + dx, z + dz) for dx, dz in ((0, -1), (1, 0), (0, 1), (-1, 0))]
        rims = tuple(side is None or side < ground for side in sides)
        # Its wall shows only down to the column in front.
        base = self.lowest - _BASE_DEPTH if sides[2] is None else min(sides[2], ground)
        return [Prism(x, base, z, x + 1, z + 1, (ground,) * 4, "ground", rims), *prisms]

    def _wall_in(self, x: int, z: int) -> Iterator[Prism]:
        """A parapet just outside the level, wherever its ground meets the wall around it."""
        inside = min(max(x, 0), self._size[0] - 1), min(max(z, 0), self._size[1] - 1)
        dx, dz, ground = x - inside[0], z - inside[1], self.height(*inside)
        if not self._has_walls or ground is None or max(abs(dx), abs(dz)) != 1:
            return
        spans = {-1: (1 - _WALL_THICKNESS, 1), 0: (0, 1), 1: (0, _WALL_THICKNESS)}
        (x0, x1), (z0, z1), tops = spans[dx], spans[dz], (ground + _WALL_HEIGHT,) * 4
        yield Prism(x + x0, ground, z + z0, x + x1, z + z1, tops, "wall")
