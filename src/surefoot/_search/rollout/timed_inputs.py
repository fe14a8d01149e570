# compiled by mypyc
"""List what a player has to time in a script: each change of input, and each lane and pass."""

from __future__ import annotations

from enum import Enum, auto
from typing import TYPE_CHECKING, Final

from surefoot._search.rollout.inputs import BUTTONS, NEUTRAL, heading_of, tilt_x, tilt_z
from surefoot._search.rollout.nodes import Script

if TYPE_CHECKING:
    from mypy_extensions import i64

_LEAST_SIDEWAYS: Final = 0.5  # A turn whose sine is smaller hardly chooses a lane.


class InputKind(Enum):
    PRESS = auto()  # In the move, any button goes down.
    ADJUSTMENT = auto()  # In the move, a button is let go or the steering changes.
    GROUND_CHANGE = auto()  # In the approach, a turn, a stop or a button.
    SET_OFF = auto()  # The end of a wait, near something that moves.
    # These two change no input, but a player still has to get them right.
    PASS = auto()  # When a run with no wait before it meets something that moves.
    AIM = auto()  # On a height map, the lane of a run that no turn has lined up.


class TimedInput:
    """On `inputs[index]` the controls go from `before` to `after`.

    A player corrects an error in it by sight at `inputs[until]`, or else it `affects_move`.
    Once measured, it works from `early` ticks sooner to `late` ticks later.
    """

    def __init__(self, kind: InputKind, index: i64, before: i64, after: i64) -> None:
        self.kind = kind
        self.index = index
        self.before = before
        self.after = after
        self.until = index
        self.affects_move = True
        self.early: i64 = 0
        self.late: i64 = 0
        self.fails_earlier = False
        self.fails_later = False
        self.is_measured = False

    def take_measure_of(self, other: TimedInput, ticks: i64) -> None:
        """This is `other`, made `ticks` later."""
        self.early, self.late = other.early + ticks, other.late - ticks
        self.fails_earlier, self.fails_later = other.fails_earlier, other.fails_later
        self.is_measured = True

    @property
    def pressed(self) -> i64:
        return self.after & ~self.before & BUTTONS

    @property
    def released(self) -> i64:
        return self.before & ~self.after & BUTTONS

    @property
    def is_a_release(self) -> bool:
        return self.kind is InputKind.ADJUSTMENT and self.released != 0

    @property
    def is_in_move(self) -> bool:
        return self.kind is InputKind.PRESS or self.kind is InputKind.ADJUSTMENT

    @property
    def is_a_change(self) -> bool:
        return self.kind is not InputKind.PASS and self.kind is not InputKind.AIM

    @property
    def chooses_lane(self) -> bool:
        before, after = self.before, self.after
        return abs(tilt_x(before) * tilt_z(after) - tilt_z(before) * tilt_x(after)) >= (
            _LEAST_SIDEWAYS
        )


def timed_inputs(
    script: Script, earliest: i64, walks: bool, has_depth: bool, meets_mover: bool
) -> list[TimedInput]:
    """Those from `inputs[earliest]` on, in order. Unless it `walks`, its approach is a flight."""
    inputs, begins = script.inputs, script.begins
    found: list[TimedInput] = []
    before = inputs[earliest - 1] if earliest else script.start.controls
    for index in range(earliest, len(inputs)):
        after = inputs[index]
        if after != before or index == earliest:
            change = TimedInput(InputKind.GROUND_CHANGE, index, before, after)
            if index == earliest:
                # The buttons of the move before may be let go at any time until the next press.
                change.before = before & ~change.released
            if walks and index < begins:
                found += _on_ground(script, change, index == earliest, has_depth, meets_mover)
            elif change.before != after:
                change.kind = InputKind.PRESS if change.pressed else InputKind.ADJUSTMENT
                found.append(change)
        before = after
    return found


def leg_end(script: Script, index: i64) -> i64:
    """Where the controls held at `index` next change, or else where the move begins."""
    end = index + 1
    while end < script.begins and script.inputs[end] == script.inputs[index]:
        end += 1
    return end


def _on_ground(
    script: Script, change: TimedInput, is_first: bool, has_depth: bool, meets_mover: bool
) -> list[TimedInput]:
    """What is timed at the start of one leg of the approach."""
    kinds: list[InputKind] = []
    if change.before != NEUTRAL and change.before != change.after:
        kinds.append(InputKind.GROUND_CHANGE)
    if meets_mover and change.after != NEUTRAL:
        if change.before == NEUTRAL:
            kinds.append(InputKind.SET_OFF)
        elif is_first:
            kinds.append(InputKind.PASS)
    if has_depth and heading_of(change.after) and not change.chooses_lane:
        kinds.append(InputKind.AIM)

    found: list[TimedInput] = []
    for kind in kinds:
        timed = TimedInput(kind, change.index, change.before, change.after)
        until = leg_end(script, change.index)
        # A wrong place is put right at the next change, but a wrong time only by the next wait.
        if kind is InputKind.SET_OFF or kind is InputKind.PASS:
            while until < script.begins and script.inputs[until] != NEUTRAL:
                until = leg_end(script, until)
        timed.until = until
        timed.affects_move = until == script.begins and change.after != NEUTRAL
        found.append(timed)
    return found
