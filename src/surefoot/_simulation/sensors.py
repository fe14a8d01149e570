# compiled by mypyc
"""Hazards, goals, bumpers and named zones, found along the path so that no speed skips them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from surefoot._collision.collider import Collider
from surefoot._motion.body import KinematicBody
from surefoot._motion.event_log import ENTERED_ZONE, HIT_HAZARD, LEFT_ZONE, REACHED_GOAL
from surefoot._motion.feel_per_tick import ticks_in
from surefoot._motion.jumping import bounce
from surefoot._motion.zone_sensing import passes_through
from surefoot._world.tiles import BUMPER, GOAL, HAZARD, LADDER, TRIGGER, ZONE

if TYPE_CHECKING:
    from mypy_extensions import i64

    Feet = tuple[i64, i64, i64]

_ANSWER_SECONDS: Final = 0.05  # A slow frame.


def sense_moving_zones(body: KinematicBody, waypoints: list[Feet], strides: i64) -> None:
    """Collect the zones that move, by how the body moved against each during this tick.

    `waypoints` are the feet before and after each of the tick's `strides`, which take equal time.
    A tick applies a platform's carry first and all at once. Here it is spread over the tick, as a
    zone's own motion is, so a rider never meets spikes that travel with it.
    """
    x, y, z = waypoints[0]
    carry: Feet = (x - body.last_x, y - body.last_y, z - body.last_z)
    last: i64 = len(waypoints) - 1
    for stride in range(min(last + 1, strides)):
        # A body that was stopped early waits at its last waypoint for the rest of the tick.
        to_come, then_to_come = strides - stride, strides - stride - 1 if stride < last else 0
        start = _moved(waypoints[stride], carry, -to_come, strides)
        end = _moved(waypoints[min(stride + 1, last)], carry, -then_to_come, strides)
        for zone in _zones_between(body, start, end):
            if zone.path is not None and zone.role != LADDER:
                # The zone is already where the tick ends, so move the body along with it.
                motion: Feet = (zone.dx, zone.dy, zone.dz)
                shifted = _moved(start, motion, to_come, strides)
                if passes_through(body, zone, shifted, _moved(end, motion, then_to_come, strides)):
                    body.met[zone] = None


def act_on_zones(body: KinematicBody) -> None:
    """Report what is newly entered or left, and let a bumper throw."""
    touching: i64 = 0
    bumper: Collider | None = None
    for zone in body.met:
        touching |= zone.role
        if zone.role == BUMPER and (bumper is None or zone.throw_height > bumper.throw_height):
            bumper = zone
    if (body.touching | touching) & (HAZARD | GOAL):
        _report_triggers(body)
    if (body.touching | touching) & ZONE:
        _report_zones(body)
    if touching & TRIGGER:
        body.sensors = [zone for zone in body.met if zone.role == TRIGGER]
    body.met.clear()
    body.touching = touching
    if bumper is not None and body.vy <= 0.0:
        bounce(body, bumper)


def _moved(feet: Feet, motion: Feet, parts: i64, whole: i64) -> Feet:
    """`feet` after `parts` in `whole` of a motion, rounded towards zero so that mirrors agree."""
    share = float(parts) / float(whole)
    return (
        feet[0] + int(float(motion[0]) * share),
        feet[1] + int(float(motion[1]) * share),
        feet[2] + int(float(motion[2]) * share),
    )


def _zones_between(body: KinematicBody, start: Feet, end: Feet) -> list[Collider]:
    x0, x1 = min(start[0], end[0]) - body.half, max(start[0], end[0]) + body.half
    y0, y1 = min(start[1], end[1]), max(start[1], end[1]) + body.height
    z0, z1 = min(start[2], end[2]) - body.half, max(start[2], end[2]) + body.half
    return body.cover(x0, y0, z0, x1, y1, z1).zones


def _report_triggers(body: KinematicBody) -> None:
    """Hazards or goals that adjoin and share a name are one, so a row of spikes hurts once."""
    before = set(body.triggers)
    now: set[tuple[int, str]] = set()
    for zone in body.met:
        trigger = (int(zone.role), zone.name)
        if zone.role & (HAZARD | GOAL) and trigger not in now:
            now.add(trigger)
            if trigger not in before:
                body.log_event(HIT_HAZARD if zone.role == HAZARD else REACHED_GOAL, zone, 0.0)
    body.triggers = tuple(sorted(now))


def _report_zones(body: KinematicBody) -> None:
    """Shapes that share a name are one zone, and one of them stands for it in `body.zones`."""
    met: dict[int, Collider] = {}
    for zone in body.met:
        if zone.role == ZONE:
            met[zone.owner] = zone
    may_be_answered = body.zone_answer > 0
    body.zone_answer = max(0, body.zone_answer - 1) if met else 0
    if len(met) == len(body.zones) and all(owner in met for owner in body.zones):
        return

    # Keyed by the zone's name, or by the id of a shape that has none.
    now: dict[object, Collider] = {}
    for owner, zone in met.items():
        now.setdefault(zone.name or owner, zone)
    stayed: set[object] = set()
    left: dict[object, Collider] = {}
    for index, owner in enumerate(body.zones):
        name = body.zone_names[index]
        if owner in met:
            now[name or owner] = met[owner]
        # A game may answer "entered_zone" by removing that shape, as with one of a stack of coins
        # that share a name. Then the next one has to be reported too.
        was_collected = may_be_answered and owner not in body.level_state.shapes
        if (name or owner) in now and not was_collected:
            stayed.add(name or owner)
        else:
            gone = left[name or owner] = Collider(ZONE, owner, 0, 0, 0, 0, 0, 0)
            gone.name = name

    for key, zone in left.items():
        if key in now and key not in stayed:
            body.log_event(LEFT_ZONE, zone, 0.0)
    for key, zone in now.items():
        if key not in stayed:
            body.log_event(ENTERED_ZONE, zone, 0.0)
            body.zone_answer = ticks_in(_ANSWER_SECONDS, body.tuning.rate)
    for key, zone in left.items():
        if key not in now:
            body.log_event(LEFT_ZONE, zone, 0.0)
    body.zones = tuple(sorted([int(zone.owner) for zone in now.values()]))
    body.zone_names = tuple([met[owner].name for owner in body.zones])
