"""The columns of a height map, and where each of them is drawn."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from surefoot._formats.limits import Budget
from surefoot._formats.scene import Rectangle

Heights = list[list[float | None]]

# How many tiles away to look for the edge of a hole, or for the foot of a cliff.
REACH = 32
_MOST_LOOKUPS = 20_000_000


@dataclass(frozen=True)
class Slab:
    """A top that is not a column's: a bridge or a lift. `area` is where the editor shows it."""

    area: Rectangle
    top: float


class Ground:
    """Answers in tiles, with rows running down the editor's map.

    On a painted map a top is drawn at row z - y. Otherwise the editor's row is z.
    """

    def __init__(self, heights: Heights, is_painted: bool) -> None:
        self.heights = heights
        self.is_painted = is_painted
        self._columns, self._rows = len(heights[0]), len(heights)
        self._drawn: dict[int, dict[int, float]] = {}
        self.lookups = Budget("cells under and around its objects", _MOST_LOOKUPS)

    def z_of(self, row: float, y: float) -> float:
        return row + y if self.is_painted else row

    def top_at(self, x: float, z: float) -> float | None:
        inside = 0 <= x < self._columns and 0 <= z < self._rows
        return self.heights[int(z)][int(x)] if inside else None

    def shown_at(self, x: float, row: float) -> float | None:
        """The top that the editor shows here. None on a cliff's face, or over a hole."""
        return self.drawn_at(x, row) if self.is_painted else self.top_at(x, row)

    def drawn_at(self, x: float, row: float) -> float | None:
        """The highest top that the three-quarter view draws here."""
        if not 0 <= x < self._columns:
            return None
        if int(x) not in self._drawn:
            self._drawn[int(x)] = self._draw(int(x))
        tops = (self._drawn[int(x)].get(math.floor(row) - above) for above in (0, 1))
        return max(
            (y for y in tops if y is not None and self.top_at(x, row + y) == y), default=None
        )

    def foot_of_face(self, x: float, row: float) -> tuple[float, float] | None:
        """The y and z of the ground in front of the cliff whose face is drawn here, if one is."""
        if self.drawn_at(x, row) is not None:
            return None
        for below in range(1, REACH):
            if (y := self.drawn_at(x, row + below)) is not None:
                z = math.floor(row + below + y)
                behind = self.top_at(x, z - 1)
                return (y, z) if behind is not None and z - behind <= row else None
        return None

    def tops_under(self, area: Rectangle) -> set[float]:
        """The tops of the columns whose middles are in this footprint."""
        x, z, width, depth = area
        xs, zs = _middles(x, width, self._columns), _middles(z, depth, self._rows)
        self.lookups.spend(len(zs) * (1 + len(xs) // 16))
        tops = set().union(*(self.heights[row][xs.start : xs.stop] for row in zs))
        return {top for top in tops if top is not None}

    def middles_in(self, area: Rectangle) -> Iterator[tuple[float, float]]:
        """The middle of each of the map's cells that has it in this area."""
        left, top, width, height = area
        xs, rows = _middles(left, width, self._columns), _middles(top, height, self._rows)
        self.lookups.spend(len(xs) * len(rows))
        return ((x + 0.5, row + 0.5) for x in xs for row in rows)

    def nearest(self, area: Rectangle) -> float:
        """The lowest top that the editor shows in this area, or else just around it, or else 0."""
        left, top, width, height = area
        for margin in (0, 1, 2, 4, 8, REACH):
            around = left - margin, top - margin, width + 2 * margin, height + 2 * margin
            shown = {self.shown_at(*at) for at in self.middles_in(around)}
            if tops := [each for each in shown if each is not None]:
                return min(tops)
        return 0.0

    def is_at_cliff(self, x: float, row: float) -> bool:
        """Whether art here could show a cliff: its face, or a top above one of its neighbours."""
        if self.foot_of_face(x, row):
            return True
        top = self.shown_at(x, row)
        if top is None:
            return False
        z = self.z_of(row, top)
        around = (self.top_at(x + dx, z + dz) for dx in (-1, 0, 1) for dz in (-1, 0, 1))
        return any(each is not None and each < top for each in around)

    def _draw(self, x: int) -> dict[int, float]:
        """The highest top that begins in each row of the picture."""
        drawn: dict[int, float] = {}
        for z, row in enumerate(self.heights):
            if (top := row[x]) is not None:
                begins = math.floor(z - top)
                drawn[begins] = max(top, drawn.get(begins, top))
        return drawn


def middle_of(area: Rectangle) -> tuple[float, float]:
    return area[0] + area[2] / 2, area[1] + area[3] / 2


def holds(area: Rectangle, x: float, row: float, margin: float = 0) -> bool:
    left, top, width, height = area
    return (
        left - margin <= x < left + width + margin and top - margin <= row < top + height + margin
    )


def beside(area: Rectangle, side: str, distance: float = 0.25) -> Iterator[tuple[float, float]]:
    """Points along one side of an area (+x, -x, +z or -z), outside it. The middle comes first."""
    along, out = (1, 0) if side[1] == "x" else (0, 1)
    edge = area[out] + area[out + 2] + distance if side[0] == "+" else area[out] - distance
    count = min(math.ceil(area[along + 2]), REACH)
    for share in chain([0.5], ((index + 0.5) / count for index in range(count))):
        place = area[along] + share * area[along + 2]
        yield (edge, place) if side[1] == "x" else (place, edge)


def _middles(first: float, length: float, count: int) -> range:
    """The cells, of `count` in a line, whose middles lie in a span."""
    start = max(math.ceil(first - 0.5), 0)
    return range(start, max(min(math.ceil(first + length - 0.5), count), start))
