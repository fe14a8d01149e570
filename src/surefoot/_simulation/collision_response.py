# compiled by mypyc
"""Carry out one tick's movement, and react to what is hit."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from surefoot._collision.collider import Collider
from surefoot._collision.move_and_slide import fall, follow_ground, rise, walk
from surefoot._motion.body import NO_EDGE, KinematicBody
from surefoot._motion.event_log import HIT_CEILING, HIT_WALL, LANDED
from surefoot._motion.gravity import rise_at_speed
from surefoot._simulation.sensors import sense_moving_zones, sense_zones
from surefoot._world.tiles import BUMPER
from surefoot._world.units import UNIT, X, Z, magnitude, to_tiles

if TYPE_CHECKING:
    from mypy_extensions import i64

# Casts are exact at any length. They go one axis at a time, though, so a fast diagonal is cut
# into strides to stay near its line, and a fast walk to stay on its stairs.
_STRIDE: Final = UNIT // 4
_VERTICAL_STRIDE: Final = UNIT // 2
_MOST_STRIDES: Final = 4_096  # Beyond this they grow longer, so that no speed stalls a tick.
_HIGHEST_LOOK: Final = 30.0 * UNIT


def sweep(body: KinematicBody, dx: i64, dy: i64, dz: i64) -> None:
    was_blocked = body.blocked
    body.blocked = 0
    free_space = body.free_space
    floor = free_space.floor
    if body.grounded == (floor is not None) and not body.passing:
        if free_space.holds(body, dx, dy, dz):
            if body.level_state.has_moving_zones and _was_carried(body):
                x, y, z = body.x, body.y, body.z
                sense_moving_zones(body, [(x, y, z), (x + dx, y + dy, z + dz)], 1)
            body.x += dx
            body.y += dy
            body.z += dz
            if floor is not None:
                body.ground = floor.owner
            return
    _sweep_in_strides(body, dx, dy, dz, was_blocked)
    floor = body.contact if body.grounded else None
    if not body.blocked and not body.passing:
        free_space.measure(body, floor)


def _was_carried(body: KinematicBody) -> bool:
    return body.x != body.last_x or body.y != body.last_y or body.z != body.last_z


def _sweep_in_strides(body: KinematicBody, dx: i64, dy: i64, dz: i64, was_blocked: i64) -> None:
    across = (max(magnitude(dx), magnitude(dz)) + _STRIDE - 1) // _STRIDE
    strides = max(across, (magnitude(dy) + _VERTICAL_STRIDE - 1) // _VERTICAL_STRIDE)
    if strides <= 1 and not body.level_state.has_moving_zones:
        _stride(body, dx, dy, dz, was_blocked)
        return
    strides = max(1, min(strides, _MOST_STRIDES))
    waypoints = [(body.x, body.y, body.z)]
    for to_go in range(strides, 0, -1):
        x, y, z = _share(dx, to_go), _share(dy, to_go), _share(dz, to_go)
        stopped = _stride(body, x, y, z, was_blocked)
        waypoints.append((body.x, body.y, body.z))
        dx = 0 if body.blocked & X else dx - x
        dy = 0 if stopped else dy - y
        dz = 0 if body.blocked & Z else dz - z
        if not (dx or dy or dz):
            break
    if body.level_state.has_moving_zones:
        sense_moving_zones(body, waypoints, strides)


def _share(distance: i64, parts: i64) -> i64:
    """Rounded towards zero, so that left mirrors right."""
    return distance // parts if distance >= 0 else -(-distance // parts)


def _stride(body: KinematicBody, dx: i64, dy: i64, dz: i64, was_blocked: i64) -> bool:
    """Up, along, then down: the order that best gets onto a ledge. True: floor or ceiling met."""
    stopped = False
    if dy > 0:
        stopped = _go_up(body, dy)
    x, y, z = body.x, body.y, body.z
    if dx:
        _go_along(body, X if dx > 0 else -X, magnitude(dx), was_blocked)
    if dz:
        _go_along(body, Z if dz > 0 else -Z, magnitude(dz), was_blocked)
    if body.grounded:
        _stay_on_ground(body, x, z)
        sense_zones(body, x, y, z)
        return True
    sense_zones(body, x, y, z)
    if dy < 0 or (dy == 0 and body.vy <= 0.0):
        stopped = _go_down(body, -dy)
    return stopped


def _go_along(body: KinematicBody, direction: i64, distance: i64, was_blocked: i64) -> None:
    wall = walk(body, direction, distance, body.grounded)
    if wall is None:
        return
    # A step that it would have walked up must not cost a jump its speed. It only waits to clear it.
    if body.vy > 0.0 and wall.y1 - body.y <= min(body.step_height, rise_at_speed(body, body.vy)):
        return
    axis = magnitude(direction)
    body.blocked |= axis
    if axis == X:
        speed, body.vx, body.drift_x = body.vx + body.drift_x, 0.0, 0.0
    else:
        speed, body.vz, body.drift_z = body.vz + body.drift_z, 0.0, 0.0
    if not was_blocked & axis:
        logged = body.log_event(HIT_WALL, wall, abs(speed))
        if logged is not None:
            logged.direction = direction


def _stay_on_ground(body: KinematicBody, from_x: i64, from_z: i64) -> None:
    walked = magnitude(body.x - from_x) + magnitude(body.z - from_z)
    supported = follow_ground(body, from_x, from_z, walked)
    floor = body.contact
    if supported and floor is not None:
        body.stand_on(floor)
        return
    if floor is None and walked and body.tuning.auto_jump_edges:
        body.edge_y = body.y
    body.leave_ground()


def _go_down(body: KinematicBody, distance: i64) -> bool:
    x, y, z = body.x, body.y, body.z
    landed = fall(body, distance)
    floor = body.contact
    if body.y != y:
        sense_zones(body, x, y, z)
    if floor is not None:
        body.edge_y = NO_EDGE
    if not landed or floor is None:
        return False
    if not floor.role & BUMPER:
        body.log_event(LANDED, floor, abs(body.vy))
    land(body, floor)
    return True


def land(body: KinematicBody, floor: Collider) -> None:
    body.stand_on(floor)
    body.end_jump()
    if body.drift_x or body.drift_z:
        body.vx += _surplus(body.drift_x, to_tiles(floor.dx + floor.belt_x) * body.tuning.rate)
        body.vz += _surplus(body.drift_z, to_tiles(floor.dz + floor.belt_z) * body.tuning.rate)
    body.vy = body.drift_x = body.drift_z = body.lift_speed = 0.0
    body.climbing = body.wall_sliding = False


def _surplus(drift: float, floor_speed: float) -> float:
    """The part of a platform's momentum that the new floor does not share. It has to be braked."""
    return max(min(drift, 0.0), min(drift - floor_speed, max(drift, 0.0)))


