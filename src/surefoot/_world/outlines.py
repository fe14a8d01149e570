"""The geometry that a shape stands for. Collision and every drawing take it from here."""

from surefoot._world.shapes import Ramp
from surefoot._world.units import to_units

Bounds = tuple[int, int, int, int, int, int]
"""In grid units: the lowest x, y and z, then the highest."""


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
