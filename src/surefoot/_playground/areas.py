"""Rectangles in tiles, and things looked up by the rectangle that they cover."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from surefoot._collision.spatial_hash import Rect, SpatialHash
from surefoot._world.units import to_units

T = TypeVar("T")
Area = tuple[float, float, float, float]
"""The lowest of two coordinates, then the highest."""

_FURTHEST = 1e9  # In tiles. Art can lie anywhere, and grid units must fit 64 bits.


class AreaIndex(Generic[T]):
    """A `SpatialHash` in tiles, filled once."""

    def __init__(self, entries: Iterable[tuple[Area, T]]) -> None:
        self._hash: SpatialHash[T] = SpatialHash()
        for key, (area, thing) in enumerate(entries):
            self._hash.add(key, thing, _rect(area))

    def __len__(self) -> int:
        return len(self._hash)

    def within(self, area: Area) -> list[T]:
        """The things that touch `area`, in the order that they were given."""
        return self._hash.find(_rect(area))


def touch(a: Area, b: Area) -> bool:
    return a[0] <= b[2] and b[0] <= a[2] and a[1] <= b[3] and b[1] <= a[3]


def around(x: float, y: float, reach: float) -> Area:
    return x - reach, y - reach, x + reach, y + reach


def grown(area: Area, margin: float) -> Area:
    return area[0] - margin, area[1] - margin, area[2] + margin, area[3] + margin


def _rect(area: Area) -> Rect:
    return Rect(*(to_units(min(max(edge, -_FURTHEST), _FURTHEST)) for edge in area))
