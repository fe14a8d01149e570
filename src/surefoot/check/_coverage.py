# compiled by mypyc
"""Remember where the runs of one place have been, which way, when, and how fast."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from surefoot.check._clock import TIMELESS, Clock
from surefoot.check._controls import NEUTRAL, main_headings, speed_along
from surefoot.check._floors import SPACING, lattice_index
from surefoot.check._pilot import Footfall, Pilot
from surefoot.check._places import BUMPER, FLOOR, LADDER, NOWHERE, Patch, Place
from surefoot.check._ranges import Range
from surefoot.check._wanted import Wanted

if TYPE_CHECKING:
    from mypy_extensions import i64

_FASTER: Final = 0.08  # The share of the run speed by which a run must beat an earlier one.
# In the open, far from any edge and from all that is wanted, cells are this many times as wide.
_FIELD: Final = 8
_FIELD_MARGIN: Final = 5


class Coverage:
    """Cells are half a tile wide, and move with the place."""

    def __init__(
        self, pilot: Pilot, clock: Clock, place: Place, wanted: Wanted, reach: Range
    ) -> None:
        self._pilot = pilot
        self._clock = clock
        self._place = place
        self._wanted = wanted
        self._reach = reach
        self._has_depth = pilot.level_state.has_depth
        self._turns_anywhere = place.kind == LADDER or (self._has_depth and place.kind == FLOOR)
        self._run_speed = pilot.body.tuning.run_speed
        floor = pilot.level_state.surface_of(place.mover)
        self._travel = None if floor is None else floor.path
        self.period: i64 = 0 if self._travel is None else self._travel.period
        # By cell, controls and phase: the highest speed at which a run has passed.
        self._speeds: dict[tuple[i64, i64, i64, i64, i64], float] = {}
        self._corners: set[tuple[i64, i64, i64]] = set()
        self._waiting_spots: set[tuple[i64, i64, i64]] = set()
        self._visited: set[tuple[i64, i64, i64]] = set()
        self._ridden: set[int] = set()  # The parts of a platform's round that a rider outlasted.
        self._fields: dict[tuple[i64, i64, i64], bool] = {}
        self._has_full_run_up = False

    def cell(self, x: i64, y: i64, z: i64, tick: i64) -> tuple[i64, i64, i64]:
        if self._travel is not None:
            dx, dy, dz = self._travel.offset_at(tick)
            return lattice_index(x - dx), (y - dy) // SPACING, lattice_index(z - dz)
        column, row = lattice_index(x), lattice_index(z)
        if self._has_depth and self._is_field(column & -_FIELD, y, row & -_FIELD):
            column, row = column & -_FIELD, row & -_FIELD
        return column, y // SPACING, row

    def has_passed(self, cell: tuple[i64, i64, i64], controls: i64, phase: i64) -> bool:
        return (cell[0], cell[1], cell[2], controls, phase) in self._speeds

    def outruns(self, cell: tuple[i64, i64, i64], controls: i64, phase: i64, speed: float) -> bool:
        """Note a run that passes. True: none did so before, or none as fast."""
        key = cell[0], cell[1], cell[2], controls, phase
        if speed <= self._speeds.get(key, -1e9) + _FASTER * self._run_speed:
            return False
        self._speeds[key] = speed
        return True

    def claims_corner(self, cell: tuple[i64, i64, i64]) -> bool:
        """True once for each cell in which runs can turn."""
        if not self._turns_anywhere or cell in self._corners:
            return False
        self._corners.add(cell)
        return True

    def claims_waiting_spot(self, cell: tuple[i64, i64, i64]) -> bool:
        """True once for each tile, or on a height map for every four."""
        coarser: i64 = 2 if self._has_depth else 1
        spot = cell[0] >> coarser, cell[1] >> coarser, cell[2] >> coarser
        if spot in self._waiting_spots:
            return False
        self._waiting_spots.add(spot)
        return True

    def note_presence(self, cell: tuple[i64, i64, i64], tick: i64, waited: i64) -> None:
        """On a platform, only a time that a rider has outlasted for a while is covered."""
        if self._travel is None:
            self._visited.add(self._tile(cell, tick))
        elif waited > self._pilot.pace.cap:
            self._ridden.add(self._part_of_round(tick - self._pilot.pace.cap))

    def note_run_up(self, speed: float) -> None:
        """`speed`: a whole window before the end of a run. At full speed, no landing adds any."""
        if speed > self._run_speed * (1.0 - _FASTER):
            self._has_full_run_up = True

    def note_arrival(self, at: Footfall) -> None:
        """So that no other like it is new."""
        cell, heading = self.cell(at.x, at.y, at.z, at.tick), self._heading_of(at)
        self._visited.add(self._tile(cell, at.tick))
        if heading != NEUTRAL:
            self.outruns(cell, heading, TIMELESS, speed_along(heading, at.vx, at.vz))

    def is_new_ground(self, at: Footfall) -> bool:
        if self._tile(self.cell(at.x, at.y, at.z, at.tick), at.tick) in self._visited:
            return False
        return self._part_of_round(at.tick) not in self._ridden

    def is_new_speed(self, at: Footfall) -> bool:
        """Whether a landing brings speed that no run can gain there."""
        x, y, z = self.cell(at.x, at.y, at.z, at.tick)
        heading = self._heading_of(at)
        known = self._speeds.get((x, y, z, heading, TIMELESS), 0.0)
        if self._has_full_run_up:
            known = max(known, self._run_speed)
        gain = speed_along(heading, at.vx, at.vz) - known
        return self._travel is None and gain > 2.0 * _FASTER * self._run_speed

    def _heading_of(self, at: Footfall) -> i64:
        best, heading = 0.0, NEUTRAL
        for controls in main_headings(self._has_depth):
            if speed_along(controls, at.vx, at.vz) > best:
                best, heading = speed_along(controls, at.vx, at.vz), controls
        return heading

    def _tile(self, cell: tuple[i64, i64, i64], tick: i64) -> tuple[i64, i64, i64]:
        """Landings on one of these are alike."""
        x, y, z = cell
        if self._travel is not None:
            return x >> 1, self._part_of_round(tick), z >> 1
        if self._place.kind != BUMPER:
            return x >> 1, y >> 1, z >> 1
        # It cannot stop on a bumper, to step aside or to wait.
        return x, self._clock.phase(x * SPACING, y * SPACING, z * SPACING, tick) * 64 + y // 2, z

    def _part_of_round(self, tick: i64) -> i64:
        return tick % self.period // self._pilot.pace.phase if self.period else 0

    def _is_field(self, column: i64, y: i64, row: i64) -> bool:
        if (column, y, row) not in self._fields:
            x0, z0 = (column - _FIELD_MARGIN) * SPACING, (row - _FIELD_MARGIN) * SPACING
            side = (_FIELD + 2 * _FIELD_MARGIN) * SPACING
            around = Patch(NOWHERE, x0, y, z0, x0 + side, y, z0 + side)
            self._fields[column, y, row] = (
                self._pilot.atlas.floors.is_level(around)
                and self._wanted.first_near(around, self._reach) is None
                and self._clock.movers.first_near(around, self._reach) is None
            )
        return self._fields[column, y, row]
