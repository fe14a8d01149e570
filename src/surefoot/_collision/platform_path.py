# compiled by mypyc
"""The movement of a platform, as a function of the tick."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from surefoot._world.shapes import Route
from surefoot._world.units import to_tiles, to_units

if TYPE_CHECKING:
    from mypy_extensions import i64

Offset = tuple[int, int, int]


class Segment:
    """A straight stretch at constant speed."""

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

    def stops(self) -> list[Offset]:
        found: list[Offset] = [(self.segments[0].x, self.segments[0].y, self.segments[0].z)]
        for segment in self.segments:
            found.append((segment.x + segment.dx, segment.y + segment.dy, segment.z + segment.dz))
        return found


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
