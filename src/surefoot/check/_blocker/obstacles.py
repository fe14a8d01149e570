"""Say what is wrong with the terrain between two places, and by how much."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from surefoot._search.variety import least_body
from surefoot.check._feel_reach import widest_gap
from surefoot.check._report import Area, Vector
from surefoot.check._sketch.gates import GatedLevel
from surefoot.check._sketch.sketch import (
    Crossing,
    Obstacle,
    Sketch,
    area_at,
    distance_to,
    nearest_in,
)

_BLOCKS = {
    "wall": "this wall blocks the way",
    "ceiling": "this ceiling is too low",
    "overhang": "this ceiling is too low for the jump",
    "hazard": "this hazard blocks the way",
    "roof": "this ceiling blocks the way up",
    "floor": "this floor blocks the way down",
}
_LEAST = 0.05  # In tiles: what a feel clears is measured no finer.
_INTO_GAP = 3.25  # In tiles. A wide gap is marked this far from its take-off, not in its middle.


class Cause(NamedTuple):
    """`takeoff` is the last place before it that can be reached. `sought` is as in `Explored`."""

    words: str
    position: Vector
    takeoff: Vector
    sought: tuple[Area, ...] = ()


def terrain_cause(gated: GatedLevel, sketch: Sketch, crossing: Crossing) -> Cause:
    """The sketch rounds to cells, so the measures are taken from the floors that were scanned."""
    near = _nearest(gated.explored.reached, crossing.takeoff)
    takeoff, far = nearest_in(near, crossing.takeoff), _floor_at(gated, crossing)
    landing = nearest_in(far, takeoff) if far else crossing.landing
    obstacle = sketch.obstacle_between(crossing.takeoff, crossing.landing)
    if obstacle and obstacle.kind == "roof" and _has_open_end(gated, sketch, crossing):
        obstacle = None  # It is the underside of a ledge that floats.
    if obstacle and obstacle.kind == "wall":
        if gap := _gap_before(gated, takeoff, obstacle.position):
            return gap
    if obstacle is not None and obstacle.kind not in ("overhang", "hazard"):
        return Cause(_obstacle_words(gated, obstacle, takeoff, landing), obstacle.position, takeoff)

    if (excess := _too_high_by(gated, landing, landing[1])) > 0:
        if far is None:
            return Cause(f"this place is {_tiles(excess)} too high to get to", landing, takeoff)
        edge = _first_tile(gated, takeoff, landing)
        ledge = Cause(f"this ledge is {_tiles(excess)} too high", edge, takeoff)
        return _gap_before(gated, takeoff, edge) or ledge

    # A floor's area is where the feet may be, which is half a body past each edge.
    width = _gap_across(near, far or area_at(landing)) + gated.feel.width
    climb = round(min(landing[1] - takeoff[1], gated.leap.ledge), 2)
    excess = width - widest_gap(gated.feel, gated.report.tick_rate, climb)
    mark = _mark_in_gap(gated, nearest_in(near, landing), landing)
    if excess > 0:
        what = "stretch of hazards" if obstacle and obstacle.kind == "hazard" else "gap"
        return Cause(f"this {what} is {_tiles(excess)} too wide", mark, takeoff)
    if obstacle is not None:
        return Cause(_BLOCKS[obstacle.kind], obstacle.position, takeoff)
    if max(near[3] - near[0], near[5] - near[2]) < _run_up(gated):
        return Cause("the run-up to this gap is too short", mark, takeoff)
    return Cause("no jump was found that gets past here", mark, takeoff)


def _gap_before(gated: GatedLevel, takeoff: Vector, tile: Vector) -> Cause | None:
    """A wall or a ledge that no jump gets as far as is not the first thing in the way."""
    foot = tile[0], takeoff[1], tile[2]
    nearest = min(_gap_across(area, area_at(foot)) for area in gated.explored.reached)
    # The tile's face is half a tile before its middle, and a floor's edge half a body back.
    excess = nearest + (gated.feel.width - 1) / 2 - gated.leap.gap
    if excess <= 0:
        return None
    edge = nearest_in(_nearest(gated.explored.reached, foot), foot)
    return Cause(f"this gap is {_tiles(excess)} too wide", _mark_in_gap(gated, edge, foot), takeoff)


def _floor_at(gated: GatedLevel, crossing: Crossing) -> Area | None:
    """Of the unreached surface that it lands on, the part that is nearest to its takeoff."""
    for each in gated.report.unreached:
        if each.kind == "surface" and any(
            distance_to(a, crossing.landing) < 0.6 for a in each.areas
        ):
            return _nearest(each.areas, crossing.takeoff)
    return None


def _has_open_end(gated: GatedLevel, sketch: Sketch, crossing: Crossing) -> bool:
    """Whether the way up to the landing's height is clear, anywhere within a jump to its side."""
    (x, top, _), below, reach = crossing.landing, crossing.takeoff[1], math.ceil(gated.leap.gap)
    columns = (x + aside for aside in range(-reach, reach + 1))
    reached = gated.explored.reached
    return any(
        not sketch.obstacle_between((each, below, 0), (each, top, 0))
        for each in columns
        if any(distance_to(area, (each, below, 0)) < 0.5 for area in reached)
    )


