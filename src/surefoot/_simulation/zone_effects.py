# compiled by mypyc
"""What zones do to a body that is in them: wind, and changed settings."""

from __future__ import annotations

from typing import Any

from surefoot._motion.gravity import rise_at_speed
from surefoot._simulation.actor import Actor
from surefoot._simulation.placement import retune
from surefoot._world.shapes import Shape
from surefoot._world.tiles import ZONE


def take_zone_effects(body: Actor) -> None:
    """For the next tick. Winds add up, and of two settings the later shape's holds."""
    zones: dict[object, Shape] = {}
    for owner in sorted([int(zone.owner) for zone in body.met if zone.role == ZONE]):
        shape = body.level_state.shapes[owner]
        if shape.feel or any(shape.wind):
            zones[shape.name or owner] = shape  # Shapes that share a name are one zone.

    body.wind_x = body.wind_y = body.wind_z = 0.0
    settings: dict[str, Any] = {}
    for shape in zones.values():
        settings.update(shape.feel)
        body.wind_x += shape.wind[0]
        if body.has_depth:
            body.wind_z += shape.wind[-1]
        if len(shape.wind) == 3 or not body.has_depth:
            body.wind_y += shape.wind[1]
    zone_feel = tuple(settings.items())
    if zone_feel != body.zone_feel:
        body.zone_feel = zone_feel
        retune(body)


def is_lifted_by_wind(body: Actor) -> bool:
    """A breeze that could only make it hop on the spot leaves it standing."""
    wind = body.wind_y
    return wind > body.tuning.max_fall_speed or rise_at_speed(body, wind) > body.step_height
