"""Look for a ledge to auto-jump, with an engine's own raycast and the sizes of a feel."""

from collections.abc import Callable
from typing import Any

from surefoot import Feel, LedgeAnswer, ledge_ahead
from surefoot._base.values import Point

_CLEARANCE = 0.02  # In tiles: keeps a ray off the very top of a step, or of a jump.


def ledge_within_jump(
    raycast: Callable[[Any, Any, float], Any],
    feet: Point,
    direction: Point | float,
    feel: Feel,
    width: float,
) -> LedgeAnswer:
    """Whether a ledge is ahead that is higher than a step, lower than a jump, and has room."""
    reach = width / 2 + feel.auto_jump_reach
    return ledge_ahead(
        raycast,
        feet,
        direction,
        low_height=feel.step_height + _CLEARANCE,
        low_reach=reach,
        high_height=feel.jump_height - _CLEARANCE,
        high_reach=reach + width / 2,
        spread=max(0.0, width / 2 - _CLEARANCE),
    )
