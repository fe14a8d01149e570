# compiled by mypyc
"""Take the player's controls, from whatever types an engine hands out."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from surefoot._base import values
from surefoot._motion.body import ACTION, DASH, DOWN, JUMP, UP, KinematicBody

if TYPE_CHECKING:
    from mypy_extensions import i64


def take_controls(
    body: KinematicBody,
    x: object,
    z: object,
    jump: object,
    dash: object,
    up: object,
    down: object,
    action: object,
) -> None:
    """Check everything, and only then change the body."""
    held: i64 = 0
    if jump is not False and _is_down("jump", jump):
        held |= JUMP
    if dash is not False and _is_down("dash", dash):
        held |= DASH
    if up is not False and _is_down("up", up):
        held |= UP
    if down is not False and _is_down("down", down):
        held |= DOWN
    if action is not False and _is_down("action", action):
        held |= ACTION
    set_controls(body, _axis("x", x), _axis("z", z), held)


def set_controls(body: KinematicBody, x: float, z: float, held: i64) -> None:
    """`x` and `z` are each from -1 to 1. Together they are cut to length 1."""
    if not body.has_depth:
        z = 0.0
    elif x * x + z * z > 1.0:
        length = math.sqrt(x * x + z * z)
        x, z = x / length, z / length
    body.input_x = x
    body.input_z = z
    body.pressed |= held & ~body.held
    body.held = held


def _is_down(name: str, value: object) -> bool:
    if isinstance(value, int) and 0 <= value <= 1:
        return value == 1
    return values.flag(name, value)


def _axis(name: str, value: object) -> float:
    if isinstance(value, int) and -1 <= value <= 1:
        return float(value)
    tilt = float(value) if isinstance(value, float) else math.nan
    if not -1.0 <= tilt <= 1.0:
        tilt = max(-1.0, min(values.number(name, value), 1.0))
    # Too small to square, a stick's drift would be a direction of no length.
    return 0.0 if -1e-9 < tilt < 1e-9 else tilt
