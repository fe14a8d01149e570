# compiled by mypyc
"""The colliders near a place, found in constant time whatever the level's size."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from surefoot._collision.collider import Collider
from surefoot._collision.shape_colliders import level_edges
from surefoot._collision.spatial_hash import Rect, SpatialHash
from surefoot._collision.tile_grid import TileGrid
from surefoot._world.level import Level
from surefoot._world.tiles import ONE_WAY, SOLID
from surefoot._world.units import FAR, UNIT

if TYPE_CHECKING:
    from mypy_extensions import i64

# Queries are rounded out to whole blocks, so that one answer serves many.
_BLOCK: Final = 3 * UNIT
_WIDEST_CACHED: Final = 16  # In blocks. Wider queries are too rare to keep.
_EXTENTS: Final = _WIDEST_CACHED * _WIDEST_CACHED + 1  # Odd, so that keys spread over a dict.
_MOST_CACHED: Final = 50_000
_MOST_COLLIDERS_A_SHAPE: Final = 1 << 16
_NO_COLLIDERS: Final[list[Collider]] = []


class Candidates:
    """All the colliders that can reach into a rectangle of the map. `v` is y, or z on a height map.

    They are true only inside it, so no result may depend on the parts of them that lie outside.
    """

    def __init__(self, x0: i64, v0: i64, x1: i64, v1: i64, colliders: list[Collider]) -> None:
        self.x0 = x0
        self.v0 = v0
        self.x1 = x1
        self.v1 = v1
        self.is_expired = False
        self.colliders = colliders
        self.solids = colliders
        self.interiors = self.zones = self.movers = _NO_COLLIDERS
        self.has_one_ways = self.has_movers = self.has_zones = False
        # Most hold only plain solids, and skip the extra lists, which saves processor cache.
        if any(each.role != SOLID or each.path or each.corners for each in colliders):
            blocking = [each for each in colliders if each.role & (SOLID | ONE_WAY)]
            self.solids = [each for each in blocking if each.corners is None]
            self.interiors = [each for each in blocking if each.corners is not None]
            self.zones = [each for each in colliders if not each.role & (SOLID | ONE_WAY)]
            self.movers = [each for each in colliders if each.path is not None]
            self.has_one_ways = any(each.one_way for each in blocking)
            self.has_movers = len(self.movers) > 0
            self.has_zones = len(self.zones) > 0

    def expire(self) -> None:
        """Make it cover no area, so that a body which still holds it queries again."""
        self.x0 = FAR
        self.is_expired = True

    def seek(self, tick: i64) -> None:
        for collider in self.movers:
            if collider.tick != tick:
                collider.seek(tick)


NOWHERE: Final = Candidates(FAR, FAR, -FAR, -FAR, [])


class Broadphase:
    """A change expires only the cached answers that it touches."""

    def __init__(self, level: Level) -> None:
        self.tiles = TileGrid(level)
        self.is_caching = True  # Tests turn it off, to show that no result depends on it.
        self._has_depth: bool = level.is_height_map
        self._edges = level_edges(level.size, self._has_depth) if level.side_walls else []
        self._shapes: SpatialHash[Collider] = SpatialHash()
        self._last_column: i64 = level.size[0] * UNIT // _BLOCK + 1
        self._last_row: i64 = level.size[1] * UNIT // _BLOCK + 1
        self._cache: dict[int, Candidates] = {}
        self._cache_keys: SpatialHash[int] = SpatialHash()

    def candidates_in(self, x0: i64, v0: i64, x1: i64, v1: i64) -> Candidates:
        """For this rectangle, or a larger one. The blocks around the level are endless."""
        left = max(-1, min(x0 // _BLOCK, self._last_column))
        right = max(-1, min(x1 // _BLOCK, self._last_column))
        low = max(-1, min(v0 // _BLOCK, self._last_row))
        high = max(-1, min(v1 // _BLOCK, self._last_row))
        if right - left >= _WIDEST_CACHED or high - low >= _WIDEST_CACHED or not self.is_caching:
            candidates = self._gather(Rect(x0 - 1, v0 - 1, x1 + 1, v1 + 1))
            candidates.expire()  # Good for this query alone, as no change would expire it.
            return candidates

        block = (low + 1) * (self._last_column + 2) + left + 1
        extent = (right - left) * _WIDEST_CACHED + high - low
        key: int = block * _EXTENTS + extent
        cached = self._cache.get(key)
        if cached is None:
            if len(self._cache) >= _MOST_CACHED:
                self._expire(Rect(-FAR, -FAR, FAR, FAR))
            area = Rect(
                left * _BLOCK if left >= 0 else -FAR,
                low * _BLOCK if low >= 0 else -FAR,
                (right + 1) * _BLOCK if right < self._last_column else FAR,
                (high + 1) * _BLOCK if high < self._last_row else FAR,
            )
            cached = self._cache[key] = self._gather(area)
            self._cache_keys.add(key, key, self._within_blocks(area))
        return cached

    def owners_in(self, area: Rect) -> list[int]:
        """The ids of the shapes that can reach into a rectangle."""
        return sorted({int(each.owner) for each in self._shapes.find(area) if each.owner >= 0})

    def set_cell(self, column: i64, row: i64, value: Any) -> Rect:
        """Change a tile or a column, and return the area that changed."""
        self.tiles.change(column, row, value)
        # With its rim: the hazard on a solid reaches a unit out, and a ladder below gains a top.
        area = Rect(column * UNIT, row * UNIT, (column + 1) * UNIT, (row + 1) * UNIT).grown(2)
        self._expire(area)
        return area

    def add(self, colliders: list[Collider], margin: i64) -> Rect:
        """File one shape's colliders, with room to move `margin`. Returns the area that changed."""
        whole = Rect(FAR, FAR, -FAR, -FAR)
        for rank, collider in enumerate(colliders):
            area = self._area_along_path(collider).grown(margin)
            self._shapes.add(_key(collider, rank), collider, area)
            whole = whole.joined(area)
        self._expire(whole)
        return whole

    def remove(self, colliders: list[Collider]) -> Rect:
        whole = Rect(FAR, FAR, -FAR, -FAR)
        for rank, collider in enumerate(colliders):
            whole = whole.joined(self._shapes.rect_of(_key(collider, rank)))
            self._shapes.remove(_key(collider, rank))
        self._expire(whole)
        return whole

    def has_room_for(self, colliders: list[Collider]) -> bool:
        """Whether their paths, which have changed, stay inside the areas they are filed under."""
        return all(
            self._shapes.rect_of(_key(collider, rank)).contains(self._area_along_path(collider))
            for rank, collider in enumerate(colliders)
        )

    def _gather(self, area: Rect) -> Candidates:
        x0, v0, x1, v1 = area.x0, area.v0, area.x1, area.v1
        found = self.tiles.find(x0, v0, x1, v1)
        for edge in self._edges:
            is_near = not self._has_depth or (edge.z0 < v1 and v0 < edge.z1)
            if is_near and edge.x0 < x1 and x0 < edge.x1:
                found.append(edge)
        # Ties go to the earlier collider, so these are in order of id and not of editing.
        for collider in self._shapes.find(area):
            if self._comes_to(collider, area):
                found.append(collider)
        return Candidates(x0, v0, x1, v1, found)

    def _expire(self, area: Rect) -> None:
        if self._cache and area.x0 <= area.x1:
            for key in self._cache_keys.find(self._within_blocks(area)):
                self._cache_keys.remove(key)
                self._cache.pop(key).expire()

    def _within_blocks(self, area: Rect) -> Rect:
        """Pull what is far outside the level into the endless blocks at its border."""
        right, high = (self._last_column + 1) * _BLOCK, (self._last_row + 1) * _BLOCK
        return Rect(
            max(-_BLOCK, min(area.x0, right)),
            max(-_BLOCK, min(area.v0, high)),
            max(-_BLOCK, min(area.x1, right)),
            max(-_BLOCK, min(area.v1, high)),
        )

    def _area_at_origin(self, collider: Collider) -> Rect:
        """Where it is before its path moves it."""
        x0, x1 = collider.x0 - collider.offset_x, collider.x1 - collider.offset_x
        if self._has_depth:
            return Rect(x0, collider.z0 - collider.offset_z, x1, collider.z1 - collider.offset_z)
        return Rect(x0, collider.y0 - collider.offset_y, x1, collider.y1 - collider.offset_y)

    def _area_along_path(self, collider: Collider) -> Rect:
        area, path = self._area_at_origin(collider), collider.path
        if path is None:
            return area
        reach = path.bounds(self._has_depth)
        return Rect(area.x0 + reach.x0, area.v0 + reach.v0, area.x1 + reach.x1, area.v1 + reach.v1)

    def _comes_to(self, collider: Collider, area: Rect) -> bool:
        """Whether its route ever enters the area. True for a collider with no repeating route."""
        path = collider.path
        if path is None or not path.period:
            return True
        at = self._area_at_origin(collider)
        offsets = Rect(area.x0 - at.x1, area.v0 - at.v1, area.x1 - at.x0, area.v1 - at.v0)
        return path.enters(offsets, self._has_depth)


def _key(collider: Collider, rank: i64) -> int:
    return collider.owner * _MOST_COLLIDERS_A_SHAPE + rank
