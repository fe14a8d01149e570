# compiled by mypyc
"""Find the things in a rectangle, at a cost that does not grow with how many are elsewhere."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, Generic, TypeVar

from surefoot._world.units import UNIT

if TYPE_CHECKING:
    from mypy_extensions import i64

T = TypeVar("T")

_FINEST_CELL: Final = 8 * UNIT
# A thing that would cover more cells goes into a coarser grid, so each costs little to file.
_MOST_CELLS: Final = 16
_COARSER: Final = 8


class Rect:
    """A rectangle of the map in grid units, edges included. `v` is y, or z on a height map."""

    def __init__(self, x0: i64, v0: i64, x1: i64, v1: i64) -> None:
        self.x0 = x0
        self.v0 = v0
        self.x1 = x1
        self.v1 = v1

    def touches(self, other: Rect) -> bool:
        across = self.x0 <= other.x1 and other.x0 <= self.x1
        return across and self.v0 <= other.v1 and other.v0 <= self.v1

    def contains(self, other: Rect) -> bool:
        across = self.x0 <= other.x0 and other.x1 <= self.x1
        return across and self.v0 <= other.v0 and other.v1 <= self.v1

    def joined(self, other: Rect) -> Rect:
        x0, v0 = min(self.x0, other.x0), min(self.v0, other.v0)
        return Rect(x0, v0, max(self.x1, other.x1), max(self.v1, other.v1))

    def grown(self, margin: i64) -> Rect:
        return Rect(self.x0 - margin, self.v0 - margin, self.x1 + margin, self.v1 + margin)


class SpatialHash(Generic[T]):
    """Things filed by rectangle, each under a whole-number key of the caller's choosing."""

    def __init__(self) -> None:
        self._things: dict[int, T] = {}
        self._rects: dict[int, Rect] = {}
        # For each size of cell that is in use: what each cell holds, by key.
        self._grids: dict[int, dict[int, dict[int, Rect]]] = {}

    def __len__(self) -> int:
        return len(self._things)

    def rect_of(self, key: int) -> Rect:
        return self._rects[key]

    def add(self, key: int, thing: T, rect: Rect) -> None:
        """`key` must not be in use."""
        self._things[key] = thing
        self._rects[key] = rect
        size = _cell_size_for(rect)
        grid = self._grids.setdefault(size, {})
        for cell in _cells_under(rect, size):
            grid.setdefault(cell, {})[key] = rect

    def remove(self, key: int) -> T:
        rect = self._rects.pop(key)
        size = _cell_size_for(rect)
        grid = self._grids[size]
        for cell in _cells_under(rect, size):
            del grid[cell][key]
            if not grid[cell]:
                del grid[cell]
        return self._things.pop(key)

    def find(self, area: Rect) -> list[T]:
        """The things that touch `area`, in order of key, whatever order they were added in."""
        keys: set[int] = set()
        for size, grid in self._grids.items():
            is_vast = _cell_count(area, size) > len(grid)
            for cell in list(grid) if is_vast else _cells_under(area, size):
                filed = grid.get(cell)
                if filed is not None:
                    for key, rect in filed.items():
                        if rect.touches(area):
                            keys.add(key)
        return [self._things[key] for key in sorted(keys)]


def _cell_size_for(rect: Rect) -> i64:
    size: i64 = _FINEST_CELL
    while _cell_count(rect, size) > _MOST_CELLS:
        size *= _COARSER
    return size


def _cell_count(rect: Rect, size: i64) -> i64:
    return (rect.x1 // size - rect.x0 // size + 1) * (rect.v1 // size - rect.v0 // size + 1)


def _cells_under(rect: Rect, size: i64) -> list[int]:
    return [
        (row << 31) + column
        for row in range(rect.v0 // size, rect.v1 // size + 1)
        for column in range(rect.x0 // size, rect.x1 // size + 1)
    ]
