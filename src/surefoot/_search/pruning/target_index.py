# compiled by mypyc
"""A set of surfaces, filed by place, that tells which may be in reach of a take-off."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final

from surefoot._collision.spatial_hash import Rect, SpatialHash
from surefoot._search.pruning.reach_bounds import ReachBound
from surefoot._search.rollout.inputs import NEUTRAL, heading_of, tilt_x, tilt_z
from surefoot._search.surfaces.patch import Patch
from surefoot._search.surfaces.surface import Surface
from surefoot._world.units import FAR, UNIT, UNITS_PER_TILE, to_tiles, to_units

if TYPE_CHECKING:
    from mypy_extensions import i64

# How far behind a runner, and how far to its side, its moves can end.
_BEHIND: Final = 2.0 * UNITS_PER_TILE
_ASIDE: Final = UNIT // 2
_LOOKUP_MARGIN: Final = 4 * UNIT
_NO_AREA: Final = Rect(FAR, FAR, -FAR, -FAR)


class TargetIndex:
    def __init__(self, has_depth: bool) -> None:
        self._has_depth = has_depth
        # By x and z alone, as a fall can reach any depth.
        self._patches: SpatialHash[Patch] = SpatialHash()
        self._first_keys: dict[int, int] = {}  # A surface's patches have keys in a row.
        self._next_key = 0
        self._lowest: i64 = FAR
        # The last lookup. Take-offs come in rows, so it nearly always serves the next as well.
        self._last_area = _NO_AREA
        self._last_patches: list[Patch] = []
        self._last_ahead: Patch | None = None

    def has(self, surface: i64) -> bool:
        return surface in self._first_keys

    def add(self, surface: Surface) -> None:
        self._last_area = _NO_AREA
        self._first_keys[surface.id] = self._next_key
        self._lowest = min(self._lowest, surface.bounds.y0)
        for patch in surface.patches:
            self._patches.add(self._next_key, patch, Rect(patch.x0, patch.z0, patch.x1, patch.z1))
            self._next_key += 1

    def discard(self, surface: Surface) -> None:
        if surface.id in self._first_keys:
            self._last_ahead = None
            self._last_patches = [each for each in self._last_patches if each.surface != surface.id]
            first = self._first_keys.pop(surface.id)
            for key in range(first, first + len(surface.patches)):
                self._patches.remove(key)

    def is_ahead(self, at: Patch, reach: ReachBound, controls: i64) -> bool:
        """Whether one move from a point, mainly the way that `controls` steer, might reach any."""
        last = self._last_ahead  # It nearly always serves again, and saves a lookup.
        if last is not None and _may_reach(last, at, reach, controls):
            return True
        found = self._in_reach(at, reach, controls, 1)
        if found:
            self._last_ahead = found[0]
        return bool(found)

    def gap_ahead(self, source: Patch, reach: ReachBound, controls: i64) -> int:
        """The distance to the nearest that `is_ahead`, in quarters of a tile."""
        least = float(FAR)
        for patch in self._in_reach(source, reach, controls, FAR):
            least = min(least, patch.gap_to(source))
        return int(4.0 * least / UNITS_PER_TILE)

    def first_near(self, source: Patch, reach: ReachBound) -> Patch | None:
        found = self._in_reach(source, reach, NEUTRAL, 1)
        return found[0] if found else None

    def first_near_surface(self, surface: Surface, reach: ReachBound) -> Patch | None:
        """Patch by patch, as the bounds of a winding floor hold much that is far from it."""
        if self.first_near(surface.bounds, reach) is not None:
            for source in surface.patches:
                patch = self.first_near(source, reach)
                if patch is not None:
                    return patch
        return None

    def all_near(self, source: Patch, reach: ReachBound) -> list[Patch]:
        return self._in_reach(source, reach, NEUTRAL, FAR)

    def surfaces_near(self, source: Patch, reach: ReachBound) -> set[int]:
        return {patch.surface for patch in self.all_near(source, reach)}

    def is_ahead_of_any(self, points: list[Patch], reach: ReachBound, controls: i64) -> bool:
        return any(self.is_ahead(at, reach, controls) for at in reversed(points))

    def _in_reach(self, source: Patch, reach: ReachBound, controls: i64, most: i64) -> list[Patch]:
        found: list[Patch] = []
        if not self._first_keys:
            return found
        highest = reach.highest_from(source.y1)
        # The longest move of all is the one that falls to the lowest target.
        wide = to_units(reach.across(min(0.0, to_tiles(self._lowest - source.y1))))
        deep = wide if self._has_depth else 0
        area = Rect(source.x0 - wide, source.z0 - deep, source.x1 + wide, source.z1 + deep)
        if not self._last_area.contains(area):
            self._last_area = area.grown(_LOOKUP_MARGIN)
            self._last_patches = self._patches.find(self._last_area)
        for patch in self._last_patches:
            if patch.y0 > highest or patch.x1 < area.x0 or patch.x0 > area.x1:
                continue
            if patch.z1 < area.v0 or patch.z0 > area.v1:
                continue
            if _may_reach(patch, source, reach, controls):
                found.append(patch)
                if len(found) >= most:
                    break
        return found


def _may_reach(patch: Patch, source: Patch, reach: ReachBound, controls: i64) -> bool:
    across = reach.across(to_tiles(patch.y0 - source.y1))
    if across < 0.0 or patch.gap_across(source) > across * UNITS_PER_TILE:
        return False
    return not heading_of(controls) or _is_in_line(patch, source.x0, source.z0, controls)


def _is_in_line(patch: Patch, x: i64, z: i64, controls: i64) -> bool:
    """Whether a ray from a little behind (x, z), the way that `controls` steer, meets a patch."""
    enters_x, leaves_x = _slab(patch.x0 - x, patch.x1 - x, tilt_x(controls))
    enters_z, leaves_z = _slab(patch.z0 - z, patch.z1 - z, tilt_z(controls))
    return max(-_BEHIND, max(enters_x, enters_z)) <= min(leaves_x, leaves_z)


def _slab(low: i64, high: i64, way: float) -> tuple[float, float]:
    """How far along the ray it enters and leaves a range on one axis."""
    near, far = float(low - _ASIDE), float(high + _ASIDE)
    if not way:
        return (-math.inf, math.inf) if near <= 0.0 <= far else (math.inf, -math.inf)
    return (near / way, far / way) if way > 0.0 else (far / way, near / way)
