# compiled by mypyc
"""Decide on an auto-jump, up a ledge or off an edge, by trying it on a copy of the character."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final

from surefoot._collision.collider import LEVEL_EDGE
from surefoot._collision.depenetration import NO_WAY_OUT, way_out_vertically
from surefoot._collision.move_and_slide import walk
from surefoot._motion.body import NO_EDGE
from surefoot._motion.event_log import BOUNCED, FATAL, HIT_CEILING, HIT_HAZARD, JUMPED, LEFT_GROUND
from surefoot._motion.feel_per_tick import ticks_in
from surefoot._motion.jump_timers import BANK, EDGE, LEDGE, NO_JUMP
from surefoot._simulation.actor import Actor, is_swimming
from surefoot._simulation.auto_jump_aim import TURNS, aims_at_turn
from surefoot._simulation.corner_assists import way_round_wall
from surefoot._simulation.tick import tick
from surefoot._world.tiles import HAZARD
from surefoot._world.units import UNIT, X, Z, magnitude, to_units

if TYPE_CHECKING:
    from mypy_extensions import i64

# The outcomes of considering a jump. Those from 0 up are indexes into DECLINED.
_NO_LEDGE: Final = -1
_WORTH_JUMPING: Final = 0
VETOED: Final = 1
WAITING: Final = 2
BRUSHING: Final = 3
TOO_HIGH: Final = 4
NO_HEADROOM: Final = 5
NO_LANDING: Final = 6
REFUSED: Final = 7
DECLINED: Final = (
    None,
    "vetoed",
    "waiting",
    "brushing",
    "too_high",
    "no_headroom",
    "no_landing",
    "refused",
)

# Steering less squarely than this at a wall (about 78° off head-on) is brushing along it.
_LEAST_PUSH: Final = 0.2
_TOUCH: Final = 0.01
_LEAST_GAIN: Final = UNIT // 50
RETRY_SECONDS: Final = 0.1
_FURTHEST: Final = 20 * UNIT
# The shares of its run speed at which it tries a ledge, until one does not overshoot.
# A list, as mypyc fails on a loop over a constant tuple of floats.
_PACES: Final = [1.0, 0.7, 0.5, 0.35, 0.24, 0.16, 0.1, 0.05]


def consider_auto_jump(body: Actor) -> None:
    """Ask for one on this tick, or note why not."""
    if body.edge_y != NO_EDGE:
        body.declined = _consider_edge(body)
    elif body.tuning.auto_jump_ledges:
        body.declined = _consider_ledge(body)
    elif body.grounded:
        body.declined = 0


def _consider_edge(body: Actor) -> i64:
    tuning, edge_y = body.tuning, body.edge_y
    has_dropped = body.y < edge_y - tuning.auto_jump_drop
    # An aimed jump is tried at once as well, since water or a far bank may be level with the edge.
    if not has_dropped and not (tuning.auto_jump_aims and body.happened & LEFT_GROUND):
        return 0
    if has_dropped:
        body.edge_y = NO_EDGE
    if not body.can_jump:
        return VETOED
    needs_landing = tuning.auto_jump_needs_landing
    lowest = edge_y - tuning.jump_height if needs_landing else body.level_state.bottom
    verdict: i64 = _WORTH_JUMPING
    if tuning.auto_jump_aims:
        verdict = _choose_aim(body, edge_y, lowest)
    elif needs_landing:
        verdict = _try_jump(body, EDGE, 1.0, lowest)
    elif body.level_state.has_fences and _try_jump(body, EDGE, 1.0, lowest) == REFUSED:
        verdict = REFUSED
    elif _is_hazard_near(body) and _gets_hurt(body, EDGE) and not _gets_hurt(body, NO_JUMP):
        verdict = NO_LANDING
    if verdict == _WORTH_JUMPING:
        body.auto_jump = EDGE
    return verdict


def _is_hazard_near(body: Actor) -> bool:
    tuning = body.tuning
    reach = tuning.jump_height + to_units(3.0 * tuning.run_speed * tuning.feel.time_to_apex)
    return any(zone.role == HAZARD for zone in body.surroundings(min(reach, _FURTHEST)).zones)


def _gets_hurt(body: Actor, kind: i64) -> bool:
    """Whether a flight with this kind of jump, or with none, meets a hazard."""
    _try_jump(body, kind, 1.0, body.level_state.bottom)
    copy = body.lookahead_copy
    return copy is not None and bool(copy.happened & HIT_HAZARD)


def _choose_aim(body: Actor, edge_y: i64, lowest: i64) -> i64:
    """The nearest floor straight ahead that the jump reaches. Failing that, one a little aside."""
    for turn in range(len(TURNS) if body.has_depth else 1):
        for aim in aims_at_turn(body, turn, edge_y, lowest):
            body.aim_x, body.aim_z, body.aim_speed = aim.x, aim.z, aim.speed
            verdict = _try_jump(body, EDGE, 1.0, lowest)
            if verdict == _WORTH_JUMPING:
                return verdict
            body.drop_aim()
            if verdict == VETOED:
                return VETOED
    return NO_LANDING


def _consider_ledge(body: Actor) -> i64:
    tuning = body.tuning
    has_direction = body.input_x != 0.0 or body.input_z != 0.0
    can_take_off = body.grounded or is_swimming(body)
    declined = _sense_ledge(body) if can_take_off and has_direction else _NO_LEDGE
    if declined:
        body.push_ticks = body.retry_ticks = 0
        return max(0, declined)
    if body.push_ticks < tuning.auto_jump_delay:
        body.push_ticks += 1
        return WAITING
    if not body.can_jump:
        return VETOED
    # Standing still at a jump that failed, it need not try again on every tick.
    if body.retry_ticks and body.x == body.last_x and body.z == body.last_z:
        body.retry_ticks -= 1
        return body.declined
    declined = _choose_ledge_jump(body)
    failed = declined != 0 and declined != VETOED
    body.retry_ticks = ticks_in(RETRY_SECONDS, tuning.rate) if failed else 0
    return declined


def _choose_ledge_jump(body: Actor) -> i64:
    """A narrow block would be cleared with nothing gained, so then it tries more slowly."""
    declined: i64 = 0
    kind: i64 = BANK if is_swimming(body) else LEDGE
    for pace in _PACES:
        declined = _try_jump(body, kind, pace, body.y + _LEAST_GAIN)
        if not declined:
            body.auto_jump, body.pace = kind, pace
        if declined != NO_LANDING:
            break
    return declined


def _sense_ledge(body: Actor) -> i64:
    """Feel ahead with the whole body, along each axis, for a ledge that is worth a trial."""
    length = math.sqrt(body.input_x * body.input_x + body.input_z * body.input_z)
    way_x, way_z = body.input_x / length, body.input_z / length
    # A delay is a time spent pushing, so then the ledge has to be touched.
    reach = _TOUCH if body.tuning.auto_jump_delay else max(_TOUCH, body.tuning.auto_jump_reach)
    x, y, z = body.x, body.y, body.z
    dx, dz = to_units(way_x * reach), to_units(way_z * reach)
    if body.free_space.floor is not None and body.free_space.holds(body, dx, 0, dz):
        return _NO_LEDGE
    verdict = _feel_along(body, X, dx, way_x, y)
    if verdict != _WORTH_JUMPING:
        other = _feel_along(body, Z, dz, way_z, y)
        # Of two reasons not to jump, the later in DECLINED says more.
        verdict = other if other == _WORTH_JUMPING else max(verdict, other)
    body.x, body.y, body.z = x, y, z
    return verdict


def _feel_along(body: Actor, axis: i64, distance: i64, squareness: float, start_y: i64) -> i64:
    direction = axis if distance > 0 else -axis
    wall = walk(body, direction, magnitude(distance), True)
    if wall is None or wall.owner == LEVEL_EDGE:
        return _NO_LEDGE
    if body.tuning.corner_slide and way_round_wall(body, direction)[0]:
        return _NO_LEDGE
    if abs(squareness) < _LEAST_PUSH:
        return BRUSHING
    return _measure_ledge(body, direction, start_y) if wall.auto_jump else REFUSED


def _measure_ledge(body: Actor, direction: i64, start_y: i64) -> i64:
    """With the body against a wall: is there room for it within a jump's height?"""
    limit = body.tuning.jump_height - (body.y - start_y)
    floor = body.level_state.surface_of(body.ground) if body.ground >= 0 else None
    if (floor is not None and floor.dy > 0) or body.gravity_scale < 1.0:
        limit *= 2  # A lift or light gravity may add to the jump. The trial will tell.
    body.shift(direction, 1)
    declined: i64 = 0
    if way_out_vertically(body, True, limit) == NO_WAY_OUT:
        height, body.height = body.height, 1
        too_high = way_out_vertically(body, True, limit)
        body.height = height
        declined = TOO_HIGH if too_high == NO_WAY_OUT else NO_HEADROOM
    body.shift(-direction, 1)
    return declined


