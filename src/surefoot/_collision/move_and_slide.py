# compiled by mypyc
"""Move a box over uneven ground: up slopes and steps, down again, and off what is too steep."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from surefoot._collision.box_cast import CollisionBox
from surefoot._collision.collider import Collider
from surefoot._world.units import UNIT

if TYPE_CHECKING:
    from mypy_extensions import i64

# Every loop here ends after this many contacts, so that a tick ends in bounded time.
_MOST_CONTACTS: Final = 48
_ROUNDING: Final = 2
_WEDGE_TEST: Final = UNIT // 1000


def walk(box: CollisionBox, direction: i64, distance: i64, on_foot: bool) -> Collider | None:
    """Go `distance` along one axis, over slopes, and over steps if `on_foot`.

    Returns the wall that stopped it short.
    """
    obstacle: Collider | None = None
    contacts: i64 = 0
    while distance and contacts < _MOST_CONTACTS:
        free = box.cast_sideways(direction, distance)
        box.shift(direction, free)
        obstacle = box.contact
        if obstacle is None:
            return None
        distance -= free
        gained = _climb(box, obstacle, direction, distance, box.step_height if on_foot else 0)
        gained = gained or _duck(box, obstacle, direction, distance)
        if not gained:
            return obstacle
        distance -= gained
        contacts += 1
    return None


def follow_ground(box: CollisionBox, from_x: i64, from_z: i64, walked: i64) -> bool:
    """Stay on the ground after walking from a place. False: it is in the air.

    `box.contact` is the floor, or the steep face below, or None over an open drop.
    """
    reach = box.step_height + _ROUNDING
    drop = box.cast_down(reach + int(float(walked) * box.max_gradient))
    if box.candidates.has_one_ways and walked and _mount_one_way(box, from_x, from_z):
        drop = box.cast_down(0)
    floor = box.contact
    if floor is None:
        return False
    if drop > reach:  # More than a step, so slopes must account for the rest.
        gradient = max(floor.gradient, _steepest_passed(box, from_x, from_z, drop))
        if drop > reach + int(float(walked) * gradient):
            box.contact = None
            return False
    if drop > _ROUNDING and not floor.rises and box.enters_hazard(0, -drop, 0):
        box.contact = None
        return False
    box.y -= drop
    if floor.gradient <= box.max_gradient or can_stand_on(box, floor):
        return True
    box.y += drop
    if drop == 0 and fall(box, _WEDGE_TEST):
        return True
    box.contact = floor
    return False


def fall(box: CollisionBox, distance: i64) -> bool:
    """Go down, sliding off steep faces. True: it stands on `box.contact`, or is wedged there."""
    contacts: i64 = 0
    while contacts < _MOST_CONTACTS:
        drop = box.cast_down(distance)
        box.y -= drop
        distance -= drop
        floor = box.contact
        if floor is None:
            return False
        if can_stand_on(box, floor):
            return True
        if not distance:
            return False
        if not _slip_along(box, floor, -floor.rises, distance, False):
            box.contact = floor
            return True
        contacts += 1
    return False


def rise(box: CollisionBox, distance: i64) -> i64:
    """Go up, sliding along steep overhangs. Returns the distance that `box.contact` denied it."""
    contacts: i64 = 0
    while contacts < _MOST_CONTACTS:
        lift = box.cast_up(distance)
        box.y += lift
        distance -= lift
        ceiling = box.contact
        if ceiling is None:
            return 0
        overhangs = (
            ceiling.thin
            and ceiling.gradient > box.max_gradient
            and ceiling.uphill(box.x, box.z) >= box.half
        )
        if not overhangs or not _slip_along(box, ceiling, ceiling.rises, distance, True):
            box.contact = ceiling
            break
        contacts += 1
    return distance


def can_stand_on(box: CollisionBox, floor: Collider) -> bool:
    """Steep faces hold no one, except the slanted side of a step that is low enough to climb."""
    if not box.is_on_steep_face(floor):
        return True
    x, z, half = box.x, box.z, box.half
    lowest = floor.y1 - box.step_height
    if lowest > box.y:
        return False
    for collider in box.cover(x - half, lowest, z - half, x + half, box.y, z + half).solids:
        level = collider.gradient <= box.max_gradient and collider.x1 > collider.x0
        if level and collider.shares_footprint(x, z, half):
            if lowest <= collider.top_under(x, z, half) <= box.y:
                return True
    return False


def _climb(box: CollisionBox, obstacle: Collider, direction: i64, distance: i64, step: i64) -> i64:
    """Go up, along, and down again onto `obstacle`. Returns the distance gained."""
    x, y, z = box.x, box.y, box.z
    if obstacle.rises == direction and obstacle.gradient <= box.max_gradient:
        if obstacle.y0 - y > step:
            return 0
        top, is_step = box.top_ahead(obstacle, direction, distance), obstacle.y0 > y
    else:
        is_step = True
        top = obstacle.y1 if obstacle.rises == direction else box.top_ahead(obstacle, direction, 1)
        if top - y > step:
            return 0
    lift = box.cast_up(top - y)
    hurts = is_step and box.enters_hazard(0, lift, 0)
    box.y += lift
    if hurts or (is_step and box.enters_hazard_sideways(direction, distance)):
        box.y = y
        return 0
    gained = box.cast_sideways(direction, distance)
    box.shift(direction, gained)
    box.y -= box.cast_down(lift)
    floor = box.contact
    if gained and (floor is None or can_stand_on(box, floor)):
        return gained
    box.x, box.y, box.z = x, y, z
    return 0


def _duck(box: CollisionBox, obstacle: Collider, direction: i64, distance: i64) -> i64:
    """Follow a ceiling that slopes gently down, which would otherwise snag like a wall."""
    if not obstacle.thin or obstacle.rises != -direction or obstacle.gradient > box.max_gradient:
        return 0
    if box.y + box.height > obstacle.y1:
        return 0
    drop = box.cast_down(int(float(distance) * obstacle.gradient) + _ROUNDING)
    box.y -= drop
    gained = box.cast_sideways(direction, distance)
    if gained:
        box.shift(direction, gained)
    else:
        box.y += drop
    return gained


def _slip_along(
    box: CollisionBox, face: Collider, direction: i64, distance: i64, upward: bool
) -> bool:
    """Move sideways so that a steep face lets it go on by `distance`. False: it is wedged."""
    needed: i64 = int(float(distance) / face.gradient) + 1
    aside = box.cast_sideways(direction, min(needed, face.run + 2 * box.half))
    # In a V the whole way across ends on the other face, no further on. Half the way does not.
    for attempt in (aside, aside >> 1):
        box.shift(direction, attempt)
        if box.cast_up(1) if upward else box.cast_down(1):
            return True
        box.shift(-direction, attempt)
    return False


def _steepest_passed(box: CollisionBox, from_x: i64, from_z: i64, drop: i64) -> float:
    """The gradient of the steepest walkable slope under the way that it has just come."""
    x0, x1 = min(from_x, box.x) - box.half, max(from_x, box.x) + box.half
    z0, z1 = min(from_z, box.z) - box.half, max(from_z, box.z) + box.half
    low = box.y - drop
    steepest = 0.0
    for collider in box.cover(x0, low, z0, x1, box.y, z1).solids:
        if (
            steepest < collider.gradient <= box.max_gradient
            and collider.y1 > low
            and collider.y0 < box.y
        ):
            if x1 > collider.x0 and x0 < collider.x1 and z1 > collider.z0 and z0 < collider.z1:
                steepest = collider.gradient
    return steepest


def _mount_one_way(box: CollisionBox, from_x: i64, from_z: i64) -> bool:
    """Step onto a one-way platform that it has just walked at, if that is low enough."""
    x, z, half = box.x, box.z, box.half
    highest = box.y
    # The broadphase was asked for nothing above the head.
    limit = box.y + min(box.step_height, box.height - 1)
    for collider in box.candidates.solids:
        if not collider.one_way or collider.y0 > limit or collider.y1 <= highest:
            continue
        if collider.shares_footprint(x, z, half) and not collider.shares_footprint(
            from_x, from_z, half
        ):
            top = collider.top_under(x, z, half)
            if highest < top <= limit:
                highest = top
    lift = highest - box.y
    if not lift:
        return False
    floor = box.contact
    if box.cast_up(lift) < lift or box.enters_hazard(0, lift, 0):
        box.contact = floor
        return False
    box.y = highest
    return True
