# compiled by mypyc
"""Tell which place a body is on."""

from __future__ import annotations

from typing import TYPE_CHECKING

from surefoot._collision.collider import Collider
from surefoot._motion.body import KinematicBody
from surefoot._motion.event_log import BOUNCED
from surefoot._world import tiles
from surefoot._world.units import FAR, UNIT, magnitude
from surefoot.check._floors import Floors
from surefoot.check._places import NOWHERE, Place

if TYPE_CHECKING:
    from mypy_extensions import i64


def has_footing(body: KinematicBody) -> bool:
    return body.grounded or body.climbing or bool(body.happened & BOUNCED)


class Atlas:
    """All the places of a level. `survey` fills it."""

    def __init__(self, places: list[Place], floors: Floors) -> None:
        self.places = places
        self.floors = floors
        self.moving_floors: dict[int, int] = {}  # By the id of the shape.
        # Ladders, bumpers, and the zones that stand for objects and goals.
        self.by_shape: dict[int, int] = {}
        self.by_tile: dict[tuple[int, int, int], int] = {}  # By role, column and row.
        self.summit: i64 = 0  # The top of the highest place.
        self.has_ladders = False
        self.has_one_ways = False

    def place_of(self, body: KinematicBody) -> i64:
        """For a body that `has_footing`."""
        if body.happened & BOUNCED:
            return self._place_touched(body, tiles.BUMPER)
        if body.climbing:
            return self._place_touched(body, tiles.LADDER)
        if body.ground >= 0 and body.ground in self.moving_floors:
            return self.moving_floors[body.ground]
        return self.floors.floor_under(body.x, body.y, body.z)

    def _place_touched(self, body: KinematicBody, role: i64) -> i64:
        x, y, z = body.x, body.y, body.z
        moved = magnitude(x - body.last_x) + magnitude(y - body.last_y) + magnitude(z - body.last_z)
        nearest: Collider | None = None
        least: i64 = FAR
        for zone in body.surroundings(moved + 1).zones:
            if zone.role == role:
                above_or_below = max(0, max(zone.y0 - y - body.height, y - zone.y1))
                distance = zone.distance_from(x, z) + above_or_below
                if distance < least:
                    nearest, least = zone, distance
        if nearest is None:
            return NOWHERE
        if nearest.owner >= 0:
            return self.by_shape[nearest.owner]
        column = max(nearest.x0 + UNIT // 2, min(x, nearest.x1 - UNIT // 2)) // UNIT
        return self.by_tile[role, column, (nearest.y0 + UNIT // 2) // UNIT]
