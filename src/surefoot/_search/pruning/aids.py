# compiled by mypyc
"""What takes a flight further than the feel alone: wind, a zone's feel, a refill, a power-up."""

from __future__ import annotations

from typing import TYPE_CHECKING

from surefoot._search.pruning.reach_bounds import (
    ENDLESS,
    ReachBound,
    ReachBounds,
    bound_from_floor,
)
from surefoot._search.surfaces.aid_areas import AidArea
from surefoot._search.surfaces.patch import Patch, region
from surefoot._simulation.probe import Tuning
from surefoot._world.units import FAR, UNITS_PER_TILE, to_tiles

if TYPE_CHECKING:
    from mypy_extensions import i64


class Aids:
    """For a character of one `tuning`, whose own moves of the names in `locked` are still so."""

    def __init__(self, areas: list[AidArea], tuning: Tuning, locked: set[str]) -> None:
        self._areas: list[Patch] = []
        self._onward: list[list[ReachBound]] = []  # How far a flight goes after leaving each.
        self._chains: dict[int, tuple[set[int], Patch, list[ReachBound]]] = {}
        self.summit: i64 = -FAR
        bounds: dict[tuple[int, bool], list[ReachBound]] = {}
        for area in areas:
            changed, unlocks = tuning.changed(area.settings), not locked.isdisjoint(area.unlocks)
            if area.always_helps or unlocks or changed is not tuning:
                if (id(changed), unlocks) not in bounds:
                    bounds[id(changed), unlocks] = _onward(tuning, changed, unlocks)
                self._areas.append(area.patch)
                self._onward.append(bounds[id(changed), unlocks])
                self.summit = max(self.summit, area.patch.y1)

    def any_in_reach(self, source: Patch, reach: ReachBound) -> bool:
        for area in self._areas:  # noqa: SIM110 (the loop compiles to faster code)
            if _is_in_reach(area, source, reach):
                return True
        return False

    def widen(self, reach: ReachBounds, source: Patch) -> None:
        """Make `reach` hold every flight from `source` through any chain of aids."""
        rise = across = 0.0
        met: set[int] = set()
        for index, area in enumerate(self._areas):
            if index not in met and _is_in_reach(area, source, reach.possible):
                members, span, bounds = self._chain_from(index)
                met |= members
                climb = max(0.0, to_tiles(span.y1 - source.y0))
                width = to_tiles(span.x1 - span.x0 + span.z1 - span.z0)
                for onward in bounds:
                    rise = max(rise, climb + onward.greatest_rise)
                    # It may fall from the top of the chain to the bottom of the level.
                    across = max(across, width + onward.across(min(0.0, -to_tiles(span.y1))))
        if met:
            reach.extend(rise, across)

    def _chain_from(self, first: int) -> tuple[set[int], Patch, list[ReachBound]]:
        """The aids that one flight may meet after this, a box round them, and their bounds."""
        if first not in self._chains:
            at = self._areas[first]
            span = region(at.x0, at.y0, at.z0, at.x1, at.y1, at.z1)
            members, bounds, count = {first}, list(self._onward[first]), 0
            while count != len(members):
                count = len(members)
                for index, area in enumerate(self._areas):
                    if index not in members and any(_is_in_reach(area, span, b) for b in bounds):
                        members.add(index)
                        span.grow_to_hold(area)
                        bounds += [each for each in self._onward[index] if each not in bounds]
            self._chains[first] = members, span, bounds
        return self._chains[first]


def _onward(tuning: Tuning, changed: Tuning, unlocks: bool) -> list[ReachBound]:
    """It may leave with the speed of a jump made in one feel, and go on in the other."""
    own = ReachBounds(bound_from_floor(tuning, 0.0, False)).possible
    if unlocks:
        return [own.extended(ENDLESS, ENDLESS)]
    if changed is tuning:
        return [own]
    faster = max(0.0, changed.launch_speed - tuning.launch_speed)
    faster = max(faster, changed.run_speed - tuning.run_speed)
    carried = ReachBounds(bound_from_floor(tuning, faster, True)).possible
    gained = ReachBounds(bound_from_floor(changed, 0.0, False)).possible
    return [carried, gained]


def _is_in_reach(area: Patch, source: Patch, reach: ReachBound) -> bool:
    across = reach.across(to_tiles(area.y0 - source.y1))
    return across >= 0.0 and area.gap_across(source) <= across * UNITS_PER_TILE
