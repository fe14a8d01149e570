# compiled by mypyc
"""Whether a box fits where it is, and the nearest place where it would."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from surefoot._collision.box_cast import CollisionBox
from surefoot._collision.collider import TILE, Collider
from surefoot._world.tiles import HAZARD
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


def push_out_limit(box: CollisionBox) -> i64:
    return max(UNIT, 2 * box.half)


def push_out(box: CollisionBox) -> bool:
    """Move to the nearest free place within a tile, or a body's width. False: there is none.

    It never passes a solid that it was not in, and takes a way clear of hazards if there is one.
    """
    if not overlapping(box):
        return True
    x, y, z, limit = box.x, box.y, box.z, push_out_limit(box)
    start, was_safe = _StartingBox(box), not box.meets_zone(HAZARD, 0, 0, 0)
    offsets_x = _edge_offsets(box, X, limit)
    offsets_z = _edge_offsets(box, Z, limit) if box.has_depth else [0]
    width: int = box.level_state.size[0] * UNIT
    free: list[tuple[bool, int, int, int, int, int, int]] = []
    for dx in offsets_x:
        for dz in offsets_z:
            for sign in (1, -1):
                box.x, box.y, box.z = x + dx, y, z + dz
                dy: int = way_out_vertically(box, sign > 0, limit)
                box.y += sign * dy
                if dy != NO_WAY_OUT and not overlapping(box) and not start.is_walled_off_from(box):
                    hurts = was_safe and box.meets_zone(HAZARD, 0, 0, 0)
                    # Of equal ways it takes up, then towards the middle, as its mirror would.
                    off_centre = abs(2 * int(box.x) - width)
                    cost = dx * dx + dy * dy + dz * dz
                    free.append((hurts, cost, -sign * dy, off_centre, box.z, box.x, box.y))
    if not free:
        box.x, box.y, box.z = x, y, z
        return False
    _, _, _, _, box.z, box.x, box.y = min(free)
    return True


class _StartingBox:
    """Where a push-out starts from. For a body that has grown, that is the room it took before."""

    def __init__(self, box: CollisionBox) -> None:
        half = min(box.half, box.fitted_half or box.half)
        self.x0, self.x1, self.z0, self.z1 = box.x - half, box.x + half, box.z - half, box.z + half
        self.y0, self.y1 = box.y, box.y + min(box.height, box.fitted_height or box.height)
        # It may leave a shape that it is sunk in by any of that shape's edges or steps.
        self.sunk_in = {
            solid.owner for solid in overlapping(box) if _has_volume(solid) and self._is_in(solid)
        }

    def is_walled_off_from(self, box: CollisionBox) -> bool:
        """Whether the gap between the two holds a solid that this one is not already in."""
        x0, x1 = _gap(self.x0, self.x1, box.x - box.half, box.x + box.half)
        y0, y1 = _gap(self.y0, self.y1, box.y, box.y + box.height)
        z0, z1 = _gap(self.z0, self.z1, box.z - box.half, box.z + box.half)
        for solid in box.cover(x0, y0, z0, x1, y1, z1).solids:
            if solid.one_way or not solid.overlaps(x0, y0, z0, x1, y1, z1):
                continue
            if solid.owner != TILE:
                if not (self._is_in(solid) or solid.owner in self.sunk_in):
                    return True
                continue
            # How tiles are merged into colliders is arbitrary, so compare cell by cell.
            across = _in_cells_of(max(x0, solid.x0), min(x1, solid.x1), self.x0, self.x1)
            deep = _in_cells_of(max(z0, solid.z0), min(z1, solid.z1), self.z0, self.z1)
            if not (self._is_in(solid) and across and (deep or not box.has_depth)):
                return True
        return False

    def _is_in(self, solid: Collider) -> bool:
        return solid.overlaps(self.x0, self.y0, self.z0, self.x1, self.y1, self.z1)


def _has_volume(solid: Collider) -> bool:
    return not solid.thin and solid.x1 > solid.x0 and solid.y1 > solid.y0


def _gap(low: i64, high: i64, other_low: i64, other_high: i64) -> tuple[i64, i64]:
    """What two spans share. If they share nothing: what lies between, and a unit of each."""
    start, end = max(low, other_low), min(high, other_high)
    return (start, end) if start < end else (end - 1, start + 1)


def _in_cells_of(start: i64, end: i64, low: i64, high: i64) -> bool:
    return start // UNIT >= low // UNIT and (end - 1) // UNIT <= (high - 1) // UNIT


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