def _first_tile(gated: GatedLevel, takeoff: Vector, edge: Vector) -> Vector:
    """The middle of a ledge's first tile. At `edge`, the body is only just on it."""
    inward = gated.feel.width / 2 + 0.5
    x, _, z = (b + inward * ((b > a) - (b < a)) for a, b in zip(takeoff, edge, strict=True))
    return x, edge[1] - (0 if gated.level.is_height_map else 0.5), z


def _mark_in_gap(gated: GatedLevel, one: Vector, other: Vector) -> Vector:
    """A bottomless pit is drawn in the lowest floor at its sides, however high it is crossed."""
    share = min(0.5, _INTO_GAP / max(math.dist(one[::2], other[::2]), _LEAST))
    x, _, z = (a + (b - a) * share for a, b in zip(one, other, strict=True))
    y = min(one[1], other[1])
    if gated.level.is_height_map:
        return x, y, z
    unreached = (a for each in gated.report.unreached if each.kind == "surface" for a in each.areas)
    lower = [area for area in (*gated.explored.reached, *unreached) if area[1] < y]
    gaps = [(_gap_across(area, area_at((x, y, z))), area[1]) for area in lower]
    if all(gap >= 1 for gap, _ in gaps):
        y = min((level for gap, level in gaps if gap <= abs(x - one[0]) + 2), default=y)
    return x, y - 0.5, z


def _obstacle_words(gated: GatedLevel, obstacle: Obstacle, takeoff: Vector, landing: Vector) -> str:
    if obstacle.kind == "wall" and math.isfinite(obstacle.level):
        if (excess := _too_high_by(gated, obstacle.position, obstacle.level)) > 0:
            return f"this wall is {_tiles(excess)} too high"
    if obstacle.kind == "ceiling":
        room = obstacle.level - max(takeoff[1], landing[1])
        if (excess := least_body(gated.feel)[1] - room) > 0:
            return f"this ceiling is {_tiles(excess)} too low"
    return _BLOCKS[obstacle.kind]


def _too_high_by(gated: GatedLevel, place: Vector, top: float) -> float:
    """From the highest floor under `top` that has been reached, within a jump of a place."""
    heights = [
        min(area[4], top)
        for area in gated.explored.reached
        if area[1] <= top and _gap_across(area, area_at(place)) <= gated.leap.gap / 2 + 1
    ]
    highest = max(heights, default=_nearest(gated.explored.reached, place)[4])
    return round(top - highest - gated.leap.ledge, 3)


def _run_up(gated: GatedLevel) -> float:
    """How far it takes to get up to speed."""
    return gated.feel.run_speed**2 / (2 * max(gated.feel.acceleration, 1e-3))


def _nearest(areas: Sequence[Area], place: Vector) -> Area:
    return min(areas, key=lambda area: distance_to(area, place))


def _gap_across(one: Area, other: Area) -> float:
    return math.hypot(*(max(0, one[i] - other[i + 3], other[i] - one[i + 3]) for i in (0, 2)))


def _tiles(amount: float) -> str:
    amount = max(round(amount / _LEAST), 1) * _LEAST
    return f"{amount:g} tile{'' if amount == 1 else 's'}"
