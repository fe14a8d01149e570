"""Where a place in a level lies on the screen, in tiles with y up."""

from typing import NamedTuple


class Projection(NamedTuple):
    """How long a tile's height and its depth look."""

    rise: float
    depth: float

    def __call__(self, x: float, y: float, z: float) -> tuple[float, float]:
        return x, y * self.rise - z * self.depth


RISE, DEPTH = 0.6, 0.8  # As seen from 53° above the horizon.
from_above = Projection(RISE, DEPTH)
from_the_side = Projection(1, 0)
