# compiled by mypyc
"""What down does on the ground: crouch, or drop through a one-way platform."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from surefoot._collision.box_cast import PASS_ALL, PASS_SINKING
from surefoot._motion.body import JUMP, KinematicBody
from surefoot._motion.event_log import DROPPED_THROUGH
from surefoot._motion.feel_per_tick import ticks_in

if TYPE_CHECKING:
    pass

# How long a one-way that slopes or moves stays open, so that it does not catch the body again.
_DROP_SECONDS: Final = 0.25


def crouch(body: KinematicBody, wanted: bool) -> None:
    tuning = body.tuning
    if wanted and body.grounded:
        body.crouching, body.height = True, tuning.crouch_height
    elif body.crouching and not wanted:
        headroom = tuning.height - body.height
        if body.cast_up(headroom) == headroom:
            body.crouching, body.height = False, tuning.height


def drop_through(body: KinematicBody) -> None:
    has_jump = body.timers.buffer > 0.0 or body.pressed & JUMP != 0
    if body.vy > 0.0 or (body.tuning.drop_needs_jump and not has_jump):
        return
    body.cast_down(0)
    floor = body.contact
    if floor is None or not can_sink(body):
        return
    body.log_event(DROPPED_THROUGH, floor, 0.0)
    body.y -= 1
    body.leave_ground()
    body.timers.buffer = body.timers.coyote = 0.0
    if floor.rises or floor.path is not None:
        body.passing = PASS_SINKING
        body.dropping = ticks_in(_DROP_SECONDS, body.tuning.rate)
        body.vy = 0.0 - floor.gradient * max(abs(body.vx), abs(body.vz))


def can_sink(body: KinematicBody) -> bool:
    """Whether one-way platforms alone hold it up."""
    passing, body.passing = body.passing, PASS_ALL
    room = body.cast_down(1)
    body.passing = passing
    return room > 0
