# compiled by mypyc
"""Hazards, goals, bumpers and named zones, found along the path so that no speed skips them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from surefoot._collision.collider import Collider
from surefoot._motion.body import KinematicBody
from surefoot._motion.event_log import ENTERED_ZONE, HIT_HAZARD, LEFT_ZONE, REACHED_GOAL
from surefoot._motion.jumping import bounce
from surefoot._world.tiles import BUMPER, GOAL, HAZARD, LADDER, ZONE

if TYPE_CHECKING:
    from mypy_extensions import i64


def sense_zones(body: KinematicBody, from_x: i64, from_y: i64, from_z: i64) -> None:
    """Collect the zones along one straight stretch that the body has just gone."""
    x, y, z, half = body.x, body.y, body.z, body.half
    x0, x1 = (from_x - half, x + half) if from_x < x else (x - half, from_x + half)
    z0, z1 = (from_z - half, z + half) if from_z < z else (z - half, from_z + half)
    y0, y1 = (from_y, y + body.height) if from_y < y else (y, from_y + body.height)
    candidates = body.cover(x0, y0, z0, x1, y1, z1)
    if not candidates.has_zones:
        return
    for zone in candidates.zones:
        if zone.role == LADDER or zone in body.met:
            continue
        # A zone that moves is met anywhere along its own way too.
        if zone.overlaps(
            x0 + min(zone.dx, 0),
            y0 + min(zone.dy, 0),
            z0 + min(zone.dz, 0),
            x1 + max(zone.dx, 0),
            y1 + max(zone.dy, 0),
            z1 + max(zone.dz, 0),
        ):
            body.met.append(zone)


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
        _report_named_zones(body)
    body.met.clear()
    body.touching = touching
    if bumper is not None and body.vy <= 0.0:
        bounce(body, bumper)


def _report_triggers(body: KinematicBody) -> None:
    """Hazards or goals that adjoin and share a name are one, so a row of spikes hurts once."""
    triggers: list[tuple[int, str]] = []
    for zone in body.met:
        trigger = (int(zone.role), zone.name)
        if zone.role & (HAZARD | GOAL) and trigger not in triggers:
            triggers.append(trigger)
            if trigger not in body.triggers:
                body.log_event(HIT_HAZARD if zone.role == HAZARD else REACHED_GOAL, zone, 0.0)
    body.triggers = tuple(sorted(triggers))


def _report_named_zones(body: KinematicBody) -> None:
    names: dict[int, str] = {}
    for zone in body.met:
        if zone.role == ZONE and zone.owner not in names:
            names[zone.owner] = zone.name
            if zone.owner not in body.zones:
                body.log_event(ENTERED_ZONE, zone, 0.0)
    for index, owner in enumerate(body.zones):
        if owner not in names:
            gone = Collider(
                ZONE, owner, 0, 0, 0, 0, 0, 0
            )  # The game may have removed the real one.
            gone.name = body.zone_names[index]
            body.log_event(LEFT_ZONE, gone, 0.0)
    body.zones = tuple(sorted(names))
    body.zone_names = tuple([names[owner] for owner in body.zones])
