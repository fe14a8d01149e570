# compiled by mypyc
"""Find the places that a jump off an edge could aim at. Only a trial jump can tell if one works."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final

from surefoot._motion.body import KinematicBody
from surefoot._world.tiles import HAZARD
from surefoot._world.units import FAR, to_tiles, to_units

if TYPE_CHECKING:
    from mypy_extensions import i64

_SPACING: Final = 0.125  # In tiles, between the points at which it looks for floor.
_MOST_POINTS: Final = 64
_MARGIN: Final = 0.5  # In tiles: how far short of a floor's far end it aims.
_SLOWEST: Final = 0.01  # In tiles a second. With no speed at all there would be no aim.
_NO_FLOOR: Final = -FAR
# The cosine and sine of each turn from the held direction: 0° to 45°, in steps of 9°.
TURNS: Final = [
    (1.0, 0.0),
    (0.987688, 0.156434),
    (0.951057, 0.309017),
    (0.891007, 0.453990),
    (0.809017, 0.587785),
    (0.707107, 0.707107),
]


class Aim:
    """Where to come down, and how fast to fly there. `distance` is to that floor's near end."""

    def __init__(self, x: i64, z: i64, speed: float, distance: float) -> None:
        self.x = x
        self.z = z
        self.speed = speed
        self.distance = distance


def aims_at_turn(body: KinematicBody, turn: i64, edge_y: i64, lowest: i64) -> list[Aim]:
    """The floors on the lines that `TURNS[turn]` gives to the left and right, nearest first."""
    x, z = body.input_x, body.input_z
    if not x and not z:
        x, z = body.vx + body.drift_x, body.vz + body.drift_z
    if abs(x) + abs(z) < _SLOWEST:
        x, z = body.heading_x, body.heading_z
    length = math.sqrt(x * x + z * z)
    x, z = x / length, z / length
    cos, sin = TURNS[turn]
    aims: list[Aim] = []
    # The side that it faces comes first, so that a mirror image chooses alike.
    for sign in [float(body.facing), float(-body.facing)] if turn else [0.0]:
        way_x, way_z = x * cos + z * sin * sign, z * cos - x * sin * sign
        if not turn or _leads_away_from_edge(body, way_x, way_z, edge_y):
            aims += _aims_along(body, way_x, way_z, edge_y, lowest)
    return sorted(aims, key=_distance_of)


def _distance_of(aim: Aim) -> float:
    return aim.distance


def _leads_away_from_edge(body: KinematicBody, way_x: float, way_z: float, edge_y: i64) -> bool:
    """Whether the floor that it left is behind it, going this way. It must not hop back there."""
    x, y, z = body.x, body.y, body.z
    back = to_tiles(2 * body.half) + 0.5
    body.x, body.y, body.z = x - to_units(way_x * back), edge_y, z - to_units(way_z * back)
    body.cast_down(body.step_height)
    body.x, body.y, body.z = x, y, z
    return body.contact is not None


def _aims_along(
    body: KinematicBody, way_x: float, way_z: float, edge_y: i64, lowest: i64
) -> list[Aim]:
    vx, vz = body.vx + body.drift_x, body.vz + body.drift_z
    top_speed = max(body.tuning.run_speed, math.sqrt(vx * vx + vz * vz))
    # It looks as far as a jump carries to a floor one jump lower, and a body's width more.
    reach = top_speed * _flight_time(body, body.y - body.tuning.jump_height)
    reach += to_tiles(2 * body.half)
    spacing = max(_SPACING, reach / _MOST_POINTS)
    aims: list[Aim] = []
    # Ledges above the edge, then what lies level with it or below, under those ledges too.
    level = edge_y + body.step_height
    for high, low in [(body.y + body.tuning.jump_height, level + 1), (level, lowest)]:
        tops = _tops_along(body, way_x * spacing, way_z * spacing, int(reach / spacing), high, low)
        first = 0
        for index in range(1, len(tops) + 1):
            if index < len(tops) and abs(tops[index] - tops[index - 1]) <= body.step_height:
                continue
            if tops[first] != _NO_FLOOR:
                near, far = float(first) * spacing, float(index - 1) * spacing
                time = _flight_time(body, tops[first])
                ahead = max(near, min(max((near + far) / 2.0, far - _MARGIN), top_speed * time))
                rise = to_tiles(tops[first] - edge_y)
                x, z = body.x + to_units(way_x * ahead), body.z + to_units(way_z * ahead)
                speed = max(_SLOWEST, min(ahead / time, top_speed))
                aims.append(Aim(x, z, speed, math.sqrt(near * near + rise * rise)))
            first = index
    return aims


def _tops_along(
    body: KinematicBody, step_x: float, step_z: float, steps: int, high: i64, low: i64
) -> list[int]:
    """The highest safe floor between two heights at each point, as it is when a jump comes down."""
    x, y, z, half, now = body.x, body.y, body.z, body.half, body.level_state.tick
    body.level_state.tick += int(_flight_time(body, y) * body.tuning.rate)
    body.half = 1
    tops: list[int] = []
    for index in range(steps + 1 if low <= high else 0):
        body.x, body.y = x + to_units(step_x * float(index)), high
        body.z = z + to_units(step_z * float(index))
        body.y -= body.cast_down(high - low)
        floor = body.contact
        is_safe = floor is not None and floor.auto_jump and not body.is_on_steep_face(floor)
        tops.append(body.y if is_safe and not body.meets_zone(HAZARD, 0, 0, 0) else _NO_FLOOR)
    body.x, body.y, body.z, body.half, body.level_state.tick = x, y, z, half, now
    return tops


def _flight_time(body: KinematicBody, floor: i64) -> float:
    """Under plain gravity. A slower fall only brings it over its aim early, where it stops."""
    tuning = body.tuning
    gravity = tuning.gravity * max(body.gravity_scale, 0.01)
    rising = tuning.launch_speed / gravity
    fall = max(0.0, tuning.launch_speed * rising / 2.0 + to_tiles(body.y - floor))
    return rising + math.sqrt(2.0 * fall / (gravity * tuning.fall_gravity))
