# compiled by mypyc
"""The jump's forgiveness: the buffer, coyote time and air jumps.

`Jumper` runs it in seconds and a simulation in ticks, so both follow one rule.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, Literal

if TYPE_CHECKING:
    from mypy_extensions import i64

JumpKind = Literal["ground", "coyote", "air", "wall", "ladder", "ledge", "edge"]

NO_JUMP: Final = 0
GROUND: Final = 1
COYOTE: Final = 2
AIR: Final = 3
WALL: Final = 4
LADDER: Final = 5
LEDGE: Final = 6
EDGE: Final = 7
BANK: Final = 8  # A swimmer's auto-jump. It waits for the move to take it, and is then a LEDGE.
JUMP_KINDS: Final[tuple[JumpKind | None, ...]] = (
    None,
    "ground",
    "coyote",
    "air",
    "wall",
    "ladder",
    "ledge",
    "edge",
)

# Six times 1/60 is a hair under 0.1, and must not gain a tick.
SLACK: Final = 1e-6


def window(length: float) -> float:
    """A strict window: open now, even with no length, and shut once `length` has passed."""
    return max(length - SLACK, SLACK * SLACK)


class JumpTimers:
    """Timers count down and stop, so that equal situations compare equal."""

    def __init__(self, buffer: float = 0.0, coyote: float = 0.0, air_jumps_used: i64 = 0) -> None:
        self.buffer = buffer
        self.coyote = coyote
        self.air_jumps_used = air_jumps_used

    def __reduce__(self) -> tuple[object, ...]:
        """Lets a `Jumper` be copied and pickled when this class is compiled."""
        return JumpTimers, (self.buffer, self.coyote, self.air_jumps_used)

    def age(self, elapsed: float) -> None:
        if self.buffer:
            self.buffer = max(0.0, self.buffer - elapsed)
        if self.coyote:
            self.coyote = max(0.0, self.coyote - elapsed)

    def stand(self, coyote_window: float) -> None:
        self.coyote = coyote_window
        self.air_jumps_used = 0

    def due(self, standing: bool, air_jumps: i64) -> i64:
        """The jump that a waiting press would make now."""
        if not self.buffer:
            return NO_JUMP
        if self.coyote:
            return GROUND if standing else COYOTE
        return AIR if self.air_jumps_used < air_jumps else NO_JUMP

    def spend(self, kind: i64) -> None:
        self.buffer = 0.0
        self.coyote = 0.0
        if kind == AIR:
            self.air_jumps_used += 1
