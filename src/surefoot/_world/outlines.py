"""The geometry that a shape stands for. Collision and every drawing take it from here."""

from typing import NamedTuple

from surefoot._world.shapes import Polygon, Polyline, Ramp, Shape
from surefoot._world.tiles import SLOPE_RISES
from surefoot._world.units import to_tiles, to_units

Bounds = tuple[int, int, int, int, int, int]
"""In grid units: the lowest x, y and z, then the highest."""
Corner = tuple[float, float]

_HIGH_CORNERS = {"+x": (0, 1, 1, 0), "-x": (1, 0, 0, 1), "+z": (0, 0, 1, 1), "-z": (1, 1, 0, 0)}


class UprightPrism(NamedTuple):
    """A box whose top may slope, in tiles. `tops` are the heights of its `corners`."""

    x0: float
    y0: float
    z0: float
    x1: float
    z1: float
    tops: tuple[float, ...]

    @property
    def corners(self) -> tuple[Corner, ...]:
        """Each as (x, z)."""
        return (self.x0, self.z0), (self.x1, self.z0), (self.x1, self.z1), (self.x0, self.z1)

    def top_at(self, x: float, z: float) -> float:
        first, along_x, _, along_z = self.tops
        share_x = (x - self.x0) / (self.x1 - self.x0 or 1)
        share_z = (z - self.z0) / (self.z1 - self.z0 or 1)
        return first + (along_x - first) * share_x + (along_z - first) * share_z


def stair_steps(ramp: Ramp) -> list[Bounds]:
    """The boxes of a flight of stairs, lowest first. Each stands on the ramp's base."""
    bounds = list(map(to_units, ramp.bounds))
    axis = 0 if ramp.rises.endswith("x") else 2
    low, high = bounds[axis], bounds[axis + 3]
    steps = []
    for step in range(ramp.steps):
        near, far = ((high - low) * index // ramp.steps for index in (step, step + 1))
        box = bounds.copy()
        # Measured from the foot of the stairs, so that rounding is the same in a mirror.
        span = (low + near, low + far) if ramp.rises[0] == "+" else (high - far, high - near)
        box[axis], box[axis + 3] = span
        box[4] = bounds[1] + (bounds[4] - bounds[1]) * (step + 1) // ramp.steps
        steps.append((box[0], box[1], box[2], box[3], box[4], box[5]))
    return steps


def side_outline(shape: Shape) -> list[Corner]:
    """A shape's corners in a side view. A ramp's begin at its foot, and go up its slope."""
    if isinstance(shape, Polygon | Polyline):
        return [(x, y) for x, y in shape.points]
    left, low, _, right, high, _ = shape.bounds
    if not isinstance(shape, Ramp):
        return [(left, low), (right, low), (right, high), (left, high)]
    if not shape.steps:
        return _wedge(left, low, right, high, shape.rises)
    foot, back = (left, right) if shape.rises == "+x" else (right, left)
    corners = [(foot, low)]
    for step in prisms_of(shape):
        near, far = (step.x0, step.x1) if shape.rises == "+x" else (step.x1, step.x0)
        corners += [(near, step.tops[0]), (far, step.tops[0])]
    return [*corners, (back, low)]


def slope_outline(x: float, y: float, role: str) -> list[Corner]:
    """The corners of a `slope_up` or `slope_down` tile: its foot, its peak, and under the peak."""
    return _wedge(x, y, x + 1, y + 1, SLOPE_RISES[role])


def prisms_of(shape: Shape) -> list[UprightPrism]:
    """A box or a ramp in space: one prism, or one for each step of stairs, lowest first."""
    if isinstance(shape, Ramp) and shape.steps:
        return [_level_prism(*map(to_tiles, step)) for step in stair_steps(shape)]
    box = _level_prism(*shape.bounds)
    if not isinstance(shape, Ramp):
        return [box]
    tops = tuple(box.tops[0] if is_high else box.y0 for is_high in _HIGH_CORNERS[shape.rises])
    return [box._replace(tops=tops)]


def _wedge(left: float, low: float, right: float, high: float, rises: str) -> list[Corner]:
    foot, back = (left, right) if rises == "+x" else (right, left)
    return [(foot, low), (back, high), (back, low)]


def _level_prism(x0: float, y0: float, z0: float, x1: float, y1: float, z1: float) -> UprightPrism:
    return UprightPrism(x0, y0, z0, x1, z1, (y1,) * 4)
