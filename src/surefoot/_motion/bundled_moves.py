"""The moves that settings turn on. Each is written as any user's move would be."""

from surefoot._motion.dash import Dash
from surefoot._motion.feel import Feel
from surefoot._motion.move import Move

# One of each serves every character, as a move keeps its state in its motor's memory.
DASH = Dash()


def bundled_moves(feel: Feel) -> list[Move]:
    """In the order that they run, before the game's own. Snapshots rely on that order."""
    return [DASH] if feel.dash_charges else []
