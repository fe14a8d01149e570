# compiled by mypyc
"""Mistime two inputs at once. Each may have a wide window, while small errors in both add up."""

from __future__ import annotations

from typing import TYPE_CHECKING

from surefoot._search.rollout.inputs import Inputs, padded
from surefoot._search.rollout.recorded_move import Attempt, RecordedMove
from surefoot._search.surfaces.surface import DEATH

if TYPE_CHECKING:
    from mypy_extensions import i64


def survives_double_errors(move: RecordedMove, since: i64) -> bool:
    """Whether it works with any two changes of input from `since` on made a little early or late.

    Nothing is put right by sight, so inputs that come long before the take-off are left out.
    """
    inputs, durations = move.script.inputs, move.rollout.durations
    error = durations.small_error
    first = max(1, max(since, move.script.begins - durations.max_window))
    changes = [index for index in range(first, len(inputs)) if inputs[index] != inputs[index - 1]]
    for nth, one in enumerate(changes):
        for other in changes[nth + 1 :]:
            for way, other_way in [(-1, 1), (1, -1), (1, 1), (-1, -1)]:
                errors = {one: way * int(error), other: other_way * int(error)}
                if not _works(move, _with_errors(inputs, changes, errors), one):
                    return False
    return True


def _with_errors(inputs: Inputs, changes: list[int], errors: dict[int, int]) -> Inputs:
    """The changes stay in order, and none is lost."""
    result = inputs[: changes[0]]
    earliest = 1
    for index in changes:
        at = max(earliest, index + errors.get(index, 0))
        result = [*padded(result, at), inputs[index]]
        earliest = at + 1
    return padded(result, max(len(inputs), len(result)))


def _works(move: RecordedMove, inputs: Inputs, first_error: i64) -> bool:
    rollout = move.rollout
    index = max(0, min(first_error - rollout.durations.small_error, move.script.begins))
    rollout.load(move.states[index])
    # An error in the move before is played through to the landing on this move's own surface.
    has_arrived = first_error >= move.earliest
    while not has_arrived:
        rollout.step(inputs[index])
        index += 1
        surface = rollout.contact(False)
        if surface == DEATH or index == len(inputs):
            return surface == move.target
        has_arrived = surface == move.source
    return move.attempt(rollout.probe, inputs, index) is not Attempt.FAILS
