"""What a whole tile can be: one bit for each role, so that a cell is one byte."""

from typing import Final

SOLID: Final = 1
ONE_WAY: Final = 2
LADDER: Final = 4
HAZARD: Final = 8
BUMPER: Final = 16
GOAL: Final = 32
SLOPE_UP: Final = 64
SLOPE_DOWN: Final = 128
# Only shapes can be named zones.
ZONE: Final = 256
# The sensor on a thing that has a rule.
TRIGGER: Final = 512

BITS: Final = {
    "solid": SOLID,
    "slope_up": SLOPE_UP,
    "slope_down": SLOPE_DOWN,
    "one_way": ONE_WAY,
    "ladder": LADDER,
    "hazard": HAZARD,
    "bumper": BUMPER,
    "goal": GOAL,
}
SLOPE_RISES: Final = {"slope_up": "+x", "slope_down": "-x"}


def roles_of(bits: int) -> frozenset[str]:
    """The names of the roles set in a cell's byte."""
    return frozenset(role for role, bit in BITS.items() if bits & bit)
