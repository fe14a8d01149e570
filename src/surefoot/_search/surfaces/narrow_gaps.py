"""Find the gaps that the body only just fits through. Runs and jumps on a grid may all miss one."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from surefoot._search.surfaces.floors import SPACING
from surefoot._search.surfaces.patch import Patch, region
from surefoot._simulation.probe import Probe

ALONG_X, ALONG_Y, ALONG_Z = range(3)


class Gap(NamedTuple):
    """To pass, the feet must be within `room`, which is narrow along `axis`."""

    axis: int
    room: Patch
    middle: int
    slack: int  # To either side of the middle.


class _Obstacle(NamedTuple):
    """Where the feet cannot be. The bounds themselves are free."""

    low: tuple[int, ...]
    high: tuple[int, ...]
    is_hazard: bool


def narrow_gaps(probe: Probe, area: Patch, has_depth: bool) -> Iterator[Gap]:
    """Those in an area, as the level is for `probe`."""
    tuning = probe.tuning
    half = tuning.half_width
    found = probe.obstacles_in(area.x0, area.y0, area.z0, area.x1, area.y1, area.z1)
    obstacles = [
        _Obstacle((x0 - half, y0 - tuning.height, z0 - half), (x1 + half, y1, z1 + half), is_hazard)
        for (x0, y0, z0, x1, y1, z1), is_hazard in found
    ]
    for axis in (ALONG_X, ALONG_Z if has_depth else ALONG_Y):
        obstacles.sort(key=lambda each: each.low[axis])
        starts = [each.low[axis] for each in obstacles]
        for first in obstacles:
            side = first.high[axis]
            for second in obstacles[
                bisect_left(starts, side) : bisect_left(starts, side + SPACING)
            ]:
                # Sliding along a wall finds the wider gaps in it.
                is_wall = axis == ALONG_Y or has_depth
                slides = is_wall and not (first.is_hazard or second.is_hazard)
                if slides and second.low[axis] - side >= SPACING // 2:
                    continue
                gap = _between(first, second, axis, area)
                if gap and not any(_fills(each, gap.room) for each in obstacles):
                    yield gap


def _between(first: _Obstacle, second: _Obstacle, axis: int, area: Patch) -> Gap | None:
    low = list(map(max, first.low, second.low, (area.x0, area.y0, area.z0)))
    high = list(map(min, first.high, second.high, (area.x1, area.y1, area.z1)))
    if any(low[other] >= high[other] for other in range(3) if other != axis):
        return None
    low[axis], high[axis] = first.high[axis], second.low[axis]
    return Gap(
        axis, region(*low, *high), (low[axis] + high[axis]) // 2, (high[axis] - low[axis]) // 2
    )


def _fills(obstacle: _Obstacle, room: Patch) -> bool:
    (x0, y0, z0), (x1, y1, z1) = obstacle.low, obstacle.high
    x, y, z = (room.x0 + room.x1) // 2, (room.y0 + room.y1) // 2, (room.z0 + room.z1) // 2
    return x0 < x < x1 and y0 < y < y1 and z0 < z < z1
