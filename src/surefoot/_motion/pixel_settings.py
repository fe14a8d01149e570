"""A feel's settings from the numbers of a hand-written loop, in pixels and frames."""

import math
from typing import Any

from surefoot._base import values
from surefoot._base.errors import InvalidValueError

_INSTANT = 1e9
_NO_ASSISTS = {"jump_buffer": 0, "coyote_time": 0, "step_height": 0, "platform_momentum": 0}
_STEERING = ("acceleration", "braking", "air_acceleration", "air_braking")


def settings_from_pixels(
    tile_size: Any, gravity: Any, jump_speed: Any, run_speed: Any, size: Any, fps: Any
) -> dict[str, Any]:
    is_pair = hasattr(tile_size, "__len__") and not isinstance(tile_size, str)
    across, down = _sides("tile_size", tile_size if is_pair else (tile_size, tile_size))
    width, height = _sides("size", size)
    fps = values.number("fps", fps, 1, 1_000)
    # Games write these with either sign, as their y runs up or down.
    gravity = abs(values.number("gravity", gravity, -1e9, 1e9))
    jump_speed = abs(values.number("jump_speed", jump_speed, -1e9, 1e9))
    if not 1e-9 < gravity < jump_speed:
        raise InvalidValueError(
            f"with gravity {gravity:g} and jump_speed {jump_speed:g} there is no jump. Give them "
            "in pixels a frame: divide a speed a second by fps, and its gravity by fps twice."
        )
    # Gravity comes before each move, so the loop rises by speed - gravity, speed - 2 * gravity...
    frames = math.floor(jump_speed / gravity)
    rise = frames * jump_speed - gravity * frames * (frames + 1) / 2
    return {
        "width": width / across,
        "height": height / down,
        "run_speed": abs(values.number("run_speed", run_speed)) * fps / across,
        "jump_height": rise / down,
        "min_jump_height": rise / down,
        # The time that keeps gravity as it was given, so that long falls match too.
        "time_to_apex": math.sqrt(2 * rise / gravity) / fps,
        **dict.fromkeys(_STEERING, _INSTANT),
        **_NO_ASSISTS,
    }


def _sides(name: str, given: object) -> tuple[float, float]:
    sides = values.sequence(name, given, "a width and a height, in pixels")
    if len(sides) != 2:
        raise InvalidValueError(f"{name} must be (width, height), in pixels")
    width, height = (values.number(name, side, 0.001, values.MAX_COORDINATE) for side in sides)
    return width, height
