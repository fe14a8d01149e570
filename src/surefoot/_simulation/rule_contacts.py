# compiled by mypyc
"""Whether a body meets a thing in the way that a rule asks: touch, stand, bump or action."""

from __future__ import annotations

from surefoot._collision.box_cast import CollisionBox
from surefoot._collision.collider import Collider
from surefoot._motion.body import KinematicBody
from surefoot._motion.event_log import HIT_CEILING
from surefoot._world.shapes import Box
from surefoot._world.tiles import ONE_WAY, SOLID


def is_met(body: KinematicBody, sensor: Collider, when: str) -> bool:
    """Whether `when` holds, for a body whose path in this tick met the thing's `sensor`."""
    parts = body.level_state.colliders.get(sensor.owner, [sensor])
    blocking = [part for part in parts if part.role & (SOLID | ONE_WAY)]
    if when == "stand" and blocking:
        return body.grounded and any(_supports(part, body) for part in blocking)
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
    return any(_touches(part, body) for part in parts if part is not sensor)


def is_inside(body: CollisionBox, collider: Collider) -> bool:
    x, y, z, half = body.x, body.y, body.z, body.half
    return collider.overlaps(x - half, y, z - half, x + half, y + body.height, z + half)


def _touches(part: Collider, body: KinematicBody) -> bool:
    x, y, z, half = body.x, body.y, body.z, body.half + 1
    return part.overlaps(x - half, y - 1, z - half, x + half, y + body.height + 1, z + half)


def _supports(part: Collider, body: KinematicBody) -> bool:
    part.seek(body.level_state.tick)
    if part.corners is not None or not part.shares_footprint(body.x, body.z, body.half):
        return False
    return part.top_under(body.x, body.z, body.half) == body.y
