# compiled by mypyc
"""Generous bounds on how far one move can go. They only ever rule moves out."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final

from surefoot._simulation.probe import Probe, Tuning
from surefoot._world.units import FAR, to_units

if TYPE_CHECKING:
    from mypy_extensions import i64

# All in tiles.
ENDLESS: Final = 1e6  # As far as a move may go, of which nothing is known.
_FURTHEST: Final = 128.0  # No single move is looked for beyond this.
_HIGHEST: Final = 1e7  # Above any level.
_WALL_JUMP_RANGE: Final = 24.0  # How far aside a chain of wall jumps may end, at any height.
_SLACK: Final = 0.25  # For what the formulas leave out: whole ticks, and the assists.
_NEAR_MISS: Final = 1.0  # How far out of reach a target may be, and still be tried for.


class ReachBound:
    """In tiles, for a character that can `rise` that much, and goes across at `speed`."""

    def __init__(self, tuning: Tuning, rise: float, speed: float) -> None:
        self.tuning = tuning
        self.rise = rise
        self._speed = speed
        self._arcs = 1.0
        self._further = 0.0  # Across, besides what its speed gives.
        self._climbs_walls = False

    @property
    def greatest_rise(self) -> float:
        return ENDLESS if self._climbs_walls else self.rise

    def across(self, climb: float) -> float:
        """How far it goes, to end `climb` higher. Negative if it does not get that high."""
        if self._climbs_walls:
            return max(_WALL_JUMP_RANGE, self._across(min(climb, 0.0)))
        return self._across(climb) if climb <= self.rise + _SLACK else -1.0

    def highest_from(self, y: i64) -> i64:
        """How high the feet may get from the height `y`, in grid units."""
        return FAR if self._climbs_walls else y + to_units(min(self.rise + _SLACK, _HIGHEST))

    def with_charges(self, air_jumps: i64, dashes: i64) -> ReachBound:
        if not air_jumps and not dashes:
            return self
        feel = self.tuning.feel
        dash: float = float(dashes) * feel.dash_speed * (feel.dash_time + self.tuning.dt)
        rise: float = self.rise + float(air_jumps) * feel.jump_height * feel.air_jump_scale
        if feel.dash_directions > 2:
            rise += dash + float(dashes) * _height_from(self.tuning, self._speed)
        wider = ReachBound(self.tuning, rise, self._speed)
        wider._arcs, wider._further = float(1 + air_jumps + dashes), dash
        return wider

    def with_walls(self, margin: float) -> ReachBound:
        """With wall jumps too, if the feel has them, and `margin` more height."""
        if not margin and not self.tuning.wall_jump:
            return self
        wider = self.extended(margin, 0.0)
        wider._climbs_walls = self.tuning.wall_jump
        return wider

    def extended(self, rise: float, across: float) -> ReachBound:
        wider = ReachBound(self.tuning, self.rise + rise, self._speed)
        wider._arcs, wider._further = self._arcs, self._further + across
        wider._climbs_walls = self._climbs_walls
        return wider

    def _across(self, climb: float) -> float:
        tuning, arcs = self.tuning, self._arcs
        falling = tuning.gravity * min(1.0, tuning.fall_gravity)
        drop = max(0.0, self.rise - climb)
        # A flight lasts longest when it is cut into equal arcs, one for each press.
        seconds = math.sqrt(2.0 * self.rise * arcs / tuning.gravity)
        seconds += math.sqrt(2.0 * drop * arcs / falling)
        # Add what a light apex, a top falling speed and coyote time can each give.
        seconds += arcs * 2.0 * tuning.apex_speed / falling * (1.0 / tuning.apex_gravity - 1.0)
        if drop * 2.0 * falling > tuning.max_fall_speed * tuning.max_fall_speed:
            seconds += drop / tuning.max_fall_speed
        seconds += (tuning.coyote_window + 2.0) * tuning.dt
        return min(_FURTHEST, self._speed * seconds + self._further + _SLACK)


class ReachBounds:
    """Of one jump; with every air jump and dash; with wall jumps too; and with near misses."""

    def __init__(self, plain: ReachBound) -> None:
        self.plain = plain
        self.charged = plain.with_charges(plain.tuning.air_jumps, plain.tuning.feel.dash_charges)
        self.possible = self.charged.with_walls(0.0)
        self.utmost = self.charged.with_walls(_NEAR_MISS)

    def extend(self, rise: float, across: float) -> None:
        self.plain = self.plain.extended(rise, across)
        self.charged = self.charged.extended(rise, across)
        self.possible = self.possible.extended(rise, across)
        self.utmost = self.utmost.extended(rise, across)

    def add_own_moves(self, rise: float, across: float) -> None:
        """They count as charges. What is said of them may be wrong, so `utmost` has no limit."""
        self.charged = self.charged.extended(rise, across)
        self.possible = self.possible.extended(rise, across)
        self.utmost = self.utmost.extended(rise + ENDLESS, ENDLESS)


def bound_from_floor(tuning: Tuning, floor_speed: float, is_lift: bool) -> ReachBound:
    rise: float = tuning.feel.jump_height
    if is_lift:
        rise = max(rise, _height_from(tuning, tuning.launch_speed + floor_speed))
        rise += _apex_bonus(tuning)
    return ReachBound(tuning, rise + _grab_height(tuning), tuning.run_speed + floor_speed)


def bound_in_air(tuning: Tuning, probe: Probe) -> ReachBound:
    rise = _height_from(tuning, probe.vy) + _apex_bonus(tuning) if probe.vy > 0.0 else 0.0
    if probe.has_coyote_time:
        rise = max(rise, tuning.feel.jump_height)
    speed = max(tuning.run_speed, math.sqrt(probe.vx * probe.vx + probe.vz * probe.vz))
    drift_x, drift_z = probe.drift
    return ReachBound(tuning, rise + _grab_height(tuning), speed + abs(drift_x) + abs(drift_z))


def _grab_height(tuning: Tuning) -> float:
    """How far above the feet a ledge may be caught."""
    return tuning.feel.height if tuning.feel.ledge_grab else 0.0


def _height_from(tuning: Tuning, speed: float) -> float:
    return speed * speed / (2.0 * tuning.gravity)


def _apex_bonus(tuning: Tuning) -> float:
    """The height that lighter gravity at the apex adds."""
    return _height_from(tuning, tuning.apex_speed) * (1.0 / tuning.apex_gravity - 1.0)
