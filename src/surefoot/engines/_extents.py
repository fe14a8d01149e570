"""Rectangles in tiles, and things looked up by the rectangle that they cover."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from surefoot._collision.spatial_hash import Rect, SpatialHash
from surefoot._world.units import to_units

T = TypeVar("T")
Extent = tuple[float, float, float, float]
"""Left, bottom, right and top."""

_FURTHEST = 1e9  # In tiles. Art can lie anywhere, and grid units must fit 64 bits.


class ExtentIndex(Generic[T]):
    """A `SpatialHash` in tiles. The first `entries` get the keys 0, 1, 2..."""

    def __init__(self, entries: Iterable[tuple[Extent, T]] = ()) -> None:
        self._hash: SpatialHash[T] = SpatialHash()
        for key, (extent, thing) in enumerate(entries):
            self.add(key, extent, thing)

    def __len__(self) -> int:
        return len(self._hash)

    def add(self, key: int, extent: Extent, thing: T) -> None:
        self._hash.add(key, thing, _rect(extent))

    def remove(self, key: int) -> T:
        return self._hash.remove(key)

    def within(self, extent: Extent) -> list[T]:
        """The things that touch `extent`, in order of key."""
        return self._hash.find(_rect(extent))


def around(x: float, y: float, reach: float) -> Extent:
    return x - reach, y - reach, x + reach, y + reach


def touch(a: Extent, b: Extent) -> bool:
    return a[0] <= b[2] and b[0] <= a[2] and a[1] <= b[3] and b[1] <= a[3]


def grown(extent: Extent, margin: float) -> Extent:
    return extent[0] - margin, extent[1] - margin, extent[2] + margin, extent[3] + margin


def middle_of(extent: Extent) -> tuple[float, float]:
    return (extent[0] + extent[2]) / 2, (extent[1] + extent[3]) / 2


def _rect(extent: Extent) -> Rect:
    return Rect(*(to_units(min(max(edge, -_FURTHEST), _FURTHEST)) for edge in extent))
