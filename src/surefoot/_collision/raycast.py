"""Rays, for sensing. Movement never uses them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from surefoot._collision.collider import LEVEL_EDGE, Collider
from surefoot._collision.level_state import Candidates, LevelState
from surefoot._world.units import UNIT, X, to_units

Vector = tuple[float, float, float]
Units = Sequence[int]

_STRIDE = 4 * UNIT
_FURTHEST = 8_000_000.0 * UNIT  # Across the largest level that there can be.


@dataclass(frozen=True)
class Crossing:
    distance: float
    normal: Vector
    collider: Collider


def cast(level_state: LevelState, origin: Vector, heading: Vector, reach: float) -> Crossing | None:
    """The first surface along a unit `heading`, all in tiles. Inside a solid that is at 0."""
    start: Units = to_units(origin[0]), to_units(origin[1]), to_units(origin[2])
    limit = min(reach * UNIT, _FURTHEST)
    for collider in candidates_between(level_state, start, start).interiors:
        if collider.encloses(2 * start[0] + 1, 2 * start[1] + 1):
            # From a polygon's very edge, only a ray that points inwards is inside.
            ahead = [2 * round(start[axis] + 4 * heading[axis]) + 1 for axis in (0, 1)]
            if collider.encloses(*ahead):
                return Crossing(0.0, (-heading[0], -heading[1], -heading[2]), collider)

    near = 0.0
    while True:
        far = min(limit, _end_of_stretch(level_state, start, heading, near))
        ends = [[round(start[axis] + t * heading[axis]) for axis in range(3)] for t in (near, far)]
        crossings = (
            _cross(collider, start, heading)
            for collider in candidates_between(level_state, ends[0], ends[1]).solids
            if collider.owner != LEVEL_EDGE
        )
        first = min(filter(None, crossings), key=lambda each: each.distance, default=None)
        if first is not None and first.distance <= far:
            return Crossing(first.distance / UNIT, first.normal, first.collider)
        if far >= limit:
            return None
        near = far


def candidates_between(level_state: LevelState, a: Units, b: Units) -> Candidates:
    """The colliders, as they are now, in the box between two corners."""
    v = 2 if level_state.has_depth else 1
    candidates = level_state.candidates_in(
        min(a[0], b[0]), min(a[v], b[v]), max(a[0], b[0]), max(a[v], b[v])
    )
    level_state.bring_up_to_date(candidates)
    return candidates


def _end_of_stretch(level_state: LevelState, start: Units, heading: Vector, near: float) -> float:
    """Over the map a ray goes in short strides. Outside, it goes straight to the border."""
    until = math.inf
    for axis, side in zip(
        (0, 2 if level_state.has_depth else 1), level_state.scenery.level.size, strict=True
    ):
        if heading[axis]:
            place = start[axis] + near * heading[axis]
            ahead = place if heading[axis] > 0 else side * UNIT - place
            if ahead <= side * UNIT + _STRIDE:
                until = min(until, near + max(_STRIDE, -ahead) / abs(heading[axis]))
    return until


def _cross(collider: Collider, start: Units, heading: Vector) -> Crossing | None:
    """Clip the ray by each face of the collider in turn."""
    lows: Units = collider.x0, collider.y0, collider.z0
    highs: Units = collider.x1, collider.y1, collider.z1
    enter, leave = -math.inf, math.inf
    normal = [0.0, 0.0, 0.0]
    for axis, (low, high, place, step) in enumerate(zip(lows, highs, start, heading, strict=True)):
        if not step:
            if not low <= place < high:
                return None
            continue
        first, last = sorted(((low - place) / step, (high - place) / step))
        leave = min(leave, last)
        if first > enter:
            enter, normal = first, [0.0, 0.0, 0.0]
            normal[axis] = -math.copysign(1.0, step)

    if collider.rises:
        up = slope_normal(collider)
        face = lows[1] + collider.gradient * float(collider.uphill(start[0], start[2]))
        above = (start[1] - face) * up[1]
        closing = -(up[0] * heading[0] + up[1] * heading[1] + up[2] * heading[2])
        if not closing:
            if collider.thin or above >= 0:
                return None
        else:
            meets = above / closing
            if (closing > 0 or collider.thin) and meets >= enter - 1e-6:
                enter, normal = meets, [part * math.copysign(1.0, closing) + 0.0 for part in up]
            if closing < 0 or collider.thin:
                leave = min(leave, meets)

    is_sheet = collider.thin or any(low == high for low, high in zip(lows, highs, strict=True))
    if enter > leave + 1e-6 or leave < 0 or (leave == 0 and not (is_sheet and heading[1] < 0)):
        return None
    if collider.one_way and (enter < 0 or normal[1] <= 0):
        return None
    if enter < 0:
        return Crossing(0.0, (-heading[0], -heading[1], -heading[2]), collider)
    return Crossing(enter + 0.0, (normal[0], normal[1], normal[2]), collider)


def slope_normal(collider: Collider) -> Vector:
    """The unit normal of a collider's top."""
    up = 1.0 / math.sqrt(1.0 + collider.gradient * collider.gradient)
    out = -math.copysign(collider.gradient * up, collider.rises) + 0.0
    return (out, up, 0.0) if abs(collider.rises) == X else (0.0, up, out)
