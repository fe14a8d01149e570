# compiled by mypyc
"""Move a body at once, with collision, apart from its velocity."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from surefoot._collision.move_and_slide import fall, follow_ground, rise, walk
from surefoot._motion.body import NO_EDGE, KinematicBody
from surefoot._motion.zone_sensing import passes_through, sense_zones
from surefoot._world.tiles import LADDER
from surefoot._world.units import UNIT, X, Z, magnitude, share_of

if TYPE_CHECKING:
    from mypy_extensions import i64

# Casts go one axis at a time, so a long diagonal is cut into strides to stay near its line.
_STRIDE: Final = UNIT // 4
_MOST_STRIDES: Final = 4_096


def displace(body: KinematicBody, dx: i64, dy: i64, dz: i64) -> None:
    """It slides along what it meets. If it comes to a floor, the tick's own sweep lands it."""
    start_y = body.y
    longest = max(magnitude(dy), max(magnitude(dx), magnitude(dz)))
    for to_go in range(min((longest + _STRIDE - 1) // _STRIDE, _MOST_STRIDES), 0, -1):
        x, y, z = share_of(dx, to_go), share_of(dy, to_go), share_of(dz, to_go)
        _stride(body, x, y, z)
        dx, dy, dz = dx - x, dy - y, dz - z
    if body.y != start_y:
        body.edge_y = NO_EDGE
        if body.can_cut:  # Shift the short hop's peak too, or releasing jump would undo the move.
            body.min_peak += body.y - start_y


def _stride(body: KinematicBody, dx: i64, dy: i64, dz: i64) -> None:
    """Up, along, then down, as the tick goes."""
    x, y, z = body.x, body.y, body.z
    if dy > 0:
        rise(body, dy)
        if body.y != y:
            body.leave_ground()
            _sense(body, x, y, z)
    if dx or dz:
        x, y, z = body.x, body.y, body.z
        if dx:
            walk(body, X if dx > 0 else -X, magnitude(dx), body.grounded)
        if dz:
            walk(body, Z if dz > 0 else -Z, magnitude(dz), body.grounded)
        if body.grounded:
            is_held = follow_ground(body, x, z, magnitude(body.x - x) + magnitude(body.z - z))
            floor = body.contact
            if is_held and floor is not None:
                body.stand_on(floor)
            else:
                body.leave_ground()
        _sense(body, x, y, z)
    if dy < 0 and not body.grounded:
        x, y, z = body.x, body.y, body.z
        fall(body, -dy)
        _sense(body, x, y, z)


def _sense(body: KinematicBody, x: i64, y: i64, z: i64) -> None:
    """Collect the zones between a place and the body."""
    sense_zones(body, x, y, z)
    if not body.level_state.has_moving_zones:
        return
    moved = magnitude(body.x - x) + magnitude(body.y - y) + magnitude(body.z - z)
    for zone in body.surroundings(moved).zones:
        if zone.path is None or zone.role == LADDER:
            continue
        # It must be in the way both before and after its own motion in this tick, so that a body
        # which keeps pace with a platform never meets the spikes on it.
        if passes_through(body, zone, (x, y, z), (body.x, body.y, body.z)):
            end = (body.x + zone.dx, body.y + zone.dy, body.z + zone.dz)
            if passes_through(body, zone, (x + zone.dx, y + zone.dy, z + zone.dz), end):
                body.met[zone] = None
