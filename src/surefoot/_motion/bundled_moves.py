"""The moves that settings turn on. Each is written as any user's move would be."""

from surefoot._motion.dash import Dash
from surefoot._motion.feel import Feel
from surefoot._motion.ledge_grab import LedgeGrab
from surefoot._motion.move import Move
from surefoot._motion.swim import Swim

# One of each serves every character, as a move keeps its state in its motor's memory.
DASH = Dash()
LEDGE_GRAB = LedgeGrab()
SWIM = Swim()


def bundled_moves(feel: Feel) -> list[Move]:
    """In the order that they run, before the game's own. Snapshots rely on that order."""
    choices = (DASH, feel.dash_charges), (LEDGE_GRAB, feel.ledge_grab), (SWIM, feel.swim_speed)
    return [move for move, is_on in choices if is_on]
