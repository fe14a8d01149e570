"""Sets of a side view's cells, each held as the bits of one integer, so that all move at once."""

import re
from collections.abc import Iterable, Iterator

from surefoot import Level
from surefoot._search.surfaces.footprints import Cell

CellSet = int


class BitGrid:
    """A rectangle of cells. A spare bit ends each row, so that no step wraps to the next."""

    def __init__(self, columns: range, rows: range) -> None:
        self.columns, self.rows = columns, rows
        self.up = len(columns) + 1  # The shift that moves a set one row up.
        self.all = self.block(columns, rows)

    def block(self, columns: range, rows: range) -> CellSet:
        """Those of a rectangle's cells that are in the grid."""
        columns, rows = _overlap(columns, self.columns), _overlap(rows, self.rows)
        if not (columns and rows):
            return 0
        row = ((1 << len(columns)) - 1) << (columns.start - self.columns.start)
        return union(row << (y - self.rows.start) * self.up for y in rows)

    def cell(self, x: int, y: int) -> CellSet:
        if x not in self.columns or y not in self.rows:
            return 0
        return 1 << ((y - self.rows.start) * self.up + x - self.columns.start)

    def tiles(self, level: Level, roles: int) -> CellSet:
        """The level's whole tiles that have any of these roles' bits."""
        digits = level._cells.translate(bytes(b"01"[bool(bits & roles)] for bits in range(256)))
        width, columns = level.size[0], self.columns
        rows = (digits[y * width + columns.start : y * width + columns.stop] for y in self.rows)
        return int(b"0".join(rows)[::-1] or b"0", 2)

    def listed(self, cells: CellSet) -> Iterator[Cell]:
        for bit in re.finditer("1", f"{cells:b}"[::-1]):
            y, x = divmod(bit.start(), self.up)
            yield x + self.columns.start, y + self.rows.start

    def moved(self, cells: CellSet, shift: int) -> CellSet:
        return (cells << shift if shift > 0 else cells >> -shift) & self.all


def union(sets: Iterable[CellSet]) -> CellSet:
    whole = 0
    for each in sets:
        whole |= each
    return whole


def _overlap(one: range, other: range) -> range:
    return range(max(one.start, other.start), min(one.stop, other.stop))
