# compiled by mypyc
"""Which room holds a place."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from surefoot._collision.spatial_hash import Rect, SpatialHash
from surefoot._world.level import Level
from surefoot._world.units import bounds_in_units

if TYPE_CHECKING:
    from mypy_extensions import i64

NO_ROOM: Final = -1


class RoomMap:
    """Rooms are known by their index in `level.rooms`."""

    def __init__(self, level: Level) -> None:
        self._rects: list[Rect] = []
        self._index: SpatialHash[int] = SpatialHash()
        for number, room in enumerate(level.rooms):
            x0, y0, z0, x1, y1, z1 = bounds_in_units(room.bounds)
            rect = Rect(x0, z0, x1, z1) if level.is_height_map else Rect(x0, y0, x1, y1)
            self._rects.append(rect)
            self._index.add(number, number, rect)

    def room_at(self, x: i64, v: i64, last: i64) -> i64:
        """On a border it stays in the `last` room, so that left mirrors right."""
        if 0 <= last < len(self._rects):
            rect = self._rects[last]
            if rect.x0 <= x <= rect.x1 and rect.v0 <= v <= rect.v1:
                return last
        found = self._index.find(Rect(x, v, x, v))
        return found[0] if found else NO_ROOM