def _try_jump(body: Actor, kind: i64, pace: float, lowest: i64) -> i64:
    """Jump on a copy, with the controls as they are. It must land safely, not below `lowest`."""
    copy, level_state = body.copy_to_look_ahead(), body.level_state
    copy.auto_jump, copy.pace = kind, pace
    now = level_state.tick
    latest = now + ticks_in(3.0 + 4.0 * body.tuning.feel.time_to_apex, body.tuning.rate)
    try:
        tick(copy)
        if kind != NO_JUMP and not copy.happened & JUMPED:
            return VETOED
        seen = copy.happened
        while not (copy.grounded or copy.climbing or seen & (FATAL | BOUNCED)):
            if (copy.vy < 0.0 and copy.y < lowest) or level_state.tick > latest:
                return _why_it_failed(seen)
            level_state.tick += 1
            tick(copy)
            seen |= copy.happened
            if level_state.has_fences and _is_over_fence(copy, body):
                return REFUSED
        has_failed = bool(seen & FATAL) or copy.y < lowest or is_on_same_mover(copy, body)
        return _why_it_failed(seen) if has_failed else _WORTH_JUMPING
    finally:
        level_state.tick = now


def is_on_same_mover(copy: Actor, body: Actor) -> bool:
    floor = body.level_state.surface_of(body.ground)
    return floor is not None and floor.path is not None and copy.ground == body.ground


def _is_over_fence(copy: Actor, body: Actor) -> bool:
    """Whether a shape that refuses auto-jump lies between the copy and the height that it left."""
    copy.cast_down(max(0, copy.y - body.y))
    below = copy.contact
    return below is not None and not below.auto_jump and below.owner != body.ground


def _why_it_failed(seen: i64) -> i64:
    return NO_HEADROOM if seen & HIT_CEILING else NO_LANDING
