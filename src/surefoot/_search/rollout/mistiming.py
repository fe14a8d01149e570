# compiled by mypyc
"""Play a recorded move with one input early or late, and the rest as a player would make it.

In the move, a press takes all later inputs along with it, and any other input is shifted alone.
In the approach, later inputs are made by sight: each at the place where it was made before.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from surefoot._search.rollout.inputs import (
    BUTTONS,
    EIGHTH_TURN,
    NEUTRAL,
    Inputs,
    heading_of,
    padded,
    repeated,
    shifted,
    tilt_x,
    tilt_z,
    turned,
)
from surefoot._search.rollout.nodes import Script
from surefoot._search.rollout.recorded_move import Attempt, RecordedMove
from surefoot._search.rollout.rollout import AIRBORNE
from surefoot._search.rollout.timed_inputs import InputKind, TimedInput, leg_end
from surefoot._search.surfaces.surface import DEATH, DESTINATION
from surefoot._simulation.probe import Probe
from surefoot._world.units import magnitude

if TYPE_CHECKING:
    from mypy_extensions import i64


def room_before(move: RecordedMove, timed: TimedInput) -> i64:
    """The most ticks by which an input could come early, whether or not that would work."""
    inputs, first = move.script.inputs, timed.index
    if not timed.is_a_change:
        return move.rollout.durations.max_window
    if timed.kind is InputKind.SET_OFF:
        while first > move.earliest and inputs[first - 1] == NEUTRAL:
            first -= 1
    elif timed.is_a_release:
        while first > 1 and inputs[first - 2] & timed.released:
            first -= 1
    elif timed.kind is InputKind.PRESS:  # It cannot come before the press that precedes it.
        first = 0
        for index in range(move.script.begins, timed.index):
            before = inputs[index - 1] if index else move.script.start.controls
            first = index + 1 if inputs[index] & ~before & BUTTONS else first
    else:
        first = 0
    return timed.index - first


def mistime(move: RecordedMove, timed: TimedInput, ticks: i64) -> Attempt:
    """What happens if `timed` comes `ticks` late, or early if that is negative."""
    attempt = Attempt.FAILS
    if not timed.is_in_move:
        attempt = _Approach(move).play(timed, ticks, timed.until, timed.affects_move)
    if attempt is Attempt.FAILS and _is_by_rhythm(move, timed):
        first = timed.index + min(ticks, 0)
        attempt = move.attempt(
            move.states[first], _shifted(move.script, timed, ticks).inputs, first
        )
    return attempt


def retimed(move: RecordedMove, timed: TimedInput, ticks: i64) -> Script | None:
    """The whole script with `timed` moved by `ticks`. It may not reach the target."""
    if not timed.is_in_move:
        approach = _Approach(move)
        if approach.play(timed, ticks, move.script.begins, True) is Attempt.WORKS:
            return approach.script()
    return _shifted(move.script, timed, ticks) if _is_by_rhythm(move, timed) else None


def _is_by_rhythm(move: RecordedMove, timed: TimedInput) -> bool:
    """Whether an input is of the move, or so soon before it that it may be played as one."""
    is_just_before = move.script.begins - timed.index <= move.rollout.durations.max_window
    return timed.is_in_move or (is_just_before and timed.kind is InputKind.GROUND_CHANGE)


def _shifted(script: Script, timed: TimedInput, ticks: i64) -> Script:
    inputs, begins, index = script.inputs, script.begins, timed.index
    if timed.kind is not InputKind.PRESS:
        return Script(script.start, _alone(inputs, timed, ticks), min(begins, index + ticks))
    along = shifted(inputs, index, ticks, inputs[index - 1] if index else script.start.controls)
    begins = begins + ticks if index <= begins else min(begins, index + ticks)
    return Script(script.start, along, begins)


def _alone(inputs: Inputs, timed: TimedInput, ticks: i64) -> Inputs:
    """Only the buttons and the heading that `timed` changes come sooner or later."""
    changed = timed.pressed | timed.released
    if heading_of(timed.before) != heading_of(timed.after):
        changed |= ~BUTTONS
    held = (timed.before if ticks > 0 else timed.after) & changed
    result = padded(inputs, max(len(inputs), timed.index + ticks + 1))
    for index in range(timed.index + min(ticks, 0), timed.index + max(ticks, 0)):
        result[index] = result[index] & ~changed | held
    return result


def _progress(controls: i64, probe: Probe) -> float:
    """How far the feet are along a heading."""
    return tilt_x(controls) * float(probe.x) + tilt_z(controls) * float(probe.z)


class _Approach:
    """One variation of an approach, played by sight."""

    def __init__(self, move: RecordedMove) -> None:
        self._move = move
        self._rollout = move.rollout
        self._script = move.script
        self._is_riding = move.rollout.surface_map.surfaces[move.source].moves
        self._first: i64 = 0  # Where it parts from the recording.
        self._played: Inputs = []
        self._ending: Attempt | None = None  # Set if it ends before the move begins.

    def play(self, timed: TimedInput, ticks: i64, until: i64, plays_move: bool) -> Attempt:
        script = self._script
        self._make_error(timed, ticks)
        index = timed.index
        while index < until and self._ending is None:
            end = leg_end(script, index)
            self._play_leg(index, end)
            index = end
        if self._ending is not None:
            return self._ending
        if not plays_move:
            return Attempt.WORKS
        return self._move.attempt(self._rollout.probe, script.inputs, script.begins)

    def script(self) -> Script:
        old = self._script
        approach = old.inputs[: self._first] + self._played
        if self._ending is not None:  # Its last tick reached the target.
            return Script(old.start, approach, len(approach) - 1)
        return Script(old.start, approach + old.inputs[old.begins :], len(approach))

    def _make_error(self, timed: TimedInput, ticks: i64) -> None:
        inputs, index = self._script.inputs, timed.index
        error: Inputs = []
        self._first = index
        if timed.kind is InputKind.AIM:  # A sidestep, to the left or to the right.
            self._first = max(0, min(index, timed.until - magnitude(ticks)))
            side = EIGHTH_TURN if ticks > 0 else -EIGHTH_TURN
            end = min(self._first + magnitude(ticks), timed.until)
            error = [turned(controls, side) for controls in inputs[self._first : end]]
        elif timed.is_a_change and ticks > 0:
            error = repeated(timed.before, ticks)
        elif timed.is_a_change:
            self._first = index + ticks
            if timed.kind is InputKind.GROUND_CHANGE:
                error = _alone(inputs[: index + 1], timed, ticks)[self._first : index]
        self._rollout.load(self._move.states[self._first])
        if timed.kind is InputKind.PASS:  # The same state, with the movers sooner or later.
            self._rollout.probe.tick += ticks
        for controls in error:
            self._step(controls)

    def _play_leg(self, index: i64, end: i64) -> None:
        """Hold one set of controls: until the time of a wait's end, or the place of a run's."""
        controls, states, probe = self._script.inputs[index], self._move.states, self._rollout.probe
        if controls == NEUTRAL:
            self._hold(controls, max(1, states[end].tick - probe.tick))
            return
        arrives = index  # A run may get to its place early, and then push against a wall.
        if heading_of(controls) and not self._is_riding:
            place = _progress(controls, states[end])
            while _progress(controls, states[arrives]) < place:
                arrives += 1
            if arrives > index:
                # Half of a tick short, so that it stops on the tick nearest to the place.
                place = (_progress(controls, states[arrives - 1]) + place) / 2.0
                self._run_to(controls, place, arrives - index + self._rollout.durations.run_up)
        self._hold(controls, end - arrives)

    def _run_to(self, controls: i64, place: float, most_ticks: i64) -> None:
        for _ in range(most_ticks):
            if self._ending is not None or _progress(controls, self._rollout.probe) >= place:
                return
            self._step(controls)
        self._ending = Attempt.HARMLESS if self._ending is None else self._ending

    def _hold(self, controls: i64, ticks: i64) -> None:
        for _ in range(ticks):
            self._step(controls)

    def _step(self, controls: i64) -> None:
        if self._ending is not None:
            return
        move = self._move
        self._rollout.step(controls)
        self._played.append(controls)
        surface = self._rollout.contact(move.target == DESTINATION)
        if surface == AIRBORNE or surface == move.source:
            return
        if surface != move.target and self._rollout.is_between_rides(move.source):
            return
        if self._rollout.probe.swimming and surface != DEATH and surface != move.target:
            return  # A swimmer that brushes the bottom swims on.
        is_in_earlier_move = self._first + len(self._played) < move.earliest
        if surface == DEATH or not is_in_earlier_move:
            self._ending = Attempt.WORKS if surface == move.target else Attempt.FAILS
