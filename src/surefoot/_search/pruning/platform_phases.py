# compiled by mypyc
"""Tell where it matters when a move is made, and which times are alike there.

Near things that move, the time in which they all repeat is cut into phases, and a move is tried
once in each. Anywhere else it is tried only once.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final

from surefoot._search.durations import Durations
from surefoot._search.pruning.reach_bounds import ReachBound
from surefoot._search.pruning.target_index import TargetIndex
from surefoot._search.surfaces.patch import Patch, point, region
from surefoot._search.surfaces.surface import Surface
from surefoot._simulation.probe import ProbedLevel
from surefoot._world.units import UNIT

if TYPE_CHECKING:
    from mypy_extensions import i64

TIMELESS: Final = -1  # The phase where nothing moves.
_BLOCK: Final = 2 * UNIT  # Points in one block share their period.
_MOST_PHASES: Final = 120  # A long period gets longer phases, rather than more.
_FURTHEST: Final = 16.0 * UNIT  # What moves further away is ignored, even if a fall may reach it.


class PlatformPhases:
    """`sweeps` hold the room that each moving shape passes through, with its index as their id."""

    def __init__(
        self,
        level: ProbedLevel,
        sweeps: list[Surface],
        reach: ReachBound,
        durations: Durations,
    ) -> None:
        self.level = level
        self.movers = TargetIndex(level.has_depth)
        for sweep in sweeps:
            self.movers.add(sweep)
        self._has_movers = bool(sweeps)
        self._reach = reach
        self._durations = durations
        self._periods_by_block: dict[tuple[i64, i64, i64], int] = {}

    def phase(self, x: i64, y: i64, z: i64, tick: i64) -> i64:
        """A number that is the same whenever all that moves near a point is about the same."""
        if not self._has_movers:
            return TIMELESS
        block = x // _BLOCK, y // _BLOCK, z // _BLOCK
        if block not in self._periods_by_block:
            self._periods_by_block[block] = self._common_period(*block)
        period: i64 = self._periods_by_block[block]
        if not period:
            return TIMELESS
        length = max(self._durations.phase, period // _MOST_PHASES)
        # The first term keeps the phases of different periods apart.
        return period * 4 * _MOST_PHASES + tick % period // length

    def is_in_way_of_mover(self, x: i64, y: i64, z: i64) -> bool:
        """Whether something that moves ever comes within a tile of a character here."""
        at = point(x, y, z)
        return any(each.gap_to(at) <= UNIT for each in self.movers.all_near(at, self._reach))

    def longest_period_near(self, at: Patch) -> int:
        return max(self._periods_near(at), default=0)

    def _periods_near(self, at: Patch) -> set[int]:
        near = self.movers.all_near(at, self._reach)
        return {self.level.period_of(each.surface) for each in near if each.gap_to(at) <= _FURTHEST}

    def _common_period(self, column: i64, layer: i64, row: i64) -> int:
        x, y, z = column * _BLOCK, layer * _BLOCK, row * _BLOCK
        periods = self._periods_near(region(x, y, z, x + _BLOCK, y + _BLOCK, z + _BLOCK))
        if not periods:
            return 0
        return min(math.lcm(*periods), max(int(self._durations.longest_wait), max(periods)))
