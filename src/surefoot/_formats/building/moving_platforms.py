"""Moving platforms, by the two conventions that editors' users follow."""

import math
from collections.abc import Mapping
from typing import Any

from surefoot._formats.scene import Item, Scene
from surefoot._world.shapes import Box, Route

_ARCADE_FRAME_RATE = 60
_DEFAULT_SPEED = 2.0
# A path says nothing of what travels along it, so these are its width and height in tiles.
_PLATFORM_SIZE = (2.0, 0.25)
_OTHER_SIZE = (1.0, 1.0)
# Without a speed, a rectangle must be this long in tiles, and this slender, to be a path.
_PATH_LENGTH = 3


def moving_box(scene: Scene, item: Item, role: str, name: str) -> Box | None:
    """The box that `item` describes, if it also says how it moves."""
    numbers = _numbers(item.label.properties)
    if numbers.get("change_x") or numbers.get("change_y"):
        return _between_boundaries(scene, item, numbers, role, name)
    is_platform = role == "moving_platform"
    if item.is_tile or not (is_platform or (role == "hazard" and numbers.get("speed"))):
        return None
    stops = _stops(scene, item, has_speed=bool(numbers.get("speed")))
    if len(set(stops)) < 2:
        return None
    (x, y), (width, height) = stops[0], _PLATFORM_SIZE if is_platform else _OTHER_SIZE
    speed = abs(numbers.get("speed", 0)) / scene.tile_size[0] or _DEFAULT_SPEED
    loop = item.frame.closed and not item.frame.is_box
    route = Route([(a - x, b - y) for a, b in stops[1:]], _allowed(speed), loop=loop)
    # The size is made up, so the platform is one-way: it must not block or crush by mistake.
    role, below = ("one_way", height) if is_platform else (role, height / 2)
    return Box(x - width / 2, y - below, width, height, role=role, name=name, route=route)


def _stops(scene: Scene, item: Item, has_speed: bool) -> list[tuple[float, float]]:
    """The points of a line, or the two ends of a rectangle's long axis."""
    if not item.frame.is_box:
        return [scene.to_tiles(*point) for point in item.frame.points]
    x, y, width, height = scene.rectangle_in_tiles(item.frame.bounds)
    if not has_speed and max(width, height) < _PATH_LENGTH * max(1, min(width, height)):
        return []
    if width > height:
        return [(x, y + height / 2), (x + width, y + height / 2)]
    return [(x + width / 2, y + height), (x + width / 2, y)]


def _between_boundaries(
    scene: Scene, item: Item, numbers: dict[str, float], role: str, name: str
) -> Box | None:
    """Arcade's convention: pixels a frame, between edges measured from the bottom left."""
    points = tuple(point for outline in item.outlines for point in outline.points)
    frame = type(item.frame)(points) if points else item.frame
    x, y, width, height = scene.rectangle_in_tiles(frame.bounds)
    axes = (
        (x, width, "change_x", "boundary_left", "boundary_right", scene.tile_size[0]),
        (y, height, "change_y", "boundary_bottom", "boundary_top", scene.tile_size[1]),
    )
    velocity, behind, ahead = [], [], []
    for place, extent, change, first, last, pixels in axes:
        speed = numbers.get(change, 0) * _ARCADE_FRAME_RATE / pixels
        velocity.append(speed)
        if speed and (first in numbers or last in numbers):
            low = numbers[first] / pixels if first in numbers else place
            high = numbers[last] / pixels - extent if last in numbers else place
            seconds = sorted(((low - place) / speed, (high - place) / speed))
            behind.append(seconds[0])
            ahead.append(seconds[1])
    if not ahead or min(ahead) <= max(behind):
        return None
    since, span = max(behind), min(ahead) - max(behind)
    vx, vy = velocity
    phase = min(max(-since / span, 0), 1) / 2
    route = Route([(vx * span, vy * span)], _allowed(math.hypot(vx, vy)), phase=phase)
    role = "solid" if role == "moving_platform" else role
    return Box(x + vx * since, y + vy * since, width, height, role=role, name=name, route=route)


def _numbers(properties: Mapping[str, Any]) -> dict[str, float]:
    numbers = {}
    for name, value in properties.items():
        try:
            number = float(value)
        except (TypeError, ValueError, OverflowError):
            continue
        if math.isfinite(number):
            numbers[name.casefold()] = number
    return numbers


def _allowed(speed: float) -> float:
    return min(max(speed, 0.001), 1_000)
