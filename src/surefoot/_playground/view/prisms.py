"""Cut a height map and its shapes into upright prisms, and tell which hides which."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from surefoot import Ramp, Shape
from surefoot._playground.view.pen import Point
from surefoot._playground.view.projection import from_above
from surefoot._world.outlines import UprightPrism, prisms_of

TOUCH = 0.01
_FINEST_STEP = 1 / 16  # Shorter steps are too small to see, and are drawn as a ramp.
_SEE_THROUGH = ("ladder", "hazard", "bumper", "zone", "water")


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


def slices_of(shape: Shape, material: str, x: int, z: int, ground: float | None) -> Iterator[Prism]:
    """The parts of a shape that are over one cell and above its ground."""
    left, _, back, right, _, front = shape.bounds
    parts, material, riser = _parts_of(shape, material)
    for part in parts:
        x0, x1, z0, z1 = max(part.x0, x), min(part.x1, x + 1), max(part.z0, z), min(part.z1, z + 1)
        if x1 <= x0 or z1 <= z0:
            continue
        tops = [
            part.top_at(*corner) for corner in part._replace(x0=x0, z0=z0, x1=x1, z1=z1).corners
        ]
        if ground is None or max(tops) >= ground:
            y0 = part.y0 if ground is None else max(part.y0, ground)
            ends = [back, right, front, left]
            if riser is not None:
                ends[riser] = (part.z0, part.x1, part.z1, part.x0)[riser]
            rims = tuple(abs(a - b) < 1e-5 for a, b in zip((z0, x1, z1, x0), ends, strict=True))
            yield Prism(x0, y0, z0, x1, z1, tuple(max(top, y0) for top in tops), material, rims)


@lru_cache(256)
def _parts_of(shape: Shape, material: str) -> tuple[list[UprightPrism], str, int | None]:
    """Its prisms, its material, and for stairs the index in `rims` of each step's riser."""
    if not (isinstance(shape, Ramp) and shape.steps):
        return prisms_of(shape), material, None
    run = shape.width if shape.rises.endswith("x") else shape.depth
    if run / shape.steps < _FINEST_STEP:
        return prisms_of(replace(shape, steps=0)), material, None
    return prisms_of(shape), "stairs", ("+z", "-x", "-z", "+x").index(shape.rises)
