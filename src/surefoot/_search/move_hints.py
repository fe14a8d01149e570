"""What a game's own move may tell the search: inputs to try, and how far it goes."""

from typing import NamedTuple

from surefoot import Move
from surefoot._base import values
from surefoot._base.errors import InvalidValueError, brief, unknown_name
from surefoot._search.rollout.inputs import HALF_TURN, NEUTRAL, heading_of, turned
from surefoot._simulation.probe import ACTION, DASH, DOWN, JUMP, UP

_BUTTONS = {"jump": JUMP, "dash": DASH, "up": UP, "down": DOWN, "action": ACTION}
_WAYS = ("ahead", "back")
_LONGEST_STEP = 10.0  # Seconds.


class HintedStep(NamedTuple):
    """Hold `buttons` for a time, and steer "ahead", "back", or with no `way` not at all."""

    seconds: float
    buttons: int
    way: str

    def controls(self, ahead: int) -> int:
        heading = heading_of(ahead) if self.way else NEUTRAL
        return self.buttons | (turned(heading, HALF_TURN) if self.way == "back" else heading)


class MoveHints(NamedTuple):
    """`reach` is the tiles that it adds to a flight, across and up. None if that is not known."""

    inputs: list[list[HintedStep]]
    reach: tuple[float, float] | None


def hints_of(move: Move) -> MoveHints:
    """From its attributes `check_inputs` and `check_reach`, both optional."""
    owner = type(move).__name__
    name = f"{owner}.check_inputs"
    ways = values.sequence(name, getattr(move, "check_inputs", ()), "lists of steps")
    inputs = [[_step(name, each) for each in values.sequence(name, way, "steps")] for way in ways]
    reach = _reach(f"{owner}.check_reach", getattr(move, "check_reach", None))
    return MoveHints([steps for steps in inputs if steps], reach)


def _step(name: str, step: object) -> HintedStep:
    if not (isinstance(step, tuple | list) and len(step) == 2 and isinstance(step[1], str)):
        raise InvalidValueError(
            f'{name} must hold lists of steps, as [[(0.5, "down"), (0.3, "jump ahead")]], '
            f"but a step is {brief(step)}"
        )
    seconds = values.number(f"the seconds of a step in {name}", step[0], 0, _LONGEST_STEP)
    buttons, way = 0, ""
    for word in step[1].split():
        if word in _BUTTONS:
            buttons |= _BUTTONS[word]
        elif word in _WAYS:
            way = word
        else:
            raise InvalidValueError(f"{name}: {unknown_name('input', word, [*_BUTTONS, *_WAYS])}")
    return HintedStep(seconds, buttons, way)


def _reach(name: str, reach: object) -> tuple[float, float] | None:
    if reach is None:
        return None
    if not (isinstance(reach, tuple | list) and len(reach) == 2):
        raise InvalidValueError(f"{name} must be (across, up) in tiles, not {brief(reach)}")
    return values.number(name, reach[0], 0, 1e6), values.number(name, reach[1], 0, 1e6)
