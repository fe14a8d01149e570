"""What stands between two places in a side view."""

import math

from surefoot.check._report import Vector
from surefoot.check._sketch.bit_grid import BitGrid
from surefoot.check._sketch.side_terrain import SideTerrain
from surefoot.check._sketch.sketch import Leap, Obstacle


def obstacle_between(
    grid: BitGrid, terrain: SideTerrain, leap: Leap, takeoff: Vector, landing: Vector
) -> Obstacle | None:
    """It looks up from the takeoff, then across at the higher one's level, and then down."""
    (x0, y0), (x1, y1) = ((math.floor(each[0]), round(each[1])) for each in (takeoff, landing))
    across = range(x0, x1, 1 if x1 > x0 else -1)[1:]
    row, tall = max(y0, y1), terrain.body[-1] // grid.up + 1

    def is_solid(x: int, y: int) -> bool:
        return bool(grid.cell(x, y) & terrain.solid)

    def top_of(x: int) -> float:
        """The first row with room for the body."""
        rows = range(row, grid.rows.stop)
        top = next((y for y in rows if not any(is_solid(x, y + n) for n in range(tall))), math.inf)
        return top if top < terrain.height else math.inf

    def middle_of_face(x: int) -> float:
        """The middle cell of the part of a wall that a jump runs into."""
        rows = range(row + 1, row + math.ceil(leap.ledge))
        ends = (y for y in rows if not is_solid(x, y) or is_solid(x - across.step, y))
        return (row + next(ends, max(rows.stop, row + 1)) - 1) // 2 + 0.5

    for x in across:
        for y in range(row, row + tall):
            if is_solid(x, y) and y > row:
                return Obstacle("ceiling", (x + 0.5, y + 0.5, 0.0), y)
            if is_solid(x, y):
                return Obstacle("wall", (x + 0.5, middle_of_face(x), 0.0), top_of(x))
    x, rows = (x0, range(y0, y1)) if y1 > y0 else (x1, range(y0 - 1, y1, -1))
    for y in rows:
        if is_solid(x, y):
            return Obstacle("roof" if y1 > y0 else "floor", (x + 0.5, y + 0.5, 0.0))
    overhead = [
        (y, abs(2 * x - x0 - x1), x)
        for x in (x0, *across)
        for y in range(row, y0 + tall + math.ceil(leap.ledge))
        if is_solid(x, y)
    ]
    if overhead:
        y, _, x = min(overhead)
        return Obstacle("overhang", (x + 0.5, y + 0.5, 0.0), y)
    between = grid.block(range(min(x0, x1), max(x0, x1) + 1), range(min(y0, y1), row + tall))
    hazards = grid.listed(between & terrain.hazards)
    if hazard := min(hazards, key=lambda cell: math.dist(cell, (x0, y0)), default=None):
        return Obstacle("hazard", (hazard[0] + 0.5, hazard[1] + 0.5, 0.0))
    return None
