# compiled by mypyc
"""The one form that collision knows. Tiles, columns and shapes are all cut into colliders."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final

from surefoot._collision.platform_path import PlatformPath
from surefoot._world.tiles import ONE_WAY
from surefoot._world.units import FAR, UNIT, X, Z

if TYPE_CHECKING:
    from mypy_extensions import i64

# What a collider belongs to, where that is not the id of a shape.
TILE: Final = -1
LEVEL_EDGE: Final = -2


class Collider:
    """A box, or a box cut by one slope. Boxes are half-open: touching is not overlapping.

    A slope `rises` in one horizontal direction from `y0` to `y1`. It is filled below, or `thin`:
    just the sloped sheet. In a side view it is endless in z, so one cast serves both worlds.
    """

    def __init__(
        self, role: i64, owner: i64, x0: i64, y0: i64, z0: i64, x1: i64, y1: i64, z1: i64
    ) -> None:
        self.x0 = x0
        self.y0 = y0
        self.z0 = z0
        self.x1 = x1
        self.y1 = y1
        self.z1 = z1
        self.rises: i64 = 0
        self.owner = owner
        self.role = role
        self.one_way = bool(role & ONE_WAY)
        self.run: i64 = 0
        self.gradient = 0.0
        self.thin = False
        # A polygon collides by its edges. One more collider holds its corners, for its inside.
        self.corners: list[tuple[int, int]] | None = None

        self.name = ""
        self.grip = 1.0
        self.belt_x: i64 = 0
        self.belt_z: i64 = 0
        self.throw_height = 0.0
        self.auto_jump = True

        self.path: PlatformPath | None = None
        self.tick: i64 = -FAR
        self.offset_x: i64 = 0
        self.offset_y: i64 = 0
        self.offset_z: i64 = 0
        # How far it came during `tick`.
        self.dx: i64 = 0
        self.dy: i64 = 0
        self.dz: i64 = 0

    def sloped(self, rises: i64, thin: bool) -> Collider:
        run = self.x1 - self.x0 if rises == X or rises == -X else self.z1 - self.z0
        if run > 0 and self.y1 > self.y0:
            self.rises = rises
            self.run = run
            self.gradient = float(self.y1 - self.y0) / float(run)
            self.thin = thin
        return self

    def follow(self, path: PlatformPath) -> None:
        self.path = path
        # Far from any real tick, so that the next `seek` works out its place afresh.
        self.tick = -FAR

    def seek(self, tick: i64) -> None:
        """Go to where its path has it at `tick`. Only colliders near a character are asked to."""
        path = self.path
        if path is None or tick == self.tick:
            return
        x, y, z = path.offset_at(tick)
        last_x, last_y, last_z = self.offset_x, self.offset_y, self.offset_z
        self.x0 += x - last_x
        self.x1 += x - last_x
        self.y0 += y - last_y
        self.y1 += y - last_y
        self.z0 += z - last_z
        self.z1 += z - last_z
        if tick != self.tick + 1:
            last_x, last_y, last_z = path.offset_at(tick - 1)
        self.dx, self.dy, self.dz = x - last_x, y - last_y, z - last_z
        self.offset_x, self.offset_y, self.offset_z = x, y, z
        self.tick = tick

    def uphill(self, x: i64, z: i64) -> i64:
        """How far along the slope a point is, from its low end."""
        if self.rises == X:
            return x - self.x0
        if self.rises == -X:
            return self.x1 - x
        return z - self.z0 if self.rises == Z else self.z1 - z

    def top_under(self, x: i64, z: i64, half: i64) -> i64:
        """The highest point under a square footprint. A box rests on a slope by its corner."""
        if not self.rises:
            return self.y1
        along = max(0, self.uphill(x, z) + half)
        if along >= self.run:
            return self.y1
        return self.y0 + ((self.y1 - self.y0) * along + self.run - 1) // self.run

    def bottom_over(self, x: i64, z: i64, half: i64) -> i64:
        """The lowest point over a square footprint."""
        if not self.thin:
            return self.y0
        along = max(0, min(self.uphill(x, z) - half, self.run))
        return self.y0 + (self.y1 - self.y0) * along // self.run

    def top_normal(self) -> tuple[float, float, float]:
        up = 1.0 / math.sqrt(1.0 + self.gradient * self.gradient)
        out = 0.0 - self.gradient * up if self.rises > 0 else self.gradient * up
        return (out, up, 0.0) if self.rises == X or self.rises == -X else (0.0, up, out)

    def tile_nearest(self, x: i64, y: i64, z: i64, has_depth: bool) -> tuple[int, int] | None:
        """Which of its tiles is nearest to a point: (x, y), or (x, z). None for a shape's."""
        if self.owner != TILE:
            return None
        low, high = (self.z0, self.z1) if has_depth else (self.y0, self.y1)
        # Stay two units inside: a sensor reaches a unit past its tiles, and a one-way is a top.
        v = min(max(z if has_depth else y, low + 2), high - 2)
        return min(max(x, self.x0 + 2), self.x1 - 2) // UNIT, v // UNIT

    def shares_footprint(self, x: i64, z: i64, half: i64) -> bool:
        return (
            x + half > self.x0 and x - half < self.x1 and z + half > self.z0 and z - half < self.z1
        )

    def distance_from(self, x: i64, z: i64) -> i64:
        """How far a point is from its footprint, along the axes."""
        return max(0, max(self.x0 - x, x - self.x1)) + max(0, max(self.z0 - z, z - self.z1))

    def overlaps(self, x0: i64, y0: i64, z0: i64, x1: i64, y1: i64, z1: i64) -> bool:
        if x1 <= self.x0 or x0 >= self.x1 or y1 <= self.y0 or y0 >= self.y1:
            return False
        if z1 <= self.z0 or z0 >= self.z1:
            return False
        if self.corners is not None:
            return self.encloses(x0 + x1, y0 + y1)
        if self.rises > 0:
            return y0 < self.top_under(x1, z1, 0) and y1 > self.bottom_over(x0, z0, 0)
        return y0 < self.top_under(x0, z0, 0) and y1 > self.bottom_over(x1, z1, 0)

    def encloses(self, twice_x: int, twice_y: int) -> bool:
        """Whether a polygon holds a point, given doubled so that a centre is a whole number."""
        corners = self.corners or []
        inside = False
        for index in range(len(corners)):
            ax, ay = corners[index - 1]
            bx, by = corners[index]
            if (2 * ay > twice_y) != (2 * by > twice_y):
                side = (bx - ax) * (twice_y - 2 * ay) - (twice_x - 2 * ax) * (by - ay)
                if side and (side > 0) == (by > ay):
                    inside = not inside
        return inside
