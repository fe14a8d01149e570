"""Rectangles seen from above, in tiles: x, then z or the editor's row, then width and depth."""

import math
from collections.abc import Iterator
from typing import Generic, TypeVar

from surefoot._base.values import MAX_COORDINATE
from surefoot._collision.spatial_hash import Rect, SpatialHash
from surefoot._formats.limits import Budget
from surefoot._formats.scene import Rectangle
from surefoot._world.units import to_units

T = TypeVar("T")
_MOST_SAMPLES = 32


class AreaIndex(Generic[T]):
    """Things filed by area. What each search finds is counted against `budget`."""

    def __init__(self, budget: Budget) -> None:
        self._hash: SpatialHash[tuple[Rectangle, T]] = SpatialHash()
        self._budget = budget

    def add(self, area: Rectangle, thing: T) -> None:
        self._hash.add(len(self._hash), (area, thing), _rect(area))

    def touching(self, area: Rectangle) -> list[tuple[Rectangle, T]]:
        found = self._hash.find(_rect(area)) if len(self._hash) else []
        self._budget.spend(len(found))
        return found

    def at(self, x: float, z: float) -> list[tuple[Rectangle, T]]:
        return [pair for pair in self.touching((x, z, 0, 0)) if holds(pair[0], x, z)]


def middle_of(area: Rectangle) -> tuple[float, float]:
    return area[0] + area[2] / 2, area[1] + area[3] / 2


def holds(area: Rectangle, x: float, z: float) -> bool:
    return area[0] <= x < area[0] + area[2] and area[1] <= z < area[1] + area[3]


def grown(area: Rectangle, margin: float) -> Rectangle:
    return area[0] - margin, area[1] - margin, area[2] + 2 * margin, area[3] + 2 * margin


def at_least_a_tile(area: Rectangle) -> Rectangle:
    """A point or a line as an area one tile across."""
    x, z, width, depth = area
    return x - (0 if width else 0.5), z - (0 if depth else 0.5), width or 1, depth or 1


def beside(area: Rectangle, side: str, distance: float = 0.25) -> Iterator[tuple[float, float]]:
    """A point for each tile along one side of an area (+x, -x, +z or -z), outside it."""
    along, out = (1, 0) if side[1] == "x" else (0, 1)
    edge = area[out] + area[out + 2] + distance if side[0] == "+" else area[out] - distance
    count = min(max(math.ceil(area[along + 2]), 1), _MOST_SAMPLES)
    for index in range(count):
        place = area[along] + area[along + 2] * (index + 0.5) / count
        yield (edge, place) if side[1] == "x" else (place, edge)


def without(area: Rectangle, cut: Rectangle) -> list[Rectangle]:
    """What is left of an area: the parts north and south of `cut`, and west and east of it."""
    (x0, z0), x1, z1 = area[:2], area[0] + area[2], area[1] + area[3]
    west, east = max(x0, cut[0]), min(x1, cut[0] + cut[2])
    north, south = max(z0, cut[1]), min(z1, cut[1] + cut[3])
    if west >= east or north >= south:
        return [area]
    parts = (
        (x0, z0, x1, north),
        (x0, south, x1, z1),
        (x0, north, west, south),
        (east, north, x1, south),
    )
    return [(a, b, c - a, d - b) for a, b, c, d in parts if a < c and b < d]


def _rect(area: Rectangle) -> Rect:
    corners = area[0], area[1], area[0] + area[2], area[1] + area[3]
    return Rect(*(to_units(float(min(max(at, -MAX_COORDINATE), MAX_COORDINATE))) for at in corners))
