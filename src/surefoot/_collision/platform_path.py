# compiled by mypyc
"""The movement of a platform, as a function of the tick."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from surefoot._collision.slab_test import segment_enters
from surefoot._collision.spatial_hash import Rect
from surefoot._world.shapes import Route
from surefoot._world.units import FAR, to_tiles, to_units

if TYPE_CHECKING:
    from mypy_extensions import i64

Offset = tuple[int, int, int]


class Segment:
    """A straight line at constant speed."""

    def __init__(self, start: i64, ticks: i64, origin: Offset, target: Offset) -> None:
        self.start = start
        self.ticks = ticks
        self.x: i64 = origin[0]
        self.y: i64 = origin[1]
        self.z: i64 = origin[2]
        self.dx: i64 = target[0] - origin[0]
        self.dy: i64 = target[1] - origin[1]
        self.dz: i64 = target[2] - origin[2]


class PlatformPath:
    """Segments in order. With a `period` they repeat; without, the platform rests at the end."""

    def __init__(self, segments: list[Segment], period: i64, head_start: i64) -> None:
        self.segments = segments
        self.period = period
        self.head_start = head_start

    def offset_at(self, tick: i64) -> tuple[i64, i64, i64]:
        if self.period:
            tick = (tick + self.head_start) % self.period
        low: i64 = 0
        high: i64 = len(self.segments) - 1
        while low < high:
            middle = (low + high + 1) >> 1
            if self.segments[middle].start <= tick:
                low = middle
            else:
                high = middle - 1
        segment = self.segments[low]
        done = float(max(0, min(tick - segment.start, segment.ticks)))
        ticks = float(segment.ticks)
        return (
            segment.x + int(float(segment.dx) * done / ticks),
            segment.y + int(float(segment.dy) * done / ticks),
            segment.z + int(float(segment.dz) * done / ticks),
        )

    def bounds(self, has_depth: bool) -> Rect:
        """Of all its offsets on the map: x and y, or on a height map x and z."""
        bounds = Rect(FAR, FAR, -FAR, -FAR)
        for segment in self.segments:
            x, dx = segment.x, segment.dx
            v, dv = (segment.z, segment.dz) if has_depth else (segment.y, segment.dy)
            covered = Rect(x + min(dx, 0), v + min(dv, 0), x + max(dx, 0), v + max(dv, 0))
            bounds = bounds.joined(covered)
        return bounds

    def enters(self, offsets: Rect, has_depth: bool) -> bool:
        """Whether its offset on the map ever comes into a rectangle."""
        area = offsets.grown(2)  # For the rounding in `offset_at`.
        for segment in self.segments:
            x = segment.x
            v, dv = (segment.z, segment.dz) if has_depth else (segment.y, segment.dy)
            x0, v0, x1, v1 = area.x0 - x, area.v0 - v, area.x1 - x, area.v1 - v
            if segment_enters(segment.dx, dv, 0, x0, v0, -1, x1, v1, 1):
                return True
        return False


def path_along(route: Route, tick_rate: int, has_depth: bool) -> PlatformPath:
    """Each segment takes a whole number of ticks, so that a round repeats exactly."""
    stops: list[Offset] = [(0, 0, 0)]
    for offset in route.offsets:
        z = offset[2] if has_depth and len(offset) > 2 else 0.0
        stop: Offset = (to_units(offset[0]), to_units(offset[1]), to_units(z))
        if stop != stops[-1]:
            stops.append(stop)
    if not route.loop:
        stops += stops[-2::-1]
    elif stops[-1] != stops[0]:
        stops.append(stops[0])

    pause = round(route.pause * tick_rate)
    segments: list[Segment] = []
    tick = 0
    for index in range(max(1, len(stops) - 1)):
        origin, target = stops[index], stops[(index + 1) % len(stops)]
        tick += pause
        ticks = max(1, round(distance_between(origin, target) / route.speed * tick_rate))
        segments.append(Segment(tick, ticks, origin, target))
        tick += ticks
    return PlatformPath(segments, tick, round(route.phase * tick))


def distance_between(origin: Offset, target: Offset) -> float:
    """In tiles."""
    dx = to_tiles(target[0] - origin[0])
    dy = to_tiles(target[1] - origin[1])
    dz = to_tiles(target[2] - origin[2])
    return math.sqrt(dx * dx + dy * dy + dz * dz)
