# compiled by mypyc
"""Remember where the runs on one surface have been: which way, when, and how fast.

A run that only repeats an earlier one is stopped, and a landing that adds nothing is dropped.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from surefoot._search.durations import Durations
from surefoot._search.pruning.platform_phases import TIMELESS, PlatformPhases
from surefoot._search.pruning.reach_bounds import ReachBound
from surefoot._search.pruning.target_index import TargetIndex
from surefoot._search.rollout.inputs import NEUTRAL, main_headings, speed_along
from surefoot._search.rollout.trajectory import MotionSample
from surefoot._search.surfaces.floors import SPACING, lattice_index
from surefoot._search.surfaces.patch import region
from surefoot._search.surfaces.surface import Surface, SurfaceKind
from surefoot._search.surfaces.surface_map import SurfaceMap
from surefoot._simulation.probe import Tuning

if TYPE_CHECKING:
    from mypy_extensions import i64

# The share of the run speed by which a run must beat an earlier one. A landing must by twice that.
_FASTER: Final = 0.08
# On flat ground with no edge, target or mover within the margin, cells are merged, this many
# a side. Both are counted in cells.
_OPEN_CELL: Final = 8
_OPEN_MARGIN: Final = 5
_LANE_SPACING: Final = 8 * SPACING


class VisitedGround:
    """Cells are half a tile wide, and move with the surface."""

    def __init__(
        self,
        surface: Surface,
        surface_map: SurfaceMap,
        phases: PlatformPhases,
        tuning: Tuning,
        durations: Durations,
        targets: TargetIndex,
        reach: ReachBound,
    ) -> None:
        self._surface = surface
        self._floors = surface_map.floors
        self._phases = phases
        self._durations = durations
        self._targets = targets
        self._reach = reach
        self._run_speed = tuning.run_speed
        self._has_depth = surface_map.has_depth
        # On a side view's floor there is nowhere to turn to but back.
        self._has_side_turns = surface.goes_up_and_down or (
            self._has_depth and surface.kind is SurfaceKind.FLOOR
        )
        self.period = phases.level.period_of(surface.moving_shape)
        # By cell, controls and phase: the highest speed at which a run has passed.
        self._speeds: dict[tuple[i64, i64, i64, i64, i64], float] = {}
        # By cell, heading and grade of speed: the widest window of a move that may land so.
        self._landing_windows: dict[tuple[i64, i64, i64, i64, i64], int] = {}
        self._headings = main_headings(surface_map.has_depth)
        self._turning_cells: set[tuple[i64, i64, i64]] = set()
        self._lane_squares: set[tuple[i64, i64]] = set()
        self._waiting_spots: set[tuple[i64, i64, i64]] = set()
        self._landing_spots: set[tuple[i64, i64, i64]] = set()
        self._ridden_phases: set[int] = set()
        self._is_open_by_corner: dict[tuple[i64, i64, i64], bool] = {}
        self._has_full_run_up = False

    def cell(self, x: i64, y: i64, z: i64, tick: i64) -> tuple[i64, i64, i64]:
        if self._surface.moves:
            dx, dy, dz = self._phases.level.offset_of(self._surface.moving_shape, tick)
            return lattice_index(x - dx), (y - dy) // SPACING, lattice_index(z - dz)
        column, row = lattice_index(x), lattice_index(z)
        if self._has_depth and self._is_open(column & -_OPEN_CELL, y, row & -_OPEN_CELL):
            column, row = column & -_OPEN_CELL, row & -_OPEN_CELL
        return column, y // SPACING, row

    # Runs.

    def has_passed(self, cell: tuple[i64, i64, i64], controls: i64, phase: i64) -> bool:
        return (cell[0], cell[1], cell[2], controls, phase) in self._speeds

    def mark_pass(
        self, cell: tuple[i64, i64, i64], controls: i64, phase: i64, speed: float
    ) -> bool:
        """Note a run through a cell. True if it is the first, or clearly the fastest."""
        key = cell[0], cell[1], cell[2], controls, phase
        if speed <= self._speeds.get(key, -1e9) + _FASTER * self._run_speed:
            return False
        self._speeds[key] = speed
        return True

    def claim_turn(self, cell: tuple[i64, i64, i64]) -> bool:
        """True once for each cell in which runs can turn aside."""
        if self._has_depth and self._surface.kind is SurfaceKind.WATER:  # It has too many.
            cell = cell[0] >> 1, cell[1] >> 1, cell[2] >> 1
        if not self._has_side_turns or cell in self._turning_cells:
            return False
        self._turning_cells.add(cell)
        return True

    def claim_lanes(self, x: i64, z: i64) -> bool:
        """True once for each large square of a height map."""
        square = x // _LANE_SPACING, z // _LANE_SPACING
        if square in self._lane_squares:
            return False
        self._lane_squares.add(square)
        return True

    def claim_waiting_spot(self, cell: tuple[i64, i64, i64]) -> bool:
        """True once for each tile, or on a height map for each square of four."""
        coarser: i64 = 2 if self._has_depth else 1
        spot = cell[0] >> coarser, cell[1] >> coarser, cell[2] >> coarser
        if spot in self._waiting_spots:
            return False
        self._waiting_spots.add(spot)
        return True

    def mark_presence(self, cell: tuple[i64, i64, i64], tick: i64, waited: i64) -> None:
        """Note that a run has been here, so that landing here is nothing new.

        On a platform it is the time that counts. A phase is covered once a rider has stood
        through it and a whole window more, and so has had time to make any move from it.
        """
        if not self._surface.moves:
            self._landing_spots.add(self._landing_spot(cell, tick))
        elif waited > self._durations.max_window:
            self._ridden_phases.add(self._own_phase(tick - self._durations.max_window))

    def mark_run_up(self, speed: float) -> None:
        """Note a run's speed a whole window before its end.

        If that is full speed, the surface is long enough that no landing brings a better run-up.
        """
        if speed > self._run_speed * (1.0 - _FASTER):
            self._has_full_run_up = True

    # Landings.

    def mark_landing(self, at: MotionSample) -> None:
        """Mark a landing visited, so that similar ones are pruned."""
        cell, heading = self.cell(at.x, at.y, at.z, at.tick), self._heading_of(at)
        self._landing_spots.add(self._landing_spot(cell, at.tick))
        if heading != NEUTRAL:
            self.mark_pass(cell, heading, TIMELESS, speed_along(heading, at.vx, at.vz))

    def adds_anything(self, at: MotionSample, is_from_itself: bool) -> bool:
        """Speed gained by a hop on one floor is not worth a jump in a route. A bounce's may be."""
        speed_counts = not is_from_itself or self._surface.kind is SurfaceKind.BUMPER
        return self.is_new_ground(at) or (speed_counts and self.is_new_speed(at))

    def claim_landing(self, at: MotionSample, window: i64, is_from_itself: bool) -> bool:
        """Of the moves that bring one speed to one cell, true only for each widest so far."""
        if self.is_new_ground(at):
            return True
        if not self.adds_anything(at, is_from_itself):
            return False
        x, y, z = self.cell(at.x, at.y, at.z, at.tick)
        heading = self._heading_of(at)
        grade: i64 = int(speed_along(heading, at.vx, at.vz) / (_FASTER * max(self._run_speed, 0.1)))
        key = x, y, z, heading, grade
        if window <= self._landing_windows.get(key, 0):
            return False
        self._landing_windows[key] = window
        return True

    def is_new_ground(self, at: MotionSample) -> bool:
        spot = self._landing_spot(self.cell(at.x, at.y, at.z, at.tick), at.tick)
        if spot in self._landing_spots:
            return False
        return self._own_phase(at.tick) not in self._ridden_phases

    def is_new_speed(self, at: MotionSample) -> bool:
        """Whether a landing brings speed that no run can gain there."""
        x, y, z = self.cell(at.x, at.y, at.z, at.tick)
        heading = self._heading_of(at)
        known = self._speeds.get((x, y, z, heading, TIMELESS), 0.0)
        if self._has_full_run_up:
            known = max(known, self._run_speed)
        gain = speed_along(heading, at.vx, at.vz) - known
        return not self._surface.moves and gain > 2.0 * _FASTER * self._run_speed

    def _heading_of(self, at: MotionSample) -> i64:
        best, heading = 0.0, NEUTRAL
        for controls in self._headings:
            if speed_along(controls, at.vx, at.vz) > best:
                best, heading = speed_along(controls, at.vx, at.vz), controls
        return heading

    def _landing_spot(self, cell: tuple[i64, i64, i64], tick: i64) -> tuple[i64, i64, i64]:
        """Landings with the same key are alike: on one tile, and on a platform in one phase."""
        x, y, z = cell
        if self._surface.moves:
            return x >> 1, self._own_phase(tick), z >> 1
        if self._surface.kind is not SurfaceKind.BUMPER:
            return x >> 1, y >> 1, z >> 1
        # Nothing can step aside or wait on a bumper, so the exact cell and the phase both count.
        # The phase is packed with the height.
        return x, self._phases.phase(x * SPACING, y * SPACING, z * SPACING, tick) * 64 + y // 2, z

    def _own_phase(self, tick: i64) -> i64:
        """Which part of its round the surface itself is in."""
        return tick % self.period // self._durations.phase if self.period else 0

    def _is_open(self, column: i64, y: i64, row: i64) -> bool:
        if (column, y, row) not in self._is_open_by_corner:
            x0, z0 = (column - _OPEN_MARGIN) * SPACING, (row - _OPEN_MARGIN) * SPACING
            side = (_OPEN_CELL + 2 * _OPEN_MARGIN) * SPACING
            around = region(x0, y, z0, x0 + side, y, z0 + side)
            self._is_open_by_corner[column, y, row] = (
                self._floors.is_flat(around)
                and self._targets.first_near(around, self._reach) is None
                and self._phases.movers.first_near(around, self._reach) is None
            )
        return self._is_open_by_corner[column, y, row]
