# compiled by mypyc
"""When a point that moves in a straight line is inside a box, worked out one axis at a time."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mypy_extensions import i64


def time_between(low: i64, high: i64, speed: float) -> tuple[float, float]:
    """When a point that is at 0 at time 0 enters and leaves the open span from `low` to `high`."""
    if not speed:
        return (-math.inf, math.inf) if low < 0 < high else (math.inf, -math.inf)
    first, last = float(low) / speed, float(high) / speed
    return (first, last) if speed > 0.0 else (last, first)


def segment_enters(
    dx: i64, dy: i64, dz: i64, x0: i64, y0: i64, z0: i64, x1: i64, y1: i64, z1: i64
) -> bool:
    """Whether the segment from the origin to (dx, dy, dz) is ever inside an open box."""
    enters_x, leaves_x = time_between(x0, x1, float(dx))
    enters_y, leaves_y = time_between(y0, y1, float(dy))
    enters_z, leaves_z = time_between(z0, z1, float(dz))
    enters, leaves = max(enters_x, max(enters_y, enters_z)), min(leaves_x, min(leaves_y, leaves_z))
    return enters < leaves and enters < 1.0 and leaves > 0.0
