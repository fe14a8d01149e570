# compiled by mypyc
"""Measure how exact a move's inputs must be, and put each in the middle of its window.

An input's window is the number of ticks in a row on which it can be made, with all that follows
it shifted along, and the move still ends on the same surface.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from surefoot._search.rollout.inputs import NEUTRAL, Inputs, is_press, padded, repeated, shifted
from surefoot._search.rollout.nodes import Script, SearchNode
from surefoot._search.rollout.rollout import Rollout
from surefoot._search.rollout.trajectory import Trajectory
from surefoot._search.surfaces.surface import DESTINATION

if TYPE_CHECKING:
    from mypy_extensions import i64

# Centring one input moves the windows of the others, so it is repeated, at most this often.
_MOST_ROUNDS: Final = 3
# Steering is tuned only in a move with no more changes of input than this, as it is dear.
_MOST_CHANGES_TO_TUNE: Final = 3


class TimedMove:
    """A script that leads from the surface `source` to `target`, being measured and improved.

    Changes of input before `inputs[earliest]` belong to an earlier move. It holds the rollout's
    trajectory, so finish with it before recording anything else.
    """

    def __init__(
        self, rollout: Rollout, script: Script, source: i64, target: i64, earliest: i64 = 0
    ) -> None:
        self._rollout = rollout
        self._durations = rollout.durations
        self._source = source
        self._target = target
        self._earliest = earliest
        self.start = script.start
        self.inputs = script.inputs
        self.begins = script.begins
        self.touches_destination = False
        self._has_flown = False
        self._trajectory = Trajectory()
        self._press_windows: dict[int, int] = {}  # Those measured so far, by index.
        self._adopt(script.inputs, script.begins)

    def landing_node(self) -> SearchNode:
        state = self._trajectory.states[len(self.inputs)]
        return SearchNode(state.copy(), self.start, self.inputs)

    def window(self) -> i64:
        """The smallest window of its presses, and of steering that takes as much timing."""
        steering_window, least = self._durations.steering_window, self._durations.max_window
        for index in self._changes():
            if not self._is_press(index):
                early, late = self._slack(index, steering_window)
                if early + late + 1 < steering_window:
                    least = min(least, early + late + 1)
            elif index in self._press_windows:
                least = min(least, self._press_windows[index])
            else:
                early, late = self._slack(index, least)
                least = early + late + 1
        return least

    def widen(self, enough: i64) -> i64:
        """Centre the inputs, and return the window. One under `enough` is worked on further."""
        self._centre_all(False)
        best = self.window()
        for _ in range(_MOST_ROUNDS):
            inputs, begins = self.inputs, self.begins
            if best >= enough or not self._centre_all(True):
                break
            window = self.window()
            if window <= best:
                if window < best:
                    self._adopt(inputs, begins)
                break
            best = window
        return self._tune_steering(best, enough)

    def simplify(self) -> None:
        """Leave out each change of input that the move can do without, last first."""
        index: i64 = len(self.inputs) - 1
        end = index + 1
        while index > self.begins:
            inputs = self.inputs
            if index < len(inputs) and inputs[index] != inputs[index - 1]:
                simpler = inputs[:index] + repeated(inputs[index - 1], end - index) + inputs[end:]
                if self._succeeds(simpler, self.begins, self.begins):
                    self._adopt(simpler, self.begins)
                else:
                    end = index
            index -= 1

    def _is_press(self, index: i64) -> bool:
        return is_press(self._before(index), self.inputs[index])

    def _before(self, index: i64) -> i64:
        return self.inputs[index - 1] if index else self.start.controls

    def _changes(self) -> list[int]:
        """Where the input changes: at the last turn of the approach, and all through the move."""
        found: list[int] = []
        has_press = False
        for index in range(self._earliest, len(self.inputs)):
            if self.inputs[index] == self._before(index):
                continue
            if index >= self.begins:
                found.append(index)
                has_press = has_press or self._is_press(index)
            elif index > self._earliest and self.begins - index <= self._durations.run_up:
                found = [index]
        # A move that stays on the ground is not timed: there a person steers by sight.
        return found if has_press or self._has_flown else []

    def _tune_steering(self, best: i64, enough: i64) -> i64:
        """Move each change of steering of a one-press move, for as long as that widens it."""
        changes = [index for index in self._changes() if index >= self.begins]
        presses = [index for index in changes if self._is_press(index)]
        if len(changes) > _MOST_CHANGES_TO_TUNE or not presses or presses != changes[:1]:
            return best
        step = self._durations.steering_window - 1
        for nth in range(1, len(changes)):
            for ticks in (step, -step):
                while best < enough:
                    window = self._try_steering(nth, ticks, best)
                    if window <= best:
                        break
                    best = window
        return best

    def _try_steering(self, nth: i64, ticks: i64, best: i64) -> i64:
        """Keep the change only if the window is then wider than `best`. Returns the window."""
        inputs, begins = self.inputs, self.begins
        changes = [index for index in self._changes() if index >= begins]
        if nth >= len(changes) or changes[nth] + ticks <= changes[nth - 1]:
            return 0
        if not self._shift(changes[nth], ticks):
            return 0
        self._centre_all(False)
        window = self.window()
        if window <= best:
            self._adopt(inputs, begins)
        return window

    def _centre_all(self, steering_too: bool) -> bool:
        """Centre each press. True if anything moved.

        Without `steering_too`, a change of steering is only moved off the edge of its window.
        """
        durations, has_moved = self._durations, False
        done: i64 = -1
        while True:
            later = [index for index in self._changes() if index > done]
            if not later:
                return has_moved
            done = later[0]
            is_a_press = self._is_press(done)
            if is_a_press and done in self._press_windows:
                continue
            in_full = is_a_press or (steering_too and not self._turns_for_run_up(done))
            most = durations.max_window if in_full else durations.steering_window + 1
            early, late = self._slack(done, most)
            ticks = (late - early) // 2 if late >= early else -((early - late) // 2)
            if ticks and self._shift(done, ticks):
                done, has_moved = done + ticks, True
            if is_a_press:
                self._press_windows[done] = early + late + 1

    def _shift(self, index: i64, ticks: i64) -> bool:
        """Move a change of input, with all that follows it, unless the move would then fail."""
        inputs, begins = self.inputs, self.begins
        moved = begins + ticks if index <= begins else min(begins, index + ticks)
        if self._adopt(shifted(inputs, index, ticks, self._before(index)), moved):
            return True
        self._adopt(inputs, begins)
        return False

    def _turns_for_run_up(self, index: i64) -> bool:
        """Whether a change is the turn after backing up. Centring it would shorten the run-up."""
        is_side_view = not self._rollout.surface_map.has_depth
        return index < self.begins and is_side_view and self._before(index) != NEUTRAL

    def _slack(self, index: i64, most: i64) -> tuple[i64, i64]:
        """By how many ticks a change can come early, and late, up to a window of `most`."""
        furthest_back = index  # It cannot come before the press that precedes it.
        for earlier in range(self.begins, index):
            if self._is_press(earlier):
                furthest_back = index - earlier - 1
        rest, before = self.inputs[index:], self._before(index)
        early: i64 = 0
        late: i64 = 0
        can_be_earlier = can_be_later = True
        while early + late + 1 < most and (can_be_earlier or can_be_later):
            if can_be_earlier and (early <= late or not can_be_later):
                can_be_earlier = early < furthest_back and self._succeeds(
                    rest, 0, index - early - 1
                )
                early += 1 if can_be_earlier else 0
            else:
                can_be_later = self._succeeds(repeated(before, late + 1) + rest, 0, index)
                late += 1 if can_be_later else 0
        return early, late

    def _succeeds(self, inputs: Inputs, first: i64, after_ticks: i64) -> bool:
        """Whether `inputs[first:]`, played from some way along the move, reach the target."""
        # A move that touches the destination on its way has also succeeded by touching it.
        stop_at = DESTINATION if self.touches_destination else self._target
        state = self._trajectory.states[after_ticks]
        end = self._rollout.play(state, inputs, first, self._source, stop_at).end
        return end == self._target or end == DESTINATION

    def _adopt(self, inputs: Inputs, begins: i64) -> bool:
        """Take these inputs, cut or padded to the move's length. True if they reach the target."""
        rollout = self._rollout
        script = Script(self.start, inputs, begins)
        outcome = rollout.play_script(script, self._source, self._target)
        self.touches_destination = outcome.ticks_to_destination > 0
        self._has_flown = outcome.has_flown
        self.inputs, self.begins = padded(inputs, begins + outcome.ticks), begins
        self._press_windows.clear()
        self._trajectory = rollout.record(self.start, self.inputs)
        return outcome.end == self._target
