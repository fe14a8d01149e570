# compiled by mypyc
"""Cut tiles and columns into colliders."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from surefoot._collision.collider import TILE, Collider
from surefoot._world.shapes import DEFAULT_THROW_HEIGHT
from surefoot._world.tiles import BUMPER, GOAL, HAZARD, LADDER, ONE_WAY, SLOPE_DOWN, SLOPE_UP, SOLID
from surefoot._world.units import FAR, UNIT, X, to_units

if TYPE_CHECKING:
    from mypy_extensions import i64


def cut_tiles(rows: list[bytes], left: i64, low: i64) -> list[Collider]:
    """A chunk of a side view, bottom row first. The last row is only there to be looked at."""
    colliders: list[Collider] = []
    for index in range(len(rows) - 1):
        cells, above = rows[index], rows[index + 1]
        first: i64 = 0
        while first < len(cells):
            bits: i64 = cells[first]
            end = first + 1
            # Ladders stay apart: a climber lines up with the ones that it touches.
            while end < len(cells) and cells[end] == bits and not bits & LADDER:
                end += 1
            if bits:
                # A ladder has a top to stand on only where no ladder goes on above.
                is_top = not above[first] & LADDER
                _cut_run(colliders, bits, left + first, left + end, low + index, is_top)
            first = end
    return colliders


def cut_columns(rows: list[list[Any]], left: i64, low: i64) -> list[Collider]:
    """A chunk of a height map. Columns of one height are joined along rows, then across them."""
    colliders: list[Collider] = []
    last_row: list[Collider] = []
    for index, tops in enumerate(rows):
        this_row: list[Collider] = []
        z: i64 = (low + index) * UNIT
        first: i64 = 0
        while first < len(tops):
            top = tops[first]
            end = first + 1
            while end < len(tops) and tops[end] == top:
                end += 1
            if top is not None:
                x0, x1, y = (left + first) * UNIT, (left + end) * UNIT, to_units(top)
                for collider in last_row:
                    if collider.x0 == x0 and collider.x1 == x1 and collider.y1 == y:
                        collider.z1 += UNIT
                        break
                else:
                    collider = Collider(SOLID, TILE, x0, -FAR, z, x1, y, z + UNIT)
                    colliders.append(collider)
                this_row.append(collider)
            first = end
        last_row = this_row
    return colliders


def cut_box(box: Collider, has_top: bool) -> list[Collider]:
    """A one-way box is only its top. A ladder or a bumper has a one-way top as well as a body."""
    if box.role == ONE_WAY:
        box.y0 = box.y1
    colliders = [box]
    if has_top and box.role & (LADDER | BUMPER):
        role = ONE_WAY | box.role
        colliders.append(Collider(role, box.owner, box.x0, box.y1, box.z0, box.x1, box.y1, box.z1))
    if box.role == BUMPER:
        box.y1 += 1  # Landing on it, or walking over it, counts as touching it.
    return colliders


def _cut_run(
    colliders: list[Collider], bits: i64, first: i64, end: i64, row: i64, is_top: bool
) -> None:
    x0, x1, y0, y1 = first * UNIT, end * UNIT, row * UNIT, (row + 1) * UNIT
    if bits & (SLOPE_UP | SLOPE_DOWN):
        role: i64 = ONE_WAY if bits & ONE_WAY else SOLID
        for column in range(first, end):
            slope = Collider(role, TILE, column * UNIT, y0, -FAR, (column + 1) * UNIT, y1, FAR)
            colliders.append(slope.sloped(X if bits & SLOPE_UP else -X, False))
    elif bits & (SOLID | ONE_WAY):
        role = SOLID if bits & SOLID else ONE_WAY
        colliders.extend(cut_box(Collider(role, TILE, x0, y0, -FAR, x1, y1, FAR), False))
    if not bits & (LADDER | HAZARD | BUMPER | GOAL):
        return
    rim: i64 = 1 if bits & SOLID else 0  # Nothing can enter a solid, so touching it has to count.
    for role in (LADDER, HAZARD, BUMPER, GOAL):
        if bits & role:
            zone = Collider(role, TILE, x0 - rim, y0 - rim, -FAR, x1 + rim, y1 + rim, FAR)
            zone.throw_height = DEFAULT_THROW_HEIGHT
            colliders.extend(cut_box(zone, not rim and (is_top or role != LADDER)))
