# compiled by mypyc
"""A move with its approach and every state along them, for playing variations of it."""

from __future__ import annotations

from enum import Enum, auto
from typing import TYPE_CHECKING, Final

from surefoot._search.rollout.inputs import Inputs, padded
from surefoot._search.rollout.nodes import Script, SearchNode
from surefoot._search.rollout.rollout import Rollout
from surefoot._search.surfaces.patch import point
from surefoot._search.surfaces.surface import DESTINATION, SurfaceKind
from surefoot._simulation.probe import Probe
from surefoot._world.units import UNIT

if TYPE_CHECKING:
    from mypy_extensions import i64

_NEAR_MOVER: Final = 2.0 * UNIT


class Attempt(Enum):
    WORKS = auto()
    HARMLESS = auto()  # It is stopped by a wall or walks past its target, and can try again.
    FAILS = auto()


class RecordedMove:
    """`script` leads from the surface `source` to `target`. `states[i]` is after i of its inputs.

    The inputs before `earliest` belong to an earlier move. The states are the rollout's own
    trajectory, so finish with them before recording anything else.
    """

    def __init__(
        self, rollout: Rollout, script: Script, source: i64, target: i64, earliest: i64
    ) -> None:
        self.rollout = rollout
        self.script = script
        self.source = source
        self.target = target
        self.earliest = earliest
        self.touches_destination = False
        self.states = rollout.record(script.start, []).states
        self._is_forgiving = False
        self._record(script, 0)

    def replace(self, script: Script) -> bool:
        """Take another script from the same start. True if it reaches the target."""
        old, new = self.script.inputs, script.inputs
        shared: i64 = 0
        most = min(len(old), script.begins)
        while shared < most and old[shared] == new[shared]:
            shared += 1
        return self._record(script, shared)

    def attempt(self, state: Probe, inputs: Inputs, first: i64) -> Attempt:
        """Play a variation of the move, from `inputs[first]` on."""
        # A move that touches the destination on its way has also succeeded by touching it.
        stop_at = DESTINATION if self.touches_destination else self.target
        end = self.rollout.play(state, inputs, first, self.source, stop_at).end
        if end == self.target or end == DESTINATION:
            return Attempt.WORKS
        return Attempt.HARMLESS if end == self.source and self._is_forgiving else Attempt.FAILS

    def meets_mover(self) -> bool:
        sweeps = self.rollout.surface_map.sweeps
        if not sweeps:
            return False
        state = self.states[self.earliest]
        span = point(state.x, state.y, state.z)
        for state in self.states[self.earliest : len(self.script.inputs) + 1]:
            span.grow_to_hold(point(state.x, state.y, state.z))
        return any(sweep.bounds.gap_to(span) < _NEAR_MOVER for sweep in sweeps)

    def landing_node(self) -> SearchNode:
        """Its parent is a window earlier, which is as far back as the next move is replayed."""
        start, inputs = self.script.start, self.script.inputs
        split = max(0, len(inputs) - self.rollout.durations.max_window)
        if split:
            start = SearchNode(self.states[split].copy(), start, inputs[:split])
        return SearchNode(self.states[len(inputs)].copy(), start, inputs[split:])

    def _record(self, script: Script, known: i64) -> bool:
        """Cut or pad the script to the move's length. Its first `known` ticks are recorded."""
        rollout, begins = self.rollout, script.begins
        self._record_ticks(script.inputs, known, begins)
        outcome = rollout.play(self.states[begins], script.inputs, begins, self.source, self.target)
        self.script = Script(script.start, padded(script.inputs, begins + outcome.ticks), begins)
        self._record_ticks(self.script.inputs, begins, begins + outcome.ticks)
        self.touches_destination = outcome.ticks_to_destination > 0
        target_moves = rollout.surface_map.surfaces[self.target].moves
        is_swimming = rollout.surface_map.surfaces[self.source].kind is SurfaceKind.WATER
        self._is_forgiving = (is_swimming or not outcome.has_flown) and not target_moves
        return outcome.end == self.target and not self._dies_between(known, begins)

    def _dies_between(self, first: i64, last: i64) -> bool:
        """A probe plays on after a death, so an approach that was changed must be looked over."""
        return any(state.died for state in self.states[first + 1 : last + 1])

    def _record_ticks(self, inputs: Inputs, first: i64, end: i64) -> None:
        rollout, states = self.rollout, self.states
        rollout.load(states[first])
        for index in range(first, end):
            rollout.step(inputs[index])
            if index + 1 < len(states):
                states[index + 1].become(rollout.probe)
            else:
                states.append(rollout.probe.copy())
