# compiled by mypyc
"""Hold a walking body at an edge, with its middle over the brink and no further."""

from __future__ import annotations

from typing import TYPE_CHECKING

from surefoot._collision.move_and_slide import follow_ground, walk
from surefoot._motion.body import KinematicBody
from surefoot._world.units import magnitude

if TYPE_CHECKING:
    from mypy_extensions import i64


def least_footprint(body: KinematicBody) -> i64:
    """Half the width of the smallest square around its middle that has floor under it."""
    low: i64 = 1
    high = 1 if has_floor_within(body, 1) else body.half
    while low < high:
        middle = (low + high) >> 1
        low, high = (low, middle) if has_floor_within(body, middle) else (middle + 1, high)
    return high


def has_floor_within(body: KinematicBody, half: i64) -> bool:
    # On a slope or on stairs the box rests by its edge, so the floor under its middle is lower.
    reach: i64 = body.step_height + int(float(body.half) * body.max_gradient) + 1
    whole, body.half = body.half, half
    body.cast_down(reach)
    body.half = whole
    return body.contact is not None


def room_before_edge(
    body: KinematicBody, direction: i64, distance: i64, from_x: i64, from_z: i64
) -> i64:
    """How much of `distance` it can walk and still have floor within its `edge_guard`."""
    if _keeps_footing(body, direction, distance, from_x, from_z):
        return distance
    low: i64 = 0
    high = distance - 1 if _keeps_footing(body, direction, 1, from_x, from_z) else 0
    while low < high:
        middle = (low + high + 1) >> 1
        is_kept = _keeps_footing(body, direction, middle, from_x, from_z)
        low, high = (middle, high) if is_kept else (low, middle - 1)
    return low


def _keeps_footing(
    body: KinematicBody, direction: i64, distance: i64, from_x: i64, from_z: i64
) -> bool:
    x, y, z = body.x, body.y, body.z
    walk(body, direction, distance, True)
    walked = magnitude(body.x - from_x) + magnitude(body.z - from_z)
    is_kept = follow_ground(body, from_x, from_z, walked) and has_floor_within(
        body, body.edge_guard
    )
    body.x, body.y, body.z = x, y, z
    return is_kept
