"""Rectangles in tiles."""

from surefoot.engines._extents import Extent


def touch(a: Extent, b: Extent) -> bool:
    return a[0] <= b[2] and b[0] <= a[2] and a[1] <= b[3] and b[1] <= a[3]


def around(x: float, y: float, reach: float) -> Extent:
    return x - reach, y - reach, x + reach, y + reach
