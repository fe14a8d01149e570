# compiled by mypyc
"""Where the colliders of shapes are, on a coarse grid over the map."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from surefoot._collision.collider import Collider
from surefoot._world.units import UNIT

if TYPE_CHECKING:
    from mypy_extensions import i64

_PAGE: Final = 8 * UNIT
# A collider that covers more is filed on one page that every search reads.
_MOST_PAGES: Final = 1_024
_EVERYWHERE: Final = -1


class Entry:
    """A collider, and the rectangle of the map that it never leaves. `v` is y, or z."""

    def __init__(self, collider: Collider, rank: int, x0: i64, v0: i64, x1: i64, v1: i64) -> None:
        self.collider = collider
        self.order = (int(collider.owner), rank)
        self.x0 = x0
        self.v0 = v0
        self.x1 = x1
        self.v1 = v1

    def holds(self, other: Entry) -> bool:
        wide_enough = self.x0 <= other.x0 and other.x1 <= self.x1
        return wide_enough and self.v0 <= other.v0 and other.v1 <= self.v1


class SpatialHash:
    """What lies outside the level is filed on the page at its border."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.entries: dict[Collider, Entry] = {}
        self._pages: dict[int, list[Entry]] = {}
        self._last_column: i64 = size[0] * UNIT // _PAGE
        self._last_row: i64 = size[1] * UNIT // _PAGE

    def add(self, entry: Entry) -> None:
        self.entries[entry.collider] = entry
        for page in self._pages_of(entry):
            self._pages.setdefault(page, []).append(entry)

    def remove(self, collider: Collider) -> None:
        entry = self.entries.pop(collider)
        for page in self._pages_of(entry):
            self._pages[page].remove(entry)

    def find(self, x0: i64, v0: i64, x1: i64, v1: i64) -> list[Collider]:
        """In order of id: ties in a sweep go to the earlier collider, whatever was edited when."""
        if not self.entries:
            return []
        found: dict[tuple[int, int], Collider] = {}
        for page in [_EVERYWHERE, *self._pages_under(x0, v0, x1, v1)]:
            for entry in self._pages.get(page, []):
                if entry.x0 <= x1 and x0 <= entry.x1 and entry.v0 <= v1 and v0 <= entry.v1:
                    found[entry.order] = entry.collider
        return [found[order] for order in sorted(found)]

    def _pages_of(self, entry: Entry) -> list[int]:
        columns = self._column(entry.x1) - self._column(entry.x0) + 1
        if columns * (self._row(entry.v1) - self._row(entry.v0) + 1) > _MOST_PAGES:
            return [_EVERYWHERE]
        return self._pages_under(entry.x0, entry.v0, entry.x1, entry.v1)

    def _pages_under(self, x0: i64, v0: i64, x1: i64, v1: i64) -> list[int]:
        return [
            row * (self._last_column + 1) + column
            for row in range(self._row(v0), self._row(v1) + 1)
            for column in range(self._column(x0), self._column(x1) + 1)
        ]

    def _column(self, x: i64) -> i64:
        return max(0, min(x // _PAGE, self._last_column))

    def _row(self, v: i64) -> i64:
        return max(0, min(v // _PAGE, self._last_row))
