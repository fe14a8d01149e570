"""The columns of a height map, and where each of them is drawn."""

import math
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass

from surefoot._formats.limits import Budget
from surefoot._formats.scene import Layer, Rectangle
from surefoot._formats.top_down.areas import grown

Heights = list[list[float | None]]

# How many tiles away to look for the edge of a hole, or for the foot of a cliff.
_REACH = 32
_MOST_LOOKUPS = 20_000_000


@dataclass(eq=False)
class Ground:
    """Answers in tiles, with rows running down the editor's map.

    On a painted map the editor shows a top at row z - y, and otherwise at row z.
    """

    heights: Heights
    # The layers that the heights were read from.
    layers: Sequence[Layer] = ()
    is_painted: bool = False
    # The x and z of each column that a cliff hides, and that continues the one north of it.
    unpainted: Container[tuple[int, int]] = ()

    def __post_init__(self) -> None:
        self._columns, self._rows = len(self.heights[0]), len(self.heights)
        self._drawn: dict[int, dict[int, list[float]]] = {}
        self.lookups = Budget("cells and shapes under and around its objects", _MOST_LOOKUPS)

    def shift(self, y: float) -> float:
        """How far south of where the editor shows it a thing at this height is."""
        return y if self.is_painted else 0.0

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
        tops = self._drawn[int(x)].get(math.floor(row), ())
        return max((y for y in tops if self.top_at(x, row + y) == y), default=None)

    def has_cliff_at(self, x: float, row: float, foot: float, above: float) -> bool:
        """Whether a column higher than `above`, if drawn down to the height `foot`, covers this."""
        first = math.floor(row + foot)
        tops = ((z, self.top_at(x, z)) for z in range(first, first + _REACH))
        return any(top is not None and top > above and z - top <= row for z, top in tops)

    def foot_of_face(self, x: float, row: float) -> tuple[float, float] | None:
        """The y and z of the ground in front of the cliff whose face is drawn here, if one is."""
        if self.drawn_at(x, row) is not None:
            return None
        for below in range(1, _REACH):
            if (y := self.drawn_at(x, row + below)) is not None:
                z = math.floor(row + below + y)
                behind = self.top_at(x, z - 1)
                return (y, z) if behind is not None and z - behind <= row else None
        return None

    def tops_under(self, area: Rectangle) -> set[float]:
        """The tops of the columns whose middles are in this footprint, or across a thin one."""
        x, z, width, depth = area
        xs = _middles(x + min(width - 1, 0) / 2, max(width, 1), self._columns)
        zs = _middles(z + min(depth - 1, 0) / 2, max(depth, 1), self._rows)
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
        for margin in (0, 1, 2, 4, 8, _REACH):
            shown = {self.shown_at(*at) for at in self.middles_in(grown(area, margin))}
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
        z = row + self.shift(top)
        around = (self.top_at(x + dx, z + dz) for dx in (-1, 0, 1) for dz in (-1, 0, 1))
        return any(each is not None and each < top for each in around)

    def _draw(self, x: int) -> dict[int, list[float]]:
        """The tops that reach into each row of the picture."""
        drawn: dict[int, list[float]] = {}
        for z, line in enumerate(self.heights):
            if (top := line[x]) is not None:
                for row in {math.floor(z - top), math.ceil(z - top)}:
                    drawn.setdefault(row, []).append(top)
        return drawn


def _middles(first: float, length: float, count: int) -> range:
    """The cells, of `count` in a line, whose middles lie in a span."""
    start = max(math.ceil(first - 0.5), 0)
    return range(start, max(min(math.ceil(first + length - 0.5), count), start))
