"""How much a file may hold. Each limit is far above real levels, and checked before the work."""

from typing import NoReturn

from surefoot._base.errors import InvalidValueError
from surefoot._world.limits import MAX_CELLS
from surefoot._world.shapes import Box, Polygon, Polyline, Ramp, Shape

MAX_FILE_BYTES = 128 * 2**20
MAX_TICKS = 2_000_000
MAX_NESTING = 100
MAX_LAYER_CELLS = 2 * MAX_CELLS
MAX_LAYERS = 10_000
MAX_RULES = 20_000
MAX_OBJECTS = 200_000
MAX_SHAPES = 500_000
MAX_TOTAL_VERTICES = 2_000_000
MAX_PROPERTIES = 2_000_000
MAX_TILE_KINDS = 200_000


def refuse(what: str, limit: int) -> NoReturn:
    """Raise the error for too many of `what`."""
    raise InvalidValueError(
        f"the level is past the limit of {limit:,} {what}. Split it into smaller levels."
    )


class Budget:
    """A running count that may not pass its limit."""

    def __init__(self, what: str, limit: int) -> None:
        self._what = what
        self._limit = limit
        self._spent = 0

    def spend(self, amount: int = 1) -> None:
        self._spent += amount
        if self._spent > self._limit:
            refuse(self._what, self._limit)


class Budgets:
    """All that is counted while one level is read."""

    def __init__(self) -> None:
        self.cells = Budget("cells in all layers together", MAX_LAYER_CELLS)
        self.layers = Budget("layers", MAX_LAYERS)
        self.objects = Budget("objects", MAX_OBJECTS)
        self.shapes = Budget("shapes, counting each step of stairs", MAX_SHAPES)
        self.vertices = Budget("vertices and stops of routes", MAX_TOTAL_VERTICES)
        self.properties = Budget("properties", MAX_PROPERTIES)
        self.tile_kinds = Budget("different tiles, counted layer by layer", MAX_TILE_KINDS)

    def counted(self, shape: Shape) -> Shape:
        """Count all that a simulation will make of `shape`, and hand it back."""
        self.shapes.spend(max(1, shape.steps) if isinstance(shape, Ramp) else 1)
        if isinstance(shape, Polygon | Polyline):
            self.vertices.spend(len(shape.points))
        elif isinstance(shape, Box) and shape.route:
            self.vertices.spend(len(shape.route.offsets))
        return shape
