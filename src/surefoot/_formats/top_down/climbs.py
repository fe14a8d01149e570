"""Where stairs, ladders and lifts lead, if their properties do not say."""

import math
from statistics import mode
from typing import NamedTuple

from surefoot._formats.scene import Rectangle
from surefoot._formats.top_down.areas import beside
from surefoot._formats.top_down.ground import Ground
from surefoot._formats.top_down.standing import Footing
from surefoot._world.shapes import RAMP_DIRECTIONS

_OPPOSITE = {"+x": "-x", "-x": "+x", "+z": "-z", "-z": "+z"}


class Climb(NamedTuple):
    """Higher ground on one side of a footprint. The likeliest way up sorts first."""

    # Whether the ground is higher on the opposite side too, where one would step on.
    is_blocked: bool
    # How far its height is from the one that was asked for.
    misfit: float
    height: float
    # The footprint's size across the way up.
    breadth: float
    side: str


def climbs_from(
    footing: Footing, footprint: Rectangle, y: float, height: float | None = None
) -> list[Climb]:
    gains = {}
    for side in RAMP_DIRECTIONS:
        tops = (footing.tops_at(*at) for at in beside(footprint, side))
        if higher := [max(each) for each in tops if each and max(each) > y]:
            gains[side] = mode(higher) - y
    return sorted(
        Climb(
            _OPPOSITE[side] in gains,
            abs(gain - height) if height else 0,
            gain,
            footprint[3 if side[1] == "x" else 2],
            side,
        )
        for side, gain in gains.items()
    )


def clear_of_cliff(ground: Ground, footprint: Rectangle, y: float) -> Rectangle:
    """The footprint less its north end, where that is only a picture over a cliff's face."""
    x, z, width, depth = footprint
    north = z
    while (top := ground.top_at(x + width / 2, north + 0.25)) is not None and top > y:
        if north > z + depth + top - y:
            return footprint
        ground.lookups.spend()
        north = math.floor(north + 0.25) + 1
    return (
        footprint if north == z else (x, north, width, max(z + depth - north, 0) or min(depth, 1))
    )