def _go_up(body: KinematicBody, distance: i64) -> bool:
    x, y, z = body.x, body.y, body.z
    denied = rise(body, distance)
    ceiling = body.contact
    sense_zones(body, x, y, z)
    if denied and body.tuning.corner_correction:
        corner_x, corner_y, corner_z = body.x, body.y, body.z
        if _slip_round_corner(body, denied):
            sense_zones(body, corner_x, corner_y, corner_z)
            corner_x, corner_z = body.x, body.z
            denied = rise(body, denied)
            ceiling = body.contact
            sense_zones(body, corner_x, corner_y, corner_z)
    if not denied:
        return False
    if not body.climbing or body.y != y:
        body.log_event(HIT_CEILING, ceiling, body.vy)
    body.vy = 0.0
    body.end_jump()
    return True


def _slip_round_corner(body: KinematicBody, denied: i64) -> bool:
    """Step aside from a corner that the head only just caught, but never against the movement."""
    limit = body.tuning.corner_correction
    shortest = limit + 1
    chosen: i64 = 0
    last: i64 = Z if body.has_depth else X
    for direction in range(-last, last + 1):
        speed = body.vx if magnitude(direction) == X else body.vz
        if direction and speed * float(direction) >= 0.0:
            aside = _way_round(body, direction, limit)
            if aside <= limit and _leads_to_hazard(body, direction, aside, denied):
                continue
            if aside < shortest:
                shortest, chosen = aside, direction
            elif aside == shortest and direction == -chosen:
                chosen = 0  # Dead centre: neither side is the right one.
    if chosen:
        body.shift(chosen, shortest)
    return chosen != 0


def _way_round(body: KinematicBody, direction: i64, limit: i64) -> i64:
    """How far aside the head would be free to rise. More than `limit`: no such place."""
    x, z = body.x, body.z
    body.surroundings(limit + 1)  # A ceiling's far end is known only within what has been covered.
    room = body.cast_sideways(direction, limit)
    aside: i64 = 0
    while aside <= room and not body.cast_up(1):
        ceiling = body.contact
        assert ceiling is not None
        if magnitude(direction) == X:
            further = ceiling.x1 - body.x if direction > 0 else body.x - ceiling.x0
        else:
            further = ceiling.z1 - body.z if direction > 0 else body.z - ceiling.z0
        aside += further + body.half
        body.shift(direction, further + body.half)
    body.x, body.z = x, z
    return aside if aside <= room else limit + 1


def _leads_to_hazard(body: KinematicBody, direction: i64, aside: i64, denied: i64) -> bool:
    """Whether stepping aside, or the rest of the rise from there, would enter a hazard."""
    if body.enters_hazard_sideways(direction, aside):
        return True
    # Without gravity the rise has no end, and a jump's height stands in for it.
    to_come = float(rise_at_speed(body, body.vy) or body.tuning.jump_height)
    reach: i64 = denied + int(min(to_come / body.tuning.apex_gravity, _HIGHEST_LOOK))
    body.shift(direction, aside)
    hurts = body.enters_hazard(0, body.cast_up(reach), 0)
    body.shift(-direction, aside)
    return hurts
