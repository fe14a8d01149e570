# compiled by mypyc
"""Vertical velocity. Each tick follows the exact parabola, so heights hold at any tick rate."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final

from surefoot._base.values import MAX_SPEED
from surefoot._motion.body import DOWN, KinematicBody
from surefoot._world.units import UNITS_PER_TILE, to_tiles, to_units

if TYPE_CHECKING:
    from mypy_extensions import i64

_AT_REST: Final = 1e-9
# Keeps a character that nobody respawns cheap to simulate.
_FALLEN_SPEED: Final = 60.0


def apply_gravity(body: KinematicBody) -> i64:
    """Update `vy` for one tick in the air, and return how far the body rises."""
    if body.vy > 0.0:
        # Rounded up, so that a jump of 2 reaches a ledge of 2.
        return int(_rise(body) * UNITS_PER_TILE) + 1
    return to_units(_fall(body))


def speed_to_rise(body: KinematicBody, height: i64) -> float:
    return math.sqrt(2.0 * body.tuning.gravity * body.gravity_scale * to_tiles(max(0, height)))


def rise_at_speed(body: KinematicBody, speed: float) -> i64:
    """How much higher plain gravity lets it go."""
    gravity = body.tuning.gravity * body.gravity_scale
    if speed <= 0.0 or gravity <= 0.0:
        return 0
    return to_units(min(speed * speed / (2.0 * gravity), 1e8))


def _rise(body: KinematicBody) -> float:
    tuning = body.tuning
    vy, time, gravity = body.vy, tuning.dt, tuning.gravity * body.gravity_scale
    risen = 0.0
    if body.jumping and tuning.apex_speed and vy - gravity * time < tuning.apex_speed:
        if vy > tuning.apex_speed:
            before = (vy - tuning.apex_speed) / gravity
            risen = (vy + tuning.apex_speed) * 0.5 * before
            vy, time = tuning.apex_speed, time - before
        gravity *= tuning.apex_gravity
    after = vy - gravity * time
    if after < _AT_REST and gravity > 0.0:  # The tick ends at the very top, so that it is reached.
        body.vy = 0.0
        # Capped, as the formula blows up when gravity is near zero.
        return risen + min(vy * vy / (2.0 * gravity), vy * time)
    body.vy = after
    return risen + (vy + after) * 0.5 * time


def _fall(body: KinematicBody) -> float:
    tuning = body.tuning
    speed = -body.vy
    gravity = tuning.gravity * body.gravity_scale * tuning.fall_gravity
    limit = tuning.max_fall_speed
    if body.held & DOWN:
        gravity *= tuning.fast_fall
        limit = min(limit * tuning.fast_fall, MAX_SPEED)
    elif body.jumping and speed < tuning.apex_speed:
        gravity *= tuning.apex_gravity
    if body.wall_sliding or body.fallen:
        limit = min(limit, tuning.wall_slide_speed if body.wall_sliding else _FALLEN_SPEED)
        speed = min(speed, limit)
    # What the game threw down faster than the limit eases back to it.
    change = gravity * tuning.dt
    after = min(speed + change, limit) if speed <= limit else max(speed - change, limit)
    body.vy = 0.0 - after
    return (speed + after) * -0.5 * tuning.dt
