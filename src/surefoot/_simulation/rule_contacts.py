# compiled by mypyc
"""Whether a body meets a thing in the way that a rule asks: touch, stand, bump or action."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from surefoot._collision.box_cast import CollisionBox
from surefoot._collision.collider import Collider
from surefoot._motion.body import KinematicBody
from surefoot._motion.event_log import HIT_CEILING, LEFT_GROUND
from surefoot._world.shapes import Box
from surefoot._world.tiles import ONE_WAY, SOLID
from surefoot._world.units import magnitude, share_of

if TYPE_CHECKING:
    from mypy_extensions import i64

_MOST_PLACES: Final = 4_096  # Beyond this they lie further apart, so that no speed stalls a tick.


def is_met(body: KinematicBody, sensor: Collider, when: str) -> bool:
    """Whether `when` holds, for a body whose path in this tick met the thing's `sensor`."""
    parts = body.level_state.colliders.get(sensor.owner, [sensor])
    blocking = [part for part in parts if part.role & (SOLID | ONE_WAY)]
    if when == "stand" and blocking:
        ran_off = bool(body.happened & LEFT_GROUND) and body.y == body.last_y
        return (body.grounded or ran_off) and _meets_on_way(body, blocking, True)
    if when == "bump" and blocking:
        return bool(body.happened & HIT_CEILING) and body.ceiling == sensor.owner
    if when == "bump":
        return body.last_y + body.height <= sensor.y0 < body.y + body.height
    if (when == "stand" and not body.grounded) or (when == "action" and not body.acted):
        return False
    shape = body.level_state.shapes.get(sensor.owner)
    if shape is None or isinstance(shape, Box):
        return True
    # The sensor is only the box around a ramp or an outline.
    return _meets_on_way(body, [part for part in parts if part is not sensor], False)


def is_inside(body: CollisionBox, collider: Collider) -> bool:
    x, y, z, half = body.x, body.y, body.z, body.half
    return collider.overlaps(x - half, y, z - half, x + half, y + body.height, z + half)


def _meets_on_way(body: KinematicBody, parts: list[Collider], by_standing: bool) -> bool:
    """Looks where the body is, and back along this tick's way in steps too short to skip a part."""
    x, y, z = body.x, body.y, body.z
    dx, dy, dz = body.last_x - x, body.last_y - y, body.last_z - z
    longest = max(magnitude(dy), max(magnitude(dx), magnitude(dz)))
    for to_go in range(min(longest // min(body.half, body.height) + 1, _MOST_PLACES), 0, -1):
        for part in parts:
            part.seek(body.level_state.tick)
            if _supports(part, body, x, y, z) if by_standing else _touches(part, body, x, y, z):
                return True
        x += share_of(body.last_x - x, to_go)
        y += share_of(body.last_y - y, to_go)
        z += share_of(body.last_z - z, to_go)
    return False


def _touches(part: Collider, body: KinematicBody, x: i64, y: i64, z: i64) -> bool:
    half = body.half + 1
    return part.overlaps(x - half, y - 1, z - half, x + half, y + body.height + 1, z + half)


def _supports(part: Collider, body: KinematicBody, x: i64, y: i64, z: i64) -> bool:
    if part.corners is not None or not part.shares_footprint(x, z, body.half):
        return False
    return part.top_under(x, z, body.half) == y
