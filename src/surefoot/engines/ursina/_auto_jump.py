"""Auto-jump for a game that keeps its own controller and colliders."""

import math
from collections.abc import Iterable
from typing import Any

import ursina  # type: ignore[import-untyped]

from surefoot import Feel, LedgeAnswer
from surefoot._base import values
from surefoot._base.values import Point
from surefoot.engines._ledges import ledge_within_jump


def ledge_ahead_of(
    entity: ursina.Entity, direction: Point, feel: Feel | None = None, *, ignore: Iterable[Any] = ()
) -> LedgeAnswer:
    """Whether a ledge that the feel can jump is ahead, by `ursina.raycast` against colliders.

    The entity's position is its feet. Give the answer to `Jumper.update` as `at_ledge`.
    """
    values.instance("entity", entity, ursina.Entity)
    feel = Feel() if feel is None else feel
    values.instance("feel", feel, Feel)
    ignored = [entity, *entity.children, *ignore]
    least_rise = math.cos(math.radians(feel.max_slope))

    def wall(origin: Point, way: Point, reach: float) -> float | None:
        hit = ursina.raycast(ursina.Vec3(*origin), ursina.Vec3(*way), reach, ignore=ignored)
        return hit.distance if hit.hit and hit.world_normal.y < least_rise else None

    way = values.point("direction", direction)
    return ledge_within_jump(wall, tuple(entity.world_position), way, feel, feel.width)
