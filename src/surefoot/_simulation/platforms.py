# compiled by mypyc
"""What moving platforms and conveyors do to a body: carry it, push it, crush it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from surefoot._collision.collider import Collider
from surefoot._collision.move_and_slide import follow_ground, walk
from surefoot._motion.body import KinematicBody
from surefoot._motion.event_log import CRUSHED
from surefoot._motion.jumping import inherit_rise
from surefoot._world.tiles import ONE_WAY, SOLID
from surefoot._world.units import X, Z, magnitude, to_tiles

if TYPE_CHECKING:
    from mypy_extensions import i64

_APART: Final = 2.0  # As a share of a tick: they do not meet in this one.
_TOGETHER: Final = -1.0


def carry(body: KinematicBody, floor: Collider) -> None:
    """Go with the floor, as far as walls and ceilings allow."""
    dx, dz = floor.dx + floor.belt_x, floor.dz + floor.belt_z
    body.ignored = floor if floor.path is not None else None
    if floor.dy > 0:
        body.y += body.cast_up(floor.dy)
    x, z = body.x, body.z
    if dx:
        walk(body, X if dx > 0 else -X, magnitude(dx), True)
    if dz:
        walk(body, Z if dz > 0 else -Z, magnitude(dz), True)
    if floor.dy < 0:
        body.y -= body.cast_down(-floor.dy)
    elif floor.path is None and (dx or dz):
        follow_ground(body, x, z, magnitude(dx) + magnitude(dz))
    body.ignored = None


def inherit_momentum(body: KinematicBody, floor: Collider) -> None:
    """Keep the floor's speed. This follows the sweep, as the floor has carried it this tick."""
    scale = body.tuning.rate * body.tuning.platform_momentum
    body.drift_x = to_tiles(floor.dx + floor.belt_x) * scale
    body.drift_z = to_tiles(floor.dz + floor.belt_z) * scale
    if floor.dy:
        inherit_rise(body, to_tiles(floor.dy) * scale)
        body.lift_speed = 0.0 if body.jumping else to_tiles(floor.dy) * scale


def get_pushed(body: KinematicBody) -> None:
    """Give way to each platform that ran into the body. With nowhere to go, it is crushed."""
    movers = _movers_near_path(body)
    if not movers:
        body.crushed = False
        return
    crusher: Collider | None = None
    # Platforms push in the order of their ids, each once.
    last_owner: i64 = -1
    index = 0
    while index < len(movers):
        platform = movers[index]
        index += 1
        if platform.owner > last_owner and platform.role & (SOLID | ONE_WAY):
            last_owner = platform.owner
            x, y, z = body.x, body.y, body.z
            if not _give_way(body, platform):
                crusher = platform
            if body.x != x or body.y != y or body.z != z:
                movers, index = _movers_near_path(body), 0
    x, y, z, half = body.x, body.y, body.z, body.half
    for platform in body.surroundings(0).movers:
        if platform.role == SOLID:
            if platform.overlaps(x - half, y, z - half, x + half, y + body.height, z + half):
                crusher = platform
    if crusher is not None and not body.crushed:
        body.log_event(CRUSHED, crusher, 0.0)
    body.crushed = crusher is not None


def _movers_near_path(body: KinematicBody) -> list[Collider]:
    across = magnitude(body.x - body.last_x) + magnitude(body.z - body.last_z)
    return body.surroundings(across + magnitude(body.y - body.last_y)).movers


def _give_way(body: KinematicBody, platform: Collider) -> bool:
    """Judged by how each moved against the other, so that no speed passes through."""
    half, height = body.half, body.height
    # How far inside the platform the body ends, from each side, and how far it came.
    east, west = platform.x1 - body.x + half, body.x + half - platform.x0
    above, below = platform.y1 - body.y, body.y + height - platform.y0
    south, north = platform.z1 - body.z + half, body.z + half - platform.z0
    dx = body.x - body.last_x - platform.dx
    dy = body.y - body.last_y - platform.dy
    dz = body.z - body.last_z - platform.dz
    enters_x = _entry(west, east, dx)
    if enters_x == _APART:
        return True
    enters_y, enters_z = _entry(below, above, dy), _entry(north, south, dz)
    enters = max(enters_y, max(enters_x, enters_z))
    if enters == _APART or enters == _TOGETHER:
        return True
    if enters >= min(_exit(below, above, dy), min(_exit(west, east, dx), _exit(north, south, dz))):
        return True

    if enters == enters_y and dy < 0:
        if not (platform.one_way and body.climbing):
            return _lift(body, platform, above)
    if platform.one_way:
        return True
    body.ignored = platform
    if enters == enters_y:
        drop = body.cast_down(below)
        body.y -= drop
        body.launch(min(body.vy, 0.0))
        gave_way = drop == below
    elif enters == enters_x:
        gave_way = walk(body, -X if dx > 0 else X, west if dx > 0 else east, body.grounded) is None
    else:
        way, depth = (-Z, north) if dz > 0 else (Z, south)
        gave_way = walk(body, way, depth, body.grounded) is None
    body.ignored = None
    return gave_way


def _lift(body: KinematicBody, platform: Collider, depth: i64) -> bool:
    body.ignored = platform
    lift = body.cast_up(depth)
    body.ignored = None
    body.y += lift
    if 0.0 < body.vy <= to_tiles(platform.dy) * body.tuning.rate:
        body.launch(0.0)  # Overtaken on its way up: it lands.
    return lift == depth or platform.one_way


def _entry(past_low: i64, before_high: i64, moved: i64) -> float:
    """When in the tick the two began to overlap on one axis."""
    if moved < 0:
        past_low, before_high, moved = before_high, past_low, -moved
    if past_low <= 0 or before_high + moved <= 0:
        return _APART
    return _TOGETHER if past_low > moved else 1.0 - float(past_low) / float(moved)


def _exit(past_low: i64, before_high: i64, moved: i64) -> float:
    """When in the tick the two ceased to overlap on one axis."""
    ahead = before_high if moved >= 0 else past_low
    return _APART if ahead > 0 else 1.0 + float(ahead) / float(magnitude(moved))
