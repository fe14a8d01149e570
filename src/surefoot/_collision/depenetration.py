# compiled by mypyc
"""Whether a box fits where it is, and the nearest place where it would."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from surefoot._collision.box_cast import CollisionBox
from surefoot._collision.collider import TILE, Collider
from surefoot._world.units import UNIT, X, Z

if TYPE_CHECKING:
    from mypy_extensions import i64

NO_WAY_OUT: Final = -1
_MOST_EDGES: Final = 12


def overlapping(box: CollisionBox) -> list[Collider]:
    """The solids that the box is inside of."""
    candidates = box.surroundings(0)
    x, y, z, half = box.x, box.y, box.z, box.half
    return [
        collider
        for collider in candidates.solids + candidates.interiors
        if not collider.one_way
        and collider.overlaps(x - half, y, z - half, x + half, y + box.height, z + half)
    ]


def way_out_vertically(box: CollisionBox, upward: bool, limit: i64) -> i64:
    """How far up, or down, the box would first be clear of every solid's surface."""
    x, z, half, height = box.x, box.z, box.half, box.height
    x0, x1, z0, z1 = x - half, x + half, z - half, z + half
    low, high = (box.y, box.y + limit) if upward else (box.y - limit, box.y)
    solids = box.cover(x0, low, z0, x1, high + height, z1).solids
    y = box.y
    while low <= y <= high:
        start = y
        for collider in solids:
            if not collider.one_way and collider.overlaps(x0, y, z0, x1, y + height, z1):
                y = (
                    collider.top_under(x, z, half)
                    if upward
                    else collider.bottom_over(x, z, half) - height
                )
        if y == start:
            return y - box.y if upward else box.y - y
    return NO_WAY_OUT


def push_out(box: CollisionBox) -> bool:
    """Move to the nearest free place within a tile, or a body's width. False: there is none."""
    if not overlapping(box):
        return True
    x, y, z = box.x, box.y, box.z
    limit = max(UNIT, 2 * box.half)
    across_z = _edge_offsets(box, Z, limit) if box.has_depth else [0]
    width: int = box.level_state.scenery.level.size[0] * UNIT
    free: list[tuple[int, int, int, int, int, int]] = []
    for dx in _edge_offsets(box, X, limit):
        for dz in across_z:
            for sign in (1, -1):
                box.x, box.y, box.z = x + dx, y, z + dz
                dy: int = way_out_vertically(box, sign > 0, limit)
                box.y += sign * dy
                if dy != NO_WAY_OUT and not overlapping(box):
                    # Of equal ways it takes up, then towards the middle, as its mirror would.
                    off_centre = abs(2 * int(box.x) - width)
                    cost = dx * dx + dy * dy + dz * dz
                    free.append((cost, -sign * dy, off_centre, box.z, box.x, box.y))
    if not free:
        box.x, box.y, box.z = x, y, z
        return False
    _, _, _, box.z, box.x, box.y = min(free)
    return True


def _edge_offsets(box: CollisionBox, axis: i64, limit: i64) -> list[int]:
    """The shifts along an axis that would put the box against the side of a collider."""
    # Tiles give every line of the grid, as where their colliders happen to be cut must not matter.
    place = box.x if axis == X else box.z
    lines = range((place - limit - box.half) // UNIT, (place + limit + box.half) // UNIT + 2)
    offsets: set[int] = {
        line * UNIT - place + side * box.half for line in lines for side in (1, -1)
    }
    low, high, reach = box.y - limit, box.y + box.height + limit, box.half + limit
    for collider in box.surroundings(limit).solids:
        near = (
            collider.y1 > low
            and collider.y0 < high
            and collider.shares_footprint(box.x, box.z, reach)
        )
        if near and not collider.one_way and collider.owner != TILE:
            start = collider.x0 - box.x if axis == X else collider.z0 - box.z
            end = collider.x1 - box.x if axis == X else collider.z1 - box.z
            offsets.update((start - box.half, end + box.half))
    distances = sorted({abs(offset) for offset in offsets if abs(offset) <= limit})[:_MOST_EDGES]
    return [0, *sorted(offset for offset in offsets if abs(offset) in distances)]
