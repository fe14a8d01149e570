"""Targets that are touched rather than stood on, and the sensors that notice the touch."""

from collections.abc import Sequence
from typing import NamedTuple

from surefoot._world.shapes import Box
from surefoot._world.units import UNIT

_LARGEST = 1e6  # A shape may be no larger, and no further out, in tiles.


class Marker(NamedTuple):
    """`anchor` is where to say that it is. Those that end a route are the destination.

    One on a rule's `thing` has no sensor. It is reached by setting the rule off.
    """

    name: str
    boxes: Sequence[Box]
    anchor: tuple[float, float, float]
    ends_route: bool = False
    moving_shape: int = -1
    thing: int | None = None


def sensor_for(box: Box) -> Box:
    """A zone one grid unit larger all round, so that even a solid thing can be touched."""
    margin = 1 / UNIT
    x, y, z = (max(low - margin, -_LARGEST) for low in (box.x, box.y, box.z))
    sides = box.width, box.height, box.depth
    width, height, depth = (min(side + 2 * margin, _LARGEST) for side in sides)
    return Box(x, y, width, height, z, depth, role="zone", route=box.route)
