"""A named part of a level."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from surefoot._base import values
from surefoot._base.errors import InvalidValueError, brief
from surefoot._base.values import MAX_COORDINATE

# The name of the boxes that wall off the space between a height map's rooms. None is drawn.
OUTSIDE = "outside the rooms"
# The names of the objects that teleport between two rooms which were set apart.
EXIT, ENTRANCE = "room exit", "room entrance"


@dataclass(frozen=True)
class Room:
    """One room of a world that `load_rooms` has joined into a level.

    `bounds` are the lowest x, y and z, then the highest, in tiles, as a shape's are. A side view
    ignores z, and a height map y.
    """

    name: str
    bounds: tuple[float, float, float, float, float, float]
    properties: Mapping[str, Any] = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        values.instance("a room's properties", self.properties, Mapping)
        bounds = tuple(
            values.number("each number of bounds", each, -MAX_COORDINATE, MAX_COORDINATE)
            for each in values.sequence("bounds", self.bounds, "six numbers")
        )
        if len(bounds) != 6 or any(bounds[axis] > bounds[axis + 3] for axis in range(3)):
            raise InvalidValueError(
                f"bounds must be the lowest x, y and z, then the highest, not {brief(self.bounds)}"
            )
        values.settle(self, name=values.text("name", self.name), bounds=bounds)
