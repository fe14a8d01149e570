# compiled by mypyc
"""Put a character somewhere, and make it fit."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from surefoot._collision.box_cast import PASS_NONE
from surefoot._collision.broadphase import NOWHERE
from surefoot._collision.collider import LEVEL_EDGE, TILE
from surefoot._collision.depenetration import NO_WAY_OUT, overlapping, push_out, way_out_vertically
from surefoot._collision.move_and_slide import can_stand_on
from surefoot._collision.room_map import NO_ROOM
from surefoot._motion.body import NO_EDGE
from surefoot._simulation.actor import Actor
from surefoot._simulation.collision_response import land
from surefoot._world.rooms import Room
from surefoot._world.tiles import BUMPER, GOAL, HAZARD, ZONE
from surefoot._world.units import FAR, UNIT, bounds_in_units

if TYPE_CHECKING:
    from mypy_extensions import i64

NO_FLOOR: Final = -FAR


def place(body: Actor, x: i64, y: i64, z: i64) -> None:
    """Move without passing what is between. The velocity is kept."""
    if not body.has_depth:
        z = 0
    moved = x != body.x or y != body.y or z != body.z
    body.x, body.y, body.z = x, y, z
    body.min_peak = min(body.min_peak, y + body.tuning.min_jump_height) if body.can_cut else 0
    had_footing = body.grounded or body.climbing
    if moved:
        body.climbing = False
        body.drop_aim()
        body.fitted_half = body.fitted_height = 0
    refit(body)
    if moved and had_footing and not body.grounded:
        body.timers.coyote = 0.0
    body.last_x, body.last_y, body.last_z = body.x, body.y, body.z


def restart(body: Actor, x: i64, y: i64, z: i64) -> None:
    """Begin afresh at a place. It keeps its controls, its belongings and what the game has set."""
    fresh = Actor(body.level_state, body.tuning, ())
    fresh.copy_belongings(body)
    fresh.input_x, fresh.input_z = body.input_x, body.input_z
    fresh.held, fresh.pressed = body.held, body.pressed
    fresh.can_jump, fresh.gravity_scale = body.can_jump, body.gravity_scale
    fresh.zones, fresh.zone_names = body.zones, body.zone_names
    fresh.touching = body.touching & ZONE
    body.copy_from(fresh)
    body.tune()
    body.forget_moves()
    place(body, x, y, z)


def carry_over(body: Actor, old: Actor, x: i64, y: i64, z: i64) -> None:
    """Go on at a place in another level, just as `old` was moving in its own."""
    body.become(old)
    body.candidates = NOWHERE
    body.x, body.y, body.z = x, y, z
    body.min_peak += y - old.y if body.can_cut else 0
    body.edge_y += y - old.y if body.edge_y != NO_EDGE else 0
    body.drop_aim()
    body.ground, body.room, body.contacts, body.checkpoint = TILE, NO_ROOM, (), ()
    # The zones' ids are the old level's, so keep only their names.
    body.zones = (LEVEL_EDGE,) * len(body.zones)
    later = body.level_state.tick - old.level_state.tick
    body.boosts = tuple([(until + later, a, b, c) for until, a, b, c in body.boosts])
    # Water or wind may go on across the border. If there is any here, the next tick will tell.
    if not body.level_state.has_zone_effects:
        body.wind_x = body.wind_y = body.wind_z = 0.0
        body.zone_feel = ()
    body.tune()
    body.fitted_half = body.fitted_height = 0
    refit(body)
    body.last_x, body.last_y, body.last_z = body.x, body.y, body.z


def retune(body: Actor) -> None:
    """After a change to its feel or its moves."""
    if not body.fitted_half:
        body.fitted_half, body.fitted_height = body.half, body.height
    body.tune()
    body.min_peak = min(body.min_peak, body.y + body.tuning.min_jump_height) if body.can_cut else 0
    refit_if_needed(body)


def refit_if_needed(body: Actor) -> None:
    """After a change to the body or the level. One that still fits and stands is left alone."""
    body.cast_down(0)
    floor = body.contact
    has_lost_floor = body.grounded and (floor is None or floor.owner != body.ground)
    if body.stuck or has_lost_floor or overlapping(body):
        refit(body)
        body.last_x, body.last_y, body.last_z = body.x, body.y, body.z
    else:
        body.disturbed = False
        body.fitted_half = body.fitted_height = 0


def refit(body: Actor) -> None:
    """Get out of solids, and find the floor."""
    body.disturbed = False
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
    else:
        body.fitted_half = body.fitted_height = 0
    body.cast_down(0)
    floor = body.contact
    if floor is None or buried or body.vy > 0.0 or floor.role & BUMPER:
        body.leave_ground()
    elif body.grounded or (not body.climbing and body.vy == 0.0 and can_stand_on(body, floor)):
        land(body, floor)


def floor_under(body: Actor) -> i64:
    """The top of the highest solid or one-way under its box, or `NO_FLOOR`."""
    y, passing = body.y, body.passing
    body.passing = PASS_NONE
    # Most floors are near, and a short cast is answered from the broadphase's cache.
    reach: i64 = 4 * UNIT
    drop = body.cast_down(reach)
    while body.contact is None and y - reach > body.level_state.bottom:
        reach *= 4
        drop = body.cast_down(reach)
    body.passing = passing
    return NO_FLOOR if body.contact is None else y - drop


def first_standing_place(body: Actor) -> tuple[i64, i64, i64]:
    """Somewhere to start in a level that names no start: the first safe floor with room above."""
    for room in body.level_state.level.rooms:
        if _stands_in(body, room):
            return body.x, body.y, body.z
    width, rows = body.level_state.size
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
        if _stands_safely(body):
            if body.y < top:
                return body.x, body.y, body.z
            on_the_roof.append((body.x, body.y, body.z))
    return on_the_roof[0] if on_the_roof else (UNIT // 2, 0 if body.has_depth else top, UNIT // 2)


def _stands_in(body: Actor, room: Room) -> bool:
    """Put the body on the room's first safe floor, if it has one."""
    x0, y0, z0, x1, y1, z1 = bounds_in_units(room.bounds)
    for z in range(z0 + UNIT // 2, z1, UNIT) if body.has_depth else range(1):
        for x in range(x0 + UNIT // 2, x1, UNIT):
            body.x, body.y, body.z = x, y0, z
            lift = way_out_vertically(body, True, y1 - y0)
            if lift != NO_WAY_OUT:
                body.y = y0 + lift if lift or body.has_depth else y1 - body.height
                body.y -= body.cast_down(max(0, body.y - y0) + 1)
                if _stands_safely(body) and (body.has_depth or body.y < y1):
                    return True
    return False


def _stands_safely(body: Actor) -> bool:
    is_standing = body.contact is not None and not overlapping(body)
    return is_standing and not body.meets_zone(HAZARD | GOAL | BUMPER, 0, 0, 0)
