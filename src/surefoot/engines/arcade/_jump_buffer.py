"""Coyote time and a jump buffer for a game that only ever asks `can_jump()`.

The engine never sees a key, and does not know how fast the game jumps. So it says yes to a press
that comes just before landing, lets the game start its jump, and holds that back until then.
"""

from dataclasses import dataclass

from surefoot._motion.feel_per_tick import grace_ticks

_UPDATE_RATE = 60


def frames_within(seconds: float) -> int:
    """How many frames early or late still count. The window is strict, as in a simulation."""
    return grace_ticks(seconds, _UPDATE_RATE)


@dataclass(frozen=True)
class EarlyPress:
    """The player's speed and jump count when `can_jump` said yes just before a landing."""

    change_y: float
    jumps: int


@dataclass
class HeldJump:
    """The jump that the game then made. `jumps` is what it added to the counter."""

    speed: float
    jumps: int
    frames_left: int


class PressDetector:
    """Tells a key press from a game that calls `can_jump` on every frame, to animate say."""

    def __init__(self) -> None:
        self._asked = 0
        self._asked_before = 0

    def ask(self) -> bool:
        """Count a call. It is a press if this frame has now had more calls than the last one."""
        self._asked += 1
        return self._asked > self._asked_before

    def next_frame(self) -> None:
        self._asked_before, self._asked = self._asked, 0
