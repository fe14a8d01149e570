# compiled by mypyc
"""Lists of inputs. One tick's controls are one number: the buttons, and a heading above them."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, Final

from surefoot._simulation.probe import ACTION, DASH, DOWN, JUMP, UP

if TYPE_CHECKING:
    from mypy_extensions import i64

Inputs = list[int]
"""Controls, tick by tick. The last are held for as long as the move lasts."""

FULL_TURN: Final = 128  # How many headings there are.
HALF_TURN: Final = FULL_TURN // 2
EIGHTH_TURN: Final = FULL_TURN // 8

_SHIFT: Final = 5
BUTTONS: Final = (1 << _SHIFT) - 1
NEUTRAL: Final = 0
EAST: Final = 1 << _SHIFT
WEST: Final = (HALF_TURN + 1) << _SHIFT
_BUTTON_NAMES: Final = {"jump": JUMP, "dash": DASH, "up": UP, "down": DOWN, "action": ACTION}


def _tilt(step: int) -> tuple[float, float]:
    """A heading's x and z, on the rim of a square, so that diagonals are what keys would give."""
    angle = 2.0 * math.pi * step / FULL_TURN
    x, z = math.cos(angle), math.sin(angle)
    rim = max(abs(x), abs(z))
    # Rounded, as the last digits of a sine differ between platforms.
    return round(x / rim, 4) + 0.0, round(z / rim, 4) + 0.0


_TILTS: Final = [(0.0, 0.0), *(_tilt(step) for step in range(FULL_TURN))]
_XS: Final = [x for x, _ in _TILTS]
_ZS: Final = [z for _, z in _TILTS]


def tilt_x(controls: i64) -> float:
    return _XS[controls >> _SHIFT]


def tilt_z(controls: i64) -> float:
    return _ZS[controls >> _SHIFT]


def heading_of(controls: i64) -> i64:
    return controls & ~BUTTONS


def turned(controls: i64, steps: i64) -> i64:
    """The same buttons, with the heading turned by `steps` of a `FULL_TURN`."""
    if not heading_of(controls):
        return controls
    step = ((controls >> _SHIFT) - 1 + steps) % FULL_TURN
    return (step + 1) << _SHIFT | controls & BUTTONS


def main_headings(has_depth: bool) -> list[int]:
    """The ways that keys can point."""
    return [turned(EAST, step * EIGHTH_TURN) for step in range(8)] if has_depth else [EAST, WEST]


def speed_along(controls: i64, vx: float, vz: float) -> float:
    x, z = tilt_x(controls), tilt_z(controls)
    return (vx * x + vz * z) / math.sqrt(x * x + z * z) if x or z else 0.0


def is_press(before: i64, after: i64) -> bool:
    return bool(after & ~before & (JUMP | DASH | ACTION))


def changes_in(inputs: Inputs) -> i64:
    count: i64 = 0
    last = inputs[0] if inputs else NEUTRAL
    for controls in inputs:
        if controls != last:
            count += 1
        last = controls
    return count


def repeated(controls: i64, ticks: i64) -> Inputs:
    held: Inputs = [controls]
    return held * ticks


def padded(inputs: Inputs, length: i64) -> Inputs:
    """`inputs` cut to `length`, or with its last controls written out to it."""
    return inputs[:length] + inputs[-1:] * (length - len(inputs))


def shifted(inputs: Inputs, index: i64, ticks: i64, before: i64) -> Inputs:
    """With all from `index` on made later by `ticks`. The gap is filled by holding `before`."""
    if ticks < 0:
        return inputs[: index + ticks] + inputs[index:]
    return inputs[:index] + repeated(before, ticks) + inputs[index:]


def as_arguments(controls: i64) -> dict[str, Any]:
    """Keywords for `Character.control`. What is not held is left out."""
    axes = {"x": tilt_x(controls), "z": tilt_z(controls)}
    held: dict[str, Any] = {name: tilt for name, tilt in axes.items() if tilt}
    for name, button in _BUTTON_NAMES.items():
        if controls & button:
            held[name] = True
    return held
