"""Cut a height map and its shapes into upright prisms, and tell which hides which."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from surefoot import Ramp, Shape
from surefoot._playground.view.camera import from_above
from surefoot._playground.view.draw_index import material_of
from surefoot._playground.view.pen import Point

TOUCH = 0.01
_FINEST_STEP = 1 / 16
_SEE_THROUGH = ("ladder", "hazard", "bumper", "zone")


class Prism(NamedTuple):
    """`tops` are its corners' heights: back left, back right, front right, front left.

    `rims` says where the thing that it is cut from ends: at its back, right, front and left.
    """

    x0: float
    y0: float
    z0: float
    x1: float
    z1: float
    tops: tuple[float, ...]
    material: str = ""
    rims: tuple[bool, ...] = (True,) * 4

    @property
    def y1(self) -> float:
        return max(self.tops)

    @property
    def is_opaque(self) -> bool:
        return self.material not in _SEE_THROUGH

    @property
    def top_face(self) -> list[Point]:
        corners = (self.x0, self.z0), (self.x1, self.z0), (self.x1, self.z1), (self.x0, self.z1)
        return [from_above(x, y, z) for (x, z), y in zip(corners, self.tops, strict=True)]

    @property
    def front_face(self) -> list[Point]:
        right, left = self.top_face[2:]
        return [left, right, *(from_above(x, self.y0, self.z1) for x in (self.x1, self.x0))]

    def hides(self, other: "Prism") -> bool:
        """Whether it is the nearer one wherever the two overlap on screen."""
        if self.x1 <= other.x0 or other.x1 <= self.x0:
            return False
        if self.z0 >= other.z1 - TOUCH:
            return self.y1 > other.y0 + TOUCH
        return self.y0 >= other.y1 - TOUCH and self.y1 > other.y1 + TOUCH and self.z1 > other.z0


def in_drawing_order(prisms: Sequence[Prism]) -> list[Prism]:
    """The prisms of one cell, each after all that it hides."""
    waiting, ordered = sorted(prisms, key=lambda each: (each.y1, each.z1)), []
    while waiting:
        free = (a for a in waiting if not any(a.hides(b) for b in waiting if b is not a))
        ordered.append(next(free, waiting[0]))
        waiting.remove(ordered[-1])
    return ordered


def slices_of(shape: Shape, x: int, z: int, ground: float | None) -> Iterator[Prism]:
    """The part of a shape that is over one cell and above its ground."""
    left, low, back, right, _, front = shape.bounds
    xs, zs = _cuts(shape, "x", left, right, x), _cuts(shape, "z", back, front, z)
    for (x0, x1), (z0, z1) in product(pairwise(xs), pairwise(zs)):
        corners = (x0, z0), (x1, z0), (x1, z1), (x0, z1)
        stepped = _step_length(shape) > 0
        if stepped:
            corners = (((x0 + x1) / 2, (z0 + z1) / 2),) * 4
        tops = tuple(_top_of(shape, *corner) for corner in corners)
        if x1 > x0 and z1 > z0 and (ground is None or max(tops) >= ground):
            y0 = low if ground is None else max(low, ground)
            rims: tuple[bool, ...] = (z0 == back, x1 == right, z1 == front, x0 == left)
            rims = _with_risers(shape, rims, (z0 - back, x1 - left, z1 - back, x0 - left))
            tops = tuple(max(top, y0) for top in tops)
            material = "stairs" if stepped else material_of(shape)
            yield Prism(x0, y0, z0, x1, z1, tops, material, rims)


def _step_length(shape: Shape) -> float:
    """0 for what is drawn without steps."""
    if not isinstance(shape, Ramp) or not shape.steps:
        return 0.0
    length = (shape.width if shape.rises.endswith("x") else shape.depth) / shape.steps
    return length if length >= _FINEST_STEP else 0.0


def _with_risers(shape: Shape, rims: tuple[bool, ...], along: Sequence[float]) -> tuple[bool, ...]:
    """Each step's edge is a rim too. `along` is how far each side is from the shape's corner."""
    step = _step_length(shape)
    if not (step and isinstance(shape, Ramp)):
        return rims
    nose = {"+z": 0, "-x": 1, "-z": 2, "+x": 3}[shape.rises]
    on_a_riser = abs(math.remainder(along[nose], step)) < 1e-6
    return tuple(rim or (side == nose and on_a_riser) for side, rim in enumerate(rims))


def _cuts(shape: Shape, axis: str, low: float, high: float, cell: int) -> list[float]:
    first, last, step = max(low, cell), min(high, cell + 1), _step_length(shape)
    if not (step and isinstance(shape, Ramp) and shape.rises.endswith(axis)):
        return [first, last]
    risers = range(
        math.floor((first - low) / step + 1e-6) + 1, math.ceil((last - low) / step - 1e-6)
    )
    return [first, *(low + riser * step for riser in risers), last]


def _top_of(shape: Shape, x: float, z: float) -> float:
    left, low, back, right, high, front = shape.bounds
    if not isinstance(shape, Ramp):
        return high
    along, length = (x - left, right - left) if shape.rises[1] == "x" else (z - back, front - back)
    share = along / (length or 1) if shape.rises[0] == "+" else 1 - along / (length or 1)
    if _step_length(shape):
        share = math.ceil(share * shape.steps) / shape.steps
    return low + (high - low) * share
