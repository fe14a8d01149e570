"""A room as its editor has it, before it is joined to others."""

from dataclasses import dataclass
from functools import cached_property

from surefoot._formats.scene import Pixel, Rectangle, Scene

MAX_ROOMS = 2_000


@dataclass(frozen=True, eq=False)
class EditorRoom:
    """`area` is what it covers in its own pixels, and `at` is the world's pixel at its (0, 0).

    Rooms can only be neighbours on one `plane`: a depth of one world. In a linear layout they have
    no place, and follow each other `along` an axis: 0 is left to right, and 1 is downwards.
    """

    name: str
    scene: Scene
    area: Rectangle
    at: Pixel = (0.0, 0.0)
    world: str = ""
    depth: int = 0
    along: int | None = None

    @property
    def plane(self) -> tuple[str, int]:
        return self.world, self.depth

    @cached_property
    def spans(self) -> tuple[tuple[float, float], tuple[float, float]]:
        """Its first and last pixel in the world, across and down."""
        (x, y), (left, top, width, height) = self.at, self.area
        return (x + left, x + left + width), (y + top, y + top + height)
