# compiled by mypyc
"""A box of positions for the feet, in grid units. Surfaces are made of these."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final

if TYPE_CHECKING:
    from mypy_extensions import i64

_NO_SURFACE: Final = -1


class Patch:
    def __init__(self, surface: i64, x0: i64, y0: i64, z0: i64, x1: i64, y1: i64, z1: i64) -> None:
        self.surface = surface
        self.x0 = x0
        self.y0 = y0
        self.z0 = z0
        self.x1 = x1
        self.y1 = y1
        self.z1 = z1

    def grow_to_hold(self, other: Patch) -> None:
        self.x0, self.x1 = min(self.x0, other.x0), max(self.x1, other.x1)
        self.y0, self.y1 = min(self.y0, other.y0), max(self.y1, other.y1)
        self.z0, self.z1 = min(self.z0, other.z0), max(self.z1, other.z1)

    def distance_to(self, x: i64, y: i64, z: i64) -> float:
        dx = float(max(0, max(self.x0 - x, x - self.x1)))
        dy = float(max(0, max(self.y0 - y, y - self.y1)))
        dz = float(max(0, max(self.z0 - z, z - self.z1)))
        return math.sqrt(dx * dx + dy * dy + dz * dz)

    def gap_across(self, other: Patch) -> float:
        """The horizontal distance between the two."""
        dx = float(max(0, max(self.x0 - other.x1, other.x0 - self.x1)))
        dz = float(max(0, max(self.z0 - other.z1, other.z0 - self.z1)))
        return math.sqrt(dx * dx + dz * dz)

    def gap_to(self, other: Patch) -> float:
        across = self.gap_across(other)
        up = float(max(0, max(self.y0 - other.y1, other.y0 - self.y1)))
        return math.sqrt(across * across + up * up)


def region(x0: i64, y0: i64, z0: i64, x1: i64, y1: i64, z1: i64) -> Patch:
    """A patch that belongs to no surface."""
    return Patch(_NO_SURFACE, x0, y0, z0, x1, y1, z1)


def point(x: i64, y: i64, z: i64) -> Patch:
    return region(x, y, z, x, y, z)
