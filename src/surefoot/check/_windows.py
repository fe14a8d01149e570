# compiled by mypyc
"""Measure how exact a move's inputs must be, and put each in the middle of its window."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from surefoot.check._controls import NEUTRAL, Script, is_press, padded, shifted
from surefoot.check._fan import Lead
from surefoot.check._pilot import Moment, Pilot, Trail, rewound
from surefoot.check._places import FINISH

if TYPE_CHECKING:
    from mypy_extensions import i64

_ROUNDS: Final = 3
_MOST_CHANGES_TO_TUNE: Final = 3


class Manoeuvre:
    """A play from `start` that leaves `home` for `target`. Until `begins` it only approaches."""

    def __init__(
        self, pilot: Pilot, trail: Trail, start: Moment, home: i64, target: i64, script: Script
    ) -> None:
        self._pilot = pilot
        self._trail = trail
        self.start = start
        self._home = home
        self._target = target
        self.script = script
        self.begins: i64 = 0
        self.earliest: i64 = 0  # No change of input before this belongs to it.
        self.passes_goal = False
        self._has_flown = False
        self._known: dict[int, int] = {}  # The windows of presses, by index.

    def prepare(self, begins: i64) -> None:
        """Call this first."""
        self._take(self.script, begins)

    def window(self) -> i64:
        """The smallest window of its presses, and of steering that takes as much timing."""
        pace = self._pilot.pace
        least = pace.cap
        for index in self._changes():
            if not self.is_press(index):
                early, late = self._slack(index, pace.steady)
                if early + late + 1 < pace.steady:
                    least = min(least, early + late + 1)
            elif index in self._known:
                least = min(least, self._known[index])
            else:
                early, late = self._slack(index, least)
                least = early + late + 1
        return least

    def polish(self, enough: i64) -> i64:
        """Centre the inputs, and return the window. One under `enough` is worked on further."""
        self._centre_all(False)
        best = self.window()
        for _ in range(_ROUNDS):
            script, begins = self.script, self.begins
            if best >= enough or not self._centre_all(True):
                break
            window = self.window()
            if window <= best:
                if window < best:
                    self._take(script, begins)
                break
            best = window
        return self._steer_for_window(best, enough)

    def simplify(self) -> None:
        """Leave out each change of input that the move can do without."""
        index: i64 = len(self.script) - 1
        end = index + 1
        while index > self.begins:
            script = self.script
            if index < len(script) and script[index] != script[index - 1]:
                held = script[index - 1 : index] * (end - index)
                if self._succeeds(script[:index] + held + script[end:], self.begins):
                    self._take(script[:index] + held + script[end:], self.begins)
                else:
                    end = index
            index -= 1

    def is_press(self, index: i64) -> bool:
        return is_press(self._before(index), self.script[index])

    def _before(self, index: i64) -> i64:
        return self.script[index - 1] if index else self.start.controls

    def _changes(self) -> list[int]:
        """Where the input changes, from the last turn of the approach on."""
        found: list[int] = []
        has_press = False
        for index in range(self.earliest, len(self.script)):
            if self.script[index] == self._before(index):
                continue
            if index >= self.begins:
                found.append(index)
                has_press = has_press or self.is_press(index)
            elif index > self.earliest and self.begins - index <= self._pilot.pace.run_up:
                found = [index]
        # On the ground a person steers by sight, at leisure.
        return found if has_press or self._has_flown else []

    def _steer_for_window(self, best: i64, enough: i64) -> i64:
        """Move each change of steering of a one-press move, for as long as that widens it."""
        changes = [index for index in self._changes() if index >= self.begins]
        presses = [index for index in changes if self.is_press(index)]
        if len(changes) > _MOST_CHANGES_TO_TUNE or not presses or presses != changes[:1]:
            return best
        step = self._pilot.pace.steady - 1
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
        script, begins = self.script, self.begins
        changes = [index for index in self._changes() if index >= begins]
        if nth >= len(changes) or changes[nth] + ticks <= changes[nth - 1]:
            return 0
        if not self._shift(changes[nth], ticks):
            return 0
        self._centre_all(False)
        window = self.window()
        if window <= best:
            self._take(script, begins)
        return window

    def _centre_all(self, widely: bool) -> bool:
        """Steering is only kept off the edge of its window, unless `widely`. True: any moved."""
        pace, has_moved = self._pilot.pace, False
        done: i64 = -1
        while True:
            later = [index for index in self._changes() if index > done]
            if not later:
                return has_moved
            done = later[0]
            is_a_press = self.is_press(done)
            if is_a_press and done in self._known:
                continue
            is_wide = is_a_press or (widely and not self._turns_for_run_up(done))
            early, late = self._slack(done, pace.cap if is_wide else pace.steady + 1)
            move = (late - early) // 2 if late >= early else -((early - late) // 2)
            if move and self._shift(done, move):
                done, has_moved = done + move, True
            if is_a_press:
                self._known[done] = early + late + 1

    def _shift(self, index: i64, ticks: i64) -> bool:
        """Move a change of input, with all that follows it. False: that would undo the move."""
        script, begins = self.script, self.begins
        moved = begins + ticks if index <= begins else min(begins, index + ticks)
        if self._take(shifted(script, index, ticks, self._before(index)), moved):
            return True
        self._take(script, begins)
        return False

    def _turns_for_run_up(self, index: i64) -> bool:
        """Centring such a turn would only shorten the run-up."""
        is_in_line = not self._pilot.level_state.has_depth
        return index < self.begins and is_in_line and self._before(index) != NEUTRAL

    def _slack(self, index: i64, most: i64) -> tuple[i64, i64]:
        """By how many ticks a change can come early, and late, up to a window of `most`."""
        furthest_back = index
        for earlier in range(self.begins, index):
            if self.is_press(earlier):
                furthest_back = index - earlier - 1
        rest, approach = self.script[index:], self.script[index - 1 : index]
        if not index:
            approach = [self.start.controls]
        early: i64 = 0
        late: i64 = 0
        can_be_earlier = can_be_later = True
        while early + late + 1 < most and (can_be_earlier or can_be_later):
            if can_be_earlier and (early <= late or not can_be_later):
                can_be_earlier = early < furthest_back and self._lands(rest, 0, index - early - 1)
                early += 1 if can_be_earlier else 0
            else:
                can_be_later = self._lands(approach * (late + 1) + rest, 0, index)
                late += 1 if can_be_later else 0
        return early, late

    def _succeeds(self, script: Script, index: i64) -> bool:
        return self._lands(script, index, index)

    def _lands(self, script: Script, first: i64, state: i64) -> bool:
        pilot = self._pilot
        pilot.recall(self._trail, state)
        until_finish = self._target == FINISH or self.passes_goal
        end = pilot.play(script, first, self._home, until_finish)
        return end == self._target or end == FINISH

    def _take(self, script: Script, begins: i64) -> bool:
        """Make `script` the move's own, cut or filled to its length. True: it does end there."""
        pilot = self._pilot
        pilot.resume(self.start)
        is_safe = pilot.approach(script, begins)
        end = pilot.play(script, begins, self._home, self._target == FINISH)
        self.passes_goal, self._has_flown = pilot.finished_at > 0, pilot.has_flown
        self.script, self.begins = padded(script, begins + pilot.played), begins
        self._known.clear()
        pilot.record(self.start, self.script, self._trail)
        return is_safe and end == self._target


def manoeuvre_of(lead: Lead, pilot: Pilot, trail: Trail, home: i64, limit: Moment) -> Manoeuvre:
    """With its run-up, as far back as `limit`."""
    since = lead.start.tick + lead.begins - pilot.pace.run_up
    start, script = rewound(lead.start, lead.script, since, limit)
    move = Manoeuvre(pilot, trail, start, home, lead.target, script)
    move.prepare(lead.begins + len(script) - len(lead.script))
    return move
