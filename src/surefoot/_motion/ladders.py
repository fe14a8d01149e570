# compiled by mypyc
"""Grab a ladder, climb it, and leave it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from surefoot._collision.box_cast import PASS_ALL, PASS_NONE
from surefoot._collision.collider import Collider
from surefoot._motion.body import DOWN, GRAVITY, NO_EDGE, STEERING, UP, KinematicBody
from surefoot._motion.crouch_and_drop import can_sink
from surefoot._motion.event_log import GRABBED_LADDER
from surefoot._world.tiles import LADDER
from surefoot._world.units import to_tiles, to_units

if TYPE_CHECKING:
    from mypy_extensions import i64


def climb(body: KinematicBody, buttons: i64) -> None:
    speed = body.tuning.climb_speed
    way = (1.0 if buttons & UP else 0.0) - (1.0 if buttons & DOWN else 0.0)
    is_busy = body.stun > 0 or body.suspended & GRAVITY != 0  # As in a dash.
    if not body.climbing and (not way or not speed or body.vy > speed or is_busy):
        return
    # Going down it looks just under its feet too, to find the ladder whose top it stands on.
    ladders = _ladders(body, body.y - (1 if way < 0.0 else 0), body.y + body.height)
    if not body.climbing:
        if not ladders or (way < 0.0 and not _can_climb_down(body)):
            return
        _grab(body, ladders[0])
    elif not ladders or not speed:
        body.climbing = False
        body.vy = min(body.vy, 0.0)
        body.passing = PASS_NONE
        return

    body.suspended |= STEERING | GRAVITY
    body.vx, body.vz = body.input_x * speed, body.input_z * speed
    first = ladders[0]
    x0, x1, z0, z1, top = first.x0, first.x1, first.z0, first.z1, first.y1
    for ladder in ladders:
        first = ladder if first.path is None else first
        x0, x1, top = min(x0, ladder.x0), max(x1, ladder.x1), max(top, ladder.y1)
        z0, z1 = min(z0, ladder.z0), max(z1, ladder.z1)
    if way and not body.input_x and not body.input_z:
        body.vx, body.vz = _into_line(body, body.x, x0, x1), _into_line(body, body.z, z0, z1)
        if _lines_up_into_hazard(body, first):
            body.vx = body.vz = 0.0
    rate = body.tuning.rate
    body.vx += to_tiles(first.dx) * rate
    body.vz += to_tiles(first.dz) * rate
    body.vy = min(way * speed + to_tiles(first.dy) * rate, to_tiles(top - body.y) * rate)
    feet = body.y + to_units(body.vy * body.tuning.dt)
    body.passing = PASS_ALL if _ladders(body, feet, feet + 1) else PASS_NONE


def _into_line(body: KinematicBody, place: i64, low: i64, high: i64) -> float:
    """The speed that eases it into line with a ladder, to fit the hole that it leads through."""
    if high - low < 2 * body.half:
        return 0.0
    off_line = max(low + body.half, min(place, high - body.half)) - place
    speed = body.tuning.climb_speed
    return max(-speed, min(to_tiles(off_line) * body.tuning.rate, speed))


def _lines_up_into_hazard(body: KinematicBody, ladder: Collider) -> bool:
    """Judged from where the ladder takes it in this tick, as the hazard may go along."""
    x, y, z, dt = body.x, body.y, body.z, body.tuning.dt
    body.x, body.y, body.z = x + ladder.dx, y + ladder.dy, z + ladder.dz
    hurts = body.enters_hazard(to_units(body.vx * dt), 0, to_units(body.vz * dt))
    body.x, body.y, body.z = x, y, z
    return hurts


def _can_climb_down(body: KinematicBody) -> bool:
    return bool(_ladders(body, body.y - 1, body.y)) and (not body.grounded or can_sink(body))


def _grab(body: KinematicBody, ladder: Collider) -> None:
    body.climbing = True
    body.leave_ground()
    body.end_jump()
    body.drift_x = body.drift_z = 0.0
    body.edge_y = NO_EDGE
    body.timers.stand(body.tuning.coyote_window)
    body.log_event(GRABBED_LADDER, ladder, 0.0)


def _ladders(body: KinematicBody, low: i64, high: i64) -> list[Collider]:
    x0, x1, z0, z1 = body.x - body.half, body.x + body.half, body.z - body.half, body.z + body.half
    return [
        zone
        for zone in body.cover(x0, low, z0, x1, high, z1).zones
        if zone.role == LADDER and zone.overlaps(x0, low, z0, x1, high, z1)
    ]
