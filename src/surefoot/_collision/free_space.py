# compiled by mypyc
"""Room in which a box meets nothing. Most ticks stay inside it, and need no cast at all."""

from __future__ import annotations

from typing import TYPE_CHECKING

from surefoot._collision.box_cast import CollisionBox
from surefoot._collision.broadphase import NOWHERE
from surefoot._collision.collider import Collider
from surefoot._world.units import FAR

if TYPE_CHECKING:
    from mypy_extensions import i64


class FreeSpace:
    """A box of places for the feet: along one flat `floor`, or else in the air.

    It is only a shortcut, and no part of the state: casts inside it would end in the same place.
    """

    def __init__(self) -> None:
        self.x0: i64 = FAR
        self.x1: i64 = -FAR
        self.y0: i64 = 0
        self.y1: i64 = 0
        self.z0: i64 = 0
        self.z1: i64 = 0
        self.floor: Collider | None = None
        # What it was measured for.
        self.half: i64 = 0
        self.height: i64 = 0
        self.candidates = NOWHERE

    def holds(self, box: CollisionBox, dx: i64, dy: i64, dz: i64) -> bool:
        """Whether a movement both starts and ends inside."""
        x, y, z = box.x, box.y, box.z
        return (
            self.x0 <= x + dx <= self.x1
            and self.y0 <= y + dy <= self.y1
            and self.x0 <= x <= self.x1
            and self.y0 <= y <= self.y1
            and (not box.has_depth or (self.z0 <= z + dz <= self.z1 and self.z0 <= z <= self.z1))
            and self.height == box.height
            and self.half == box.half
            and not self.candidates.is_expired
        )

    def measure(self, box: CollisionBox, floor: Collider | None) -> None:
        """Measure the room around a box, within the area of its last broadphase query."""
        candidates, half, height = box.candidates, box.half, box.height
        self.x0 = FAR
        if candidates.has_movers or candidates.is_expired or (floor is not None and floor.rises):
            return
        x, y, z = box.x, box.y, box.z
        x0, x1 = candidates.x0 + half, candidates.x1 - half
        y0, y1, z0, z1 = candidates.v0, candidates.v1 - height, z, z
        if box.has_depth:
            y0, y1, z0, z1 = -FAR, FAR, candidates.v0 + half, candidates.v1 - half
        if floor is not None:
            x0, x1 = max(x0, floor.x0 - half + 1), min(x1, floor.x1 + half - 1)
            z0, z1 = max(z0, floor.z0 - half + 1), min(z1, floor.z1 + half - 1)
            y0, y1 = max(y0, y), min(y1, y)

        for collider in candidates.colliders:
            if floor is not None and collider.y1 == y and collider.owner == floor.owner:
                if not collider.rises:
                    continue
            # The nearest places for the feet that are clear of it, on each side.
            west, east = collider.x0 - half, collider.x1 + half
            below, above = collider.y0 - height - 1, collider.y1 + 1
            north, south = collider.z0 - half, collider.z1 + half
            if y0 >= above or y1 <= below or x1 <= west or x0 >= east or z1 <= north or z0 >= south:
                continue
            across, up, deep = (
                max(west - x, x - east),
                max(below - y, y - above),
                max(north - z, z - south),
            )
            if across >= 0 and across >= up and across >= deep:
                x0, x1 = (x0, west) if x <= west else (east, x1)
            elif deep >= 0 and deep >= up:
                z0, z1 = (z0, north) if z <= north else (south, z1)
            elif up >= 0:
                y0, y1 = (y0, below) if y <= below else (above, y1)
            else:
                return
        self.x0, self.x1, self.y0, self.y1, self.z0, self.z1 = x0, x1, y0, y1, z0, z1
        self.floor, self.half, self.height = floor, half, height
        self.candidates = candidates
