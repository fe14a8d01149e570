# compiled by mypyc
"""Generous bounds on how far one move can go. They only ever rule moves out."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final

from surefoot._motion.feel_per_tick import Tuning
from surefoot._simulation.actor import Actor

if TYPE_CHECKING:
    from mypy_extensions import i64

_FURTHEST: Final = 128.0
_WALL_JUMP_RANGE: Final = 24.0
_SLACK: Final = 0.25


class Range:
    """In tiles, for a body that has `rise` to spend at `speed`, and no other move."""

    def __init__(self, tuning: Tuning, rise: float, speed: float) -> None:
        self._tuning = tuning
        self.rise = rise
        self._speed = speed
        self._arcs = 1.0
        self._dash = 0.0
        self._climbs_walls = False

    def across(self, climb: float) -> float:
        """How far it goes, to end `climb` higher. Negative: it does not get that high."""
        if self._climbs_walls:
            return max(_WALL_JUMP_RANGE, self._across(min(climb, 0.0)))
        return self._across(climb) if climb <= self.rise + _SLACK else -1.0

    def with_charges(self, air_jumps: i64, dashes: i64) -> Range:
        feel = self._tuning.feel
        dash: float = float(dashes) * feel.dash_speed * (feel.dash_time + self._tuning.dt)
        rise: float = self.rise + float(air_jumps) * feel.jump_height * feel.air_jump_scale
        if feel.dash_directions > 2:
            rise += dash + float(dashes) * _height_from(self._tuning, self._speed)
        wider = Range(self._tuning, rise, self._speed)
        wider._arcs, wider._dash = float(1 + air_jumps + dashes), dash
        return wider

    def with_walls(self, margin: float) -> Range:
        """With wall jumps too, if the feel has them, and `margin` more height."""
        wider = Range(self._tuning, self.rise + margin, self._speed)
        wider._arcs, wider._dash = self._arcs, self._dash
        wider._climbs_walls = self._tuning.wall_jump
        return wider

    def _across(self, climb: float) -> float:
        tuning, arcs = self._tuning, self._arcs
        falling = tuning.gravity * min(1.0, tuning.fall_gravity)
        drop = max(0.0, self.rise - climb)
        # A flight lasts longest when it is cut into equal arcs, one for each press.
        seconds = math.sqrt(2.0 * self.rise * arcs / tuning.gravity)
        seconds += math.sqrt(2.0 * drop * arcs / falling)
        seconds += arcs * 2.0 * tuning.apex_speed / falling * (1.0 / tuning.apex_gravity - 1.0)
        if drop * 2.0 * falling > tuning.max_fall_speed * tuning.max_fall_speed:
            seconds += drop / tuning.max_fall_speed
        seconds += (tuning.coyote_window + 2.0) * tuning.dt
        return min(_FURTHEST, self._speed * seconds + self._dash + _SLACK)


def range_from_floor(tuning: Tuning, floor_speed: float, is_lift: bool) -> Range:
    rise: float = tuning.feel.jump_height
    if is_lift:
        rise = max(rise, _height_from(tuning, tuning.launch_speed + floor_speed))
        rise += _apex_bonus(tuning)
    return Range(tuning, rise, tuning.run_speed + floor_speed)


def range_in_air(body: Actor) -> Range:
    tuning = body.tuning
    rise = _height_from(tuning, body.vy) + _apex_bonus(tuning) if body.vy > 0.0 else 0.0
    if body.timers.coyote:
        rise = max(rise, tuning.feel.jump_height)
    speed = max(tuning.run_speed, math.sqrt(body.vx * body.vx + body.vz * body.vz))
    return Range(tuning, rise, speed + abs(body.drift_x) + abs(body.drift_z))


def dashes_left(body: Actor) -> i64:
    charges: i64 = body.tuning.feel.dash_charges
    return charges - int(body.motors[0].memory["used"]) if charges else 0


def _height_from(tuning: Tuning, speed: float) -> float:
    return speed * speed / (2.0 * tuning.gravity)


def _apex_bonus(tuning: Tuning) -> float:
    return _height_from(tuning, tuning.apex_speed) * (1.0 / tuning.apex_gravity - 1.0)
