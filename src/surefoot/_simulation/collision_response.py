# compiled by mypyc
"""Carry out one tick's movement, and react to what is hit."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from surefoot._collision.collider import TILE, Collider
from surefoot._collision.move_and_slide import fall, follow_ground, rise, walk
from surefoot._motion.body import BY_EDGE, NO_EDGE, KinematicBody
from surefoot._motion.event_log import HIT_CEILING, HIT_WALL, LANDED, STOPPED_AT_EDGE
from surefoot._motion.gravity import rise_at_speed
from surefoot._motion.zone_sensing import sense_zones
from surefoot._simulation.corner_assists import way_round_ceiling, way_round_wall
from surefoot._simulation.edge_guard import room_before_edge
from surefoot._simulation.sensors import sense_moving_zones
from surefoot._world.tiles import BUMPER
from surefoot._world.units import UNIT, X, Z, magnitude, share_of, to_tiles

if TYPE_CHECKING:
    from mypy_extensions import i64

# Casts are exact at any length. They go one axis at a time, though, so a fast diagonal is cut
# into strides to stay near its line, and a fast walk to stay on its stairs.
_STRIDE: Final = UNIT // 4
_VERTICAL_STRIDE: Final = UNIT // 2
_MOST_STRIDES: Final = 4_096  # Beyond this they grow longer, so that no speed stalls a tick.


def sweep(body: KinematicBody, dx: i64, dy: i64, dz: i64) -> None:
    was_blocked = body.blocked
    body.blocked = 0
    free_space = body.free_space
    floor = free_space.floor
    if body.grounded == (floor is not None) and not (body.passing or body.edge_guard):
        if free_space.holds(body, dx, dy, dz):
            x, y, z = body.x, body.y, body.z
            body.x, body.y, body.z = x + dx, y + dy, z + dz
            if body.level_state.has_moving_zones and _was_carried_to(body, x, y, z):
                _sense_movers_since(body, x, y, z)
            if floor is not None:
                body.ground = floor.owner
            return
    _sweep_in_strides(body, dx, dy, dz, was_blocked)
    floor = body.contact if body.grounded else None
    if not body.blocked and not body.passing:
        free_space.measure(body, floor)


def _was_carried_to(body: KinematicBody, x: i64, y: i64, z: i64) -> bool:
    return x != body.last_x or y != body.last_y or z != body.last_z


def _sense_movers_since(body: KinematicBody, x: i64, y: i64, z: i64) -> None:
    """After a tick of one stride from here. Most bodies have no mover near, and need no more."""
    moved = magnitude(body.x - x) + magnitude(body.y - y) + magnitude(body.z - z)
    if _was_carried_to(body, x, y, z) or body.surroundings(moved).has_movers:
        sense_moving_zones(body, [(x, y, z), (body.x, body.y, body.z)], 1)


def _sweep_in_strides(body: KinematicBody, dx: i64, dy: i64, dz: i64, was_blocked: i64) -> None:
    across = (max(magnitude(dx), magnitude(dz)) + _STRIDE - 1) // _STRIDE
    strides = max(across, (magnitude(dy) + _VERTICAL_STRIDE - 1) // _VERTICAL_STRIDE)
    if strides <= 1:
        x, y, z = body.x, body.y, body.z
        _stride(body, dx, dy, dz, was_blocked)
        if body.level_state.has_moving_zones:
            _sense_movers_since(body, x, y, z)
        return
    strides = min(strides, _MOST_STRIDES)
    waypoints = [(body.x, body.y, body.z)] if body.level_state.has_moving_zones else None
    for done in range(strides):
        to_go = strides - done
        x, y, z = share_of(dx, to_go), share_of(dy, to_go), share_of(dz, to_go)
        stopped = _stride(body, x, y, z, was_blocked)
        if waypoints is not None:
            waypoints.append((body.x, body.y, body.z))
        dx -= dx if body.blocked & X else x
        dy -= dy if stopped else y
        dz -= dz if body.blocked & Z else z
        if not (dx or dy or dz):
            break
    if waypoints is not None:
        sense_moving_zones(body, waypoints, strides)


def _stride(body: KinematicBody, dx: i64, dy: i64, dz: i64, was_blocked: i64) -> bool:
    """Up, along, then down: the order that best gets onto a ledge. True: floor or ceiling met."""
    stopped = False
    if dy > 0:
        stopped = _go_up(body, dy)
    x, y, z = body.x, body.y, body.z
    if dx:
        _go_along(body, X if dx > 0 else -X, magnitude(dx), was_blocked, x, z)
    if dz:
        _go_along(body, Z if dz > 0 else -Z, magnitude(dz), was_blocked, x, z)
    if body.grounded:
        _stay_on_ground(body, x, z)
        sense_zones(body, x, y, z)
        return True
    sense_zones(body, x, y, z)
    if dy < 0 or (dy == 0 and body.vy <= 0.0):
        stopped = _go_down(body, -dy)
    return stopped


def _go_along(
    body: KinematicBody, direction: i64, distance: i64, was_blocked: i64, from_x: i64, from_z: i64
) -> None:
    room = distance
    if body.edge_guard and body.grounded:
        room = room_before_edge(body, direction, distance, from_x, from_z)
    wall = walk(body, direction, room, body.grounded)
    if wall is None:
        if room < distance:
            _stop(body, direction, None, was_blocked)
        return
    # A step that it would have walked up must not cost a jump its speed. It only waits to clear it.
    if body.vy > 0.0 and wall.y1 - body.y <= min(body.step_height, rise_at_speed(body, body.vy)):
        return
    if body.tuning.corner_slide:
        side, aside = way_round_wall(body, direction)
        if side:
            _step_aside(body, side, min(aside, distance))
            # Enter the opening now, before a wobbling stick can steer back against the corner.
            if aside <= distance:
                walk(body, direction, max(1, distance - aside), body.grounded)
            return
    _stop(body, direction, wall, was_blocked)


def _stop(body: KinematicBody, direction: i64, wall: Collider | None, was_blocked: i64) -> None:
    """At a wall, or with none, at an edge. Only the first tick of being held there is an event."""
    axis = magnitude(direction)
    own = body.vx + body.drift_x if axis == X else body.vz + body.drift_z
    if own * float(direction) < 0.0 and (body.wind_x or body.wind_z):
        speed = 0.0  # The wind holds it here. It keeps the speed with which it is getting away.
    elif axis == X:
        speed, body.vx, body.drift_x = own, 0.0, 0.0
    else:
        speed, body.vz, body.drift_z = own, 0.0, 0.0
    bit = axis * BY_EDGE if wall is None else axis
    if not (was_blocked | body.blocked) & bit:
        logged = body.log_event(STOPPED_AT_EDGE if wall is None else HIT_WALL, wall, abs(speed))
        if logged is not None:
            logged.direction = direction
    body.blocked |= bit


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
        side, aside = way_round_ceiling(body, denied)
        if side:
            _step_aside(body, side, aside)
            from_y = body.y
            denied = rise(body, denied)
            ceiling = body.contact
            sense_zones(body, body.x, from_y, body.z)
    if not denied:
        return False
    is_held_up = body.climbing or (body.wind_y > 0.0 and body.vy <= 0.0)
    if not is_held_up or body.y != y:
        body.log_event(HIT_CEILING, ceiling, max(body.vy, 0.0))
    body.ceiling = TILE if ceiling is None else ceiling.owner
    body.vy = min(body.vy, 0.0)
    body.end_jump()
    return True


def _step_aside(body: KinematicBody, side: i64, distance: i64) -> None:
    x, z = body.x, body.z
    body.shift(side, distance)
    sense_zones(body, x, body.y, z)
