# compiled by mypyc
"""The colliders near a place, found in constant time whatever the level's size."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from surefoot._collision.collider import Collider
from surefoot._collision.scenery import Edits, Key, Scenery
from surefoot._world.level import Level
from surefoot._world.tiles import ONE_WAY, SOLID
from surefoot._world.units import FAR, UNIT

if TYPE_CHECKING:
    from mypy_extensions import i64

BLOCK: Final = 3 * UNIT
_MOST_REGIONS: Final = 50_000
_WIDEST_KEPT: Final = 16  # In blocks. Wider regions are too rare to keep.
_NO_COLLIDERS: Final[list[Collider]] = []


class Candidates:
    """All the colliders that can reach into a rectangle of the map. `v` is y, or z on a height map.

    No result may depend on which candidates a query was answered from, only on what is in range.
    """

    def __init__(self, x0: i64, v0: i64, x1: i64, v1: i64, colliders: list[Collider]) -> None:
        self.x0 = x0
        self.v0 = v0
        self.x1 = x1
        self.v1 = v1
        self.colliders = colliders
        self.solids = colliders
        self.interiors = self.zones = self.movers = _NO_COLLIDERS
        self.has_one_ways = self.has_movers = self.has_zones = False
        # Most regions hold plain solids alone, and then one list is less for the cache to hold.
        if any(each.role != SOLID or each.path or each.corners for each in colliders):
            blocking = [each for each in colliders if each.role & (SOLID | ONE_WAY)]
            self.solids = [each for each in blocking if each.corners is None]
            self.interiors = [each for each in blocking if each.corners is not None]
            self.zones = [each for each in colliders if not each.role & (SOLID | ONE_WAY)]
            self.movers = [each for each in colliders if each.path is not None]
            self.has_one_ways = any(each.one_way for each in blocking)
            self.has_movers = len(self.movers) > 0
            self.has_zones = len(self.zones) > 0


class LevelState:
    """The world at one tick."""

    def __init__(self, level: Level, tick_rate: int) -> None:
        self.scenery = Scenery(level, tick_rate)
        self.colliders: dict[int, list[Collider]] = self.scenery.colliders
        self.has_depth: bool = level.is_height_map
        self.bottom: i64 = self.scenery.bottom()
        self.tick: i64 = 0
        self.revision: i64 = 0
        self.layout: i64 = 0  # Changes whenever regions found earlier are no longer good.
        # Stays set once anything could move, which at worst costs a search that finds nothing.
        self.has_movers: bool = self.scenery.has_movers
        # An edit may have buried a character or taken its floor.
        self.disturbed = False
        self.nowhere = Candidates(FAR, FAR, -FAR, -FAR, [])
        self._last_column: i64 = level.size[0] * UNIT // BLOCK + 1
        self._last_row: i64 = level.size[1] * UNIT // BLOCK + 1
        self._regions: dict[int, Candidates] = {}

    def candidates_in(self, x0: i64, v0: i64, x1: i64, v1: i64) -> Candidates:
        """A candidates that covers the rectangle. The blocks around the level are endless."""
        left = max(-1, min(x0 // BLOCK, self._last_column))
        right = max(-1, min(x1 // BLOCK, self._last_column))
        low = max(-1, min(v0 // BLOCK, self._last_row))
        high = max(-1, min(v1 // BLOCK, self._last_row))
        kept = right - left < _WIDEST_KEPT and high - low < _WIDEST_KEPT
        place = (low + 1) * (self._last_column + 2) + left + 1
        key = (place * _WIDEST_KEPT + right - left) * _WIDEST_KEPT + high - low if kept else -1
        candidates = self._regions.get(key)
        if candidates is None:
            x0 = left * BLOCK if left >= 0 else -FAR
            v0 = low * BLOCK if low >= 0 else -FAR
            x1 = (right + 1) * BLOCK if right < self._last_column else FAR
            v1 = (high + 1) * BLOCK if high < self._last_row else FAR
            candidates = Candidates(x0, v0, x1, v1, self.scenery.gather(x0, v0, x1, v1))
            if len(self._regions) >= _MOST_REGIONS:
                self._forget_regions()
            if kept:
                self._regions[key] = candidates
            else:
                candidates.x0 = FAR  # Good for this query alone: no edit would reach it.
        return candidates

    def bring_up_to_date(self, candidates: Candidates) -> None:
        for collider in candidates.movers:
            if collider.tick != self.tick:
                collider.seek(self.tick)

    def surface_of(self, owner: i64) -> Collider | None:
        """A collider of the shape with this id, as it is now. All of them move and grip alike."""
        colliders = self.colliders.get(owner)
        if not colliders:
            return None
        collider = colliders[0]
        collider.seek(self.tick)
        return collider

    def edit(self, key: Key, value: Any) -> None:
        if self.scenery.edit(key, value):
            self._forget_regions()
        self.has_movers = self.scenery.has_movers
        if key[0] == "tile" or key[0] == "shape":
            self.disturbed = True
            self.revision += 1

    def deepen(self, bottom: i64) -> None:
        """Make room under something that an edit has put lower than all else."""
        if bottom < self.bottom:
            self.edit(("bottom",), bottom)
            self.bottom = bottom

    def restore(self, edits: Edits) -> None:
        if self.scenery.restore(edits):
            self._forget_regions()
            self.revision += 1
            self.has_movers = self.scenery.has_movers
        self.bottom = self.scenery.bottom()

    def _forget_regions(self) -> None:
        for candidates in self._regions.values():
            candidates.x0 = FAR  # Whoever still holds it finds that it covers nothing.
        self._regions.clear()
        self.layout += 1
