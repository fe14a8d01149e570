# compiled by mypyc
"""What a move can ask about the level around its body. Nothing here moves anything."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from surefoot._collision import raycast
from surefoot._collision.collider import TILE
from surefoot._collision.hit import Hit
from surefoot._motion.body import KinematicBody
from surefoot._motion.overlap import Overlap
from surefoot._motion.walls import along, is_wall
from surefoot._world.tiles import BITS, TRIGGER, ZONE
from surefoot._world.units import X, Z, magnitude, to_tiles

if TYPE_CHECKING:
    from mypy_extensions import i64

Vector = tuple[float, float, float]

_ROLES: Final = {bit: role for role, bit in BITS.items()} | {ZONE: "zone"}
# A cast that ends exactly at a surface may miss it, so it goes this many units further.
_PAST: Final = 2


def cast_body(body: KinematicBody, motion: Vector, dx: i64, dy: i64, dz: i64) -> Hit | None:
    """What its box would meet, if it started at an offset from where it is."""
    x, y, z, half = body.x + dx, body.y + dy, body.z + dz, body.half
    bounds = (x - half, y, z - half, x + half, y + body.height, z + half)
    return raycast.cast_box(body.level_state, bounds, motion, raycast.NO_SHAPE)


def floor_within(body: KinematicBody, reach: i64) -> Hit | None:
    return cast_body(body, (0.0, -to_tiles(reach + _PAST), 0.0), 0, 0, 0)


def wall_within(body: KinematicBody, reach: i64) -> Hit | None:
    """The nearest. Of two that are as near, the one that it faces more."""
    nearest = reach + 1
    found: i64 = 0
    most_faced = 0.0
    last: i64 = Z if body.has_depth else X
    for direction in range(-last, last + 1):
        if direction:
            gap = body.cast_sideways(direction, reach + 1)
            faced = along(direction, body.heading_x, body.heading_z)
            is_better = gap < nearest or (gap == nearest and found != 0 and faced > most_faced)
            if is_better and is_wall(body, body.contact, direction):
                nearest, found, most_faced = gap, direction, faced
    if not found:
        return None
    length = to_tiles(nearest + _PAST if found > 0 else -nearest - _PAST)
    motion = (length, 0.0, 0.0) if magnitude(found) == X else (0.0, 0.0, length)
    return cast_body(body, motion, 0, 0, 0)


def overlaps_at(body: KinematicBody, dx: i64, dy: i64, dz: i64) -> list[Overlap]:
    """What its box would be in, at an offset from where it is."""
    x, y0, z, half = body.x + dx, body.y + dy, body.z + dz, body.half
    x0, x1, y1, z0, z1 = x - half, x + half, y0 + body.height, z - half, z + half
    zones = body.cover(x0, y0, z0, x1, y1, z1).zones
    if not zones:
        return []
    # One for each shape, and one for all the tiles of a role, however the broadphase has cut them.
    spans: dict[tuple[int, int], tuple[int, int]] = {}
    for zone in zones:
        if zone.role != TRIGGER and zone.overlaps(x0, y0, z0, x1, y1, z1):
            bottom, top = int(zone.y0), int(zone.y1)
            if zone.owner == TILE:
                bottom, top = max(bottom, int(y0)), min(top, int(y1))
            key = int(zone.owner), int(zone.role)
            low, high = spans.get(key, (bottom, top))
            spans[key] = min(low, bottom), max(high, top)
    shapes = body.level_state.shapes
    return [
        Overlap(_ROLES[key[1]], to_tiles(span[0]), to_tiles(span[1]), shapes.get(key[0]))
        for key, span in sorted(spans.items())
    ]
