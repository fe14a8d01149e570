# compiled by mypyc
"""Measure how exact a move's inputs must be, and put each in the middle of its window.

An input's window is the number of ticks in a row on which it can be made, and the move still
ends on the same surface.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from surefoot._search.rollout.double_errors import survives_double_errors
from surefoot._search.rollout.inputs import repeated
from surefoot._search.rollout.mistiming import mistime, retimed, room_before
from surefoot._search.rollout.nodes import Script, SearchNode, rewound
from surefoot._search.rollout.recorded_move import Attempt, RecordedMove
from surefoot._search.rollout.rollout import Rollout
from surefoot._search.rollout.timed_inputs import InputKind, TimedInput, timed_inputs
from surefoot._search.surfaces.surface import SurfaceKind

if TYPE_CHECKING:
    from mypy_extensions import i64

# Centring one input moves the windows of the others, so it is repeated, at most this often.
_MOST_ROUNDS: Final = 3
# Steering is tuned only in a move with no more changes of input than this, as it is dear.
_MOST_CHANGES_TO_TUNE: Final = 3


class TimedMove:
    """A script that leads from the surface `source` to `target`, being measured and improved.

    Its approach began on the tick `arrival`. An early input may come before that, so the script
    is wound back into the move before, but not past the node `limit`. A press is tried
    `stride` ticks apart, and other inputs twice that, and then the edges are bisected. So a
    shorter lapse inside a window can be missed. A window is counted up to `cap`, and one that
    gets there is taken to be the widest.
    """

    def __init__(
        self,
        rollout: Rollout,
        script: Script,
        source: i64,
        target: i64,
        arrival: i64,
        limit: SearchNode,
        stride: i64,
        cap: i64,
    ) -> None:
        self._durations = rollout.durations
        self._stride = stride
        self._cap = cap
        self._needs_margins = True
        self._has_depth = rollout.surface_map.has_depth
        surface = rollout.surface_map.surfaces[source]
        self._walks = surface.kind is SurfaceKind.FLOOR or surface.goes_up_and_down
        self._is_riding = surface.moves
        self._meets_mover = bool(rollout.surface_map.sweeps)  # Until the recording says otherwise.

        takeoff = script.start.tick + script.begins
        whole = script.with_approach(takeoff - arrival, limit)
        listed = self._list(whole, max(0, arrival - whole.start.tick))
        first = min(whole.start.tick + listed[0].index, takeoff) if listed else takeoff
        start, inputs = rewound(
            script.start, script.inputs, first - self._durations.max_window, limit
        )
        script = Script(start, inputs, takeoff - start.tick)
        self.move = RecordedMove(rollout, script, source, target, max(0, arrival - start.tick))
        self._meets_mover = self.move.meets_mover()
        self.inputs = self._list(self.move.script, self.move.earliest)

    def window(self) -> i64:
        """The smallest window of its inputs."""
        return self._window_above(0)

    def widen(self, enough: i64, to_beat: i64 = 0) -> i64:
        """Centre the inputs, and return the window. One under `enough` is worked on further.

        But at the first input that is no wider than `to_beat`, it gives up and returns less.
        """
        self._centre_presses()
        to_beat = to_beat if to_beat < enough else 0
        best = self._window_above(to_beat)
        if best <= to_beat:
            return max(1, min(best, to_beat - 1))
        for _ in range(_MOST_ROUNDS):
            script = self.move.script
            if not self._centre_others(best, enough):
                break
            self._centre_presses()
            # Room on both sides of every input is worth a narrower window that is still wide.
            least = min(best, self._durations.comfortable_window)
            window = self._window_above(least - 1)
            if window < least:
                self._replace(script)
                break
            has_widened, best = window > best, window
            if best >= enough or not has_widened:
                break
        return self._tune_steering(best, enough)

    def confirmed(self, window: i64) -> i64:
        """`window`, or less if the report's dearer tests would find it so, where that matters."""
        least, most = self._durations.least_window, self._durations.brittle_window
        if min(window, self._cap) > most:
            window = window if survives_double_errors(self.move, self.move.earliest) else most
        if window >= least > 1:
            fine = self._window_to_the_tick(least)
            window = window if fine >= least else fine
        return window

    def simplify(self) -> None:
        """Leave out each change of input that the move can do without, last first."""
        move = self.move
        start, begins = move.script.start, move.script.begins
        index: i64 = len(move.script.inputs) - 1
        end = index + 1
        while index > begins:
            inputs = move.script.inputs
            if index < len(inputs) and inputs[index] != inputs[index - 1]:
                simpler = inputs[:index] + repeated(inputs[index - 1], end - index) + inputs[end:]
                if move.attempt(move.states[begins], simpler, begins) is Attempt.WORKS:
                    self._replace(Script(start, simpler, begins))
                else:
                    end = index
            index -= 1

    # Measuring.

    def _list(self, script: Script, earliest: i64) -> list[TimedInput]:
        listed = timed_inputs(script, earliest, self._walks, self._has_depth, self._meets_mover)
        # A rider keeps the platform's time, and cannot pass sooner or later.
        return [each for each in listed if not (self._is_riding and each.kind is InputKind.PASS)]

    def _window_to_the_tick(self, cap: i64) -> i64:
        """Measure again, with the report's stride."""
        self._stride, self._cap, self._needs_margins = self._durations.fine_shift, cap, False
        for timed in self.inputs:
            timed.is_measured = False
        return self._window_above(cap - 1)

    def _window_above(self, floor: i64) -> i64:
        """The smallest window, or any that is no wider than `floor`."""
        least = self._durations.max_window
        for timed in self.inputs:
            if timed.is_measured:
                least = min(least, self.window_of(timed))
        for timed in self.inputs:
            if least > floor:
                least = min(least, self.window_of(timed))
        return least

    def _measured(self, timed: TimedInput) -> TimedInput:
        if timed.is_measured:
            return timed
        most = self._cap_of(timed)
        early, before = self._extent(timed, -1, 0, most // 2)
        late, after = self._extent(timed, 1, 0, most - 1 - early)
        if before is Attempt.WORKS:
            early, before = self._extent(timed, -1, early, most - 1 - late)
        timed.early, timed.late = early, late
        timed.fails_earlier, timed.fails_later = before is Attempt.FAILS, after is Attempt.FAILS
        timed.is_measured = True
        return timed

    def _cap_of(self, timed: TimedInput) -> i64:
        """Enough, whatever the cap, to tell whether it has room on both sides."""
        durations = self._durations
        is_press = timed.kind is InputKind.PRESS
        margin = durations.safety_margin if is_press else durations.least_margin
        return max(self._cap, 2 * margin + 1) if self._needs_margins else self._cap

    def window_of(self, timed: TimedInput) -> i64:
        durations = self._durations
        self._measured(timed)
        # An error that does no harm either way is put right by sight, and takes no timing.
        if not (timed.fails_earlier or timed.fails_later):
            return durations.max_window
        window = timed.early + timed.late + 1
        # An input that the route makes close to failing is not easy, however wide its window.
        least = durations.least_margin
        is_too_early = timed.fails_earlier and timed.early < least
        is_too_late = timed.fails_later and timed.late < least
        if timed.is_a_change and (is_too_early or is_too_late):
            return min(window, durations.brittle_window)
        return window if window < self._cap_of(timed) else durations.max_window

    def _extent(self, timed: TimedInput, way: i64, works: i64, most: i64) -> tuple[i64, Attempt]:
        """How far an input can be shifted one way, up to `most`, and what happens past that."""
        room = room_before(self.move, timed) if way < 0 else most
        stride = self._stride if timed.kind is InputKind.PRESS else 2 * self._stride
        fails: i64 = 0
        beyond = Attempt.WORKS
        while fails - works > 1 if fails else works < min(most, room):
            ticks = (works + fails) // 2 if fails else min(works + stride, min(most, room))
            attempt = mistime(self.move, timed, way * ticks)
            if attempt is Attempt.WORKS:
                works = ticks
            else:
                fails, beyond = ticks, attempt
        if fails or room >= most:
            return works, beyond
        if timed.is_a_release:  # No player lets go before pressing.
            return works, Attempt.HARMLESS
        if timed.kind is InputKind.PRESS or self._meets_mover:
            return works, Attempt.FAILS
        return most, Attempt.WORKS  # It can be held from the very start.

    # Improving.

    def _replace(self, script: Script) -> bool:
        reaches_target = self.move.replace(script)
        self.inputs = self._list(self.move.script, self.move.earliest)
        return reaches_target

    def _shift(self, timed: TimedInput, ticks: i64) -> bool:
        """Move an input, unless the move would then fail. In the move, its window still holds."""
        ticks = max(ticks, self.move.earliest - timed.index)
        original, listed = self.move.script, self.inputs
        script = retimed(self.move, timed, ticks) if ticks else None
        if script is None or script.begins < self.move.earliest:
            return False
        if not self._replace(script):
            self.move.replace(original)
            self.inputs = listed
            return False
        for moved in self.inputs if timed.is_in_move else []:
            if moved.index == timed.index + ticks and moved.kind is timed.kind:
                moved.take_measure_of(timed, ticks)
        return True

    def _centre_presses(self) -> None:
        nth = 0
        while nth < len(self.inputs):
            timed = self.inputs[nth]
            if timed.kind is InputKind.PRESS:
                self._measured(timed)
                self._shift(timed, int(float(timed.late - timed.early) / 2.0))
            nth += 1

    def _centre_others(self, window: i64, enough: i64) -> bool:
        """Move the other inputs away from where they fail. True if any of them moved.

        In a move whose `window` is under `enough`, they go all the way to the middle. A turn in
        the approach never does, as that would shorten the run-up.
        """
        has_moved = False
        nth = 0
        while nth < len(self.inputs):
            timed = self.inputs[nth]
            if timed.is_a_change and timed.kind is not InputKind.PRESS:
                self._measured(timed)
                margin = (timed.early + timed.late) // 2
                if window >= enough or timed.kind is InputKind.GROUND_CHANGE:
                    margin = min(margin, min(window // 2, self._durations.least_margin + 1))
                if timed.fails_earlier and timed.early < margin:
                    has_moved = self._shift(timed, margin - timed.early) or has_moved
                elif timed.fails_later and timed.late < margin:
                    has_moved = self._shift(timed, timed.late - margin) or has_moved
            nth += 1
        return has_moved

    def _in_move(self) -> list[TimedInput]:
        return [timed for timed in self.inputs if timed.is_in_move]

    def _tune_steering(self, best: i64, enough: i64) -> i64:
        """Move each adjustment of a one-press move, for as long as that widens the window."""
        changes = self._in_move()
        presses = [timed for timed in changes if timed.kind is InputKind.PRESS]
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
        script, changes = self.move.script, self._in_move()
        if nth >= len(changes) or changes[nth].index + ticks <= changes[nth - 1].index:
            return 0
        timed = self._measured(changes[nth])
        room = timed.late - ticks if ticks > 0 else timed.early + ticks
        if room < min(best // 2, self._durations.safety_margin) or not self._shift(timed, ticks):
            return 0
        self._centre_presses()
        for each in self.inputs:
            each.is_measured = each.is_measured and each.kind is InputKind.PRESS
        window = self._window_above(best)
        if window <= best:
            self._replace(script)
        return window
