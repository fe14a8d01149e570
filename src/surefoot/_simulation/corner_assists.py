# compiled by mypyc
"""Slip a body past a corner that it only just catches: with its head, or in a doorway."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from surefoot._collision.collider import Collider
from surefoot._collision.move_and_slide import walk
from surefoot._motion.body import KinematicBody
from surefoot._motion.gravity import rise_at_speed
from surefoot._motion.walls import along
from surefoot._world.units import UNIT, X, Z, magnitude

if TYPE_CHECKING:
    from mypy_extensions import i64

_UPWARD: Final = 0  # In place of a horizontal direction.
_FURTHEST_LOOK: Final = 30 * UNIT


def way_round_ceiling(body: KinematicBody, denied: i64) -> tuple[i64, i64]:
    """The direction and distance that free a rising head, never against the movement. Or (0, 0)."""
    limit = body.tuning.corner_correction
    shortest = limit + 1
    chosen: i64 = 0
    last: i64 = Z if body.has_depth else X
    for side in range(-last, last + 1):
        if side and along(side, body.vx, body.vz) >= 0.0:
            aside = _way_round(body, _UPWARD, side, limit)
            if aside <= min(shortest, limit) and not _leads_to_hazard(body, side, aside, denied):
                # Dead centre, neither side is the right one.
                chosen = side if aside < shortest else 0 if side == -chosen else chosen
                shortest = aside
    return chosen, shortest if chosen else 0


def way_round_wall(body: KinematicBody, direction: i64) -> tuple[i64, i64]:
    """On a height map, the way past a wall's corner for a body that steers at it. Or (0, 0)."""
    limit, axis = body.tuning.corner_slide, Z if magnitude(direction) == X else X
    push = along(direction, body.input_x, body.input_z)
    # Steering more than 27° off head-on, the player is already choosing a side.
    if not body.has_depth or push <= 2.0 * abs(along(axis, body.input_x, body.input_z)):
        return 0, 0
    one, other = _way_round(body, direction, axis, limit), _way_round(body, direction, -axis, limit)
    side, aside = (axis, one) if one < other else (-axis, other)
    if one == other or aside > limit or not _is_safe_beside(body, direction, side, aside):
        return 0, 0
    return side, aside


def _way_round(body: KinematicBody, direction: i64, side: i64, limit: i64) -> i64:
    """How far to one side the body could go on in `direction`. Over `limit`: no such place."""
    x, z = body.x, body.z
    # An obstacle's far end is known only within what the broadphase has covered.
    body.surroundings(limit + body.step_height + 2)
    room = body.cast_sideways(side, limit)
    aside: i64 = 0
    obstacle = _obstacle(body, direction)
    while obstacle is not None and aside <= room:
        if magnitude(side) == X:
            further = obstacle.x1 - body.x if side > 0 else body.x - obstacle.x0
        else:
            further = obstacle.z1 - body.z if side > 0 else body.z - obstacle.z0
        aside += further + body.half
        body.shift(side, further + body.half)
        obstacle = _obstacle(body, direction) if aside <= room else None
    body.x, body.z = x, z
    return aside if aside <= room else limit + 1


def _obstacle(body: KinematicBody, direction: i64) -> Collider | None:
    if direction == _UPWARD:
        return None if body.cast_up(1) else body.contact
    x, y, z = body.x, body.y, body.z
    wall = walk(body, direction, 1, body.grounded)
    body.x, body.y, body.z = x, y, z
    return wall


def _leads_to_hazard(body: KinematicBody, side: i64, aside: i64, denied: i64) -> bool:
    """Whether stepping aside would enter a hazard: at once, on the way up, or coming down."""
    if body.enters_hazard_sideways(side, aside):
        return True
    # Without gravity the rise has no end, and a jump's height stands in for it.
    to_come = float(rise_at_speed(body, body.vy) or body.tuning.jump_height)
    reach: i64 = denied + int(min(to_come / body.tuning.apex_gravity, float(_FURTHEST_LOOK)))
    falls_safely = not _is_over_hazard(body)
    body.shift(side, aside)
    hurts = body.enters_hazard(0, body.cast_up(reach), 0)
    hurts = hurts or (falls_safely and _is_over_hazard(body))
    body.shift(-side, aside)
    return hurts


def _is_over_hazard(body: KinematicBody) -> bool:
    return body.enters_hazard(0, -body.cast_down(_FURTHEST_LOOK), 0)


def _is_safe_beside(body: KinematicBody, direction: i64, side: i64, aside: i64) -> bool:
    """Whether sliding aside, and then a body's width on, meets no hazard and no drop."""
    x, z = body.x, body.z
    is_safe = not body.enters_hazard_sideways(side, aside)
    body.shift(side, aside)
    ahead = body.cast_sideways(direction, 2 * body.half)
    is_safe = is_safe and not body.enters_hazard_sideways(direction, ahead)
    if is_safe and body.grounded:
        body.shift(direction, ahead)
        body.cast_down(body.step_height + int(float(ahead) * body.max_gradient))
        is_safe = body.contact is not None
    body.x, body.z = x, z
    return is_safe
