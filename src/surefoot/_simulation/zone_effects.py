# compiled by mypyc
"""What zones do to a body that is in them: wind, and changed settings."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from surefoot._collision.collider import Collider
from surefoot._collision.level_state import LevelState
from surefoot._motion.gravity import rise_at_speed
from surefoot._simulation.actor import Actor
from surefoot._simulation.placement import retune
from surefoot._world.shapes import Shape
from surefoot._world.tiles import ZONE


def take_zone_effects(body: Actor) -> None:
    """For the next tick. Winds add up, and of two settings the later shape's holds."""
    zones = zones_with_effects(body.level_state, body.met)
    body.wind_x, body.wind_y, body.wind_z = wind_of(zones, body.has_depth)
    settings: dict[str, Any] = {}
    for shape in zones:
        settings.update(shape.feel)
    zone_feel = tuple(settings.items())
    if zone_feel != body.zone_feel:
        body.zone_feel = zone_feel
        retune(body)


def zones_with_effects(state: LevelState, met: Iterable[Collider]) -> list[Shape]:
    zones: dict[object, Shape] = {}
    for owner in sorted([int(zone.owner) for zone in met if zone.role == ZONE]):
        shape = state.shapes[owner]
        if shape.feel or any(shape.wind):
            zones[shape.name or owner] = shape  # Shapes that share a name are one zone.
    return list(zones.values())


def wind_of(zones: list[Shape], has_depth: bool) -> tuple[float, float, float]:
    x = y = z = 0.0
    for shape in zones:
        x += shape.wind[0]
        if has_depth:
            z += shape.wind[-1]
        if len(shape.wind) == 3 or not has_depth:
            y += shape.wind[1]
    return x, y, z


def is_lifted_by_wind(body: Actor) -> bool:
    """Whether an updraught lifts it off the ground. One too weak to clear a step does not."""
    wind = body.wind_y
    return wind > body.tuning.max_fall_speed or rise_at_speed(body, wind) > body.step_height
