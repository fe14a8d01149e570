"""The answer to a cast."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Hit:
    """Where a ray or a box met a solid, after going `distance` tiles.

    `point` and `normal` have as many numbers as the ray's origin, or the box's motion. `shape` is
    the id of the shape that was hit; or else `tile` is the cell, (x, y) or (x, z).
    """

    distance: float
    point: tuple[float, ...]
    normal: tuple[float, ...]
    shape: int | None = None
    tile: tuple[int, int] | None = None
