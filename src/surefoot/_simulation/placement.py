# compiled by mypyc
"""Put a character somewhere, and make it fit."""

from __future__ import annotations

from typing import TYPE_CHECKING

from surefoot._collision.depenetration import NO_WAY_OUT, overlapping, push_out, way_out_vertically
from surefoot._collision.move_and_slide import can_stand_on
from surefoot._simulation.actor import Actor
from surefoot._simulation.collision_response import land
from surefoot._simulation.sensors import sense_zones
from surefoot._world.tiles import BUMPER, ZONE
from surefoot._world.units import FAR, UNIT

if TYPE_CHECKING:
    from mypy_extensions import i64


def place(body: Actor, x: i64, y: i64, z: i64) -> None:
    """Move without passing what is between. The velocity is kept."""
    if not body.has_depth:
        z = 0
    moved = x != body.x or y != body.y or z != body.z
    body.x, body.y, body.z = x, y, z
    body.min_peak = min(body.min_peak, y + body.tuning.min_jump_height) if body.can_cut else 0
    had_footing = body.grounded or body.climbing
    body.climbing = body.climbing and not moved
    refit(body)
    if moved and had_footing and not body.grounded:
        body.timers.coyote = 0.0
    body.last_x, body.last_y, body.last_z = body.x, body.y, body.z


def restart(body: Actor, x: i64, y: i64, z: i64) -> None:
    """Begin afresh at a place. Only the controls and what the game has set are kept."""
    fresh = Actor(body.level_state, body.tuning, ())
    fresh.tune(body.tuning)
    fresh.input_x, fresh.input_z = body.input_x, body.input_z
    fresh.held, fresh.pressed = body.held, body.pressed
    fresh.can_jump, fresh.gravity_scale = body.can_jump, body.gravity_scale
    fresh.zones, fresh.zone_names = body.zones, body.zone_names
    fresh.touching = body.touching & ZONE
    body.copy_from(fresh)
    body.forget_moves()
    place(body, x, y, z)


def refit(body: Actor) -> None:
    """After the body or the world has changed: get out of solids, and find the floor."""
    inside = overlapping(body)
    body.crushed = body.crushed and len(inside) > 0
    if body.crushed and all(collider.path is not None for collider in inside):
        return
    if inside and body.tuning.can_crouch and not body.crouching:
        body.height = body.tuning.crouch_height
        body.crouching = not overlapping(body)
        body.height = body.height if body.crouching else body.tuning.height
    buried = not push_out(body) and any(collider.path is None for collider in overlapping(body))
    body.stuck_reported = body.stuck_reported and buried
    body.stuck = buried
    if buried:
        body.vx = body.vy = body.vz = 0.0
    body.cast_down(0)
    floor = body.contact
    if floor is None or buried or body.vy > 0.0 or floor.role & BUMPER:
        body.leave_ground()
    elif body.grounded or (not body.climbing and body.vy == 0.0 and can_stand_on(body, floor)):
        land(body, floor)


def first_standing_place(body: Actor) -> tuple[i64, i64, i64]:
    """Somewhere to start in a level that names no start: the first safe floor with room above."""
    width, rows = body.level_state.scenery.level.size
    top: i64 = FAR // 2 if body.has_depth else rows * UNIT
    on_the_roof: list[tuple[i64, i64, i64]] = []
    for index in range(width * rows if body.has_depth else width):
        body.x = (index % width) * UNIT + UNIT // 2
        body.z = (index // width) * UNIT + UNIT // 2 if body.has_depth else 0
        body.y = top
        if not body.has_depth:  # From the bottom up, to start inside a cave and not on its roof.
            body.y = 0
            lift = way_out_vertically(body, True, top)
            body.y = top if lift == NO_WAY_OUT or lift == 0 else lift
        body.y -= body.cast_down(body.y - body.level_state.bottom)
        if body.contact is not None and not overlapping(body) and _is_quiet(body):
            if body.y < top:
                return body.x, body.y, body.z
            on_the_roof.append((body.x, body.y, body.z))
    return on_the_roof[0] if on_the_roof else (UNIT // 2, 0 if body.has_depth else top, UNIT // 2)


def _is_quiet(body: Actor) -> bool:
    sense_zones(body, body.x, body.y, body.z)
    quiet = all(zone.role == ZONE for zone in body.met)
    body.met.clear()
    return quiet
