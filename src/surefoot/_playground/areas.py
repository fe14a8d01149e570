"""Find what is near a place, at a cost that does not grow with the level."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

T = TypeVar("T")
Area = tuple[float, float, float, float]
"""The lowest of two coordinates, then the highest."""

_PAGE = 8
_MOST_PAGES = 256  # What covers more is kept on one list that every search reads.


class AreaIndex(Generic[T]):
    """Things filed by the area that they cover."""

    def __init__(self, entries: Iterable[tuple[Area, T]]) -> None:
        self._entries = list(entries)
        self._pages: dict[tuple[int, int], list[int]] = defaultdict(list)
        self._huge: list[int] = []
        for index, (area, _) in enumerate(self._entries):
            if _is_huge(area):
                self._huge.append(index)
            else:
                for page in _pages_under(area):
                    self._pages[page].append(index)

    def __len__(self) -> int:
        return len(self._entries)

    def within(self, area: Area) -> list[T]:
        """The things that touch `area`, in the order that they were given."""
        if _is_huge(area):
            entries = self._entries
        else:
            near = set(self._huge).union(*(self._pages.get(p, ()) for p in _pages_under(area)))
            entries = [self._entries[index] for index in sorted(near)]
        return [thing for covered, thing in entries if touch(covered, area)]


def touch(a: Area, b: Area) -> bool:
    return a[0] <= b[2] and b[0] <= a[2] and a[1] <= b[3] and b[1] <= a[3]


def around(x: float, y: float, reach: float) -> Area:
    return x - reach, y - reach, x + reach, y + reach


def grown(area: Area, margin: float) -> Area:
    return area[0] - margin, area[1] - margin, area[2] + margin, area[3] + margin


def _is_huge(area: Area) -> bool:
    return ((area[2] - area[0]) / _PAGE + 1) * ((area[3] - area[1]) / _PAGE + 1) > _MOST_PAGES


def _pages_under(area: Area) -> Iterator[tuple[int, int]]:
    left, low, right, high = (int(edge // _PAGE) for edge in area)
    return ((column, row) for row in range(low, high + 1) for column in range(left, right + 1))
