"""The answer to a move that asks what it is in."""

from dataclasses import dataclass

from surefoot._world.shapes import Shape


@dataclass(frozen=True)
class Overlap:
    """A zone, hazard, goal, bumper or ladder that a body is in, as its `role` says.

    `bottom` and `top` are its heights now. `shape` is as the level has it, with its `name`, `wind`
    and `feel`. Tiles have no shape, and their heights go no further than the body's.
    """

    role: str
    bottom: float
    top: float
    shape: Shape | None = None
