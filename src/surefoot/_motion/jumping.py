# compiled by mypyc
"""When a simulated character jumps, and how high."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final

from surefoot._collision.collider import Collider
from surefoot._motion.body import GRAVITY, JUMP, JUMPING, NO_EDGE, KinematicBody
from surefoot._motion.event_log import BOUNCED, JUMPED, MISSED_JUMP
from surefoot._motion.gravity import rise_at_speed, speed_to_rise
from surefoot._motion.jump_timers import (
    AIR,
    BANK,
    COYOTE,
    EDGE,
    GROUND,
    LADDER,
    LEDGE,
    NO_JUMP,
    WALL,
)
from surefoot._motion.running import hold_back, steer_takeoff
from surefoot._motion.walls import kick_off_wall

if TYPE_CHECKING:
    from mypy_extensions import i64

# The share of the rise still to come that a released jump keeps, so that it rounds off.
KEPT_AFTER_RELEASE: Final = 0.06


def refresh_timers(body: KinematicBody) -> None:
    """Age the buffer and coyote time, then renew them from this tick's press and footing."""
    timers, tuning = body.timers, body.tuning
    was_waiting = timers.buffer > 0.0
    standing = (body.grounded and body.vy <= 0.0) or body.climbing
    if was_waiting or (timers.coyote and not standing):
        timers.age(1.0)
    if body.pressed & JUMP and tuning.manual_jump:
        timers.buffer = tuning.buffer_window
    elif was_waiting:
        if tuning.release_cancels_buffer and not body.held & JUMP:
            timers.buffer = 0.0
        if not timers.buffer:
            body.log_event(MISSED_JUMP, None, 0.0)
    if standing:
        timers.stand(tuning.coyote_window)


def jump_if_due(body: KinematicBody) -> None:
    """Start the jump that a press or auto-jump asks for, unless it is vetoed."""
    if not may_jump(body):
        body.edge_y = NO_EDGE
        return
    kind = _pressed_jump(body) or body.auto_jump
    if kind and kind != BANK:
        _take_off(body, kind)


def may_jump(body: KinematicBody) -> bool:
    return body.can_jump and not body.suspended & JUMPING


def jump_for_move(body: KinematicBody) -> None:
    """Jump as from the ground, wherever it is. With no press behind it, the jump is a full one."""
    was_pressed = body.timers.buffer > 0.0
    if not was_pressed:
        body.timers.buffer = body.tuning.buffer_window  # As for a press that is on time.
    _take_off(body, LEDGE if body.auto_jump == BANK and not was_pressed else GROUND)
    body.auto_jump = NO_JUMP
    if not was_pressed:
        body.can_cut, body.min_peak = False, 0


def cut_released_jump(body: KinematicBody) -> None:
    """Letting go ends the rise early, but not below `min_peak`."""
    if body.can_cut and body.vy > 0.0 and body.gravity_scale > 0.0:
        kept: i64 = int(float(rise_at_speed(body, body.vy)) * KEPT_AFTER_RELEASE)
        body.vy = speed_to_rise(body, max(kept, body.min_peak - body.y))
    body.end_jump()


def bounce(body: KinematicBody, bumper: Collider) -> None:
    """A bumper throws to its height whatever the button does, and refills like a landing."""
    body.leave_ground()
    gravity = body.tuning.gravity * (body.gravity_scale or 1.0)
    body.launch(math.sqrt(2.0 * gravity * bumper.throw_height))
    body.timers.air_jumps_used = body.spent_wall = body.spent_wall_at = 0
    body.log_event(BOUNCED, bumper, body.vy)


def inherit_rise(body: KinematicBody, lift_speed: float) -> None:
    """Add a lift's speed, to the lowest hop as much as to the full jump."""
    body.vy += lift_speed
    if body.can_cut:
        slowest = speed_to_rise(body, body.min_peak - body.y) + lift_speed
        body.min_peak = body.y + rise_at_speed(body, slowest)


def _pressed_jump(body: KinematicBody) -> i64:
    tuning = body.tuning
    kind = body.timers.due(body.grounded or body.climbing, tuning.air_jumps)
    if kind == GROUND or kind == COYOTE:
        return LADDER if body.climbing else kind
    if body.timers.buffer and body.wall_grace and tuning.wall_jump:
        return WALL
    # An air jump waits for a landing that is about to come, and never slows a faster rise.
    if kind == AIR and (body.will_land or body.vy >= tuning.air_jump_speed):
        return NO_JUMP
    return kind


def _take_off(body: KinematicBody, kind: i64) -> None:
    tuning, timers = body.tuning, body.timers
    by_button = kind != LEDGE and kind != EDGE
    speed = tuning.air_jump_speed if kind == AIR else tuning.launch_speed
    logged = body.log_event(JUMPED, None, speed)
    if logged is not None:
        logged.jump = kind
        if by_button:
            logged.ticks_early = int(tuning.buffer_window - timers.buffer + 0.5)
        if kind == COYOTE:
            logged.ticks_late = int(tuning.coyote_window - timers.coyote + 0.5)
    timers.spend(kind)

    lowest = tuning.min_jump_height
    if kind == AIR:
        lowest = int(float(lowest) * tuning.air_jump_scale)
    body.can_cut = by_button and tuning.has_short_hop
    # A tap never costs the height that a bumper or an earlier jump had already given.
    already = 0 if body.climbing else rise_at_speed(body, body.vy)
    body.min_peak = body.y + max(lowest, already) if body.can_cut else 0
    before, body.vy = body.vy, speed
    if body.lift_speed > 0.0 and (kind == COYOTE or kind == EDGE):
        inherit_rise(body, body.lift_speed)
    body.vy = max(body.vy, before)
    body.lift_speed = 0.0
    body.jumping = True
    if body.climbing:
        body.climbing = False
        body.suspended &= ~GRAVITY
    body.edge_y = NO_EDGE
    body.push_ticks = 0
    body.leave_ground()
    if kind != EDGE:
        body.drop_aim()
    if kind == WALL:
        kick_off_wall(body)
    elif tuning.takeoff_steering and not body.aim_speed:
        steer_takeoff(body)
    body.wall_grace = 0.0
    if kind != LEDGE:
        body.pace = 1.0
    elif body.pace < 1.0:
        hold_back(body)
