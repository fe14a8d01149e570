# compiled by mypyc
"""Wall slide and wall jump."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from surefoot._collision.collider import LEVEL_EDGE, Collider
from surefoot._motion.body import KinematicBody
from surefoot._world.units import UNIT, X, Z, magnitude

if TYPE_CHECKING:
    from mypy_extensions import i64

_JUMP_REACH: Final = UNIT * 3 // 20
_SLIDE_REACH: Final = UNIT // 50
# Faces that look the same way, and are nearer to each other than this, are one wall.
_SAME_WALL: Final = UNIT * 9 // 10


def sense_walls(body: KinematicBody) -> None:
    """Find the nearest wall. It can be jumped off for coyote time after it is left."""
    body.wall_sliding = False
    body.wall_grace = max(0.0, body.wall_grace - 1.0)
    if body.grounded or body.climbing:
        body.wall_grace = 0.0
        body.spent_wall = body.spent_wall_at = 0
    else:
        nearest: i64 = _JUMP_REACH
        strongest_push = 0.0
        wall: i64 = 0
        last: i64 = Z if body.has_depth else X
        for direction in range(-last, last + 1):
            gap = _gap_to_wall(body, direction) if direction else _JUMP_REACH
            push = along(direction, body.input_x, body.input_z)
            if gap < nearest or (gap == nearest < _JUMP_REACH and push > strongest_push):
                nearest, strongest_push, wall = gap, push, direction
            elif gap == nearest and push == strongest_push and direction == -wall:
                wall = 0  # Midway between two walls, and pushing at neither.
        if wall:
            at = _place_of_wall(body, wall) if body.tuning.wall_jump_once else 0
            if wall != body.spent_wall or magnitude(at - body.spent_wall_at) > _SAME_WALL:
                body.wall, body.wall_at = wall, at
                body.wall_grace = body.tuning.coyote_window
            slides = body.tuning.wall_slide_speed > 0.0 and nearest <= _SLIDE_REACH
            body.wall_sliding = slides and strongest_push > 0.0 and body.vy <= 0.0
    if not body.wall_grace:
        body.wall = body.wall_at = 0


def kick_off_wall(body: KinematicBody) -> None:
    away = -1.0 if body.wall > 0 else 1.0
    if body.wall == X or body.wall == -X:
        body.vx, body.drift_x = away * body.tuning.wall_jump_speed, 0.0
        body.face(away, 0.0)
    else:
        body.vz, body.drift_z = away * body.tuning.wall_jump_speed, 0.0
        body.face(0.0, away)
    if body.tuning.wall_jump_once:
        body.spent_wall, body.spent_wall_at = body.wall, body.wall_at
    body.steering_lock = body.tuning.wall_jump_lock
    body.wall_sliding = False


def along(direction: i64, x: float, z: float) -> float:
    """The part of a horizontal vector that points in `direction`."""
    part = x if direction == X or direction == -X else z
    return part if direction > 0 else -part


def _place_of_wall(body: KinematicBody, direction: i64) -> i64:
    """Along its axis, and for a moving wall as if it were at the start of its route."""
    body.cast_sideways(direction, _JUMP_REACH)
    wall = body.contact
    assert wall is not None
    return body.x - wall.offset_x if magnitude(direction) == X else body.z - wall.offset_z


def _gap_to_wall(body: KinematicBody, direction: i64) -> i64:
    # Going away from a wall must not renew it, or a second press would jump off it again.
    if along(direction, body.vx, body.vz) < 0.0:
        return _JUMP_REACH
    gap = body.cast_sideways(direction, _JUMP_REACH)
    return gap if is_wall(body, body.contact, direction) else _JUMP_REACH


def is_wall(body: KinematicBody, wall: Collider | None, direction: i64) -> bool:
    """Whether what a sideways cast met is a wall: not the level's edge, nor a gentle slope."""
    if wall is None or wall.owner == LEVEL_EDGE or wall.one_way:
        return False
    is_floor = wall.rises == direction and body.y >= wall.y0
    is_ceiling = wall.rises == -direction and wall.thin and body.y + body.height <= wall.y1
    return not (is_floor or is_ceiling) or wall.gradient > body.max_gradient
