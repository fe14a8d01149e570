# compiled by mypyc
"""Decisions that need the future. Each is tried on a copy of the character, with the real tick."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from surefoot._motion.body import BY_EDGE, JUMP
from surefoot._motion.event_log import BOUNCED, FATAL, JUMPED, MISSED_JUMP
from surefoot._motion.feel_per_tick import ticks_in
from surefoot._motion.swim import SWIMMING_POSES
from surefoot._simulation.actor import Actor
from surefoot._simulation.auto_jump import RETRY_SECONDS, consider_auto_jump, is_on_same_mover
from surefoot._simulation.edge_guard import has_floor_within, least_footprint
from surefoot._simulation.tick import tick

if TYPE_CHECKING:
    from mypy_extensions import i64

_LONGEST_LOOK_SECONDS: Final = 10.0


def step(body: Actor) -> None:
    """One whole tick, looking ahead first where the feel needs it."""
    if body.tuning.looks_ahead and not body.stuck:
        if body.tuning.stop_at_edges:
            _decide_on_edge(body)
        _decide_on_jumps(body)
    tick(body)


def _decide_on_edge(body: Actor) -> None:
    """Holding a body back is always safe, so one that keeps pushing is looked at less often."""
    is_held = body.grounded and body.blocked >= BY_EDGE and not body.stun
    steers_alike = body.input_x == body.heading_x and body.input_z == body.heading_z
    if body.edge_retry and is_held and steers_alike:
        body.edge_retry -= 1
    else:
        body.edge_guard = _guard_needed(body)
        body.edge_retry = ticks_in(RETRY_SECONDS, body.tuning.rate) if body.edge_guard else 0


def _decide_on_jumps(body: Actor) -> None:
    body.will_land = body.tuning.saves_air_jump and _lands_within_buffer(body)
    consider_auto_jump(body)


def _lands_within_buffer(body: Actor) -> bool:
    """Whether a press that could jump in the air now would last until a landing or a bounce."""
    if body.grounded or body.climbing or not (body.pressed & JUMP or body.timers.buffer):
        return False
    if body.timers.air_jumps_used >= body.tuning.air_jumps:
        return False
    copy, level_state = body.copy_to_look_ahead(), body.level_state
    copy.will_land = True
    now = level_state.tick
    try:
        while True:
            was_grounded = copy.grounded
            tick(copy)
            if copy.happened & (JUMPED | MISSED_JUMP | BOUNCED | FATAL) or not copy.timers.buffer:
                return bool(copy.happened & (JUMPED if was_grounded else BOUNCED))
            level_state.tick += 1
    finally:
        level_state.tick = now


def _guard_needed(body: Actor) -> i64:
    """If going on would end in a fall with no safe landing, its `edge_guard`. Otherwise 0."""
    may_move = bool(body.vx or body.vz or body.input_x or body.input_z) or body.has_moves
    may_move = may_move or bool(body.wind_x or body.wind_z)
    if not body.grounded or body.stun or not may_move:
        return 0
    copy, level_state = body.copy_to_look_ahead(), body.level_state
    copy.edge_guard = 0
    now = level_state.tick
    level_state.tick = now - 1  # The body has not yet been carried by this tick's platforms.
    allowed = least_footprint(body)
    level_state.tick = now
    try:
        has_left = False
        for _ in range(ticks_in(_LONGEST_LOOK_SECONDS, body.tuning.rate)):
            _decide_on_jumps(copy)
            tick(copy)
            if copy.happened & FATAL and (has_left or not copy.grounded):
                return allowed
            if (
                copy.climbing
                or copy.happened & BOUNCED
                or (has_left and copy.pose in SWIMMING_POSES)
            ):
                return 0
            if copy.grounded and has_left:
                # Landing back on the platform that it left does not count as a safe landing.
                return allowed if is_on_same_mover(copy, body) else 0
            if copy.grounded and (not (copy.vx or copy.vz) or has_floor_within(copy, allowed)):
                return 0
            has_left = not copy.grounded
            level_state.tick += 1
        return allowed if has_left else 0
    finally:
        level_state.tick = now
