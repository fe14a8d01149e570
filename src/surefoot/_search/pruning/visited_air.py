# compiled by mypyc
"""Remember in which states the air search has steered, jumped or dashed.

States are rounded, to a cell and a few grades of speed, and each action is tried once in each.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final

from surefoot._simulation.probe import DASH, DOWN, JUMP, UP, Probe, Tuning
from surefoot._world.units import UNIT

if TYPE_CHECKING:
    from mypy_extensions import i64

StateKey = int
"""A cell, and the rest of a rounded state, packed into one number."""

# These two are primes, so that keys spread over a set.
_CELLS: Final = 19_349_663  # More than there are along any axis.
_DETAILS: Final = 73_856_093  # More than 26 bits hold.
_VARIANT_SHIFT: Final = 128  # Bits. The rest of a key has fewer.
_MOST_CHARGES: Final = 15  # More air jumps or dashes than this are not told apart.
_APEX: Final = 0.15  # The share of the launch speed under which a jump is at its apex.
# One grade of speed across, as a share of the run speed.
_GRADE: Final = 0.45
_GRADE_WITH_DEPTH: Final = 0.6


class VisitedAir:
    """Each `claim` is true only the first time that it is asked of a rounded state."""

    def __init__(self, tuning: Tuning, has_depth: bool) -> None:
        self._tuning = tuning
        self._has_depth = has_depth
        self._cell_width: i64 = UNIT if has_depth else UNIT // 2
        self._grade = max(tuning.run_speed, 0.1) * (_GRADE_WITH_DEPTH if has_depth else _GRADE)
        self._fastest_graded = 1.3 * max(tuning.run_speed, tuning.launch_speed)
        self._steered: set[StateKey] = set()
        self._air_jumped: set[StateKey] = set()
        self._wall_jumped: set[StateKey] = set()
        self._dashed: set[StateKey] = set()
        self._acted: set[StateKey] = set()
        self._variants: dict[tuple[int, ...], int] = {}
        self._tunings: list[Tuning] = [tuning]

    def steering_key(self, probe: Probe) -> StateKey:
        """Besides the speed across: one of six grades of vertical speed, and the buttons held."""
        rising = max(-2, min(int(probe.vy * 3.0 / self._tuning.launch_speed), 3))
        buttons = probe.buttons & (UP | DASH | DOWN if self._tuning.can_crouch else UP | DASH)
        if release_matters(probe):
            buttons |= probe.buttons & JUMP
        motion = (self._speed_grades(probe) * 8 + rising + 2) * 16 + buttons
        return self._key(probe, self._cell_width, UNIT, motion)

    def claim_steering(self, key: StateKey) -> bool:
        return _claim(self._steered, key)

    def claim_air_jump(self, probe: Probe) -> bool:
        height = self._cell_height(probe) // 2
        key = self._key(probe, self._cell_width, height, self._speed_grades(probe))
        return _claim(self._air_jumped, key)

    def claim_wall_jump(self, probe: Probe) -> bool:
        """A wall jump sets the speed, so only the place and the side of the wall count."""
        return _claim(self._wall_jumped, self._key(probe, UNIT // 2, UNIT // 4, probe.wall + 2))

    def claim_dash(self, probe: Probe, is_takeoff: bool) -> bool:
        """A dash sets the speed, so only the place counts."""
        height = UNIT if is_takeoff else self._cell_height(probe)
        return _claim(self._dashed, self._key(probe, UNIT, height, 0))

    def claim_action(self, probe: Probe) -> bool:
        """A press of action by a thing that has a rule."""
        return _claim(self._acted, self._key(probe, UNIT, UNIT, self._speed_grades(probe)))

    def claim_own_takeoff(self, probe: Probe, controls: i64) -> bool:
        return _claim(self._acted, self._key(probe, self._cell_width, UNIT // 2, controls))

    def _key(self, probe: Probe, width: i64, height: i64, detail: i64) -> StateKey:
        key = _key(probe, width, height, detail)
        if probe.tuning_in_force is self._tuning and not (probe.fired or probe.has_own_moves):
            return key
        return key + (self._variant(probe) << _VARIANT_SHIFT)

    def _variant(self, probe: Probe) -> int:
        """A number, from 1, for all that zones, rules and the game's moves add to a state."""
        if probe.tuning_in_force not in self._tunings:
            self._tunings.append(probe.tuning_in_force)
        parts = [self._tunings.index(probe.tuning_in_force), 1 if probe.fired else 0]
        if probe.has_own_moves:
            # Such a move may go faster than the grades of speed tell apart.
            speeds = [probe.vx, probe.vy, probe.vz]
            parts += [int(speed / self._fastest_graded) for speed in speeds]
            parts += [int(probe.buttons), *[_rounded(value) for value in probe.own_memory()]]
        return self._variants.setdefault(tuple(parts), len(self._variants) + 1)

    def _cell_height(self, probe: Probe) -> i64:
        """Finer near the apex, where a press gains the most and every bit of height counts."""
        is_at_apex = abs(probe.vy) < _APEX * self._tuning.launch_speed
        return UNIT // 4 if is_at_apex and not self._has_depth else UNIT

    def _speed_grades(self, probe: Probe) -> i64:
        """One of seven grades along x, and one along z."""
        drift_x, drift_z = probe.drift
        along_x = max(-3, min(int((probe.vx + drift_x) / self._grade), 3))
        along_z = max(-3, min(int((probe.vz + drift_z) / self._grade), 3))
        return (along_x + 3) * 7 + along_z + 3


def release_matters(probe: Probe) -> bool:
    """Whether letting go of jump would cut the jump short, or free the button for another."""
    can_press_again = probe.tuning_in_force.wall_jump or probe.air_jumps_left > 0
    return can_press_again or probe.can_cut_jump or probe.has_own_moves


def _rounded(value: float) -> int:
    """Small counts are told apart. A timer or a tank of fuel is known to a factor of four."""
    size = abs(value)
    grade = math.ceil(2.0 * size) if size <= 2.0 else 4 + math.frexp(size)[1] // 2
    return grade if value > 0.0 else -grade


def _key(probe: Probe, width: i64, height: i64, detail: i64) -> StateKey:
    air_jumps = min(probe.air_jumps_used, _MOST_CHARGES)
    dashes = min(probe.dashes_left, _MOST_CHARGES)
    # The cell's height is packed in too, so that cells of different heights are kept apart.
    packed = ((detail * 16 + air_jumps) * 16 + dashes) * 16 + UNIT // height
    # As a Python int, since a large level's key does not fit 64 bits.
    key: int = probe.z // width
    key = key * _CELLS + int(probe.y // height)
    return (key * _CELLS + int(probe.x // width)) * _DETAILS + int(packed)


def _claim(claimed: set[StateKey], key: StateKey) -> bool:
    if key in claimed:
        return False
    claimed.add(key)
    return True
