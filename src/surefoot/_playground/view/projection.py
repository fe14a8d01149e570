"""Where a place in a level lies on the screen, in tiles with y up."""

from typing import NamedTuple

from surefoot import Level
from surefoot._world.level import drawn_shapes
from surefoot.engines._extents import Extent


class Projection(NamedTuple):
    """How long a tile's height and its depth look."""

    rise: float
    depth: float

    def __call__(self, x: float, y: float, z: float) -> tuple[float, float]:
        return x, y * self.rise - z * self.depth


RISE, DEPTH = 0.6, 0.8  # As seen from 53° above the horizon.
from_above = Projection(RISE, DEPTH)
three_quarter = Projection(1, 1)  # As a height map's own art is painted.
from_the_side = Projection(1, 0)


def level_extent(level: Level, project: Projection) -> Extent:
    """What a level's grid and shapes cover on the screen."""
    width, rows = level.size
    if level.heights is None:
        corners = [(0.0, 0.0), (width, rows)]
    else:
        corners = []
        for z, row in enumerate(level.heights):
            if tops := [top for top in set(row) if top is not None]:
                corners += [project(0, max(tops), z), project(width, min(tops), z + 1)]
    for x0, y0, z0, x1, y1, z1 in (shape.bounds for _, shape in drawn_shapes(level)):
        corners += [project(x0, y0, z1), project(x1, y1, z0)]
    across, up = zip(*corners or [(0, 0)], strict=True)
    left, right = (0, width) if level.side_walls else (min(across), max(across))
    return left, min(up), right, max(up)
